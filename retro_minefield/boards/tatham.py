"""Reads the game IDs of Mines, the minesweeper in Simon Tatham's Portable Puzzle Collection.

An ID such as `4x3:0,2,u820` gives the size, the x and y of the first click, and the mines. The mines are a bitmap in
hexadecimal, row after row. A `u` before the bitmap says that it is plain. An `m` says that it is masked: scrambled so
that a player cannot read the mines from the ID.
"""

import hashlib
import math
import re
from urllib.parse import unquote

from retro_minefield.boards.grids import BLANK, MINE, TextGrid
from retro_minefield.files.errors import FormatError

_GAME_ID = re.compile(
    r"""
    (?<!\w)(?<!\d:)                                # Not in the middle of a word or of a time of day.
    (?P<columns>\d{1,4})(?:x(?P<rows>\d{1,4}))?    # A square field may give only its width.
    (?:n\d+|a)*                                    # Options: the number of mines, and "ambiguous fields allowed".
    (?P<separator>[:#])                            # A hash sign is followed by a random seed, not by mines.
    (?:
        (?P<unlaid>r\d+,[ua],)                     # Before the first click, the mines have not been laid.
      | (?:(?P<x>\d{1,9}),(?P<y>\d{1,9}),)?        # The first click.
        (?P<masking>[um]?)
        (?P<bitmap>[0-9a-f]+)(?![\w:])
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MAX_TEXT_LENGTH = 2**20
_MIN_CONVINCING_BITMAP_DIGITS = 7
_SQUARES_PER_HEX_DIGIT = 4
_SHA1_BYTES = 20
_NO_MINES_YET = "this ID holds no mines yet; in that game open a square, and then copy the ID from Game > Specific"


def read_tatham(text: str) -> TextGrid | None:
    """Return the board of the game ID in a text, or None if the text holds no ID.

    The ID may stand among words, or in a link to the game. An ID that cannot be used raises `FormatError`.

    >>> read_tatham("5x5:3,4,mfa2f220").rows
    ['...*.', '.....', '.....', '*....', '*....']
    """
    game_id = _find_id(text)
    if game_id is None:
        return None
    if game_id["separator"] == "#" or game_id["unlaid"]:
        raise FormatError(_NO_MINES_YET)

    columns = int(game_id["columns"])
    rows = int(game_id["rows"] or game_id["columns"])
    bitmap = _read_bitmap(game_id, columns, rows)

    remarks = []
    if game_id["x"]:
        x = int(game_id["x"])
        y = int(game_id["y"])
        if x >= columns or y >= rows:
            raise FormatError(
                f"this Mines ID starts at x={game_id['x']}, y={game_id['y']}, outside its {columns}x{rows} field"
            )
        remarks.append(f"it is meant to be started at row {y + 1}, column {x + 1}")

    bits = "".join(f"{byte:08b}" for byte in bitmap)
    squares = bits.replace("1", MINE).replace("0", BLANK)
    return TextGrid(
        rows=[squares[y * columns : (y + 1) * columns] for y in range(rows)],
        line_numbers=[1] * rows,
        mines=None,
        remarks=remarks,
    )


def _find_id(text: str) -> re.Match[str] | None:
    """Return the only game ID in the text, if any. It may be repeated, but two different IDs raise `FormatError`."""
    if len(text) >= _MAX_TEXT_LENGTH:
        return None
    stands_alone = len(text.split()) == 1
    distinct_ids = {}
    for candidate in _GAME_ID.finditer(unquote(text)):
        if _is_convincing(candidate, stands_alone=stands_alone):
            distinct_ids[candidate[0].lower()] = candidate
    if len(distinct_ids) > 1:
        raise FormatError(f"it holds {len(distinct_ids):,} Mines IDs; keep one")
    return next(iter(distinct_ids.values()), None)


def _is_convincing(candidate: re.Match[str], *, stands_alone: bool) -> bool:
    """Return whether something that has the form of an ID should be taken for an ID.

    A time of day such as 12:30, or a row of squares such as 1#2, has that form too. So among other words a candidate
    must show more: a part that only an ID has, and either both sides of the field or a long bitmap.
    """
    has_mine_count = "n" in candidate[0]
    if stands_alone and (candidate["separator"] == ":" or has_mine_count):
        return True
    has_distinctive_part = has_mine_count or any(candidate[part] for part in ("x", "masking", "unlaid"))
    has_both_sides = candidate["rows"] is not None
    has_long_bitmap = len(candidate["bitmap"] or "") >= _MIN_CONVINCING_BITMAP_DIGITS
    return has_distinctive_part and (has_both_sides or has_long_bitmap)


def _read_bitmap(game_id: re.Match[str], columns: int, rows: int) -> bytes:
    """Return the plain bitmap of the mines, padded to a whole number of bytes."""
    digits = game_id["bitmap"]
    area = columns * rows
    needed = math.ceil(area / _SQUARES_PER_HEX_DIGIT)
    if len(digits) != needed or area == 0:
        raise FormatError(f"a Mines ID of {columns}x{rows} needs {needed} hexadecimal digits, not {len(digits)}")
    if len(digits) % 2 == 1:
        digits += "0"
    bitmap = bytes.fromhex(digits)
    is_masked = game_id["masking"].lower() == "m"
    return _unmask(bitmap, area) if is_masked else bitmap


def _unmask(bitmap: bytes, bit_count: int) -> bytes:
    """Undo the scrambling of a masked bitmap.

    Mines XORs the first half with a stream of hashes of the second half, and then the second half with a stream of
    hashes of the new first half. These are the same two steps in reverse order.
    """
    middle = len(bitmap) // 2
    first_half = bitmap[:middle]
    second_half = bytearray(_xor_with_hashes(bitmap[middle:], seed=first_half))
    # The bits that pad the last byte were zero when the second half was hashed.
    padding_bits = -bit_count % 8
    second_half[-1] &= 0xFF << padding_bits
    return _xor_with_hashes(first_half, seed=bytes(second_half)) + second_half


def _xor_with_hashes(data: bytes, seed: bytes) -> bytes:
    """XOR the data with the SHA-1 digests of the seed followed by "0", the seed followed by "1", and so on."""
    digests = []
    for counter in range(math.ceil(len(data) / _SHA1_BYTES)):
        digests.append(hashlib.sha1(seed + str(counter).encode(), usedforsecurity=False).digest())
    mask = b"".join(digests)
    return bytes(byte ^ mask_byte for byte, mask_byte in zip(data, mask, strict=False))
