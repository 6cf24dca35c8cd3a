"""The system requester, which is the Amiga's standard message box: a text above a row of answers."""

from collections.abc import Mapping

from retro_minefield.looks.amiga.gadgets import paint_focus
from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.window import Window
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Row

_USUAL_LINE_LETTERS = 52
_FRAME_WIDTH = 70
"""The width to allow for the borders and margins on both sides of the text together."""
_MIN_LINES = 2


class _RequesterButton(Button):
    """An answer's button. Its size and its picture differ between the desktop's releases, so `Look` supplies both."""

    focusable = True
    focus_by_tab_only = True
    return_presses = True

    def __init__(self, look: Look, label: str, command: Callback) -> None:
        super().__init__(look.requester_button_size(label), command)
        self._look = look
        self.label = label

    def paint(self, canvas: Canvas) -> None:
        self._look.paint_requester_button(canvas, self.box, self.label, pressed=self.pressed)
        paint_focus(canvas, self)


def system_requester(look: Look, room: Size, title: str, text: str, answers: Mapping[str, Callback]) -> Window:
    """Return a message box with the text wrapped to fit in `room`, and a button for each answer.

    A text that is too long at the usual line length gets the full width. If it is still too long, it loses lines.
    """
    height_with_one_line = _build_window(look, title, [""], answers).size.height
    extra_lines = (room.height - height_with_one_line) // (look.font.height + 1)
    max_lines = max(_MIN_LINES, 1 + extra_lines)
    max_width = room.width - _FRAME_WIDTH
    usual_width = look.font.width("n" * _USUAL_LINE_LETTERS)

    lines = look.font.wrap(text, min(max_width, usual_width))
    if len(lines) > max_lines:
        lines = look.font.wrap(text, max_width, max_lines)
    return _build_window(look, title, lines, answers)


def _build_window(look: Look, title: str, lines: list[str], answers: Mapping[str, Callback]) -> Window:
    message = Label(look.font, "\n".join(lines), look.requester_text)
    buttons = [_RequesterButton(look, label, command) for label, command in answers.items()]
    body = look.requester_body(message, Row(*buttons, gap=16, spread=True))
    return Window(look, title, body, keys=_answer_keys(answers))


def _answer_keys(answers: Mapping[str, Callback]) -> dict[str, Callback]:
    """Return the keys that answer the requester. Ctrl stands in for the Amiga key.

    Amiga+V gives the first answer. Amiga+B, Return and Escape give the last answer, which is the harmless one.
    """
    commands = list(answers.values())
    first = commands[0]
    last = commands[-1]
    return {"return": last, "ctrl+v": first, "escape": last, "ctrl+b": last}
