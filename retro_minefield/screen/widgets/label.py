"""Widgets that only show something, and take no input: a text and a picture."""

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.sprite import Sprite
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Align

_LINE_GAP = 1


class Label(Widget):
    """A text of one or more lines, drawn in the palette index `pen`.

    The size is fixed when the label is built. If `text` will be changed later, `min_width` keeps room for it.
    """

    def __init__(
        self, font: ScreenFont, text: str, pen: int, *, align: Align = Align.START, min_width: int = 0
    ) -> None:
        lines = text.split("\n")
        text_width = max(font.width(line) for line in lines)
        height = len(lines) * (font.height + _LINE_GAP) - _LINE_GAP
        super().__init__(Size(max(min_width, text_width), height))
        self.font = font
        self.text = text
        self.pen = pen
        self._align = align
        self._line_count = len(lines)

    def fill_with(self, text: str) -> None:
        """Show another text, broken into as many lines as the label was built with. What does not fit is cut off."""
        lines = self.font.wrap(text, self.size.width)
        if len(lines) > self._line_count:
            last = self._line_count - 1
            lines[last:] = [self.font.shortened(" ".join(lines[last:]), self.size.width)]
        self.text = "\n".join(lines)

    def paint(self, canvas: Canvas) -> None:
        y = self.box.y
        for line in self.text.split("\n"):
            spare_width = self.box.width - self.font.width(line)
            x = self.box.x + self._align.offset(spare_width)
            canvas.text(self.font, line, Point(x, y), self.pen)
            y += self.font.height + _LINE_GAP


class SpriteView(Widget):
    """A sprite, drawn in the centre of the widget's box."""

    def __init__(self, sprite: Sprite) -> None:
        super().__init__(sprite.size)
        self._sprite = sprite

    def paint(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._sprite, self.box)
