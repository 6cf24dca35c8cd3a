"""What stands on a game's screen: the game itself, perhaps a note beside it, and a stack of dialogs over both."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Generic, Protocol, TypeVar

from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.events import Event
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.kit import Kit
from retro_minefield.screen.mouse import Mouse
from retro_minefield.screen.program import Request, Warp
from retro_minefield.screen.widgets.base import Command, in_turn, nothing
from retro_minefield.screen.widgets.panel import Panel
from retro_minefield.screen.widgets.textfield import TextField


class Titled(Protocol):
    title: str
    panel: Panel


D = TypeVar("D", bound=Titled)


class Desk(ABC, Generic[D]):
    """Only the dialog on top takes input. Each look says what a dialog is, and where it goes."""

    def __init__(self, screen: Size, requests: list[Request]) -> None:
        self.mouse, self.cursor, self._requests = Mouse(), Cursor(screen), requests
        self.dialogs: list[D] = []

    @property
    @abstractmethod
    def pointer(self) -> Point | None: ...

    @property
    @abstractmethod
    def menu_is_open(self) -> bool: ...

    @abstractmethod
    def close_menu(self) -> None: ...

    @abstractmethod
    def panels_under_dialogs(self) -> list[Panel]:
        """From the front."""

    @abstractmethod
    def place(self, dialog: D) -> None: ...

    @abstractmethod
    def question(self, title: str, text: str, answers: Mapping[str, Command]) -> D:
        """The last answer is the harmless one, which Return and Escape give."""

    @abstractmethod
    def built(self, build: Callable[[Kit[D]], D]) -> D:
        """A dialog that both games have, made from this look's parts."""

    def open_built(self, build: Callable[[Kit[D]], D]) -> None:
        self.open(self.built(build))

    def replace(self, dialog: D) -> None:
        """The one on top."""
        self.place(dialog)
        self.dialogs[-1] = dialog

    def move_cursor(self, point: Point) -> None:
        self.cursor.move_to(point)
        self._requests.append(Warp(self.cursor.point))

    def at_cursor(self, event: Event) -> Event | None:
        """A mouse event as the game should see it: for the hand in use, and where the cursor is."""
        swapped = self.mouse.translate(event)
        return swapped and self.cursor.translate(swapped)

    @property
    def idle(self) -> bool:
        """Whether neither a menu nor a dialog is in the way of the game."""
        return not self.dialogs and not self.menu_is_open

    @property
    def awaits_typing(self) -> bool:
        return bool(self.dialogs) and isinstance(self.dialogs[-1].panel.focus, TextField)

    @property
    def panels(self) -> list[Panel]:
        """Those that take input, from the front."""
        return [self.dialogs[-1].panel] if self.dialogs else self.panels_under_dialogs()

    @property
    def holding(self) -> bool:
        return any(panel.holding for panel in self.panels)

    def open(self, dialog: D) -> None:
        self.close_menu()
        for panel in self.panels:
            panel.let_go()
        self.place(dialog)
        self.dialogs.append(dialog)

    def close(self) -> None:
        self.dialogs.pop()

    def closing(self, command: Command = nothing) -> Command:
        return in_turn(self.close, command)

    def dismiss_dialogs(self) -> None:
        while self.dialogs:
            self.dialogs[-1].panel.keys["escape"]()

    def ask(self, title: str, text: str, answers: Mapping[str, Command]) -> None:
        self.open(self.question(title, text, {answer: self.closing(command) for answer, command in answers.items()}))

    def tell(self, title: str, text: str) -> None:
        self.ask(title, text, {"OK": nothing})

    def tick(self, now: int) -> None:
        for panel in self.panels:
            panel.tick(now)

    def wake_at(self) -> int | None:
        return min((panel.repeat_at for panel in self.panels if panel.repeat_at is not None), default=None)
