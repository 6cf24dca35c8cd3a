"""Both games in one window. The one that is not in front waits as it was left."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from retro_minefield.app.app import App
from retro_minefield.field.record import Record
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import Event, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame, Request, SwitchGame


class GameSwitcher:
    def __init__(
        self, first: App, home: Path, seed: int | None, overrides: Mapping[str, Any] | None = None, *, read_only: bool
    ) -> None:
        """`overrides` are the switches of this run that the other game gets too."""
        self.front, self._overrides = first, overrides or {}
        self._behind: App | None = None
        self._home, self._seed, self._read_only = home, seed, read_only

    @property
    def title(self) -> str:
        return self.front.title

    @property
    def display_size(self) -> Size:
        return self.front.display_size

    @property
    def window_shape(self) -> WindowShape:
        return self.front.window_shape

    def icon(self) -> Image.Image:
        return self.front.icon()

    @property
    def finished(self) -> bool:
        return self.front.finished

    @property
    def requests(self) -> list[Request]:
        return self.front.requests

    def handle(self, event: Event, now: int) -> None:
        self.front.handle(event, now)
        if self.front.shows_screen_behind and not self._behind:
            self._behind = self._other_game()
            self._behind.tick(now)
        if self.finished and self._behind:
            self._behind.handle(WindowEvent.CLOSED, now)
        elif any(isinstance(request, SwitchGame) for request in self.requests):
            self.requests.clear()
            record, self.front.for_the_other_game = self.front.for_the_other_game, None
            self._switch()
            for arrival in (WindowEvent.FOCUS_LOST, WindowEvent.POINTER_LEFT, WindowEvent.SHOWN):
                self.front.handle(arrival, now)
            if record:
                self.front.watch(record)

    def tick(self, now: int) -> None:
        self.front.tick(now)

    def wake_at(self) -> int | None:
        return self.front.wake_at()

    def frame(self) -> Frame:
        frame = self.front.frame()
        return (
            frame._replace(behind=self._behind.picture()) if self._behind and self.front.shows_screen_behind else frame
        )

    def watch(self, record: Record) -> None:
        """In the game that it was played in."""
        if record.rules.game != self.front.title.lower():
            self._switch()
        self.front.referee.look_back(record)

    def rescue(self) -> None:
        for app in (self.front, self._behind):
            if app:
                app.rescue()

    def _switch(self) -> None:
        self.front, self._behind = self._behind or self._other_game(), self.front

    def _other_game(self) -> App:
        # Imported only now, so that each game starts without loading the other.
        from retro_minefield.minefield.app import Minefield
        from retro_minefield.minerva.app import Minerva

        other = Minerva if isinstance(self.front, Minefield) else Minefield
        app = other(self._home, self._overrides, Dealer(self._seed), read_only=self._read_only)
        if not self.front.games.writes:
            app.allow_writing(False)
        return app
