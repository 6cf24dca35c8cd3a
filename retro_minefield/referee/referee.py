"""The referee owns the life of a game. It is told what the player does, and says what has happened."""

import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.field.chance import pick_square
from retro_minefield.field.clock import SECOND, Clock
from retro_minefield.field.entries import MOVES, PLAYERS_MOVES, Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Deal, Origin, Record, Sample
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.replay import Replay
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.noguess import NoSuchFieldError
from retro_minefield.solver.words import capitalised

_UNDONE_TOGETHER = PLAYERS_MOVES | {Action.MOVE_MINE}
_SLICES_AT_ONCE = 4
"""Of a deal. Most small no-guess fields then appear without a flicker."""


class Mode(Enum):
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()


@dataclass
class Dealing:
    work: Work[Record]
    no_guess: bool
    share_done: float = 0


class LookingBack(NamedTuple):
    replay: Replay | None
    """Without one, at the field as the player saw it before the last click."""
    afterwards: Mode = Mode.OVER
    studied: Record | None = None
    """A position from elsewhere, to look at instead. It can be marked, but not opened."""


class Began(NamedTuple):
    record: Record
    goes_on: bool = False
    """Whether it is the game in progress, with a move taken back."""


class Ended(NamedTuple):
    record: Record


class GaveUpSearch(NamedTuple):
    """For a no-guess field, which the dealer then stops making."""

    why: str = ""


class CalledOff:
    """The deal of a huge field. The referee waits for another order."""


GameEvent = Began | Entry | Ended | GaveUpSearch | CalledOff


class Referee:
    record: Record
    mode: Dealing | Mode | LookingBack

    def __init__(self, dealer: Dealer, order: GameSpec) -> None:
        self.dealer, self.order = dealer, order
        self.now = 0
        self.news: list[GameEvent] = []
        """Whoever has heard an item takes it off."""
        self.deal()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def is_dealing(self) -> bool:
        return isinstance(self.mode, Dealing)

    @property
    def replay(self) -> Replay | None:
        return self.mode.replay if isinstance(self.mode, LookingBack) else None

    @property
    def studied(self) -> Record | None:
        return self.mode.studied if isinstance(self.mode, LookingBack) else None

    @property
    def shown_game(self) -> Game:
        return self.replay.game if self.replay else self.shown_record.game

    @property
    def shown_record(self) -> Record:
        return self.replay.record if self.replay else self.studied or self.record

    @property
    def can_undo(self) -> bool:
        """A win stays won, and a countdown that has run out stays so."""
        entries = self.record.entries
        in_play = self.mode is Mode.PLAYING or (self.game.fatal is not None and self.shown_game is self.game)
        return in_play and any(entry.action in PLAYERS_MOVES for entry in reversed(entries))

    @property
    def can_redo(self) -> bool:
        return self.mode is Mode.PLAYING and bool(self._undone)

    @property
    def time_shown(self) -> int:
        return self.shown_game.penalty + (
            self.replay.time if self.replay else 0 if self.studied else self.clock.elapsed(self.now)
        )

    def tick(self, now: int) -> None:
        self.now, countdown = now, self.record.rules.countdown
        if isinstance(self.mode, Dealing):
            self._deal_on(self.mode)
        elif self.replay:
            self.replay.tick(now)
        elif self.mode is Mode.PLAYING and countdown is not None and self.clock.elapsed(now) >= countdown * SECOND:
            self._add(Entry(countdown * SECOND, Action.TIME_UP))
        elif self.clock.running:
            self.record.clock = self.clock.elapsed(now)

    def wake_at(self) -> int | None:
        if isinstance(self.mode, Dealing):
            return self.now
        return self.replay.wake_at() if self.replay else self.clock.next_second(self.now)

    def deal(self) -> None:
        """A new game of the kind that is on order."""
        self.mode = dealing = Dealing(self.dealer.deal(self.order), self.dealer.no_guess)
        for _ in range(_SLICES_AT_ONCE if dealing.no_guess else 1):
            if self.mode is dealing:
                self._deal_on(dealing)
        if self.mode is dealing:
            self.begin(_stand_in(self.order))
            self.mode = dealing

    def choose(self, order: GameSpec) -> None:
        """Another kind of game, which also puts away a board file."""
        self.order, self.dealer.board = order, None
        self.deal()

    def want_no_guess(self, wanted: bool) -> None:
        """A game that is under way is left alone, and so is a field that is ready when that is turned off."""
        self.dealer.no_guess = wanted
        if self.is_dealing or (wanted and (self.game.over or not self.record.started)):
            self.choose(self.order)

    def finish_dealing(self) -> None:
        while isinstance(self.mode, Dealing):
            self._deal_on(self.mode)

    def stop_dealing(self) -> None:
        if self.dealer.no_guess:
            self._deal_with_guesses("")
        else:
            self.news.append(CalledOff())

    def deal_again(self, record: Record) -> None:
        """That game's field and rules, with today's options."""
        self.begin(self.dealer.record_for(record.rules, record.deal_to_play_again()))
        self.change_order(self.order)

    def begin(self, record: Record, help_taken: Action | None = None, *, goes_on: bool = False) -> None:
        """Its clock stands until the next move."""
        self.record, self.mode, self.clock = record, Mode.PLAYING, Clock(record.clock)
        self._undone: list[list[Entry]] = []
        self._mark_was_idle = self._clock_has_run = False
        if help_taken:
            self.change_order(self.order)
            record.add(Entry(record.game.time, help_taken))
        self.news.append(Began(record, goes_on))

    def change_order(self, order: GameSpec) -> None:
        """Its options apply at once, and the rest from the next deal."""
        self.order = order
        game = self.game
        its_kind = (game.grid, len(game.field.mines), game.rules.classic)
        ranked = order.rules.ranked and its_kind == (order.grid, order.mine_count, order.rules.classic)
        if not game.over:
            self.record.change_options(replace(order.rules, ranked=ranked))

    def click(self, click: Click, square: Square | None) -> Action | None:
        """What it did, if anything. A click with no square was made off the field, where a chord does not count."""
        if (studied := self.studied) and square and click is Click.MARK and not studied.game.over:
            studied.add(Entry(0, studied.game.marking_action(square) or Action.IDLE_CLICK, square))
        if self.mode is not Mode.PLAYING:
            return None
        if click is Click.CHORD_AFTER_MARK and self._mark_was_idle:
            self._mark_was_idle = False
            self.enter(Action.HALF_CHORD)
        action = square and self._action_of(click, square)
        self._mark_was_idle = not action if click is Click.MARK else self._mark_was_idle
        if square and action is Action.SAFE_START:
            self.enter(action, square, pick_square(self._room_for_a_mine(), self.record.chance(action)))
        elif square or click in (Click.OPEN, Click.MARK):
            self.enter(action or Action.IDLE_CLICK, square or CORNER)
        return action

    def enter(self, action: Action, square: Square = CORNER, target: Square = CORNER) -> None:
        """Something happens now, in a game that is being played."""
        if action in MOVES:
            self._start_clock()
            self.record.started = self.record.started or int(time.time())
        if action in _UNDONE_TOGETHER:
            self._undone = []
        self._add(Entry(self.clock.elapsed(self.now), action, square, target))

    def undo(self) -> None:
        """The player's last move, and the jumps of mines since. After a loss that starts a game of its own."""
        entries, undone = self.record.entries, self._undone
        count = next(index for index in reversed(range(len(entries))) if entries[index].action in PLAYERS_MOVES)
        self.begin(self.record.cut(count, self.record.clock), Action.UNDO, goes_on=not self.game.over)
        self._undone = [*undone, [entry for entry in entries[count:] if entry.action in _UNDONE_TOGETHER]]
        self._start_clock()
        for hint in entries[count:]:  # What one cost stays paid, and what it found stays known.
            if hint.action is Action.HINT or (
                hint.action is Action.HINT_FOUND and hint.square not in self.game.field.mines
            ):
                self.record.add(hint)

    def redo(self) -> None:
        *undone, last = self._undone
        for _, action, square, target in last:
            self.enter(action, square, target)
        self._undone = undone

    def take_over(self) -> None:
        if self.replay:
            self.begin(self.replay.record_so_far(), Action.UNDO)

    def follow_pointer(self, x: int, y: int) -> None:
        if self.clock.running:
            self.record.add_sample(Sample(self.clock.elapsed(self.now), x, y))

    def pause(self) -> None:
        if self.mode is Mode.PLAYING:
            self.mode = Mode.PAUSED
            self.clock.stop(self.now)

    def unpause(self) -> None:
        if self.mode is Mode.PAUSED:
            self.mode = Mode.PLAYING
            if self._clock_has_run:
                self.clock.start(self.now)

    def look_back(self, record: Record | None) -> None:
        """At a replay of a record, while the game in progress waits. Without one, at the end of the last game."""
        self._look_away(LookingBack(Replay(record, self.now) if record else None))

    def study(self, position: Record) -> None:
        self._look_away(LookingBack(None, studied=position))

    def stop_looking_back(self) -> None:
        if isinstance(self.mode, LookingBack):
            self.mode = self.mode.afterwards
            if self.mode is Mode.PLAYING and self._clock_has_run:
                self.clock.start(self.now)

    def _look_away(self, view: LookingBack) -> None:
        self.stop_looking_back()
        self.finish_dealing()
        if isinstance(self.mode, Mode):
            self.clock.stop(self.now)
            self.mode = view._replace(afterwards=self.mode)

    def _action_of(self, click: Click, square: Square) -> Action | None:
        game = self.game
        if click is Click.MARK:
            return game.marking_action(square)
        if click is Click.OPEN and game.can_open(square):
            spared = game.next_is_sure_to_be_safe and square in game.field.mines and self._room_for_a_mine()
            return Action.SAFE_START if spared else Action.OPEN
        chords = game.rules.click_chords or click is not Click.OPEN
        return game.chord_action(square, game.rules.chords) if chords else None

    def _room_for_a_mine(self) -> SquareSet:
        return ~self.game.field.mines - self.game.field.rocks

    def _start_clock(self) -> None:
        self._clock_has_run = True
        self.clock.start(self.now)

    def _add(self, entry: Entry) -> None:
        self.record.add(entry)
        self.news.append(entry)
        if self.game.over:
            self.mode, self.clock = Mode.OVER, Clock(entry.time)
            self.news.append(Ended(self.record))

    def _deal_on(self, dealing: Dealing) -> None:
        try:
            dealing.share_done = next(dealing.work)
        except StopIteration as stop:
            self.begin(stop.value)
        except NoSuchFieldError as error:
            self._deal_with_guesses(capitalised(str(error)))

    def _deal_with_guesses(self, why: str) -> None:
        self.dealer.no_guess = False
        self.deal()
        self.news.append(GaveUpSearch(why))


def _stand_in(order: GameSpec) -> Record:
    """A covered field, to show until the real one is ready."""
    none = SquareSet(order.grid)
    return Record(order.rules, Deal(Origin.SEED, SquareSet.first(order.grid, order.mine_count), none, none), 0)
