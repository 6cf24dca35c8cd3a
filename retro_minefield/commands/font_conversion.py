"""The work of `convert-font`, once `convert_font.py` has read its arguments.

The files of each font share a stem, such as `topaz-8`. Only an Amiga font is laid out differently, as a contents file
`topaz.font` that lists the size file `topaz/8`. The contact sheet is an HTML page that shows all the fonts.
"""

import argparse
import os
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import count, pairwise
from pathlib import Path

from retro_minefield import fonts
from retro_minefield.archives.explorer import Problem, Severity, is_folder_or_container
from retro_minefield.commands.arguments import Parser, one_line
from retro_minefield.commands.converting import CONTACT_SHEET, ConversionRun, write_into
from retro_minefield.commands.font_inputs import InputGuard
from retro_minefield.files.errors import FormatError
from retro_minefield.files.names import UniqueNames, safe_name
from retro_minefield.files.png import png_bytes
from retro_minefield.fonts import drawer
from retro_minefield.fonts.bitmapfont import SQUARE_PIXELS, TALL_PIXELS, WIDE_PIXELS
from retro_minefield.fonts.contactsheet import ContactSheet
from retro_minefield.fonts.library import check_installed
from retro_minefield.fonts.specimen import specimen
from retro_minefield.plurals import amount

_LONGEST_NUMBERED_NAME = 110
"""The bytes of a name that leave room for a number after it, within the limit of `safe_name`."""
_PIXEL_SHAPES = {TALL_PIXELS: "tall pixels", WIDE_PIXELS: "wide pixels"}


def list_fonts(parser: Parser, options: argparse.Namespace) -> int:
    """Print a line for every font in the inputs, and return the exit status. Nothing is written."""
    with ConversionRun(parser, noun="font", verb="found", label="Searching") as run:
        for font in _find_fonts(run, options):
            facts = _facts(font)
            if font.fixed_width:
                facts.append("fixed width")
            if shape := _PIXEL_SHAPES.get(font.pixel_aspect):
                facts.append(shape)
            run.say(f"{font.source}: {font.name} ({', '.join(facts)})")
    return run.status


def convert_fonts(parser: Parser, options: argparse.Namespace) -> int:
    """Convert every font in the inputs, and return the exit status. A font that fails does not stop the others."""
    for format_name in options.format:
        check_installed(format_name)
    with ConversionRun(parser, noun="font") as run:
        converter = _FontConverter(run, options)
        for font in _find_fonts(run, options):
            try:
                converter.convert(font)
            except FormatError as error:
                run.report(Problem(font.source, str(error)))
        converter.finish()
    return run.status


def _find_fonts(run: ConversionRun, options: argparse.Namespace) -> Iterator[fonts.Font]:
    """Yield the fonts in the inputs, under the name that the user chose, if any."""
    found = fonts.find(
        *options.inputs, encoding=options.encoding, grid=options.grid, report=run.report, progress=run.show
    )
    for font in found:
        if options.name:
            font.name = options.name
        yield font


class _FontConverter:
    """Writes the fonts of one run, and remembers what it needs to keep them from replacing each other."""

    def __init__(self, run: ConversionRun, options: argparse.Namespace) -> None:
        self._run = run
        self._options = options
        self._free_stems = UniqueNames()
        self._free_families: defaultdict[tuple[int, bool, bool], UniqueNames] = defaultdict(UniqueNames)
        """The names inside the fonts so far, for each height and style."""
        self._input_guard = InputGuard(options.inputs, options.grid, options.output)
        self._amiga_output = _AmigaOutput(run, options)
        self._sheet = ContactSheet(options.preview)
        # Only a folder, a disk or an archive gets a contact sheet. Files that the user named one by one do not.
        self._wants_sheet = any(is_folder_or_container(path) for path in options.inputs)
        self._aspect_hint = ""

    def convert(self, font: fonts.Font) -> None:
        """Write a font, and print its line. Raise `FormatError` if it cannot be scaled or written."""
        stem = self._free_stems.take(f"{safe_name(font.name)}-{font.height}")
        scaled = font.scaled(*self._options.scale)
        if self._options.aspect:
            scaled = scaled.scaled(*font.pixel_aspect)
        distinct = self._with_distinct_name(scaled)
        file_names = self._write(distinct, stem, for_amiga=scaled)
        if self._wants_sheet:
            self._sheet.add(distinct, stem, one_line(font.source), size=font.height, file_names=file_names)
        if file_names:
            self._run.say(_summary(font, self._options.output, file_names))
            self._prepare_aspect_hint(font, scaled)

    def finish(self) -> None:
        """Write the contact sheet, and print the remarks that are about the whole run."""
        if self._aspect_hint:
            self._run.remark(self._aspect_hint)
        if len(self._sheet.entries) > 1:
            write_into(self._options.output, {CONTACT_SHEET: self._sheet.page()})
            self._run.remark(f"{self._options.output / CONTACT_SHEET} shows all {len(self._sheet.entries):,} fonts")

    def _with_distinct_name(self, font: fonts.Font) -> fonts.Font:
        """Return the font, renamed if an earlier font has its name, height and style. Both can then be installed."""
        wanted = safe_name(font.name, _LONGEST_NUMBERED_NAME)
        name = self._free_families[font.height, font.bold, font.italic].take(wanted)
        if name == wanted:
            return font
        if "amiga" not in self._options.format:  # That format makes its own remark.
            remark = f"an earlier font has the same name and height, so this font is named {name} inside its files"
            self._run.report(Problem(font.source, remark, Severity.REMARK))
        renamed = copy(font)
        renamed.name = name
        return renamed

    def _write(self, font: fonts.Font, stem: str, *, for_amiga: fonts.Font) -> list[str]:
        """Write a font in each chosen format, with its preview. Return the names of the files other than the preview.

        A format that cannot hold the font is reported, and the other formats are still written. `for_amiga` is the
        font under its first name, since the Amiga has its own rules for telling fonts apart.
        """
        files: dict[str, bytes] = {}
        for format_name in self._options.format:
            try:
                if format_name == "amiga":
                    files |= self._amiga_output.files(for_amiga)
                else:
                    new_files = font.files(stem + fonts.FORMATS[format_name], format_name)
                    self._input_guard.check(new_files)
                    files |= new_files
            except FormatError as error:
                self._run.report(Problem(font.source, str(error)))
        if not files:
            return []

        font_file_names = list(files)
        if self._options.preview is not None:
            preview_name = f"{stem}-preview.png"
            self._input_guard.check([preview_name])
            files[preview_name] = png_bytes(specimen(font, self._options.preview))
        # An Amiga contents file may also list sizes that did not come from this run.
        write_into(self._options.output, files, durable="amiga" in self._options.format)
        return font_file_names

    def _prepare_aspect_hint(self, font: fonts.Font, scaled: fonts.Font) -> None:
        """Word the run's only hint about `--aspect`, if this is the first font that came out in the wrong shape."""
        is_out_of_shape = font.pixel_aspect != SQUARE_PIXELS and scaled.pixel_aspect == font.pixel_aspect
        # An Amiga font records the shape of its pixels, so in that format nothing is out of shape.
        if is_out_of_shape and not self._aspect_hint and self._options.format != ["amiga"]:
            shape = _PIXEL_SHAPES.get(font.pixel_aspect, "pixels that are not square")
            self._aspect_hint = f"{font.name} was drawn for {shape}; add --aspect to give such fonts their true shape"


class _AmigaOutput:
    """Chooses the family of each Amiga font of a run, and joins the font to that family in the output folder."""

    def __init__(self, run: ConversionRun, options: argparse.Namespace) -> None:
        self._run = run
        self._folder: Path = options.output
        self._drawer = drawer.FontsDrawer(self._folder)
        self._inputs = {Path(os.path.realpath(path)) for path in options.inputs}
        self._taken: set[tuple[object, ...]] = set()
        """The family, height and style of each font so far. An Amiga tells its fonts apart by nothing else."""

    def files(self, font: fonts.Font) -> dict[str, bytes]:
        """Return the font's contents file and size file, by their paths in the output folder."""
        family = self._take_family(font)
        files = self._drawer.merge(font.files(family + drawer.SUFFIX, "amiga", report=self._run.report))
        contents_file, size_file = (self._folder / name for name in files)
        if os.path.lexists(size_file) and (self._is_input(size_file) or self._is_input(contents_file)):
            raise FormatError(f"it would replace {size_file}, which is among the inputs; choose another output folder")
        return files

    def _take_family(self, font: fonts.Font) -> str:
        """Return a name that an Amiga allows, and under which this run has written no font of this height and style."""
        wanted = drawer.amiga_family(font.name)
        height_and_style = (font.height, font.bold, font.italic, font.has_colours)
        family = wanted
        numbers = count(2)
        while (family.casefold(), height_and_style) in self._taken:
            ending = f"-{next(numbers)}"
            family = wanted[: drawer.MAX_FAMILY_LENGTH - len(ending)] + ending
        self._taken.add((family.casefold(), height_and_style))

        if family != wanted:
            remark = f"{wanted} already has a font of {amount(font.height, 'row')}, so this font is named {family}"
            self._run.report(Problem(font.source, remark, Severity.REMARK))
        elif family != font.name:
            remark = f"an Amiga does not allow its name, so it is named {family}"
            self._run.report(Problem(font.source, remark, Severity.REMARK))
        return family

    def _is_input(self, path: Path) -> bool:
        """Return whether the user named this file as an input, or named a folder that holds it."""
        real_path = Path(os.path.realpath(path))
        return not self._inputs.isdisjoint([real_path, *real_path.parents])


def _summary(font: fonts.Font, folder: Path, file_names: list[str]) -> str:
    """Return a line such as `topaz/8 -> out/topaz-8.fnt and .png (8 rows, codes 32 to 255)`."""
    paths = [Path(name) for name in file_names]
    written = [str(folder / paths[0])]
    for previous, path in pairwise(paths):
        shares_stem = path.suffix and path.stem == previous.stem
        written.append(path.suffix if shares_stem else str(path))
    return f"{font.source} -> {' and '.join(written)} ({', '.join(_facts(font))})"


def _facts(font: fonts.Font) -> list[str]:
    """Return short phrases that describe a font, such as `8 rows` and `bold`."""
    characters = font.characters
    facts = [amount(font.height, "row"), f"codes {ord(characters[0])} to {ord(characters[-1])}"]
    if font.bold:
        facts.append("bold")
    if font.italic:
        facts.append("italic")
    if font.has_colours:
        facts.append("in colour")
    return facts
