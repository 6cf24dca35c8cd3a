#!/usr/bin/env python3
"""Rebuild everything under `data/` that is generated: `make assets`."""

from pathlib import Path

from retro_minefield.commands import convert_font
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.diskfont import write_contents_file, write_size_file
from retro_minefield.formats.bundled import DATA
from retro_minefield.formats.sheet import read_sheet
from retro_minefield.minefield.tutorial.sheet import sheet_picture
from retro_minefield.pictures.ilbm import CAMG_HIRES, write_ilbm


def build_fonts(fonts: Path) -> None:
    """From glyph sheets to AmigaOS files, and from those, by the converter that users run, to atlases."""
    for sheet in sorted((DATA / "fonts" / "sheets").glob("*.txt")):
        name = sheet.stem.rpartition("-")[0]
        font = font_from_sheet(read_sheet(sheet.read_text("utf-8")))
        size_file, contents = f"{name}/{font.height}", fonts / f"{name}.font"
        (fonts / name).mkdir(parents=True, exist_ok=True)
        (fonts / size_file).write_bytes(write_size_file(font, contents.name))
        contents.write_bytes(write_contents_file({size_file: font}))
        if status := convert_font.main([str(contents), "-o", str(fonts / "atlases")]):
            raise SystemExit(status)


def build(data: Path) -> None:
    build_fonts(data / "fonts")
    (data / "pics").mkdir(exist_ok=True)
    sheet = sheet_picture()
    (data / "pics" / "Minefield.pic").write_bytes(write_ilbm(sheet.pens, sheet.palette, CAMG_HIRES, aspect=(22, 44)))


if __name__ == "__main__":
    build(DATA)
