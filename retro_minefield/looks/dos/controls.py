"""The controls of the DOS interface: buttons, text boxes, checkboxes, lists and scroll bars.

The base classes in `screen.widgets` supply most of the behaviour, and the classes here add a size and a `paint`. A
*pen* is an index into the palette. A `BoundedValue` is a value between 0 and a maximum, which several controls can
share.
"""

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.style import BLACK, BLUE, DARK_GREY, GREY, LIGHT_GREEN, WHITE, YELLOW
from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.sprite import Sprite, art, sprite
from retro_minefield.screen.widgets.base import Callback, Widget, nothing
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Align, Padded
from retro_minefield.screen.widgets.listbox import ListBox
from retro_minefield.screen.widgets.slider import BoundedValue, Slider
from retro_minefield.screen.widgets.textfield import Filter, TextField, is_printable

_PUSH_BUTTON_MIN_WIDTH = 80
_PUSH_BUTTON_HEIGHT = 28
_PUSH_BUTTON_PADDING = 24
_SMALL_BUTTON_HEIGHT = 21
_SMALL_BUTTON_PADDING = 14

CHOICE_HEIGHT = 20
"""The height of the line that a radio button or a checkbox has."""
_CHECKBOX_SIZE = Size(16, 16)
_CHECKBOX_LABEL_OFFSET = Point(24, 3)
CHOICE_EXTRA_WIDTH = 28
"""How much wider the line of a radio button or a checkbox is than its label."""

_TEXT_BOX_MARGINS = Margins(left=5, top=3, right=3, bottom=1)
_SCROLL_BAR_THICKNESS = 20


def symbol(name: str, pen: int = BLACK) -> Sprite:
    """Return a small picture, such as the tick or an arrow, with its ink in the given pen."""
    return sprite(art("minerva/symbols")[name], {"#": pen})


def label(text: str, pen: int = BLACK, *, align: Align = Align.START, letters: int = 0) -> Label:
    """Return fixed text that has room for at least `letters` characters."""
    font = style.font()
    return Label(font, text, pen, align=align, min_width=font.width("n" * letters))


def well(content: Widget, paper: int = GREY) -> Padded:
    """Return the content inside a sunken box that is filled with the pen `paper`."""
    return Padded(content, margins(10, 8), lambda canvas, box: style.paint_sunken(canvas, box, paper))


class _BevelledButton(Button):
    """The base of the buttons that stand out, and sink while they are pressed."""

    def paint_bevel(self, canvas: Canvas, box: Box, depth: int) -> Box:
        """Paint the blank button and return the box for its label, which a press moves down and to the right."""
        style.paint_outlined(canvas, box, depth)
        if not self.pressed:
            return box
        style.paint_sunken(canvas, box.inset(1, 1), depth=depth)
        return box.moved(1, 1)

    def paint_label(self, canvas: Canvas, face: Box) -> None:
        """Paint the label in black. On a disabled button it is dark grey, and looks cut into the button."""
        box = face.moved(0, 1)
        if not self.enabled:
            canvas.text_centred(style.font(), self.label, box.moved(1, 1), WHITE)
        canvas.text_centred(style.font(), self.label, box, BLACK if self.enabled else DARK_GREY)


class PushButton(_BevelledButton):
    """The full-size button of a dialog."""

    focusable = True
    return_presses = True
    is_default = False
    """True for the button that Return presses by default, which has a thicker outline."""

    def __init__(self, text: str, command: Callback | None = nothing) -> None:
        width = max(_PUSH_BUTTON_MIN_WIDTH, style.font().width(text) + _PUSH_BUTTON_PADDING)
        super().__init__(Size(width, _PUSH_BUTTON_HEIGHT), command)
        self.label = text

    def paint(self, canvas: Canvas) -> None:
        if self.is_default:
            canvas.outline(self.box, BLACK)
        face = self.paint_bevel(canvas, self.box.inset(1, 1), depth=2)
        self.paint_label(canvas, face)
        if self.focused:
            style.paint_focus_dots(canvas, face.inset(5, 4))


class SmallButton(_BevelledButton):
    """A low button with room for at least `letters` characters. It takes no focus unless it is made `focusable`."""

    def __init__(self, text: str, command: Callback | None, letters: int = 5) -> None:
        width = style.font().width(text.ljust(letters)) + _SMALL_BUTTON_PADDING
        super().__init__(Size(width, _SMALL_BUTTON_HEIGHT), command)
        self.label = text

    def paint(self, canvas: Canvas) -> None:
        face = self.paint_bevel(canvas, self.box, depth=1)
        self.paint_label(canvas, face)
        if self.focused:
            style.paint_focus_dots(canvas, face.inset(3, 2))


class ArrowButton(_BevelledButton):
    """The arrow at an end of a horizontal scroll bar. It moves the span by `step`, again and again while held."""

    repeats = True

    def __init__(self, span: BoundedValue, step: int) -> None:
        super().__init__(Size(_SCROLL_BAR_THICKNESS, _SCROLL_BAR_THICKNESS), lambda: span.move_by(step))
        self._arrow = symbol("right" if step > 0 else "left")

    def paint(self, canvas: Canvas) -> None:
        face = self.paint_bevel(canvas, self.box, depth=1)
        canvas.stamp_centred(self._arrow, face)


class TextBox(TextField):
    """A black box for one line of text, of at most `limit` characters that pass the filter `accepts`."""

    def __init__(self, text: str, limit: int, accepts: Filter = is_printable) -> None:
        font = style.font()
        super().__init__(font, font.width("n" * limit), _TEXT_BOX_MARGINS, text, limit, accepts)

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, BLACK)
        # While the text is selected, `cursor` is the box around the whole selection.
        visible_text, text_box, cursor = self.visible()
        if self.focused and self.selected:
            canvas.fill(cursor.moved(0, -1), BLUE)
        elif self.focused:
            underline = Box(cursor.x, cursor.bottom - 3, cursor.width, 2)
            canvas.fill(underline, WHITE)
        canvas.text(self.font, visible_text, text_box.origin, WHITE)


class DosCheckbox(Toggle):
    """A white square that shows a tick while it is on, with a label to its right."""

    focusable = True

    def __init__(self, text: str, on: bool) -> None:
        super().__init__(Size(style.font().width(text) + CHOICE_EXTRA_WIDTH, CHOICE_HEIGHT), on)
        self.label = text

    def paint(self, canvas: Canvas) -> None:
        square = self.box._replace(width=_CHECKBOX_SIZE.width).centred(_CHECKBOX_SIZE)
        style.paint_sunken(canvas, square, WHITE)
        if self.on:
            canvas.stamp_centred(symbol("tick"), square)
        canvas.text(style.font(), self.label, self.box.moved(*_CHECKBOX_LABEL_OFFSET).origin, BLACK)
        if self.focused:
            around_label = self.box.within(Margins(left=_CHECKBOX_LABEL_OFFSET.x - 3, top=1, right=0, bottom=0))
            style.paint_focus_dots(canvas, around_label)


class DosListBox(ListBox):
    """A black list with green column titles, whose selected line is yellow on blue."""

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, BLACK)
        self.paint_titles(canvas, LIGHT_GREEN)
        for index, line in self.lines.items():
            line_box = self.line_box(index)
            if index == self.selected:
                canvas.fill(line_box, BLUE)
                if self.focused:
                    style.paint_focus_dots(canvas, line_box, WHITE)
                pen = YELLOW
            elif line.stands_out:
                pen = WHITE
            else:
                pen = GREY
            self.paint_cells(canvas, line.cells, line_box, pen)


class ScrollBar(Slider):
    """A square knob on a chequered track, which shows and sets the value of `span`. It has no arrows of its own."""

    def __init__(self, length: int, span: BoundedValue, *, vertical: bool = False, focusable: bool = True) -> None:
        size = Size(_SCROLL_BAR_THICKNESS, length) if vertical else Size(length, _SCROLL_BAR_THICKNESS)
        super().__init__(size, span, vertical=vertical, shortest_knob=_SCROLL_BAR_THICKNESS)
        self.focusable = focusable

    def knob_length(self) -> int:
        """Return a fixed length, since this knob does not grow to show how much of the whole is in view."""
        return _SCROLL_BAR_THICKNESS

    def paint(self, canvas: Canvas) -> None:
        canvas.pattern(self.box, DARK_GREY, CHECKERBOARD)
        canvas.outline(self.box, BLACK)
        style.paint_outlined(canvas, self.knob, depth=2)
        if self.focused:
            style.paint_focus_dots(canvas, self.knob.inset(5, 5))
