"""Why a certain square is certain, in the simplest way that there is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from retro_minefield.field.grid import Square, distance
from retro_minefield.solver import patterns
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.counting import smallest_conflict
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.proofs import COUNTER, NONE, Frontier, Kind, Proof, Squares

Finder = Callable[[Clue, Frontier], Iterator[Proof]]
_FINDERS: tuple[Finder, ...] = (patterns.singles, patterns.pairs, patterns.chains)
_LONG_PROOFS_COMPARED, _STEPS_FOR_A_SQUARE = 6, 8


class Prover:
    """A mark is never taken on trust. But once the odds have proved it right, a proof may build on it."""

    def __init__(self, position: Position, odds: Odds, work_limit: int = WORK_LIMIT) -> None:
        self.position, self.odds, self._budget = position, odds, Budget(work_limit)
        self._frontier = self._fresh_frontier()

    def moves(self) -> set[Square]:
        """The certain squares that the player has yet to open or mark."""
        return self.odds.safe | (self.odds.mines - self.position.marks)

    def simplest(self, squares: set[Square], near: Square = (0, 0)) -> list[Proof]:
        """The proofs of the simplest kind that settles any of these certain squares."""
        if rocks := squares & self.position.rocks:
            return [_rock(rock) for rock in sorted(rocks)]
        frontier = self._frontier
        clues = frontier.touching(squares)
        for find in _FINDERS:
            if find is patterns.chains:
                clues = frontier.touching(square for clue in clues for square in clue.squares)
            if found := [proof for clue in clues for proof in find(clue, frontier) if proof.squares & squares]:
                return found
        return self._long_proofs(sorted(squares, key=lambda square: (distance(square, near), square)), frontier)

    def easiest(self, squares: set[Square], near: Square) -> Proof:
        """Of equally easy proofs, the nearest."""
        return min(
            self.simplest(squares, near),
            key=lambda proof: (_difficulty(proof), min(distance(square, near) for square in proof.squares & squares)),
        )

    def all_proofs(self) -> Iterator[Proof]:
        """Every move, the easiest first. Each builds on those before it, and is given for its new squares only.

        A number is looked at again only when it has changed, so the work grows in step with the moves.
        """
        frontier, rocks = self._fresh_frontier(), self.position.rocks
        yield from map(_rock, sorted(rocks))
        left = self.moves() - rocks
        waiting = sorted(left, key=lambda square: square[::-1], reverse=True)
        changed = {find: dict.fromkeys(frontier.clues) for find in _FINDERS}
        while left:
            proofs = _short_proofs(changed, frontier) or self._long_proofs(_next_of(waiting, left), frontier)
            for proof in sorted(proofs, key=_difficulty):
                new = proof._replace(safe=proof.safe & left, mines=proof.mines & left)
                if new.squares:
                    left -= new.squares
                    places = dict.fromkeys(clue.at for clue in frontier.learn(new))
                    for pending in changed.values():
                        pending |= places
                    yield new

    def lead_up(self, *squares: Square) -> list[Proof]:
        """The simplest proofs that lead to the easiest of these certain squares. The last settles it."""
        before, wanted = list[Proof](), set(squares)
        for proof in self.all_proofs():
            if not wanted.isdisjoint(proof.squares):
                needed, path = proof.known_mines | proof.known_safe, [proof]
                for earlier in reversed(before):
                    if earlier.squares & needed:
                        needed |= earlier.known_mines | earlier.known_safe
                        path.append(earlier)
                return path[::-1]
            before.append(proof)
        raise ValueError("none of those squares is a move")

    def _fresh_frontier(self) -> Frontier:
        return Frontier(self.odds.clues, self.position.marks & self.odds.mines)

    def _long_proofs(self, squares: Iterable[Square], frontier: Frontier) -> list[Proof]:
        """For the first few of these squares. Chains come before the count of mines."""
        proofs: list[Proof] = []
        try:
            unproved = (square for square in squares if not any(square in proof.squares for proof in proofs))
            for square in islice(unproved, _LONG_PROOFS_COMPARED):
                proofs.append(self._chain(square, frontier) or self._count(square, frontier))
        except TooMuchWorkError:
            proofs = proofs or [self._by_everything(frontier)]
        simplest = min(proof.kind for proof in proofs)
        return [proof for proof in proofs if proof.kind is simplest]

    def _chain(self, square: Square, frontier: Frontier) -> Proof | None:
        """Suppose the opposite, and find a few numbers that then cannot be met."""
        mined = square in self.odds.mines
        supposed = (
            clue.knowing((), [square]) if mined else clue.knowing([square]) for clue in _outwards(square, frontier)
        )
        clues = [frontier.clues[clue.at] for clue in smallest_conflict(supposed, self._budget)]
        if not clues:
            return None
        touching = [clue.squares for clue in clues if square in clue.squares]
        alike = touching[0].intersection(*touching).difference(*(c.squares for c in clues if square not in c.squares))
        name = patterns.DEPENDENCY_CHAIN if len(clues) > 3 else patterns.ANY_CHAIN
        return frontier.proof(Kind.CHAIN, name, clues, *self._verdicts(alike))

    def _count(self, square: Square, frontier: Frontier) -> Proof:
        self._budget.spend(_STEPS_FOR_A_SQUARE * len(self.position.covered))
        everything = self._by_everything(frontier)
        numbers = frontier.touching([square])
        among = numbers[0].squares if numbers else everything.squares
        alike = frozenset(other for other in among if frontier.touching([other]) == numbers)
        name = patterns.COMBINATIONS if numbers else patterns.MINE_COUNTING
        return everything._replace(
            kind=Kind.MINE_COUNT, pattern=name, safe=everything.safe & alike, mines=everything.mines & alike
        )

    def _by_everything(self, frontier: Frontier) -> Proof:
        """All the numbers and the count together prove whatever is certain."""
        position, mines, safe = self.position, frozenset(frontier.mines), frozenset(frontier.safe)
        unknown, clues = frozenset(position.covered - mines - safe), tuple(frontier.clues.values())
        if position.mines is not None and position.unseen is None:
            clues += (Clue(COUNTER, position.mines, position.mines - len(mines), unknown),)
        return Proof(Kind.CHAIN, patterns.ANY_CHAIN, clues, *self._verdicts(unknown), mines, safe)

    def _verdicts(self, squares: Squares) -> tuple[Squares, Squares]:
        return squares & self.odds.safe, squares & self.odds.mines


def _rock(square: Square) -> Proof:
    return Proof(Kind.ROCK, patterns.ROCK, (), frozenset([square]), NONE)


def _short_proofs(changed: dict[Finder, dict[Square, None]], frontier: Frontier) -> list[Proof]:
    """Of the simplest kind that the numbers offer which have changed since that kind was last looked for."""
    for find, places in changed.items():
        clues = [frontier.clues[at] for at in sorted(places, key=lambda at: at[::-1]) if at in frontier.clues]
        places.clear()
        if find is patterns.chains:
            clues = frontier.touching(square for clue in clues for square in clue.squares)
        if found := [proof for clue in clues for proof in find(clue, frontier)]:
            return found
    return []


def _next_of(waiting: list[Square], left: set[Square]) -> Iterator[Square]:
    while waiting[-1] not in left:
        waiting.pop()
    return (square for square in reversed(waiting) if square in left)


def _outwards(square: Square, frontier: Frontier) -> Iterator[Clue]:
    """The numbers that are joined to a square, the nearest first."""
    found = frontier.touching([square])
    seen = {clue.at for clue in found}
    for clue in found:
        yield clue
        found += (fresh := [other for other in frontier.overlapping(clue) if other.at not in seen])
        seen.update(other.at for other in fresh)


def _difficulty(proof: Proof) -> tuple[int, bool, int, bool]:
    """A wall of three or four is taken in at a glance. A safe square comes before a mine, as it tells something new."""
    length = -len(proof.clues) if proof.kind is Kind.TWO_NUMBERS else len(proof.clues)
    return proof.kind, proof.pattern in patterns.UNNAMED and length <= 4, length, not proof.safe
