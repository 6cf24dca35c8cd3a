"""The gadgets that go inside a window: buttons, checkboxes, text boxes, sliders and lists.

*Gadget* is the Amiga's word for a widget. These gadgets imitate GadTools, the standard widget library of release 2.0
of Workbench, the Amiga's desktop. Workbench 1.3 had no such library, so there a program drew the same gadgets itself.

The base classes in `screen.widgets` supply the behaviour, and the classes here add a size and a `paint`. Each takes a
`Look`, which supplies the font and the *pens* (palette indices) of one Workbench release. In Hi-res a pixel is twice
as tall as it is wide, which is why most horizontal measures are twice the vertical ones.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from retro_minefield.looks.amiga.look import ACCENT, BACKGROUND, COMPLEMENT, TEXT, Look
from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.events import KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Callback, Commands, Control, Widget
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Align, Column, Padded, Row, Table
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import BoundedValue, Slider
from retro_minefield.screen.widgets.textfield import Filter, TextField, is_printable

T = TypeVar("T")

_BUTTON_PADDING = Size(16, 4)
"""How much larger a button is than its label."""
_CYCLE_SIGN_WIDTH = 22
_CYCLE_SIGN_HEIGHT = 8
_CYCLE_PADDING = Size(16, 6)
_CHECKBOX_SIZE = Size(26, 11)
_CHECKBOX_LABEL_GAP = 8
_CHECKBOX_TICK_OFFSET = Point(7, 2)
_STRING_GADGET_MARGINS = margins(6, 3)
_LIST_ARROW_SIZE = Size(16, 10)
_LINES_PER_WHEEL_NOTCH = 3


def _symbol(name: str) -> list[str]:
    """Return a small picture, such as the tick, as rows of text with one character to a pixel."""
    return art("amiga/symbols")[name]


def _paint_focus_outline(canvas: Canvas, box: Box) -> None:
    canvas.outline(box, ACCENT, side=4, top=2)


def paint_focus(canvas: Canvas, gadget: Control) -> None:
    """Draw a thick outline around the gadget if it has the keyboard focus."""
    if gadget.focused:
        _paint_focus_outline(canvas, gadget.box)


class RaisedButton(Button):
    """A bevelled button that sinks while it is pressed. A subclass may override `paint_face` to show a picture."""

    focus_by_tab_only = True

    def __init__(self, look: Look, size: Size, command: Callback | None) -> None:
        super().__init__(size, command)
        self.look = look
        self.edge = Point(2, 1)
        """The thickness of the bevel: `x` at the sides, and `y` at the top and the bottom."""

    def paint(self, canvas: Canvas) -> None:
        if self.pressed:
            canvas.fill(self.box, ACCENT)
            self.look.recess_box(canvas, self.box, *self.edge)
        else:
            canvas.fill(self.box, BACKGROUND)
            self.look.raise_box(canvas, self.box, *self.edge)
        self.paint_face(canvas)
        if not self.enabled:
            canvas.pattern(self.box.inset(2, 1), BACKGROUND, self.look.ghost)
        paint_focus(canvas, self)

    def paint_face(self, canvas: Canvas) -> None:
        """Paint what the button shows inside its bevel."""
        canvas.text_centred(self.look.font, self.label, self.box, TEXT)


class TextButton(RaisedButton):
    """A button with a label.

    It has room for at least `letters` characters, or by default for "Cancel", so that most buttons are equally wide.
    """

    focusable = True
    return_presses = True

    def __init__(self, look: Look, label: str, command: Callback | None, *, letters: int = 0) -> None:
        shortest_label = "0" * letters if letters else "Cancel"
        label_width = max(look.font.width(label), look.font.width(shortest_label))
        size = Size(label_width + _BUTTON_PADDING.width, look.font.height + _BUTTON_PADDING.height)
        super().__init__(look, size, command)
        self.label = label

    def paint(self, canvas: Canvas) -> None:
        """Paint the button. A disabled button also has its bevel dotted, because a dotted label is easy to miss."""
        super().paint(canvas)
        if not self.enabled:
            for edge in self.box.rim(*self.edge):
                canvas.pattern(edge, BACKGROUND, CHECKERBOARD, origin=self.box.origin)


class CycleGadget(RaisedButton, Generic[T]):
    """The Amiga's drop-down list: a button that steps to its next choice on a click, or back on a Shift-click.

    `choices` maps each value to its label. With only one choice the gadget is disabled.
    """

    stretches = True
    focusable = True

    def __init__(self, look: Look, choices: Mapping[T, str], value: T) -> None:
        widest_label = max(look.font.width(text) for text in choices.values())
        width = _CYCLE_SIGN_WIDTH + widest_label + _CYCLE_PADDING.width
        height = max(look.font.height, _CYCLE_SIGN_HEIGHT) + _CYCLE_PADDING.height
        super().__init__(look, Size(width, height), self._step)
        self._choices = choices
        self.value = value
        self.label = choices[value]
        self.enabled = len(choices) > 1

    def _step(self) -> None:
        values = list(self._choices)
        step = -1 if self.last_press and self.last_press.shift else 1
        index = (values.index(self.value) + step) % len(values)
        self.value = values[index]
        self.label = self._choices[self.value]

    def paint_face(self, canvas: Canvas) -> None:
        """Paint the circular arrow, a groove to its right, and then the label."""
        sign = self.box._replace(width=_CYCLE_SIGN_WIDTH)
        canvas.stamp_centred(sprite(_symbol("cycle")), sign)
        groove = Box(sign.right - 2, sign.y + 2, 1, sign.height - 4)
        canvas.fill(groove, self.look.dark)
        canvas.fill(groove.moved(1, 0), self.look.light)
        label_box = self.box.within(Margins(left=sign.width, top=0, right=2, bottom=0))
        canvas.text_centred(self.look.font, self.label, label_box, TEXT)


class Checkbox(Toggle):
    """A box that shows a tick while it is on, with a label to its right."""

    focusable = True
    focus_by_tab_only = True

    def __init__(self, look: Look, label: str, on: bool) -> None:
        width = _CHECKBOX_SIZE.width + _CHECKBOX_LABEL_GAP + look.font.width(label)
        height = max(_CHECKBOX_SIZE.height, look.font.height + 1)
        super().__init__(Size(width, height), on)
        self.look = look
        self.label = label

    def paint(self, canvas: Canvas) -> None:
        tick_box = self.box._replace(width=_CHECKBOX_SIZE.width).centred(_CHECKBOX_SIZE)
        self.look.raise_box(canvas, tick_box)
        if self.focused:
            _paint_focus_outline(canvas, tick_box)
        if self.on:
            canvas.stamp(sprite(_symbol("tick")), tick_box.moved(*_CHECKBOX_TICK_OFFSET).origin)
        label_box = self.box.within(Margins(left=tick_box.width + _CHECKBOX_LABEL_GAP, top=1, right=0, bottom=0))
        canvas.text_centred(self.look.font, self.label, label_box, TEXT)


class StringGadget(TextField):
    """A box for one line of text, of at most `limit` characters that pass the filter `accepts`.

    The box is `shown` characters wide, or by default wide enough for the longest text.
    """

    placeholder = ""
    """A hint that shows while the box is empty, and says what leaving it empty means."""

    def __init__(self, look: Look, text: str, limit: int, accepts: Filter = is_printable, shown: int = 0) -> None:
        letters = shown or limit
        width = look.font.width("0" * letters)
        super().__init__(look.font, width, _STRING_GADGET_MARGINS, text, limit, accepts)
        self.look = look

    def paint(self, canvas: Canvas) -> None:
        # A recessed bevel just inside a raised bevel makes a ridge.
        self.look.raise_box(canvas, self.box)
        self.look.recess_box(canvas, self.box.inset(2, 1))
        visible_text, text_box, cursor = self.visible()
        canvas.text(self.font, visible_text, text_box.origin, TEXT)
        if not self.text:
            hint = self.font.shortened(self.placeholder, text_box.width - cursor.width)
            canvas.text(self.font, hint, Point(cursor.right, text_box.y), self.look.heading)
        if self.focused:
            canvas.remap(cursor, COMPLEMENT)


class SliderGadget(Slider):
    """A solid knob that slides in a bevelled box, to show and set the value of `span`."""

    def __init__(self, look: Look, size: Size, span: BoundedValue, *, vertical: bool) -> None:
        super().__init__(size, span, vertical=vertical, shortest_knob=4)
        self.look = look

    @property
    def track(self) -> Box:
        return self.box.inset(4, 2)

    def paint(self, canvas: Canvas) -> None:
        self.look.raise_box(canvas, self.box)
        canvas.fill(self.knob, TEXT)


class _ListLines(ListBox):
    """The part of a `ListView` that shows the lines."""

    def __init__(
        self, look: Look, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> None:
        super().__init__(look.font, columns, line_count, choose)
        self.look = look

    def paint(self, canvas: Canvas) -> None:
        self.look.raise_box(canvas, self.box)
        if self.focused:
            canvas.outline(self.box, ACCENT, side=2, top=1)
        self.paint_titles(canvas, self.look.heading)
        for index, line in self.lines.items():
            line_box = self.line_box(index)
            if index == self.selected:
                canvas.fill(line_box, ACCENT)
                pen = self.look.dark
            elif line.stands_out:
                pen = self.look.heading
            else:
                pen = TEXT
            self.paint_cells(canvas, line.cells, line_box, pen)


class _ListArrow(RaisedButton):
    """A button that scrolls a `ListView` by one line, again and again while held. `step` is -1 for up, or 1."""

    repeats = True

    def __init__(self, look: Look, top_line: BoundedValue, step: int) -> None:
        super().__init__(look, _LIST_ARROW_SIZE, lambda: top_line.move_by(step))
        up_arrow = _symbol("arrow")
        down_arrow = up_arrow[::-1]
        self._arrow = sprite(up_arrow if step < 0 else down_arrow)

    def paint_face(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._arrow, self.box)


class ListView(Row):
    """A list that shows `line_count` lines at a time, with a slider and two arrows at its right.

    It starts empty, and is filled through `lines.show`. `choose` is called with the index of the line that the player
    chooses.
    """

    def __init__(
        self, look: Look, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> None:
        self.lines = _ListLines(look, columns, line_count, choose)
        top_line = self.lines.top
        slider_size = Size(_LIST_ARROW_SIZE.width, self.lines.size.height - 2 * _LIST_ARROW_SIZE.height)
        scroller = Column(
            SliderGadget(look, slider_size, top_line, vertical=True),
            _ListArrow(look, top_line, step=-1),
            _ListArrow(look, top_line, step=1),
        )
        scroller.stretches = False
        super().__init__(self.lines, scroller)


class TextPage(Control):
    """A long text for reading, which the wheel and the keys scroll.

    `top.value` is the index of the first line in view, and `top.page` is the number of lines in view.
    """

    focusable = True

    def __init__(self, look: Look, lines: Sequence[str], width: int, top: BoundedValue) -> None:
        self._line_height = look.font.height + 1
        super().__init__(Size(width, top.page * self._line_height))
        self._look = look
        self.lines = lines
        self.top = top

    def wheel(self, event: Wheel) -> None:
        self.top.move_by(_LINES_PER_WHEEL_NOTCH * event.y)

    def key(self, event: KeyDown) -> bool:
        page = self.top.page - 1  # One line of the old page stays in view.
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "space": page,
            "home": -len(self.lines),
            "end": len(self.lines),
        }
        self.top.move_by(steps.get(event.key, 0))
        return event.key in steps

    def paint(self, canvas: Canvas) -> None:
        first = self.top.value
        for row, line in enumerate(self.lines[first : first + self.top.page]):
            pen = self._look.heading if _is_heading(line) else TEXT
            canvas.text(self._look.font, line, Point(self.box.x, self.box.y + row * self._line_height), pen)


def _is_heading(line: str) -> bool:
    """Return whether the line has only capital letters and spaces."""
    return line.isupper() and line.replace(" ", "").isalpha()


def label(look: Look, text: str, *, heading: bool = False, align: Align = Align.START, min_width: int = 0) -> Label:
    """Return fixed text in the look's font. A `heading` is drawn in the pen that stands out."""
    pen = look.heading if heading else TEXT
    return Label(look.font, text, pen, align=align, min_width=min_width)


def form(look: Look, gadgets: Mapping[str, Widget]) -> Table:
    """Return a table with a row for each gadget, and the gadget's name to the left of it."""
    rows = [(label(look, name, heading=True), gadget) for name, gadget in gadgets.items()]
    return Table(rows, (Align.END, Align.START), gap=Size(8, 2))


def well(look: Look, content: Widget, align: Align = Align.CENTRE) -> Padded:
    """Return the content inside a recessed box."""
    return Padded(content, margins(12, 4), look.recess_box, align=align)


def button_row(look: Look, commands: Commands) -> Row:
    """Return a button for each label and its command, spread over the width that the row is given."""
    buttons = [TextButton(look, name, command) for name, command in commands.items()]
    return Row(*buttons, gap=8, spread=True)
