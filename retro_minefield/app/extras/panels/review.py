"""Review (Shift+F6): goes through the guesses of a game, and says whether each was needed."""

from collections.abc import Mapping
from functools import partial

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.job import Job, progress_note
from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.extras.panels.timeline import labelled_time_line
from retro_minefield.app.note import Note
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.record import Record
from retro_minefield.referee.replay import Replay
from retro_minefield.school.advice import Advice
from retro_minefield.school.coach import Coach
from retro_minefield.school.page import Page
from retro_minefield.school.review import Judgement, Review, Verdict
from retro_minefield.school.verdicts import judge
from retro_minefield.screen.widgets.base import Callback, Commands
from retro_minefield.solver.patterns import GUESSING

_LONG_VERDICT = "word " * 44 + "\n" + "\nsign" * 2
"""Few verdicts are longer. The note keeps room for this text, so that its size is the same from guess to guess."""


class ReviewPanel(Panel):
    """Holds a replay still before one guess after another, and shows the coach's verdict on that guess.

    A progress bar stands while the openings are judged. Then come the *stops*: a summary at the end of the game, and
    one stop for each guess. A stop is the `Judgement` of its guess, or None for the summary.
    """

    def __init__(self, app: AppInterface, replay: Replay) -> None:
        super().__init__(app.referee)
        self.review = Review(replay.record)
        self._app = app
        self._replay = replay
        self._stop: Judgement | None = None
        self._advice = Advice([])
        self._page = 0
        self._judging = Job(self.review.work(), on_done=lambda _: self._go_to(None))
        self.note = progress_note("Reviewing", "Looking at each move.", lambda: self._judging.share_done)
        self._hold_replay_at(replay.record.game.moves)

    @property
    def still_applies(self) -> bool:
        return self.referee.replay is self._replay

    @property
    def is_busy(self) -> bool:
        return not self._judging.is_done

    def keys(self) -> Mapping[str, Callback]:
        if self.is_busy:
            return {"return": self._app.panels.close}
        keys: dict[str, Callback] = {
            "left": partial(self._step, -1),
            "right": partial(self._step, 1),
            "return": partial(self._step, 1),
            "up": partial(self._turn_page, -1),
            "down": partial(self._turn_page, 1),
            "space": partial(self._turn_page, 1),
        }
        if practise := self._practice():
            keys["insert"] = practise
        if self._advice.topic:
            keys["f1"] = partial(self._app.school.teach, self._advice.topic)
        return keys

    def tick(self) -> None:
        self._judging.advance()

    def on_close(self) -> None:
        self.referee.return_to_game()

    @property
    def _stops(self) -> list[Judgement | None]:
        return [None, *self.review.guesses]

    def _practice(self) -> Callback | None:
        """Return what the Practise button does at this stop, or None if there is nothing to practise."""
        school = self._app.school
        stop = self._stop or self.review.first_missed_pattern
        if stop is None:
            return partial(school.drill, self.review.to_drill) if self.review.to_drill else None
        if stop.verdict is Verdict.FORCED_GUESS:
            return partial(school.drill, [GUESSING])
        return partial(self._open_puzzle, stop) if stop.pattern else None

    def _open_puzzle(self, mistake: Judgement) -> None:
        """Let the player try again in the position of a mistake."""
        self._go_to(mistake)
        self._app.school.puzzle(self._replay.game, mistake.square, mistake.pattern)

    def _hold_replay_at(self, moves: int) -> None:
        self._replay.step(moves - self._replay.game.moves)

    def _step(self, step: int) -> None:
        stops = self._stops
        self._go_to(stops[(stops.index(self._stop) + step) % len(stops)])

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % len(self._advice.pages)
        self._update_note()

    def _go_to(self, stop: Judgement | None) -> None:
        self._hold_replay_at(stop.moves_before if stop else self._replay.record.game.moves)
        self._stop = stop
        self._advice = self._verdict_on(stop) if stop else self._summary()
        self._page = 0
        self._update_note()

    def _verdict_on(self, guess: Judgement) -> Advice:
        coach = Coach(self._replay.game, guess.square, self._replay.record.deal.luck)
        return judge(coach, guess.square).with_signs_explained()

    def _summary(self) -> Advice:
        lines = list(self.review.summary())
        if self.review.guesses:
            lines.append("Next shows each guess and mistake.")
        return Advice([Page("\n".join(lines), {})])

    def _update_note(self) -> None:
        pages = self._advice.pages
        title = "Review"
        if self._stop:
            title += f"  {self._stops.index(self._stop)}/{len(self.review.guesses)}"
        if self._page:
            title += f"  step {self._page}/{len(pages) - 1}"
        # Every stop has all the buttons, so that each button keeps its place.
        buttons: Commands = {
            "Back": partial(self._step, -1) if self.review.guesses else None,
            "Next": partial(self._step, 1) if self.review.guesses else None,
            "Why": partial(self._turn_page, 1) if len(pages) > 1 else None,
            "Practise": self._practice(),
        }
        text, highlights = pages[self._page]
        time_line = partial(labelled_time_line, self.review.judgements, self._stop, self._go_to)
        later_pages = [Page(_LONG_VERDICT, {guess.square: Highlight.CHOSEN}) for guess in reversed(self.review.guesses)]
        self.note = Note(
            title,
            text,
            buttons,
            highlights,
            figure=time_line,
            pages=pages,
            topic=self._advice.topic,
            later_pages=later_pages,
        )


def start_review(app: AppInterface, record: Record) -> None:
    app.panels.open(ReviewPanel(app, app.referee.watch(record)))
