"""Why a certain square is certain, in the simplest way that there is."""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from retro_minefield.field.grid import Square, distance
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.solver.counting import (
    Budget,
    TooMuchWorkError,
    can_be_met,
    clues_by_square,
    groups,
    smallest_conflict,
)
from retro_minefield.solver.odds import WORK_LIMIT, Odds
from retro_minefield.solver.position import Clue, Position

_CHAINS_COMPARED = 8


class Kind(IntEnum):
    """From the simplest."""

    ROCK = auto()
    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    CHAIN = auto()
    MINE_COUNT = auto()


class Proof(NamedTuple):
    kind: Kind
    squares: frozenset[Square]
    mined: bool
    clues: tuple[Clue, ...] = ()
    """Of two numbers, first the one that touches `squares`. Of a chain, first the nearest."""

    def highlights(self) -> Highlights:
        shared = (square for one, other in combinations(self.clues, 2) for square in one.squares & other.squares)
        evidence = dict.fromkeys((*(clue.at for clue in self.clues), *sorted(shared)), Highlight.EVIDENCE)
        return evidence | dict.fromkeys(self.squares, Highlight.MINE if self.mined else Highlight.SAFE)


class Prover:
    """A mark is never taken on trust. But once the odds have proved it right, a proof may build on it."""

    def __init__(self, position: Position, odds: Odds) -> None:
        self.position, self.odds = position, odds
        self.checked_marks = position.marks & odds.mines
        self._clues = [rest for clue in odds.clues if (rest := clue.knowing(self.checked_marks)).squares]
        self._touching = clues_by_square(self._clues)

    def moves(self) -> set[Square]:
        """The certain squares that the player has yet to open or mark."""
        return self.odds.safe | (self.odds.mines - self.position.marks)

    def prove(self, square: Square) -> Proof:
        if square in self.checked_marks:
            return Prover(self.position._replace(marks=set()), self.odds).prove(square)
        return min(self._short_proofs(square), key=_difficulty, default=None) or self._long_proof(square)

    def all_proofs(self) -> Iterator[Proof]:
        """Every move, the easiest first. Each builds on the mines that those before it have found."""
        prover, left = self, self.moves()
        while left:
            ordered = sorted(left, key=lambda square: square[::-1])
            short = [proof for square in ordered for proof in prover._short_proofs(square)]
            easiest = min((proof.kind for proof in short), default=None)
            proofs = (proof for proof in short if proof.kind is easiest)
            for proof in proofs if short else (prover._long_proof(square) for square in ordered if square in left):
                if not left.isdisjoint(proof.squares):
                    left -= proof.squares
                    yield proof
            prover = Prover(self.position._replace(marks=self.odds.mines - left), self.odds)

    def easiest(self, squares: set[Square], near: Square) -> Proof:
        """Of equally easy proofs, the nearest."""
        ordered = sorted(squares, key=lambda square: (distance(square, near), square))
        short = [proof for square in ordered for proof in self._short_proofs(square)]
        if short:
            return min(short, key=_difficulty)
        ordered.sort(key=lambda square: square not in self._touching)
        return min(map(self._long_proof, ordered[:_CHAINS_COMPARED]), key=_difficulty)

    def _short_proofs(self, square: Square) -> Iterator[Proof]:
        if square in self.position.rocks:
            yield Proof(Kind.ROCK, frozenset([square]), mined=False)
        for clue in self._touching.get(square, ()):
            if clue.need in (0, len(clue.squares)):
                yield Proof(Kind.ONE_NUMBER, clue.squares, clue.need > 0, (clue,))
                continue
            for other in sorted({other for shared in clue.squares for other in self._touching[shared]}):
                own = clue.squares - other.squares
                if square in own and clue.need - other.need == len(own):
                    yield Proof(Kind.TWO_NUMBERS, own, True, (clue, other))
                elif square in own and other.need - clue.need == len(other.squares - clue.squares):
                    yield Proof(Kind.TWO_NUMBERS, own, False, (clue, other))

    def _long_proof(self, square: Square) -> Proof:
        """Suppose the opposite, and find a few numbers that then cannot be met."""
        mined, squares = square in self.odds.mines, frozenset([square])
        if square not in self._touching:
            alike = self.moves().difference(self._touching, self.position.rocks)
            return Proof(Kind.MINE_COUNT, squares | alike, mined)
        first = self._touching[square][0]
        group = groups([first, *(clue for clue in self._clues if clue is not first)])[0]
        supposed = [clue.knowing((), squares) if mined else clue.knowing(squares) for clue in group]
        budget = Budget(WORK_LIMIT)
        try:
            if can_be_met(supposed, budget):
                return Proof(Kind.MINE_COUNT, squares, mined)
            supposed = smallest_conflict(supposed, budget)
        except TooMuchWorkError:
            pass  # The whole group proves it too, only less neatly.
        needed = {clue.at for clue in supposed}
        return Proof(Kind.CHAIN, squares, mined, tuple(clue for clue in group if clue.at in needed))


def _difficulty(proof: Proof) -> tuple[int, int, bool]:
    """A safe square comes before a mine, because opening it tells the player something new."""
    return proof.kind, len(proof.clues), proof.mined
