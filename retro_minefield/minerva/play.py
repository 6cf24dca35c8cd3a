"""What Minerva adds to the playing of a game: the hint, the hazards that strike, and sounds."""

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Chord
from retro_minefield.minerva import sounds
from retro_minefield.minerva.hazards import HazardSchedule
from retro_minefield.minerva.hint import HintSearch
from retro_minefield.referee.events import GameBegan, GameEnded, GameEvent
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.program import earliest

NO_CORNER = "The corner is a mine, and not cleared"

# These times are in milliseconds.
_BOUNCE_TIME = 150
_REMARK_TIME = 1500
_TIME_TO_SEE_THE_HINT = 2 * _REMARK_TIME
_TIME_TO_SEE_THE_END = 600
_REMARKS = {Action.TELEPORT: "Zap! You were teleported.", Action.MOVE_MINE: "A mine has jumped!"}


def has_mine_in_corner(record: Record) -> bool:
    """Tell whether a board file has put a mine where Minerva would open the corner."""
    return CORNER in record.deal.mines and record.deal.origin is Origin.FILE and not record.rules.classic


class MinervaPlay:
    """Stands between the field and the referee. It runs the hint and the hazards, beeps, and words what happened."""

    def __init__(self, referee: Referee, sound_queue: sounds.SoundQueue) -> None:
        self.search: HintSearch | None = None
        """The hint's search for a safe square, while it goes on."""
        self.bouncing: list[Square] = []
        """The squares that look pressed for a moment, after a SuperClick that could not act on them."""
        self._referee = referee
        self._sounds = sound_queue
        self._hazards = HazardSchedule(referee.record)
        self._remark = ""
        self._brief_display_ends: int | None = None
        self._ended_at = 0

    @property
    def has_just_ended(self) -> bool:
        """True for a moment after the end, when a click that was on its way must not sweep away what happened."""
        return self._referee.game.over and self._referee.now < self._ended_at + _TIME_TO_SEE_THE_END

    @property
    def can_hint(self) -> bool:
        """False during a search, and while the mines wait for the first click, which makes any square safe.

        It is also False with no safe square left to find, which can happen in a game that is won by marking.
        """
        referee = self._referee
        has_square_to_find = referee.game.safe_squares_left > 0 and not referee.record.awaits_mines
        return referee.is_playing and not self.search and has_square_to_find

    def message(self, unscored_reason: str) -> str:
        """Return the words for the status bar, or nothing. `unscored_reason` says why a win entered no Top 10."""
        record = self._referee.record
        if self._referee.is_paused:
            return "Paused"
        if self._referee.is_studying:
            return ""
        if self.search:
            return "Finding a safe square. Esc stops."
        if record.game.outcome is Outcome.LOST:
            return "BOOM! F6 says why. Step to try again."
        if record.game.won:
            return f"Cleared! Not scored: {unscored_reason}" if unscored_reason else "Cleared! Step here to play again."
        if has_mine_in_corner(record) and not record.started:
            return NO_CORNER
        return self._remark

    def click(self, click: Click, square: Square | None) -> None:
        """Act on a click on the field. A step also ends a pause, and after a loss it starts a new game."""
        referee = self._referee
        is_step = click is Click.OPEN and square is not None
        if is_step and referee.is_paused:
            referee.unpause()
        elif referee.is_studying or referee.is_laying_mines:
            referee.click(click, square)
        elif is_step and referee.game.outcome is Outcome.LOST and not self.has_just_ended:
            referee.deal()
        elif referee.is_playing and not self.search:
            action = referee.click(click, square)
            if action is None and square and click is not Click.MARK:
                self._refuse_superclick(square)

    def ask_for_hint(self) -> None:
        referee = self._referee
        self.search = HintSearch(referee.record, referee.clock.elapsed(referee.now))
        referee.enter(Action.HINT)

    def toggle_pause(self) -> None:
        if self._referee.is_paused:
            self._referee.unpause()
        else:
            self._referee.pause()

    def on_event(self, event: GameEvent) -> None:
        match event:
            case GameBegan():
                self.search = None
                self._hazards = HazardSchedule(self._referee.record)
                self._hazards.hold_off(self._referee.record.clock)
                self._end_brief_display()
            case Entry(action=action) if action in sounds.MOVE_SOUNDS and not self._referee.game.over:
                self._sounds.beep(sounds.MOVE_SOUNDS[action])
                self._end_brief_display()
                if action in _REMARKS:
                    self._show_remark(_REMARKS[action], _REMARK_TIME)
            case GameEnded(record):
                self._ended_at = self._referee.now
                self._sounds.beep(sounds.WON if record.game.won else sounds.LOST)

    def tick(self, cursor: Square, *, attentive: bool, button_down: bool) -> Square | None:
        """Let the hint hop and the hazards strike. Return the square that the cursor must jump to, if any.

        The player is `attentive` unless a menu or a dialog is open. Nothing moves while one is.
        """
        referee = self._referee
        if self._brief_display_ends is not None and referee.now >= self._brief_display_ends:
            self._end_brief_display()
        if not referee.clock.running:
            return None
        time = referee.clock.elapsed(referee.now)
        if self.search or not attentive:
            self._hazards.hold_off(time)
            return self._hop(self.search, time) if self.search and attentive else None
        strike = self._hazards.strike(time, cursor, button_down=button_down)
        if not strike:
            return None
        referee.enter(strike.action, strike.square, strike.target)
        return strike.square if strike.action is Action.TELEPORT else None

    def wake_at(self, *, attentive: bool) -> int | None:
        due = self.search.due if self.search else self._hazards.due
        if due is None or not attentive:
            return self._brief_display_ends
        return earliest([self._brief_display_ends, self._referee.clock.when(due, self._referee.now)])

    def _refuse_superclick(self, square: Square) -> None:
        """Beep and bounce the neighbours, if the click on this square was a SuperClick whose count did not fit."""
        game = self._referee.game
        if square in game.field.opened and game.rules.chords is not Chord.NOTHING:
            self._sounds.beep(sounds.REFUSED)
            self._end_brief_display()
            self.bouncing = game.chord_targets(square)
            if self.bouncing:
                self._brief_display_ends = self._referee.now + _BOUNCE_TIME

    def _hop(self, search: HintSearch, time: int) -> Square | None:
        """Move the search on, and end it if it lands on a covered safe square."""
        square = search.hop(time)
        field = self._referee.game.field
        if square and square not in field.mines and square not in field.opened:
            self.search = None
            self._referee.enter(Action.HINT_FOUND, square)
            self._hazards.hold_off(time + _TIME_TO_SEE_THE_HINT)
            self._sounds.beep(sounds.FOUND)
            remark = "Safe! The flag here is wrong." if square in field.flags else "This square is safe."
            self._show_remark(remark, _TIME_TO_SEE_THE_HINT)
        return square

    def _show_remark(self, remark: str, milliseconds: int) -> None:
        self.bouncing = []
        self._remark = remark
        self._brief_display_ends = self._referee.now + milliseconds

    def _end_brief_display(self) -> None:
        """Take away the remark and the bounce."""
        self.bouncing = []
        self._remark = ""
        self._brief_display_ends = None
