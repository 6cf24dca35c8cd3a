"""The bank of fields for drills, which is read from `data/drills.txt`.

A small, clean field for a rare pattern takes seconds to find, so `make assets` searches for the fields in advance, with
the code in `tools/drills/`. Each field is then shown turned or mirrored at random.
"""

from enum import Enum
from functools import cache

from retro_minefield.files.bundled import DATA
from retro_minefield.school.diagrams import Diagram, parse_diagram, visible_position
from retro_minefield.solver import patterns
from retro_minefield.solver.position import Position

BANK_FILE = DATA / "drills.txt"

LARGEST_SIDE = 8
"""No drill has more rows or columns than this."""

GUESSING_PATTERNS = (patterns.FIFTY_FIFTY, patterns.GUESSING)
"""The patterns whose drills have no certain move, and ask for the best guess."""

_PATTERNS_WITH_COUNTER = (patterns.MINE_COUNTING, patterns.COMBINATIONS, *GUESSING_PATTERNS)


class Stage(Enum):
    """How much there is on the field of a drill besides its pattern."""

    BARE = "bare"
    """A tiny field with the smallest numbers."""
    VARIED = "varied"
    """A somewhat larger field, with modest numbers and few marks."""
    REAL = "real"
    """A position from a game."""


NEAR_MISS = "near miss"
"""The shelf of the fields that look like a pattern, but on which nothing is certain. Each stage is a shelf too."""


def position_for(pattern: str, diagram: Diagram) -> Position:
    """Return what the player must see of a drill on this pattern.

    On a small field the count of mines proves too much, so it is told only where the pattern needs it.
    """
    return visible_position(diagram, with_mine_count=pattern in _PATTERNS_WITH_COUNTER)


def banked(pattern: str, shelf: str) -> list[Diagram]:
    """Return the fields for a pattern on one shelf, which is the value of a `Stage`, or `NEAR_MISS`."""
    return [parse_diagram(picture) for picture in _pictures().get(f"[{pattern}: {shelf}]", [])]


@cache
def _pictures() -> dict[str, list[str]]:
    """Return the lines under each heading of the file."""
    sections: dict[str, list[str]] = {}
    section: list[str] = []
    for line in BANK_FILE.read_text("utf-8").splitlines():
        if line.startswith("["):
            section = sections.setdefault(line, [])
        elif line and not line.startswith(";"):
            section.append(line)
    return sections
