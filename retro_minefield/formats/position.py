"""Position files: a field as its player sees it."""

from retro_minefield.formats.board import read_rows
from retro_minefield.formats.files import FormatError, decode_text

MAX_BYTES = 1024 * 1024
MOST_SQUARES = 10_000
COVERED, MARKED = "#", "X"


def read_position(data: bytes) -> list[str]:
    r"""
    >>> read_position(b"#x\r\n.1")
    ['#X', '01']
    """
    rows = read_rows(decode_text(data), "#X.012345678", "# for covered, X for marked, and . or 0 to 8 for open")
    if len(rows) * len(rows[0]) > MOST_SQUARES:
        raise FormatError(f"{len(rows[0])}x{len(rows)} is more than the limit of {MOST_SQUARES:,} squares")
    return [row.replace(".", "0") for row in rows]
