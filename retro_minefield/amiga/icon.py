"""An icon on the Workbench: a click selects it and a double click opens it."""

from retro_minefield.amiga.look import COMPLEMENT, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.sprite import Sprite, sprite
from retro_minefield.screen.widgets.base import Command, Control

_DOUBLE_CLICK = 600


class Icon(Control):
    def __init__(self, look: Look, rows: list[str], name: str, command: Command) -> None:
        self._look, self.name, self._command = look, name, command
        self._normal = look.picture(rows)
        self._highlighted = sprite(rows, {"1": look.light, "2": look.dark, "3": 0, ".": COMPLEMENT[0]})
        width, height = self._normal.size
        super().__init__(Size(max(width, look.font.width(name)), height + 2 + look.font.height))
        self.selected_at: int | None = None

    def press(self, event: ButtonDown, now: int) -> None:
        if self.selected_at is not None and now - self.selected_at <= _DOUBLE_CLICK:
            self.selected_at = None
            self._command()
        else:
            self.selected_at = now

    def paint(self, canvas: Canvas) -> None:
        image: Sprite = self._normal if self.selected_at is None else self._highlighted
        canvas.stamp_centred(image, self.box._replace(height=image.size.height))
        height = self._look.font.height
        canvas.text_centred(
            self._look.font, self.name, self.box._replace(y=self.box.bottom - height, height=height), TEXT
        )
