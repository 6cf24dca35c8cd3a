"""Finds the simplest reason why a certain square is certain.

The odds already say which squares are certain. A *proof* adds the few clues that show it, where a *clue* says that an
open number needs so many mines among certain covered squares. A *move* is a certain square that the player has yet to
open or mark. The *frontier* holds the clues that still have unknown squares.

*Short* proofs are patterns of one to four numbers, and are quick to find. Only if there is no short proof does the
prover search for a *long* proof: a chain of any length, or else an argument from the count of mines.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.solver import patterns
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.conflicts import smallest_conflict
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.proofs import MINE_COUNTER, NO_SQUARES, Frontier, Proof, ProofKind

_Finder = Callable[[Clue, Frontier], Iterator[Proof]]
_FINDERS: tuple[_Finder, ...] = (patterns.find_singles, patterns.find_pairs, patterns.find_chains)
"""The functions that find the short proofs around one clue, from the simplest kind of proof to the hardest."""

_LONG_PROOFS_COMPARED = 6
_STEPS_PER_SQUARE = 8
_LONGEST_UNNAMED_CHAIN = 3
_MOST_CLUES_IN_A_PATTERN = 4


class Prover:
    """Finds proofs for the certain squares of one position.

    A player's mark is never taken on trust. But once the odds have proved the mark right, a proof may build on it.
    All the long proofs of a prover share one `work_limit`.
    """

    def __init__(self, position: Position, odds: Odds, work_limit: int = WORK_LIMIT) -> None:
        self.position = position
        self.odds = odds
        self._budget = Budget(work_limit)

    @cached_property
    def _frontier(self) -> Frontier:
        """The frontier before any proof. Only `simplest` needs it, so it is not built in advance."""
        return self._new_frontier()

    def moves(self) -> set[Square]:
        """Return the certain squares that the player has yet to open or mark."""
        return self.odds.safe | (self.odds.mines - self.position.marks)

    def simplest(self, squares: set[Square], near: Square = (0, 0)) -> list[Proof]:
        """Return the proofs of the simplest kind that settles any of these certain squares.

        Long proofs are looked for only for the few squares nearest to `near`.
        """
        if rocks := squares & self.position.rocks:
            return [_rock_proof(rock) for rock in sorted(rocks)]
        clues = self._frontier.touching(squares)
        for finder in _FINDERS:
            relevant = [proof for proof in _run_finder(finder, clues, self._frontier) if proof.squares & squares]
            if relevant:
                return relevant
        nearest_first = sorted(squares, key=lambda square: (squared_distance(square, near), square))
        return self._long_proofs(nearest_first, self._frontier)

    def easiest(self, squares: set[Square], near: Square) -> Proof:
        """Return the easiest proof of any of these certain squares. A tie goes to the proof nearest to `near`."""

        def rank(proof: Proof) -> tuple[tuple[int, ...], int]:
            nearest = min(squared_distance(square, near) for square in proof.squares & squares)
            return _difficulty(proof), nearest

        return min(self.simplest(squares, near), key=rank)

    def all_proofs(self) -> Iterator[Proof]:
        """Yield proofs of all the moves, easiest first. Each builds on earlier proofs, and lists only its new squares.

        A clue is looked at again only when it has changed, so the work grows in step with the number of moves.
        """
        frontier = self._new_frontier()
        for rock in sorted(self.position.rocks):
            yield _rock_proof(rock)

        unproved = self.moves() - self.position.rocks
        long_proof_stack = sorted(unproved, key=_reading_order, reverse=True)
        unexamined = {finder: set(frontier.clues) for finder in _FINDERS}
        while unproved:
            proofs = _short_proofs(unexamined, frontier)
            if not proofs:
                proofs = self._long_proofs(_unproved_from_top(long_proof_stack, unproved), frontier)
            for proof in sorted(proofs, key=_difficulty):
                new_part = proof._replace(safe=proof.safe & unproved, mines=proof.mines & unproved)
                if not new_part.squares:
                    continue
                unproved -= new_part.squares
                changed_places = [clue.at for clue in frontier.learn(new_part)]
                for places in unexamined.values():
                    places.update(changed_places)
                yield new_part

    def lead_up(self, *squares: Square) -> list[Proof]:
        """Return the simplest proofs that lead to the easiest of these certain squares. The last proof settles it."""
        wanted = set(squares)
        earlier_proofs: list[Proof] = []
        for proof in self.all_proofs():
            if not wanted.isdisjoint(proof.squares):
                return _with_prerequisites(proof, earlier_proofs)
            earlier_proofs.append(proof)
        raise ValueError("none of those squares is a move")

    def overlooked(self, square: Square) -> list[Proof]:
        """Return the proofs that a player overlooked by opening `square`, which was not certainly safe.

        The proofs lead to the mine on that square if the mine could be proved, and otherwise to a safe square that
        could have been opened instead. There are none if the guess was forced.
        """
        if square in self.odds.mines:
            return self.lead_up(square)
        if self.odds.safe:
            return self.lead_up(*self.odds.safe)
        return []

    def _new_frontier(self) -> Frontier:
        """Return a frontier on which only the correctly marked mines are known."""
        return Frontier(self.odds.clues, self.position.marks & self.odds.mines)

    def _long_proofs(self, squares: Iterable[Square], frontier: Frontier) -> list[Proof]:
        """Prove the first few of these squares, and return the proofs of the simplest kind that was found."""
        proofs: list[Proof] = []
        try:
            for square in squares:
                if any(square in proof.squares for proof in proofs):
                    continue
                proofs.append(self._prove_by_chain(square, frontier) or self._prove_by_mine_count(square, frontier))
                if len(proofs) == _LONG_PROOFS_COMPARED:
                    break
        except TooMuchWorkError:
            if not proofs:
                proofs.append(self._prove_by_everything(frontier))
        simplest_kind = min(proof.kind for proof in proofs)
        return [proof for proof in proofs if proof.kind is simplest_kind]

    def _prove_by_chain(self, square: Square, frontier: Frontier) -> Proof | None:
        """Suppose the opposite of the truth about a square, and find a few clues that then cannot all be met.

        Return None if the numbers alone do not rule the opposite out.
        """
        nearest_first = _clues_outwards(square, frontier)
        if square in self.odds.mines:
            supposed_clues = (clue.knowing(mines=(), safe=[square]) for clue in nearest_first)
        else:
            supposed_clues = (clue.knowing(mines=[square]) for clue in nearest_first)
        conflict = smallest_conflict(supposed_clues, self._budget)
        if not conflict:
            return None
        clues = [frontier.clues[clue.at] for clue in conflict]

        # The same argument holds for every square that is in exactly the same clues of the chain.
        with_square = [clue.squares for clue in clues if square in clue.squares]
        without_square = [clue.squares for clue in clues if square not in clue.squares]
        alike = with_square[0].intersection(*with_square).difference(*without_square)

        name = patterns.DEPENDENCY_CHAIN if len(clues) > _LONGEST_UNNAMED_CHAIN else patterns.ANY_CHAIN
        return frontier.make_proof(
            ProofKind.CHAIN, name, clues, safe=alike & self.odds.safe, mines=alike & self.odds.mines
        )

    def _prove_by_mine_count(self, square: Square, frontier: Frontier) -> Proof:
        """Prove a square from all the clues and the count of mines, with the squares that touch the same numbers."""
        self._budget.spend(_STEPS_PER_SQUARE * len(self.position.covered))
        everything = self._prove_by_everything(frontier)
        clues_here = frontier.touching([square])
        if clues_here:
            name = patterns.COMBINATIONS
            candidates = clues_here[0].squares
        else:
            name = patterns.MINE_COUNTING
            candidates = everything.squares
        alike = frozenset(candidate for candidate in candidates if frontier.touching([candidate]) == clues_here)
        return everything._replace(
            kind=ProofKind.MINE_COUNT,
            pattern=name,
            safe=everything.safe & alike,
            mines=everything.mines & alike,
        )

    def _prove_by_everything(self, frontier: Frontier) -> Proof:
        """Return the proof that needs no search: all the clues and the count of mines prove whatever is certain."""
        position = self.position
        known_mines = frozenset(frontier.mines)
        known_safe = frozenset(frontier.safe)
        unknown = frozenset(position.covered - known_mines - known_safe)
        clues = list(frontier.clues.values())
        if position.mines is not None and position.unseen is None:
            clues.append(Clue(MINE_COUNTER, position.mines, position.mines - len(known_mines), unknown))
        return Proof(
            ProofKind.CHAIN,
            patterns.ANY_CHAIN,
            tuple(clues),
            safe=unknown & self.odds.safe,
            mines=unknown & self.odds.mines,
            known_mines=known_mines,
            known_safe=known_safe,
        )


def _rock_proof(square: Square) -> Proof:
    return Proof(ProofKind.ROCK, patterns.ROCK, clues=(), safe=frozenset([square]), mines=NO_SQUARES)


def _reading_order(square: Square) -> tuple[int, int]:
    x, y = square
    return y, x


def _run_finder(finder: _Finder, clues: Sequence[Clue], frontier: Frontier) -> list[Proof]:
    """Return the proofs that one finder finds around these clues."""
    if finder is patterns.find_chains:
        # A chain is found from its middle clue, which may be a neighbour of the given clues.
        clues = frontier.touching(square for clue in clues for square in clue.squares)
    return [proof for clue in clues for proof in finder(clue, frontier)]


def _short_proofs(unexamined: dict[_Finder, set[Square]], frontier: Frontier) -> list[Proof]:
    """Return the short proofs of the simplest kind on offer.

    For each finder, `unexamined` has the places of the clues that have changed since that finder last ran. Only those
    clues are looked at, and the set is then emptied.
    """
    for finder, places in unexamined.items():
        clues = [frontier.clues[at] for at in sorted(places, key=_reading_order) if at in frontier.clues]
        places.clear()
        if proofs := _run_finder(finder, clues, frontier):
            return proofs
    return []


def _unproved_from_top(stack: list[Square], unproved: set[Square]) -> Iterator[Square]:
    """Return the stack's unproved squares from the top down. Proved squares on top are popped, to save later scans."""
    while stack[-1] not in unproved:
        stack.pop()
    return (square for square in reversed(stack) if square in unproved)


def _with_prerequisites(proof: Proof, earlier_proofs: Sequence[Proof]) -> list[Proof]:
    """Return the earlier proofs that `proof` builds on, directly or not, in their order and followed by `proof`."""
    needed = proof.known_mines | proof.known_safe
    path = [proof]
    for earlier in reversed(earlier_proofs):
        if earlier.squares & needed:
            needed |= earlier.known_mines | earlier.known_safe
            path.append(earlier)
    return path[::-1]


def _clues_outwards(square: Square, frontier: Frontier) -> Iterator[Clue]:
    """Yield the clues that are joined to a square through shared squares, breadth first."""
    queue = frontier.touching([square])
    seen = {clue.at for clue in queue}
    for clue in queue:  # The queue grows during the loop.
        yield clue
        for neighbour in frontier.overlapping(clue):
            if neighbour.at not in seen:
                seen.add(neighbour.at)
                queue.append(neighbour)


def _difficulty(proof: Proof) -> tuple[int, bool, int, bool]:
    """Return a sort key that puts easier proofs first.

    Within a kind, a named pattern comes before a short proof with no name, and then fewer clues come first. Among
    equals, a proof of a safe square comes before a proof of mines, because opening a square tells something new.
    """
    length = len(proof.clues)
    if proof.kind is ProofKind.TWO_NUMBERS:
        length = -length  # A wall such as 1-2-1 has more clues than a pair, but is taken in at a glance.
    is_short_and_unnamed = proof.pattern in patterns.UNNAMED and length <= _MOST_CLUES_IN_A_PATTERN
    finds_only_mines = not proof.safe
    return proof.kind, is_short_and_unnamed, length, finds_only_mines
