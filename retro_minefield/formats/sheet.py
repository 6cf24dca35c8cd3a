"""Sheets: named pictures drawn as text, the source of all the project's art and fonts."""

from typing import NamedTuple

from retro_minefield.formats.files import FormatError, numbered_lines


class Sheet(NamedTuple):
    settings: dict[str, str]
    pictures: dict[str, list[str]]


def read_sheet(text: str) -> Sheet:
    r"""
    >>> read_sheet("; a comment\nbaseline = 1\n[dot]\n.#\n..")
    Sheet(settings={'baseline': '1'}, pictures={'dot': ['.#', '..']})
    """
    sheet = Sheet({}, {})
    rows: list[str] | None = None
    for number, line in numbered_lines(text):
        if line.startswith(";"):
            continue
        if line.startswith("["):
            name = line[1:-1]
            if name in sheet.pictures:
                raise FormatError(f"line {number}: a second picture named {name}")
            rows = sheet.pictures[name] = []
        elif rows is None:
            key, _, value = line.partition("=")
            sheet.settings[key.strip()] = value.strip()
        elif rows and len(line) != len(rows[0]):
            raise FormatError(f"line {number}: {len(line)} pixels in a picture {len(rows[0])} wide")
        else:
            rows.append(line)
    return sheet
