"""Gadgets in the manner of GadTools. Workbench 1.3 had none, so there a program drew the same ones itself."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from retro_minefield.amiga.look import ACCENT, BACKGROUND, COMPLEMENT, GHOST, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, Wheel
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Command, Control, Widget
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Align, Column, Padded, Row, Table
from retro_minefield.screen.widgets.slider import Slider, Span
from retro_minefield.screen.widgets.textfield import Filter, TextField, is_printable

T = TypeVar("T")

_CHECKBOX = Size(26, 11)
_CYCLE_SIGN_WIDTH = 22
_LIST_ARROW = Size(16, 10)


def _symbol(name: str) -> list[str]:
    return art("amiga/symbols")[name]


class RaisedButton(Button):
    """A bevelled box. Subclasses paint what stands on it."""

    def __init__(self, look: Look, size: Size, command: Command) -> None:
        super().__init__(size, command)
        self.look = look
        self.edge = Point(2, 1)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.box, ACCENT if self.pressed else BACKGROUND)
        (self.look.recess_box if self.pressed else self.look.raise_box)(canvas, self.box, *self.edge)
        self.paint_face(canvas)
        if not self.enabled:
            canvas.pattern(self.box.inset(2, 1), BACKGROUND, GHOST)

    def paint_face(self, canvas: Canvas) -> None:
        canvas.text_centred(self.look.font, self.label, self.box, TEXT)


class TextButton(RaisedButton):
    def __init__(self, look: Look, label: str, command: Command, *, enabled: bool = True) -> None:
        width = max(look.font.width(label), look.font.width("Cancel"))
        super().__init__(look, Size(width + 16, look.font.height + 4), command)
        self.label, self.enabled = label, enabled


class CycleGadget(RaisedButton, Generic[T]):
    """Steps through its choices, and backwards with Shift."""

    stretches = True

    def __init__(self, look: Look, choices: Mapping[T, str], value: T) -> None:
        width = _CYCLE_SIGN_WIDTH + max(map(look.font.width, choices.values())) + 16
        super().__init__(look, Size(width, max(look.font.height, 8) + 6), self._step)
        self._choices = choices
        self.value, self.label, self.enabled = value, choices[value], len(choices) > 1

    def _step(self) -> None:
        values = list(self._choices)
        step = -1 if self.last_press and self.last_press.shift else 1
        self.value = values[(values.index(self.value) + step) % len(values)]
        self.label = self._choices[self.value]

    def paint_face(self, canvas: Canvas) -> None:
        sign = self.box._replace(width=_CYCLE_SIGN_WIDTH)
        canvas.stamp_centred(sprite(_symbol("cycle")), sign)
        for offset, pen in enumerate((self.look.dark, self.look.light)):
            canvas.fill(Box(sign.right - 2 + offset, sign.y + 2, 1, sign.height - 4), pen)
        canvas.text_centred(self.look.font, self.label, self.box.within(Margins(sign.width, 0, 2, 0)), TEXT)


class Checkbox(Toggle):
    def __init__(self, look: Look, label: str, on: bool) -> None:
        width = _CHECKBOX.width + 8 + look.font.width(label)
        super().__init__(Size(width, max(_CHECKBOX.height, look.font.height + 1)), on)
        self.look, self.label = look, label

    def paint(self, canvas: Canvas) -> None:
        box = self.box._replace(width=_CHECKBOX.width).centred(_CHECKBOX)
        self.look.raise_box(canvas, box)
        if self.on:
            canvas.stamp(sprite(_symbol("tick")), Point(box.x + 7, box.y + 2))
        canvas.text_centred(self.look.font, self.label, self.box.within(Margins(box.width + 8, 1, 0, 0)), TEXT)


class StringGadget(TextField):
    placeholder = ""
    """What being empty means."""

    def __init__(self, look: Look, text: str, limit: int, accepts: Filter = is_printable, shown: int = 0) -> None:
        super().__init__(look.font, look.font.width("0" * (shown or limit)), margins(6, 3), text, limit, accepts)
        self.look = look

    def paint(self, canvas: Canvas) -> None:
        self.look.raise_box(canvas, self.box)
        self.look.recess_box(canvas, self.box.inset(2, 1))
        shown, room, cursor = self.visible()
        canvas.text(self.font, shown, room.origin, TEXT)
        if not self.text:
            hint = self.font.shortened(self.placeholder, room.width - cursor.width)
            canvas.text(self.font, hint, Point(cursor.right, room.y), self.look.heading)
        if self.focused:
            canvas.remap(cursor, COMPLEMENT)


class _ListLines(Control):
    stretches = True

    def __init__(self, look: Look, width: int, top: Span, choose: Callable[[int], None]) -> None:
        self._line_height = look.font.height + 1
        super().__init__(margins(4, 2).around(Size(width, top.page * self._line_height)))
        self.look, self._top, self._choose = look, top, choose
        self.lines: Sequence[tuple[str, int]] = []
        self.selected: int | None = None

    def line_box(self, index: int) -> Box:
        first = self.box.inset(2, 2)._replace(height=self._line_height)
        return first.moved(0, (index - self._top.value) * self._line_height)

    def press(self, event: ButtonDown, now: int) -> None:
        for index in self._shown():
            if self.line_box(index).holds(event.point):
                self.selected = index
                self._choose(index)
                return

    def wheel(self, event: Wheel) -> None:
        self._top.move_by(event.y)

    def paint(self, canvas: Canvas) -> None:
        self.look.raise_box(canvas, self.box)
        for index in self._shown():
            (text, pen), box = self.lines[index], self.line_box(index)
            if index == self.selected:
                canvas.fill(box, ACCENT)
                pen = self.look.dark
            canvas.text(self.look.font, self.look.font.shortened(text, box.width - 4), box.moved(2, 1).origin, pen)

    def _shown(self) -> range:
        return range(self._top.value, min(len(self.lines), self._top.value + self._top.page))


class _ListSlider(Slider):
    def __init__(self, look: Look, height: int, top: Span) -> None:
        super().__init__(Size(_LIST_ARROW.width, height), top, vertical=True, shortest_knob=4)
        self.look = look

    @property
    def track(self) -> Box:
        return self.box.inset(4, 2)

    def paint(self, canvas: Canvas) -> None:
        self.look.raise_box(canvas, self.box)
        canvas.fill(self.knob, TEXT)


class _ListArrow(RaisedButton):
    repeats = True

    def __init__(self, look: Look, top: Span, step: int) -> None:
        super().__init__(look, _LIST_ARROW, lambda: top.move_by(step))
        self._arrow = sprite(_symbol("arrow")[::-step])

    def paint_face(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._arrow, self.box)


class ListView(Row):
    def __init__(self, look: Look, width: int, line_count: int, choose: Callable[[int], None]) -> None:
        self._top = Span(0, line_count)
        self.lines = _ListLines(look, width, self._top, choose)
        slider = _ListSlider(look, self.lines.size.height - 2 * _LIST_ARROW.height, self._top)
        scroller = Column(slider, _ListArrow(look, self._top, -1), _ListArrow(look, self._top, 1))
        scroller.stretches = False
        super().__init__(self.lines, scroller)

    def show(self, lines: Sequence[tuple[str, int]]) -> None:
        """Each line is its text and its pen."""
        self.lines.lines, self.lines.selected = lines, None
        self._top.maximum, self._top.value = max(0, len(lines) - self._top.page), 0


def label(look: Look, text: str, *, heading: bool = False, align: Align = Align.START, min_width: int = 0) -> Label:
    return Label(look.font, text, look.heading if heading else TEXT, align=align, min_width=min_width)


def form(look: Look, gadgets: Mapping[str, Widget]) -> Table:
    rows = [(label(look, name, heading=True), gadget) for name, gadget in gadgets.items()]
    return Table(rows, (Align.END, Align.START), Size(8, 2))


def well(look: Look, content: Widget, align: Align = Align.CENTRE) -> Padded:
    return Padded(content, margins(12, 4), look.recess_box, align=align)


def button_row(look: Look, commands: Mapping[str, Command]) -> Row:
    return Row(*(TextButton(look, name, command) for name, command in commands.items()), gap=8, spread=True)
