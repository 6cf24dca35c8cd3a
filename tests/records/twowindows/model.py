"""What the history, the score tables and the unfinished games must be, in plain lists.

The model imports nothing from the program. It does not know the rules of the field, so it is told when a move has ended
a game. Nor does it know of locks or of queues: a result is in its history from the moment at which the game ends.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

MINEFIELD = "minefield"
MINERVA = "minerva"
PLACES = {MINEFIELD: 3, MINERVA: 10}
MOST_UNFINISHED = 10


class Step(Enum):
    """Something that the player does in a game."""

    OPEN = auto()
    MARK = auto()
    RESUME = auto()


@dataclass(eq=False)
class Game:
    """One game of Minefield or of Minerva. Two games are never equal, however alike they are."""

    program: str
    name: str = ""
    seed: int = 0
    """The name and the seed are the program's. They serve only to recognise the game again."""
    steps: list[Step] = field(default_factory=list)
    is_started: bool = False
    is_helped: bool = False
    outcome: str | None = None

    @property
    def is_under_way(self):
        return self.is_started and not self.outcome

    @property
    def moves(self):
        return [step for step in self.steps if step is not Step.RESUME]

    @property
    def has_an_open_square(self):
        """Minerva opens a corner before the first move."""
        return self.program == MINERVA or Step.OPEN in self.steps

    @property
    def is_past_the_opening(self):
        if self.program == MINERVA:
            return bool(self.moves)
        return Step.OPEN in self.moves[:-1]

    @property
    def is_untouched_since_resume(self):
        return self.steps[-1:] == [Step.RESUME]

    def take_back_a_move(self):
        while self.steps.pop() is Step.RESUME:
            pass
        self.is_helped = True


class Result(NamedTuple):
    """A line of the history."""

    program: str
    is_helped: bool
    outcome: str
    date: int


class Totals(NamedTuple):
    """What the history adds up for one kind of game."""

    games: int
    wins: int
    streak: int
    longest_streak: int


class Folder:
    """What the two windows share."""

    def __init__(self):
        self.date = 1_000_000_000
        self.is_full = False
        self.history = {}
        """The result of each game, in the order in which the games ended."""
        self.tables = {MINEFIELD: [], MINERVA: []}
        """The best times, fastest first."""
        self.unfinished = {MINEFIELD: [], MINERVA: []}
        """The games that any window can resume, oldest first."""

    def file(self, game, outcome):
        """Put a result at the end of the history, in place of an earlier result of the same game."""
        self.history.pop(game, None)
        self.history[game] = Result(game.program, game.is_helped, outcome, self.date)

    def totals(self):
        """Return the totals of each program's helped games, and of its unhelped games."""
        kinds = defaultdict(list)
        for result in self.history.values():
            kinds[result.program, result.is_helped].append(result.outcome == "won")
        return {kind: _totals_of(wins) for kind, wins in kinds.items()}


class Seat:
    """One of the two programs in one window, with all that it has not been able to write yet."""

    def __init__(self, window, program):
        self.game = Game(program)
        self.unwritten_games = []
        self._unwritten_times = []
        self._games_are_due = False
        self._table_is_due = False
        self._offered = set()
        self._program = program
        self._window = window
        self._folder = window.folder

    def move(self, step):
        self.game.steps.append(step)
        self.game.is_started = True

    def see_odds(self):
        if self.game.has_an_open_square:
            self.game.is_helped = True

    def lose(self):
        self._end("lost")

    def win(self, time):
        """End the game, and return the place that it earns in the score table, or None."""
        self._end("won")
        place = self._place_for(time)
        if self.game.is_helped or place > PLACES[self._program]:
            return None
        self._unwritten_times.append(time)
        self._table_is_due = self._window.saves
        self._write_table()
        return place

    def deal(self):
        self._begin(Game(self._program))

    def undo(self):
        """A finished game stays in the history as it ended, so playing on from it begins another game."""
        if self.game.outcome:
            self._begin(replace(self.game, name="", steps=list(self.game.steps), outcome=None))
        self.game.take_back_a_move()

    def take_over(self):
        """A replay goes from move to move, so the game goes on from just after the last move but one."""
        self.undo()
        while self.game.is_untouched_since_resume:
            self.game.steps.pop()

    def game_to_resume(self):
        """Return the newest unfinished game that Resume has not just offered, or None if there are no games."""
        games = self._resumable()
        not_offered = [game for game in games if game not in self._offered] or games
        return not_offered[-1] if games else None

    def resume(self):
        game = self.game_to_resume()
        if self._offered.issuperset(self._resumable()):
            self._offered.clear()
        self._offered.add(game)
        for games in (self.unwritten_games, self._folder.unfinished[self._program]):
            if game in games:
                games.remove(game)
        if not self.game.is_untouched_since_resume:
            self._give_up()
        self._leave()
        self.game = game
        game.steps.append(Step.RESUME)
        game.is_helped = True

    def close(self):
        """Closing the window gives up nothing."""
        self._leave()
        self._games_are_due = self._window.saves
        self._write_games()

    def catch_up(self):
        """Write what a full disk has held back."""
        self._write_games()
        self._write_table()

    def count_as_written(self, names):
        """A game whose file was up to date when the disk became full can be left without writing a byte."""
        for game in list(self.unwritten_games):
            if game.name in names:
                self.unwritten_games.remove(game)
                self._folder.unfinished[self._program].append(game)

    def _begin(self, game):
        self._give_up()
        self._leave()
        self._offered.clear()
        self.game = game

    def _end(self, outcome):
        self.game.outcome = outcome
        if self._window.saves:
            self._folder.file(self.game, outcome)

    def _give_up(self):
        if self.game.is_under_way and self.game.is_past_the_opening and self._window.saves:
            self._folder.file(self.game, "quit")

    def _leave(self):
        if self.game.is_under_way:
            self.unwritten_games.append(self.game)
            self._games_are_due = self._window.saves
            self._write_games()
            del self.unwritten_games[:-MOST_UNFINISHED]

    def _resumable(self):
        return self._folder.unfinished[self._program] + self.unwritten_games

    def _place_for(self, time):
        """Of two equal times, Minefield ranks the older higher, and Minerva the newer."""
        times = self._folder.tables[self._program] + self._unwritten_times
        if self._program == MINEFIELD:
            return 1 + sum(other <= time for other in times)
        return 1 + sum(other < time for other in times)

    def _write_games(self):
        """A game that was left while Save enable was off is written together with the next game that is left."""
        if self._games_are_due and self._window.can_write:
            self._folder.unfinished[self._program] += self.unwritten_games
            self.unwritten_games.clear()
            self._games_are_due = False

    def _write_table(self):
        """A time that was set while Save enable was off is written together with the next time that earns a place."""
        if self._table_is_due and self._window.can_write:
            times = self._folder.tables[self._program] + self._unwritten_times
            self._folder.tables[self._program] = sorted(times)[: PLACES[self._program]]
            self._unwritten_times.clear()
            self._table_is_due = False


class Window:
    """A window holds both programs, of which one is in front."""

    def __init__(self, folder, program):
        self.folder = folder
        self.program = program
        self.saves = True
        """This is the preference Save enable."""
        self.seats = {MINEFIELD: Seat(self, MINEFIELD), MINERVA: Seat(self, MINERVA)}

    @property
    def front(self):
        return self.seats[self.program]

    @property
    def can_write(self):
        return self.saves and not self.folder.is_full

    @property
    def games_under_way(self):
        return [seat.game for seat in self.seats.values() if seat.game.is_under_way]


def show_a_position(windows):
    """A position from outside is help for every game under way, in either window and in either program."""
    for window in windows:
        for game in window.games_under_way:
            game.is_helped = True


def _totals_of(wins):
    """Add up a kind's games, each of which is given as True if it was won."""
    runs = [sum(run) for _, run in groupby(wins)]
    return Totals(games=len(wins), wins=sum(wins), streak=runs[-1], longest_streak=max(runs))
