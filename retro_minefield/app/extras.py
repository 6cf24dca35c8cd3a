"""The Extras that speak beside the field: the coach, the odds, the results, the replay and the review."""

from functools import partial
from pathlib import Path
from typing import Any

from retro_minefield.app import captions, legend
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.job import Job, progress_note
from retro_minefield.app.note import Note
from retro_minefield.app.replaybar import ReplayBar, replay_keys
from retro_minefield.app.results import results, save_as
from retro_minefield.app.reviewing import ReviewWalk
from retro_minefield.app.school import School
from retro_minefield.app.settings import SharedSettingsFile
from retro_minefield.app.talk import page_of
from retro_minefield.field.entries import Action
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Record
from retro_minefield.referee.referee import Dealing, LookingBack, Mode, Referee
from retro_minefield.referee.replay import Replay
from retro_minefield.school.coach import Advice, Coach, CoachCache
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.events import Event, KeyDown
from retro_minefield.screen.menus import SEPARATOR, MenuCommand, MenuCommands, MenuItem, named_key
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget, chain_callbacks, nothing

MENU = (
    MenuItem("Explain a Move", "F4"),
    MenuItem("Show Odds", "F5", letter="o"),
    MenuItem("What Went Wrong?", "F6"),
    MenuItem("Review", "Shift+F6", letter="v"),
    MenuItem("School...", letter="l"),
    SEPARATOR,
    MenuItem("New Game", "F3"),
    MenuItem("Undo", "F12"),
    MenuItem("Redo", "Shift+F12", letter="d"),
    MenuItem("Resume"),
    SEPARATOR,
    MenuItem("Results", "F8", letter="t"),
    MenuItem("Watch Replay", "F9", letter="a"),
    MenuItem("History..."),
    SEPARATOR,
    MenuItem("Share...", letter="e"),
    MenuItem("Classic Fields..."),
    MenuItem("Switches..."),
)
_NO_NOTE = (-1, Note("", "", {}, {}))
_STUDY = "Its mines are not known, so you can mark squares but not open them. F4 asks the coach, and Esc leaves."


class Extras:
    def __init__(
        self, referee: Referee, desk: DialogHost[Any], switches: SharedSettingsFile, home: Path | None, school: School
    ) -> None:
        """Without a `home` nothing is saved."""
        self._referee, self._desk, self._switches, self._home, self._school = referee, desk, switches, home, school
        self._odds: CoachCache | None = None
        self._walk: ReviewWalk | None = None
        self._thinking: Job[Advice] | None = None
        self._odds_of_position = True
        self._dealing = {
            no_guess: progress_note("Dealing", doing, self._share_dealt)
            for no_guess, doing in ((True, "Making a field that needs no guess."), (False, "Laying the mines."))
        }
        self._pointed_at = CORNER
        self._said = _NO_NOTE
        """The last note, which stands for as long as the game has that revision."""
        self._controls: tuple[Replay, Note] | None = None
        self._bar: ReplayBar | None = None

    @property
    def note(self) -> Note | None:
        referee, (revision, note) = self._referee, self._said
        if isinstance(referee.mode, Dealing):
            return self._dealing[referee.mode.no_guess]
        if self._walk:
            return self._walk.note
        if self._controls and referee.replay:
            return self._controls[1]
        return note if revision == referee.shown_game.revision and referee.mode is not Mode.PAUSED else None

    @property
    def field_takes_clicks(self) -> bool:
        return self._referee.mode in (Mode.PLAYING, Mode.PAUSED) or self.note is None or bool(self._referee.studied)

    def sight(self) -> FieldViewState:
        referee, replay, note, coach = self._referee, self._referee.replay, self.note, self._odds_coach()
        highlights = replay.highlights if replay and not self._walk else note.highlights if note else {}
        # The ticks and mines of the odds would drown those of a note.
        hidden = referee.shown_game.next_is_sure_to_be_safe or (note and note.highlights)
        odds = coach.odds if coach and not hidden else None
        revealing = bool(replay) or not isinstance(referee.mode, LookingBack)
        paused, pointer = referee.mode is Mode.PAUSED, replay.pointer if replay and not self._walk else None
        return FieldViewState(referee.shown_game, highlights, odds, referee.time_shown, revealing, paused, pointer)

    def caption(self, under_pointer: Square | None) -> str:
        """A few words for the game's bar, if there is anything to say."""
        referee = self._referee
        if isinstance(referee.mode, Dealing):
            return "Dealing"
        if referee.replay:
            return referee.replay.caption
        coach = self._odds_coach()
        if referee.studied and not (coach and under_pointer in coach.position.covered):
            return "A position: F4 coach, F5 odds, Esc ends"
        if coach:
            return coach.odds_text(under_pointer)
        live = self._switches.value.live_rate and referee.game.moves and not referee.game.over
        return captions.live_rate(referee.game, referee.time_shown) if live else ""

    def offers(self) -> MenuCommands:
        referee, game = self._referee, self._referee.game
        studying, odds = bool(referee.studied), self._shows_odds
        over, costs = game.over and not studying, referee.record.scorable and not game.over and not studying
        odds_cost = not odds and not studying and referee.dealer.seed is None and referee.dealer.board is None
        return {
            "Explain a Move": MenuCommand(
                self.asking(costs, "The coach", self._explain), referee.mode is Mode.PLAYING or studying
            ),
            "Show Odds": MenuCommand(self.asking(odds_cost, "Seeing the odds", self._toggle_odds), checked=odds),
            "What Went Wrong?": MenuCommand(self._post_mortem, enabled=over and game.outcome is Outcome.LOST),
            "Review": MenuCommand(partial(self.review, referee.shown_record), enabled=over or bool(referee.replay)),
            "New Game": MenuCommand(referee.deal),
            "Undo": MenuCommand(self.asking(costs, "Undoing a move", self._undo), enabled=referee.can_undo),
            "Redo": MenuCommand(referee.redo, enabled=referee.can_redo),
            "Results": MenuCommand(self._show_results, enabled=over),
            "Watch Replay": MenuCommand(partial(referee.look_back, referee.record), enabled=over),
        }

    def handle(self, event: Event) -> bool:
        """Whether it was a key for the note."""
        if event == KeyDown("escape") and self._referee.studied and not self.note:
            self._referee.stop_looking_back()
            return True
        if not isinstance(event, KeyDown) or not (note := self.note):
            return False
        keys: dict[str, Callback] = {"escape": self.close_note}
        if (replay := self._referee.replay) and not self._walk:
            keys |= replay_keys(replay, self._referee.take_over)
        elif self._referee.shown_game.over:
            keys["return"] = note.answers.get("More") or next(iter(note.answers.values()), self.close_note)
        command = (keys | dict(note.keys)).get(named_key(event))
        if command:
            command()
        return command is not None

    def review(self, record: Record) -> None:
        self._referee.look_back(record)
        self._walk = ReviewWalk(self._referee.replay, self._school) if self._referee.replay else None

    def study(self, position: Record) -> None:
        self._referee.study(position)
        self._odds_of_position = True
        self._say(Note("Position", _STUDY, {}, {}))

    def work(self) -> None:
        if job := self._job:
            job.advance()

    def wake_at(self) -> int | None:
        return self._referee.now if self._job else None

    @property
    def _job(self) -> "Job[Any] | None":
        """One goes on only while its note stands, so whatever closes that calls it off."""
        job = self._walk.job if self._walk else self._thinking
        return job if job and job.note is self.note else None

    @property
    def _shows_odds(self) -> bool:
        return self._odds_of_position if self._referee.studied else self._switches.value.odds

    def _share_dealt(self) -> float:
        return self._referee.mode.share_done if isinstance(self._referee.mode, Dealing) else 1

    def follow(self, field: FieldView, pointed_at: Square) -> None:
        """Keeps up with the game, and with the square nearest to the pointer."""
        self._field, self._pointed_at, referee = field, pointed_at, self._referee
        if self._walk and self._walk.replay is not referee.replay:
            self._walk = None
        if self._switches.value.odds and referee.mode is Mode.PLAYING and not referee.game.helped:
            referee.enter(Action.ODDS)
        if (replay := referee.replay) and not (self._controls and self._controls[0] is replay):
            self._said, self._controls = (
                _NO_NOTE,
                (replay, Note("Replay", "", {}, {}, partial(self._replay_bar, replay))),
            )
        if replay and self._bar:
            self._bar.follow()

    def close_note(self) -> None:
        if isinstance(self._referee.mode, Dealing):
            self._referee.stop_dealing()
        if not self._referee.studied:
            self._referee.stop_looking_back()
        self._said, self._walk = _NO_NOTE, None

    def asking(self, costs_a_score: bool, what: str, command: Callback) -> Callback:
        if not (costs_a_score and self._switches.value.asks_before_help):
            return command
        always = chain_callbacks(partial(self._switches.change, asks_before_help=False), command)
        answers = {"Go on": command, "Never ask": always, "Cancel": nothing}
        text = f"{what} keeps a game off the score tables of 1993. It still enters the history."
        return partial(self._desk.ask, "Not for a score", text, answers)

    def _say(self, note: Note) -> None:
        self._said = (self._referee.shown_game.revision, note)

    def _advise(self, title: str, advice: "Advice", key: str) -> None:
        self.close_note()
        self._say(page_of(title, advice, key, self._say, self._school.teach))

    def _explain(self) -> None:
        referee = self._referee
        if self.note and "f4" in self.note.keys:
            self.note.keys["f4"]()
        elif not self._job and (referee.mode is Mode.PLAYING or referee.studied):
            if not referee.studied:
                referee.enter(Action.COACH)
            hint = Coach(referee.shown_game, self._pointed_at).hint()
            self._thinking = Job("Coach", "Thinking.", hint, lambda advice: self._advise("Coach", advice, "f4"))
            self._say(self._thinking.note)
            self._thinking.advance()

    def _undo(self) -> None:
        if self._referee.can_undo:
            self._referee.undo()

    def _post_mortem(self) -> None:
        game, last = self._referee.game, self._referee.record.entries[-1]
        self._advise("What went wrong", Coach(game, game.fatal or self._pointed_at).post_mortem(last), "f6")
        self._referee.look_back(None)

    def _show_results(self) -> None:
        referee, record = self._referee, self._referee.record
        answers: dict[str, Callback] = {
            "Replay": partial(referee.look_back, record),
            "Review": partial(self.review, record),
            "Play again": partial(referee.deal_again, record),
        }
        if home := self._home:
            answers["Save board"] = lambda: self._desk.tell(
                "Save board", save_as(record, home / "boards", "board-{}.txt")
            )
        self.close_note()
        self._say(Note("Results", results(record.game), answers, {}))

    def _replay_bar(self, replay: Replay, kit: WidgetFactory[Any], width: int) -> Widget:
        self._bar = ReplayBar(kit, width, replay, self._referee.take_over, self.close_note)
        return self._bar

    def _odds_coach(self) -> "Coach | None":
        referee = self._referee
        in_play = (referee.mode is Mode.PLAYING or referee.replay or referee.studied) and not referee.shown_game.over
        if not (self._shows_odds and in_play):
            return None
        self._odds = self._odds or CoachCache()
        return self._odds.coach(referee.shown_game, self._pointed_at)

    def _toggle_odds(self) -> None:
        if self._referee.studied:
            self._odds_of_position = not self._odds_of_position
        else:
            self._switches.change(odds=not self._switches.value.odds)
        if self._referee.mode is Mode.PLAYING or self._referee.studied:
            self.close_note()
            if self._shows_odds:
                self._say(
                    Note("Odds", legend.TEXT, {}, {}, figure=lambda kit, width: legend.legend(self._field, kit, width))
                )
