"""The members of `.lha` and zip archives, and what a gzip file holds. Nothing is extracted to disk."""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from retro_minefield.formats.files import MEGABYTE, FormatError, too_large
from retro_minefield.formats.names import name_from
from retro_minefield.formats.optional import missing_extra
from retro_minefield.formats.volume import Member

MAX_LHA_BYTES, MAX_ZIP_BYTES = 64 * MEGABYTE, 128 * MEGABYTE
MAX_MEMBERS = 100_000
_DAMAGED = "damaged in the archive"
_GZIP_WINDOW = 31


def is_lha(head: bytes) -> bool:
    return re.match(rb"..-(lh.|lz.)-", head, re.DOTALL) is not None


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(head: bytes) -> bool:
    return head.startswith(b"\x1f\x8b\x08")


def gunzip_start(head: bytes) -> bytes:
    try:
        return zlib.decompressobj(_GZIP_WINDOW).decompress(head, len(head))
    except zlib.error:
        return b""


def gunzip(data: bytes, limit: int) -> bytes:
    stream = zlib.decompressobj(_GZIP_WINDOW)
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
    try:
        import pylhasa  # It is optional.
    except ImportError:
        raise missing_extra("an .lha archive, which", "lha") from None
    trouble = (pylhasa.PylhasaError, OSError, RuntimeError, ValueError)

    def unpack(entry: Any, count: int) -> bytes:
        try:
            with entry.open() as stream:
                unpacked = bytes(stream.read(count))
        except trouble:
            raise FormatError(_DAMAGED) from None
        if count >= entry.size and entry.crc not in (None, _crc16(unpacked)):
            raise FormatError(_DAMAGED)
        return unpacked

    _check_count(len(re.findall(rb"-l[hz].-", data)))
    try:
        entries = [entry for entry in pylhasa.from_bytes(data) if not entry.is_dir]
    except trouble:
        entries = []
    if not entries:
        raise FormatError("a damaged or empty .lha archive")
    for entry in (entry for entry in entries if not entry.is_symlink):
        yield Member(_parts(name_from(entry.raw_path_bytes)), entry.size, partial(unpack, entry))


def zip_members(data: bytes) -> Iterator[Member]:
    trouble = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)

    def unpack(entry: zipfile.ZipInfo, count: int) -> bytes:
        if entry.flag_bits & 1:
            raise FormatError("locked with a password")
        # The other methods cannot be stopped part of the way through a bomb.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError(f"packed by method {entry.compress_type}; only stored and deflated files can be read")
        try:
            with archive.open(entry) as stream:
                return stream.read(count)
        except trouble:
            raise FormatError(_DAMAGED) from None

    _check_count(data.count(b"PK\x01\x02"))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except trouble:
        raise FormatError("a damaged zip archive") from None
    for entry in archive.infolist():
        if not entry.filename.endswith(("/", "\\")) and not stat.S_ISLNK(entry.external_attr >> 16):
            # The format assumes DOS's letters, which neither an Amiga nor a Mac writes.
            name = entry.filename if entry.flag_bits & 0x800 else name_from(entry.filename.encode("cp437", "replace"))
            yield Member(_parts(name), entry.file_size, partial(unpack, entry))


def _parts(path: str) -> tuple[str, ...]:
    return tuple(name for name in re.split(r"[/\\]", path) if name != ".")


def _check_count(headers: int) -> None:
    if headers > MAX_MEMBERS:
        raise FormatError(f"more than the limit of {MAX_MEMBERS:,} files")


def _crc16(data: bytes) -> int:
    crc = 0
    for byte in data:
        odd = (crc ^ byte) & 0xFF
        crc = crc >> 8 ^ odd << 6 ^ odd << 7 ^ 0xC001 * (odd.bit_count() & 1)
    return crc
