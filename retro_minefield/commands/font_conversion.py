"""The work of `convert-font`, once `convert_font.py` has read its arguments.

The files of each font share a stem, such as `topaz-8`. The contact sheet is an HTML page that shows all the fonts.
"""

import argparse
from pathlib import Path

from retro_minefield import fonts
from retro_minefield.archives.explorer import Problem, is_folder_or_container
from retro_minefield.commands.arguments import Parser, one_line
from retro_minefield.commands.converting import CONTACT_SHEET, ConversionRun, write_into
from retro_minefield.files.errors import FormatError
from retro_minefield.files.names import UniqueNames, safe_name
from retro_minefield.files.png import png_bytes
from retro_minefield.fonts.library import check_installed
from retro_minefield.fonts.specimen import ContactSheet, specimen
from retro_minefield.plurals import amount


def convert_fonts(parser: Parser, options: argparse.Namespace) -> int:
    """Convert every font in the inputs, and return the exit status. A font that fails does not stop the others."""
    for format_name in options.format:
        check_installed(format_name)
    free_stems = UniqueNames()
    sheet = ContactSheet(options.preview)
    # Only a folder, a disk or an archive gets a contact sheet. Files that the user named one by one do not.
    wants_sheet = any(is_folder_or_container(path) for path in options.inputs)

    with ConversionRun(parser) as run:
        for font in fonts.find(*options.inputs, encoding=options.encoding, report=run.report, progress=run.show):
            stem = free_stems.take(f"{safe_name(font.name)}-{font.height}")
            try:
                scaled = font.scaled(*options.scale)
                if wants_sheet:
                    sheet.add(scaled, stem, one_line(font.source))
                if file_names := _write_font(run, scaled, stem, options):
                    run.say(_summary(font, options.output, file_names))
            except FormatError as error:
                run.report(Problem(font.source, str(error)))

    if len(sheet.entries) > 1:
        write_into(options.output, {CONTACT_SHEET: sheet.page()})
        parser.complain(f"{options.output / CONTACT_SHEET} shows all {len(sheet.entries):,} fonts")
    return run.status


def _write_font(run: ConversionRun, font: fonts.Font, stem: str, options: argparse.Namespace) -> list[str]:
    """Write a font in each chosen format, with its preview, and return the names of the files other than the preview.

    A format that cannot hold the font is reported, and the other formats are still written.
    """
    files: dict[str, bytes] = {}
    for format_name in options.format:
        try:
            files |= font.files(stem + fonts.FORMATS[format_name], format_name)
        except FormatError as error:
            run.report(Problem(font.source, str(error)))
    if not files:
        return []

    font_file_names = list(files)
    if options.preview is not None:
        files[f"{stem}-preview.png"] = png_bytes(specimen(font, options.preview))
    write_into(options.output, files)
    return font_file_names


def _summary(font: fonts.Font, folder: Path, file_names: list[str]) -> str:
    """Return a line such as `topaz/8 -> out/topaz-8.fnt and .png (8 rows, codes 32 to 255)`."""
    first_path = str(folder / file_names[0])
    other_suffixes = [Path(name).suffix for name in file_names[1:]]
    written = " and ".join([first_path, *other_suffixes])

    first_code = ord(font.characters[0])
    last_code = ord(font.characters[-1])
    facts = [amount(font.height, "row"), f"codes {first_code} to {last_code}"]
    if font.has_colours:
        facts.append("in colour")
    return f"{font.source} -> {written} ({', '.join(facts)})"
