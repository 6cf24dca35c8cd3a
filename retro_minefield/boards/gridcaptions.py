"""Tells the captions of a pasted minefield from its rows of squares, and finds the number of mines in them.

A caption is a line above or below the rows, such as "Help, 10 mines" or "9x9/10". The main evidence is the share of
stray characters in a line: characters that neither spell a square nor separate squares.
"""

import re

from retro_minefield.boards.spellings import STRAY

SIZE = re.compile(r"(?P<columns>\d{1,9}) ?[xX×] ?(?P<rows>\d{1,9})(?:[xX/](?P<mines>\d{1,9}))?")  # noqa: RUF001
"""The size of a field, with or without its mines: `30x16`, `30x16x99` or `30x16/99`."""

_MAX_EXAMINED_LENGTH = 1000
"""The number of characters at the start of a line that are searched for words and for stray characters."""
_HIGHEST_CORNER_DIGIT = "3"
"""A corner square has only three neighbours."""
_MIN_ANNOTATED_ROW_LENGTH = 4
_MIN_STRAY_LETTERS_IN_PROSE = 3

_WORD = re.compile(r"[^\W\d]{2}")  # Two letters together.
_CLAUSE_BREAK = re.compile(r"[,;.!?] |[()|]")
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"  # 1,200 or 1200.
_MINE_COUNT = re.compile(
    rf"(?<![\w,.])(?P<before>{_NUMBER}) mines?\b"  # "10 mines"
    rf"|\bmines ?[:=] ?(?P<after>{_NUMBER})\b",  # "mines: 10"
    re.IGNORECASE,
)
_PARTIAL_COUNT = re.compile(r"\b(left|remain\w*|to go|flagged|marked|found|around|next to|touch\w*)\b", re.IGNORECASE)
"""The words which show that a clause counts only some of the mines, as in "3 mines left"."""


def pop_captions(lines: dict[int, str]) -> list[str]:
    """Remove the captions from the top and the bottom of `lines`, and return them. At least one line is left.

    `lines` holds the lines that are not blank, by their line numbers.
    """
    numbers = list(lines)
    captions = []
    # Work downwards from the first line, and then upwards from the last line.
    for edge, inwards in ((0, 1), (-1, -1)):
        while len(numbers) > 1:
            number = numbers[edge]
            neighbour = lines[numbers[edge + inwards]]
            is_set_off = number + inwards not in lines
            if not is_caption(lines[number].strip(), neighbour.strip(), is_set_off=is_set_off):
                break
            del numbers[edge]
            captions.append(lines.pop(number))
    return captions


def is_caption(line: str, neighbour: str, *, is_set_off: bool) -> bool:
    """Return whether the first or last line of a text is a caption rather than a row of squares.

    `neighbour` is a line further in, which shows what a row looks like. `is_set_off` says that a blank line or a ruled
    line separates `line` from the rest.

    A line that could as well be a row with a typing slip in it, or with a note after it, is not a caption. It stays
    among the rows, so that the user gets an error instead of a field that silently lacks a row.
    """
    start = line[:_MAX_EXAMINED_LENGTH]
    strays = STRAY.findall(start)
    stands_apart = is_set_off or _printed_length(line) != _printed_length(neighbour)

    if size := SIZE.fullmatch(line):
        # X also spells a marked square, so a size such as 1X2X1 could be a row.
        if _is_size_heading(size, neighbour):
            return True
        return stands_apart and (bool(strays) or len(line) != len(neighbour))
    if not is_set_off and _is_row_with_note(line, row_length=len(neighbour)):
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


def _printed_length(line: str) -> int:
    """Return the number of characters that are not white space."""
    return len("".join(line.split()))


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
