"""A font as every font format here sees it."""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from retro_minefield.formats.files import FormatError, check_range
from retro_minefield.formats.sheet import Sheet

DEFAULT = -1
"""The code of the glyph that stands in for every missing one."""

MAX_HEIGHT = 512
MAX_WIDTH = 1024
MAX_PIXELS = 8_000_000


class Glyph(NamedTuple):
    ink: Image.Image
    """One bit deep, as tall as the font, and possibly of no width."""
    bearing: int
    """From the pen to the left edge of the ink."""
    advance: int
    """From the pen to where it stands for the next glyph."""


class BitmapFont(NamedTuple):
    height: int
    baseline: int
    """The row that letters stand on, from 0 at the top."""
    glyphs: dict[int, Glyph]
    colours: dict[int, Image.Image] | None = None
    """Of a colour font, each glyph in RGBA. Its ink is then where that is not clear."""

    def glyph(self, character: str) -> Glyph:
        if found := self.glyphs.get(ord(character)):
            return found
        default = self.glyphs[DEFAULT]
        # Some fonts start at "!" and have a default glyph with ink, which no one wants between words.
        return blank_glyph(self.height, default.advance or self.height // 2) if character == " " else default

    def with_space(self) -> "BitmapFont":
        space = self.glyph(" ")
        colours = self.colours and {ord(" "): space.ink.convert("RGBA"), **self.colours}
        return self._replace(glyphs={**self.glyphs, ord(" "): space}, colours=colours)

    def recoded(self, code_points: Mapping[int, int]) -> "BitmapFont":
        """A glyph whose code stands for no letter is dropped."""
        codes = {code: code_points.get(code, DEFAULT) for code in self.glyphs if code in code_points or code == DEFAULT}
        colours = self.colours and {new: self.colours[old] for old, new in codes.items() if old in self.colours}
        return self._replace(glyphs={new: self.glyphs[old] for old, new in codes.items()}, colours=colours)

    def scaled(self, x: int, y: int) -> "BitmapFont":
        def enlarged(picture: Image.Image) -> Image.Image:
            size = (picture.width * x, height)
            return picture.resize(size, Image.Resampling.NEAREST) if picture.width else Image.new(picture.mode, size)

        height = self.height * y
        check_range("the scaled height", height, 1, MAX_HEIGHT)
        check_pixels(x * sum(glyph.ink.width for glyph in self.glyphs.values()), height)
        for code, (ink, bearing, advance) in self.glyphs.items():
            check_glyph(code, ink.width * x, bearing * x, advance * x)
        glyphs = {
            code: Glyph(enlarged(ink), bearing * x, advance * x)
            for code, (ink, bearing, advance) in self.glyphs.items()
        }
        colours = self.colours and {code: enlarged(picture) for code, picture in self.colours.items()}
        return BitmapFont(height, (self.baseline + 1) * y - 1, glyphs, colours)

    def lay_out(self, text: str) -> tuple[list[tuple[int, Glyph]], int]:
        """The left edge of each glyph's ink, and a width that holds both the ink and the pen's travel."""
        placed, pen, left, right = [], 0, 0, 0
        for glyph in map(self.glyph, text):
            start = pen + glyph.bearing
            placed.append((start, glyph))
            pen += glyph.advance
            left, right = min(left, pen), max(right, pen)
            if glyph.ink.width:
                left, right = min(left, start), max(right, start + glyph.ink.width)
        return [(start - left, glyph) for start, glyph in placed], right - left

    def render(self, text: str) -> Image.Image:
        placed, width = self.lay_out(text)
        line = Image.new("1", (width, self.height))
        for x, glyph in placed:
            if glyph.ink.width:
                line.paste(255, (x, 0), glyph.ink)
        return line

    def render_in_colour(self, text: str, colour: tuple[int, ...]) -> Image.Image:
        """RGBA. A colour font keeps its own colours."""
        placed, width = self.lay_out(text)
        check_range("the number of pixels in the line", width * self.height, 0, MAX_PIXELS)
        line = Image.new("RGBA", (width, self.height))
        for character, (x, glyph) in zip(text, placed, strict=True):
            if glyph.ink.width and self.colours:
                line.alpha_composite(self.colours.get(ord(character), self.colours[DEFAULT]), (x, 0))
            elif glyph.ink.width:
                line.paste(colour, (x, 0), glyph.ink)
        return line


def in_one_colour(font: BitmapFont, user: str = "the game") -> BitmapFont:
    if font.colours:
        raise FormatError(f"a colour font, but {user} can hold only one colour")
    return font


def blank_glyph(height: int, advance: int) -> Glyph:
    return Glyph(Image.new("1", (0, height)), 0, advance)


def check_glyph(code: int, width: int, bearing: int, advance: int) -> None:
    for what, value, low in (("width", width, 0), ("kern", bearing, -MAX_WIDTH), ("advance", advance, -MAX_WIDTH)):
        if not low <= value <= MAX_WIDTH:
            check_range(
                f"the {what} of {'the default glyph' if code == DEFAULT else f'glyph {code}'}", value, low, MAX_WIDTH
            )


def check_pixels(total_width: int, height: int) -> None:
    check_range("the number of pixels in all glyphs", total_width * height, 0, MAX_PIXELS)


def font_from_sheet(sheet: Sheet) -> BitmapFont:
    """A picture named `41 A` is the glyph of code 0x41, and its width is the advance."""
    glyphs = {}
    for name, rows in sheet.pictures.items():
        pixels = bytes(255 * (pixel == "#") for row in rows for pixel in row)
        ink = Image.frombytes("L", (len(rows[0]), len(rows)), pixels).convert("1")
        glyphs[DEFAULT if name == "default" else int(name.split()[0], 16)] = Glyph(ink, 0, ink.width)
    return BitmapFont(glyphs[DEFAULT].ink.height, int(sheet.settings["baseline"]), glyphs)
