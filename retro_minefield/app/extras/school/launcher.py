"""The ways into the school from a game."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from retro_minefield.app.extras.school.host import SchoolHost
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square

if TYPE_CHECKING:
    from retro_minefield.app.extras.school.visits import SchoolVisits


class SchoolLauncher:
    """Opens the school's window. The school is large, and most runs never open it, so it is loaded on first use."""

    def __init__(self, host: SchoolHost) -> None:
        self._host = host

    @cached_property
    def visits(self) -> "SchoolVisits":
        from retro_minefield.app.extras.school.visits import SchoolVisits

        return SchoolVisits(self._host)

    def open(self) -> None:
        """Open the school's first page."""
        self.visits.begin().show_contents()

    def open_tutorial(self) -> None:
        """Open the sheet of the four figures."""
        self.visits.begin().show_figures()

    def teach(self, topic: str) -> None:
        """Open the pages that teach a pattern or a figure."""
        self.visits.begin().show_aside(self.visits.planner.topic(topic))

    def drill(self, patterns: Sequence[str]) -> None:
        """Open the drills of these patterns."""
        self.visits.begin().show_aside(self.visits.planner.drills(patterns))

    def puzzle(self, game: Game, square: Square, pattern: str) -> None:
        """Open the position in which the player wrongly opened this square, or else drill the pattern."""
        self.visits.begin().show_aside(self.visits.planner.mistake(game, square, pattern))
