"""The picture of one character, and a quick way to draw many such pictures.

A glyph's ink is the pixels that are drawn. The pen is the position that moves along a line of text.

Every call of pillow costs several microseconds, however small the image, and a folder of fonts has hundreds of
thousands of glyphs. So ink has a second form, its columns: a byte for each pixel, 255 for ink and 0 for none, from top
to bottom and then from left to right. Glyphs that stand side by side are then mere slices of one string of bytes, and
can be cut apart and joined without pillow.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Self

from PIL import Image

_INK = 255


class Glyph:
    """The picture of one character, and the distances that place it, in pixels. Nothing changes a glyph in place."""

    __slots__ = ("_columns", "_height", "_ink", "advance", "bearing", "width")

    def __init__(self, ink: Image.Image, bearing: int, advance: int) -> None:
        self._ink: Image.Image | None = ink
        self._columns: bytes | None = None
        self._height = ink.height
        self.width = ink.width
        """The width of the ink, which may be zero."""
        self.bearing = bearing
        """The distance from the pen to the left edge of the ink. The Amiga calls it the kern."""
        self.advance = advance
        """The distance that the pen moves before the next glyph. It may be negative."""

    @classmethod
    def from_columns(cls, columns: bytes, height: int, bearing: int, advance: int) -> Self:
        """Return a glyph whose ink is given as columns. Its image is made only if somebody asks for it."""
        glyph = cls.__new__(cls)
        glyph._ink = None
        glyph._columns = columns
        glyph._height = height
        glyph.width = len(columns) // height
        glyph.bearing = bearing
        glyph.advance = advance
        return glyph

    @property
    def ink(self) -> Image.Image:
        """The ink as a one-bit image that is as tall as the font."""
        if self._ink is None:
            self._ink = _from_columns(self.columns, self._height)
        return self._ink

    @property
    def columns(self) -> bytes:
        """The ink as columns of bytes."""
        if self._columns is None:
            self._columns = to_columns(self.ink)
        return self._columns

    @property
    def is_blank(self) -> bool:
        """True if the glyph draws nothing."""
        return _INK not in self.columns

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Glyph) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"<Glyph {self.width}x{self._height}, bearing {self.bearing}, advance {self.advance}>"

    def _values(self) -> tuple[bytes, int, int, int]:
        return self.columns, self._height, self.bearing, self.advance


def to_columns(ink: Image.Image) -> bytes:
    """Return a one-bit image as columns of bytes."""
    if not ink.width:
        return b""
    return ink.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "L")


def _from_columns(columns: bytes, height: int) -> Image.Image:
    """Return columns of bytes as a one-bit image."""
    if not columns:
        return Image.new("1", (0, height))
    byte_for_each_pixel = "1;8"
    on_its_side = Image.frombytes("1", (height, len(columns) // height), columns, "raw", byte_for_each_pixel)
    return on_its_side.transpose(Image.Transpose.TRANSPOSE)


def draw_glyphs(size: tuple[int, int], height: int, placed: Iterable[tuple[Glyph, int, int]]) -> Image.Image:
    """Return a one-bit image of glyphs of one height, each given with the x and the y of its top left corner.

    The ink must lie inside the image. The glyphs stand in rows: two glyphs may overlap only if they have the same y.
    """
    width, _ = size
    rows: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(width * height))
    for glyph, x, y in placed:
        if not glyph.width:
            continue
        row = rows[y]
        columns = glyph.columns
        start = x * height
        end = start + len(columns)
        if _INK in row[start:end]:
            both_inks = int.from_bytes(row[start:end]) | int.from_bytes(columns)
            columns = both_inks.to_bytes(len(columns))
        row[start:end] = columns

    # All the rows become one long strip. Each paste shifts the strip so that only one row falls inside the image.
    strip = _from_columns(b"".join(rows.values()), height)
    image = Image.new("1", size)
    for index, y in enumerate(rows):
        image.paste(strip, (-index * width, y))
    return image
