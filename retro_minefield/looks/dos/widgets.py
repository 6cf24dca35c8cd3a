"""The widget factory of the DOS interface.

A dialog that both games have is written once, against the `WidgetFactory` protocol. Minerva passes it this factory, so
that it comes out made of DOS controls.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import DosCheckbox, DosListBox, ScrollBar, SmallButton, TextBox, label
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.looks.dos.radio import DosRadioRow
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.widgetfactory import ChartPens
from retro_minefield.screen.widgets.base import Callback, Commands, Widget
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Row
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import BoundedValue
from retro_minefield.screen.widgets.textfield import is_digit

T = TypeVar("T")


class DosWidgets:
    """Makes the parts of a dialog in the DOS style. A `letters` argument is a minimum width, in characters."""

    gap = Size(8, 8)
    """The usual space between the parts of a dialog."""
    pixel = Size(1, 1)
    """The smallest patch of pixels that looks square."""
    chart_pens = ChartPens(words=style.GREY, dots=style.LIGHT_GREEN, line=style.YELLOW, alarm=style.LIGHT_RED)
    """The palette indices that a chart is drawn with."""
    room = style.SCREEN
    """The largest size that a dialog can have."""

    def __init__(self) -> None:
        self.font = style.font()

    def label(self, text: str, *, heading: bool = False, letters: int = 0) -> Label:
        return label(text, style.BLUE if heading else style.BLACK, letters=letters)

    def small_button(self, text: str, command: Callback | None, letters: int) -> SmallButton:
        return SmallButton(text, command, letters)

    def checkbox(self, text: str, on: bool) -> DosCheckbox:
        return DosCheckbox(text, on)

    def choice(self, choices: Mapping[T, str], value: T) -> DosRadioRow[T]:
        return DosRadioRow(choices, value)

    def number_box(self, value: int, digits: int) -> TextBox:
        return TextBox(str(value), digits, is_digit)

    def slider(self, width: int, span: BoundedValue) -> ScrollBar:
        return ScrollBar(width, span, focusable=False)

    def list_box(
        self, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> tuple[ListBox, Widget]:
        """Return the list to fill with lines, and the widget to lay out, which is that list with its scroll bar."""
        lines = DosListBox(self.font, columns, line_count, choose)
        scroll_bar = ScrollBar(lines.size.height, lines.top, vertical=True, focusable=False)
        return lines, Row(lines, scroll_bar)

    def paint_chart_paper(self, canvas: Canvas, box: Box) -> None:
        """Paint the background of a chart."""
        style.paint_sunken(canvas, box, style.BLACK)

    def dialog(
        self, title: str, *parts: Widget, answers: Commands, default: int = 0, hides_game: bool = False
    ) -> Dialog:
        """Return a dialog with the parts in a column, above a button for each answer.

        Return gives the answer whose index is `default`, and Escape gives the last answer. A paused minefield hides
        itself, so `hides_game` has only to hide the note, the box of help or results over the game.
        """
        dialog = Dialog(title, *parts, answers=answers, default=default)
        dialog.hides_note = hides_game
        return dialog
