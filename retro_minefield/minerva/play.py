"""What Minerva adds to the playing of a game: the hint, the hazards that strike, and sounds."""

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Chord
from retro_minefield.minerva import sounds
from retro_minefield.minerva.hazards import Strikes
from retro_minefield.minerva.hint import HintSearch
from retro_minefield.referee.referee import Began, Ended, GameEvent, Mode, Referee
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.program import earliest

_BOUNCE_TIME = 150
_REMARK_TIME = 1500
_TIME_TO_SEE_THE_END = 600
_REMARKS = {Action.TELEPORT: "Zap! You were teleported.", Action.MOVE_MINE: "A mine has jumped!"}


NO_CORNER = "The corner is a mine, and not cleared"


def has_mine_in_corner(record: Record) -> bool:
    """Only a board file can."""
    return CORNER in record.deal.mines and record.deal.origin is Origin.FILE and not record.rules.classic


class MinervaPlay:
    def __init__(self, referee: Referee, speaker: sounds.SoundQueue) -> None:
        self._referee, self._speaker = referee, speaker
        self.search: HintSearch | None = None
        self._strikes = Strikes(referee.record)
        self.bouncing: list[Square] = []
        """The neighbours of a SuperClick that could not act, while they are down."""
        self._remark, self._ended_at = "", 0
        self._passes_at: int | None = None

    @property
    def has_just_ended(self) -> bool:
        """A click that was already on its way must not sweep away what happened."""
        return self._referee.game.over and self._referee.now < self._ended_at + _TIME_TO_SEE_THE_END

    @property
    def message(self) -> str:
        record = self._referee.record
        if self._referee.mode is Mode.PAUSED:
            return "Paused"
        if self._referee.studied:
            return ""
        if self.search:
            return "Finding a safe square. Esc stops."
        if record.game.outcome is Outcome.LOST:
            return "BOOM! F6 says why. Step to try again."
        if record.game.over:
            return "Cleared! Step here to play again." if record.scorable else "Cleared, but not for the Top 10."
        return NO_CORNER if has_mine_in_corner(record) and not record.started else self._remark

    def click(self, click: Click, square: Square | None) -> None:
        referee, game = self._referee, self._referee.game
        stepped_on = square if click is Click.OPEN else None
        if stepped_on and referee.mode is Mode.PAUSED:
            referee.unpause()
        elif referee.studied:
            referee.click(click, square)
        elif stepped_on and game.outcome is Outcome.LOST and not self.has_just_ended:
            referee.deal()
        elif referee.mode is Mode.PLAYING and not self.search and not referee.click(click, square):
            on_number = square and square in game.field.opened and click is not Click.MARK
            if square and on_number and game.rules.chords is not Chord.NOTHING:
                self._speaker.beep(sounds.REFUSED)
                self._show_briefly(_BOUNCE_TIME, bouncing=game.chord_targets(square))

    def ask_for_hint(self) -> None:
        self.search = HintSearch(self._referee.record, self._referee.clock.elapsed(self._referee.now))
        self._referee.enter(Action.HINT)

    def toggle_pause(self) -> None:
        (self._referee.unpause if self._referee.mode is Mode.PAUSED else self._referee.pause)()

    def hear(self, news: GameEvent) -> None:
        match news:
            case Began():
                self.search, self._strikes = None, Strikes(self._referee.record)
                self._strikes.hold_off(self._referee.record.clock)
                self._show_briefly(0)
            case Entry(_, action) if action in sounds.OF_MOVE and not self._referee.game.over:
                self._speaker.beep(sounds.OF_MOVE[action])
                self._show_briefly(_REMARK_TIME, remark=_REMARKS.get(action, ""))
            case Ended(record):
                self._ended_at = self._referee.now
                self._speaker.beep(sounds.WON if record.game.won else sounds.LOST)

    def tick(self, cursor: Square, *, attentive: bool, button_down: bool) -> Square | None:
        """Where the cursor must go, if anywhere. While the player is in a menu or a dialog, nothing moves."""
        referee = self._referee
        if self._passes_at is not None and referee.now >= self._passes_at:
            self._show_briefly(0)
        if not referee.clock.running:
            return None
        time = referee.clock.elapsed(referee.now)
        if self.search or not attentive:
            self._strikes.hold_off(time)
            return self._hop(self.search, time) if self.search and attentive else None
        if strike := self._strikes.strike(time, cursor, button_down=button_down):
            referee.enter(strike.action, strike.square, strike.target)
        return strike.square if strike and strike.action is Action.TELEPORT else None

    def wake_at(self, *, attentive: bool) -> int | None:
        due = (self.search or self._strikes).due if attentive else None
        return earliest([self._passes_at, None if due is None else self._referee.clock.when(due, self._referee.now)])

    def _hop(self, search: HintSearch, time: int) -> Square | None:
        square, field = search.hop(time), self._referee.game.field
        if square and square not in field.mines and square not in field.opened:
            self.search = None
            self._referee.enter(Action.HINT_FOUND, square)
            self._strikes.hold_off(time + 2 * _REMARK_TIME)
            self._speaker.beep(sounds.FOUND)
            remark = "Safe! The flag here is wrong." if square in field.flags else "This square is safe."
            self._show_briefly(2 * _REMARK_TIME, remark=remark)
        return square

    def _show_briefly(self, time: int, bouncing: list[Square] | None = None, remark: str = "") -> None:
        self._passes_at = self._referee.now + time if bouncing or remark else None
        self.bouncing, self._remark = bouncing or [], remark
