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
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Align, Padded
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
    focusable = True
    is_default = False

    def __init__(self, text: str, command: Command = nothing) -> None:
        super().__init__(Size(max(80, style.font().width(text) + 24), 28), command)
        self.label = text

    def key(self, event: KeyDown) -> bool:
        return super().key(KeyDown("space") if event.key == "return" else event)

    def paint(self, canvas: Canvas) -> None:
        if self.is_default:
            canvas.outline(self.box, BLACK)
        face = self.paint_box(canvas, self.box.inset(1, 1), 2)
        canvas.text_centred(style.font(), self.label, face.moved(0, 1), BLACK)
        if self.focused:
            style.dotted(canvas, face.inset(5, 4))


class SmallButton(_Bevelled):
    def __init__(self, text: str, command: Command) -> None:
        super().__init__(Size(style.font().width(text.ljust(5)) + 14, 21), command)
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


class ScrollBar(Slider):
    focusable = True

    def __init__(self, width: int, span: Span) -> None:
        super().__init__(Size(width, _SLIDER_HEIGHT), span, vertical=False, shortest_knob=_SLIDER_HEIGHT)

    def knob_length(self) -> int:
        return _SLIDER_HEIGHT

    def paint(self, canvas: Canvas) -> None:
        canvas.pattern(self.box, DARK_GREY, CHECKERBOARD)
        canvas.outline(self.box, BLACK)
        style.outlined(canvas, self.knob, 2)
        if self.focused:
            style.dotted(canvas, self.knob.inset(5, 5))
