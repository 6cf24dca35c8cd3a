"""System requesters, and the frame that a program's own requesters share."""

from collections.abc import Mapping

from retro_minefield.amiga.look import Look
from retro_minefield.amiga.window import Window
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import margins
from retro_minefield.screen.widgets.base import Command, Widget, in_turn, nothing
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Column, Padded, Row

_LINE_IN_LETTERS = 52


class _RequesterButton(Button):
    def __init__(self, look: Look, label: str, command: Command) -> None:
        super().__init__(look.requester_button_size(label), command)
        self._look, self.label = look, label

    def paint(self, canvas: Canvas) -> None:
        self._look.paint_requester_button(canvas, self.box, self.label, pressed=self.pressed)


def closing(bench: Workbench, command: Command = nothing) -> Command:
    return in_turn(bench.close, command)


def system_requester(bench: Workbench, title: str, text: str, answers: Mapping[str, Command]) -> Window:
    """Amiga+V gives the first answer. Amiga+B, Return and Escape give the last, which is the harmless one."""
    look = bench.look
    commands = [closing(bench, command) for command in answers.values()]
    keys = {"return": commands[-1], "ctrl+v": commands[0], "escape": commands[-1], "ctrl+b": commands[-1]}

    def build(lines: list[str]) -> Window:
        buttons = (_RequesterButton(look, name, command) for name, command in zip(answers, commands, strict=True))
        words = Label(look.font, "\n".join(lines), look.requester_text)
        return Window(look, title, look.requester_body(words, Row(*buttons, gap=16, spread=True)), keys=keys)

    widest = bench.room.width - 70
    most_lines = max(2, 1 + (bench.room.height - build([""]).size.height) // (look.font.height + 1))
    lines = look.font.wrap(text, min(widest, look.font.width("n" * _LINE_IN_LETTERS)))
    if len(lines) > most_lines:
        lines = look.font.wrap(text, widest, most_lines)
    return build(lines)


def tell(bench: Workbench, title: str, text: str) -> None:
    bench.open(system_requester(bench, title, text, {"OK": nothing}))


def dialog(bench: Workbench, title: str, *parts: Widget, accept: Command, cancel: Command | None = None) -> Window:
    """Return accepts. Escape and the close gadget cancel."""
    cancel = cancel or bench.close
    content = Padded(Column(*parts, gap=4), margins(8, 4))
    return Window(bench.look, title, content, close=cancel, keys={"return": accept, "escape": cancel})
