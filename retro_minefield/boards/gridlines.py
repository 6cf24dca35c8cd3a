"""Splits a text into the lines that may hold squares, leaving out markup, blank lines and the rules of tables."""

import re
from typing import NamedTuple

from retro_minefield.boards.spellings import MAX_DRESSED_LENGTH, is_one_square, remove_markup, without_quotes
from retro_minefield.files.errors import FormatError

MAX_LINES = 25_000
TOO_MANY_LINES = f"too many rows; the limit is {MAX_LINES:,} lines, blank ones included"

_RULE_WITH_CORNERS = re.compile(r"\+[-+=]+\+|[\u2500-\u257f]+")  # +---+, or box-drawing characters.
_OTHER_RULE = re.compile(
    r"(?=.*[+=])[-+=|]{3,}+"  # ---+--- or =====
    r"|\|? *+-{2,}+( *+\| *+-{2,}+)++ *+\|?"  # | --- | --- |
    r"|(?=.*:-)[-:| ]++"  # :-|:-
)
_FRAMED_DASHES = re.compile(r"\| *+-{2,}+ *+\|")
_DASHES = re.compile(r"-{3,}+|_{3,}+")
_EMPTY_STRING = re.compile(r'\s++" *+"\s*+')
"""An empty square, or a row of them, in an array that has a line for each string."""


class Line(NamedTuple):
    """A line of a text. Its spaces are kept, because they may be blanks."""

    number: int
    text: str
    blanks_above: tuple[str, ...] = ()
    """The blank lines between the line before and this one."""
    is_under_rule: bool = False
    is_labelled: bool = False
    """True if the label of a row has been taken off this line."""

    @property
    def is_set_off(self) -> bool:
        """True if a blank line or a rule separates this line from the line before."""
        return self.is_under_rule or bool(self.blanks_above)


def content_lines(text: str) -> list[Line]:
    """Return the lines that are neither blank nor rules, without their markup."""
    if text.count("\n") > MAX_LINES:
        raise FormatError(TOO_MANY_LINES)
    texts = [remove_markup(line) for line in text.split("\n")]
    if len(text) <= MAX_DRESSED_LENGTH:
        texts = _with_bars_for_tabs(texts)
    rules = _find_rules([line.strip() for line in texts])

    lines = []
    blanks: list[str] = []
    is_under_rule = False
    for index, line in enumerate(texts):
        if index in rules:
            is_under_rule = True
        elif not without_quotes(line).strip() and not _EMPTY_STRING.fullmatch(line):
            blanks.append(line)
        else:
            lines.append(Line(index + 1, line, tuple(blanks), is_under_rule))
            blanks = []
            is_under_rule = False
    return lines


def _find_rules(texts: list[str]) -> set[int]:
    """Return the indexes of the horizontal lines of tables and boxes.

    Dashes can be squares too. So `|---|` is a row in a box whose rules have corners, and `---` is known to be a rule
    only beside a row that has bars.
    """
    rules = {index for index, text in enumerate(texts) if _RULE_WITH_CORNERS.fullmatch(text)}
    box = range(min(rules, default=0), max(rules, default=0))
    for index, text in enumerate(texts):
        if _FRAMED_DASHES.fullmatch(text):
            is_rule = index not in box
        elif _DASHES.fullmatch(text):
            is_rule = any(_is_row_with_bars(neighbour) for neighbour in texts[max(0, index - 1) : index + 2])
        else:
            is_rule = _OTHER_RULE.fullmatch(text) is not None
        if is_rule:
            rules.add(index)
    return rules


def _is_row_with_bars(text: str) -> bool:
    return "|" in text and not _FRAMED_DASHES.fullmatch(text)


def _with_bars_for_tabs(texts: list[str]) -> list[str]:
    """Frame the cells of a spreadsheet with bars if some are empty, so that these do not pass for white space."""
    rows = {}
    for index, text in enumerate(texts):
        cells = text.split("\t")
        if len(cells) > 1 and all(is_one_square(cell.strip()) or cell.isdigit() for cell in cells):
            rows[index] = cells
    filled = [cells for cells in rows.values() if "".join(cells).strip()]
    widths = {len(cells) for cells in filled}
    if len(widths) != 1 or not _has_empty_squares(list(zip(*filled, strict=True))):
        return texts
    framed = {index: f"|{'|'.join(cells)}|" for index, cells in rows.items() if len(cells) in widths}
    return [framed.get(index, text) for index, text in enumerate(texts)]


def _has_empty_squares(columns: list[tuple[str, ...]]) -> bool:
    """Return whether the empty cells between tabs are squares. A tab that indents or ends every row makes none."""
    cells = {cell for column in columns for cell in column}
    if cells <= {"", "*", "M"}:
        return True
    has_numbers_but_no_zero = "0" not in cells and any(cell.isdigit() for cell in cells)
    for edge, beside in ((columns[0], columns[1]), (columns[-1], columns[-2])):
        can_be_blanks = all(cell.isdigit() or not cell for cell in beside)
        if not any(edge) and (" " in cells or (has_numbers_but_no_zero and not can_be_blanks)):
            return False
    return any({bool(cell.strip()) for cell in column} == {True, False} for column in columns)
