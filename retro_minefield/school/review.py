"""The review of a whole game, in which each opening is judged by what could be proved when it was made.

An *opening* is one square that the player opened. A *chord* opens all the unmarked squares around a number, so it may
make several openings. A *pattern* is a named arrangement of numbers, such as 1-2-1, that the course teaches. A game's
*record* is its field and the list of *entries*, one for everything that happened. Times are in milliseconds.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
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
from retro_minefield.plurals import plural
from retro_minefield.school.advice import hardest_proof
from retro_minefield.school.examples import title_of
from retro_minefield.school.excerpts import close_up, unfinished_part
from retro_minefield.solver.fair import must_hold_a_mine
from retro_minefield.solver.odds import Odds, work_out_odds
from retro_minefield.solver.position import Position, position_of
from retro_minefield.solver.proofs import Proof, ProofKind
from retro_minefield.solver.prover import Prover

_MOST_PATTERNS_LISTED = 2

_LARGEST_FIELD_READ_WHOLE = 1000
"""The most squares that the solver is shown in full. Of a larger field it is shown only excerpts."""

# Work is measured in squares that the solver is shown. Replaying an entry is counted as a few squares.
_WORK_PER_ENTRY = 10
_WORK_PER_SLICE = 3000


class Verdict(Enum):
    """What the review makes of one opening. The values are printed in JSON."""

    PROVED = "proved"
    """The square was certainly safe."""
    FORCED_GUESS = "forced guess"
    """No square was certainly safe."""
    NEEDLESS_GUESS = "needless guess"
    """The square was uncertain, while another square was certainly safe."""
    BLUNDER = "blunder"
    """The square was certainly a mine, or a chord was certain to hit one."""


_TALLY_LABELS = {
    Verdict.PROVED: "Safe moves",
    Verdict.FORCED_GUESS: "Had to guess",
    Verdict.NEEDLESS_GUESS: "No need to guess",
    Verdict.BLUNDER: "Sure mines hit",
}


class Judgement(NamedTuple):
    """The verdict on one opening."""

    time: int
    square: Square
    verdict: Verdict
    moves_before: int
    """The number of moves made before this opening, by which a replay finds the position."""
    chance: float = 0
    """The chance that the square held a mine."""
    pattern: str = ""
    """The pattern that the player overlooked, if the opening was a mistake."""


class PatternTime(NamedTuple):
    """The median of the times that the player took to see a pattern."""

    pattern: str
    time: int


class Review:
    """Replays a game's record, judges every opening, and times the patterns that the player saw.

    The results are empty until `work` has been run to its end, which `finish` does in one call.

    The solver is too slow to ask about every move. Most openings follow from a single number, which is quick to check
    with the real mines at hand, or from a proof that was found for an earlier move. The solver is asked about the rest.
    On a large field the solver first gets a close-up, so that a proved move costs the same on a field of any size.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.judgements: list[Judgement] = []
        self.times: dict[str, list[int]] = defaultdict(list)
        """How long the player took, each time, over each pattern of two numbers or more."""
        self._game = record.game_after(0)
        """The game as it stood before the entry that is being judged."""
        # The squares that the player has been seen to work out, or has been told by a hint.
        self._known_safe: set[Square] = set()
        self._known_mines: set[Square] = set()
        self._last_move_time = 0
        self._work_in_slice = 0

    def work(self) -> Work[None]:
        """Review the game in slices short enough to keep a window alive, and yield the share done after each slice."""
        entries = self.record.entries
        for index, entry in enumerate(entries):
            self._consider(entry)
            self._game.apply(entry)
            if entry.action in PLAYERS_MOVES:
                self._last_move_time = entry.time
            self._work_in_slice += _WORK_PER_ENTRY
            if self._work_in_slice >= _WORK_PER_SLICE:
                self._work_in_slice = 0
                yield index / len(entries)

    def finish(self) -> "Review":
        """Review the whole game at once, and return this review."""
        finish(self.work())
        return self

    @property
    def guesses(self) -> list[Judgement]:
        """The judgement of every opening that was not proved, blunders included."""
        return [judgement for judgement in self.judgements if judgement.verdict is not Verdict.PROVED]

    @property
    def first_missed_pattern(self) -> Judgement | None:
        """The first mistake at which the player overlooked a pattern, if there was such a mistake."""
        return next((judgement for judgement in self.judgements if judgement.pattern), None)

    @property
    def overlooked(self) -> Counter[str]:
        """The number of times that the player overlooked each pattern."""
        return Counter(judgement.pattern for judgement in self.judgements if judgement.pattern)

    @property
    def slowest(self) -> list[PatternTime]:
        """The few patterns that took the player longest, with the slowest first."""
        medians = [PatternTime(pattern, int(median(times))) for pattern, times in self.times.items()]
        medians.sort(key=lambda typical: typical.time, reverse=True)
        return medians[:_MOST_PATTERNS_LISTED]

    @property
    def to_drill(self) -> list[str]:
        """The patterns that the player should practise: the most often overlooked, and then the slowest."""
        patterns = [pattern for pattern, _count in self.overlooked.most_common(_MOST_PATTERNS_LISTED)]
        for slow in self.slowest:
            if slow.pattern not in patterns:
                patterns.append(slow.pattern)
        return patterns

    def summary(self) -> Iterator[str]:
        """Yield a line for each verdict that was given, then the patterns overlooked, and then the slowest patterns."""
        counts = Counter(judgement.verdict for judgement in self.judgements)
        for verdict, label in _TALLY_LABELS.items():
            if counts[verdict] or verdict is Verdict.PROVED:
                yield f"{label}: {counts[verdict]:,}"
        if overlooked := self.overlooked.most_common(_MOST_PATTERNS_LISTED):
            listing = " and ".join(f'"{title_of(pattern)}"' for pattern, _count in overlooked)
            yield f"You missed the {plural(len(overlooked), 'pattern')} {listing}."
        if slowest := self.slowest:
            listing = " and ".join(f'{seconds_text(time)} s for "{title_of(pattern)}"' for pattern, time in slowest)
            yield f"You needed {listing}."

    def _consider(self, entry: Entry) -> None:
        """Judge what an entry opens, or note what the entry shows the player to know, before the entry is played."""
        if entry.mines is not None:
            # New mines change nothing that the player has seen, and they are the mines that the move meets.
            self._game.field.mines = entry.mines.copy()
        match entry.action:
            case Action.OPEN | Action.SAFE_START:
                self._judge(entry, [entry.square])
            case Action.OPEN_AROUND:
                self._judge(entry, self._openings_of_chord(entry.square))
            case Action.MARK | Action.FLAG:
                self._consider_mark(entry)
            case Action.HINT_FOUND:
                self._known_safe.add(entry.square)
            case Action.MOVE_MINE:
                # A mine has moved, so nothing that was worked out before can be trusted.
                self._known_safe = set()
                self._known_mines = set()

    def _openings_of_chord(self, number: Square) -> list[Square]:
        """Return the squares to judge for a chord. A chord that hits a mine is judged by its first mine alone."""
        squares = self._game.chord_targets(number)
        for square in squares:
            if square in self._game.field.mines:
                return [square]
        return squares

    def _consider_mark(self, entry: Entry) -> None:
        """Give credit for a new mark on a mine that no single number shows. A mark gets no verdict."""
        field = self._game.field
        square = entry.square
        marks_a_mine = square in field.mines and not field.is_marked(square)
        if marks_a_mine and not self._is_plainly_a_mine(square):
            self._credit(entry, square, self._solve(square, is_enough=lambda odds: square in odds.mines))

    def _judge(self, entry: Entry, squares: list[Square]) -> None:
        """Add a judgement for each square that an entry opens. One answer from the solver serves for them all."""
        prover: Prover | None = None
        for square in squares:
            judgement = Judgement(entry.time, square, Verdict.PROVED, self._game.moves)
            if not self._is_plainly_safe(square):
                if prover is None:
                    prover = self._solve(square, is_enough=lambda odds: odds.safe.issuperset(squares))
                if square in prover.odds.safe:
                    self._credit(entry, square, prover)
                else:
                    judgement = _rejudge_as_guess(judgement, prover)
                    if judgement.verdict is Verdict.FORCED_GUESS:
                        judgement = judgement._replace(verdict=self._verdict_without_proof(entry, prover))
            self.judgements.append(judgement)

    def _verdict_without_proof(self, entry: Entry, solved: Prover) -> Verdict:
        """Judge a guess that was made while the numbers proved no square safe, and did not prove it to be a mine."""
        game = self._game
        is_chord = entry.action is Action.OPEN_AROUND
        if is_chord and must_hold_a_mine(game.chord_targets(entry.square), solved.position, solved.odds):
            return Verdict.BLUNDER
        return Verdict.NEEDLESS_GUESS if game.field.hinted - game.field.opened else Verdict.FORCED_GUESS

    def _solve(self, near: Square, is_enough: Callable[[Odds], bool]) -> Prover:
        """Run the solver on the game as it stands. A close-up will do if `is_enough` accepts what it proves."""
        field = self._game.field
        if field.grid.area <= _LARGEST_FIELD_READ_WHOLE:
            return self._new_prover(position_of(field.grid, field.tiles, len(field.mines)), near)
        prover = self._new_prover(close_up(field, near), near)
        if is_enough(prover.odds):
            return prover
        return self._new_prover(unfinished_part(field, near), near)

    def _new_prover(self, position: Position, near: Square) -> Prover:
        """Work out the odds of a position, and count that work towards the current slice."""
        self._work_in_slice += len(position.covered) + len(position.numbers)
        return Prover(position, work_out_odds(position, near))

    def _credit(self, entry: Entry, square: Square, solved: Prover) -> None:
        """Take it that the player saw the simplest proof of `square`, if it has one, and time the proof's pattern.

        Everything else that the proof settles is then known too, so the next moves are not timed for the same pattern.
        """
        # Some players mark nothing, so the mines that the player knows are treated as if they were marked.
        position = solved.position
        marks = position.marks | (self._known_mines & position.covered)
        prover = Prover(position._replace(marks=marks), solved.odds)
        if square not in prover.moves():
            return
        proofs = prover.lead_up(square)
        for proof in proofs:
            self._known_safe |= proof.safe
            self._known_mines |= proof.mines
        hardest = hardest_proof(proofs)
        thinking_time = entry.time - self._last_move_time
        if hardest.kind > ProofKind.ONE_NUMBER and thinking_time > 0 and not _was_probably_luck(hardest, prover):
            self.times[hardest.pattern].append(thinking_time)

    def _is_plainly_safe(self, square: Square) -> bool:
        """Return whether a square is known to be safe, or touches a number whose mines are all plain to see."""
        field = self._game.field
        if square in self._known_safe or square in field.rocks or _is_safe_first_square(square, self._game):
            return True
        if square in field.mines:
            return False
        for number in _numbers_beside(square, field):
            mines = (neighbour for neighbour in field.grid.neighbours(number) if neighbour in field.mines)
            if all(self._is_plainly_a_mine(mine) for mine in mines):
                return True
        return False

    def _is_plainly_a_mine(self, mine: Square) -> bool:
        """Return whether a mine is known, or touches a number that has nothing but mines left around it.

        A mine that is found in this way is remembered as known.
        """
        if mine in self._known_mines:
            return True
        field = self._game.field
        for number in _numbers_beside(mine, field):
            if _has_only_mines_left(number, field):
                self._known_mines.add(mine)
                return True
        return False


def _is_safe_first_square(square: Square, game: Game) -> bool:
    """Return whether this is the first opening of a game whose first square is always safe.

    Other programs' replays, which have the classic rules, hold the field as it was after their safe start had moved any
    mine away. So there a safe first square has to be taken on trust.
    """
    is_taken_on_trust = game.rules.classic and not game.field.opened and square not in game.field.mines
    return game.next_is_sure_to_be_safe or is_taken_on_trust


def _numbers_beside(square: Square, field: Field) -> Iterator[Square]:
    """Yield the open neighbours of a square whose numbers the player can read."""
    for neighbour in field.grid.neighbours(square):
        if neighbour in field.opened and neighbour not in field.unreadable:
            yield neighbour


def _has_only_mines_left(number: Square, field: Field) -> bool:
    """Return whether every covered square around a number is a mine. Rocks never hide mines, so they do not count."""
    return all(
        neighbour in field.mines or neighbour in field.opened or neighbour in field.rocks
        for neighbour in field.grid.neighbours(number)
    )


def _rejudge_as_guess(judgement: Judgement, prover: Prover) -> Judgement:
    """Return the judgement with its true verdict, chance and overlooked pattern, for a square that was not proved."""
    square = judgement.square
    proofs = prover.overlooked(square)
    if square in prover.odds.mines:
        verdict = Verdict.BLUNDER
    elif proofs:
        verdict = Verdict.NEEDLESS_GUESS
    else:
        verdict = Verdict.FORCED_GUESS

    pattern = ""
    if proofs:
        hardest = hardest_proof(proofs)
        if hardest.kind is not ProofKind.ROCK:
            pattern = hardest.pattern
    return judgement._replace(verdict=verdict, chance=prover.odds.chances[square], pattern=pattern)


def _was_probably_luck(proof: Proof, prover: Prover) -> bool:
    """Return whether a move had only a long proof, while an easier proof of a safe square was there to be seen.

    A player who makes such a move has most likely clicked blindly, and has not worked through the long proof.
    """
    if proof.kind < ProofKind.CHAIN or not prover.odds.safe:
        return False
    return hardest_proof(prover.lead_up(*prover.odds.safe)).kind < proof.kind
