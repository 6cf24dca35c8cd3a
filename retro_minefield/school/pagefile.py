"""Reads a page of text with its highlights, as the TOML files in `data/` write it."""

import re
from collections.abc import Mapping

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.school.page import Page

_HIGHLIGHT_OF_KEY = {
    "numbers": Highlight.EVIDENCE,
    "dotted": Highlight.PART,
    "striped": Highlight.REST,
    "safe": Highlight.SAFE,
    "guess": Highlight.GUESS,
}
"""The keys under which a page in the file lists its squares."""

_COORDINATES = re.compile(r"r(?P<row>\d+)c(?P<column>\d+)")


def parse_page(table: Mapping[str, str]) -> Page:
    highlights: Highlights = {}
    for key, highlight in _HIGHLIGHT_OF_KEY.items():
        for square in _parse_squares(table.get(key, "")):
            highlights[square] = highlight
    return Page(unwrap(table["text"]), highlights)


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
