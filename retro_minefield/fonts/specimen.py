"""Pictures that help a user to choose a font.

A specimen is a picture of some text in one font. A contact sheet is an HTML page with a specimen of each of many fonts.
"""

import base64
import html

from PIL import Image

from retro_minefield.files.errors import FormatError, check_range
from retro_minefield.files.png import png_bytes
from retro_minefield.fonts.bitmapfont import MAX_PIXELS
from retro_minefield.fonts.library import Font

_MARGIN = 8
_WORKBENCH_GREY = "#aaa"

_PANGRAM = "Sphinx of black quartz, judge my vow. MINEFIELD 0123456789"
_MOST_MISSING_CHARACTERS = 3
"""A font may lack this many of the pangram's characters, and still be shown with the pangram."""
_MOST_LISTED_CHARACTERS = 80
_MOST_BEYOND_LATIN_1 = 32
_LAST_OF_LATIN_1 = 255
_WIDEST_SAMPLE = 600
"""The width in pixels to which a line of a sample is cut. The page shows it at twice that width."""
_FEWEST_LETTERS = 20

_PAGE_HEAD = """\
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
    """Return a picture of some lines of text in a font.

    It is black on white, so that it shows in any viewer. A colour font stands on the grey of the Amiga's Workbench.
    """
    lines = text.split("\n")
    text_width = max(font.measure(line)[0] for line in lines)
    width = text_width + 2 * _MARGIN
    height = font.height * len(lines) + 2 * _MARGIN
    check_range("the number of pixels in the preview", width * height, 0, MAX_PIXELS)

    if font.has_colours:
        picture = Image.new("RGB", (width, height), _WORKBENCH_GREY)
    else:
        picture = Image.new("L", (width, height), "white")
    for index, line in enumerate(lines):
        rendered = font.render(line)
        if rendered.width:
            picture.paste(rendered, (_MARGIN, _MARGIN + index * font.height), mask=rendered)
    return picture


class ContactSheet:
    """An HTML page that shows every font under its name. The pictures are inside the page, so it is a single file.

    Each font shows `text`. If there is no text, each font shows a sample that suits it.
    """

    def __init__(self, text: str | None) -> None:
        self._text = text
        self.entries: list[str] = []
        """The HTML of each font so far."""

    def add(self, font: Font, name: str, source: str) -> None:
        """Add a font to the page. If its specimen is too large to draw, the font gets only its heading."""
        try:
            png = png_bytes(specimen(font, self._text or _sample(font)))
        except FormatError:
            png = b""
        heading = f"<h2>{html.escape(name)} <small>{html.escape(source)}</small></h2>"
        picture = f'<img alt="" src="data:image/png;base64,{base64.b64encode(png).decode()}">'
        self.entries.append(f"{heading}{picture}\n")

    def page(self) -> bytes:
        """Return the finished HTML file."""
        return (_PAGE_HEAD + "".join(self.entries)).encode()


def _sample(font: Font) -> str:
    """Return text that shows a font well: one line, and a second line if the font has letters beyond Latin-1."""
    beyond_latin_1 = "".join(letter for letter in font.characters if ord(letter) > _LAST_OF_LATIN_1)
    lines = [_first_sample_line(font), beyond_latin_1[:_MOST_BEYOND_LATIN_1]]
    return "\n".join(_shorten(font, line) for line in lines if line)


def _first_sample_line(font: Font) -> str:
    """Return the pangram, in capitals if the font has no small letters. A font with few letters shows what it has."""
    available = set(font.characters)
    for text in (_PANGRAM, _PANGRAM.upper()):
        missing = set(text) - available
        if len(missing) <= _MOST_MISSING_CHARACTERS:
            return text
    printable = "".join(character for character in font.characters if character.isprintable())
    return printable[:_MOST_LISTED_CHARACTERS]


def _shorten(font: Font, text: str) -> str:
    """Drop letters from the end of a line until it fits the page, but keep at least `_FEWEST_LETTERS`."""
    while len(text) > _FEWEST_LETTERS:
        width, _ = font.measure(text)
        if width <= _WIDEST_SAMPLE:
            break
        text = text[:-1]
    return text
