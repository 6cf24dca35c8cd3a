"""Takes the brackets and quotes off a field that is written as an array, as in JSON, Python, NumPy or C.

Each innermost pair of brackets is a row. If there is only one pair, and it holds strings, each string is a row. The
rows come out as the lines of a table with bars, which is then read like any other.
"""

import re
from bisect import bisect_right
from itertools import accumulate

from retro_minefield.boards.alphabets import LEGEND, is_all_squares
from retro_minefield.boards.gridcaptions import NUMBERS_LINE, is_caption
from retro_minefield.boards.gridlines import MAX_LINES, TOO_MANY_LINES, Line
from retro_minefield.boards.spellings import is_one_square, shorten_words, without_quotes
from retro_minefield.files.errors import FormatError

_ROW = re.compile(r"[\[{(](?P<content>[^][{}()]++)[]})]")
_ROWS = re.compile(r"(?:[\[{(][^][{}()]++[]})][\s,]*+)++")
_CELL = re.compile(r""""(?P<double>[^"\n]*)"|'(?P<single>[^'\n]*)'|(?P<bare>[^\s,]+)""")
_NO_FRACTION = re.compile(r"(?<=\d)\.0*$")  # NumPy writes 1 as "1.".
_MARK_OF_LIST = re.compile(r"""[,"'\n]|^( *-?\d\.0*(?!\S))++ *$""")
"""What shows that brackets hold a list of cells: commas, quotes, a line break, or only numbers such as `1.`."""
_PUNCTUATION = "[]{}(),; \t"
_MAX_QUOTED_LENGTH = 20


def unwrap_array(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Return the lines with the rows of an array in place of that array, and the captions that stood around it.

    If the field is not written as an array, the lines come back as they are.
    """
    text = "\n".join(line.text for line in lines)
    array = max(_ROWS.finditer(text), key=lambda rows: len(rows[0]), default=None)
    if array is None:
        return lines, []
    line_starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))

    def index_of_line(offset: int) -> int:
        return bisect_right(line_starts, offset) - 1

    first = index_of_line(array.start())
    last = index_of_line(array.start() + len(array[0].rstrip()) - 1)
    others = [line for line in lines[:first] + lines[last + 1 :] if line.text.strip(_PUNCTUATION)]
    heading = [line for line in others if NUMBERS_LINE.fullmatch(line.text) and line.number < lines[first].number]
    outside = text[: array.start()] + "\n" + text[array.end() :]
    if any(_is_array_of_squares(rows[0]) for rows in _ROWS.finditer(outside)) and _is_array_of_squares(array[0]):
        raise FormatError("it holds more than one array; keep one")
    if len(heading) > 1 or not all(line in heading or _is_words(line) for line in others):
        return lines, []

    contents = [row.span("content") for row in _ROW.finditer(text, array.start(), array.end())]
    if len(contents) == 1:
        contents = _rows_in_lone_brackets(text, *contents[0])
    if not contents:
        return lines, []
    if len(contents) > MAX_LINES:
        raise FormatError(TOO_MANY_LINES)
    rows = [_row_with_bars(lines[index_of_line(start)].number, text[start:end]) for start, end in contents]
    return heading + rows, without_quotes(outside).split("\n")


def _is_words(line: Line) -> bool:
    return not is_all_squares(line.text) and is_caption(line, Line(0, ""), is_set_off=True)


def _is_array_of_squares(rows: str) -> bool:
    """Return whether a text in brackets is two or more rows of squares, rather than words or a list of places."""
    contents = _ROW.findall(rows)
    return len(contents) > 1 and all(len(_cells(row)) > 2 and _is_squares(row) for row in contents[:2])


def _is_squares(content: str) -> bool:
    return is_all_squares(shorten_words(" ".join(_cells(content))))


def _rows_in_lone_brackets(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return the spans of the rows inside a lone pair of brackets. Words in brackets have no rows."""
    cells = list(_CELL.finditer(text, start, end))
    if len(cells) < 2:
        return []
    if not any(cell["bare"] or is_one_square(cell[0][1:-1]) for cell in cells):
        return [cell.span() for cell in cells]
    is_nested = text[: start - 1].rstrip().endswith("[")
    return [(start, end)] if is_nested else []


def _cells(content: str) -> list[str]:
    return [double or single or _NO_FRACTION.sub("", bare) for double, single, bare in _CELL.findall(content)]


def _row_with_bars(number: int, content: str) -> Line:
    """Return the content of one pair of brackets as a row of a table."""
    cells = _cells(content)
    if not _MARK_OF_LIST.search(content):
        return Line(number, f"|{content}|")  # The brackets are only a frame, and the spaces may be blanks.
    if len(cells) == 1 and not is_one_square(cells[0]):
        cells = list(cells[0])
    for cell in cells:
        if not is_one_square(cell):
            raise FormatError(f"line {number}: {cell[:_MAX_QUOTED_LENGTH]!r} is not a square; {LEGEND}")
    return Line(number, f"|{'|'.join(cells)}|")
