"""The game IDs of Simon Tatham's Mines, such as `4x3:0,2,u820`."""

import hashlib
import re
from urllib.parse import unquote

from retro_minefield.formats.files import FormatError
from retro_minefield.formats.grids import BLANK, MINE, Grid

_ID = re.compile(
    r"(?<![\w:])(\d{1,4})(?:x(\d{1,4}))?(?:n\d+|a)*([:#])(r\d+,[ua],|(?:(\d+),(\d+),)?([um]?)([0-9a-f]+)(?![\w:]))",
    re.IGNORECASE,
)
_LONGEST_TEXT = 2**20
_NO_BOARD = "this ID holds no mines yet; in that game open a square, and then copy the ID from Game > Specific"


def read_tatham(text: str) -> Grid | None:
    """None if the text holds no such ID.

    >>> read_tatham("5x5:3,4,mfa2f220").rows
    ['...*.', '.....', '.....', '*....', '*....']
    """
    match = _ID.search(unquote(text)) if len(text) < _LONGEST_TEXT else None
    alone = bool(match) and len(text.split()) == 1
    if not match or not (match[5] or match[7] or (alone and re.search("[:n]", match[0])) or match[4][0] in "rR"):
        return None
    if match[3] == "#" or not match[8]:
        raise FormatError(_NO_BOARD)
    columns, rows, digits = int(match[1]), int(match[2] or match[1]), match[8]
    area = columns * rows
    if len(digits) != (area + 3) // 4 or not area:
        raise FormatError(
            f"a Mines ID of {columns}x{rows} needs {(area + 3) // 4} hexadecimal digits, not {len(digits)}"
        )
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    data = _unmasked(data, area) if match[7].lower() == "m" else data
    signs = "".join(f"{byte:08b}" for byte in data).replace("1", MINE).replace("0", BLANK)
    start = [f"it is meant to be started at row {int(match[6]) + 1}, column {int(match[5]) + 1}"] if match[5] else []
    return Grid([signs[y * columns :][:columns] for y in range(rows)], [1] * rows, None, start)


def _unmasked(data: bytes, bits: int) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _xor_with_stream(second, first)
    second = second[:-1] + bytes([second[-1] & 0xFF << -bits % 8 & 0xFF])
    return _xor_with_stream(first, second) + second


def _xor_with_stream(data: bytes, seed: bytes) -> bytes:
    blocks = (
        hashlib.sha1(seed + b"%d" % index, usedforsecurity=False).digest() for index in range(len(data) // 20 + 1)
    )
    return bytes(one ^ other for one, other in zip(data, b"".join(blocks), strict=False))
