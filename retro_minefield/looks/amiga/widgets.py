"""The Amiga's widget factory.

A dialog that both games have is written once, against the `WidgetFactory` protocol. Minefield passes it this factory,
so that it comes out made of Amiga *gadgets* (widgets) and drawn in Amiga *pens* (palette indices).
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from retro_minefield.looks.amiga.gadgets import (
    Checkbox,
    ListView,
    SliderGadget,
    StringGadget,
    TextButton,
    button_row,
    label,
)
from retro_minefield.looks.amiga.look import ACCENT, TEXT, Look
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.radio import RadioRow
from retro_minefield.looks.amiga.window import Window, framed_dialog
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.widgetfactory import ChartPens
from retro_minefield.screen.widgets.base import Callback, Commands, Widget, nothing
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import BoundedValue
from retro_minefield.screen.widgets.textfield import is_digit

T = TypeVar("T")


class AmigaWidgets:
    """Makes the parts of a dialog for one release of the desktop (`look`) and one resolution (`mode`).

    A `letters` argument is a minimum width, in characters.
    """

    gap = Size(8, 4)
    """The usual space between the parts of a dialog."""

    def __init__(self, look: Look, mode: ScreenMode) -> None:
        self._look = look
        self.font = look.font
        self.pixel = Size(2 * mode.zoom_x // mode.zoom_y, 1)
        """The smallest patch of pixels that looks square. Before any zoom, a pixel is twice as tall as it is wide."""
        # A chart's line is black where text is black. Workbench 1.3 has white text on blue, and uses the accent.
        line_pen = look.dark if look.dark == TEXT else ACCENT
        self.chart_pens = ChartPens(words=TEXT, dots=look.light, line=line_pen, alarm=ACCENT)
        self.room = Size(mode.size.width, mode.size.height - look.bar_height)
        """The largest size that a dialog can have: the screen without its title bar."""

    def label(self, text: str, *, heading: bool = False, letters: int = 0) -> Label:
        return label(self._look, text, heading=heading, min_width=letters * self.font.width("0"))

    def small_button(self, text: str, command: Callback | None, letters: int) -> TextButton:
        return TextButton(self._look, text, command, letters=letters)

    def checkbox(self, text: str, on: bool) -> Checkbox:
        return Checkbox(self._look, text, on)

    def choice(self, choices: Mapping[T, str], value: T) -> RadioRow[T]:
        return RadioRow(self._look, choices, value)

    def number_box(self, value: int, digits: int) -> StringGadget:
        return StringGadget(self._look, str(value), digits, is_digit)

    def slider(self, width: int, span: BoundedValue) -> SliderGadget:
        return SliderGadget(self._look, Size(width, self.font.height + 4), span, vertical=False)

    def list_box(
        self, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> tuple[ListBox, Widget]:
        """Return the list to fill with lines, and the widget to lay out, which is that list with its scroller."""
        view = ListView(self._look, columns, line_count, choose)
        return view.lines, view

    def paint_chart_paper(self, canvas: Canvas, box: Box) -> None:
        """Paint the background of a chart."""
        self._look.recess_box(canvas, box)

    def dialog(
        self, title: str, *parts: Widget, answers: Commands, default: int = 0, hides_game: bool = False
    ) -> Window:
        """Return a window with the parts in a column, above a button for each answer.

        Return gives the answer whose index is `default`. Escape and the close gadget give the last answer.
        """
        commands = [command or nothing for command in answers.values()]
        buttons = button_row(self._look, answers)
        window = framed_dialog(self._look, title, [*parts, buttons], accept=commands[default], cancel=commands[-1])
        window.hides_others = hides_game
        return window
