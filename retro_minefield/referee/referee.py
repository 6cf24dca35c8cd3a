"""The referee owns the life of one game. It is told what the player does, and reports what has happened.

A game is its *record*: the rules, the deal, and an *entry* for everything that happened. The referee turns clicks into
entries, runs the game's clock, and is always in one of the modes of `modes.py`.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from retro_minefield.field.chance import pick_square
from retro_minefield.field.clock import SECOND, Clock
from retro_minefield.field.entries import MOVES, PLAYERS_MOVES, Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Deal, Origin, Record, Sample
from retro_minefield.field.squareset import SquareSet
from retro_minefield.referee.clicks import action_of, mark_position, room_for_a_mine
from retro_minefield.referee.dealer import Dealer, GameSpec, NoSuchLuckError, covered_stand_in
from retro_minefield.referee.events import (
    DealCancelled,
    GameBegan,
    GameEnded,
    GameEvent,
    LuckGivenUp,
    MoveLeftToLuck,
    PlayContinued,
)
from retro_minefield.referee.fair import mines_for_move
from retro_minefield.referee.firstclick import is_harmless, mines_around
from retro_minefield.referee.modes import (
    Dealing,
    GameMode,
    LayingMines,
    LookingAtLoss,
    Mode,
    Over,
    Paused,
    Playing,
    Replaying,
    Studying,
    ViewingMode,
)
from retro_minefield.referee.replay import Replay
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.budget import TooMuchWorkError
from retro_minefield.solver.noguess import NoSuchFieldError
from retro_minefield.solver.words import capitalised

_UNDONE_TOGETHER = PLAYERS_MOVES | {Action.MOVE_MINE}
"""Undo takes back a move together with the mines that have jumped since."""
_NO_GUESS_SLICES_AT_ONCE = 4
"""This many slices finish most small no-guess deals, so that they appear without a flicker of the progress note."""


class Referee:
    """Deals games, takes the player's moves, keeps the time, and shows replays and positions while a game waits.

    Whatever it changes, it reports in `events`. It reads no clock: `tick` tells it the time.
    """

    record: Record
    """The player's own game."""
    mode: Mode
    clock: Clock
    """The stopwatch of the player's own game."""

    def __init__(self, dealer: Dealer, spec: GameSpec, wall_clock: Callable[[], int]) -> None:
        """Deal the first game. `wall_clock` gives the seconds since 1970, with which each game's start is dated."""
        self.dealer = dealer
        self.spec = spec
        """The kind of game that the next deal makes."""
        self.now = 0
        self.events: deque[GameEvent] = deque()
        """What has happened, oldest first. The app takes each event off when it handles the event."""
        self._wall_clock = wall_clock
        self._redo_stack: list[list[Entry]] = []
        self._clock_has_run = False
        self._last_mark_was_idle = False
        self.deal()

    # What is going on

    @property
    def game(self) -> Game:
        """The player's own game, as it stands."""
        return self.record.game

    @property
    def is_dealing(self) -> bool:
        return isinstance(self.mode, Dealing)

    @property
    def is_laying_mines(self) -> bool:
        return isinstance(self.mode, LayingMines)

    @property
    def is_playing(self) -> bool:
        return isinstance(self.mode, Playing)

    @property
    def is_paused(self) -> bool:
        return isinstance(self.mode, Paused)

    @property
    def is_studying(self) -> bool:
        return isinstance(self.mode, Studying)

    @property
    def replay(self) -> Replay | None:
        """The replay on the screen, if there is one."""
        return self.mode.replay if isinstance(self.mode, Replaying) else None

    @property
    def shown_record(self) -> Record:
        """The record on the screen: that of a replay, a position or a loss, or else that of the player's own game."""
        match self.mode:
            case Replaying(replay):
                return replay.record
            case Studying(record) | LookingAtLoss(record):
                return record
        return self.record

    @property
    def shown_game(self) -> Game:
        """The game on the screen. In a replay this is the game at the point that the replay has reached."""
        return self.replay.game if self.replay else self.shown_record.game

    @property
    def time_shown(self) -> int:
        """The milliseconds on the screen's timer, with the time that hints have cost."""
        match self.mode:
            case Replaying(replay):
                elapsed = replay.time
            case Studying():
                elapsed = 0
            case LookingAtLoss(record):
                elapsed = record.clock
            case _:
                elapsed = self.clock.elapsed(self.now)
        return elapsed + self.shown_game.penalty

    # Time

    def tick(self, now: int) -> None:
        """Let time pass: for a deal, a replay, or the game's clock and its countdown."""
        self.now = now
        countdown = self.record.rules.countdown
        if isinstance(self.mode, Dealing):
            self._deal_a_slice(self.mode)
        elif isinstance(self.mode, LayingMines):
            self._lay_a_slice(self.mode)
        elif self.replay:
            self.replay.tick(now)
        elif self.is_playing and countdown is not None and self.clock.elapsed(now) >= countdown * SECOND:
            self._add(Entry(countdown * SECOND, Action.TIME_UP))
        elif self.clock.running:
            self.record.clock = self.clock.elapsed(now)

    def wake_at(self) -> int | None:
        """Return when the next tick is needed, or None if nothing changes until the player acts."""
        if self.is_dealing or self.is_laying_mines:
            return self.now
        if self.replay:
            return self.replay.wake_at()
        return self.clock.next_second(self.now)

    def pause(self) -> None:
        self.cancel_first_click()
        if self.is_playing:
            self.mode = Paused()
            self.clock.stop(self.now)

    def unpause(self) -> None:
        if self.is_paused:
            self._continue_play()

    # Starting games

    def deal(self) -> None:
        """Start a new game as `spec` describes it. A long deal goes on at every tick."""
        dealing = Dealing(self.dealer.deal(self.spec), self.dealer.luck.no_guess)
        self.mode = dealing
        slices = _NO_GUESS_SLICES_AT_ONCE if dealing.no_guess else 1
        for _ in range(slices):
            self._deal_a_slice(dealing)
            if self.mode is not dealing:
                return
        self.begin(covered_stand_in(self.spec))
        self.mode = dealing

    def choose(self, spec: GameSpec) -> None:
        """Start another kind of game. A board file that was in use is put away."""
        self.spec = spec
        self.dealer.board = None
        self.deal()

    def change_spec(self, spec: GameSpec) -> None:
        """Use this spec from the next deal on. Its options, such as chords, also apply to the game in progress."""
        self.spec = spec
        game = self.game
        if game.over:
            return
        is_same_kind = (
            game.grid == spec.grid
            and len(game.field.mines) == spec.mine_count
            and game.rules.classic == spec.rules.classic
        )
        self.record.change_options(replace(spec.rules, ranked=spec.rules.ranked and is_same_kind))

    def change_luck(self, luck: Luck) -> None:
        """Deal with this luck from now on. A random field on which no move has been made yet is dealt again."""
        self.dealer.luck = luck
        self.cancel_first_click()
        is_untouched = self.is_playing and not self.record.started
        is_random = self.record.deal.origin in (Origin.CHANCE, Origin.SEED) and self.dealer.board is None
        if self.is_dealing or (is_untouched and is_random):
            self.deal()

    def finish_dealing(self) -> None:
        """Do all the rest of a long deal at once."""
        while isinstance(self.mode, Dealing):
            self._deal_a_slice(self.mode)

    def cancel_deal(self) -> None:
        if self.dealer.luck.no_guess:
            self._give_up_luck(self.dealer.luck, reason="")
        else:
            self.events.append(DealCancelled())

    def cancel_first_click(self) -> None:
        """Stop laying the mines, and leave the field covered. In any other mode this does nothing."""
        if self.is_laying_mines:
            self._continue_play()

    def deal_again(self, record: Record) -> None:
        """Start a new game on the field and rules of an earlier game, with the options that are chosen now."""
        self.begin(self.dealer.record_for(record.rules, record.deal_to_play_again()))
        self.change_spec(self.spec)

    def play_given(self, deal: Deal) -> None:
        """Start a game on a given field, such as a daily field. The next deal is an ordinary one again."""
        self.begin(self.dealer.record_for_given(self.spec.rules, deal))

    def begin(self, record: Record, help_taken: Action | None = None, *, is_same_game: bool = False) -> None:
        """Make this record the player's game. Its clock stands still until the next move.

        `help_taken` is entered in the record to say how the player came by it, such as `Action.RESUME`.
        """
        self.record = record
        self.mode = Playing()
        self.clock = Clock(record.clock)
        self._redo_stack = []
        self._clock_has_run = False
        self._last_mark_was_idle = False
        if help_taken:
            self.change_spec(self.spec)
            record.add(Entry(record.game.time, help_taken))
        self.events.append(GameBegan(record, is_same_game))

    # Moves

    def click(self, click: Click, square: Square | None) -> Action | None:
        """Make the move that a click means, and return it. Return None if the click changes nothing.

        The square is None for a click that ended off the field. An idle click is recorded too, because the statistics
        count every click. Only a chord off the field is not counted.
        """
        if isinstance(self.mode, Studying) and square and click is Click.MARK:
            mark_position(self.mode.position, square)
        if isinstance(self.mode, LayingMines) and square:
            self.mode.waiting_clicks.append((click, square))
        if not self.is_playing:
            return None
        if click is Click.CHORD_AFTER_MARK and self._last_mark_was_idle:
            # The right button went down to begin this chord, and not to mark.
            self._last_mark_was_idle = False
            self.enter(Action.HALF_CHORD)
        action = action_of(click, square, self.game) if square else None
        if click is Click.MARK:
            self._last_mark_was_idle = action is None
        if square and action:
            self._make_move(action, square)
        elif square or click in (Click.OPEN, Click.MARK):
            self.enter(Action.IDLE_CLICK, square or CORNER)
        return action

    def enter(
        self, action: Action, square: Square = CORNER, target: Square = CORNER, mines: SquareSet | None = None
    ) -> None:
        """Record that something happens now in the player's game. The first move starts the clock."""
        if action in MOVES:
            self._start_clock()
            if not self.record.started:
                self.record.started = self._wall_clock()
        # A move that was undone may lay a mine on the square that a hint has found since.
        outdates_mines = action is Action.HINT_FOUND and self.record.deal.luck is Luck.FAIR
        if action in _UNDONE_TOGETHER or outdates_mines:
            self._redo_stack = []
        self._add(Entry(self.clock.elapsed(self.now), action, square, target, mines))

    def follow_pointer(self, x: int, y: int) -> None:
        """Record where the pointer is, for the replay. The place is in sixteenths of a square."""
        if self.clock.running:
            self.record.add_sample(Sample(self.clock.elapsed(self.now), x, y))

    # Undo

    @property
    def can_undo(self) -> bool:
        """True during play, and after a mine was opened. A win and a countdown that ran out cannot be undone."""
        shows_fatal_click = self.game.fatal is not None and self.shown_game is self.game
        has_a_move = any(entry.action in PLAYERS_MOVES for entry in reversed(self.record.entries))
        return (self.is_playing or shows_fatal_click) and has_a_move

    @property
    def can_redo(self) -> bool:
        return self.is_playing and bool(self._redo_stack)

    def undo(self) -> None:
        """Take back the player's last move, and the jumps of mines since then. The clock runs on.

        A lost game stays lost in the history, so undoing the fatal click begins a game of its own.
        """
        entries = self.record.entries
        last_move = next(index for index in reversed(range(len(entries))) if entries[index].action in PLAYERS_MOVES)
        taken_back = entries[last_move:]
        redo_stack = [*self._redo_stack, [entry for entry in taken_back if entry.action in _UNDONE_TOGETHER]]
        self.begin(self.record.cut(last_move, self.record.clock), Action.UNDO, is_same_game=not self.game.over)
        self._redo_stack = redo_stack
        self._start_clock()
        # What a hint cost stays paid, and the square that it found stays known if it is still safe.
        for entry in taken_back:
            found_safe_square = entry.action is Action.HINT_FOUND and entry.square not in self.game.field.mines
            if entry.action is Action.HINT or (found_safe_square and not self.record.awaits_mines):
                self.record.add(entry)

    def redo(self) -> None:
        *redo_stack, entries = self._redo_stack
        for entry in entries:
            self.enter(entry.action, entry.square, entry.target, entry.mines)
        self._redo_stack = redo_stack

    # Looking at something else

    def watch(self, record: Record) -> Replay:
        """Show a replay of the record, while the player's own game waits."""
        replay = Replay(record, self.now)
        self.mode = Replaying(replay, return_to=self._set_game_aside())
        return replay

    def study(self, position: Record) -> None:
        """Show a position, while the player's own game waits."""
        self.mode = Studying(position, return_to=self._set_game_aside())

    def look_at_loss(self, record: Record) -> None:
        """Show a lost game with its mines hidden again, while the player's own game waits."""
        self.mode = LookingAtLoss(record, return_to=self._set_game_aside())

    def return_to_game(self) -> None:
        """Leave a replay, a position or the view of a loss. In any other mode this does nothing."""
        if not isinstance(self.mode, ViewingMode):
            return
        self.mode = self.mode.return_to
        if self.is_playing:
            self._continue_play()

    def take_over(self) -> None:
        """Let the player play on from the point that the replay has reached."""
        if self.replay:
            self.begin(self.replay.record_so_far(), Action.UNDO)

    def _set_game_aside(self) -> GameMode:
        """Stop the game's clock, and return the mode to come back to."""
        self.finish_dealing()
        self.cancel_first_click()
        self.clock.stop(self.now)
        assert not isinstance(self.mode, Dealing | LayingMines)
        return self.mode.return_to if isinstance(self.mode, ViewingMode) else self.mode

    def _continue_play(self) -> None:
        self.mode = Playing()
        if self._clock_has_run:
            self.clock.start(self.now)
        self.events.append(PlayContinued())

    def _make_move(self, action: Action, square: Square) -> None:
        """Enter a move of the player's, with whatever it does to the mines."""
        if self.record.awaits_mines and action in (Action.OPEN, Action.SAFE_START):
            self._lay_mines_around(square)
            return
        if action is Action.SAFE_START:
            new_place = pick_square(room_for_a_mine(self.game), self.record.chance(action))
            self.enter(action, square, new_place)
            return
        try:
            mines = mines_for_move(self.record, action, square)
        except TooMuchWorkError:
            mines = None
            self.events.append(MoveLeftToLuck())
        self.enter(action, square, mines=mines)

    def _start_clock(self) -> None:
        self._clock_has_run = True
        self.clock.start(self.now)

    def _add(self, entry: Entry) -> None:
        self.record.add(entry)
        self.events.append(entry)
        if self.game.over:
            self.mode = Over()
            self.clock = Clock(entry.time)
            self.events.append(GameEnded(self.record))

    def _deal_a_slice(self, dealing: Dealing) -> None:
        try:
            dealing.share_done = next(dealing.work)
        except StopIteration as finished:
            self.begin(finished.value)
        except (NoSuchFieldError, NoSuchLuckError) as error:
            self._give_up_luck(self.dealer.luck, _as_sentence(error))

    def _lay_mines_around(self, start: Square) -> None:
        """Begin to make the field. The clock, which a mark may have started, stands still meanwhile."""
        self.clock.stop(self.now)
        laying = LayingMines(mines_around(start, self.record), start, since=self.now)
        self.mode = laying
        for _ in range(_NO_GUESS_SLICES_AT_ONCE):
            if self.mode is laying:
                self._lay_a_slice(laying)

    def _lay_a_slice(self, laying: LayingMines) -> None:
        try:
            laying.share_done = next(laying.work)
        except StopIteration as finished:
            self._open_first_area(laying, finished.value)
        except NoSuchFieldError as error:
            self._give_up_luck(self.record.deal.luck, _as_sentence(error))

    def _open_first_area(self, laying: LayingMines, mines: SquareSet) -> None:
        """Make the first click, and then the clicks that have waited. A click that could do harm counts as idle."""
        self.mode = Playing()
        self.enter(Action.OPEN, laying.start, mines=mines)
        for click, square in laying.waiting_clicks:
            if self.game.over:
                break
            if is_harmless(click, square, self.game):
                self.click(click, square)
            else:
                self.enter(Action.IDLE_CLICK, square)

    def _give_up_luck(self, luck: Luck, reason: str) -> None:
        self.dealer.luck = Luck.AS_DEALT
        self.deal()
        self.events.append(LuckGivenUp(luck, reason))


def _as_sentence(error: Exception) -> str:
    return f"{capitalised(str(error).rstrip('.'))}."
