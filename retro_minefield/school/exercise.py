"""What every exercise of the school has in common. The school's window knows an exercise only by this interface.

There are four kinds: the practice of a figure, a drill on a pattern, a puzzle from the player's own mistake, and the
game that ends a lesson. A move is judged by what can be proved, and never by what lies hidden: a lucky guess is still
wrong.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.school.page import Page


class Exercise(ABC):
    """A field on which the player makes moves, and the school replies. Each method replaces `pages` to reply."""

    game: Game
    pages: Sequence[Page]
    """What the school says at the moment: the task, or its reply. The Next button goes through these pages."""
    proof: Sequence[Page] = ()
    """The full reasons behind `pages`, for a player who presses Why."""
    is_over = False
    """True once the exercise takes no more moves, because it is solved, or because its answer has been shown."""
    is_clean = True
    """False from the first wrong move, hint or shown answer on. Trying again does not make it true again."""
    offers_nothing = False
    """True if "Nothing is certain" is one of the answers."""
    topic = ""
    """The pattern or the figure that F1 explains. It is empty while that would give the answer away."""
    centre: Square | None = None
    """The square to scroll to, on a field that may be too large for the window."""

    @property
    def mine_counter(self) -> int | None:
        """The mines that are not marked yet, or None if the player is not told."""
        return None

    @abstractmethod
    def move(self, square: Square, *, as_mine: bool) -> None:
        """Answer a right click (`as_mine`) or a left click on a square, which may be an open square."""

    @abstractmethod
    def hint(self) -> None:
        """Say where to look. Asked again, say a little more."""

    @abstractmethod
    def show_me(self) -> None:
        """Show the right move with its reason."""

    @abstractmethod
    def try_again(self) -> None:
        """Go back to the start of the same exercise."""

    def declare_nothing(self) -> None:  # noqa: B027 (most exercises do not offer this answer)
        """Answer the claim that nothing is certain."""
