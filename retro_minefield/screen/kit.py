"""The parts of a dialog, so that one that both games have is built once and drawn in the style of each."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.text import Font
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import Slider, Span
from retro_minefield.screen.widgets.textfield import TextField

D_co = TypeVar("D_co", covariant=True)


class ChartPens(NamedTuple):
    words: int
    dots: int
    line: int
    alarm: int


class Kit(Protocol[D_co]):
    font: Font
    room: Size
    """For a dialog."""
    gap: Size
    """The usual space between parts."""
    pixel: Size
    """The smallest patch that looks square."""
    chart_pens: ChartPens

    def label(self, text: str, *, heading: bool = False, letters: int = 0) -> Label: ...

    def small_button(self, text: str, command: Command, letters: int) -> Button: ...

    def checkbox(self, text: str, on: bool) -> Toggle: ...

    def number_box(self, value: int, digits: int) -> TextField: ...

    def slider(self, width: int, span: Span) -> Slider: ...

    def list_box(
        self, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> tuple[ListBox, Widget]:
        """The list, and the whole of it with its scroller."""

    def paint_chart_paper(self, canvas: Canvas, box: Box) -> None: ...

    def dialog(
        self, title: str, *parts: Widget, answers: Mapping[str, Command], default: int = 0, hides_game: bool = False
    ) -> D_co:
        """Return gives the `default` answer, and Escape the last."""
