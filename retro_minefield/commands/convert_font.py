"""`retro-minefield convert-font`, which is also `tools/convert_font.py`. Its help needs no pillow."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from retro_minefield import fonts
from retro_minefield.commands.arguments import Parser, pair
from retro_minefield.commands.converting import CONTACT_SHEET, expanded
from retro_minefield.fonts.encodings import code_points

_LARGEST_SCALE = 16
_DESCRIPTION = """\
Convert Amiga bitmap fonts. By default each size becomes NAME-SIZE.png, white
ink on transparency, and NAME-SIZE.fnt, its AngelCode BMFont description."""
_EPILOG = f"""\
A folder, disk or archive with several fonts also gives {CONTACT_SHEET}.
The exit status is 1 if any font could not be converted. The others still are."""


def main(arguments: Sequence[str], prog: str = "retro-minefield convert-font") -> int:
    parser = Parser(prog, _DESCRIPTION, _EPILOG)
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="a size file, .font file, folder, ADF disk, zip or .lha")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the folder to write to")
    add("--format", type=_formats, default=["bmfont"], metavar="LIST", help=f"any of {','.join(fonts.FORMATS)}")
    add(
        "--encoding",
        type=_encoding,
        default="latin-1",
        metavar="NAME",
        help="such as Amiga-1251, AmigaPL or ISO-8859-2",
    )
    add("--preview", metavar="TEXT", help="also write TEXT in each font, as NAME-SIZE-preview.png")
    add("--scale", type=pair, default=(1, 1), metavar="XxY", help="enlarge pixels; 1x2 suits fonts for Hi-res")
    options = parser.parse_intermixed_args(arguments)
    options.inputs = expanded(options.inputs)
    if not all(1 <= factor <= _LARGEST_SCALE for factor in options.scale):
        parser.error(f"each factor of --scale must be from 1 to {_LARGEST_SCALE}")
    # It needs pillow, which a fresh checkout may lack. The help must work without it.
    from retro_minefield.commands.font_conversion import convert_fonts

    return parser.run(lambda: convert_fonts(parser, options))


def _formats(text: str) -> list[str]:
    names = list(dict.fromkeys(name.strip().lower() for name in text.split(",")))
    for name in (name for name in names if name not in fonts.FORMATS):
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(fonts.FORMATS)}")
    return names


def _encoding(name: str) -> str:
    try:
        code_points(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None
    return name
