"""Buttons, radio buttons, text boxes and sliders."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.style import BLACK, BLUE, DARK_GREY, GREY, WHITE
from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.events import ARROWS, ButtonDown, KeyDown
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.sprite import Sprite, art, sprite
from retro_minefield.screen.widgets.base import Command, Control, Widget, nothing
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Align, Padded
from retro_minefield.screen.widgets.listbox import ListBox
from retro_minefield.screen.widgets.slider import Slider, Span
from retro_minefield.screen.widgets.textfield import Filter, TextField, is_printable

T = TypeVar("T")

_RADIO_LINE, _RADIO_LETTERS = 20, 12
_SLIDER_HEIGHT = 20


def symbol(name: str, pen: int = BLACK) -> Sprite:
    return sprite(art("minerva/symbols")[name], {"#": pen})


def label(text: str, pen: int = BLACK, *, align: Align = Align.START, letters: int = 0) -> Label:
    return Label(style.font(), text, pen, align=align, min_width=style.font().width("n" * letters))


def well(content: Widget, paper: int = GREY) -> Padded:
    return Padded(content, margins(10, 8), lambda canvas, box: style.sunken(canvas, box, paper))


class _Bevelled(Button):
    def paint_box(self, canvas: Canvas, box: Box, depth: int) -> Box:
        """Returns where the face lies, which a press moves down and to the right."""
        style.outlined(canvas, box, depth)
        if not self.pressed:
            return box
        style.sunken(canvas, box.inset(1, 1), depth=depth)
        return box.moved(1, 1)


class PushButton(_Bevelled):
    focusable = return_presses = True
    is_default = False

    def __init__(self, text: str, command: Command = nothing) -> None:
        super().__init__(Size(max(80, style.font().width(text) + 24), 28), command)
        self.label = text

    def paint(self, canvas: Canvas) -> None:
        if self.is_default:
            canvas.outline(self.box, BLACK)
        face = self.paint_box(canvas, self.box.inset(1, 1), 2)
        canvas.text_centred(style.font(), self.label, face.moved(0, 1), BLACK)
        if self.focused:
            style.dotted(canvas, face.inset(5, 4))


class SmallButton(_Bevelled):
    def __init__(self, text: str, command: Command, letters: int = 5) -> None:
        super().__init__(Size(style.font().width(text.ljust(letters)) + 14, 21), command)
        self.label = text

    def paint(self, canvas: Canvas) -> None:
        canvas.text_centred(style.font(), self.label, self.paint_box(canvas, self.box, 1).moved(0, 1), BLACK)


class ArrowButton(_Bevelled):
    repeats = True

    def __init__(self, span: Span, step: int) -> None:
        super().__init__(Size(_SLIDER_HEIGHT, _SLIDER_HEIGHT), lambda: span.move_by(step))
        self._arrow = symbol("right" if step > 0 else "left")

    def paint(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._arrow, self.paint_box(canvas, self.box, 1))


class RadioGroup(Control, Generic[T]):
    focusable = stretches = True

    def __init__(self, title: str, choices: Mapping[T, str], value: T, on_change: Command = nothing) -> None:
        width = max(map(style.font().width, (title, *choices.values(), "n" * _RADIO_LETTERS))) + 44
        super().__init__(Size(width, 24 + _RADIO_LINE * len(choices)))
        self.title, self.choices, self.value, self._on_change = title, choices, value, on_change

    def line_of(self, value: T) -> Box:
        top = self.box.y + 18 + _RADIO_LINE * list(self.choices).index(value)
        return Box(self.box.x + 8, top, self.box.width - 16, _RADIO_LINE)

    def choose(self, value: T) -> None:
        self.value = value
        self._on_change()

    def press(self, event: ButtonDown, now: int) -> None:
        for value in self.choices:
            if self.line_of(value).holds(event.point):
                self.choose(value)

    def key(self, event: KeyDown) -> bool:
        if event.key in ARROWS:
            values = list(self.choices)
            self.choose(values[(values.index(self.value) + sum(ARROWS[event.key])) % len(values)])
        return event.key in ARROWS

    def paint(self, canvas: Canvas) -> None:
        font, groove = style.font(), self.box.within(Margins(0, 7, 1, 1))
        canvas.outline(groove.moved(1, 1), WHITE)
        canvas.outline(groove, DARK_GREY)
        heading = Box(self.box.x + 6, self.box.y, font.width(self.title) + 8, font.height)
        canvas.fill(heading, GREY)
        canvas.text_centred(font, self.title, heading, BLUE)
        for value, text in self.choices.items():
            line = self.line_of(value)
            canvas.stamp_centred(symbol("radio", BLACK if value == self.value else WHITE), line._replace(width=14))
            canvas.text(font, text, Point(line.x + 20, line.y + 3), BLACK)
            if self.focused and value == self.value:
                style.dotted(canvas, Box(line.x + 17, line.y + 1, font.width(text) + 6, line.height - 1))


class TextBox(TextField):
    def __init__(self, text: str, limit: int, accepts: Filter = is_printable) -> None:
        super().__init__(style.font(), style.font().width("n" * limit), Margins(5, 3, 3, 1), text, limit, accepts)

    def paint(self, canvas: Canvas) -> None:
        style.sunken(canvas, self.box, BLACK)
        shown, room, cursor = self.visible()
        if self.focused:
            canvas.fill(
                cursor.moved(0, -1) if self.selected else Box(cursor.x, cursor.bottom - 3, cursor.width, 2),
                BLUE if self.selected else WHITE,
            )
        canvas.text(self.font, shown, room.origin, WHITE)


class CheckBox(Toggle):
    focusable = True

    def __init__(self, text: str, on: bool) -> None:
        super().__init__(Size(style.font().width(text) + 28, _RADIO_LINE), on)
        self.label = text

    def paint(self, canvas: Canvas) -> None:
        box = self.box._replace(width=16).centred(Size(16, 16))
        style.sunken(canvas, box, WHITE)
        if self.on:
            canvas.stamp_centred(symbol("tick"), box)
        canvas.text(style.font(), self.label, self.box.moved(24, 3).origin, BLACK)
        if self.focused:
            style.dotted(canvas, self.box.within(Margins(21, 1, 0, 0)))


class Table(ListBox):
    def paint(self, canvas: Canvas) -> None:
        style.sunken(canvas, self.box, BLACK)
        self.paint_titles(canvas, style.LIGHT_GREEN)
        for index, line in self.lines.items():
            box, chosen = self.line_box(index), index == self.selected
            if chosen:
                canvas.fill(box, BLUE)
            if chosen and self.focused:
                style.dotted(canvas, box, WHITE)
            self.paint_cells(canvas, line.cells, box, style.YELLOW if chosen else WHITE if line.stands_out else GREY)


class ScrollBar(Slider):
    def __init__(self, length: int, span: Span, *, vertical: bool = False, focusable: bool = True) -> None:
        size = Size(_SLIDER_HEIGHT, length) if vertical else Size(length, _SLIDER_HEIGHT)
        super().__init__(size, span, vertical=vertical, shortest_knob=_SLIDER_HEIGHT)
        self.focusable = focusable

    def knob_length(self) -> int:
        return _SLIDER_HEIGHT

    def paint(self, canvas: Canvas) -> None:
        canvas.pattern(self.box, DARK_GREY, CHECKERBOARD)
        canvas.outline(self.box, BLACK)
        style.outlined(canvas, self.knob, 2)
        if self.focused:
            style.dotted(canvas, self.knob.inset(5, 5))
