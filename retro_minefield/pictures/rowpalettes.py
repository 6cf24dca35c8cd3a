"""Reads the chunks that give each row of a picture its own palette.

An Amiga could change its colour registers while it drew the screen, and so show more colours than its palette has. A
palette here is three bytes for each register: red, green and blue.

SHAM and CTBL list the first 16 colours again for every row. PCHG lists only the changes: after its header comes a mask
with a bit for each line, and then the changes of each line whose bit is set. All of that may be Huffman coded.
"""

import io
import math
import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from retro_minefield.files.errors import MEGABYTE, FormatError, too_large
from retro_minefield.files.planes import twelve_bit_colours

_RGB_SIZE = 3
_WORD_BYTES = 2
_TABLE_COLOURS = 16
_TABLE_ROW_BYTES = _WORD_BYTES * _TABLE_COLOURS
_SHAM_VERSION_BYTES = 2

_MAX_PCHG_BYTES = 2 * MEGABYTE
_PCHG_HEADER = struct.Struct(
    ">H"  # compression
    "H"  # flags
    "h"  # start_line
    "H"  # line_count
    "12x"  # changed_lines, min_reg, max_reg, max_changes, total_changes
)
_PCHG_COMP_NONE = 0
_PCHG_COMP_HUFFMAN = 1
_PCHGF_12BIT = 1
_PCHGF_32BIT = 2
_LINE_MASK_UNIT_BYTES = 4
_REGISTERS_PER_GROUP = 16
_BIG_CHANGE = struct.Struct(">HxBBB")
"""A register, an unused alpha, and then red, blue and green, in that order."""

_HUFFMAN_HEADER = struct.Struct(">II")
"""The size of the tree, and the size of the data once it is decoded."""
_LEAF_BIT = 0x100


class _Change(NamedTuple):
    register: int
    colour: bytes


def read_row_palettes(
    chunks: dict[bytes, bytes], palette: bytes, height: int, warn: Callable[[str], object]
) -> list[bytes]:
    """Return the palette of each row, or an empty list if the picture has only `palette`.

    A PCHG chunk that cannot be read is left out with a warning, since the picture's shapes are still right.
    """
    if b"PCHG" in chunks:
        try:
            return _apply_changes(chunks[b"PCHG"], palette, height)
        except FormatError as error:
            warn(f"its PCHG chunk, which changes the palette from row to row, is {error}, so some colours may be wrong")
    table = chunks.get(b"SHAM", b"")[_SHAM_VERSION_BYTES:] or chunks.get(b"CTBL", b"")
    return _read_table(table, palette, height)


def _read_table(table: bytes, palette: bytes, height: int) -> list[bytes]:
    """Return the palettes of a SHAM or CTBL chunk. If there are too few, the last serves for the rest of the rows."""
    count = min(len(table) // _TABLE_ROW_BYTES, height)
    if not count:
        return []
    unchanged_colours = palette[_RGB_SIZE * _TABLE_COLOURS :]
    palettes = []
    for index in range(count):
        start = index * _TABLE_ROW_BYTES
        palettes.append(twelve_bit_colours(table[start : start + _TABLE_ROW_BYTES]) + unchanged_colours)

    # An interlaced picture has one palette for every two rows.
    rows_per_palette = 2 if count == math.ceil(height / 2) else 1
    return [palettes[min(y // rows_per_palette, count - 1)] for y in range(height)]


def _apply_changes(pchg: bytes, palette: bytes, height: int) -> list[bytes]:
    """Return the palettes of a PCHG chunk. A change lasts until the next, and may be made above the first row."""
    current = bytearray(palette)
    palettes: list[bytes] = []
    for line, changes in _changed_lines(pchg):
        if line >= height:
            break
        palettes += [bytes(current)] * (line - len(palettes))
        for register, colour in changes:
            start = _RGB_SIZE * register
            if start < len(current):
                current[start : start + _RGB_SIZE] = colour
    return palettes + [bytes(current)] * (height - len(palettes))


def _changed_lines(pchg: bytes) -> Iterator[tuple[int, list[_Change]]]:
    """Yield the number and the changes of each line that has any, from the top."""
    if len(pchg) > _MAX_PCHG_BYTES:
        raise too_large(_MAX_PCHG_BYTES)
    stream = io.BytesIO(pchg)
    compression, flags, start_line, line_count = _PCHG_HEADER.unpack(_take(stream, _PCHG_HEADER.size))
    if compression not in (_PCHG_COMP_NONE, _PCHG_COMP_HUFFMAN) or not flags & (_PCHGF_12BIT | _PCHGF_32BIT):
        raise FormatError("of an unknown kind")
    if compression == _PCHG_COMP_HUFFMAN:
        stream = io.BytesIO(_decode_huffman(stream))
    read_changes = _read_small_changes if flags & _PCHGF_12BIT else _read_big_changes

    mask_units = math.ceil(line_count / (8 * _LINE_MASK_UNIT_BYTES))
    line_mask = _take(stream, mask_units * _LINE_MASK_UNIT_BYTES)
    for line, has_changes in zip(range(start_line, start_line + line_count), _bits(line_mask), strict=False):
        if has_changes:
            yield line, read_changes(stream)


def _read_small_changes(stream: io.BytesIO) -> list[_Change]:
    """Read a line's changes of 12-bit colours: two counts, for registers 0 to 15 and 16 to 31, and then the changes.

    A change is a word, with the register's number within its group in the top four bits.
    """
    changes = []
    for group, count in enumerate(_take(stream, 2)):
        for _ in range(count):
            word = _take(stream, _WORD_BYTES)
            register = group * _REGISTERS_PER_GROUP + (word[0] >> 4)
            changes.append(_Change(register, twelve_bit_colours(word)))
    return changes


def _read_big_changes(stream: io.BytesIO) -> list[_Change]:
    """Read a line's changes of 24-bit colours: a count, and then the changes."""
    count = int.from_bytes(_take(stream, _WORD_BYTES))
    records = _BIG_CHANGE.iter_unpack(_take(stream, count * _BIG_CHANGE.size))
    return [_Change(register, bytes([red, green, blue])) for register, red, blue, green in records]


def _decode_huffman(stream: io.BytesIO) -> bytes:
    """Decode the rest of a PCHG chunk.

    The tree is an array of signed words, and each code starts at the last word. A 1 bit takes the current word: a
    negative word is a jump, counted in bytes, and any other word is a decoded byte. A 0 bit steps to the word before,
    which is a decoded byte if it has `_LEAF_BIT`.
    """
    tree_bytes, size = _HUFFMAN_HEADER.unpack(_take(stream, _HUFFMAN_HEADER.size))
    if size > _MAX_PCHG_BYTES:
        raise too_large(_MAX_PCHG_BYTES)
    tree = struct.unpack_from(f">{tree_bytes // _WORD_BYTES}h", _take(stream, tree_bytes))
    if not tree:
        raise FormatError("damaged")
    root = len(tree) - 1
    position = root
    decoded = bytearray()
    for bit in _bits(stream.read()):
        if len(decoded) == size:
            break
        if bit:
            is_leaf = tree[position] >= 0
            if not is_leaf:
                position += tree[position] // _WORD_BYTES
        else:
            position -= 1
            is_leaf = tree[position] > 0 and bool(tree[position] & _LEAF_BIT)
        if position < 0:
            raise FormatError("damaged")
        if is_leaf:
            decoded.append(tree[position] & 0xFF)
            position = root
    return bytes(decoded)


def _bits(data: bytes) -> Iterator[int]:
    """Yield the bits of each byte, the highest first."""
    for byte in data:
        for shift in range(7, -1, -1):
            yield (byte >> shift) & 1


def _take(stream: io.BytesIO, count: int) -> bytes:
    """Read exactly `count` bytes, or raise `FormatError`."""
    data = stream.read(count)
    if len(data) < count:
        raise FormatError("cut short")
    return data
