"""Add the glyphs of a bitmap font to a TrueType font, as outlines, and in colour if the font has colours.

TrueType measures in font units, with y going up from the baseline. A pixel is a whole number of those units.

A colour glyph is a stack of layers. A layer is an extra glyph that covers the pixels of one colour. The COLR table
lists each glyph's layers, and the CPAL table holds the colours. The glyph itself keeps the outline of all its ink,
which is what a program draws if it does not know those tables.

This module needs fontTools, which is optional, so it is imported only when it is needed.
"""

from typing import Any, NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from retro_minefield.files.errors import FormatError, check_range
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph
from retro_minefield.fonts.tracing import Pixel, inked_pixels, outlines_of, pixels_by_colour

_MOST_CORNERS = 32_000
_MOST_GLYPHS = 65_000
"""TrueType numbers its glyphs in 16 bits, and the table of their names keeps a few hundred numbers for itself."""
_FULL_CHANNEL = 255


class _Layer(NamedTuple):
    """An entry of the COLR table."""

    glyph_name: str
    palette_index: int


def add_glyphs(builder: FontBuilder, font: BitmapFont, units_per_pixel: int) -> None:
    """Add the glyphs' outlines, widths and colours, and the map from characters to glyphs."""
    _check_glyph_count(font)
    glyph_set = _GlyphSet(font.ascent, units_per_pixel)
    # TrueType wants its default glyph, `.notdef`, to come first. `DEFAULT` is negative, so sorting puts it there.
    names = {code: _glyph_name(code) for code in sorted(font.glyphs)}
    for code, name in names.items():
        glyph = font.glyphs[code]
        glyph_set.add(name, glyph, inked_pixels(glyph.ink))
    if font.colours:
        for code, name in names.items():
            glyph_set.add_layers(name, font.glyphs[code], font.colours[code])

    builder.setupGlyphOrder(list(glyph_set.outlines))
    try:
        builder.setupCharacterMap({code: name for code, name in names.items() if code != DEFAULT})
    except ValueError:  # The map holds about 8,000 runs of consecutive codes.
        raise FormatError("its characters are too many and too scattered for TrueType") from None
    glyph_set.write_tables(builder)


def _glyph_name(code: int) -> str:
    """Return the standard name of the glyph for a code point."""
    if code == DEFAULT:
        return ".notdef"
    digits = f"{code:04X}"
    return f"uni{digits}" if len(digits) == 4 else f"u{digits}"


def _check_glyph_count(font: BitmapFont) -> None:
    """Raise `FormatError` if the glyphs and their layers are more than TrueType can number."""
    check_range("the number of glyphs", len(font.glyphs), 1, _MOST_GLYPHS)
    if font.colours:
        layer_count = sum(_count_colours(font.colours[code]) for code in font.glyphs)
        most_layers = _MOST_GLYPHS - len(font.glyphs)
        check_range("the number of colours, added up over all glyphs", layer_count, 0, most_layers)


def _count_colours(picture: Image.Image) -> int:
    """Return the number of colours in an RGBA image, without those that are clear."""
    if not picture.width:
        return 0
    counted: list[Any] = picture.getcolors(picture.width * picture.height) or []
    return sum(1 for _, (_, _, _, alpha) in counted if alpha)


class _GlyphSet:
    """Collects the outlines, layers and colours of a font, and then writes them as TrueType's tables."""

    def __init__(self, ascent: int, units_per_pixel: int) -> None:
        self._ascent = ascent
        self._units_per_pixel = units_per_pixel
        self.outlines: dict[str, Any] = {}
        """Each glyph as fontTools keeps it, by name, in the order of the file."""
        self._advances: dict[str, int] = {}
        self._layers: dict[str, list[_Layer]] = {}
        self._palette: dict[bytes, int] = {}
        """The index of each RGBA colour."""

    def add(self, name: str, glyph: Glyph, pixels: set[Pixel]) -> None:
        """Add an outline round some pixels of a glyph."""
        self.outlines[name] = self._draw_outline(pixels, glyph.bearing)
        # TrueType cannot move the pen backwards.
        self._advances[name] = max(0, glyph.advance) * self._units_per_pixel

    def add_layers(self, name: str, glyph: Glyph, picture: Image.Image) -> None:
        """Add a layer for each colour in the picture of the glyph that has this name."""
        for colour, pixels in sorted(pixels_by_colour(picture).items()):
            palette_index = self._palette.setdefault(colour, len(self._palette))
            layer = _Layer(f"{name}.colour{palette_index}", palette_index)
            self.add(layer.glyph_name, glyph, pixels)
            self._layers.setdefault(name, []).append(layer)

    def write_tables(self, builder: FontBuilder) -> None:
        """Add everything that was collected to a font that already has its glyph order."""
        builder.setupGlyf(self.outlines)
        metrics = {}
        for name, outline in self.outlines.items():
            # FreeType moves an outline until its left edge is at this bearing. An empty outline has no xMin.
            left_side_bearing = getattr(outline, "xMin", 0)
            metrics[name] = (self._advances[name], left_side_bearing)
        builder.setupHorizontalMetrics(metrics)

        if self._layers:
            # Version 0 is the version that every program with colour fonts can draw.
            builder.setupCOLR(self._layers, version=0)
            palette = [tuple(channel / _FULL_CHANNEL for channel in colour) for colour in self._palette]
            builder.setupCPAL([palette])

    def _draw_outline(self, pixels: set[Pixel], bearing: int) -> Any:
        """Return a glyph as fontTools keeps it: its outlines, in font units."""
        units = self._units_per_pixel
        pen = TTGlyphPen(None)
        corner_count = 0
        for loop in outlines_of(pixels):
            corner_count += len(loop)
            check_range("the number of corners in one glyph", corner_count, 0, _MOST_CORNERS)
            points = [((bearing + x) * units, (self._ascent - y) * units) for x, y in loop]
            pen.moveTo(points[0])
            for point in points[1:]:
                pen.lineTo(point)
            pen.closePath()
        return pen.glyph()
