"""The bundled fonts and pictures are what `make assets` builds from their text sources."""

import monobit
import pytest
from PIL import Image

from retro_minefield.files.bundled import DATA
from retro_minefield.files.sheet import read_sheet
from retro_minefield.fonts.bmfont import load_atlas
from tests.fonts.builders import monobit_rows, rows_of
from tools.build_assets import build

SHEETS = sorted((DATA / "fonts" / "sheets").glob("*.txt"))
HUNK_RELOC32 = 0x3EC
HUNK_END = 0x3F2


def content(path):
    """Return what to compare of a file. A PNG's bytes depend on the compressor, so its pixels count instead."""
    if path.suffix != ".png":
        return path.read_bytes()
    with Image.open(path) as picture:
        return picture.size, picture.tobytes()


def test_committed_assets_are_what_their_sources_build(tmp_path):
    build(tmp_path)
    built = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    committed = [
        path.relative_to(DATA) for path in DATA.rglob("*") if path.is_file() and path.suffix not in (".txt", ".toml")
    ]
    assert sorted(built) == sorted(committed)
    for path in built:
        assert content(tmp_path / path) == content(DATA / path), f"{path} is stale; run `make assets`"


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.stem)
def test_sheet_amiga_file_and_atlas_hold_the_same_printable_latin_1(sheet):
    drawn = read_sheet(sheet.read_text("utf-8")).pictures
    atlas = load_atlas(DATA / "fonts" / "atlases" / f"{sheet.stem}.fnt")
    by_code = {int(name[:2], 16): rows for name, rows in drawn.items() if name != "default"}
    assert list(by_code) == [*range(0x20, 0x7F), *range(0xA0, 0x100)]
    for code, rows in by_code.items():
        assert rows_of(atlas.glyphs[code].ink) == rows
    (independent,) = monobit.load(DATA / "fonts" / f"{sheet.stem.split('-')[0]}.font")
    for code, rows in by_code.items():
        assert monobit_rows(independent.get_glyph(codepoint=code)) == rows


def test_the_size_file_relocates_every_pointer():
    data = (DATA / "fonts" / "Minefield" / "11").read_bytes()
    code_start = 32
    code_length = 4 * int.from_bytes(data[code_start - 4 : code_start])
    tail = data[code_start + code_length :]
    longs = [int.from_bytes(tail[offset : offset + 4]) for offset in range(0, len(tail), 4)]
    pointer_offsets = [14, 68, 92, 98, 102, 106]
    target_hunk = 0
    end_of_list = 0
    assert longs == [HUNK_RELOC32, len(pointer_offsets), target_hunk, *pointer_offsets, end_of_list, HUNK_END]
