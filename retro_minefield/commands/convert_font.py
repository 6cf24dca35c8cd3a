"""`retro-minefield convert-font`, which is also `tools/convert_font.py`. Its help needs no pillow."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from retro_minefield import fonts
from retro_minefield.commands.arguments import Parser, one_line, pair
from retro_minefield.commands.converting import Run, expanded, write_into
from retro_minefield.fonts.encodings import code_points
from retro_minefield.formats.explorer import Problem, holds_others
from retro_minefield.formats.files import FormatError
from retro_minefield.formats.names import FreeNames, safe_name
from retro_minefield.formats.plurals import amount

_LARGEST_SCALE = 16
_SHEET = "contact-sheet.html"
_DESCRIPTION = """\
Convert Amiga bitmap fonts. By default each size becomes NAME-SIZE.png, white
ink on transparency, and NAME-SIZE.fnt, its AngelCode BMFont description."""
_EPILOG = f"""\
A folder, disk or archive with several fonts also gives {_SHEET}.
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
    return parser.run(lambda: _convert(parser, options))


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


def _convert(parser: Parser, options: argparse.Namespace) -> int:
    from retro_minefield.fonts.specimen import ContactSheet

    if {"ttf", "woff2"} & set(options.format):
        from retro_minefield.fonts.truetype import check_installed

        check_installed(compressed="woff2" in options.format)
    names, sheet, wants_sheet = FreeNames(), ContactSheet(options.preview), any(map(holds_others, options.inputs))
    with Run(parser) as run:
        for font in fonts.find(*options.inputs, encoding=options.encoding, report=run.report, progress=run.show):
            stem = names.take(f"{safe_name(font.name)}-{font.height}")
            try:
                scaled = font.scaled(*options.scale)
                if wants_sheet:
                    sheet.add(scaled, stem, one_line(font.source))
                _write(run, font, scaled, stem, options)
            except FormatError as error:
                run.report(Problem(font.source, str(error)))
    if len(sheet.entries) > 1:
        write_into(options.output, {_SHEET: sheet.page()})
        parser.complain(f"{options.output / _SHEET} shows all {len(sheet.entries):,} fonts")
    return run.status


def _write(run: Run, font: "fonts.Font", scaled: "fonts.Font", stem: str, options: argparse.Namespace) -> None:
    """A format that cannot hold the font does not keep it from the others."""
    from retro_minefield.fonts.specimen import specimen
    from retro_minefield.formats.png import png_bytes

    files: dict[str, bytes] = {}
    for name in options.format:
        try:
            files |= scaled.files(stem + fonts.FORMATS[name], name)
        except FormatError as error:
            run.report(Problem(font.source, str(error)))
    if files:
        first, *others = files
        preview = (
            {} if options.preview is None else {f"{stem}-preview.png": png_bytes(specimen(scaled, options.preview))}
        )
        write_into(options.output, files | preview)
        facts = f"{amount(font.height, 'row')}, codes {ord(font.characters[0])} to {ord(font.characters[-1])}"
        written = " and ".join([str(options.output / first), *(Path(name).suffix for name in others)])
        run.say(f"{font.source} -> {written} ({facts}{', in colour' * font.has_colours})")
