"""The contact sheet: an HTML page that shows many fonts, so that a collector can choose among them.

Each font has a sample of text, links to its files, a table of its characters, and the CSS that uses it. The pictures
are inside the page, so the page is a single file that makes no requests. Names come from other people's files, so
every one is escaped.
"""

import base64
from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from PIL import Image

from retro_minefield.files.errors import FormatError
from retro_minefield.files.names import safe_name
from retro_minefield.files.png import quick_png_bytes
from retro_minefield.fonts.contactstyle import PAGE_BOTTOM, PAGE_TOP
from retro_minefield.fonts.library import Font
from retro_minefield.fonts.specimen import character_table, sample_text, specimen, wrap
from retro_minefield.plurals import amount

_WIDEST_LINE = 960
"""The width on the page at which a sample wraps, in CSS pixels."""
_TALLEST_ENLARGED = 32
"""A font of up to this many rows is shown at twice its size."""
_CSS_FORMATS = {".woff2": "woff2", ".ttf": "truetype"}
"""The files that a browser can use, by suffix, best first."""


class ContactSheet:
    """Collects fonts, and makes the page that shows them.

    Each font shows `text`. If there is no text, each font shows a sample that suits it.
    """

    def __init__(self, text: str | None) -> None:
        self._text = text
        self.entries: list[str] = []
        """The HTML of each font so far."""

    def add(self, font: Font, name: str, source: str, *, size: int, file_names: Sequence[str]) -> None:
        """Add a font to the page.

        `size` is the font's height before any scaling, which the filter goes by. `file_names` are the files that were
        written for the font, relative to the page.
        """
        parts = [
            f'<article data-name="{escape(name)}" data-size="{size}">',
            f"<h2><bdi>{escape(name)}</bdi> <small>{_describe(font)}</small></h2>",
            f"<p>{_links(file_names)}<small>from <bdi>{escape(source)}</bdi></small></p>",
            _sample(font, self._text or sample_text(font)),
            _characters(font),
            _css_section(font, file_names),
            "</article>\n",
        ]
        self.entries.append("\n".join(parts))

    def page(self) -> bytes:
        """Return the finished HTML file."""
        return "".join([PAGE_TOP, *self.entries, PAGE_BOTTOM]).encode()


def _describe(font: Font) -> str:
    """Return text such as `8 rows, bold, fixed width`."""
    traits = {"bold": font.bold, "italic": font.italic, "fixed width": font.fixed_width, "in colour": font.has_colours}
    present = [trait for trait, is_present in traits.items() if is_present]
    return ", ".join([amount(font.height, "row"), *present])


def _links(file_names: Sequence[str]) -> str:
    return "".join(f'<a href="{quote(name)}">{escape(name)}</a> ' for name in file_names)


def _zoom(font: Font) -> int:
    """Return how many CSS pixels each pixel of a font takes on the page."""
    return 2 if font.height <= _TALLEST_ENLARGED else 1


def _sample(font: Font, text: str) -> str:
    """Return the HTML that shows some text in a font, wrapped to the width of the page."""
    zoom = _zoom(font)
    try:
        picture = specimen(font, wrap(font, text, _WIDEST_LINE // zoom))
    except FormatError:
        return "<p>The text is too large to show in this font.</p>"
    return f'<div class="sample"><img alt="A sample" {_picture_attributes(picture, zoom)}></div>'


def _characters(font: Font) -> str:
    """Return the HTML of a font's table of characters, which is closed until the reader opens it.

    The table is one picture. The page's script cuts that into labelled cells, by the codes and the count of columns.
    """
    characters = font.characters
    try:
        picture, columns = character_table(font)
    except FormatError:
        content = "<p>The table is too large to show.</p>"
    else:
        codes = " ".join(str(ord(character)) for character in characters)
        attributes = _picture_attributes(picture, _zoom(font))
        content = f'<img alt="All the characters" data-codes="{codes}" data-columns="{columns}" {attributes}>'
    return f'<details class="characters"><summary>{amount(len(characters), "character")}</summary>{content}</details>'


def _picture_attributes(picture: Image.Image, zoom: int) -> str:
    """Return the attributes of an `img` element that holds the picture itself."""
    data = base64.b64encode(quick_png_bytes(picture)).decode()
    size = f'width="{picture.width * zoom}" height="{picture.height * zoom}"'
    return f'{size} loading="lazy" src="data:image/png;base64,{data}"'


def _css_section(font: Font, file_names: Sequence[str]) -> str:
    """Return the HTML that gives a font's CSS, or that says how to get a file which a browser can use."""
    sources = []
    for suffix, css_format in _CSS_FORMATS.items():
        sources += [f'url("{quote(name)}") format("{css_format}")' for name in file_names if name.endswith(suffix)]
    if sources:
        content = f"<pre>{escape(_css(font, sources))}</pre>"
    else:
        content = "<p>A web page needs WOFF2 or TTF. Convert the font with <code>--format woff2</code>.</p>"
    return f'<details class="css"><summary>@font-face</summary>{content}</details>'


def _css(font: Font, sources: list[str]) -> str:
    """Return the `@font-face` rule of a font, and a rule that uses the font at the size at which it is exact."""
    # A safe name has no quote, backslash, angle bracket or line break, so it cannot end a CSS string.
    family = f'"{safe_name(font.name)} {font.height}"'
    weight = "bold" if font.bold else "normal"
    style = "italic" if font.italic else "normal"
    keywords = [keyword for keyword in (style, weight) if keyword != "normal"]
    shorthand = " ".join([*keywords, f"{font.height}px/1", family])
    lines = [
        "@font-face {",
        f"  font-family: {family};",
        f"  src: {', '.join(sources)};",
        f"  font-weight: {weight};",
        f"  font-style: {style};",
        "}",
        f".sample {{ font: {shorthand}; }}",
    ]
    return "\n".join(lines)
