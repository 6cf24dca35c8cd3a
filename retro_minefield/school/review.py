"""The review of a whole game: each opening judged by what could be proved when it was made."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum
from statistics import median
from typing import NamedTuple

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.entries import PLAYERS_MOVES, Action, Entry
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.record import Record
from retro_minefield.field.work import Work, finish
from retro_minefield.school.coach import Coach, hardest
from retro_minefield.solver.proofs import Kind
from retro_minefield.solver.prover import Prover

_MOST_NAMED = 3
_WORK_OF_AN_ENTRY, _WORK_IN_A_SLICE = 10, 3000
"""In squares that the solver is shown."""


class Verdict(Enum):
    PROVED = "proved"
    FORCED_GUESS = "forced guess"
    NEEDLESS_GUESS = "needless guess"
    BLUNDER = "blunder"


class Judgement(NamedTuple):
    time: int
    square: Square
    verdict: Verdict
    moves_before: int
    chance: float = 0
    pattern: str = ""
    """Of a mistake, the one that was overlooked."""


class Review:
    """Most openings need only a glance at the numbers around them. The solver is asked about the rest."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.judgements: list[Judgement] = []
        self.times: dict[str, list[int]] = defaultdict(list)
        """How long the player took over each pattern of two numbers or more."""
        self._game = record.game_after(0)
        self._safe, self._mines = set[Square](), set[Square]()
        """What the player has been seen to work out, or been told."""
        self._last_move = self._work = 0

    def work(self) -> Work[None]:
        entries = self.record.entries
        for done, entry in enumerate(entries):
            self._consider(entry)
            self._game.apply(entry)
            self._last_move = entry.time if entry.action in PLAYERS_MOVES else self._last_move
            self._work += _WORK_OF_AN_ENTRY
            if self._work >= _WORK_IN_A_SLICE:
                self._work = 0
                yield done / len(entries)

    def finish(self) -> "Review":
        finish(self.work())
        return self

    @property
    def guesses(self) -> list[Judgement]:
        """Every opening that was not proved."""
        return [judgement for judgement in self.judgements if judgement.verdict is not Verdict.PROVED]

    @property
    def overlooked(self) -> Counter[str]:
        return Counter(judgement.pattern for judgement in self.judgements if judgement.pattern)

    @property
    def slowest(self) -> list[tuple[str, int]]:
        """Patterns with the median of their times."""
        typical = [(pattern, int(median(times))) for pattern, times in self.times.items()]
        return sorted(typical, key=lambda one: -one[1])[:_MOST_NAMED]

    @property
    def to_drill(self) -> list[str]:
        overlooked = [pattern for pattern, _ in self.overlooked.most_common(_MOST_NAMED)]
        return list(dict.fromkeys([*overlooked, *(pattern for pattern, _ in self.slowest)]))

    def summary(self) -> Iterator[str]:
        counts = Counter(judgement.verdict for judgement in self.judgements)
        plural = {Verdict.PROVED: "", Verdict.BLUNDER: "s"}
        tally = (f"{counts[v]:,} {v.value}{plural.get(v, 'es') * (counts[v] != 1)}" for v in Verdict)
        yield f"{', '.join(tally)}."
        if overlooked := self.overlooked.most_common(_MOST_NAMED):
            yield f"Overlooked: {', '.join(name + f' ({count} times)' * (count > 1) for name, count in overlooked)}."
        if self.slowest:
            yield f"Slowest on: {', '.join(f'{name} ({seconds_text(time)} s)' for name, time in self.slowest)}."

    def _consider(self, entry: Entry) -> None:
        game, field = self._game, self._game.field
        match entry.action:
            case Action.OPEN | Action.SAFE_START:
                self._judge(entry, [entry.square])
            case Action.OPEN_AROUND:
                reach = game.chord_reach(entry.square)
                self._judge(entry, [square for square in reach if square in field.mines][:1] or reach)
            case Action.MARK | Action.FLAG if entry.square in field.mines and not field.is_marked(entry.square):
                if not self._is_plainly_a_mine(entry.square):
                    self._credit(entry, entry.square, self._coach(entry.square))
            case Action.HINT_FOUND:
                self._safe.add(entry.square)
            case Action.MOVE_MINE:
                self._safe, self._mines = set(), set()

    def _judge(self, entry: Entry, squares: list[Square]) -> None:
        coach: Coach | None = None
        for square in squares:
            judgement = Judgement(entry.time, square, Verdict.PROVED, self._game.moves)
            if not self._is_plainly_safe(square):
                coach = coach or self._coach(square)
                if square in coach.odds.safe:
                    self._credit(entry, square, coach)
                else:
                    judgement = _as_a_guess(judgement, coach)
            self.judgements.append(judgement)

    def _coach(self, near: Square) -> Coach:
        coach = Coach(self._game, near)
        self._work += len(coach.position.covered) + len(coach.position.numbers)
        return coach

    def _credit(self, entry: Entry, square: Square, coach: Coach) -> None:
        position = coach.position
        prover = Prover(position._replace(marks=position.marks | (self._mines & position.covered)), coach.odds)
        if square not in prover.moves():
            return
        proofs = prover.lead_up(square)
        for proof in proofs:
            self._safe |= proof.safe
            self._mines |= proof.mines
        if (proof := hardest(proofs)).kind > Kind.ONE_NUMBER and entry.time > self._last_move:
            self.times[proof.pattern].append(entry.time - self._last_move)

    def _is_plainly_safe(self, square: Square) -> bool:
        field = self._game.field
        if square in self._safe or square in field.rocks or _is_safe_as_the_first(square, self._game):
            return True
        return square not in field.mines and any(
            all(self._is_plainly_a_mine(other) for other in field.grid.neighbours(at) if other in field.mines)
            for at in _numbers_beside(square, field)
        )

    def _is_plainly_a_mine(self, mine: Square) -> bool:
        """Known already, or beside a number that has nothing but mines left around it."""
        field = self._game.field
        if mine not in self._mines and any(
            all(
                other in field.mines or other in field.opened or other in field.rocks
                for other in field.grid.neighbours(at)
            )
            for at in _numbers_beside(mine, field)
        ):
            self._mines.add(mine)
        return mine in self._mines


def _is_safe_as_the_first(square: Square, game: Game) -> bool:
    """Other programs' replays hold the field as it was after their safe start, so there it has to be taken on trust."""
    trusted = game.rules.classic and not game.field.opened and square not in game.field.mines
    return game.next_is_sure_to_be_safe or trusted


def _numbers_beside(square: Square, field: Field) -> Iterator[Square]:
    return (at for at in field.grid.neighbours(square) if at in field.opened and at not in field.unreadable)


def _as_a_guess(judgement: Judgement, coach: Coach) -> Judgement:
    proofs, square = coach.overlooked(judgement.square), judgement.square
    verdict = (
        Verdict.BLUNDER if square in coach.odds.mines else Verdict.NEEDLESS_GUESS if proofs else Verdict.FORCED_GUESS
    )
    pattern = hardest(proofs).pattern if proofs and hardest(proofs).kind is not Kind.ROCK else ""
    return judgement._replace(verdict=verdict, chance=coach.odds.chances[square], pattern=pattern)
