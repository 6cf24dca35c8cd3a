"""Takes off the labels of rows and columns: numbers that count from 0 or 1, or letters from A, on any side.

Digits that count along a whole edge are never squares. The last would stand in a corner, where it touches no mine that
the digit before it does not touch, so it could not be the higher. Still, a short count is more likely a slip than a set
of labels, unless the other side of the field is labelled too.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from retro_minefield.boards.alphabets import is_all_squares
from retro_minefield.boards.gridcaptions import NUMBERS_LINE, SIZE
from retro_minefield.boards.gridcells import FILLER_LINE
from retro_minefield.boards.gridlines import Line
from retro_minefield.boards.spellings import SEPARATORS, cells_of, without_spaces

_MIN_LABELS = 2
_MIN_DIGITS_ALONE = 4
_MAX_LABELS_LENGTH = 10_000
"""The longest line that is tested for labels of columns."""

_BETWEEN_LABELS = re.compile(rf"[\s{SEPARATORS}]+")
_BEFORE_LABEL = re.compile(r"^\s*+\|?\s*+(?:row ?)?", re.IGNORECASE)
_AFTER_LABEL = re.compile(r" *[:),;]|\.(?= )")
_AFTER_LABEL_OR_BAR = re.compile(rf"{_AFTER_LABEL.pattern}| *\|")


def _letters(index: int) -> str:
    """Return the label of a spreadsheet's column: A to Z, and then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]


_Series = Callable[[int], str]
_SERIES: tuple[_Series, ...] = (
    _letters,
    lambda index: f"{index}",
    lambda index: f"{index + 1}",
    lambda index: f"{index:02}",
    lambda index: f"{index + 1:02}",
    lambda index: f"{index % 10}",
    lambda index: f"{(index + 1) % 10}",
)
"""The ways to count. Each gives the label for an index from 0."""


class _Label(NamedTuple):
    """The label of a row, and where it stands in its line."""

    text: str
    start: int
    end: int


def count_column_labels(text: str, *, has_row_labels: bool) -> int:
    """Return the number of labels in a line that labels the columns, or 0 for any other line.

    >>> count_column_labels("| A | B | C |", has_row_labels=False)
    3
    """
    if len(text) > _MAX_LABELS_LENGTH:
        return 0
    if not all(cells_of(text)[1:-1]):
        return 0  # Only a corner has no label.
    words = _BETWEEN_LABELS.sub(" ", text.upper()).split()
    count = _count_labels("".join(words))
    if has_row_labels:
        return count or _count_labels("".join(words[1:]))  # A title may stand in the corner.
    return count if count >= _MIN_DIGITS_ALONE or "".join(words).isalpha() else 0


def _count_labels(labels: str) -> int:
    """Return how many labels of one series make up the whole text, or 0."""
    for series in _SERIES:
        count = 0
        end = 0
        while labels.startswith(series(count), end):
            end += len(series(count))
            count += 1
        if end == len(labels) and count >= _MIN_LABELS:
            return count
    return 0


def without_row_labels(lines: list[Line]) -> list[Line]:
    """Return the lines without the labels on the left and on the right of the rows, if there are any."""
    lines = _without_labels_on_left(lines, _SERIES, are_mirrored=False)
    mirrored_series = [partial(_mirrored_label, series) for series in _SERIES]
    return _mirrored(_without_labels_on_left(_mirrored(lines), mirrored_series, are_mirrored=True))


def _mirrored(lines: list[Line]) -> list[Line]:
    return [line._replace(text=line.text[::-1]) for line in lines]


def _mirrored_label(series: _Series, index: int) -> str:
    return series(index)[::-1]


def _without_labels_on_left(lines: list[Line], all_series: Sequence[_Series], *, are_mirrored: bool) -> list[Line]:
    labels = _longest_run(lines, all_series)
    if len(labels) < _MIN_LABELS:
        return lines
    others = [line for index, line in enumerate(lines) if index not in labels]
    if not _labels_every_row(labels, lines, _mirrored(others) if are_mirrored else others):
        return lines
    rows = _cut_off(labels, lines)
    # Only the labelled lines are rows, so a line of dashes among the others is a rule.
    return [
        line._replace(text=rows[index], is_labelled=True) if index in rows else line
        for index, line in enumerate(lines)
        if index in rows or not FILLER_LINE.fullmatch(line.text.strip())
    ]


def _longest_run(lines: list[Line], all_series: Sequence[_Series]) -> dict[int, _Label]:
    """Return the labels of the longest run of lines that count downwards or upwards, by the index of the line."""
    starts = [len(line.text) - len(_BEFORE_LABEL.sub("", line.text)) for line in lines]
    downwards = range(len(lines))
    longest: dict[int, _Label] = {}
    for series, indexes in product(all_series, (downwards, downwards[::-1])):
        run: dict[int, _Label] = {}
        first_label = series(0)
        for index in indexes:
            text = lines[index].text
            start = starts[index]
            label = series(len(run)) if run else first_label
            if not text.startswith((label, label.lower()), start):
                run = {}
                label = first_label
            if text.startswith((label, label.lower()), start):
                run[index] = _Label(label, start, start + len(label))
            if len(run) > len(longest):
                longest = run
    return longest


def _labels_every_row(labels: dict[int, _Label], lines: list[Line], others: list[Line]) -> bool:
    """Return whether a run of labels is a whole edge of the field, and is too convincing to be a slip."""
    index, first = next(iter(labels.items()))
    text = lines[index].text
    if not _are_in_one_column(labels, lines):
        return False
    column_counts = [count_column_labels(line.text, has_row_labels=True) for line in others]
    for line, column_count in zip(others, column_counts, strict=True):
        if not column_count and _could_be_row_beside(line.text, text):
            return False
    is_set_apart = text.count("|") == 1 or not is_all_squares(text[: first.end + 1])
    if len(labels) >= _MIN_DIGITS_ALONE or first.text.isalpha() or is_set_apart:
        return True
    # A few digits are labels only if the labels of the columns leave them over.
    return any(count and _has_more_squares(text, count) for count in column_counts)


def _are_in_one_column(labels: dict[int, _Label], lines: list[Line]) -> bool:
    """Return whether the labels stand under each other. In a table, the first cells do so whatever their padding."""
    starts = {label.start for label in labels.values()}
    ends = {label.end for label in labels.values()}
    return len(starts) == 1 or len(ends) == 1 or all("|" in lines[index].text for index in labels)


def _could_be_row_beside(text: str, row: str) -> bool:
    if FILLER_LINE.fullmatch(text.strip()) or NUMBERS_LINE.fullmatch(text):
        return len(without_spaces(text)) == len(without_spaces(row))
    return is_all_squares(text) and not SIZE.fullmatch(text.strip())


def _has_more_squares(row: str, count: int) -> bool:
    """Return whether a line has more than `count` squares. Empty cells and spaces may be squares too."""
    return sum(len(without_spaces(cell)) or 1 for cell in cells_of(row)) > count


def _cut_off(labels: dict[int, _Label], lines: list[Line]) -> dict[int, str]:
    """Return each labelled line without its label, and without the punctuation that all the labels have."""
    widest = max(label.end for label in labels.values())
    rows = {}
    for index, label in labels.items():
        text = lines[index].text
        is_padded = text[label.end : widest].isspace()
        rows[index] = text[widest if is_padded else label.end :]
    # A bar after the label stays if it is one side of a frame.
    is_framed = all(row.count("|") > 1 and row.rstrip().endswith("|") for row in rows.values())
    punctuation = _AFTER_LABEL if is_framed else _AFTER_LABEL_OR_BAR
    if all(punctuation.match(row) for row in rows.values()):
        return {index: punctuation.sub("", row, count=1) for index, row in rows.items()}
    return rows
