"""Finds the rows of a minefield in text as people pass it round: in chat, on forums, or out of a spreadsheet.

`read_grid` first removes what is not a square: markup, ruled lines, captions and separators. It then decides whether
the spaces that remain are blanks (open squares with no number) or only stand between squares. Each square comes out as
a single character, its sign. Where the reading is a guess, the result carries a remark that tells the user so.

Lines are passed between the steps as a dictionary by line number, so that an error can name its line.
"""

import re
from itertools import pairwise

from retro_minefield.boards.gridcaptions import pop_captions, stated_mine_count
from retro_minefield.boards.grids import BLANK, PLAIN, TextGrid, check_rectangular, find_impossible_blank
from retro_minefield.boards.minefile import read_mine_file
from retro_minefield.boards.spellings import STRAY, remove_markup, to_signs
from retro_minefield.files.errors import FormatError
from retro_minefield.files.text import numbered_lines

_MAX_LINES = 25_000
_MAX_PADDED_CHARACTERS = 2**20
"""The largest rectangle of text that is filled out with spaces, to see whether its spaces are blanks."""
_MAX_EMPTY_CELL_WIDTH = 3
_TAB_WIDTH = 2

_SEPARATORS = "|,;"
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_EMPTY_SPREADSHEET_CELL = re.compile(r"[,;] *[,;]")
_GAP_BETWEEN_SQUARES = re.compile(r"(?<=\S) *(?=\S)")
_FILLER_LINE = re.compile(r"-{3,}|[,;]+")
"""An underline, or an empty row of a spreadsheet. Either could also be a row of blanks."""
_RULED_LINE = re.compile(
    r"\+[-+=]+\+"  # +---+---+
    r"|\|( *:?-{2,}:? *\|)+"  # | --- | --- |
    r"|(?=.*:-)[-:| ]+"  # :-|:-
    r"|[\u2500-\u257f]+"  # Box-drawing characters.
)
"""A horizontal line of a table."""

_LEGEND = "use * for a mine, # for covered, X for marked, and . or 0 to 8 for open"


def read_grid(text: str) -> TextGrid:
    r"""Return the rectangle of squares in a text, or raise `FormatError` if it holds no such rectangle.

    >>> read_grid("Help, 2 mines\n| ? | F |\n| 1 |   |")
    TextGrid(rows=['#X', '1.'], line_numbers=[2, 3], mines=2, remarks=[])
    """
    if text.count("\n") > _MAX_LINES:
        raise FormatError(f"too many rows; the limit is {_MAX_LINES:,} lines, blank ones included")
    raw_lines = text.split("\n")
    lines = _content_lines(text, raw_lines)
    if not lines:
        raise FormatError("the file is empty")
    if mine_file := read_mine_file(lines):
        return mine_file

    mines = stated_mine_count(pop_captions(lines))
    trimmed = _without_closing_separators(_without_filler_lines(lines))
    rows = {number: _read_row(number, line) for number, line in trimmed.items()}
    if not any(row.strip() for row in rows.values()):
        raise FormatError("it holds no squares")

    if spaced := _read_spaces_as_blanks(rows, has_rows_of_spaces=_has_rows_of_spaces(rows, raw_lines)):
        return spaced._replace(mines=mines)

    line_numbers = list(rows)
    remarks = []
    if _is_double_spaced(line_numbers, raw_lines):
        remarks.append(f"the {len(rows)} lines with blank lines between them are read as the rows of one field")
    if trimmed != lines:
        remarks.append("dashes or commas at the edge are not read as squares")
    grid = TextGrid([_without_spaces(row) for row in rows.values()], line_numbers, mines, remarks)
    check_rectangular(grid)
    return grid


def _content_lines(text: str, raw_lines: list[str]) -> dict[int, str]:
    """Return the lines that are neither blank nor ruled, without markup. Their spaces are kept, as possible blanks."""
    lines = {}
    for number, _ in numbered_lines(text):
        line = remove_markup(raw_lines[number - 1])
        if line.strip() and not _is_ruled(line):
            lines[number] = line
    return lines


def _is_ruled(line: str) -> bool:
    return _RULED_LINE.fullmatch(line.strip()) is not None


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _without_filler_lines(lines: dict[int, str]) -> dict[int, str]:
    """Drop underlines and empty spreadsheet rows from the top and the bottom.

    This is done only if the text writes its blanks as 0 or as a dot. Otherwise such a line may be a row of blanks.
    """
    if not any("0" in line or BLANK in line for line in lines.values()):
        return lines
    real_rows = [number for number, line in lines.items() if not _FILLER_LINE.fullmatch(line.strip())]
    return {number: line for number, line in lines.items() if real_rows[0] <= number <= real_rows[-1]}


def _without_closing_separators(lines: dict[int, str]) -> dict[int, str]:
    """Drop the separator at the end of the lines if it closes every row, as in `1,2,3,`."""
    stripped = {number: line.strip() for number, line in lines.items()}
    if all(_has_closing_separator(line) for line in stripped.values()):
        return {number: line[:-1] for number, line in stripped.items()}
    return lines


def _has_closing_separator(line: str) -> bool:
    """Return whether the line ends with a separator that is neither part of a frame nor the start of an empty cell."""
    if line[0] in _SEPARATORS or _EMPTY_SPREADSHEET_CELL.search(line):
        return False
    return line[-1] in _SEPARATORS


def _read_row(number: int, line: str) -> str:
    """Return the signs of the squares in a line. Outside the cells of a table, spaces are kept as possible blanks."""
    if stray := STRAY.search(line):
        raise FormatError(f"line {number}: {stray[0].upper()!r} is not a square; {_LEGEND}")
    if any(separator in line for separator in _SEPARATORS):
        line = _join_cells(line)
    return to_signs(line)


def _join_cells(line: str) -> str:
    """Return the squares of a line that has bars, commas or semicolons in it. An empty cell is a blank."""
    line = line.strip(" \t")
    if line.startswith("|") and line.endswith("|"):
        line = line[1:-1]
    cells = _SEPARATOR.split(line)
    if len(cells) == 1 and (line.strip() or len(line) > _MAX_EMPTY_CELL_WIDTH):
        return line  # The bars were only a frame around the whole row.
    return "".join(_without_spaces(cell) or BLANK for cell in cells)


def _has_rows_of_spaces(rows: dict[int, str], raw_lines: list[str]) -> bool:
    """Return whether some row is made of spaces alone, which suggests that the spaces are blanks.

    A line of spaces between every two rows does not count, because that is double spacing.
    """
    if any(row.isspace() for row in rows.values()):
        return True
    lines_of_spaces = [line for line in raw_lines[min(rows) : max(rows)] if line.isspace()]
    return 0 < len(lines_of_spaces) < len(rows) - 1


def _read_spaces_as_blanks(rows: dict[int, str], *, has_rows_of_spaces: bool) -> TextGrid | None:
    """Return the grid in which the spaces are blanks, or None if the spaces only stand between the squares.

    They only stand between squares if blanks are written in another way, or if the rows are evenly spaced and equally
    long. They are also not blanks if that would put a blank where no game can have one.
    """
    rows = {number: row.expandtabs(_TAB_WIDTH).rstrip() for number, row in rows.items()}
    signs_for_blanks = "0" + BLANK + PLAIN
    if any(sign in row for row in rows.values() for sign in signs_for_blanks):
        return None
    row_lengths = {len(_without_spaces(row)) for row in rows.values()}
    is_rectangle_without_spaces = len(row_lengths) == 1
    if not has_rows_of_spaces:
        if not any(" " in row for row in rows.values()):
            return None
        if is_rectangle_without_spaces and all(_is_evenly_spaced(row) for row in rows.values()):
            return None

    grid = _fill_with_blanks(rows)
    if grid is None:
        return None
    place = find_impossible_blank(grid, BLANK)
    if place is None:
        return grid
    if is_rectangle_without_spaces:
        return None
    raise FormatError(
        f"the rows differ in length, and the spaces cannot be blanks: that at {place} touches more than numbers"
    )


def _is_evenly_spaced(row: str) -> bool:
    different_gaps = set(_GAP_BETWEEN_SQUARES.findall(row))
    return len(different_gaps) <= 1


def _fill_with_blanks(rows: dict[int, str]) -> TextGrid | None:
    """Return the rectangle around the rows, with a blank wherever nothing is written, or None if it is too large."""
    line_numbers = range(min(rows), max(rows) + 1)
    width = max(len(row) for row in rows.values())
    if len(line_numbers) * width > _MAX_PADDED_CHARACTERS:
        return None
    indent = min(len(row) - len(row.lstrip()) for row in rows.values() if row)
    # If every second column of the text is empty, each square is two characters wide.
    uses_every_column = any(row[indent + 1 :: 2].strip() for row in rows.values())
    square_width = 1 if uses_every_column else 2

    filled = []
    for number in line_numbers:
        padded = rows.get(number, "").ljust(width)
        filled.append(padded[indent::square_width].replace(" ", BLANK))
    return TextGrid(filled, list(line_numbers), mines=None, remarks=["spaces are read as blanks"])


def _is_double_spaced(line_numbers: list[int], raw_lines: list[str]) -> bool:
    """Return whether a blank line stands between every two rows.

    A blank line between only some of the rows starts a second board, which raises `FormatError`.
    """
    rows_after_gap = []
    for above, below in pairwise(line_numbers):
        lines_between = raw_lines[above : below - 1]  # Line numbers start at 1.
        if not all(_is_ruled(line) for line in lines_between):
            rows_after_gap.append(below)
    if not rows_after_gap:
        return False
    if len(rows_after_gap) < len(line_numbers) - 1:
        raise FormatError(f"line {rows_after_gap[0]}: a second board starts after the blank line; keep one in a file")
    return True
