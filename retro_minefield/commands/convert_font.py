"""`retro-minefield convert-font`, which is also `tools/convert_font.py`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from retro_minefield.commands.arguments import Parser, one_line, pair
from retro_minefield.formats.files import FormatError, reason
from retro_minefield.formats.fontconversion import AtlasFolder
from retro_minefield.formats.fontsearch import FontSearch, Found, Problem, Severity

_LARGEST_SCALE = 16
_DESCRIPTION = """\
Convert Amiga bitmap fonts. Each size becomes NAME-SIZE.png, white ink on
transparency, and NAME-SIZE.fnt, its AngelCode BMFont description."""
_EPILOG = "The exit status is 1 if any font could not be converted. The others still are."


def main(arguments: Sequence[str], prog: str = "retro-minefield convert-font") -> int:
    parser = Parser(prog, _DESCRIPTION, _EPILOG)
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="a size file, .font file, folder or .lha archive")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the folder to write to")
    add("--preview", metavar="TEXT", help="also write TEXT in each font, as NAME-SIZE-preview.png")
    add("--scale", type=pair, default=(1, 1), metavar="XxY", help="enlarge pixels; 1x2 suits fonts for Hi-res")
    options = parser.parse_intermixed_args(arguments)
    if not all(1 <= factor <= _LARGEST_SCALE for factor in options.scale):
        parser.error(f"each factor of --scale must be from 1 to {_LARGEST_SCALE}")
    return parser.run(lambda: _convert(parser, options))


def _convert(parser: Parser, options: Namespace) -> int:
    search, folder = FontSearch(), AtlasFolder(options.output, options.scale, options.preview)
    failed = False
    for path in options.inputs:
        for result in search.search(path):
            if problem := _write(folder, result) if isinstance(result, Found) else result:
                parser.complain(problem)
                failed |= problem.severity is Severity.FAILURE
    return int(failed)


def _write(folder: AtlasFolder, found: Found) -> Problem | None:
    name, font, source = found
    try:
        description = folder.write(name, font)
    except FormatError as error:
        return Problem(source, str(error))
    except OSError as error:
        return Problem(source, f"cannot write to {folder.path}: {reason(error)}")
    codes = sorted(font.glyphs)[1:]
    remark = "" if ord(" ") in codes else ", no space"
    facts = f"{font.height} rows, codes {codes[0]} to {codes[-1]}{remark}"
    print(one_line(f"{source} -> {description} and .png ({facts})"))
    return None
