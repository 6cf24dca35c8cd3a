"""Finds what a player can prove who knows only some of the patterns.

A *pattern* is a way to prove squares that has a name, such as 1-2-1. A *repertoire* is the patterns that a player has
been taught. A *clue* says that an open number needs so many mines among certain covered squares.

One pattern is often a case of another, so every proof goes by its most special name. A 1-2 that is part of a 1-2-1 is
called 1-2-1. Numbers that touch just the same unknown squares are *twins*. They say the same, so a proof keeps its name
when a twin stands in for one of its numbers.

A player who knows "two numbers" can use every pair, whatever its name. The two kinds of chain are taught as taking one
number off another, so a chain that has no name and needs a cleverer argument is known to nobody.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import permutations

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

_CHAINS = (patterns.ANY_CHAIN, patterns.DEPENDENCY_CHAIN)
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
        if proof.pattern in self.patterns and proof.pattern not in _CHAINS:
            return proof.pattern
        general_name = None
        if proof.kind is ProofKind.TWO_NUMBERS:
            general_name = patterns.ANY_PAIR
        elif proof.kind is ProofKind.CHAIN and _follows_by_taking_off(proof):
            is_short = len(proof.clues) <= _NUMBERS_IN_A_SHORT_CHAIN
            general_name = patterns.ANY_CHAIN if is_short else patterns.DEPENDENCY_CHAIN
        return general_name if general_name in self.patterns else None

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


def certain_squares(position: Position, *, with_counter: bool, without: Collection[Squares] = ()) -> set[Square]:
    """Return the unmarked squares that are certain by any argument. The marks are taken on trust.

    A number is not read if its unknown squares are one of the groups in `without`.
    """
    clues = [clue.knowing(position.marks) for clue in position.clues()]
    mines_left = _mines_left(position) if with_counter else None
    needs = {clue.at: clue.need for clue in clues if clue.squares and clue.squares not in without}
    odds = work_out_odds(Position(position.grid, needs, position.covered - position.marks, set(), set(), mines_left))
    return odds.safe | odds.mines


def _mines_left(position: Position) -> int:
    assert position.mines is not None, "counting needs the counter"
    return position.mines - len(position.marks)


def _follows_by_taking_off(proof: Proof) -> bool:
    """Tell whether a chain comes down to the rule for pairs, once groups are taken off the groups that contain them."""
    mines_in = {clue.squares: clue.need for clue in proof.clues}
    for _ in proof.clues:
        for part, whole in permutations(list(mines_in), 2):
            if part < whole:
                mines_in[whole - part] = mines_in[whole] - mines_in[part]
    return any(
        low & high and mines_in[high] - mines_in[low] == len(high - low) and proof.squares <= low ^ high
        for low, high in permutations(mines_in, 2)
    )


def _short_proofs(finder: Callable[[Clue, Frontier], Iterator[Proof]], frontier: Frontier) -> list[Proof]:
    """Return each proof that the finder finds on the frontier, but no nameless proof that is a named proof's twin."""
    proofs = dict.fromkeys(proof for _, clue in sorted(frontier.clues.items()) for proof in finder(clue, frontier))
    named = {_groups_of(proof) for proof in proofs if proof.pattern not in patterns.UNNAMED}
    return [proof for proof in proofs if proof.pattern not in patterns.UNNAMED or _groups_of(proof) not in named]


def _groups_of(proof: Proof) -> frozenset[Squares]:
    return frozenset(clue.squares for clue in proof.clues)


def _long_chains(position: Position) -> list[Proof]:
    """Return proofs of squares that the numbers make certain without the counter."""
    certain = certain_squares(position, with_counter=False)
    if not certain:
        return []
    return Prover(position, work_out_odds(position)).simplest(certain)


def _simple_counts(position: Position, frontier: Frontier) -> list[Proof]:
    """Return the shortest proof that takes separate numbers off the counter, and finds the rest all safe or all mines.

    The list is empty if there is no such proof, or if every square touches a number, which makes it Combinations.
    """
    assert position.mines is not None, "counting needs the counter"
    unknown = frozenset(position.covered - position.marks)
    if not unknown.difference(*(clue.squares for clue in frontier.clues.values())):
        return []
    counter = Clue(MINE_COUNTER, position.mines, _mines_left(position), unknown)
    clues = sorted(frontier.clues.values()) if len(unknown) <= _MOST_SQUARES_COUNTED else []
    for chosen in sorted(_separate_clues(clues), key=len):
        rest = unknown.difference(*(clue.squares for clue in chosen))
        mines_in_rest = counter.need - sum(clue.need for clue in chosen)
        if mines_in_rest in (0, len(rest)):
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
