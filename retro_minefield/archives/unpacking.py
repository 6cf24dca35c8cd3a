"""Reads `.lha` archives, zip archives and gzip files in memory. Nothing is extracted to disk.

A member is a file inside an archive, and is unpacked only when it is asked for. The head of a file is its first bytes,
by which its format is recognised. An archive may be damaged or hostile, so all unpacking has a limit.
"""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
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

_GZIP_SIGNATURE = b"\x1f\x8b\x08"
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


def gunzip(data: bytes, limit: int) -> bytes:
    """Unpack a whole gzip file. If it is damaged, or holds more than `limit` bytes, raise `FormatError`."""
    stream = zlib.decompressobj(_GZIP_WBITS)
    try:
        unpacked = stream.decompress(data, limit + 1)
    except zlib.error:
        raise FormatError("a damaged gzip file") from None
    if len(unpacked) > limit:
        raise FormatError(f"unpacked, it is {too_large(limit)}")
    if not stream.eof:
        raise FormatError("a gzip file that is cut short")
    return unpacked


def lha_members(data: bytes) -> Iterator[Member]:
    """Yield the files in an `.lha` archive. Folders and symbolic links are skipped."""
    try:
        import pylhasa  # The package is optional, so it is imported only when an archive needs it.
    except ImportError:
        raise missing_extra("an .lha archive, which", "lha") from None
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
        entries = [entry for entry in pylhasa.from_bytes(data) if not entry.is_dir]
    except lha_errors:
        entries = []
    if not entries:
        raise FormatError("a damaged or empty .lha archive")
    for entry in entries:
        if not entry.is_symlink:
            path = _split_path(decode_name(entry.raw_path_bytes))
            yield Member(path, entry.size, partial(unpack, entry))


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
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS:
        raise FormatError("a damaged zip archive") from None
    for entry in archive.infolist():
        is_folder = entry.filename.endswith(("/", "\\"))
        is_link = stat.S_ISLNK(entry.external_attr >> _ZIP_UNIX_MODE_SHIFT)
        if not is_folder and not is_link:
            path = _split_path(_zip_entry_name(entry))
            yield Member(path, entry.file_size, partial(_unpack_zip_entry, archive, entry))


def _zip_entry_name(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & _ZIP_UTF8_NAME_FLAG:
        return entry.filename
    # `zipfile` has decoded the name in the DOS code page, as the format says. Neither an Amiga nor a Mac writes that
    # code page, so go back to the bytes and decode them again.
    return decode_name(entry.filename.encode("cp437", "replace"))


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
