"""The AmigaOS load file, which wraps programs and fonts alike."""

import struct
from collections.abc import Sequence

from retro_minefield.formats.files import MEGABYTE, FormatError, OtherKindError, too_large

MAGIC = b"\x00\x00\x03\xf3"
MAX_BYTES = 4 * MEGABYTE

_HEADER, _END = 0x3F3, 0x3F2
_NAME, _CODE, _DATA, _RELOC32, _DEBUG = 0x3E8, 0x3E9, 0x3EA, 0x3EC, 0x3F1
_MEMORY_KIND = 0xC0000000


class _Longs:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def take(self, count: int) -> bytes:
        start, self._offset = self._offset, self._offset + 4 * count
        if self._offset > len(self._data):
            raise FormatError(f"cut short: {len(self._data):,} bytes where {self._offset:,} are needed")
        return self._data[start : self._offset]

    def next(self) -> int:
        return int.from_bytes(self.take(1))


def read_first_hunk(data: bytes) -> tuple[bytes, int]:
    """The first hunk as it would lie in memory, and how many hunks the file has."""
    longs = _Longs(data)
    if longs.next() != _HEADER:
        raise OtherKindError("not an Amiga load file")
    while library_name := longs.next():
        longs.take(library_name)
    _table_size, first, last = longs.next(), longs.next(), longs.next()
    if last < first:
        raise FormatError("damaged: its header lists no hunks")
    memory_sizes = [_memory_size(longs) for _ in range(first, last + 1)]
    while (block := longs.next() & ~_MEMORY_KIND) in (_NAME, _DEBUG):
        longs.take(longs.next())
    if block not in (_CODE, _DATA):
        raise OtherKindError("an Amiga program or library, not a font")
    stored = longs.take(longs.next() & ~_MEMORY_KIND)
    if memory_sizes[0] > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return stored.ljust(memory_sizes[0], b"\0"), len(memory_sizes)


def _memory_size(longs: _Longs) -> int:
    size = longs.next()
    if size & _MEMORY_KIND == _MEMORY_KIND:
        longs.next()
    return 4 * (size & ~_MEMORY_KIND)


def write_hunk(payload: bytes, pointer_offsets: Sequence[int]) -> bytes:
    payload += bytes(-len(payload) % 4)
    size = len(payload) // 4
    head = (_HEADER, 0, 1, 0, 0, size, _CODE, size)
    tail = (_RELOC32, len(pointer_offsets), 0, *pointer_offsets, 0, _END)
    return struct.pack(f">{len(head)}I", *head) + payload + struct.pack(f">{len(tail)}I", *tail)


def region(memory: bytes, name: str, pointer: int, size: int) -> bytes:
    if not pointer or pointer + size > len(memory):
        raise FormatError(f"damaged: {name} lies outside the file")
    return memory[pointer : pointer + size]
