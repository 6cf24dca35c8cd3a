"""Reads the files in an image of an Amiga hard disk that has a partition table.

The table starts with the Rigid Disk Block, which leads to a chain of partition blocks. Each partition block names a
range of cylinders. That range holds a file system, which is laid out as on a floppy disk.
"""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from retro_minefield.archives import adf
from retro_minefield.archives.nodes import Member
from retro_minefield.archives.slices import Excerpt, Sliceable
from retro_minefield.files.errors import FormatError
from retro_minefield.files.names import safe_name

_MAX_PARTITIONS = 64
_END_OF_CHAIN = 0xFFFFFFFF
_LONGWORD_BYTES = 4
_DAMAGED = "its partition table is damaged"

_SIGNATURE = b"RDSK"
_RIGID_DISK_BLOCK = struct.Struct(
    ">16x"  # id, summed_longs, checksum, host_id
    "I"  # block_bytes
    "8x"  # flags, bad_block_list
    "I"  # partition_list
)
_PARTITION_SIGNATURE = b"PART"
_PARTITION_BLOCK = struct.Struct(
    ">4s"  # id
    "12x"  # summed_longs, checksum, host_id
    "I"  # next
    "16x"  # flags, reserved, dev_flags
    "32p"  # drive_name
    "64x"  # reserved, table_size
    "I"  # size_block
    "4x"  # sec_org
    "I"  # surfaces
    "I"  # sector_per_block
    "I"  # blocks_per_track
    "12x"  # reserved, pre_alloc, interleave
    "I"  # low_cyl
    "I"  # high_cyl
    "20x"  # num_buffers, buf_mem_type, max_transfer, mask, boot_pri
    "3s"  # dos_type, without its version
)


class _Partition(NamedTuple):
    """The fields that we use of a partition block."""

    id: bytes
    next: int
    drive_name: bytes
    size_block: int
    """The size of a sector, in 32-bit words."""
    surfaces: int
    sector_per_block: int
    blocks_per_track: int
    low_cyl: int
    high_cyl: int
    dos_type: bytes


def has_partition_table(head: bytes) -> bool:
    """Return whether the first bytes of a file are those of a partitioned hard disk."""
    return head.startswith(_SIGNATURE)


def members(image: Sliceable, complain: Callable[[str], object]) -> Iterator[Member]:
    """Yield the files of every partition, each partition as a folder with its drive's name, such as `DH0`.

    A partition that cannot be read costs only itself, and `complain` is given the cause.
    """
    for partition in _read_table(image, complain):
        name = safe_name(partition.drive_name.decode("latin-1")) or "partition"
        try:
            for member in _open_partition(image, partition).members(complain):
                yield member._replace(path=(name, *member.path))
        except FormatError as error:
            complain(f"its partition {name} was not read: {error}")


def _read_table(image: Sliceable, complain: Callable[[str], object]) -> Iterator[_Partition]:
    """Yield the partitions, until their chain ends or turns out to be damaged."""
    if len(image) < _RIGID_DISK_BLOCK.size:
        raise FormatError(_DAMAGED)
    block_bytes, number = _RIGID_DISK_BLOCK.unpack(image[: _RIGID_DISK_BLOCK.size])
    visited: set[int] = set()
    while number != _END_OF_CHAIN:
        if len(visited) == _MAX_PARTITIONS:
            complain(f"it has more than the limit of {_MAX_PARTITIONS} partitions")
            return
        start = number * block_bytes
        block = image[start : start + _PARTITION_BLOCK.size]
        if number in visited or len(block) < _PARTITION_BLOCK.size or not block.startswith(_PARTITION_SIGNATURE):
            complain(_DAMAGED)
            return
        visited.add(number)
        partition = _Partition(*_PARTITION_BLOCK.unpack(block))
        yield partition
        number = partition.next


def _open_partition(image: Sliceable, partition: _Partition) -> adf.DiskImage:
    """Return the file system of a partition, or raise a `FormatError` that says why it cannot be read."""
    sector_bytes = _LONGWORD_BYTES * partition.size_block
    cylinder_bytes = sector_bytes * partition.blocks_per_track * partition.surfaces
    content = Excerpt(image, partition.low_cyl * cylinder_bytes, (partition.high_cyl + 1) * cylinder_bytes)
    if len(content) == 0:
        raise FormatError("it lies past the end of the image")
    if partition.dos_type != adf.SIGNATURE:
        file_system = safe_name(partition.dos_type.decode("latin-1"))
        raise FormatError(f"its file system is {file_system}; only OFS and FFS can be read")
    block_bytes = sector_bytes * max(1, partition.sector_per_block)
    if block_bytes != adf.BLOCK_BYTES:
        raise FormatError(f"its blocks have {block_bytes:,} bytes; only blocks of {adf.BLOCK_BYTES} can be read")
    if not adf.is_disk(content[: adf.BLOCK_BYTES]):
        raise FormatError("it is not formatted")
    return adf.DiskImage(content)
