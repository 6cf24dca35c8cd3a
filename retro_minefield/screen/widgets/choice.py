"""How a group of radio buttons behaves. Subclasses say where the buttons lie, and draw them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, KeyDown
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgets.base import Callback, Control, nothing

T = TypeVar("T")


class Choice(Control, Generic[T], ABC):
    """Several values, of which exactly one is chosen. `choices` maps each value to its label.

    The whole group is one control. A click or an arrow key sets `value` and calls `on_change`.
    """

    focusable = True
    key_steps: ClassVar[Mapping[str, int]]
    """The keys that choose the next value (1) or the previous value (-1), going round at the ends."""

    def __init__(self, size: Size, choices: Mapping[T, str], value: T, on_change: Callback = nothing) -> None:
        super().__init__(size)
        self.choices = choices
        self.value = value
        self.on_change = on_change

    @abstractmethod
    def box_of(self, value: T) -> Box:
        """Return the box that holds the radio button and the label of a value."""

    def choose(self, value: T) -> None:
        self.value = value
        self.on_change()

    def press(self, event: ButtonDown, now: int) -> None:
        for value in self.choices:
            if self.box_of(value).holds(event.point):
                self.choose(value)

    def key(self, event: KeyDown) -> bool:
        if event.key not in self.key_steps:
            return False
        values = list(self.choices)
        index = (values.index(self.value) + self.key_steps[event.key]) % len(values)
        self.choose(values[index])
        return True


class ChoiceRow(Choice[T]):
    """Radio buttons side by side. Left and Right choose, which leaves Up and Down to go from row to row."""

    key_steps: ClassVar[Mapping[str, int]] = {"left": -1, "right": 1}

    def __init__(self, font: ScreenFont, choices: Mapping[T, str], value: T, *, extra_width: int, height: int) -> None:
        """Each choice takes the width of its label and `extra_width`, which is for its button and the gap after it."""
        self._widths = [font.width(text) + extra_width for text in choices.values()]
        super().__init__(Size(sum(self._widths), height), choices, value)

    @abstractmethod
    def paint_choice(self, canvas: Canvas, value: T) -> None:
        """Draw the radio button and the label of one value."""

    def box_of(self, value: T) -> Box:
        index = list(self.choices).index(value)
        return self.box._replace(x=self.box.x + sum(self._widths[:index]), width=self._widths[index])

    def paint(self, canvas: Canvas) -> None:
        for value in self.choices:
            self.paint_choice(canvas, value)
