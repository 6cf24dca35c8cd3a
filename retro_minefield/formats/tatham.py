"""The game IDs of Simon Tatham's Mines, such as `4x3:0,2,u820`."""

import hashlib
import re
from urllib.parse import unquote

from retro_minefield.formats.files import FormatError
from retro_minefield.formats.grids import BLANK, MINE, Grid

_ID = re.compile(
    r"(?<!\w)(?<!\d:)(\d{1,4})(?:x(\d{1,4}))?(?:n\d+|a)*([:#])"
    r"(r\d+,[ua],|(?:(\d{1,9}),(\d{1,9}),)?([um]?)([0-9a-f]+)(?![\w:]))",
    re.IGNORECASE,
)
_LONGEST_TEXT = 2**20
_NO_BOARD = "this ID holds no mines yet; in that game open a square, and then copy the ID from Game > Specific"


def read_tatham(text: str) -> Grid | None:
    """None if the text holds no such ID.

    >>> read_tatham("5x5:3,4,mfa2f220").rows
    ['...*.', '.....', '.....', '*....', '*....']
    """
    if len(text) >= _LONGEST_TEXT:
        return None
    alone = len(text.split()) == 1
    found = {match[0].lower(): match for match in _ID.finditer(unquote(text)) if _is_id(match, alone=alone)}
    if not found:
        return None
    if len(found) > 1:
        raise FormatError(f"it holds {len(found):,} Mines IDs; keep one")
    (match,) = found.values()
    if match[3] == "#" or not match[8]:
        raise FormatError(_NO_BOARD)
    columns, rows, digits = int(match[1]), int(match[2] or match[1]), match[8]
    area = columns * rows
    if len(digits) != (area + 3) // 4 or not area:
        raise FormatError(
            f"a Mines ID of {columns}x{rows} needs {(area + 3) // 4} hexadecimal digits, not {len(digits)}"
        )
    if match[5] and (int(match[5]) >= columns or int(match[6]) >= rows):
        raise FormatError(f"this Mines ID starts at x={match[5]}, y={match[6]}, outside its {columns}x{rows} field")
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    data = _unmasked(data, area) if match[7].lower() == "m" else data
    signs = "".join(f"{byte:08b}" for byte in data).replace("1", MINE).replace("0", BLANK)
    start = [f"it is meant to be started at row {int(match[6]) + 1}, column {int(match[5]) + 1}"] if match[5] else []
    return Grid([signs[y * columns :][:columns] for y in range(rows)], [1] * rows, None, start)


def _is_id(match: re.Match[str], *, alone: bool) -> bool:
    """Among words it must show more of its form, as a time of day or a row of squares can look like one."""
    if alone and re.search("[:n]", match[0]):
        return True
    has_own_form = match[5] or match[7] or match[4][0] in "rR" or "n" in match[0]
    return bool(has_own_form and (match[2] or len(match[8] or "") > 6))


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
