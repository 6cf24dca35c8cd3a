"""Both games in one window. The one that is not in front waits as it was left."""

from pathlib import Path

from retro_minefield.screen.events import Event, WindowEvent
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame, Program, Request, SwitchGame


class Switchboard:
    def __init__(self, first: Program, home: Path, *, read_only: bool) -> None:
        self.front = first
        self._behind: Program | None = None
        self._home, self._read_only = home, read_only

    @property
    def title(self) -> str:
        return self.front.title

    @property
    def display_size(self) -> Size:
        return self.front.display_size

    @property
    def finished(self) -> bool:
        return self.front.finished

    @property
    def requests(self) -> list[Request]:
        return self.front.requests

    def handle(self, event: Event, now: int) -> None:
        self.front.handle(event, now)
        if any(isinstance(request, SwitchGame) for request in self.requests):
            self.requests.clear()
            self.front, self._behind = self._behind or self._other_game(), self.front
            for forgetting in (WindowEvent.FOCUS_LOST, WindowEvent.POINTER_LEFT):
                self.front.handle(forgetting, now)

    def tick(self, now: int) -> None:
        self.front.tick(now)

    def wake_at(self, now: int) -> int | None:
        return self.front.wake_at(now)

    def frame(self, now: int) -> Frame:
        return self.front.frame(now)

    def _other_game(self) -> Program:
        # Imported only now, so that each game starts without loading the other.
        from retro_minefield.minefield.app import Minefield
        from retro_minefield.minerva.app import Minerva

        other = Minerva if isinstance(self.front, Minefield) else Minefield
        return other(self._home, read_only=self._read_only)
