"""Reads a page of text with its highlights, as the TOML files in `data/` write it."""

import re
from collections.abc import Mapping

from retro_minefield.field.counts import Bound, Count
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import AnyHighlight, Counted, Highlight, Highlights, Reduced
from retro_minefield.school.page import Page
from retro_minefield.solver.position import Position, around

_HIGHLIGHT_OF_KEY = {
    "numbers": Highlight.EVIDENCE,
    "pointed": Highlight.POINTED,
    "dotted": Highlight.PART,
    "striped": Highlight.REST,
    "safe": Highlight.SAFE,
    "mines": Highlight.MINE,
    "supposed": Highlight.SUPPOSED,
    "supposed_safe": Highlight.SUPPOSED_SAFE,
    "guess": Highlight.GUESS,
    "wrong_marks": Highlight.WRONG_MARK,
}
"""The keys under which a page in the file lists its squares."""

_COORDINATES = re.compile(r"r(?P<row>\d+)c(?P<column>\d+)")


def parse_page(table: Mapping[str, str], position: Position) -> Page:
    """Read a page about a position.

    `dotted_count` and `striped_count` write a count on those groups. `reduced` lists the numbers to draw with their
    marked mines taken off.
    """
    highlights: Highlights = {}
    for key, plain in _HIGHLIGHT_OF_KEY.items():
        count = table.get(f"{key}_count")
        highlight: AnyHighlight = Counted(plain, _parse_count(count)) if count else plain
        for square in _parse_squares(table.get(key, "")):
            highlights[square] = highlight

    for square in _parse_squares(table.get("reduced", "")):
        highlights[square] = Reduced(position.numbers[square] - len(around(square) & position.marks))
    return Page(unwrap(table["text"]), highlights)


def _parse_count(text: str) -> Count:
    """Read a count such as "1", "at most 1" or "at least 2"."""
    words, _, mines = text.rpartition(" ")
    return Count(int(mines), Bound(words))


def _parse_squares(text: str) -> list[Square]:
    """Read coordinates such as r2c3, which is row 2, column 3, counted from 1.

    >>> _parse_squares("r1c1 r2c3")
    [(0, 0), (2, 1)]
    """
    return [(int(match["column"]) - 1, int(match["row"]) - 1) for match in _COORDINATES.finditer(text)]


def unwrap(text: str) -> str:
    """Join the lines of each paragraph, so that the window can wrap the text to its own width."""
    paragraphs = text.split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
