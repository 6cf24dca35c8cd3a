"""Defines what a proof is, and keeps track of the clues that the next proof can use.

A *clue* says that an open number needs so many mines among certain covered squares. A *proof* names a few clues, and
the squares that those clues show to be safe or to be mines. A proof does not hold the steps of the argument.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.solver.grouping import clues_by_square
from retro_minefield.solver.position import Clue

Squares = frozenset[Square]
NO_SQUARES: Squares = frozenset()
"""The empty set of squares."""
MINE_COUNTER: Square = (-1, -1)
"""The place, off the field, of the clue that stands for the count of mines. That clue touches every covered square."""


class ProofKind(IntEnum):
    """The kinds of proof, from the simplest to the hardest."""

    ROCK = auto()
    """The square shows a rock, and no mine ever lies under a rock."""
    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    """Two numbers are compared. The patterns 1-2-1 and 1-2-2-1 count as this kind too."""
    CHAIN = auto()
    """Three or more numbers are needed together."""
    MINE_COUNT = auto()
    """The number of mines left on the whole field is needed."""


class Proof(NamedTuple):
    """The statement that `clues` show the squares of `safe` to be safe, and the squares of `mines` to be mines."""

    kind: ProofKind
    pattern: str
    """The name by which players know this argument, such as "1-2-1"."""
    clues: tuple[Clue, ...]
    safe: Squares = NO_SQUARES
    mines: Squares = NO_SQUARES
    known_mines: Squares = NO_SQUARES
    """The mines that were known before this proof, and have been taken off its clues."""
    known_safe: Squares = NO_SQUARES
    """The safe squares that were known before this proof, and have been taken off its clues."""

    @property
    def squares(self) -> Squares:
        """All the squares that the proof settles."""
        return self.safe | self.mines

    @property
    def numbers(self) -> list[Square]:
        """The places of the open numbers that the proof uses. The count of mines is not among them."""
        return [clue.at for clue in self.clues if clue.at != MINE_COUNTER]


class Frontier:
    """The clues that still have unknown squares, kept up to date as proofs make more squares known.

    `mines` and `safe` are the known squares. `clues` maps the place of a number to its clue without those squares.
    """

    def __init__(self, clues: Iterable[Clue], mines: Iterable[Square] = ()) -> None:
        self.mines = set(mines)
        self.safe: set[Square] = set()
        self._original_clues = {clue.at: clue for clue in clues}
        self.clues: dict[Square, Clue] = {}
        for at, clue in self._original_clues.items():
            remaining = clue.knowing(self.mines)
            if remaining.squares:
                self.clues[at] = remaining
        # The clues in this index go out of date, so only their places are used.
        self._clues_by_square = clues_by_square(self.clues.values())

    def touching(self, squares: Iterable[Square]) -> list[Clue]:
        """Return the clues that include any of the squares, sorted by place so that proofs are repeatable."""
        places = {clue.at for square in squares for clue in self._clues_by_square.get(square, ())}
        return [self.clues[at] for at in sorted(places)]

    def overlapping(self, clue: Clue) -> list[Clue]:
        """Return the other clues that share a square with `clue`."""
        return [neighbour for neighbour in self.touching(clue.squares) if neighbour.at != clue.at]

    def learn(self, proof: Proof) -> list[Clue]:
        """Make the proof's squares known, and return the clues that have changed and still have unknown squares."""
        changed = [clue.knowing(proof.mines, proof.safe) for clue in self.touching(proof.squares)]
        self.mines |= proof.mines
        self.safe |= proof.safe
        for square in proof.squares:
            self._clues_by_square.pop(square, None)
        for clue in changed:
            if clue.squares:
                self.clues[clue.at] = clue
            else:
                del self.clues[clue.at]
        return [clue for clue in changed if clue.squares]

    def make_proof(
        self, kind: ProofKind, pattern: str, clues: Iterable[Clue], *, safe: Squares, mines: Squares
    ) -> Proof:
        """Return a proof that also records which known squares have been taken off its clues."""
        clues = tuple(clues)
        original_squares = NO_SQUARES.union(*(self._original_clues[clue.at].squares for clue in clues))
        known_mines = original_squares & self.mines
        known_safe = original_squares & self.safe
        return Proof(kind, pattern, clues, safe, mines, known_mines, known_safe)
