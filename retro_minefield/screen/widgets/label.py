"""Widgets that only show something."""

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.sprite import Sprite
from retro_minefield.screen.text import Font
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Align


class Label(Widget):
    def __init__(self, font: Font, text: str, pen: int, *, align: Align = Align.START, min_width: int = 0) -> None:
        self.font, self.text, self.pen, self._align = font, text, pen, align
        lines = text.split("\n")
        super().__init__(Size(max(min_width, *map(font.width, lines)), (font.height + 1) * len(lines) - 1))

    def paint(self, canvas: Canvas) -> None:
        for index, line in enumerate(self.text.split("\n")):
            x = self.box.x + self._align.offset(self.box.width - self.font.width(line))
            canvas.text(self.font, line, Point(x, self.box.y + index * (self.font.height + 1)), self.pen)


class Picture(Widget):
    def __init__(self, sprite: Sprite) -> None:
        super().__init__(sprite.size)
        self._sprite = sprite

    def paint(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._sprite, self.box)
