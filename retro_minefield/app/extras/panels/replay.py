"""Watch Replay (F9): the controls of a replay."""

from collections.abc import Mapping
from typing import Any

from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.note import Note
from retro_minefield.field.clock import SECOND
from retro_minefield.field.highlights import Highlights
from retro_minefield.referee.referee import Referee
from retro_minefield.referee.replay import LEAD_IN, Replay
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Row
from retro_minefield.screen.widgets.slider import BoundedValue

_LEAP = 10 * SECOND
_SPEED_LABELS = {0.25: "1/4", 0.5: "1/2"}
_GAP = 2
_NARROWEST_SLIDER = 40


class ReplayPanel(Panel):
    """Plays, pauses and seeks the replay on the screen. Closing the panel returns to the player's own game."""

    def __init__(self, referee: Referee, replay: Replay, close: Callback) -> None:
        super().__init__(referee)
        self._replay = replay
        self._close = close
        self._bar: ReplayBar | None = None
        """The controls, once the game has drawn the note."""
        self.note = Note("Replay", strip=self._build_bar)

    @property
    def still_applies(self) -> bool:
        return self.referee.replay is self._replay

    @property
    def highlights(self) -> Highlights:
        return self._replay.highlights

    @property
    def pointer(self) -> tuple[int, int] | None:
        return self._replay.pointer

    def keys(self) -> Mapping[str, Callback]:
        replay = self._replay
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
            "insert": self.referee.take_over,
        }

    def follow_referee(self) -> None:
        if self._bar:
            self._bar.follow_replay()

    def on_close(self) -> None:
        self.referee.return_to_game()

    def _build_bar(self, widgets: WidgetFactory[Any], width: int) -> Widget:
        self._bar = ReplayBar(widgets, width, self._replay, self.referee.take_over, self._close)
        return self._bar


class ReplayBar(Row):
    """A row of buttons, with a slider that takes the width that they leave."""

    def __init__(
        self, widgets: WidgetFactory[Any], width: int, replay: Replay, take_over: Callback, close: Callback
    ) -> None:
        self._replay = replay
        length = replay.length + LEAD_IN
        self.span = BoundedValue(length, page=max(1, length // 10), on_change=self._seek)
        self._play_button = widgets.small_button("Pause", replay.toggle, letters=5)
        self._speed_button = widgets.small_button("x1", lambda: replay.change_speed(1, wrapping=True), letters=3)
        self._back_button = widgets.small_button("<", lambda: replay.step(-1), letters=1)
        self._forward_button = widgets.small_button(">", lambda: replay.step(1), letters=1)
        left = [self._back_button, self._play_button, self._forward_button]
        right = [
            self._speed_button,
            widgets.small_button("Take over", take_over, letters=9),
            widgets.small_button("Close", close, letters=5),
        ]
        spare_width = width - Row(*left, *right, gap=_GAP).size.width - _GAP
        self.slider = widgets.slider(max(_NARROWEST_SLIDER, spare_width), self.span)
        super().__init__(*left, self.slider, *right, gap=_GAP)
        self.follow_replay()

    def follow_replay(self) -> None:
        """Move the slider, and relabel or disable the buttons, to match the replay."""
        replay = self._replay
        self.span.value = int(replay.position) + LEAD_IN
        self._back_button.enabled = replay.game.moves > 0
        self._forward_button.enabled = replay.game.moves < replay.record.game.moves
        self._play_button.label = "Pause" if replay.playing else "Play"
        self._speed_button.label = _SPEED_LABELS.get(replay.speed, f"x{replay.speed:g}")

    def _seek(self) -> None:
        self._replay.seek(self.span.value - LEAD_IN)
