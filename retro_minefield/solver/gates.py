"""Judges whether a field *needs* some patterns, for a player who has been taught certain patterns.

A field needs the patterns if both of these hold:

1. The taught patterns decide every square, safe or mine. So the counter is needed only if counting has been taught.
2. On the way lies a *gate*. That is a position with both mines and safe squares still to find, where nothing easier
   can be proved, and where every proof by a taught method uses all the numbers of one of the needed patterns. A
   *twin*, which is a number with just the same unknown squares, may stand in for one of those numbers.

No order of play leads round a gate. What some numbers prove, they still prove when more squares are known. So the first
move that goes beyond the gate, from any earlier position, could also be made at the gate with the same numbers. And
the gate hides both a mine and a safe square, so it bars the way whether the game is won by marking or by opening.

A pattern counts under the most special name that it has at the gate (`repertoire.py`). So a field that needs 1-2-1 has
a place where the only way on is through the numbers of a 1-2-1, though a player may take those as two steps of 1-2. And
a player who leaves other moves undone may meet the same numbers under a related name, such as 1-1+ for 1-1.

B1 and B2 take turns, because marks let squares open and open squares let mines be marked. A field needs either of them
if B1 has to be used again after B2.
"""

from collections.abc import Collection, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver import patterns
from retro_minefield.solver.position import Position, around
from retro_minefield.solver.proofs import NO_SQUARES, Proof, ProofKind, Squares
from retro_minefield.solver.repertoire import KIND_OF_PATTERN, Repertoire, certain_squares
from retro_minefield.solver.sweep import MineArray, Sweep

_NUMBERS_AT_ONCE = 100_000
_MOST_WAYS_TO_HIDE = 40
"""A position in which the pattern can be spoiled in more ways than this is not examined, and counts as no gate."""


class Trial(NamedTuple):
    """What came of playing a field with the taught patterns."""

    gate: Position | None
    """The first gate, or None if there was none. For B1 and B2 it is the start."""
    undecided: list[Square]
    """The squares that the taught patterns did not decide, in reading order."""
    stops: int
    """How many positions had to be searched for a pattern. This measures the work."""


class GateFinder:
    """Plays fields of one size from one start, to see whether they need one of the patterns in `needs`."""

    def __init__(self, grid: Grid, start: Square, needs: Collection[str], taught: Collection[str]) -> None:
        self._layout = MineArray(grid)
        self._squares = frozenset(grid.squares())
        self._start = start
        self._needs = needs
        self._repertoire = Repertoire({*taught, *needs})
        self._easiest_need = min(KIND_OF_PATTERN[pattern] for pattern in needs)

    def play(self, mines: Squares) -> Trial:
        """Play a field as far as the taught patterns go. A needed pattern is used only where nothing as easy works."""
        self._layout.lay(SquareSet(self._layout.grid, mines))
        # The sweep is quick but names no pair, so it may compare numbers only where the names do not matter.
        knows_every_pair = patterns.ANY_PAIR in self._repertoire.patterns
        may_compare = knows_every_pair and self._easiest_need > ProofKind.TWO_NUMBERS
        sweep = Sweep(self._layout, self._start, may_compare=may_compare)
        gate = self._start_if_basic_rules_take_turns(mines) if self._easiest_need is ProofKind.ONE_NUMBER else None
        stops = 0
        while True:
            while sweep.advance(_NUMBERS_AT_ONCE):
                pass
            undecided = [self._layout.square(index) for index in sorted(sweep.undecided)]
            if not undecided:
                return Trial(gate, undecided, stops)

            stops += 1
            position = self._position(mines, set(undecided))
            proofs, are_easiest = self._next_proofs(position)
            if not proofs:
                return Trial(gate, undecided, stops)
            if gate is None and are_easiest and not sweep.solved and self._is_gate(position, proofs):
                gate = position
            others = [proof for proof in proofs if proof.pattern not in self._needs]
            sweep.accept_proof(proofs[0].kind, NO_SQUARES.union(*(proof.squares for proof in others or proofs)))

    def _position(self, mines: Squares, undecided: set[Square]) -> Position:
        """Return what a player sees who has opened or marked every square but these."""
        numbers = {square: len(around(square) & mines) for square in sorted(self._squares - mines - undecided)}
        return Position(self._layout.grid, numbers, undecided | mines, set(mines - undecided), set(), len(mines))

    def _next_proofs(self, position: Position) -> tuple[list[Proof], bool]:
        """Return the easiest taught proofs, and whether the taught methods find no other proof that is as easy."""
        are_easiest = True
        for proofs in self._repertoire.proofs_by_method(position):
            known = [proof for proof in proofs if self._repertoire.name_for(proof)]
            are_easiest = are_easiest and known == proofs
            if known:
                return known, are_easiest
        return [], False

    def _is_gate(self, position: Position, proofs: Sequence[Proof]) -> bool:
        """Tell whether a position is a gate, given all the proofs of the easiest method that finds any."""
        if any(proof.pattern not in self._needs for proof in proofs):
            return False
        if proofs[0].kind is ProofKind.MINE_COUNT:
            return _only_counting_helps(position, proofs[0])
        if max(self._repertoire.kinds) <= ProofKind.TWO_NUMBERS:
            return True
        with_counter = ProofKind.MINE_COUNT in self._repertoire.kinds
        return _nothing_is_certain_without(proofs, position, with_counter=with_counter)

    def _start_if_basic_rules_take_turns(self, mines: Squares) -> Position | None:
        """Return the position after the first click, unless B1 finds every mine there without the help of B2."""
        undecided = set(self._squares)
        to_open = {self._start}
        while to_open:
            square = to_open.pop()
            undecided.remove(square)
            if around(square).isdisjoint(mines):
                to_open |= around(square) & undecided
        position = self._position(mines, undecided)
        marked = NO_SQUARES.union(*(clue.squares for clue in position.clues() if clue.need == len(clue.squares)))
        return position if marked != mines and undecided != mines else None


def _only_counting_helps(position: Position, proof: Proof) -> bool:
    """Tell whether nothing is certain without the counter, and the counter proves just what this proof's name says.

    Mine counting settles squares that touch no number, and Combinations settles none of those.
    """
    if certain_squares(position, with_counter=False):
        return False
    certain = certain_squares(position, with_counter=True)
    settles_far_squares = any(around(square).isdisjoint(position.numbers) for square in certain)
    if proof.pattern == patterns.MINE_COUNTING:
        return settles_far_squares and certain == proof.squares
    return not settles_far_squares


def _nothing_is_certain_without(proofs: Sequence[Proof], position: Position, *, with_counter: bool) -> bool:
    """Tell whether every argument, however long, uses all the numbers of one of these proofs.

    That is so if nothing is certain once a number of each proof is hidden with its twins, whichever numbers those are.
    """
    steps = {step for proof in proofs for step in _steps_of(proof)}
    if prod(map(len, steps)) > _MOST_WAYS_TO_HIDE:
        return False
    choices = {frozenset(hidden) for hidden in product(*steps)}
    return not any(certain_squares(position, with_counter=with_counter, without=hidden) for hidden in choices)


def _steps_of(proof: Proof) -> list[frozenset[Squares]]:
    """Return the groups of squares that each step compares. A wall such as 1-2-1 has a step at each end."""
    groups = [clue.squares for clue in proof.clues]
    if proof.kind is ProofKind.TWO_NUMBERS:
        return [frozenset(groups[:2]), frozenset(groups[-2:])]
    return [frozenset(groups)]
