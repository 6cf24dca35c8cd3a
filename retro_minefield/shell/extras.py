"""The Extras menu, and what its tools have to say."""

from collections.abc import Callable
from pathlib import Path

from retro_minefield.field.entries import Action
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.referee.referee import Dealing, LookingBack, Mode, Referee
from retro_minefield.referee.replay import Replay
from retro_minefield.school.coach import Coach, OddsWatch, Remark
from retro_minefield.screen.events import Event, KeyDown
from retro_minefield.screen.menus import SEPARATOR, Item, Offer, Offers
from retro_minefield.shell.fieldview import Sight
from retro_minefield.shell.note import Note
from retro_minefield.shell.results import results, save_board
from retro_minefield.storage.folder import SaveError

MENU = (
    Item("Explain a Move", "F4"),
    Item("Show Odds", "F5", letter="o"),
    Item("What Went Wrong?", "F6"),
    SEPARATOR,
    Item("No-Guess Fields"),
    SEPARATOR,
    Item("Results", "F8"),
    Item("Watch Replay", "F9", letter="a"),
    Item("Same Field Again", letter="f"),
    Item("Save Board"),
    SEPARATOR,
)
_DEALING = Note("Dealing", "Making a field that needs no guess...", {}, {})


class Extras:
    def __init__(self, referee: Referee, home: Path | None, tell: Callable[[str], None], remark: Remark) -> None:
        """Without a `home` nothing is saved."""
        self._referee, self._home, self._tell, self._remark = referee, home, tell, remark
        self.odds_on = False
        self._odds = OddsWatch()
        self._pointed_at = CORNER
        self._said = (-1, _DEALING)
        """The last note, which stands for as long as the game has that revision."""

    @property
    def note(self) -> Note | None:
        referee, (revision, note) = self._referee, self._said
        if isinstance(referee.mode, Dealing):
            return _DEALING
        if referee.replay:
            return self._replay_controls(referee.replay)
        return note if revision == referee.game.revision and referee.mode is not Mode.PAUSED else None

    @property
    def field_takes_clicks(self) -> bool:
        return self._referee.mode in (Mode.PLAYING, Mode.PAUSED) or self.note is None

    def sight(self) -> Sight:
        referee, note, coach = self._referee, self.note, self._odds_coach()
        highlights = referee.replay.highlights if referee.replay else note.highlights if note else {}
        # The ticks and mines of the odds would drown those of a note.
        hidden = referee.shown.next_is_sure_to_be_safe or (note and note.highlights)
        odds = coach.odds if coach and not hidden else None
        revealing = referee.mode != LookingBack(None)
        return Sight(referee.shown, highlights, odds, referee.time_shown, revealing, referee.mode is Mode.PAUSED)

    def caption(self, under_pointer: Square | None) -> str:
        """A few words for the game's bar, if there is anything to say."""
        referee = self._referee
        if isinstance(referee.mode, Dealing):
            return f"Dealing a no-guess field: try {referee.mode.search.passes}"
        if referee.replay:
            return referee.replay.caption
        coach = self._odds_coach()
        return coach.odds_text(under_pointer) if coach else ""

    def offers(self) -> Offers:
        referee, over = self._referee, self._referee.game.over
        return {
            "Explain a Move": Offer(self._explain, enabled=referee.mode is Mode.PLAYING),
            "Show Odds": Offer(self._toggle_odds, checked=self.odds_on),
            "What Went Wrong?": Offer(self._post_mortem, enabled=referee.game.outcome is Outcome.LOST),
            "No-Guess Fields": Offer(self._toggle_no_guess, checked=referee.dealer.no_guess),
            "Results": Offer(self._show_results, enabled=over),
            "Watch Replay": Offer(self._watch_replay, enabled=over),
            "Same Field Again": Offer(referee.deal_again, enabled=over),
            "Save Board": Offer(self._save_board, enabled=over and self._home is not None),
        }

    def handle(self, event: Event) -> bool:
        """Whether it was a key for the note."""
        if not isinstance(event, KeyDown) or not (note := self.note):
            return False
        replay = self._referee.replay
        match event.key:
            case "escape":
                self.close_note()
            case "space" | "return" if replay:
                replay.toggle(self._referee.now)
            case "left" | "right" if replay:
                replay.step(1 if event.key == "right" else -1)
            case "return" if self._referee.game.over:
                next(iter(note.answers.values()), self.close_note)()
            case _:
                return False
        return True

    def follow(self, pointed_at: Square) -> None:
        """Keeps up with the game, and with the square nearest to the pointer."""
        self._pointed_at, referee = pointed_at, self._referee
        if self.odds_on and referee.mode is Mode.PLAYING and not referee.game.helped:
            referee.enter(Action.ODDS)

    def close_note(self) -> None:
        if isinstance(self._referee.mode, Dealing):
            self._toggle_no_guess()
        self._referee.stop_looking_back()
        self._said = (-1, _DEALING)

    def _say(self, note: Note) -> None:
        self.close_note()
        self._said = (self._referee.game.revision, note)

    def _explain(self) -> None:
        self._referee.enter(Action.COACH)
        text, highlights = Coach(self._referee.game, self._pointed_at, self._remark).explain()
        self._say(Note("Coach", text, {}, highlights))

    def _post_mortem(self) -> None:
        game, last = self._referee.game, self._referee.record.entries[-1]
        text, highlights = Coach(game, game.fatal or self._pointed_at, self._remark).post_mortem(last)
        self._say(Note("What went wrong", text, {}, highlights))
        self._referee.look_back(None)

    def _show_results(self) -> None:
        answers = {"Replay": self._watch_replay, "Again": self._referee.deal_again}
        if self._home:
            answers["Save"] = self._save_board
        self._say(Note("Results", results(self._referee.record), answers, {}))

    def _watch_replay(self) -> None:
        self._referee.look_back(Replay(self._referee.record, self._referee.now))

    def _replay_controls(self, replay: Replay) -> Note:
        return Note(
            "Replay",
            "",
            {"Back": self._back, "Pause" if replay.playing else "Play": self._toggle_replay, "Step": self._step},
            {},
        )

    def _back(self) -> None:
        self.handle(KeyDown("left"))

    def _toggle_replay(self) -> None:
        self.handle(KeyDown("space"))

    def _step(self) -> None:
        self.handle(KeyDown("right"))

    def _save_board(self) -> None:
        if self._home:
            try:
                self._tell(f"Saved as {save_board(self._referee.record, self._home)}\nPlay it with --board.")
            except SaveError as error:
                self._tell(str(error))

    def _odds_coach(self) -> Coach | None:
        referee = self._referee
        in_play = (referee.mode is Mode.PLAYING or referee.replay) and not referee.shown.over
        return self._odds.coach(referee.shown, self._pointed_at) if self.odds_on and in_play else None

    def _toggle_odds(self) -> None:
        self.odds_on = not self.odds_on

    def _toggle_no_guess(self) -> None:
        """Turning it off leaves a finished field alone."""
        referee = self._referee
        referee.dealer.no_guess = not referee.dealer.no_guess
        if referee.dealer.no_guess or isinstance(referee.mode, Dealing):
            referee.choose(referee.order)
