#!/usr/bin/env python3
"""Rebuild everything under `data/` that is generated. `make assets` runs this script.

Each font is drawn in a sheet, a text file such as `data/fonts/sheets/System-8.txt`. From the sheet come the font's
AmigaOS files, and from those comes its atlas: the PNG and `.fnt` files that the games load. The bank of drills
is searched for afresh, which takes about two minutes.
"""

from pathlib import Path

from retro_minefield.commands import convert_font
from retro_minefield.files.bundled import DATA
from retro_minefield.files.sheet import read_sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.diskfont_writer import write_contents_file, write_size_file
from retro_minefield.minefield.picture import sheet_picture
from retro_minefield.pictures.ilbm import CAMG_HIRES, write_ilbm
from retro_minefield.school.drillbank import BANK_FILE
from tools.drills.bank import build_bank

HIRES_PIXEL_ASPECT = (22, 44)
"""The width and the height of a pixel on the Amiga's Hi-res screen, as a ratio."""


def build_fonts(folder: Path) -> None:
    """Write each sheet's font as AmigaOS files, and make its atlas with the same converter that users run."""
    for sheet_path in sorted((DATA / "fonts" / "sheets").glob("*.txt")):
        family, _, _size = sheet_path.stem.rpartition("-")
        font = font_from_sheet(read_sheet(sheet_path.read_text("utf-8")))

        # An AmigaOS font is a contents file, `System.font`, that lists a file for each size, `System/8`.
        contents_file = folder / f"{family}.font"
        size_file = f"{family}/{font.height}"
        (folder / family).mkdir(parents=True, exist_ok=True)
        (folder / size_file).write_bytes(write_size_file(font, contents_file.name))
        contents_file.write_bytes(write_contents_file({size_file: font}))

        status = convert_font.main([str(contents_file), "-o", str(folder / "atlases")])
        if status != 0:
            raise SystemExit(status)


def build_tutorial_picture(folder: Path) -> None:
    """Draw the picture of Minefield's tutorial, and write it as the IFF file `Minefield.pic`."""
    folder.mkdir(exist_ok=True)
    picture = sheet_picture()
    ilbm = write_ilbm(picture.pens, picture.palette, CAMG_HIRES, aspect=HIRES_PIXEL_ASPECT)
    (folder / "Minefield.pic").write_bytes(ilbm)


def build(data: Path) -> None:
    """Write all the generated files under the folder `data`. The sheets are always read from the package's data."""
    build_fonts(data / "fonts")
    build_tutorial_picture(data / "pics")


if __name__ == "__main__":
    build(DATA)
    build_bank(BANK_FILE)  # This is apart from `build`, because it takes too long to repeat in a test.
