"""Icons: a click selects one, a drag moves it, and a double click opens it."""

from collections.abc import Callable, Sequence

from retro_minefield.amiga.look import COMPLEMENT, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import sprite
from retro_minefield.screen.widgets.base import Command, Control, Widget

_DOUBLE_CLICK = 600
_SLIP = 3
"""A hand that moves no more than this has only clicked."""


class Icon(Control):
    def __init__(self, look: Look, rows: list[str], name: str, command: Command) -> None:
        self._look, self.name, self._command = look, name, command
        self._normal = look.picture(rows)
        self._highlighted = sprite(rows, {"1": look.light, "2": look.dark, "3": 0, ".": COMPLEMENT[0]})
        self._framed = look.icon_frame.around(self._normal.size)
        super().__init__(
            Size(max(self._framed.width, look.font.width(name)), self._framed.height + 1 + look.font.height)
        )
        self.selected = False
        self.dragged_to: Box | None = None
        self.drop: Callable[[Icon, Box], None] = lambda icon, box: None
        self._grip, self._clicked_at = Point(0, 0), -_DOUBLE_CLICK

    def press(self, event: ButtonDown, now: int) -> None:
        self._grip = event.point
        if self.selected and now - self._clicked_at <= _DOUBLE_CLICK:
            self.selected = False
            self._command()
        else:
            self.selected, self._clicked_at = True, now

    def drag(self, point: Point) -> None:
        right, down = point.x - self._grip.x, point.y - self._grip.y
        if self.selected and (self.dragged_to or max(abs(right), abs(down)) > _SLIP):
            self.dragged_to, self._clicked_at = self.box.moved(right, down), -_DOUBLE_CLICK

    def release(self, event: ButtonUp, now: int) -> None:
        if self.dragged_to:
            self.drop(self, self.dragged_to)
        self.cancel()

    def cancel(self) -> None:
        self.dragged_to = None

    def paint(self, canvas: Canvas) -> None:
        look, height = self._look, self._look.font.height
        self.paint_picture(canvas, self.box)
        canvas.text_centred(look.font, self.name, self.box._replace(y=self.box.bottom - height, height=height), TEXT)

    def paint_picture(self, canvas: Canvas, box: Box) -> None:
        frame = box._replace(height=self._framed.height).centred(self._framed)
        if any(self._look.icon_frame):
            (self._look.recess_box if self.selected else self._look.raise_box)(canvas, frame, side=1)
        canvas.stamp_centred(self._highlighted if self.selected else self._normal, frame)


class IconField(Widget):
    """Icons that lie where they were dropped. `places` has those that were moved, by name, and outlives it."""

    stretches = True

    def __init__(self, size: Size, icons: Sequence[Icon], homes: Sequence[Point], places: dict[str, Point]) -> None:
        super().__init__(size, icons)
        self.icons, self._homes, self._places = icons, homes, places
        self.is_covered: Callable[[Point], bool] = lambda point: False
        for icon in icons:
            icon.drop = self._drop

    def place(self, box: Box) -> None:
        super().place(box)
        for icon, home in zip(self.icons, self._homes, strict=True):
            icon.place(Box(*self._places.get(icon.name, home), *icon.size).moved(*box.origin).kept_inside(box))

    def _drop(self, icon: Icon, box: Box) -> None:
        """Let go anywhere else, it goes back."""
        if self.box.holds(box.centre) and not self.is_covered(box.centre):
            self._places[icon.name] = Point(box.x - self.box.x, box.y - self.box.y)
            self.place(self.box)
