"""Explain a Move (F4): the coach says what to do next, and why."""

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.job import Job, progress_note
from retro_minefield.app.extras.panels.advice import AdvicePanel
from retro_minefield.field.entries import Action
from retro_minefield.school.coach import Coach


class CoachPanel(AdvicePanel):
    """Asks the coach for a hint near the pointer. A progress bar stands until the coach has finished thinking."""

    title = "Coach"
    # The arrows are not used, because during a game they move the pointer.
    next_keys = ("f4",)
    back_keys = ("shift+f4",)

    def __init__(self, app: AppInterface) -> None:
        super().__init__(app)
        coach = Coach(app.referee.shown_game, app.pointed_at, app.referee.shown_record.deal.luck)
        self._thinking = Job(coach.hint(), on_done=self.show)
        self.note = progress_note(self.title, "Thinking.", lambda: self._thinking.share_done)
        self._thinking.advance()  # On most fields one slice is enough, and the progress bar is never seen.

    @property
    def is_busy(self) -> bool:
        return not self._thinking.is_done

    def tick(self) -> None:
        self._thinking.advance()


def ask_coach(app: AppInterface) -> None:
    """Open the coach's panel, which counts as help in a game. If the panel is open already, turn its page."""
    referee = app.referee
    panel = app.panels.visible
    if isinstance(panel, CoachPanel) and panel.has_several_pages:
        panel.next_page()
    elif panel and panel.is_busy:
        return
    elif referee.is_playing:
        referee.enter(Action.COACH)
        app.panels.open(CoachPanel(app))
    elif referee.is_studying:
        app.panels.open(CoachPanel(app))
