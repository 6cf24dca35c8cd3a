"""Cut a font out of a picture that has its letters on a grid, which is how demos and games kept their fonts.

The grid is made of cells of one size, and each cell holds one character. The background is whatever in the cells is
not part of a letter. A picture with a palette stores a pen for each pixel, which is its number in the palette.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from PIL import Image, ImageChops

from retro_minefield.files.errors import FormatError
from retro_minefield.files.png import is_png, read_png
from retro_minefield.fonts.bitmapfont import (
    DEFAULT,
    MAX_HEIGHT,
    MAX_PIXELS,
    MAX_WIDTH,
    BitmapFont,
    Glyph,
    blank_glyph,
    ink_of,
)
from retro_minefield.fonts.encodings import MAX_GLYPHS, is_character
from retro_minefield.pictures import iff, ilbm
from retro_minefield.plurals import amount

MAX_BYTES = ilbm.MAX_BYTES
_MOST_COLOURS = 65_536
_LETTERS_ON_THE_BASELINE = "ABCDEFHIKLMNOPRSTUVWXZabcdehiklmnorstuvwxz0123456789"
_OPAQUE = 255


@dataclass(frozen=True)
class Grid:
    """Where the letters lie in a picture. A value that no picture could suit raises `ValueError`.

    `width` and `height` are the size of a cell, and `characters` names the cells, row by row. A space stands for a cell
    that is not wanted, a line break starts the next row, and a character that is named twice gets its first cell.
    `x` and `y` are the top left corner of the first cell, and `gap` is the number of pixels between cells. A row has
    `columns` cells, by default as many as fit in the picture.
    """

    width: int
    height: int
    characters: str
    _: KW_ONLY
    x: int = 0
    y: int = 0
    gap: int = 0
    columns: int | None = None

    def __post_init__(self) -> None:
        if not (1 <= self.width <= MAX_WIDTH and 1 <= self.height <= MAX_HEIGHT):
            raise ValueError(f"a cell must be from 1x1 to {MAX_WIDTH}x{MAX_HEIGHT}, not {self.width}x{self.height}")
        if min(self.x, self.y, self.gap) < 0:
            raise ValueError("the corner and the gap of a grid cannot be negative")
        if self.columns is not None and self.columns < 1:
            raise ValueError("a grid needs at least one column")
        if not self.characters.strip():
            raise ValueError("a grid needs the characters of its cells")
        most_cells = min(MAX_GLYPHS, MAX_PIXELS // (self.width * self.height))
        if len(self.characters) > most_cells:
            raise ValueError(f"a font can have at most {most_cells:,} characters of {self.width}x{self.height}")
        if not all(is_character(ord(character)) for character in self.characters):
            raise ValueError("the characters of the grid are not valid text in this system's encoding")


def is_picture(head: bytes) -> bool:
    """Return whether a file that starts with these bytes is a picture that a font can be cut from."""
    return is_png(head) or iff.is_picture(head)


def read_grid_font(data: bytes, grid: Grid, warn: Callable[[str], None] = lambda warning: None) -> BitmapFont:
    """Return the font of fixed width in an IFF or PNG file. It is a colour font if its letters have several colours."""
    picture = read_png(data, ilbm.MAX_PIXELS) if is_png(data) else ilbm.read_ilbm(data, warn)
    corners = _cell_corners(grid, picture.size)
    boxes = {character: (x, y, x + grid.width, y + grid.height) for character, (x, y) in corners.items()}
    cells = {character: picture.crop(box) for character, box in boxes.items()}
    pictures = {ord(character): cell for character, cell in _without_background(cells).items()}

    glyphs = {code: Glyph(ink_of(cell), bearing=0, advance=grid.width) for code, cell in pictures.items()}
    if not any(glyph.ink.getbbox() for glyph in glyphs.values()):
        raise FormatError("every cell of the grid is empty")
    for code in (DEFAULT, ord(" ")):
        glyphs[code] = blank_glyph(grid.height, grid.width)
        pictures[code] = Image.new("RGBA", (0, grid.height))
    font = BitmapFont(grid.height, _find_baseline(glyphs, grid.height), glyphs, pictures, fixed_width=True)
    return font._replace(colours=None) if font.only_colour() else font


def _cell_corners(grid: Grid, picture_size: tuple[int, int]) -> dict[str, tuple[int, int]]:
    """Return the top left corner of each character's cell. Raise `FormatError` if the grid does not fit the picture."""
    picture_width, picture_height = picture_size
    step_across = grid.width + grid.gap
    step_down = grid.height + grid.gap
    columns = grid.columns or max(1, (picture_width - grid.x + grid.gap) // step_across)
    rows = _rows_of_characters(grid.characters, columns)

    used_columns = max(len(row) for row in rows)
    needed_width = grid.x + used_columns * step_across - grid.gap
    needed_height = grid.y + len(rows) * step_down - grid.gap
    if needed_width > picture_width or needed_height > picture_height:
        raise FormatError(
            f"the grid needs {needed_width}x{needed_height} pixels, for {amount(used_columns, 'column')} and"
            f" {amount(len(rows), 'row')} of {grid.width}x{grid.height}, but the picture is"
            f" {picture_width}x{picture_height}"
        )

    corners: dict[str, tuple[int, int]] = {}
    for row_number, row in enumerate(rows):
        for column, character in enumerate(row):
            corners.setdefault(character, (grid.x + column * step_across, grid.y + row_number * step_down))
    return corners


def _rows_of_characters(characters: str, columns: int) -> list[str]:
    """Split the characters into the rows of the grid. A letter that was typed apart from its accent takes one cell."""
    text = unicodedata.normalize("NFC", characters).replace("\r\n", "\n").rstrip("\n")
    rows = []
    for line in text.split("\n"):
        rows += [line[start : start + columns] for start in range(0, len(line), columns)] or [""]
    return rows


def _without_background(cells: dict[str, Image.Image]) -> dict[str, Image.Image]:
    """Return the cells of the letters in RGBA, with a clear background. The space is left out."""
    letters = {character: cell for character, cell in cells.items() if character != " "}
    pictures = {character: cell.convert("RGBA") for character, cell in letters.items()}
    has_clear_pixels = any(picture.getchannel("A").histogram()[0] for picture in pictures.values())
    if has_clear_pixels:
        return pictures

    if next(iter(cells.values())).mode == "P":
        background = _background_pen(cells)
        opacity_by_pen = [0 if pen == background else _OPAQUE for pen in range(256)]
        for character, cell in letters.items():
            pens = Image.frombytes("L", cell.size, cell.tobytes())
            pictures[character].putalpha(pens.point(opacity_by_pen))
        return pictures

    background = _count_colours([cell.convert("RGBA") for cell in cells.values()]).most_common(1)[0][0]
    for picture in pictures.values():
        difference = ImageChops.difference(picture, Image.new("RGBA", picture.size, background))
        red, green, blue, _ = difference.split()
        largest_difference = ImageChops.lighter(red, ImageChops.lighter(green, blue))
        picture.putalpha(largest_difference.point([0] + [_OPAQUE] * 255))
    return pictures


def _background_pen(cells: dict[str, Image.Image]) -> int:
    """Return pen 0, or the commonest pen if pen 0 cannot be the background.

    Programs that write PNG put the palette in any order, so pen 0 may be unused or may be the ink. It is taken for ink
    if the cell of the space is filled with the commonest pen.
    """
    counts = _count_colours(list(cells.values()))
    commonest, _ = counts.most_common(1)[0]
    space_is_commonest = " " in cells and set(_count_colours([cells[" "]])) == {commonest}
    if space_is_commonest or not counts[0]:
        return int(commonest)
    return 0


def _count_colours(cells: list[Image.Image]) -> Counter[Any]:
    """Return how many pixels have each colour or, if the cells have a palette, each pen."""
    counts: Counter[Any] = Counter()
    for cell in cells:
        for count, colour in cell.getcolors(cell.width * cell.height) or []:
            counts[colour] += count
        if len(counts) > _MOST_COLOURS:
            raise FormatError(f"its cells have more than the limit of {_MOST_COLOURS:,} colours")
    return counts


def _find_baseline(glyphs: dict[int, Glyph], height: int) -> int:
    """Return the row on which most letters and digits end, or the last row if the font has none."""
    last_rows: Counter[int] = Counter()
    for letter in _LETTERS_ON_THE_BASELINE:
        glyph = glyphs.get(ord(letter))
        if glyph and (ink_box := glyph.ink.getbbox()):
            _, _, _, end_row = ink_box
            last_rows[end_row - 1] += 1
    return max(last_rows, key=last_rows.__getitem__, default=height - 1)
