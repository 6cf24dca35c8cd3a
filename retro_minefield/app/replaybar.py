"""The controls of a replay."""

from typing import Any

from retro_minefield.field.clock import SECOND
from retro_minefield.referee.replay import LEAD_IN, Replay
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Row
from retro_minefield.screen.widgets.slider import BoundedValue

_LEAP = 10 * SECOND
_SPEEDS = {0.25: "1/4", 0.5: "1/2"}


def replay_keys(replay: Replay, take_over: Callback) -> dict[str, Callback]:
    return {
        "space": replay.toggle,
        "return": replay.toggle,
        "left": lambda: replay.step(-1),
        "right": lambda: replay.step(1),
        "up": lambda: replay.change_speed(1),
        "down": lambda: replay.change_speed(-1),
        "pageup": lambda: replay.seek(replay.position - _LEAP),
        "pagedown": lambda: replay.seek(replay.position + _LEAP),
        "home": lambda: replay.seek(-LEAD_IN),
        "end": lambda: replay.seek(replay.length),
        "insert": take_over,
    }


class ReplayBar(Row):
    def __init__(
        self, kit: WidgetFactory[Any], width: int, replay: Replay, take_over: Callback, close: Callback
    ) -> None:
        self._replay, button = replay, kit.small_button
        length = replay.length + LEAD_IN
        self.span = BoundedValue(length, max(1, length // 10), on_change=lambda: replay.seek(self.span.value - LEAD_IN))
        self._play = button("Pause", replay.toggle, 5)
        self._speed = button("x1", lambda: replay.change_speed(1, wrapping=True), 3)
        left = (button("<", lambda: replay.step(-1), 1), self._play, button(">", lambda: replay.step(1), 1))
        right = (self._speed, button("Take over", take_over, 9), button("Close", close, 5))
        spare = width - Row(*left, *right, gap=2).size.width - 2
        self.slider = kit.slider(max(40, spare), self.span)
        super().__init__(*left, self.slider, *right, gap=2)
        self.follow()

    def follow(self) -> None:
        replay = self._replay
        self.span.value = int(replay.position) + LEAD_IN
        self._play.label = "Pause" if replay.playing else "Play"
        self._speed.label = _SPEEDS.get(replay.speed, f"x{replay.speed:g}")
