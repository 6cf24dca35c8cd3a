"""Pictures of fonts to choose by."""

import base64
import html
from contextlib import suppress

from PIL import Image

from retro_minefield.fonts.bitmapfont import MAX_PIXELS
from retro_minefield.fonts.library import Font
from retro_minefield.formats.files import FormatError, check_range
from retro_minefield.formats.png import png_bytes

_MARGIN, _SAMPLE_WIDTH, _FEWEST_LETTERS = 8, 1200, 20
_SAMPLE = "Sphinx of black quartz, judge my vow. MINEFIELD 0123456789"
_PAGE = """\
<!doctype html>
<meta charset="utf-8">
<title>Fonts</title>
<style>
body { font: 14px sans-serif; margin: 2em; color: #222; background: #fff }
h2 { font-size: 1em; margin: 1.2em 0 0 }
small { font-weight: normal; color: #666 }
img { display: block; image-rendering: pixelated; zoom: 2 }
</style>
"""


def specimen(font: Font, text: str) -> Image.Image:
    """Black on white, so that it shows in any viewer. A colour font stands on the grey of Workbench."""
    lines = text.split("\n")
    size = max(font.measure(line)[0] for line in lines) + 2 * _MARGIN, font.height * len(lines) + 2 * _MARGIN
    check_range("the number of pixels in the preview", size[0] * size[1], 0, MAX_PIXELS)
    picture = Image.new("RGB", size, "#aaa") if font.has_colours else Image.new("L", size, "white")
    for index, line in enumerate(map(font.render, lines)):
        if line.width:
            picture.paste(line, (_MARGIN, _MARGIN + index * font.height), line)
    return picture


class ContactSheet:
    """One page, with its pictures inside it, that shows every font under its name."""

    def __init__(self, text: str | None) -> None:
        self._text = text
        self.entries: list[str] = []

    def add(self, font: Font, name: str, source: str) -> None:
        picture = ""
        with suppress(FormatError):
            picture = base64.b64encode(png_bytes(specimen(font, self._text or _sample(font)))).decode()
        heading = f"<h2>{html.escape(name)} <small>{html.escape(source)}</small></h2>"
        self.entries.append(f'{heading}<img alt="" src="data:image/png;base64,{picture}">\n')

    def page(self) -> bytes:
        return (_PAGE + "".join(self.entries)).encode()


def _sample(font: Font) -> str:
    """In capitals if it has no small letters, or whatever it has if it has few letters at all."""
    has = set(font.characters)
    fitting = (
        text for text in (_SAMPLE, _SAMPLE.upper()) if sum(letter in has for letter in set(text)) >= len(set(text)) - 3
    )
    text = next(fitting, "".join(filter(str.isprintable, font.characters))[:80])
    beyond_latin = "".join(letter for letter in font.characters if ord(letter) > 255)[:32]
    return "\n".join(_shortened(font, line) for line in (text, beyond_latin) if line)


def _shortened(font: Font, text: str) -> str:
    while len(text) > _FEWEST_LETTERS and font.measure(text)[0] > _SAMPLE_WIDTH // 2:
        text = text[:-1]
    return text
