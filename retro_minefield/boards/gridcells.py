"""Splits the rows of a field into squares, by taking out the frames, separators and spaces between them.

The hard part is the spaces. They may only stand between the squares, or be blanks: open squares with no number.
"""

import re

from retro_minefield.boards.alphabets import LEGEND, UNKNOWN
from retro_minefield.boards.gridlines import Line
from retro_minefield.boards.grids import DIGITS, TextGrid, check_rectangular, find_impossible_blank
from retro_minefield.boards.spellings import EMPTY, SEPARATORS, SPACE, SYMBOL_OF_WORD, describe_symbol, without_spaces
from retro_minefield.files.errors import FormatError

FILLER_LINE = re.compile(r"-{3,}+|_{3,}+|[,;]++|\|-++\||\|( *+\|){2,}+")
"""An underline, or an empty row of a table. Either could also be a row of squares."""
EDGE_REMARK = "dashes or commas at the edge are not read as squares"

_MAX_PADDED_CHARACTERS = 2**20
"""The largest rectangle of text that is filled out with spaces, to see whether its spaces are blanks."""
_MAX_EMPTY_CELL_WIDTH = 3
_MAX_SEARCHED_FOR_WORDS = 1000
_TAB_WIDTH = 2

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_EMPTY_SPREADSHEET_CELL = re.compile(r"[,;] *[,;]")
_WORD = re.compile(r"\b[^\W\d_]{3,20}\b")
_SQUARE = re.compile(r"\S")
_GAP_BETWEEN_SQUARES = re.compile(r"(?<=\S) *+(?=\S)")
_NEVER_WITH_SPACES = "0⬜⬛🟦" + EMPTY + "".join(SYMBOL_OF_WORD.values())
"""The symbols of texts that have their own way to write a blank."""
_BLANK_OR_COVERED = ".·-_"
_NEVER_BLANK = "#?H*M💣💥"


def split_into_squares(lines: list[Line]) -> TextGrid:
    """Return the symbols of the squares in the lines, or raise `FormatError` if they are no rectangle."""
    trimmed = _without_closing_separators(lines)
    rows = [line._replace(text=symbols_of(line)) for line in trimmed]
    if not any(row.text.strip() for row in rows):
        raise FormatError("it holds no squares")
    if spaced := _read_spaces_as_blanks(rows):
        return spaced

    remarks = []
    if _is_double_spaced(rows):
        remarks.append(f"the {len(rows)} lines with blank lines between them are read as the rows of one field")
    if trimmed != lines:
        remarks.append(EDGE_REMARK)
    grid = TextGrid([without_spaces(row.text) for row in rows], [row.number for row in rows], None, remarks)
    check_rectangular(grid)
    return grid


def symbols_of(line: Line) -> str:
    """Return the symbols in a line, as capitals. Outside the cells of a table, spaces are kept as possible blanks."""
    if unknown := UNKNOWN.search(line.text):
        if word := _first_word(line.text):
            raise FormatError(f"line {line.number}: {word!r} is a word, where only squares can stand; {LEGEND}")
        raise FormatError(f"line {line.number}: {describe_symbol(unknown[0])} is not a square; {LEGEND}")
    text = line.text.upper()
    return _join_cells(text) if any(separator in text for separator in SEPARATORS) else text


def _first_word(text: str) -> str | None:
    """Return the first word of a line that has more unknown letters than a slip in a row would explain."""
    words = _WORD.findall(text[:_MAX_SEARCHED_FOR_WORDS])
    return next((word for word in words if len(UNKNOWN.findall(word)) > 1), None)


def _without_closing_separators(lines: list[Line]) -> list[Line]:
    """Drop the separator at the end of the lines if it closes every row, as in `1,2,3,`."""
    if all(_has_closing_separator(line.text.strip()) for line in lines):
        return [line._replace(text=line.text.strip()[:-1]) for line in lines]
    return lines


def _has_closing_separator(text: str) -> bool:
    """Return whether the line ends with a separator that is neither part of a frame nor the start of an empty cell."""
    if not text or text[0] in SEPARATORS or _EMPTY_SPREADSHEET_CELL.search(text):
        return False
    return text[-1] in SEPARATORS


def _join_cells(text: str) -> str:
    """Return the squares of a line that has bars, commas or semicolons in it."""
    text = text.strip(" \t")
    if text.startswith("|") and text.endswith("|"):
        text = text[1:-1]
    cells = _SEPARATOR.split(text)
    if len(cells) == 1 and (text.strip() or len(text) > _MAX_EMPTY_CELL_WIDTH):
        return text  # The bars were only a frame around the whole row.
    return "".join(without_spaces(cell) or EMPTY for cell in cells)


def _read_spaces_as_blanks(rows: list[Line]) -> TextGrid | None:
    """Return the grid in which the spaces are blanks, or None if the spaces only stand between the squares.

    They only stand between squares if blanks are written in another way, or if the rows are evenly spaced and equally
    long. They are also not blanks if that would put a blank where no game can have one.
    """
    if _has_any(rows, _NEVER_WITH_SPACES):
        return None
    has_dots_or_dashes = _has_any(rows, _BLANK_OR_COVERED)
    if has_dots_or_dashes and _has_any(rows, _NEVER_BLANK):
        return None
    has_rows_of_spaces = _has_rows_of_spaces(rows)
    rows = [row._replace(text=row.text.expandtabs(_TAB_WIDTH).rstrip()) for row in rows]
    is_rectangle_without_spaces = len({len(without_spaces(row.text)) for row in rows}) == 1
    if not has_rows_of_spaces:
        if not _has_any(rows, " "):
            return None
        if is_rectangle_without_spaces and all(_is_evenly_spaced(row.text) for row in rows):
            return None

    if has_dots_or_dashes and len({_SQUARE.sub("#", row.text) for row in rows}) == 1:
        return None  # The squares are written in groups.

    grid = _fill_with_blanks(rows)
    if grid is None:
        return None
    place = find_impossible_blank(grid, SPACE, open_signs=DIGITS)
    if place is None:
        return grid
    if is_rectangle_without_spaces or has_dots_or_dashes:
        return None
    raise FormatError(
        f"the rows differ in length, and the spaces cannot be blanks: that at {place} touches more than numbers"
    )


def _has_any(rows: list[Line], symbols: str) -> bool:
    return any(symbol in row.text for row in rows for symbol in symbols)


def _has_rows_of_spaces(rows: list[Line]) -> bool:
    """Return whether some row is made of spaces alone, which suggests that the spaces are blanks.

    A line of spaces between every two rows does not count, because that is double spacing.
    """
    if any(not row.text.strip() for row in rows):
        return True
    lines_of_spaces = [blank for row in rows[1:] for blank in row.blanks_above if blank.isspace()]
    return 0 < len(lines_of_spaces) < len(rows) - 1


def _is_evenly_spaced(row: str) -> bool:
    different_gaps = set(_GAP_BETWEEN_SQUARES.findall(row))
    return len(different_gaps) <= 1


def _fill_with_blanks(rows: list[Line]) -> TextGrid | None:
    """Return the rectangle around the rows, with a blank wherever nothing is written, or None if it is too large."""
    lines = rows[:1]
    for row in rows[1:]:
        lines += [Line(number, "") for number in range(row.number - len(row.blanks_above), row.number)]
        lines.append(row)
    texts = [line.text for line in lines]
    width = max(len(text) for text in texts)
    if len(texts) * width > _MAX_PADDED_CHARACTERS:
        return None
    indent = min(len(text) - len(text.lstrip()) for text in texts if text)
    # If every second column of the text is empty, each square is two characters wide.
    uses_every_column = any(text[indent + 1 :: 2].strip() for text in texts)
    square_width = 1 if uses_every_column else 2
    filled = [text.ljust(width)[indent::square_width] for text in texts]
    return TextGrid(filled, [line.number for line in lines], mines=None, remarks=["spaces are read as blanks"])


def _is_double_spaced(rows: list[Line]) -> bool:
    """Return whether a blank line stands between every two rows.

    A blank line between only some of the rows starts a second board, which raises `FormatError`.
    """
    after_gap = [row.number for row in rows[1:] if row.blanks_above]
    if 0 < len(after_gap) < len(rows) - 1:
        raise FormatError(f"line {after_gap[0]}: a second board starts after the blank line; keep one in a file")
    return bool(after_gap)
