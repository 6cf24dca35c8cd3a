"""Tells the captions of a pasted minefield from its rows of squares, and finds the number of mines in them.

A caption is a line above or below the rows, such as "Help, 10 mines" or "9x9/10". The main evidence is the share of
stray characters in a line: characters that are not in our own alphabet, and do not separate squares.
"""

import re

from retro_minefield.boards.alphabets import STRAY, is_all_squares
from retro_minefield.boards.gridlines import Line
from retro_minefield.boards.spellings import cells_of, without_spaces
from retro_minefield.files.errors import FormatError

SIZE = re.compile(r"(?P<columns>\d{1,9}) ?[xX×] ?(?P<rows>\d{1,9})(?:[xX/](?P<mines>\d{1,9}))?")  # noqa: RUF001
"""The size of a field, with or without its mines: `30x16`, `30x16x99` or `30x16/99`."""
NUMBERS_LINE = re.compile(r" *+(0|[1-9]\d{0,7})(?:[ \t,;]++([1-9]\d{0,7})(?:[ \t,;]++(\d{1,8}))?)?[ \t,;]*+", re.ASCII)
"""A line that may give the count of mines, or the size, or the size and the count: `99`, `16 30` or `16 30 99`."""

_MAX_CAPTIONS = 1000
_MAX_EXAMINED_LENGTH = 1000
"""The number of characters at the start of a line that are searched for words and for stray characters."""
_HIGHEST_CORNER_DIGIT = "3"
"""A corner square has only three neighbours."""
_MIN_ANNOTATED_ROW_LENGTH = 4
_MIN_STRAY_LETTERS_IN_PROSE = 3

_WORD = re.compile(r"[^\W\d]{2}")  # Two letters together.
_NAME_OR_ORNAMENT = re.compile(r"[A-Z][a-z]|[!_]++$")
_CLAUSE_BREAK = re.compile(r"[,;.!?] |[()|]")
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"  # 1,200 or 1200.
_MINE_COUNT = re.compile(
    rf"(?<![\w,.])(?P<before>{_NUMBER}) (?:mine|bomb)s?\b"  # "10 mines"
    rf"|\b(?:mine|bomb)s ?[:=] ?(?P<after>{_NUMBER})\b",  # "mines: 10"
    re.IGNORECASE,
)
_PARTIAL_COUNT = re.compile(r"\b(left|remain\w*|to go|flagged|marked|found|around|next to|touch\w*)\b", re.IGNORECASE)
"""The words which show that a clause counts only some of the mines, as in "3 mines left"."""


def split_off_captions(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Return the lines without the captions at their top and bottom, and those captions. At least one line is left."""
    first = 0
    last = len(lines) - 1
    while first < last and is_caption(lines[first], lines[first + 1], is_set_off=lines[first + 1].is_set_off):
        first += 1
        _check_caption_count(first)
    while first < last and is_caption(lines[last], lines[last - 1], is_set_off=lines[last].is_set_off):
        last -= 1
        _check_caption_count(first + len(lines) - 1 - last)
    captions = lines[:first] + lines[last + 1 :]
    return lines[first : last + 1], [caption.text for caption in captions]


def _check_caption_count(count: int) -> None:
    if count > _MAX_CAPTIONS:
        raise FormatError(f"it has more than {_MAX_CAPTIONS:,} lines of words; keep only the field")


def is_caption(edge: Line, inner: Line, *, is_set_off: bool) -> bool:
    """Return whether the first or last line of a text is a caption rather than a row of squares.

    `inner` is a line further in, which shows what a row looks like. `is_set_off` says that a blank line or a ruled
    line separates `edge` from the rest.

    A line that could as well be a row with a typing slip in it, or with words beside it, is not a caption. It stays
    among the rows, so that the user gets an error instead of a field that silently lacks a row.
    """
    if edge.is_labelled:
        return False
    line = edge.text.strip()
    neighbour = inner.text.strip()
    start = line[:_MAX_EXAMINED_LENGTH]
    neighbour_start = neighbour[:_MAX_EXAMINED_LENGTH]
    strays = STRAY.findall(start)
    is_as_long = len(without_spaces(line)) == len(without_spaces(neighbour))
    stands_apart = is_set_off or not is_as_long

    if size := SIZE.fullmatch(line):
        # X also spells a marked square, so a size such as 1X2X1 could be a row.
        if _is_size_heading(size, neighbour):
            return True
        return bool(strays) or (stands_apart and len(line) != len(neighbour))
    if not is_set_off and _is_row_with_note(line, row_length=len(neighbour)):
        return False
    if _is_row_with_odd_cell(start, neighbour_start):
        return False
    if _MINE_COUNT.fullmatch(line):
        return True
    if not is_set_off and _is_row_after_name(line, neighbour):
        return False
    # The letters of another alphabet are strays too, so a row such as EEMEE could pass for a word.
    shares_a_stray = not set(strays).isdisjoint(neighbour_start)
    is_like_neighbour = shares_a_stray or (is_as_long and not _NAME_OR_ORNAMENT.match(line))
    if is_like_neighbour and is_all_squares(start + neighbour_start):
        return False

    has_word = _WORD.search(start) is not None
    is_mostly_stray = 2 * len(strays) > len(start)
    stray_letters = {character for character in strays if character.isalpha()}
    if has_word and is_mostly_stray and len(stray_letters) >= _MIN_STRAY_LETTERS_IN_PROSE:
        return True

    # Weaker evidence is enough for a line that does not have the shape of a row.
    is_over_a_sixth_stray = 3 * len(strays) > len(start) // 2
    is_all_stray = len(strays) == len(line)
    return stands_apart and (is_all_stray or (has_word and is_over_a_sixth_stray))


def _is_size_heading(size: re.Match[str], neighbour: str) -> bool:
    """Return whether a size states the mines, fits the row beside it, and starts with a digit that no row can."""
    first_digit = size["columns"][0]
    return size["mines"] is not None and int(size["columns"]) == len(neighbour) and first_digit > _HIGHEST_CORNER_DIGIT


def _is_row_with_note(line: str, row_length: int) -> bool:
    """Return whether the line starts with a whole row of squares, which white space separates from something more."""
    row = line[:row_length]
    note = line[row_length:]
    if len(row) < _MIN_ANNOTATED_ROW_LENGTH or not note[:1].isspace():
        return False
    return not STRAY.search(row) and not SIZE.match(row)


def _is_row_after_name(line: str, neighbour: str) -> bool:
    """Return whether the line ends with a whole row of squares after a colon, as in the chat line `ann: ..*.`."""
    row = line.rpartition(":")[2].strip()
    if ":" not in line or len(row) != len(neighbour) or len(row) < _MIN_ANNOTATED_ROW_LENGTH:
        return False
    if re.fullmatch(_NUMBER, row):
        return set(row) <= set(neighbour)
    return is_all_squares(row) and not (SIZE.match(row) or _NAME_OR_ORNAMENT.match(row))


def _is_row_with_odd_cell(line: str, neighbour: str) -> bool:
    """Return whether the line has the cells of a row, and all but one of them hold a square, as in `NaN,0,1`."""
    cells = cells_of(line)
    squares = [cell for cell in cells if len(cell) == 1]
    return len(cells_of(neighbour)) == len(cells) == len(squares) + 1 > 2 and is_all_squares("".join(squares))


def stated_mine_count(captions: list[str]) -> int | None:
    """Return the total number of mines that the captions state, or None if they state no total or disagree.

    >>> stated_mine_count(["Expert, 99 mines (3 mines left)"])
    99
    """
    counts = set()
    for caption in captions:
        for clause in _CLAUSE_BREAK.split(caption):
            if _PARTIAL_COUNT.search(clause):
                continue
            for count in _MINE_COUNT.finditer(clause):
                number = count["before"] or count["after"]
                counts.add(int(number.replace(",", "")))
        size = SIZE.search(caption)
        if size and size["mines"]:
            counts.add(int(size["mines"]))
    return counts.pop() if len(counts) == 1 else None
