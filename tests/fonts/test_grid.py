"""Tests of cutting a font out of a picture that has its letters on a grid."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield import fonts
from retro_minefield.files.png import png_bytes
from retro_minefield.fonts import Grid
from retro_minefield.fonts.grid import read_grid_font
from retro_minefield.pictures.ilbm import write_ilbm
from tests.fonts.builders import rows_of

PALETTE = [(0, 0, 170), (255, 255, 255), (255, 0, 0), (0, 0, 170)]
"""A blue background, two inks, and an ink that has the same colour as the background."""
RULED_SHEET = [
    "222222222211",
    "200201211211",
    "200211201200",
    "200200200200",
    "222222222200",
    "210200200200",
    "211200200200",
    "201200200200",
]
"""The pens of a space, A, B and Q, with rules between the cells and a note to the right of the grid."""
RULED_GRID = Grid(2, 3, " ABQ", x=1, y=1, gap=1, columns=3)


def picture_of(rows):
    pens = bytes(int(pen) for pen in "".join(rows))
    picture = Image.frombytes("P", (len(rows[0]), len(rows)), pens)
    picture.putpalette([channel for colour in PALETTE for channel in colour])
    return picture


def cut(rows, grid):
    return read_grid_font(png_bytes(picture_of(rows)), grid)


@pytest.mark.parametrize("kind", ["IFF", "P", "RGB", "RGBA", "L", "I;16"])
def test_a_ruled_sheet_gives_the_same_font_in_every_kind_of_picture(kind, tmp_path):
    picture = picture_of(RULED_SHEET)
    if kind == "IFF":
        data = write_ilbm(picture, PALETTE, 0, (1, 1))
    elif kind == "I;16":
        data = png_bytes(picture.convert("L").convert("I").point(lambda grey: grey * 257).convert(kind))
    else:
        data = png_bytes(picture.convert(kind))
    (tmp_path / "Demo.pic").write_bytes(data)
    font = fonts.load(tmp_path / "Demo.pic", grid=RULED_GRID)
    assert font.name == "Demo"
    assert font.characters == " ABQ"
    assert font.fixed_width
    assert not font.has_colours
    assert font.ascent == 2
    assert rows_of(font._bitmaps.render("A BQ?")) == [".#..###...", "##...###..", ".......#.."]


def test_pen_0_is_the_background_even_if_it_is_rare_and_an_ink_looks_like_it():
    font = cut(["1120", "1113"], Grid(2, 2, "AB"))
    assert rows_of(font.render("AB")) == ["###.", "####"]
    assert font.render_in_colour("B", ()).getpixel((0, 0)) == (255, 0, 0, 255)


@pytest.mark.parametrize("rows", [["1112", "1122"], ["1110", "1100"]])
def test_the_commonest_pen_is_the_background_if_pen_0_is_unused_or_is_ink(rows):
    assert rows_of(cut(rows, Grid(2, 2, " A")).render("A")) == [".#", "##"]


def test_transparency_is_the_background():
    picture = Image.new("RGBA", (3, 1), "black")
    picture.putpixel((1, 0), (0, 0, 0, 0))
    assert rows_of(read_grid_font(png_bytes(picture), Grid(3, 1, "A")).render("A")) == ["#.#"]


def test_a_line_break_starts_a_row_and_a_repeated_character_gets_its_first_cell():
    font = cut(["011", "101"], Grid(1, 1, "AA\nBe\N{COMBINING ACUTE ACCENT}A"))
    assert rows_of(font.render("ABé")) == [".#."]
    assert ord("é") in font.glyphs


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (Grid(2, 3, "ABCDE", columns=5, gap=1), "needs 14x3 pixels, for 5 columns and 1 row of 2x3, but .* is 12x8"),
        (Grid(6, 4, "ABCDE"), "needs 12x12 pixels"),
        (Grid(2, 2, "A", x=50), "needs 52x2 pixels"),
        (Grid(2, 2, "A", x=1, y=1), "every cell of the grid is empty"),
    ],
)
def test_a_grid_that_does_not_suit_the_picture_is_refused(grid, cause):
    with pytest.raises(fonts.FormatError, match=cause):
        cut(RULED_SHEET, grid)


@pytest.mark.parametrize(
    "change",
    [{"width": 0}, {"height": 513}, {"gap": -1}, {"columns": 0}, {"characters": " "}, {"characters": "A" * 200_000}],
    ids=lambda change: next(iter(change)),
)
def test_an_impossible_grid_is_a_wrong_argument(change):
    with pytest.raises(ValueError, match=r"grid|cell|font"):
        Grid(**{"width": 8, "height": 8, "characters": "A", **change})


@settings(max_examples=20)
@given(st.integers(0, 3), st.integers(0, 3), st.integers(0, 2), st.integers(1, 5))
def test_each_character_gets_its_own_cell_in_any_layout(x, y, gap, columns):
    characters = "ABCDE"
    picture = picture_of(["0" * 40] * 20)
    for index in range(len(characters)):
        row, column = divmod(index, columns)
        picture.putpixel((x + column * (5 + gap) + index, y + row * (1 + gap)), 1)
    font = read_grid_font(png_bytes(picture), Grid(5, 1, characters, x=x, y=y, gap=gap, columns=columns))
    assert rows_of(font.render(characters)) == ["#.....#.....#.....#.....#"]
