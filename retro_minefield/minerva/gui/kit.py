from collections.abc import Callable, Mapping, Sequence

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import CheckBox, ScrollBar, SmallButton, Table, TextBox, label
from retro_minefield.minerva.gui.dialog import Dialog
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.kit import ChartPens
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.layout import Row
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import Span
from retro_minefield.screen.widgets.textfield import is_digit


class DosKit:
    gap, pixel = Size(8, 8), Size(1, 1)
    chart_pens = ChartPens(style.GREY, style.LIGHT_GREEN, style.YELLOW, style.LIGHT_RED)
    room = style.SCREEN

    def __init__(self) -> None:
        self.font = style.font()

    def label(self, text: str, *, heading: bool = False, letters: int = 0) -> Label:
        return label(text, style.BLUE if heading else style.BLACK, letters=letters)

    def small_button(self, text: str, command: Command, letters: int) -> SmallButton:
        return SmallButton(text, command, letters)

    def checkbox(self, text: str, on: bool) -> CheckBox:
        return CheckBox(text, on)

    def number_box(self, value: int, digits: int) -> TextBox:
        return TextBox(str(value), digits, is_digit)

    def slider(self, width: int, span: Span) -> ScrollBar:
        return ScrollBar(width, span, focusable=False)

    def list_box(
        self, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> tuple[ListBox, Widget]:
        table = Table(self.font, columns, line_count, choose)
        return table, Row(table, ScrollBar(table.size.height, table.top, vertical=True, focusable=False))

    def paint_chart_paper(self, canvas: Canvas, box: Box) -> None:
        style.sunken(canvas, box, style.BLACK)

    def dialog(
        self, title: str, *parts: Widget, answers: Mapping[str, Command], default: int = 0, hides_game: bool = False
    ) -> Dialog:
        """A paused field hides itself, which leaves only its note to hide."""
        dialog = Dialog(title, *parts, answers=answers, default=default)
        dialog.hides_note = hides_game
        return dialog
