"""Finds what a player can prove who knows only some of the patterns.

A *pattern* is a way to prove squares that has a name, such as 1-2-1. A *repertoire* is the patterns that a player has
been taught. A *clue* says that an open number needs so many mines among certain covered squares.

One pattern is often a case of another, so every proof goes by its most special name. A 1-2 that is part of a 1-2-1 is
called 1-2-1. Two names are general: a player who knows "two numbers" can use every pair, whatever its name, and a
player who knows "chain" can use every pattern of three numbers.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from retro_minefield.field.grid import Square
from retro_minefield.solver import patterns
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.proofs import MINE_COUNTER, NO_SQUARES, Frontier, Proof, ProofKind, Squares
from retro_minefield.solver.prover import Prover

_PATTERNS_OF_KIND = {
    ProofKind.ONE_NUMBER: ("B1", "B2"),
    ProofKind.TWO_NUMBERS: (
        *("1-2C", "1-2", "1-1", "1-1+", "1-1R", "1-2R", "1-2-1", "1-2-1R", "1-2-2-1", "1-2+", "1-2C+"),
        *("H1", "H2", "H3", "T1", "T2", "T3", "T4", "T5", patterns.ANY_PAIR),
    ),
    ProofKind.CHAIN: (
        *(patterns.ANY_CHAIN, "1>2<1", "1-3-1 corner", "2-2-2 corner", "T-pattern", patterns.DEPENDENCY_CHAIN),
    ),
    ProofKind.MINE_COUNT: (patterns.MINE_COUNTING, patterns.COMBINATIONS),
}
KIND_OF_PATTERN = {pattern: kind for kind, names in _PATTERNS_OF_KIND.items() for pattern in names}
"""The kind of every pattern that proves something, with the easiest kinds first."""

_NUMBERS_IN_A_SHORT_CHAIN = 3
_MOST_SQUARES_COUNTED = 20
"""Nobody is asked to compare the numbers with the counter while more squares than this are unknown."""


def no_harder_than(pattern: str) -> list[str]:
    """Return every pattern of the same kind as this pattern, or of an easier kind."""
    return [other for other, kind in KIND_OF_PATTERN.items() if kind <= KIND_OF_PATTERN[pattern]]


class Repertoire:
    """The patterns that a player knows. Names that prove nothing, such as "50/50", are ignored.

    Every mark of a position that it is shown must be provable.
    """

    def __init__(self, taught: Collection[str]) -> None:
        self.patterns = [pattern for pattern in KIND_OF_PATTERN if pattern in taught]
        self.kinds = {KIND_OF_PATTERN[pattern] for pattern in self.patterns}

    def name_for(self, proof: Proof) -> str | None:
        """Return the name by which the player knows this proof, or None if the player has not been taught it."""
        names = [proof.pattern]
        if proof.kind is ProofKind.TWO_NUMBERS:
            names.append(patterns.ANY_PAIR)
        elif proof.kind is ProofKind.CHAIN and len(proof.clues) == _NUMBERS_IN_A_SHORT_CHAIN:
            names.append(patterns.ANY_CHAIN)
        return next((name for name in names if name in self.patterns), None)

    def proofs_by_method(self, position: Position) -> Iterator[list[Proof]]:
        """Yield the proofs of each of the player's methods that finds any, from the easiest method to the hardest.

        A method finds all its cases, so some of the proofs may have names that the player does not know.
        """
        frontier = Frontier(position.clues(), position.marks)
        methods: list[tuple[bool, Callable[[], list[Proof]]]] = [
            (ProofKind.ONE_NUMBER in self.kinds, partial(_short_proofs, patterns.find_singles, frontier)),
            (ProofKind.TWO_NUMBERS in self.kinds, partial(_short_proofs, patterns.find_pairs, frontier)),
            (ProofKind.CHAIN in self.kinds, partial(_short_proofs, patterns.find_chains, frontier)),
            (patterns.DEPENDENCY_CHAIN in self.patterns, partial(_long_chains, position)),
            (patterns.MINE_COUNTING in self.patterns, partial(_simple_counts, position, frontier)),
            (patterns.COMBINATIONS in self.patterns, partial(_combinations, position, frontier)),
        ]
        for is_known, find_proofs in methods:
            if is_known and (proofs := find_proofs()):
                yield proofs

    def easiest_proofs(self, position: Position) -> list[Proof]:
        """Return the proofs that the player knows, of the easiest method that has any."""
        for proofs in self.proofs_by_method(position):
            if known := [proof for proof in proofs if self.name_for(proof)]:
                return known
        return []


def certain_squares(position: Position, *, with_counter: bool, without: Collection[Square] = ()) -> set[Square]:
    """Return the unmarked squares that are certain by any argument, if the numbers at `without` are not read.

    The marks are taken on trust.
    """
    clues = [clue.knowing(position.marks) for clue in position.clues() if clue.at not in without]
    mines_left = _mines_left(position) if with_counter else None
    needs = {clue.at: clue.need for clue in clues}
    odds = work_out_odds(Position(position.grid, needs, position.covered - position.marks, set(), set(), mines_left))
    return odds.safe | odds.mines


def _mines_left(position: Position) -> int:
    assert position.mines is not None, "counting needs the counter"
    return position.mines - len(position.marks)


def _short_proofs(finder: Callable[[Clue, Frontier], Iterator[Proof]], frontier: Frontier) -> list[Proof]:
    """Return each proof once that the finder finds anywhere on the frontier, in an order that is always the same."""
    proofs = (proof for _, clue in sorted(frontier.clues.items()) for proof in finder(clue, frontier))
    return list(dict.fromkeys(proofs))


def _long_chains(position: Position) -> list[Proof]:
    """Return proofs of squares that the numbers make certain without the counter."""
    certain = certain_squares(position, with_counter=False)
    if not certain:
        return []
    return Prover(position, work_out_odds(position)).simplest(certain)


def _simple_counts(position: Position, frontier: Frontier) -> list[Proof]:
    """Return the shortest proof that takes separate numbers off the counter, and finds the rest all safe or all mines.

    The list is empty if there is no such proof.
    """
    assert position.mines is not None, "counting needs the counter"
    unknown = frozenset(position.covered - position.marks)
    counter = Clue(MINE_COUNTER, position.mines, _mines_left(position), unknown)
    clues = sorted(frontier.clues.values()) if len(unknown) <= _MOST_SQUARES_COUNTED else []
    for chosen in sorted(_separate_clues(clues), key=len):
        rest = unknown.difference(*(clue.squares for clue in chosen))
        mines_in_rest = counter.need - sum(clue.need for clue in chosen)
        if rest and mines_in_rest in (0, len(rest)):
            mines = rest if mines_in_rest else NO_SQUARES
            known_mines = frozenset(position.marks)
            used = (*chosen, counter)
            return [Proof(ProofKind.MINE_COUNT, patterns.MINE_COUNTING, used, rest - mines, mines, known_mines)]
    return []


def _separate_clues(clues: Sequence[Clue]) -> list[tuple[Clue, ...]]:
    """Return every choice of clues that share no square, including the choice of none."""
    choices: dict[Squares, tuple[Clue, ...]] = {NO_SQUARES: ()}
    for clue in clues:
        for taken, chosen in list(choices.items()):
            if taken.isdisjoint(clue.squares):
                # Two choices that cover the same squares hold the same mines, so one of them is enough.
                choices.setdefault(taken | clue.squares, (*chosen, clue))
    return list(choices.values())


def _combinations(position: Position, frontier: Frontier) -> list[Proof]:
    """Return proofs of squares that are certain once the layouts with the wrong count of mines are ruled out."""
    if len(position.covered - position.marks) > _MOST_SQUARES_COUNTED:
        return []
    prover = Prover(position, work_out_odds(position))
    moves = prover.moves()
    beside_numbers = {square for square in moves if frontier.touching([square])}
    if not beside_numbers:
        return []
    return prover.simplest(beside_numbers)
