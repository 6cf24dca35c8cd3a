"""The referee owns the life of a game. It is told what the player does, and says what has happened."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import pick_square, scatter
from retro_minefield.field.clock import SECOND, Clock
from retro_minefield.field.entries import MOVES, Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Deal, Origin, Record, Sample
from retro_minefield.field.squareset import SquareSet
from retro_minefield.referee.dealer import Dealer, Order
from retro_minefield.referee.replay import Replay
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError
from retro_minefield.solver.reasons import capitalised

_SLICES_AT_ONCE = 4
"""Of a search for a no-guess field. Most small ones then appear without a flicker."""


class Mode(Enum):
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()


class Dealing(NamedTuple):
    search: NoGuessDeal


class LookingBack(NamedTuple):
    replay: Replay | None
    """Without one, at the field as the player saw it before the last click."""


class Began:
    """There is another record."""


class Ended(NamedTuple):
    record: Record


class Complaint(NamedTuple):
    text: str


News = Began | Entry | Ended | Complaint


class Referee:
    record: Record
    mode: Dealing | Mode | LookingBack

    def __init__(self, dealer: Dealer, order: Order) -> None:
        self.dealer, self.order = dealer, order
        self.now = 0
        self.news: list[News] = []
        """Whoever has heard an item takes it off."""
        self.deal()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def replay(self) -> Replay | None:
        return self.mode.replay if isinstance(self.mode, LookingBack) else None

    @property
    def shown(self) -> Game:
        return self.replay.game if self.replay else self.game

    @property
    def time_shown(self) -> int:
        return self.shown.penalty + (self.replay.time(self.now) if self.replay else self.clock.elapsed(self.now))

    def tick(self, now: int) -> None:
        self.now, countdown = now, self.record.rules.countdown
        if isinstance(self.mode, Dealing):
            self._search_on(self.mode.search)
        elif self.replay:
            self.replay.tick(now)
        elif self.mode is Mode.PLAYING and countdown is not None and self.clock.elapsed(now) >= countdown * SECOND:
            self._add(Entry(countdown * SECOND, Action.TIME_UP))

    def wake_at(self) -> int | None:
        if isinstance(self.mode, Dealing):
            return self.now
        return self.replay.wake_at(self.now) if self.replay else self.clock.next_second(self.now)

    def deal(self) -> None:
        """A new game of the kind that is on order."""
        if not self.dealer.no_guess or self.dealer.board:
            self.begin(self.dealer.deal(self.order))
            return
        try:
            search = self.dealer.start_search(self.order)
        except NoSuchFieldError as error:
            self._deal_with_guesses(error)
            return
        self.begin(_stand_in(self.order))
        self.mode = Dealing(search)
        for _ in range(_SLICES_AT_ONCE):
            if isinstance(self.mode, Dealing):
                self._search_on(search)

    def choose(self, order: Order) -> None:
        """Another kind of game, which also puts away a board file."""
        self.order, self.dealer.board = order, None
        self.deal()

    def deal_again(self) -> None:
        self.begin(self.dealer.record_for(self.record.rules, self.record.deal_to_play_again()))

    def begin(self, record: Record) -> None:
        self.record, self.mode, self.clock = record, Mode.PLAYING, Clock()
        self.news.append(Began())

    def change_order(self, order: Order) -> None:
        """Its options apply at once, and the rest from the next deal."""
        self.order = order
        if not self.game.over:
            self.record.change_options(order.rules)

    def click(self, click: Click, square: Square | None) -> Action | None:
        """What it did, if anything. A click with no square was let go off the field."""
        if self.mode is not Mode.PLAYING:
            return None
        action = square and self._action_of(click, square)
        if square and action is Action.SAFE_START:
            self.enter(action, square, pick_square(~self.game.field.mines, self.record.chance(action)))
        else:
            self.enter(action or Action.IDLE_CLICK, square or CORNER)
        return action

    def enter(self, action: Action, square: Square = CORNER, target: Square = CORNER) -> None:
        """Something happens now, in a game that is being played."""
        if action in MOVES:
            self.clock.start(self.now)
        self._add(Entry(self.clock.elapsed(self.now), action, square, target))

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
            if self.game.moves:
                self.clock.start(self.now)

    def look_back(self, replay: Replay | None) -> None:
        self.mode = LookingBack(replay)

    def stop_looking_back(self) -> None:
        if isinstance(self.mode, LookingBack):
            self.mode = Mode.OVER

    def _action_of(self, click: Click, square: Square) -> Action | None:
        game = self.game
        if click is Click.MARK:
            return game.marking_action(square)
        if not game.can_open(square):
            return game.chord_action(square, game.rules.chords)
        return Action.SAFE_START if game.next_is_sure_to_be_safe and square in game.field.mines else Action.OPEN

    def _add(self, entry: Entry) -> None:
        self.record.add(entry)
        self.news.append(entry)
        if self.game.over:
            self.mode, self.clock = Mode.OVER, Clock(entry.time)
            self.news.append(Ended(self.record))

    def _search_on(self, search: NoGuessDeal) -> None:
        try:
            if record := self.dealer.advance_search(self.order, search):
                self.begin(record)
        except NoSuchFieldError as error:
            self._deal_with_guesses(error)

    def _deal_with_guesses(self, error: NoSuchFieldError) -> None:
        self.dealer.no_guess = False
        self.deal()
        text = f"{capitalised(str(error))}.\nNo-Guess Fields is now off, and this field may need a guess."
        self.news.append(Complaint(text))


def _stand_in(order: Order) -> Record:
    """A covered field, to show until the real one is ready."""
    none = SquareSet(order.grid)
    return Record(order.rules, Deal(Origin.SEED, scatter(order.grid, order.mine_count, Random(0)), none, none), 0)
