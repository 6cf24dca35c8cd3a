"""The command line of `retro-minefield convert-font`, which is also run as `tools/convert_font.py`.

This module only reads the arguments, so that the help can be shown without pillow. `font_conversion.py` does the work.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from retro_minefield import fonts
from retro_minefield.commands.arguments import Parser, pair
from retro_minefield.commands.converting import CONTACT_SHEET, expand_wildcards
from retro_minefield.commands.grid_options import add_grid_options, grid_from_options
from retro_minefield.fonts.encodings import code_points

_LARGEST_SCALE = 16
_DESCRIPTION = """\
Convert Amiga bitmap fonts. By default each size becomes NAME-SIZE.png, white
ink on transparency, and NAME-SIZE.fnt, its AngelCode BMFont description.
SIZE is the font's height in rows."""
_EPILOG = f"""\
examples:
  %(prog)s Workbench.adf --list
  %(prog)s topaz.font -o out --format ttf,woff2 --aspect
  %(prog)s edited.bdf -o Fonts --format amiga
  %(prog)s logo.iff -o out --grid 16x16 --chars ABCDEFGH

The format amiga writes NAME.font and NAME/SIZE, and adds to a NAME.font that exists.
A folder, disk or archive with several fonts also gives {CONTACT_SHEET}.
The exit status is 1 if any font could not be converted. The others still are."""


def main(arguments: Sequence[str], prog: str = "retro-minefield convert-font") -> int:
    """Run the command, and return its exit status. `prog` is the command's name in the help and in messages."""
    parser = _make_parser(prog)
    options = parser.parse_intermixed_args(arguments)
    options.inputs = expand_wildcards(options.inputs)
    if not all(1 <= factor <= _LARGEST_SCALE for factor in options.scale):
        parser.error(f"each factor of --scale must be from 1 to {_LARGEST_SCALE}")
    if options.output is None and not options.list:
        parser.error("-o DIR is needed, to say where to write; or give --list to write nothing")
    options.grid = grid_from_options(parser, options)
    # This module needs pillow, which a fresh checkout may lack. The help must work without pillow.
    from retro_minefield.commands.font_conversion import convert_fonts, list_fonts

    work = list_fonts if options.list else convert_fonts
    return parser.run(lambda: work(parser, options))


def _make_parser(prog: str) -> Parser:
    parser = Parser(prog, _DESCRIPTION, _EPILOG)
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a size file, .font, BDF, .fnt atlas, folder, ADF or HDF disk, zip or .lha; with --grid, a picture",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="the folder to write to")
    parser.add_argument("--list", action="store_true", help="print the fonts that the inputs hold, and write nothing")
    parser.add_argument(
        "--format",
        type=_parse_formats,
        default=["bmfont"],
        metavar="LIST",
        help=f"any of {','.join(fonts.FORMATS)}; bmfont by default",
    )
    parser.add_argument(
        "--encoding",
        type=_parse_encoding,
        default="latin-1",
        metavar="NAME",
        help="the codes of Amiga fonts, read or written, such as Amiga-1251, AmigaPL or ISO-8859-2; Latin-1 by default",
    )
    parser.add_argument("--preview", metavar="TEXT", help="also write TEXT in each font, as NAME-SIZE-preview.png")
    parser.add_argument(
        "--scale",
        type=pair,
        default=(1, 1),
        metavar="XxY",
        help=f"enlarge pixels, by 1 to {_LARGEST_SCALE} each way; 1x2 doubles the height",
    )
    parser.add_argument("--aspect", action="store_true", help="give pixels the shape that the font was drawn for")
    parser.add_argument("--name", type=_parse_name, help="use this name for the font and its files")
    add_grid_options(parser)
    return parser


def _parse_name(text: str) -> str:
    """Return a font's name without the spaces around it, after checking that something is left."""
    name = text.strip()
    if not name:
        raise argparse.ArgumentTypeError("a name cannot be empty")
    return name


def _parse_formats(text: str) -> list[str]:
    """Return the formats in a list with commas, in order and without repeats."""
    names = []
    for item in text.split(","):
        name = item.strip().lower()
        if name not in fonts.FORMATS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(fonts.FORMATS)}")
        if name not in names:
            names.append(name)
    return names


def _parse_encoding(name: str) -> str:
    """Return the name of an encoding unchanged, after checking that a font can be in that encoding."""
    try:
        code_points(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None
    return name
