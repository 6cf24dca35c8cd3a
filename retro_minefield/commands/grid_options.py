"""The options of `convert-font` that cut a font out of a picture: `--grid`, `--chars`, `--gap` and `--columns`."""

import argparse
import re

from retro_minefield import fonts
from retro_minefield.commands.arguments import Parser, whole_number_between

_GEOMETRY = re.compile(
    r"(?P<width>[0-9]{1,9})[xX](?P<height>[0-9]{1,9})(?:\+(?P<x>[0-9]{1,9})\+(?P<y>[0-9]{1,9}))?",
)
_LARGEST_PICTURE_SIDE = 65_535


def add_grid_options(parser: Parser) -> None:
    group = parser.add_argument_group("a font kept as an IFF or PNG picture")
    group.add_argument(
        "--grid",
        dest="geometry",
        type=_parse_geometry,
        metavar="WxH[+X+Y]",
        help="the size of a cell, and the top left corner of the first cell",
    )
    group.add_argument("--chars", metavar="TEXT", help="the characters in the cells, row by row; a space skips a cell")
    group.add_argument(
        "--gap",
        type=whole_number_between(0, _LARGEST_PICTURE_SIDE),
        metavar="N",
        help="the pixels between two cells; 0 by default",
    )
    group.add_argument(
        "--columns",
        type=whole_number_between(1, _LARGEST_PICTURE_SIDE),
        metavar="N",
        help="the cells in a row; by default as many as fit",
    )


def grid_from_options(parser: Parser, options: argparse.Namespace) -> "fonts.Grid | None":
    """Return the grid that the options describe, or None if there is none. Exit if the options do not go together."""
    if options.geometry is None:
        for name in ("chars", "gap", "columns"):
            if getattr(options, name) is not None:
                parser.error(f"--{name} needs --grid, to give the size of a cell")
        return None
    if options.chars is None:
        parser.error("--grid needs --chars, to say which characters the cells hold")
    try:
        return fonts.Grid(**options.geometry, characters=options.chars, gap=options.gap or 0, columns=options.columns)
    except ValueError as error:
        parser.error(str(error))


def _parse_geometry(text: str) -> dict[str, int]:
    """Return the `width`, `height`, `x` and `y` of a grid.

    >>> _parse_geometry("16x12+1+20")
    {'width': 16, 'height': 12, 'x': 1, 'y': 20}
    """
    match = _GEOMETRY.fullmatch(text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 8x8, or with a corner, 8x8+1+20")
    return {name: int(value) for name, value in match.groupdict(default="0").items()}
