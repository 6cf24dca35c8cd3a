"""The interface through which a dialog gets its widgets without knowing their style.

Each "look", such as the Amiga's or DOS's, implements `WidgetFactory`. So a dialog that the games share is written
once, and each game draws it in its own look.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgets.base import Callback, Commands, Widget
from retro_minefield.screen.widgets.button import Button, Toggle
from retro_minefield.screen.widgets.choice import ChoiceRow
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.listbox import ListBox, ListColumn
from retro_minefield.screen.widgets.slider import BoundedValue, Slider
from retro_minefield.screen.widgets.textfield import TextField

T = TypeVar("T")
D_co = TypeVar("D_co", covariant=True)
"""A look's own class of dialog."""


class ChartPens(NamedTuple):
    """The pens, or palette indices, in which a look draws charts and progress bars."""

    words: int
    """The pen for text and axes."""
    dots: int
    """The pen for points of data, and for filled bars."""
    line: int
    """The pen for a line through the data."""
    alarm: int
    """The pen for what must stand out most."""


class WidgetFactory(Protocol[D_co]):
    """Makes widgets and dialogs in the style of one look, and gives the measurements that a layout needs."""

    font: ScreenFont
    room: Size
    """The space that is available for a dialog."""
    gap: Size
    """The usual space between widgets."""
    pixel: Size
    """The smallest patch that looks square. A single pixel of an emulated screen may be tall or wide."""
    chart_pens: ChartPens

    def label(self, text: str, *, heading: bool = False, letters: int = 0) -> Label:
        """Return a label that is at least `letters` characters wide, which leaves room for its text to change."""

    def small_button(self, text: str, command: Callback | None, letters: int) -> Button:
        """Return a button with room for `letters` characters, which calls `command`. None disables the button."""

    def checkbox(self, text: str, on: bool) -> Toggle: ...

    def choice(self, choices: Mapping[T, str], value: T) -> ChoiceRow[T]:
        """Return a row of radio buttons, with `value` chosen. `choices` maps each value to its label."""

    def number_box(self, value: int, digits: int) -> TextField:
        """Return a text field that starts with `value`, and accepts up to `digits` digits."""

    def slider(self, width: int, span: BoundedValue) -> Slider:
        """Return a horizontal slider, `width` pixels wide, that changes the value of `span`."""

    def list_box(
        self, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> tuple[ListBox, Widget]:
        """Return a list that shows `line_count` lines at a time, and calls `choose` with the index of a chosen line.

        The result is a pair: the list itself, to fill with lines, and the list with its scroll bar, to lay out.
        """

    def paint_chart_paper(self, canvas: Canvas, box: Box) -> None:
        """Paint the background of a chart."""

    def dialog(self, title: str, *parts: Widget, answers: Commands, default: int = 0, hides_game: bool = False) -> D_co:
        """Return a dialog that shows the parts from top to bottom, and then a button for each answer.

        Return chooses the answer whose index is `default`, and Escape chooses the last answer. With `hides_game`, the
        look hides the game's other windows or its note while the dialog is open.
        """
