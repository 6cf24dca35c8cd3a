"""The ways in which the coach, a lesson or a replay can point at squares. Each game draws them in its own style.

Each highlight has one meaning, and `school/signs.py` has the sentence that tells a player that meaning.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from retro_minefield.field.counts import Count
from retro_minefield.field.grid import Square


class Highlight(Enum):
    """The reason why a square is highlighted."""

    EVIDENCE = auto()
    """An open number that the text speaks of. For any other square that the text only names, use `POINTED`."""
    POINTED = auto()
    """A square or a mark that the text names, without saying what lies under it. It gets four corners."""
    PART = auto()
    """A square of the first group whose mines the text counts. It is dotted. `counted_group` adds the count."""
    REST = auto()
    """A square of the second group whose mines the text counts. It is striped. `counted_group` adds the count."""
    SAFE = auto()
    """A square that is certainly safe. It gets a tick, or looks like `WRONG_MARK` if the player has marked it."""
    MINE = auto()
    """A square that certainly has a mine. It shows a mine, or keeps its mark and gets a frame."""
    SUPPOSED = auto()
    """A mine that is only imagined: for the sake of argument, or in one of several layouts. Its frame is dashed."""
    SUPPOSED_SAFE = auto()
    """A square that is only imagined to be safe, and may have a mine. It gets a tick in a dashed frame."""
    GUESS = auto()
    """A square that the text advises to guess, or one of several equal guesses. It shows a die."""
    CHOSEN = auto()
    """The square that the player clicked, whether that was right or wrong. It shows an arrow."""
    WRONG_MARK = auto()
    """A mark on a safe square. It is crossed out, as after a lost game."""
    OPENED_MINE = auto()
    """A mine that the player opened, or would have opened. It looks like the mine that ends a game."""


@dataclass(frozen=True)
class Counted:
    """A square of a group that has its count of mines written on it. The count is written once for the whole group."""

    group: Highlight
    """The group is either `Highlight.PART` or `Highlight.REST`."""
    count: Count


@dataclass(frozen=True)
class Reduced:
    """An open number that the text speaks of, drawn together with what it still needs when its mines are taken off."""

    needs: int


AnyHighlight = Highlight | Counted | Reduced
Highlights = dict[Square, AnyHighlight]


def kind_of(highlight: AnyHighlight) -> Highlight:
    """Return a highlight without the figure that is written on it. A reduced number is `EVIDENCE`."""
    if isinstance(highlight, Counted):
        return highlight.group
    if isinstance(highlight, Reduced):
        return Highlight.EVIDENCE
    return highlight


def highlighted(squares: Iterable[Square], highlight: AnyHighlight) -> Highlights:
    """Give all these squares the same highlight, in an order that is the same on every run."""
    return dict.fromkeys(sorted(squares), highlight)


def counted_group(squares: Iterable[Square], group: Highlight, count: Count) -> Highlights:
    """Return the highlights of a dotted (`PART`) or striped (`REST`) group that has its count written on it."""
    return highlighted(squares, Counted(group, count))
