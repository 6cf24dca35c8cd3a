"""The way into the school from a game."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from retro_minefield.app.fieldview import DiagramMaker
from retro_minefield.app.profile import Profile
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.dialoghost import DialogHost

if TYPE_CHECKING:
    from retro_minefield.school.lessonrun import LessonRun


class SchoolLauncher:
    """Opens the school's window, and pauses the game while that window hides the field."""

    def __init__(self, profile: Profile, referee: Referee, ui: DialogHost[Any], diagram: DiagramMaker) -> None:
        self._profile = profile
        self._referee = referee
        self._ui = ui
        self._diagram = diagram
        self.lesson_run: LessonRun | None = None
        """Where the player is in the course. It is made when the school is first opened, and then kept."""

    def open(self) -> None:
        """Open the list of lessons."""
        self._open(go_to_page=None)

    def teach(self, topic: str) -> None:
        """Open the page that teaches a pattern or a figure."""
        self._open(lambda lesson_run: lesson_run.open_topic(topic))

    def drill(self, patterns: Sequence[str]) -> None:
        """Open the drills of these patterns."""
        self._open(lambda lesson_run: lesson_run.open_drills(patterns))

    def _open(self, go_to_page: "Callable[[LessonRun], object] | None") -> None:
        # The school is large, and most runs never open it, so it is imported here.
        from retro_minefield.app.extras.school.window import SchoolWindow, start_lesson_run

        referee = self._referee
        if not self.lesson_run:
            self.lesson_run = start_lesson_run(self._profile, referee.dealer.seed)
        self.lesson_run.stored.read_again()
        leave = self._ui.close if referee.is_paused else self._ui.closing(referee.unpause)
        referee.pause()
        if referee.replay:
            referee.replay.playing = False
        window = SchoolWindow(self._ui, self.lesson_run, self._diagram, leave)
        if go_to_page:
            go_to_page(self.lesson_run)
            self._ui.build_and_open(window.page)
        else:
            self._ui.build_and_open(window.contents)
