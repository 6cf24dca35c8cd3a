"""The way into the school from a game. The school is large, so it is imported only when it is opened."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from retro_minefield.app.fieldview import DiagramMaker
from retro_minefield.records.gamestore import GameStore
from retro_minefield.referee.referee import Mode, Referee
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.storage.document import Document
from retro_minefield.storage.savequeue import SaveQueue

if TYPE_CHECKING:
    from retro_minefield.school.lessonrun import LessonRun


class School:
    def __init__(
        self,
        desk: DialogHost[Any],
        referee: Referee,
        archivist: GameStore,
        home: Path,
        clerk: SaveQueue,
        diagram: DiagramMaker,
    ) -> None:
        self._desk, self._referee, self._archivist = desk, referee, archivist
        self._home, self._clerk, self._diagram = home, clerk, diagram
        self.lesson_run: LessonRun | None = None

    def open(self) -> None:
        """On the list of lessons."""
        self._enter(None)

    def teach(self, topic: str) -> None:
        self._enter(lambda visit: visit.open_topic(topic))

    def drill(self, patterns: Sequence[str]) -> None:
        self._enter(lambda visit: visit.open_drills(patterns))

    def _enter(self, go: "Callable[[LessonRun], object] | None") -> None:
        """The field is hidden meanwhile, so the clock can stop."""
        from retro_minefield.app.dialogs.school import SchoolWindow
        from retro_minefield.school.lessonrun import LessonRun
        from retro_minefield.school.progress import FILE_NAME, Progress

        referee, read_only = self._referee, not self._archivist.writes
        if not self.lesson_run:
            stored = Document(self._home / FILE_NAME, Progress(), self._clerk.tell, read_only=read_only)
            self.lesson_run = LessonRun(stored, lambda: self._clerk.do(stored.save), Random(referee.dealer.seed))
        self.lesson_run.stored.read_only = read_only
        self.lesson_run.stored.read_again()
        leave = self._desk.close if referee.mode is Mode.PAUSED else self._desk.closing(referee.unpause)
        referee.pause()
        if referee.replay:
            referee.replay.playing = False
        window = SchoolWindow(self._desk, self.lesson_run, self._diagram, leave)
        if go:
            go(self.lesson_run)
        self._desk.build_and_open(window.page if go else window.contents)
