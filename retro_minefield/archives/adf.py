"""Reads the files in an image of an Amiga floppy disk (ADF), or of one volume of a hard disk (HDF).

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
from retro_minefield.archives.slices import Sliceable
from retro_minefield.files.errors import MEGABYTE, FormatError, OtherKindError

BLOCK_BYTES = 512
_BOOT_BLOCKS = 2
_DOUBLE_DENSITY_BYTES = 1760 * BLOCK_BYTES
_FLOPPY_ROOT_BLOCKS = (880, 1760)  # Double density, and high density.
_MOST_BLOCKS_SEARCHED = 128 * MEGABYTE // BLOCK_BYTES
_MAX_ENTRIES = 200_000
"""The most files, folders and links that are followed on one disk."""

# An image starts with "DOS" and a byte that names the variant of the file system.
SIGNATURE = b"DOS"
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
_ROOT_ENDING = _ST_ROOT.to_bytes(4)
"""The last bytes of a root block, which are its `sec_type`."""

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
    "I"  # parent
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
    parent: int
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


def _is_sound(block: bytes, expected_type: int) -> bool:
    """Return whether a block has this type and a right checksum, which makes its 32-bit words add up to zero."""
    longwords = _LONGWORDS.unpack(block)
    block_type = longwords[0]
    return block_type == expected_type and sum(longwords) % 2**32 == 0


def is_disk(head: bytes) -> bool:
    """Return whether the first bytes of a file are those of an AmigaDOS disk image."""
    return head.startswith(SIGNATURE) and len(head) > _VARIANT_OFFSET and head[_VARIANT_OFFSET] <= _LAST_VARIANT


class DiskImage:
    """The AmigaDOS file system in an image that `is_disk` has accepted.

    The image may be damaged, so every block number is checked, and so is every checksum. An image with no file system,
    such as a game that boots by itself, raises `OtherKindError`.
    """

    def __init__(self, image: Sliceable) -> None:
        (variant,) = image[_VARIANT_OFFSET : _VARIANT_OFFSET + 1]
        if variant >= _FIRST_VARIANT_WITH_LONG_NAMES:
            raise FormatError("a disk with long file names, which cannot be read")
        self._image = image
        self._is_fast_file_system = bool(variant & _FAST_FILE_SYSTEM_BIT)
        self._block_count = len(image) // BLOCK_BYTES
        self._full_size = len(image)
        """The size of the disk in bytes, which is more than the size of an image that is cut short."""
        root_number = self._find_root()
        self._root = self._header(root_number, _T_HEADER)
        if root_number > self._middle_block:
            self._full_size = 2 * root_number * BLOCK_BYTES

    @property
    def remark(self) -> str | None:
        """What the user should know about an image that is cut short. It is None for a whole image."""
        if len(self._image) == self._full_size:
            return None
        return f"the image has only {len(self._image):,} of the disk's {self._full_size:,} bytes; what is there is read"

    @property
    def _middle_block(self) -> int:
        """The block that lies halfway between the first block after the boot blocks, and the last block."""
        return (_BOOT_BLOCKS + self._block_count - 1) // 2

    def _find_root(self) -> int:
        """Return the number of the root block.

        The root is in the middle of the disk, but an image may be shorter or longer than its disk. So the places for
        floppy disks are tried too, and then the image is searched. The search could meet the root of another image
        that is only a file on this disk, so it accepts only a root whose entries point back at it.
        """
        for number in (self._middle_block, *_FLOPPY_ROOT_BLOCKS):
            if self._is_root(number):
                return number
        for number in range(_BOOT_BLOCKS, min(self._block_count, _MOST_BLOCKS_SEARCHED)):
            if self._is_root(number) and self._is_parent_of_its_entries(number):
                return number
        if len(self._image) < _DOUBLE_DENSITY_BYTES:
            raise FormatError(f"a disk image that is cut short: its {len(self._image):,} bytes hold no list of files")
        raise OtherKindError("a disk with no AmigaDOS file system")

    def _is_root(self, number: int) -> bool:
        if number not in range(_BOOT_BLOCKS, self._block_count):
            return False
        block = self._block(number)
        return block.endswith(_ROOT_ENDING) and _is_sound(block, _T_HEADER)

    def _is_parent_of_its_entries(self, number: int) -> bool:
        """Return whether any entry of the folder in this block names the block as its parent."""
        slots = _parse_header(self._block(number)).slots
        entries = [slot for slot in slots if _BOOT_BLOCKS <= slot < self._block_count]
        return any(_parse_header(self._block(entry)).parent == number for entry in entries)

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
                    size = min(entry.byte_size, self._full_size)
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
                if len(visited) > _MAX_ENTRIES:
                    raise FormatError(f"more than the limit of {_MAX_ENTRIES:,} files and folders")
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
        if header.byte_size > self._full_size:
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
        """Return a block after checking its type and its checksum."""
        block = self._block(number)
        if not _is_sound(block, expected_type):
            raise FormatError(f"block {number} is not what it should be")
        return block

    def _block(self, number: int) -> bytes:
        if not _BOOT_BLOCKS <= number < self._full_size // BLOCK_BYTES:
            raise FormatError(f"block {number:,} lies outside the disk")
        if number >= self._block_count:
            raise FormatError(f"the image is cut short before block {number:,}")
        start = number * BLOCK_BYTES
        return self._image[start : start + BLOCK_BYTES]
