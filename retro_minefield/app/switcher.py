"""Several games in one window. One game is in front, and the others wait as they were left."""

import pkgutil
from collections.abc import Callable

from PIL import Image

from retro_minefield.app.app import App, GameSwitch
from retro_minefield.field.record import Record
from retro_minefield.referee.dealer import Dealer
from retro_minefield.registry import GAMES, GameId, GameInfo, other_games
from retro_minefield.screen.events import Event, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame, Request

_ARRIVAL = (WindowEvent.FOCUS_LOST, WindowEvent.POINTER_LEFT, WindowEvent.SHOWN)
"""A game that comes to the front gets these events, so that it forgets held buttons and where the pointer was."""


def app_class_of(game: GameInfo) -> type[App]:
    """Import a game, and return its subclass of `App`."""
    app_class: type[App] = pkgutil.resolve_name(game.app_class)
    return app_class


class GameSwitcher:
    """The `Program` that the window runs. It passes everything to the game in front, and starts others on request."""

    def __init__(self, first: App, seed: int | None = None) -> None:
        """The games that are started later share the first game's profile, and deal from this seed."""
        self.front = first
        self._seed = seed
        self._apps = {first.game_id: first}

    @property
    def title(self) -> str:
        return self.front.title

    @property
    def display_size(self) -> Size:
        return self.front.display_size

    @property
    def window_shape(self) -> WindowShape:
        return self.front.window_shape

    @property
    def finished(self) -> bool:
        return self.front.finished

    @property
    def requests(self) -> list[Request]:
        return self.front.requests

    def icon(self) -> Image.Image:
        return self.front.icon()

    def handle(self, event: Event, now: int) -> None:
        self.front.handle(event, now)
        if self.front.finished:
            for app in self._apps.values():
                if not app.finished:
                    app.handle(WindowEvent.CLOSED, now)
        elif self.front.switch_request:
            self._switch(self.front.switch_request, now)
        elif self.front.shows_screen_behind and self._id_behind not in self._apps:
            # Minefield's screen has been dragged down, and shows another game. It starts here, so `frame` only draws.
            self._app(self._id_behind).tick(now)

    def tick(self, now: int) -> None:
        self.front.tick(now)

    def wake_at(self) -> int | None:
        return self.front.wake_at()

    def frame(self) -> Frame:
        frame = self.front.frame()
        if self.front.shows_screen_behind and self._id_behind in self._apps:
            return frame._replace(behind=self._apps[self._id_behind].picture())
        return frame

    def start_with_replay(self, record: Record) -> None:
        """Show a replay in the game that it was played in. Call this before the window opens."""
        self.front = self._app(record.rules.game)
        self.front.referee.watch(record)

    def rescue(self) -> None:
        """Let every game save what it can, after an unexpected exception."""
        for app in self._apps.values():
            app.rescue()

    @property
    def _id_behind(self) -> GameId:
        return other_games(self.front.game_id)[0].id

    def _switch(self, request: GameSwitch, now: int) -> None:
        self.front.switch_request = None
        self.front.requests.clear()  # Otherwise the window would carry them out when this game comes back.
        self.front = self._app(request.game_id)
        for event in _ARRIVAL:
            self.front.handle(event, now)
        if request.replay:
            self.front.referee.watch(request.replay)

    def _app(self, game_id: GameId) -> App:
        """Return a game, which is started the first time that it is needed."""
        if game_id not in self._apps:
            start: Callable[..., App] = app_class_of(GAMES[game_id])
            self._apps[game_id] = start(self.front.profile, Dealer(self._seed))
        return self._apps[game_id]
