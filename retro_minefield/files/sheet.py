"""Reads sheets: text files of named pictures, which are the source of all the project's art and fonts.

A sheet starts with any number of `key = value` settings. Each picture is then a `[name]` line followed by its rows,
with a character for each pixel. A line that starts with `;` is a comment. The caller decides what the characters mean.
"""

from typing import NamedTuple

from retro_minefield.files.errors import FormatError
from retro_minefield.files.text import numbered_lines


class Sheet(NamedTuple):
    settings: dict[str, str]
    pictures: dict[str, list[str]]
    """The rows of each picture, by the picture's name. All the rows of a picture are equally long."""


def read_sheet(text: str) -> Sheet:
    r"""Parse the text of a sheet. A repeated name, or a row of the wrong length, raises `FormatError`.

    >>> read_sheet("; a comment\nbaseline = 1\n[dot]\n.#\n..")
    Sheet(settings={'baseline': '1'}, pictures={'dot': ['.#', '..']})
    """
    settings: dict[str, str] = {}
    pictures: dict[str, list[str]] = {}
    rows: list[str] | None = None  # The rows of the picture being read, or None before the first picture.
    for number, line in numbered_lines(text):
        if line.startswith(";"):
            continue
        if line.startswith("["):
            name = line[1:-1]
            if name in pictures:
                raise FormatError(f"line {number}: a second picture named {name}")
            rows = []
            pictures[name] = rows
        elif rows is None:
            key, _, value = line.partition("=")
            settings[key.strip()] = value.strip()
        elif rows and len(line) != len(rows[0]):
            raise FormatError(f"line {number}: {len(line)} pixels in a picture {len(rows[0])} wide")
        else:
            rows.append(line)
    return Sheet(settings, pictures)
