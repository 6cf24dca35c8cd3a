"""What stands on a game's screen: the game itself, perhaps a note beside it, and a stack of dialogs over both.

Each of these is a `WidgetTree`: a tree of widgets that handles input. A "note" is a small window, such as the coach's,
that does not block the game. A "look" is a style of interface, such as the Amiga's or DOS's.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Generic, Protocol, TypeVar

from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.events import Event
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.mouse import Mouse
from retro_minefield.screen.program import Request, Warp, earliest
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, chain_callbacks, nothing
from retro_minefield.screen.widgets.textfield import TextField
from retro_minefield.screen.widgets.tree import WidgetTree


class DialogLike(Protocol):
    """What the dialogs of every look have in common."""

    title: str
    tree: WidgetTree


D = TypeVar("D", bound=DialogLike)
"""A look's own class of dialog."""


class DialogHost(ABC, Generic[D]):
    """Keeps a game's stack of dialogs, its mouse and its cursor, and knows which widgets take input.

    While any dialog is open, only the dialog on top takes input. Each look has a subclass, which says how a dialog is
    made and where it goes on the screen.
    """

    def __init__(self, screen: Size) -> None:
        self.mouse = Mouse()
        self.cursor = Cursor(screen)
        self.dialogs: list[D] = []
        """The open dialogs. The last dialog is on top."""
        self.requests: list[Request] = []
        """What the program asks the real window to do, such as to beep. The window empties this list."""

    # What each look provides

    @property
    @abstractmethod
    def pointer(self) -> Point | None:
        """The position that the player is pointing at, or None if there is none."""

    @property
    @abstractmethod
    def menu_is_open(self) -> bool: ...

    @abstractmethod
    def close_menu(self) -> None: ...

    @abstractmethod
    def trees_under_dialogs(self) -> list[WidgetTree]:
        """Return the widget trees that take input when no dialog is open, from front to back."""

    @abstractmethod
    def place(self, dialog: D) -> None:
        """Give a dialog that is about to be shown its position on the screen."""

    @abstractmethod
    def question(self, title: str, text: str, answers: Mapping[str, Callback]) -> D:
        """Return a dialog, not yet open, that shows the text and a button for each answer.

        The last answer must be the harmless answer, because Return and Escape both choose it.
        """

    @abstractmethod
    def build_dialog(self, build: Callable[[WidgetFactory[D]], D]) -> D:
        """Return the dialog that `build` makes from this look's widgets. Games share their dialogs in this way."""

    # Input

    @property
    def idle(self) -> bool:
        """True if neither a menu nor a dialog is in the way of the game."""
        return not self.dialogs and not self.menu_is_open

    @property
    def awaits_typing(self) -> bool:
        """True if a text field of the top dialog has the keyboard focus."""
        if not self.dialogs:
            return False
        return isinstance(self.dialogs[-1].tree.focus, TextField)

    @property
    def trees(self) -> list[WidgetTree]:
        """The widget trees that take input at present, from front to back."""
        if self.dialogs:
            return [self.dialogs[-1].tree]
        return self.trees_under_dialogs()

    @property
    def holding(self) -> bool:
        """True while a mouse button is held down on a control."""
        return any(tree.holding for tree in self.trees)

    def move_cursor(self, point: Point) -> None:
        """Move the game's cursor, and ask for the real pointer to be brought along."""
        self.cursor.move_to(point)
        self.requests.append(Warp(self.cursor.point))

    def translate_event(self, event: Event) -> Event | None:
        """Return an event as the game should see it, or None if the game should not see it.

        A mouse event gets the button that the player means, which matters if the buttons are swapped for the left
        hand, and the position of the game's cursor. Other events pass unchanged.
        """
        translated = self.mouse.translate(event)
        if translated is None:
            return None
        return self.cursor.translate(translated)

    def tick(self, now: int) -> None:
        """Repeat the action of a control that is held down, if a repeat is due."""
        for tree in self.trees:
            tree.tick(now)

    def wake_at(self) -> int | None:
        """Return the time at which `tick` next has work to do, or None if it has none."""
        return earliest(tree.repeat_at for tree in self.trees)

    # Opening and closing dialogs

    def open(self, dialog: D) -> None:
        """Put a dialog on top. This closes the menu, and cancels any press that is under way."""
        self.close_menu()
        for tree in self.trees:
            tree.cancel_press()
        self.place(dialog)
        self.dialogs.append(dialog)

    def build_and_open(self, build: Callable[[WidgetFactory[D]], D]) -> None:
        """Open the dialog that `build` makes from this look's widgets."""
        self.open(self.build_dialog(build))

    def replace(self, dialog: D) -> None:
        """Show a dialog in place of the top dialog."""
        self.place(dialog)
        self.dialogs[-1] = dialog

    def close(self) -> None:
        """Close the top dialog."""
        self.dialogs.pop()

    def closing(self, command: Callback = nothing) -> Callback:
        """Return a callback that closes the top dialog and then calls `command`."""
        return chain_callbacks(self.close, command)

    def dismiss_dialogs(self) -> None:
        """Close every dialog, as if the player pressed Escape in each."""
        while self.dialogs:
            press_escape = self.dialogs[-1].tree.keys["escape"]
            press_escape()

    def ask(self, title: str, text: str, answers: Mapping[str, Callback]) -> None:
        """Open a question. Each answer closes the dialog and then calls its callback. Put the harmless answer last."""
        closing_answers = {label: self.closing(command) for label, command in answers.items()}
        self.open(self.question(title, text, closing_answers))

    def tell(self, title: str, text: str) -> None:
        """Open a message that has only an OK button."""
        self.ask(title, text, {"OK": nothing})
