"""Read and write the AmigaOS load file, which wraps programs and fonts alike.

A load file is a sequence of longs, which are big-endian numbers of 32 bits. It holds one or more hunks: pieces of code
or data that the system loads into memory. A header gives the size of each hunk, and then come blocks, each of which
starts with its type. Sizes are counted in longs. A pointer inside a hunk is stored as an offset from the start of the
hunk, and a relocation block lists the pointers so that the system can turn them into addresses.
"""

import struct
from collections.abc import Sequence

from retro_minefield.files.errors import MEGABYTE, FormatError, OtherKindError, too_large

MAX_BYTES = 4 * MEGABYTE

_LONG_SIZE = 4

# The types of block.
_HUNK_NAME = 0x3E8
_HUNK_CODE = 0x3E9
_HUNK_DATA = 0x3EA
_HUNK_RELOC32 = 0x3EC
_HUNK_DEBUG = 0x3F1
_HUNK_END = 0x3F2
_HUNK_HEADER = 0x3F3

MAGIC = _HUNK_HEADER.to_bytes(_LONG_SIZE)
"""The bytes that every load file starts with."""

_MEMORY_FLAGS = 0xC0000000
"""The top two bits of a size or a block type, which ask for a kind of memory. They mean nothing to us."""


class _LongReader:
    """Reads a file from its start, in longs. Reading past the end raises `FormatError`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def read_longs(self, count: int) -> bytes:
        """Return the bytes of the next `count` longs."""
        start = self._offset
        self._offset += _LONG_SIZE * count
        if self._offset > len(self._data):
            raise FormatError(f"cut short: {len(self._data):,} bytes where {self._offset:,} are needed")
        return self._data[start : self._offset]

    def read_number(self) -> int:
        return int.from_bytes(self.read_longs(1))

    def read_number_without_flags(self) -> int:
        return self.read_number() & ~_MEMORY_FLAGS


def read_first_hunk(data: bytes) -> tuple[bytes, int]:
    """Return the first hunk as it would lie in memory, and the number of hunks in the file.

    The hunk is not relocated, so its pointers are offsets into the returned bytes.
    """
    reader = _LongReader(data)
    hunk_sizes = _read_header(reader)

    block_type = reader.read_number_without_flags()
    while block_type in (_HUNK_NAME, _HUNK_DEBUG):
        block_length = reader.read_number()
        reader.read_longs(block_length)
        block_type = reader.read_number_without_flags()
    if block_type not in (_HUNK_CODE, _HUNK_DATA):
        raise OtherKindError("an Amiga program or library, not a font")

    stored_length = reader.read_number_without_flags()
    stored = reader.read_longs(stored_length)
    if hunk_sizes[0] > MAX_BYTES:
        raise too_large(MAX_BYTES)
    # A file may store less than the header asks for. The rest of the hunk is then zeros.
    return stored.ljust(hunk_sizes[0], b"\0"), len(hunk_sizes)


def _read_header(reader: _LongReader) -> list[int]:
    """Read the header block, and return the number of bytes of memory that each hunk needs."""
    if reader.read_number() != _HUNK_HEADER:
        raise OtherKindError("not an Amiga load file")
    # Skip the names of the libraries that the file needs. A length of 0 ends the list.
    while name_length := reader.read_number():
        reader.read_longs(name_length)
    _table_size = reader.read_number()
    first_hunk = reader.read_number()
    last_hunk = reader.read_number()
    if last_hunk < first_hunk:
        raise FormatError("damaged: its header lists no hunks")
    return [_read_hunk_size(reader) for _ in range(first_hunk, last_hunk + 1)]


def _read_hunk_size(reader: _LongReader) -> int:
    """Read one entry of the header's table of sizes, and return the size in bytes."""
    entry = reader.read_number()
    if (entry & _MEMORY_FLAGS) == _MEMORY_FLAGS:
        reader.read_number()  # With both flags set, a long of further flags follows.
    return _LONG_SIZE * (entry & ~_MEMORY_FLAGS)


def write_hunk(payload: bytes, pointer_offsets: Sequence[int]) -> bytes:
    """Return a load file with `payload` as its only hunk. `pointer_offsets` says where the payload has pointers."""
    payload += bytes(-len(payload) % _LONG_SIZE)  # Pad it to a whole number of longs.
    length = len(payload) // _LONG_SIZE
    end_of_list = 0
    hunk_count = 1
    hunk_number = 0
    # The header has an empty list of libraries, and names the same hunk as the first and as the last.
    header = _pack_longs(_HUNK_HEADER, end_of_list, hunk_count, hunk_number, hunk_number, length)
    code = _pack_longs(_HUNK_CODE, length) + payload
    relocations = _pack_longs(_HUNK_RELOC32, len(pointer_offsets), hunk_number, *pointer_offsets, end_of_list)
    return header + code + relocations + _pack_longs(_HUNK_END)


def _pack_longs(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}I", *numbers)


def region(memory: bytes, name: str, pointer: int, size: int) -> bytes:
    """Return the `size` bytes of a loaded hunk that `pointer` leads to.

    Raise a `FormatError` that calls them `name` if the pointer is null, or the bytes are not all inside the hunk.
    """
    if not pointer or pointer + size > len(memory):
        raise FormatError(f"damaged: {name} lies outside the file")
    return memory[pointer : pointer + size]
