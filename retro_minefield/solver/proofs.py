"""What a proof is, and the numbers that it can draw on."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.solver.counting import clues_by_square
from retro_minefield.solver.position import Clue

Squares = frozenset[Square]
NONE: Squares = frozenset()
COUNTER: Square = (-1, -1)
"""Where the count of mines stands, as a clue that touches every covered square."""


class Kind(IntEnum):
    """From the simplest."""

    ROCK = auto()
    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    CHAIN = auto()
    MINE_COUNT = auto()


class Proof(NamedTuple):
    kind: Kind
    pattern: str
    clues: tuple[Clue, ...]
    safe: Squares = NONE
    mines: Squares = NONE
    known_mines: Squares = NONE
    """Those that were taken off its clues."""
    known_safe: Squares = NONE

    @property
    def squares(self) -> Squares:
        return self.safe | self.mines

    @property
    def numbers(self) -> list[Square]:
        return [clue.at for clue in self.clues if clue.at != COUNTER]


class Frontier:
    """The numbers that still ask something, when the squares that are known have been taken off them."""

    def __init__(self, clues: Iterable[Clue], mines: Iterable[Square] = ()) -> None:
        self.mines, self.safe = set(mines), set[Square]()
        self._whole = {clue.at: clue for clue in clues}
        self.clues = {at: rest for at, clue in self._whole.items() if (rest := clue.knowing(self.mines)).squares}
        self._around = clues_by_square(self.clues.values())

    def touching(self, squares: Iterable[Square]) -> list[Clue]:
        """In order of place, so that a position always gets the same proofs."""
        places = {clue.at for square in squares for clue in self._around.get(square, ())}
        return [self.clues[at] for at in sorted(places)]

    def overlapping(self, clue: Clue) -> list[Clue]:
        return [other for other in self.touching(clue.squares) if other.at != clue.at]

    def learn(self, proof: Proof) -> list[Clue]:
        """Returns the numbers that this changes and does not finish."""
        changed = [clue.knowing(proof.mines, proof.safe) for clue in self.touching(proof.squares)]
        self.mines |= proof.mines
        self.safe |= proof.safe
        for square in proof.squares:
            self._around.pop(square, None)
        for clue in changed:
            self.clues[clue.at] = clue
            if not clue.squares:
                del self.clues[clue.at]
        return [clue for clue in changed if clue.squares]

    def proof(self, kind: Kind, pattern: str, clues: Iterable[Clue], safe: Squares, mines: Squares) -> Proof:
        clues = tuple(clues)
        around = NONE.union(*(self._whole[clue.at].squares for clue in clues))
        return Proof(kind, pattern, clues, safe, mines, around & self.mines, around & self.safe)
