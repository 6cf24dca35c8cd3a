"""Tabs: a row of buttons that choose what a dialog shows below them."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import Any, Generic, TypeVar

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Row

T = TypeVar("T")


class Tabs(Row, Generic[T]):
    """Has a button for each value in `labels`. The button of the chosen value stays pushed in."""

    def __init__(
        self, widgets: WidgetFactory[Any], labels: Mapping[T, str], chosen: T, on_change: Callable[[T], None]
    ) -> None:
        self.chosen = chosen
        self._widgets = widgets
        self._on_change = on_change
        self._buttons = {
            value: widgets.small_button(label, partial(self._choose, value), letters=len(label))
            for value, label in labels.items()
        }
        super().__init__(*self._buttons.values(), gap=widgets.gap.width // 2)

    def step(self, step: int) -> None:
        """Choose the tab that lies `step` places to the right, going round at the ends."""
        values = list(self._buttons)
        self._choose(values[(values.index(self.chosen) + step) % len(values)])

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        button = self._buttons[self.chosen]
        if not button.enabled:
            return
        # A button's own `pressed` belongs to the mouse, so a blank copy is pushed in.
        pushed_in = copy(button)
        pushed_in.pressed = True
        pushed_in.label = ""
        pushed_in.paint(canvas)
        # In DOS a pushed button is hard to tell from the others, so the tab also gets the dark paper of a chart.
        self._widgets.paint_chart_paper(canvas, button.box)
        canvas.text_centred(self._widgets.font, button.label, button.box, self._widgets.chart_pens.words)

    def _choose(self, value: T) -> None:
        if value != self.chosen:
            self.chosen = value
            self._on_change(value)
