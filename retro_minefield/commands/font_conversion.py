"""The work of `convert-font`, once its arguments have been read."""

import argparse
from pathlib import Path

from retro_minefield import fonts
from retro_minefield.commands.arguments import Parser, one_line
from retro_minefield.commands.converting import CONTACT_SHEET, Run, write_into
from retro_minefield.fonts.library import check_installed
from retro_minefield.fonts.specimen import ContactSheet, specimen
from retro_minefield.formats.explorer import Problem, holds_others
from retro_minefield.formats.files import FormatError
from retro_minefield.formats.names import FreeNames, safe_name
from retro_minefield.formats.plurals import amount
from retro_minefield.formats.png import png_bytes


def convert_fonts(parser: Parser, options: argparse.Namespace) -> int:
    for name in options.format:
        check_installed(name)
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
        write_into(options.output, {CONTACT_SHEET: sheet.page()})
        parser.complain(f"{options.output / CONTACT_SHEET} shows all {len(sheet.entries):,} fonts")
    return run.status


def _write(run: Run, font: fonts.Font, scaled: fonts.Font, stem: str, options: argparse.Namespace) -> None:
    """A format that cannot hold the font does not keep it from the others."""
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
