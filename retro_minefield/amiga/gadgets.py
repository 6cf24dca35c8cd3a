"""Gadgets in the manner of GadTools. Workbench 1.3 had none, so there a program drew the same ones itself."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from retro_minefield.amiga.look import ACCENT, BACKGROUND, COMPLEMENT, GHOST, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Command, Control, Widget
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Align, Column, Padded, Row, Table
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import Slider, Span
from retro_minefield.screen.widgets.textfield import Filter, TextField, is_printable

T = TypeVar("T")

_CHECKBOX = Size(26, 11)
_CYCLE_SIGN_WIDTH = 22
_LIST_ARROW = Size(16, 10)


def _symbol(name: str) -> list[str]:
    return art("amiga/symbols")[name]


def paint_focus(canvas: Canvas, gadget: Control) -> None:
    if gadget.focused:
        canvas.outline(gadget.box, ACCENT, 4, 2)


class RaisedButton(Button):
    """A bevelled box. Subclasses paint what stands on it."""

    focus_by_tab_only = True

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
        paint_focus(canvas, self)

    def paint_face(self, canvas: Canvas) -> None:
        canvas.text_centred(self.look.font, self.label, self.box, TEXT)


class TextButton(RaisedButton):
    focusable = return_presses = True

    def __init__(self, look: Look, label: str, command: Command, *, enabled: bool = True, letters: int = 0) -> None:
        width = max(look.font.width(label), look.font.width("0" * letters or "Cancel"))
        super().__init__(look, Size(width + 16, look.font.height + 4), command)
        self.label, self.enabled = label, enabled


class CycleGadget(RaisedButton, Generic[T]):
    """Steps through its choices, and backwards with Shift."""

    stretches = focusable = True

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
    focusable = focus_by_tab_only = True

    def __init__(self, look: Look, label: str, on: bool) -> None:
        width = _CHECKBOX.width + 8 + look.font.width(label)
        super().__init__(Size(width, max(_CHECKBOX.height, look.font.height + 1)), on)
        self.look, self.label = look, label

    def paint(self, canvas: Canvas) -> None:
        box = self.box._replace(width=_CHECKBOX.width).centred(_CHECKBOX)
        self.look.raise_box(canvas, box)
        if self.focused:
            canvas.outline(box, ACCENT, 4, 2)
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


class _ListLines(ListBox):
    def __init__(
        self, look: Look, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> None:
        super().__init__(look.font, columns, line_count, choose)
        self.look = look

    def paint(self, canvas: Canvas) -> None:
        self.look.raise_box(canvas, self.box)
        if self.focused:
            canvas.outline(self.box, ACCENT, 2, 1)
        self.paint_titles(canvas, self.look.heading)
        for index, line in self.lines.items():
            box, pen = self.line_box(index), self.look.heading if line.stands_out else TEXT
            if index == self.selected:
                canvas.fill(box, ACCENT)
                pen = self.look.dark
            self.paint_cells(canvas, line.cells, box, pen)


class SliderGadget(Slider):
    def __init__(self, look: Look, size: Size, span: Span, *, vertical: bool) -> None:
        super().__init__(size, span, vertical=vertical, shortest_knob=4)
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
    def __init__(
        self, look: Look, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> None:
        self.lines = _ListLines(look, columns, line_count, choose)
        top, size = self.lines.top, Size(_LIST_ARROW.width, self.lines.size.height - 2 * _LIST_ARROW.height)
        scroller = Column(
            SliderGadget(look, size, top, vertical=True), _ListArrow(look, top, -1), _ListArrow(look, top, 1)
        )
        scroller.stretches = False
        super().__init__(self.lines, scroller)


class TextPage(Control):
    focusable = True

    def __init__(self, look: Look, lines: Sequence[str], width: int, top: Span) -> None:
        super().__init__(Size(width, top.page * (look.font.height + 1)))
        self._look, self.lines, self.top = look, lines, top

    def wheel(self, event: Wheel) -> None:
        self.top.move_by(3 * event.y)

    def key(self, event: KeyDown) -> bool:
        page, count = self.top.page - 1, len(self.lines)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "space": page, "home": -count, "end": count}
        self.top.move_by(steps.get(event.key, 0))
        return event.key in steps

    def paint(self, canvas: Canvas) -> None:
        font = self._look.font
        for row, line in enumerate(self.lines[self.top.value :][: self.top.page]):
            pen = self._look.heading if line.isupper() and line.replace(" ", "").isalpha() else TEXT
            canvas.text(font, line, Point(self.box.x, self.box.y + row * (font.height + 1)), pen)


def label(look: Look, text: str, *, heading: bool = False, align: Align = Align.START, min_width: int = 0) -> Label:
    return Label(look.font, text, look.heading if heading else TEXT, align=align, min_width=min_width)


def form(look: Look, gadgets: Mapping[str, Widget]) -> Table:
    rows = [(label(look, name, heading=True), gadget) for name, gadget in gadgets.items()]
    return Table(rows, (Align.END, Align.START), Size(8, 2))


def well(look: Look, content: Widget, align: Align = Align.CENTRE) -> Padded:
    return Padded(content, margins(12, 4), look.recess_box, align=align)


def button_row(look: Look, commands: Mapping[str, Command]) -> Row:
    return Row(*(TextButton(look, name, command) for name, command in commands.items()), gap=8, spread=True)
