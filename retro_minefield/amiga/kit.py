from collections.abc import Callable, Mapping, Sequence

from retro_minefield.amiga.gadgets import Checkbox, ListView, SliderGadget, StringGadget, TextButton, button_row, label
from retro_minefield.amiga.look import ACCENT, TEXT, Look
from retro_minefield.amiga.modes import Mode
from retro_minefield.amiga.window import Window, framed_dialog
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.kit import ChartPens
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import Span
from retro_minefield.screen.widgets.textfield import is_digit


class AmigaKit:
    gap = Size(8, 4)

    def __init__(self, look: Look, mode: Mode) -> None:
        self._look, self.font = look, look.font
        self.pixel = Size(2 * mode.zoom_x // mode.zoom_y, 1)
        self.chart_pens = ChartPens(TEXT, look.light, look.dark if look.dark == TEXT else ACCENT, ACCENT)
        self.room = mode.size._replace(height=mode.size.height - look.bar_height)

    def label(self, text: str, *, heading: bool = False, letters: int = 0) -> Label:
        return label(self._look, text, heading=heading, min_width=letters * self.font.width("0"))

    def small_button(self, text: str, command: Command, letters: int) -> TextButton:
        return TextButton(self._look, text, command, letters=letters)

    def checkbox(self, text: str, on: bool) -> Checkbox:
        return Checkbox(self._look, text, on)

    def number_box(self, value: int, digits: int) -> StringGadget:
        return StringGadget(self._look, str(value), digits, is_digit)

    def slider(self, width: int, span: Span) -> SliderGadget:
        return SliderGadget(self._look, Size(width, self.font.height + 4), span, vertical=False)

    def list_box(
        self, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> tuple[ListBox, Widget]:
        view = ListView(self._look, columns, line_count, choose)
        return view.lines, view

    def paint_chart_paper(self, canvas: Canvas, box: Box) -> None:
        self._look.recess_box(canvas, box)

    def dialog(
        self, title: str, *parts: Widget, answers: Mapping[str, Command], default: int = 0, hides_game: bool = False
    ) -> Window:
        commands = list(answers.values())
        window = framed_dialog(
            self._look, title, [*parts, button_row(self._look, answers)], commands[default], commands[-1]
        )
        window.hides_others = hides_game
        return window
