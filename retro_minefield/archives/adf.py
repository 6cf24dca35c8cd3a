"""Reads the files in an ADF, which is an image of an Amiga floppy disk.

A disk is a sequence of numbered 512-byte blocks, and its root folder is the block in the middle. Every folder and every
file has a header block, which holds a table of 72 block numbers:

- In a folder it is a hash table. Each slot leads to a chain of entries, which are the headers of what the folder holds.
- In a file the slots lead to the data blocks, from the last slot backwards. A file that needs more slots goes on in a
  chain of extension blocks, which have the same layout as a header.

The old file system (OFS) starts each data block with a small header. The fast file system (FFS) fills it with data.
"""

import struct
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from retro_minefield.archives.nodes import MAX_DEPTH, Member
from retro_minefield.files.errors import FormatError, OtherKindError

_BLOCK_BYTES = 512
_BOOT_BLOCKS = 2
_DOUBLE_DENSITY_BYTES = 1760 * _BLOCK_BYTES
_HIGH_DENSITY_BYTES = 3520 * _BLOCK_BYTES

# A disk has 80 cylinders, but some images go on for a few cylinders past the last.
_MAX_CYLINDERS = 84
_MAX_OVERSIZE = _MAX_CYLINDERS / 80
_HIGH_DENSITY_BLOCKS_PER_CYLINDER = 44
MAX_BYTES = _MAX_CYLINDERS * _HIGH_DENSITY_BLOCKS_PER_CYLINDER * _BLOCK_BYTES

# An image starts with "DOS" and a byte that names the variant of the file system.
_SIGNATURE = b"DOS"
_VARIANT_OFFSET = 3
_FAST_FILE_SYSTEM_BIT = 0x01
_FIRST_VARIANT_WITH_LONG_NAMES = 6
_LAST_VARIANT = 7

# The values of a block's `type`.
_T_HEADER = 2
_T_DATA = 8
_T_LIST = 16  # An extension block.

# The values of a header's `sec_type`, its secondary type.
_ST_ROOT = 1
_ST_USERDIR = 2
_ST_FILE = -3

_LONGWORDS = struct.Struct(">128I")
_TABLE = struct.Struct(">72I")
_HEADER_BLOCK = struct.Struct(
    ">I"  # type
    "4x"  # header_key
    "I"  # high_seq
    "12x"  # data_size, first_data, checksum
    "288s"  # table
    "12x"  # owner, protect
    "I"  # byte_size
    "104x"  # comment, date
    "31p"  # name
    "33x"  # links
    "I"  # hash_chain
    "4x"  # parent
    "I"  # extension
    "i"  # sec_type
)
_OFS_DATA_HEADER = struct.Struct(
    ">12x"  # type, header_key, seq_num
    "I"  # data_size
    "8x"  # next_data, checksum
)


class _Header(NamedTuple):
    """The fields that we use of a header block or an extension block."""

    type: int
    high_seq: int
    """The number of slots in a file's table that are in use."""
    table: bytes
    byte_size: int
    name: bytes
    hash_chain: int
    """The block of the next entry in the same chain, or 0 at the end of the chain."""
    extension: int
    """The file's next extension block, or 0 if there is none."""
    sec_type: int

    @property
    def slots(self) -> tuple[int, ...]:
        return _TABLE.unpack(self.table)

    @property
    def data_blocks(self) -> tuple[int, ...]:
        """The data blocks that this table of a file lists, in the order of their data."""
        last_slot_first = self.slots[::-1]
        return last_slot_first[: self.high_seq]


def _parse_header(block: bytes) -> _Header:
    return _Header(*_HEADER_BLOCK.unpack(block))


def is_disk(head: bytes) -> bool:
    """Return whether the first bytes of a file are those of an AmigaDOS disk image."""
    return head.startswith(_SIGNATURE) and len(head) > _VARIANT_OFFSET and head[_VARIANT_OFFSET] <= _LAST_VARIANT


def _standard_size(image: bytes) -> int:
    """Return the size in bytes of the disk that this is an image of, or raise `FormatError` if it is incomplete."""
    if len(image) < _DOUBLE_DENSITY_BYTES:
        raise _cut_short(image, _DOUBLE_DENSITY_BYTES)
    for size in (_DOUBLE_DENSITY_BYTES, _HIGH_DENSITY_BYTES):
        if size <= len(image) <= size * _MAX_OVERSIZE:
            return size
    raise _cut_short(image, _HIGH_DENSITY_BYTES)


def _cut_short(image: bytes, needed: int) -> FormatError:
    return FormatError(f"a disk image that is cut short: {len(image):,} bytes where {needed:,} are needed")


class DiskImage:
    """The AmigaDOS file system in an image that `is_disk` has accepted.

    The image may be damaged, so every block number is checked, and so is every checksum. An image with no file system,
    such as a game that boots by itself, raises `OtherKindError`.
    """

    def __init__(self, image: bytes) -> None:
        variant = image[_VARIANT_OFFSET]
        if variant >= _FIRST_VARIANT_WITH_LONG_NAMES:
            raise FormatError("a disk with long file names, which cannot be read")
        self._image = image
        self._is_fast_file_system = bool(variant & _FAST_FILE_SYSTEM_BIT)
        block_count = _standard_size(image) // _BLOCK_BYTES
        try:
            self._root = self._header(block_count // 2, _T_HEADER)
        except FormatError:
            raise OtherKindError("a disk with no AmigaDOS file system") from None
        if self._root.sec_type != _ST_ROOT:
            raise OtherKindError("a disk with no AmigaDOS file system")

    def members(self, complain: Callable[[str], object]) -> Iterator[Member]:
        """Yield every file on the disk, and pass a description of any damage to `complain`. Links are skipped."""
        pending: deque[tuple[tuple[str, ...], _Header]] = deque([((), self._root)])
        visited: set[int] = set()
        while pending:
            folder_path, folder = pending.popleft()
            folder_name = "/".join(folder_path) or "the disk"
            for entry in self._entries(folder, visited):
                if isinstance(entry, FormatError):
                    complain(f"an entry of {folder_name} is damaged: {entry}")
                    continue
                path = (*folder_path, entry.name.decode("latin-1"))
                if entry.sec_type == _ST_FILE:
                    size = min(entry.byte_size, len(self._image))
                    yield Member(path, size, partial(self._read_file, entry))
                elif entry.sec_type == _ST_USERDIR:
                    if len(path) <= MAX_DEPTH:
                        pending.append((path, entry))
                    else:
                        complain(f"its folders are more than the limit of {MAX_DEPTH} deep")

    def _entries(self, folder: _Header, visited: set[int]) -> Iterator[_Header | FormatError]:
        """Yield the header of each entry in a folder, or the error for an entry that is damaged.

        A damaged entry costs only itself, unless the link to the rest of its chain is lost with it. `visited` collects
        the blocks that have been reached on the whole disk, so that a loop is noticed.
        """
        for number in folder.slots:
            while number != 0:
                next_number = 0
                try:
                    if number in visited:
                        raise FormatError("its entries go round in a circle")
                    visited.add(number)
                    # Take the link before testing the checksum, so that the chain can go on past a damaged entry.
                    unchecked = _parse_header(self._block(number))
                    if unchecked.type == _T_HEADER:
                        next_number = unchecked.hash_chain
                    entry = self._header(number, _T_HEADER)
                except FormatError as error:
                    yield error
                else:
                    yield entry
                number = next_number

    def _read_file(self, header: _Header, count: int) -> bytes:
        """Return the first `count` bytes of a file, or the whole file if it is shorter."""
        if header.byte_size > len(self._image):
            raise FormatError("damaged on the disk: it claims to be larger than that")
        wanted = min(count, header.byte_size)
        data = bytearray()
        block_numbers = self._data_block_numbers(header)
        try:
            while len(data) < wanted:
                number = next(block_numbers, None)
                if number is None:
                    raise FormatError("its blocks end early")
                data += self._file_data(number)
        except FormatError as error:
            raise FormatError(f"damaged on the disk: {error}") from None
        return bytes(data[:wanted])

    def _data_block_numbers(self, header: _Header) -> Iterator[int]:
        """Yield the numbers of a file's data blocks, until its chain of extension blocks ends or loops."""
        yield from header.data_blocks
        visited = set()
        number = header.extension
        while number != 0 and number not in visited:
            visited.add(number)
            extension = self._header(number, _T_LIST)
            yield from extension.data_blocks
            number = extension.extension

    def _file_data(self, number: int) -> bytes:
        """Return the part of a file that a data block holds."""
        if self._is_fast_file_system:
            return self._block(number)
        block = self._checked_block(number, _T_DATA)
        (data_size,) = _OFS_DATA_HEADER.unpack_from(block)
        return block[_OFS_DATA_HEADER.size : _OFS_DATA_HEADER.size + data_size]

    def _header(self, number: int, expected_type: int) -> _Header:
        return _parse_header(self._checked_block(number, expected_type))

    def _checked_block(self, number: int, expected_type: int) -> bytes:
        """Return a block after checking its type, and its checksum, which makes its 32-bit words add up to zero."""
        block = self._block(number)
        longwords = _LONGWORDS.unpack(block)
        block_type = longwords[0]
        if block_type != expected_type or sum(longwords) % 2**32 != 0:
            raise FormatError(f"block {number} is not what it should be")
        return block

    def _block(self, number: int) -> bytes:
        if not _BOOT_BLOCKS <= number < len(self._image) // _BLOCK_BYTES:
            raise FormatError(f"block {number:,} lies outside the disk")
        start = number * _BLOCK_BYTES
        return self._image[start : start + _BLOCK_BYTES]
