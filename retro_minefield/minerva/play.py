"""One game as it is played: steps and marks, the hint, the hazards, and their sounds."""

from random import Random
from typing import Protocol

from retro_minefield.field.game import Action, Move, Outcome
from retro_minefield.field.grid import Square
from retro_minefield.minerva import sounds
from retro_minefield.minerva.hazards import Strikes
from retro_minefield.minerva.hint import HintSearch
from retro_minefield.minerva.rules import MinervaGame
from retro_minefield.minerva.settings import Settings, SuperClick
from retro_minefield.screen.program import Beep, earliest

_BOUNCE_TIME = 150
_NEWS_TIME = 1500
_NEWS = {Action.TELEPORT: "Zap! You were teleported.", Action.MOVE_MINE: "A mine has jumped!"}


class Surroundings(Protocol):
    now: int
    settings: Settings

    def beep(self, sound: Beep) -> None: ...

    def put_cursor_on(self, square: Square) -> None: ...

    def new_game(self) -> None: ...

    def game_won(self) -> None: ...


class Play:
    def __init__(self, game: MinervaGame, rng: Random, surroundings: Surroundings) -> None:
        self.game, self._rng, self._app = game, rng, surroundings
        self.search: HintSearch | None = None
        self._strikes = Strikes(game, rng)
        self._bouncing: list[Square] = []
        self._news = ""
        self._passes_at: int | None = None

    @property
    def can_hint(self) -> bool:
        return not (self.game.over or self.game.paused or self.search)

    @property
    def message(self) -> str:
        if self.game.paused:
            return "Paused"
        if self.search:
            return "Finding a safe square. Esc stops."
        if self.game.outcome is Outcome.LOST:
            return "BOOM! F6 says why. Step to try again."
        if self.game.over:
            return "Cleared! Step here to play again." if self.game.scored else "Cleared, but not for the Top 10."
        return self._news

    def step(self, square: Square) -> None:
        game, superclick = self.game, self._app.settings.superclick
        if game.paused:
            self.toggle_pause()
        elif game.outcome is Outcome.LOST:
            self._app.new_game()
        elif not (game.over or self.search):
            game.clicks += 1
            if move := game.step_move(square, superclick):
                self._make(move)
            elif square in game.field.opened and superclick is not SuperClick.NONE:
                self._app.beep(sounds.REFUSED)
                self._show_briefly(_BOUNCE_TIME, bouncing=game.superclick_reach(square))

    def mark(self, square: Square) -> None:
        if not (self.game.over or self.game.paused or self.search):
            self.game.clicks += 1
            if move := self.game.mark_move(square, two_flags=self._app.settings.two_flags):
                self._make(move)

    def sinking(self, held: Square | None) -> list[Square]:
        game = self.game
        if held is None or game.over or self.search:
            return self._bouncing
        if held in game.field.opened and self._app.settings.superclick is not SuperClick.NONE:
            return game.superclick_reach(held)
        return [held] if game.can_step_on(held) else []

    def ask_for_hint(self) -> None:
        if self.can_hint:
            self._make(Move(Action.HINT))
            self.search = HintSearch(self.game, self._rng, self._app.now)

    def toggle_pause(self) -> None:
        (self.game.resume if self.game.paused else self.game.pause)(self._app.now)

    def tick(self, cursor: Square, *, attentive: bool, button_down: bool) -> None:
        """Unless the player is `attentive`, rather than in a menu or a dialog, nothing moves."""
        now = self._app.now
        if self._passes_at is not None and now >= self._passes_at:
            self._passes_at, self._bouncing, self._news = None, [], ""
        if self.search or not attentive:
            self._strikes.hold_off(now)
        if self.search and attentive:
            self._hop(self.search)
        elif move := self._strikes.due(now, cursor, button_down=button_down):
            self._make(move)
            self._show_briefly(_NEWS_TIME, news=_NEWS[move.action])
            if move.action is Action.TELEPORT:
                self._app.put_cursor_on(move.square)

    def wake_at(self, now: int, *, attentive: bool) -> int | None:
        mover = (self.search or self._strikes).wake_at(now) if attentive else None
        return earliest([self.game.clock.next_second(now), self._passes_at, mover])

    def _hop(self, search: HintSearch) -> None:
        square = search.hop(self._app.now)
        if square is None:
            return
        self._app.put_cursor_on(square)
        if search.found:
            flagged = square in self.game.field.flags
            self.search = None
            self._strikes.hold_off(self._app.now + 2 * _NEWS_TIME)
            self._app.beep(sounds.FOUND)
            self._show_briefly(
                2 * _NEWS_TIME, news="Safe! The flag here is wrong." if flagged else "This square is safe."
            )

    def _make(self, move: Move) -> None:
        self.game.apply(move, self._app.now)
        self._passes_at, self._bouncing, self._news = None, [], ""
        ending = {Outcome.WON: sounds.WON, Outcome.LOST: sounds.LOST, None: sounds.OF_MOVE[move.action]}
        self._app.beep(ending[self.game.outcome])
        if self.game.outcome is Outcome.WON:
            self._app.game_won()

    def _show_briefly(self, time: int, bouncing: list[Square] | None = None, news: str = "") -> None:
        self._passes_at, self._bouncing, self._news = self._app.now + time, bouncing or [], news
