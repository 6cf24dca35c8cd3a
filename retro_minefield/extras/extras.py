"""The Extras menu, and which of its tools is at work."""

import copy
from collections.abc import Callable
from pathlib import Path
from typing import Generic

from retro_minefield.extras.coach import Coach
from retro_minefield.extras.dealing import Dealing
from retro_minefield.extras.note import Note
from retro_minefield.extras.replay import Replay
from retro_minefield.extras.results import results, save_board
from retro_minefield.extras.table import G, Table
from retro_minefield.field.game import Action, Outcome
from retro_minefield.field.grid import Square
from retro_minefield.field.spots import Spots
from retro_minefield.screen.events import Event, KeyDown
from retro_minefield.screen.menus import SEPARATOR, Item
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.proofs import Proof
from retro_minefield.storage.folder import SaveError

_POINTER_STEP = 12
"""Odds that depend on where the pointer is are worked out again when it has moved about this many squares."""


class Extras(Generic[G]):
    def __init__(self, table: Table[G], home: Path | None, remark: Callable[[Proof], str] = lambda proof: "") -> None:
        """Without a `home` nothing is saved."""
        self._table, self._home, self._remark = table, home, remark
        self.odds_on = False
        self._note: Note | None = None
        self._dealing_note = Note("Dealing", "Making a field that needs no guess...", {}, {})
        self.replay: Replay[G] | None = None
        self.no_guess = Dealing(table)
        self._before_the_end: G | None = None
        self._moves_at_note = 0
        self._odds: tuple[object, Coach] | None = None

    @property
    def note(self) -> Note | None:
        return self._dealing_note if self.dealing else self._note

    @property
    def shown(self) -> G:
        """The game to draw."""
        return self.replay.game if self.replay else self._before_the_end or self._table.game

    @property
    def now(self) -> int:
        """The time to read its clock by."""
        return self.replay.time(self._table.now) if self.replay else self._table.now

    @property
    def dealing(self) -> bool:
        return self.no_guess.deal is not None

    @property
    def busy(self) -> bool:
        """Whether the field is only to be looked at."""
        return self.note is not None and (self.dealing or self._table.game.over)

    @property
    def spots(self) -> Spots:
        return self.replay.spots if self.replay else self.note.spots if self.note else {}

    def odds(self) -> Odds | None:
        """What to shade the field by. Its ticks and mines would drown those of a note."""
        coach = self._odds_coach()
        hidden = self.shown.next_is_sure_to_be_safe or (self.note and self.note.spots)
        return coach.odds if coach and not hidden else None

    def caption(self, under_pointer: Square | None) -> str:
        """A few words for the game's bar, if there is anything to say."""
        if deal := self.no_guess.deal:
            return f"Dealing a no-guess field: try {deal.passes}"
        if self.replay:
            return self.replay.caption
        coach = self._odds_coach()
        return coach.odds_text(under_pointer) if coach else ""

    def menu(self) -> list[Item]:
        game = self._table.game
        in_play = not (game.over or game.paused or self.dealing)
        return [
            Item("Explain a Move", self.explain, "F4", enabled=in_play),
            Item("Show Odds", self._toggle_odds, "F5", checked=self.odds_on, letter="o"),
            Item("What Went Wrong?", self.post_mortem, "F6", enabled=game.outcome is Outcome.LOST),
            SEPARATOR,
            Item("No-Guess Fields", self.no_guess.toggle, checked=self._table.dealer.no_guess),
            SEPARATOR,
            Item("Results", self.show_results, "F8", enabled=game.over),
            Item("Watch Replay", self.watch_replay, "F9", enabled=game.over, letter="a"),
            Item("Same Field Again", self.play_again, enabled=game.over, letter="f"),
            Item("Save Board", self.save_board, enabled=game.over and self._home is not None),
            SEPARATOR,
        ]

    def handle(self, event: Event) -> bool:
        """Whether it was a key for the note."""
        match event:
            case KeyDown("escape") if self.note:
                self.close()
            case KeyDown("space" | "return") if self.replay:
                self.replay.toggle(self._table.now)
            case KeyDown("left" | "right" as key) if self.replay:
                self.replay.step(1 if key == "right" else -1)
            case KeyDown("return") if self.note and self._table.game.over:
                next(iter(self.note.answers.values()), self.close)()
            case _:
                return False
        return True

    def tick(self) -> None:
        game = self._table.game
        if self.dealing:
            self.no_guess.go_on()
        elif self.replay:
            self.replay.tick(self._table.now)
            self._offer_replay_controls(self.replay)
        elif self.note and (self._field_has_changed() or (game.paused and self.note.spots)):
            self.forget()

    def wake_at(self, now: int) -> int | None:
        return now if self.dealing else self.replay.wake_at(now) if self.replay else None

    def forget(self) -> None:
        self._note = self.replay = self.no_guess.deal = self._before_the_end = None

    def close(self) -> None:
        if self.dealing:
            self.no_guess.toggle()
        self.forget()

    def explain(self) -> None:
        self._table.game.scored = False
        self._say("Coach", *Coach(self._table.game, self._table.pointed_square(), self._remark).explain())

    def post_mortem(self) -> None:
        game = self._table.game
        self.forget()
        self._say(
            "What went wrong", *Coach(game, game.fatal or self._table.pointed_square(), self._remark).post_mortem()
        )
        self._before_the_end = copy.copy(game)
        self._before_the_end.revealing = False

    def show_results(self) -> None:
        self.forget()
        answers = {"Replay": self.watch_replay, "Again": self.play_again}
        if self._home:
            answers["Save"] = self.save_board
        self._say("Results", results(self._table.game, self._table.now), answers=answers)

    def watch_replay(self) -> None:
        self.forget()
        self.replay = Replay(self._table.game, self._table.now)
        self._offer_replay_controls(self.replay)

    def play_again(self) -> None:
        game = self._table.game
        self._table.begin(game.on(game.dealt()))

    def save_board(self) -> None:
        if self._home:
            try:
                self._table.tell(f"Saved as {save_board(self._table.game, self._home)}\nPlay it with --board.")
            except SaveError as error:
                self._table.tell(str(error))

    def _say(
        self, title: str, text: str, spots: Spots | None = None, answers: dict[str, Callable[[], None]] | None = None
    ) -> None:
        self._note = Note(title, text, answers or {}, spots or {})
        self._moves_at_note = len(self._table.game.history)

    def _offer_replay_controls(self, replay: Replay[G]) -> None:
        toggle = "Pause" if replay.playing else "Play"
        if self.note is None or toggle not in self.note.answers:
            answers = {
                "Back": lambda: replay.step(-1),
                toggle: lambda: replay.toggle(self._table.now),
                "Step": lambda: replay.step(1),
            }
            self._say("Replay", "", answers=answers)

    def _odds_coach(self) -> Coach | None:
        game = self.shown
        if not self.odds_on or self.dealing or game.over or game.paused:
            return None
        x, y = near = self._table.pointed_square()
        state = (game, len(game.history), game.next_is_sure_to_be_safe)
        place = (state, x // _POINTER_STEP, y // _POINTER_STEP)
        if self._odds is None or self._odds[0] not in (state, place):
            coach = Coach(game, near)
            self._odds = (state if coach.odds.exact else place, coach)
            game.scored = False
        return self._odds[1]

    def _field_has_changed(self) -> bool:
        since_note = self._table.game.history[self._moves_at_note :]
        return any(move.action not in (Action.TELEPORT, Action.HINT) for _, move in since_note)

    def _toggle_odds(self) -> None:
        self.odds_on = not self.odds_on
