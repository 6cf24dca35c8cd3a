"""Reads the `.mine` format of JSMinesweeper, which holds a field as its player sees it.

The first line is the heading `COLUMNSxROWSxMINES`. The rows follow, with a character for each square: a digit for an
open square, `F` for a flag, and `?` or `M` for a mine that has been shown. Any other letter, usually `H`, is a covered
square. A pasted file may have captions, which are lines of words above or below it.
"""

import re

from retro_minefield.boards.alphabets import STRAY
from retro_minefield.boards.gridcaptions import SIZE, is_caption
from retro_minefield.boards.gridlines import Line
from retro_minefield.boards.grids import COVERED, DIGITS, MARKED, MINE, TextGrid, check_rectangular
from retro_minefield.boards.spellings import without_quotes
from retro_minefield.files.errors import FormatError

_ROW = re.compile(r"[0-8A-Za-z?]+")
_SIGN_OF_CHARACTER = {"F": MARKED, "?": MINE, "M": MINE} | {digit: digit for digit in DIGITS}


def read_mine_file(lines: list[Line]) -> TextGrid | None:
    """Return the squares of a `.mine` file, or None if the text is in some other format."""
    content = _skip_leading_captions([line._replace(text=without_quotes(line.text).strip()) for line in lines])
    if not content:
        return None
    heading, *rows = content
    size = SIZE.fullmatch(heading.text)
    if not size or not size["mines"]:
        return None

    while len(rows) > 1 and is_caption(rows[-1], rows[0], is_set_off=rows[-1].is_set_off):
        rows.pop()
    if not rows or not all(_ROW.fullmatch(row.text) for row in rows):
        return None

    width = len(rows[0].text)
    height = len(rows)
    stated_width = int(size["columns"])
    stated_height = int(size["rows"])
    if (stated_width, stated_height) != (width, height):
        has_covered_square = any("H" in row.text.upper() for row in rows)
        if len(heading.text) == width and not has_covered_square:
            return None  # The heading is really a row in another format, such as 1X2X1, where X is a flag.
        raise FormatError(
            f"line {heading.number} says {stated_width}x{stated_height}, but {width}x{height} squares follow"
        )

    grid = TextGrid(
        rows=[_to_signs(row.text) for row in rows],
        line_numbers=[row.number for row in rows],
        mines=int(size["mines"]),
        remarks=[],
    )
    check_rectangular(grid)
    return grid


def _skip_leading_captions(lines: list[Line]) -> list[Line]:
    """Return the lines from the first line that is a size, or that could be a row of squares."""
    for index, line in enumerate(lines):
        if not STRAY.search(line.text) or SIZE.fullmatch(line.text):
            return lines[index:]
    return []


def _to_signs(row: str) -> str:
    return "".join(_SIGN_OF_CHARACTER.get(character, COVERED) for character in row.upper())
