"""Writing fonts as atlases, each under a name of its own."""

import re
from itertools import count
from pathlib import Path

from PIL import Image

from retro_minefield.formats.bitmapfont import (
    MAX_HEIGHT,
    MAX_PIXELS,
    BitmapFont,
    Glyph,
    check_glyph,
    check_pixels,
    check_range,
)
from retro_minefield.formats.bmfont import png_bytes, write_atlas
from retro_minefield.formats.files import write_files

_PREVIEW_MARGIN = 8
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\x7f-\x9f"*/:<>?\\|\ud800-\udfff]|^\.')


def scaled(font: BitmapFont, x: int, y: int) -> BitmapFont:
    height = font.height * y
    check_range("the scaled height", height, 1, MAX_HEIGHT)
    check_pixels(x * sum(glyph.ink.width for glyph in font.glyphs.values()), height)
    glyphs = {}
    for code, (ink, bearing, advance) in font.glyphs.items():
        size = (ink.width * x, height)
        check_glyph(code, ink.width * x, bearing * x, advance * x)
        larger = ink.resize(size, Image.Resampling.NEAREST) if ink.width else Image.new("1", size)
        glyphs[code] = Glyph(larger, bearing * x, advance * x)
    return BitmapFont(height, (font.baseline + 1) * y - 1, glyphs)


def specimen(font: BitmapFont, text: str) -> Image.Image:
    """Black on white, so that it shows in any viewer."""
    lines = text.split("\n")
    width = max(font.lay_out(line)[1] for line in lines) + 2 * _PREVIEW_MARGIN
    height = font.height * len(lines) + 2 * _PREVIEW_MARGIN
    check_range("the number of pixels in the preview", width * height, 0, MAX_PIXELS)
    picture = Image.new("L", (width, height), "white")
    for index, line in enumerate(map(font.render, lines)):
        if line.width:
            picture.paste("black", (_PREVIEW_MARGIN, _PREVIEW_MARGIN + index * font.height), line)
    return picture


class AtlasFolder:
    def __init__(self, path: Path, scale: tuple[int, int] = (1, 1), preview: str | None = None) -> None:
        self.path, self._scale, self._preview = path, scale, preview
        self._taken: set[str] = set()

    def write(self, name: str, font: BitmapFont) -> Path:
        """Write all of a font's files, or none. Returns the description's path."""
        face = _UNSAFE_IN_NAMES.sub("_", name)
        stem = self._free_stem(f"{face}-{font.height}")
        if self._scale != (1, 1):
            font = scaled(font, *self._scale)
        description, page = write_atlas(font, face, f"{stem}.png")
        files = {f"{stem}.png": page, f"{stem}.fnt": description}
        if self._preview is not None:
            files[f"{stem}-preview.png"] = png_bytes(specimen(font, self._preview))
        self.path.mkdir(parents=True, exist_ok=True)
        write_files({self.path / file_name: data for file_name, data in files.items()})
        self._taken.add(stem.casefold())
        return self.path / f"{stem}.fnt"

    def _free_stem(self, stem: str) -> str:
        """Letter case does not set two names apart, because on many disks it would not."""
        stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(stem for stem in stems if stem.casefold() not in self._taken)
