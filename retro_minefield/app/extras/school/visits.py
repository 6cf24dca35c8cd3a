"""What the school keeps from one visit to the next, and how a visit begins and ends."""

from random import Random

from retro_minefield.app.extras.school.host import SchoolHost
from retro_minefield.app.extras.school.window import SchoolWindow
from retro_minefield.school.learner import Learner
from retro_minefield.school.lessonrun import Step
from retro_minefield.school.planner import Planner
from retro_minefield.school.progress import FILE_NAME, Progress, from_version_1


class SchoolVisits:
    """Holds the learner's progress for one game, and pauses that game while the school's window hides its field."""

    def __init__(self, host: SchoolHost) -> None:
        self._host = host
        profile = host.profile
        referee = host.referee
        stored = profile.open_document(FILE_NAME, Progress(), [from_version_1])
        learner = Learner(stored, lambda: profile.saves.run(stored.save), profile.today)
        self.planner = Planner(
            learner, Random(referee.dealer.seed), lambda: referee.spec.rules.won_by_marking, host.help_texts
        )
        self.window: SchoolWindow | None = None
        """The window of the latest visit."""
        self._signs_met: dict[str, Step] = {}

    def begin(self) -> SchoolWindow:
        """Pause the game, and return a window that has yet to be told what to show."""
        ui = self._host.ui
        referee = self._host.referee
        self.planner.learner.stored.read_again()
        close = ui.close if referee.is_paused else ui.closing(referee.unpause)
        referee.pause()
        if referee.replay:
            referee.replay.playing = False
        self.window = SchoolWindow(self._host, self.planner, self._signs_met, close)
        return self.window
