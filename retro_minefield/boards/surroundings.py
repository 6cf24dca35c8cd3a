"""The first step of reading a text: takes off all that surrounds the squares, from the outside inwards.

What is left is a *cut*: a rectangle of symbols, whose meaning is not known yet. A line of numbers at the top, or a line
of dashes at an edge, could be squares or surroundings. Such a text has a cut for each, and the second step finds out
which of them is a possible field.
"""

from contextlib import suppress
from itertools import takewhile

from retro_minefield.boards.gridarrays import unwrap_array
from retro_minefield.boards.gridcaptions import NUMBERS_LINE, split_off_captions, stated_mine_count
from retro_minefield.boards.gridcells import EDGE_REMARK, FILLER_LINE, split_into_squares, symbols_of
from retro_minefield.boards.gridlabels import count_column_labels, without_row_labels
from retro_minefield.boards.gridlines import Line
from retro_minefield.boards.grids import TextGrid
from retro_minefield.boards.spellings import (
    EMPTY,
    MAX_DRESSED_LENGTH,
    SEPARATORS,
    shorten_words,
    without_quotes,
    without_spaces,
)
from retro_minefield.files.errors import FormatError
from retro_minefield.plurals import amount


def cut_out_squares(lines: list[Line]) -> list[TextGrid]:
    """Return the cuts of a text, the likeliest first. Raise `FormatError` if it holds no rectangle of squares."""
    may_be_dressed = sum(len(line.text) for line in lines) <= MAX_DRESSED_LENGTH
    captions: list[str] = []
    if may_be_dressed:
        lines, captions = unwrap_array(lines)
    lines = [line._replace(text=without_quotes(line.text)) for line in lines]
    if may_be_dressed:
        lines = without_row_labels([line._replace(text=shorten_words(line.text)) for line in lines])
    lines, more_captions = split_off_captions(lines)

    mines = stated_mine_count(captions + more_captions)
    cuts = _cuts_with_and_without_heading(lines)
    return [cut._replace(mines=mines) if cut.mines is None else cut for cut in cuts]


def _cuts_with_and_without_heading(lines: list[Line]) -> list[TextGrid]:
    """Return the cuts in which the first line is a row, and then those in which it gives the size or the count."""
    if len(lines) == 1 or lines[0].is_labelled or not NUMBERS_LINE.fullmatch(lines[0].text):
        return _cuts_inside_column_labels(lines)
    cuts = []
    with suppress(FormatError):
        cuts += _cuts_inside_column_labels(lines)
    try:
        cuts += _cuts_under_heading(lines[0], _cuts_inside_column_labels(lines[1:]))
    except FormatError:
        if not cuts:
            raise
    return cuts


def _cuts_under_heading(heading: Line, cuts: list[TextGrid]) -> list[TextGrid]:
    """Return the cuts that a line of numbers describes. Raise `FormatError` if it describes none of them."""
    numbers = [int(number) for number in heading.text.replace(",", " ").replace(";", " ").split()]
    described = []
    for cut in cuts:
        if sorted(numbers[:2]) == sorted([cut.width, cut.height]):
            described.append(cut._replace(mines=numbers[2] if numbers[2:] else None))
        elif len(numbers) == 1 and numbers[0] < cut.width * cut.height and len(str(numbers[0])) != cut.width:
            remark = f"line {heading.number} is read as the number of mines"
            described.append(cut._replace(mines=numbers[0], remarks=[remark, *cut.remarks]))
    if not described:
        width = cuts[0].width
        raise FormatError(
            f"line {heading.number} is not a row of {amount(width, 'square')}, and is not the size or the number of"
            f" mines of the {width}x{cuts[0].height} squares that follow"
        )
    return described


def _cuts_inside_column_labels(lines: list[Line]) -> list[TextGrid]:
    """Return the cuts of the lines, without a first or a last line that labels the columns."""
    has_row_labels = any(line.is_labelled for line in lines)
    rows = list(lines)
    label_counts = {}
    for edge in (0, -1):
        count = count_column_labels(rows[edge].text, has_row_labels=has_row_labels)
        if count and len(rows) > 1 and not rows[edge].is_labelled:
            labels = rows.pop(edge)
            label_counts[labels.number] = count
            if not _ends_with_empty_cell(labels):
                # The labels show that a comma at the end of every row is a cell, and does not just close the row.
                rows = [row._replace(text=row.text + EMPTY) if _ends_with_empty_cell(row) else row for row in rows]
    cuts = _cuts_with_and_without_filler(rows)

    width = cuts[0].width
    for number, count in label_counts.items():
        if count != width:
            raise FormatError(f"line {number} labels {count} columns, but the rows have {amount(width, 'square')}")
    if bool(label_counts) != has_row_labels:
        remark = f"the {'rows' if has_row_labels else 'columns'} have labels, which are not read as squares"
        return [cut._replace(remarks=[remark, *cut.remarks]) for cut in cuts]
    return cuts


def _ends_with_empty_cell(line: Line) -> bool:
    return line.text.rstrip().endswith((",", ";"))


def _cuts_with_and_without_filler(lines: list[Line]) -> list[TextGrid]:
    """Return the cuts of rows that may have lines of dashes, or of empty cells, above and below them.

    Such a line is a row if it is as wide as the other rows, and they use its symbol too. If they do not, it may be an
    underline or a spare row of a spreadsheet. That is the likelier cut if the text writes its blanks as 0 or as a dot.
    """
    above = list(takewhile(_is_filler, lines))
    below = list(takewhile(_is_filler, reversed(lines)))
    if len(above) == len(lines) or not (above or below):
        return [split_into_squares(lines)]
    inner_lines = lines[len(above) : len(lines) - len(below)]
    inner = split_into_squares(inner_lines)
    inner = inner._replace(remarks=list(dict.fromkeys([*inner.remarks, EDGE_REMARK])))
    has_written_blanks = inner.has_any("0.")

    inner_separators = _count_separators(inner_lines[0])

    def may_be_row(line: Line) -> bool:
        symbols = without_spaces(symbols_of(line))
        if len(symbols) == inner.width or _count_separators(line) == inner_separators > 0:
            return True
        # Among rows that write their blanks like it, a line of another width is a slip, and has to be reported.
        return inner.has_any(symbols[:1]) and not has_written_blanks

    rows_above = list(takewhile(may_be_row, reversed(above)))[::-1]
    rows_below = list(takewhile(may_be_row, reversed(below)))
    if not (rows_above or rows_below):
        return [inner]
    whole_lines = rows_above + inner_lines + rows_below
    filler_symbols = {symbols_of(line).strip()[:1] for line in rows_above + rows_below}
    if inner.has_any("".join(filler_symbols)):
        return [split_into_squares(whole_lines)]
    cuts = [inner]
    with suppress(FormatError):
        cuts.append(split_into_squares(whole_lines))
    return cuts if has_written_blanks else cuts[::-1]


def _count_separators(line: Line) -> int:
    return sum(line.text.count(separator) for separator in SEPARATORS)


def _is_filler(line: Line) -> bool:
    return not line.is_labelled and FILLER_LINE.fullmatch(line.text.strip()) is not None
