"""Reads `.lha` archives, zip archives and gzip files in memory. Nothing is extracted to disk.

A member is a file inside an archive, and is unpacked only when it is asked for. The head of a file is its first bytes,
by which its format is recognised. An archive may be damaged or hostile, so all unpacking has a limit.
"""

import io
import re
import stat
import struct
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from retro_minefield.archives.nodes import Member
from retro_minefield.files.errors import MEGABYTE, FormatError, too_large
from retro_minefield.files.names import decode_name
from retro_minefield.files.optional import missing_extra

MAX_LHA_BYTES = 64 * MEGABYTE
MAX_ZIP_BYTES = 128 * MEGABYTE
MAX_MEMBERS = 100_000
_DAMAGED = "damaged in the archive"
_SEPARATORS = ("/", "\\")

_GZIP_SIGNATURE = b"\x1f\x8b\x08"
_GZIP_PIECE_BYTES = 4096
"""The number of packed bytes that are unpacked at a time. They can grow to about 4 MB."""
_GZIP_WBITS = 16 + zlib.MAX_WBITS
"""The setting that makes zlib expect a gzip header and trailer."""

_LHA_METHOD = re.compile(rb"-l[hz].-")
"""The name of a packing method, such as `-lh5-`, which stands in the header of every member."""
_LHA_START = re.compile(rb"..-l[hz].-", re.DOTALL)
_CRC16_ODD_PARITY_TERM = 0xC001

_ZIP_LOCAL_HEADER = b"PK\x03\x04"
_ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
_ZIP_DIRECTORY_END = b"PK\x05\x06"  # An empty archive starts with this.
_ZIP_ENCRYPTED_FLAG = 0x001
_ZIP_UTF8_NAME_FLAG = 0x800
_ZIP_UNIX_MODE_SHIFT = 16
_ZIP_EXTRA_HEADER = struct.Struct("<HH")
"""The id and the length of one of an entry's extra fields."""
_ZIP_UNICODE_PATH_ID = 0x7075
_ZIP_UNICODE_PATH_HEADER = struct.Struct("<BI")
"""The version of a Unicode Path field, and the CRC-32 of the plain name that the field stands for."""
_ZIP_UNICODE_PATH_VERSION = 1
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
"""Everything that `zipfile` raises for a damaged archive."""


def is_lha(head: bytes) -> bool:
    return _LHA_START.match(head) is not None


def is_zip(head: bytes) -> bool:
    return head.startswith((_ZIP_LOCAL_HEADER, _ZIP_DIRECTORY_END))


def is_gzip(head: bytes) -> bool:
    return head.startswith(_GZIP_SIGNATURE)


def gunzip_head(head: bytes) -> bytes:
    """Return the head of the file inside a gzip file, given the gzip file's head. A damaged file gives no bytes."""
    try:
        return zlib.decompressobj(_GZIP_WBITS).decompress(head, len(head))
    except zlib.error:
        return b""


def gunzip(data: bytes, limit: int, spend: Callable[[int], object] = lambda size: None) -> bytes:
    """Unpack a whole gzip file. If it is damaged, or holds more than `limit` bytes, raise `FormatError`.

    The unpacked size is not known beforehand, so `spend` is told the size of each piece, and may raise an error too.
    """
    stream = zlib.decompressobj(_GZIP_WBITS)
    unpacked = io.BytesIO()
    for start in range(0, len(data), _GZIP_PIECE_BYTES):
        try:
            piece = stream.decompress(data[start : start + _GZIP_PIECE_BYTES])
        except zlib.error:
            raise FormatError("a damaged gzip file") from None
        spend(len(piece))
        unpacked.write(piece)
        if unpacked.tell() > limit:
            raise FormatError(f"unpacked, it is {too_large(limit)}")
        if stream.eof:
            return unpacked.getvalue()
    raise FormatError("a gzip file that is cut short")


def lha_members(data: bytes) -> Iterator[Member]:
    """Yield the files in an `.lha` archive. Folders and symbolic links are skipped."""
    try:
        import pylhasa  # The package is optional, so it is imported only when an archive needs it.
    except ImportError:
        raise missing_extra("an .lha archive, which", "lha") from None  # It goes on: "needs the lha extra".
    lha_errors = (pylhasa.PylhasaError, OSError, RuntimeError, ValueError)

    def unpack(entry: Any, count: int) -> bytes:
        try:
            with entry.open() as stream:
                unpacked = bytes(stream.read(count))
        except lha_errors:
            raise FormatError(_DAMAGED) from None
        is_whole_file = count >= entry.size
        if is_whole_file and entry.crc is not None and entry.crc != _crc16(unpacked):
            raise FormatError(_DAMAGED)
        return unpacked

    _check_member_count(len(_LHA_METHOD.findall(data)))
    try:
        entries = list(pylhasa.from_bytes(data))
    except lha_errors:
        entries = []
    if not entries:
        raise FormatError("a damaged or empty .lha archive")
    for entry in entries:
        name = decode_name(entry.raw_path_bytes)
        # The Amiga's LhA stores a folder as an empty file whose name ends in a separator.
        is_folder = entry.is_dir or (entry.size == 0 and name.endswith(_SEPARATORS))
        if not is_folder and not entry.is_symlink:
            yield Member(_split_path(name), entry.size, partial(unpack, entry))


def _crc16(data: bytes) -> int:
    """Return the checksum that LHA uses, CRC-16/ARC.

    With its polynomial, the eight steps for a byte come down to two shifts and a test of parity, so it needs no table.

    >>> hex(_crc16(b"123456789"))
    '0xbb3d'
    """
    crc = 0
    for byte in data:
        low_byte = (crc ^ byte) & 0xFF
        crc = (crc >> 8) ^ (low_byte << 6) ^ (low_byte << 7)
        if low_byte.bit_count() & 1:
            crc ^= _CRC16_ODD_PARITY_TERM
    return crc


def zip_members(data: bytes) -> Iterator[Member]:
    """Yield the files in a zip archive. Folders and symbolic links are skipped."""
    _check_member_count(data.count(_ZIP_DIRECTORY_ENTRY))
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # About an empty Unicode Path field.
            archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS:
        raise FormatError("a damaged zip archive") from None
    for entry in archive.infolist():
        name, _, _ = _zip_entry_name(entry).partition("\0")
        is_link = stat.S_ISLNK(entry.external_attr >> _ZIP_UNIX_MODE_SHIFT)
        if not name.endswith(_SEPARATORS) and not is_link:
            yield Member(_split_path(name), entry.file_size, partial(_unpack_zip_entry, archive, entry))


def _zip_entry_name(entry: zipfile.ZipInfo) -> str:
    """Return the name of an entry. `entry.filename` is not used, since it depends on the version of Python."""
    if entry.flag_bits & _ZIP_UTF8_NAME_FLAG:
        return entry.orig_filename
    # `zipfile` has decoded the name in the DOS code page, as the format says. Neither an Amiga nor a Mac writes that
    # code page, so go back to the bytes and decode them again.
    plain_name = entry.orig_filename.encode("cp437")
    return decode_name(_unicode_path(entry.extra, plain_name) or plain_name)


def _unicode_path(extra_fields: bytes, plain_name: bytes) -> bytes | None:
    """Return the UTF-8 name in an entry's Unicode Path field, or None if there is no such field for this name.

    A program that does not know the field may have renamed the entry, so the field has a checksum of the plain name.
    """
    expected_header = _ZIP_UNICODE_PATH_HEADER.pack(_ZIP_UNICODE_PATH_VERSION, zlib.crc32(plain_name))
    offset = 0
    while offset + _ZIP_EXTRA_HEADER.size <= len(extra_fields):
        field_id, length = _ZIP_EXTRA_HEADER.unpack_from(extra_fields, offset)
        start = offset + _ZIP_EXTRA_HEADER.size
        content = extra_fields[start : start + length]
        if field_id == _ZIP_UNICODE_PATH_ID and content.startswith(expected_header):
            return content.removeprefix(expected_header)
        offset = start + length
    return None


def _unpack_zip_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, count: int) -> bytes:
    """Return at most `count` bytes from the start of a file in a zip archive."""
    if entry.flag_bits & _ZIP_ENCRYPTED_FLAG:
        raise FormatError("locked with a password")
    # The other methods cannot be stopped part of the way through a zip bomb, a small file that unpacks to a huge size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError(f"packed by method {entry.compress_type}; only stored and deflated files can be read")
    try:
        with archive.open(entry) as stream:
            return stream.read(count)
    except _ZIP_ERRORS:
        raise FormatError(_DAMAGED) from None


def _split_path(path: str) -> tuple[str, ...]:
    """Split a path at slashes and backslashes, and drop each `.`."""
    return tuple(name for name in re.split(r"[/\\]", path) if name != ".")


def _check_member_count(header_count: int) -> None:
    """Refuse an archive with too many members.

    The callers count the signatures of headers in the raw bytes, so that this happens before any member is parsed.
    """
    if header_count > MAX_MEMBERS:
        raise FormatError(f"more than the limit of {MAX_MEMBERS:,} files")
