"""The plain requester in which the system tells or asks something."""

from collections.abc import Mapping

from retro_minefield.amiga.gadgets import paint_focus
from retro_minefield.amiga.look import Look
from retro_minefield.amiga.window import Window
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.base import Command
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Row

_LINE_IN_LETTERS = 52


class _RequesterButton(Button):
    focusable = focus_by_tab_only = return_presses = True

    def __init__(self, look: Look, label: str, command: Command) -> None:
        super().__init__(look.requester_button_size(label), command)
        self._look, self.label = look, label

    def paint(self, canvas: Canvas) -> None:
        self._look.paint_requester_button(canvas, self.box, self.label, pressed=self.pressed)
        paint_focus(canvas, self)


def system_requester(look: Look, room: Size, title: str, text: str, answers: Mapping[str, Command]) -> Window:
    """Amiga+V gives the first answer. Amiga+B, Return and Escape give the last, which is the harmless one."""
    commands = list(answers.values())
    keys = {"return": commands[-1], "ctrl+v": commands[0], "escape": commands[-1], "ctrl+b": commands[-1]}

    def build(lines: list[str]) -> Window:
        buttons = (_RequesterButton(look, name, command) for name, command in zip(answers, commands, strict=True))
        words = Label(look.font, "\n".join(lines), look.requester_text)
        return Window(look, title, look.requester_body(words, Row(*buttons, gap=16, spread=True)), keys=keys)

    widest = room.width - 70
    most_lines = max(2, 1 + (room.height - build([""]).size.height) // (look.font.height + 1))
    lines = look.font.wrap(text, min(widest, look.font.width("n" * _LINE_IN_LETTERS)))
    if len(lines) > most_lines:
        lines = look.font.wrap(text, widest, most_lines)
    return build(lines)
