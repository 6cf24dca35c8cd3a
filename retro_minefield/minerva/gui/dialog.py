"""Dialogs: centred, immovable, and usable from the keyboard."""

from collections.abc import Mapping

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import PushButton
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.layout import Column, Padded, Row
from retro_minefield.screen.widgets.panel import Panel

_TITLE_HEIGHT = 20


class Dialog(Padded):
    """Unless `keys` say otherwise, Return gives the `default` answer and Escape the last."""

    hides_note = False

    def __init__(
        self,
        title: str,
        *parts: Widget,
        answers: Mapping[str, Command],
        default: int = 0,
        keys: Mapping[str, Command] | None = None,
    ) -> None:
        self.title = title
        self.buttons = [PushButton(text, command) for text, command in answers.items()]
        self.buttons[default].is_default = True
        super().__init__(Column(*parts, Row(*self.buttons, gap=12), gap=10), Margins(14, _TITLE_HEIGHT + 14, 14, 12))
        usual = {"return": self.buttons[default].command, "escape": self.buttons[-1].command}
        self.panel = Panel(self, {**usual, **(keys or {})})
        if self.panel.focus in self.buttons:
            self.panel.set_focus(self.buttons[default])

    def paint(self, canvas: Canvas) -> None:
        style.floating(canvas, self.box, 2)
        bar = Box(self.box.x + 5, self.box.y + 5, self.box.width - 10, _TITLE_HEIGHT)
        style.sunken(canvas, bar, style.BLUE)
        canvas.text_centred(style.font(), self.title, bar.moved(0, 1), style.WHITE)
        super().paint(canvas)
