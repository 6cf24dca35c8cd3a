"""A bitmap font in memory. Every reader of a font format makes a `BitmapFont`, and every writer takes one.

A glyph is the picture of one character, and its ink is the pixels that are drawn. The pen is the position that moves
along a line of text as the glyphs are drawn. A code is the number of a character: a byte in an Amiga font, and a
Unicode code point once the font has been recoded.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from PIL import Image

from retro_minefield.files.errors import FormatError, check_range
from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.glyph import Glyph as Glyph
from retro_minefield.fonts.glyph import draw_glyphs

DEFAULT = -1
"""The code of the default glyph, which is drawn for every character that the font lacks."""

# These limits keep a damaged file from using up the memory.
MAX_HEIGHT = 512
MAX_WIDTH = 1024
MAX_PIXELS = 8_000_000

# The shapes of a pixel, as its width and its height. Scaling a font by that pair gives the font its true shape.
SQUARE_PIXELS = (1, 1)
TALL_PIXELS = (1, 2)
WIDE_PIXELS = (2, 1)

_SPACE = ord(" ")
_INK = 255


class TextLayout(NamedTuple):
    """Where the glyphs of some lines of text go, in a picture of `size` pixels."""

    size: tuple[int, int]
    corners: list[tuple[str, int, int]]
    """Each character, with the x and the y of the top left corner of its ink."""


class BitmapFont(NamedTuple):
    """A font at one size. Nothing changes it in place: the methods return new fonts."""

    height: int
    baseline: int
    """The row that letters stand on, counted from 0 at the top."""
    glyphs: dict[int, Glyph]
    """The glyphs by code. There is always a glyph for `DEFAULT`."""
    colours: dict[int, Image.Image] | None = None
    """The RGBA picture of each glyph of a colour font, by code. The ink is then every pixel that is not clear."""
    bold: bool = False
    """True if the glyphs are already drawn bold. Like `italic`, this describes the glyphs and changes no drawing."""
    italic: bool = False
    fixed_width: bool = False
    """True if the font is meant to be of fixed width, and all its glyphs but the default glyph advance alike."""
    pixel_aspect: tuple[int, int] = SQUARE_PIXELS
    """The width and the height of a pixel on the screen that the font was drawn for, in lowest terms."""

    @property
    def ascent(self) -> int:
        """The number of rows on or above the baseline."""
        return self.baseline + 1

    @property
    def descent(self) -> int:
        """The number of rows below the baseline."""
        return self.height - self.ascent

    def glyph(self, character: str) -> Glyph:
        """Return the glyph of a character, or the default glyph if the font lacks it. A missing space is blank."""
        if found := self.glyphs.get(ord(character)):
            return found
        default = self.glyphs[DEFAULT]
        if character == " ":
            # Some fonts start at "!" and have a default glyph with ink, which no one wants between words.
            return blank_glyph(self.height, default.advance or self.height // 2)
        return default

    def only_colour(self) -> tuple[int, ...] | None:
        """Return the RGBA colour of a colour font whose ink has just one colour, and None for any other font."""
        found: set[tuple[int, ...]] = set()
        for picture in (self.colours or {}).values():
            for _, colour in picture.getcolors(picture.width * picture.height + 1) or []:
                if isinstance(colour, tuple) and colour[-1]:  # The last channel is alpha.
                    found.add(colour)
            if len(found) > 1:
                return None
        return found.pop() if found else None

    def with_space(self) -> "BitmapFont":
        """Return a copy that has a glyph for the space. If the font lacks that glyph, a blank glyph is added."""
        space = self.glyph(" ")
        colours = None
        if self.colours:
            colours = {_SPACE: space.ink.convert("RGBA"), **self.colours}
        is_still_fixed = self.fixed_width and space.advance == self.glyphs[max(self.glyphs)].advance
        return self._replace(glyphs={**self.glyphs, _SPACE: space}, colours=colours, fixed_width=is_still_fixed)

    def recoded(self, code_points: Mapping[int, int]) -> "BitmapFont":
        """Return a copy in which each code is replaced by its entry in `code_points`.

        A glyph whose code has no entry stands for no character, and is dropped. The default glyph is kept.
        """
        new_codes = {**code_points, DEFAULT: DEFAULT}
        glyphs = {new_codes[code]: glyph for code, glyph in self.glyphs.items() if code in new_codes}
        colours = None
        if self.colours:
            colours = {new_codes[code]: picture for code, picture in self.colours.items() if code in new_codes}
        return self._replace(glyphs=glyphs, colours=colours)

    def scaled(self, x: int, y: int) -> "BitmapFont":
        """Return a copy in which each pixel is `x` wide and `y` tall. Raise `FormatError` if that is past a limit."""
        height = self.height * y
        check_range("the scaled height", height, 1, MAX_HEIGHT)
        check_pixels(x * sum(glyph.width for glyph in self.glyphs.values()), height)
        for code, glyph in self.glyphs.items():
            check_glyph(code, glyph.width * x, glyph.bearing * x, glyph.advance * x)

        def enlarge(picture: Image.Image) -> Image.Image:
            size = (picture.width * x, height)
            if not picture.width:  # pillow cannot resize an empty image.
                return Image.new(picture.mode, size)
            return picture.resize(size, Image.Resampling.NEAREST)

        glyphs = {
            code: Glyph(enlarge(glyph.ink), glyph.bearing * x, glyph.advance * x) for code, glyph in self.glyphs.items()
        }
        colours = None
        if self.colours:
            colours = {code: enlarge(picture) for code, picture in self.colours.items()}
        baseline = self.ascent * y - 1
        # The more that a font is stretched one way, the less a screen has to stretch it that way.
        pixel_width, pixel_height = self.pixel_aspect
        aspect = Fraction(pixel_width * y, pixel_height * x).as_integer_ratio()
        return self._replace(height=height, baseline=baseline, glyphs=glyphs, colours=colours, pixel_aspect=aspect)

    def lay_out(self, text: str) -> tuple[list[tuple[int, Glyph]], int]:
        """Return each glyph of a line with the x of its ink's left edge, and the width of the line.

        The width holds both the ink and every position of the pen. Either can go left of where the pen started, so
        the positions are shifted until the leftmost point is at 0.
        """
        placed = []
        pen = 0
        edges = [pen]
        for glyph in map(self.glyph, text):
            ink_left = pen + glyph.bearing
            placed.append((ink_left, glyph))
            pen += glyph.advance
            edges.append(pen)
            if ink_width := glyph.width:
                edges += (ink_left, ink_left + ink_width)
        left = min(edges)
        shifted = [(ink_left - left, glyph) for ink_left, glyph in placed]
        return shifted, max(edges) - left

    def lay_out_lines(self, text: str) -> TextLayout:
        """Lay out text that may have several lines. The pen starts every line in the same column."""
        lines = text.replace("\r\n", "\n").split("\n")
        corners = []
        left = 0
        right = 0
        for index, line in enumerate(lines):
            placed, width = self.lay_out(line)
            if not placed:
                continue
            # `lay_out` has shifted the line by whatever reaches left of the pen's start. That is undone here.
            first_x, first_glyph = placed[0]
            overhang = first_x - first_glyph.bearing
            top = index * self.height
            corners += [(character, x - overhang, top) for character, (x, _) in zip(line, placed, strict=True)]
            left = min(left, -overhang)
            right = max(right, width - overhang)
        size = (right - left, len(lines) * self.height)
        return TextLayout(size, [(character, x - left, y) for character, x, y in corners])

    def render(self, text: str) -> Image.Image:
        """Return a line of text as a one-bit image, in which the ink is set."""
        placed, width = self.lay_out(text)
        line = Image.new("1", (width, self.height))
        for x, glyph in placed:
            if glyph.width:
                line.paste(_INK, (x, 0), glyph.ink)
        return line

    def render_in_colour(self, text: str, colour: tuple[int, ...]) -> Image.Image:
        """Return lines of text as an RGBA image. A colour font ignores `colour`, and uses the colours that it has."""
        (width, height), corners = self.lay_out_lines(text)
        check_range("the number of pixels in the text", width * height, 0, MAX_PIXELS)
        image = Image.new("RGBA", (width, height))
        if not self.colours:
            placed = ((self.glyph(character), x, y) for character, x, y in corners)
            image.paste(colour, mask=draw_glyphs(image.size, self.height, placed))
            return image

        for character, x, y in corners:
            if self.glyph(character).width:
                picture = self.colours.get(ord(character), self.colours[DEFAULT])
                image.alpha_composite(picture, (x, y))
        return image


def require_one_colour(font: BitmapFont, needed_by: str = "the game") -> BitmapFont:
    """Return the font without colours, or raise a `FormatError` that names `needed_by` if it has several."""
    if font.colours and not font.only_colour():
        raise FormatError(f"a colour font, but {needed_by} can hold only one colour")
    return font._replace(colours=None)


def ink_of(picture: Image.Image) -> Image.Image:
    """Return a one-bit image that is set wherever an RGBA picture is not clear."""
    return picture.getchannel("A").point([0] + [_INK] * 255, "1")


def advances_alike(glyphs: Mapping[int, Glyph]) -> bool:
    """Return whether all the glyphs but the default glyph have the same advance."""
    return len({glyph.advance for code, glyph in glyphs.items() if code != DEFAULT}) == 1


def blank_glyph(height: int, advance: int) -> Glyph:
    """Return a glyph that moves the pen and draws nothing."""
    return Glyph(Image.new("1", (0, height)), bearing=0, advance=advance)


def check_glyph(code: int, width: int, bearing: int, advance: int) -> None:
    """Raise `FormatError` if a measure of the glyph is past its limit."""
    # Every glyph of every font passes through here, so a sound glyph returns before any message is built.
    if 0 <= width <= MAX_WIDTH and abs(bearing) <= MAX_WIDTH and abs(advance) <= MAX_WIDTH:
        return
    name = "the default glyph" if code == DEFAULT else f"glyph {code}"
    check_range(f"the width of {name}", width, 0, MAX_WIDTH)
    check_range(f"the kern of {name}", bearing, -MAX_WIDTH, MAX_WIDTH)
    check_range(f"the advance of {name}", advance, -MAX_WIDTH, MAX_WIDTH)


def check_pixels(total_width: int, height: int) -> None:
    """Raise `FormatError` if a font's glyphs, laid side by side, have too many pixels."""
    check_range("the number of pixels in all glyphs", total_width * height, 0, MAX_PIXELS)


def font_from_sheet(sheet: Sheet) -> BitmapFont:
    """Build a font from a sheet, which is a text file of named pictures with `#` for ink.

    The picture named `41 A` is the glyph of code 0x41, and the picture named `default` is the default glyph. The width
    of a picture is the glyph's advance. The setting `pixels = tall` marks a font that is drawn for tall pixels.
    """
    glyphs = {}
    for name, rows in sheet.pictures.items():
        code = DEFAULT if name == "default" else int(name.split()[0], 16)
        width = len(rows[0])
        pixels = bytes(_INK if pixel == "#" else 0 for pixel in "".join(rows))
        ink = Image.frombytes("L", (width, len(rows)), pixels).convert("1")
        glyphs[code] = Glyph(ink, bearing=0, advance=width)
    aspect = TALL_PIXELS if sheet.settings.get("pixels") == "tall" else SQUARE_PIXELS
    return BitmapFont(glyphs[DEFAULT].ink.height, int(sheet.settings["baseline"]), glyphs, pixel_aspect=aspect)
