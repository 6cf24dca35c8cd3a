"""Chooses the fields of the bank of drills, and writes the bank. The same code always writes the same bank."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from random import Random

from retro_minefield.field.chance import pick
from retro_minefield.school.diagrams import Diagram, grid_of, picture_of
from retro_minefield.school.drillbank import GUESSING_PATTERNS, NEAR_MISS, Stage, position_for
from retro_minefield.school.examples import examples
from retro_minefield.solver.proofs import ProofKind
from tools.drills.games import Start, patterns_met, random_start, similar_start
from tools.drills.standards import appearance, is_good_drill, limits_of
from tools.drills.walks import near_miss, walk

_HEADER = """\
; The fields of the school's drills. `make assets` writes this file, with the code in tools/drills/.
; Each line is a field, row after row: . is open, # is covered and safe, * is a covered mine, and X is a marked mine.
"""

_BARE_FIELDS = 6
_FIELDS = 12
_WALKS = 30
_STEPS = 100
_NEAR_MISS_TRIES = 30
_MOST_NUMBERS_IN_NEAR_MISS = 6
_MOST_GAMES = 30_000
_GAMES_BEFORE_HUNTING = 3000
"""After this many games, only rare patterns are still wanted, and half of the games are made from near finds."""


def build_bank(path: Path) -> None:
    """Search for the fields of every pattern, and write them to a file. This takes a few minutes."""
    real = real_fields(Random(0))
    sections = [_HEADER]
    for pattern in examples():
        rng = Random(pattern)
        bare = bare_fields(pattern, rng)
        shelves = {
            Stage.BARE.value: bare,
            Stage.VARIED.value: varied_fields(pattern, bare, rng),
            Stage.REAL.value: real[pattern],
            NEAR_MISS: near_misses(pattern, bare, rng),
        }
        for shelf, diagrams in shelves.items():
            if diagrams:
                sections.append("\n".join([f"[{pattern}: {shelf}]", *map(picture_of, diagrams), ""]))
    path.write_text("\n".join(sections), "utf-8", newline="\n")


def bare_fields(pattern: str, rng: Random) -> list[Diagram]:
    """Return the plainest drills that the walks come across."""
    limits = limits_of(pattern, Stage.BARE)
    reached = _distinct(diagram for _ in range(_WALKS) for diagram in walk(pattern, limits, _STEPS, rng))
    plainest_first = sorted(reached, key=_clutter)
    good = (diagram for diagram in plainest_first if is_good_drill(pattern, Stage.BARE, diagram))
    return list(islice(good, _BARE_FIELDS))


def varied_fields(pattern: str, bare: list[Diagram], rng: Random) -> list[Diagram]:
    """Return drills that are larger than the bare drills: the last good field of each walk, and the plainer of those."""
    limits = limits_of(pattern, Stage.VARIED)
    bare_area = max(grid_of(diagram).area for diagram in bare)
    found = []
    for _ in range(_WALKS):
        larger = [diagram for diagram in walk(pattern, limits, _STEPS, rng) if grid_of(diagram).area > bare_area]
        good = (diagram for diagram in reversed(larger) if is_good_drill(pattern, Stage.VARIED, diagram))
        found += islice(good, 1)
    return sorted(_distinct(found), key=_clutter)[:_FIELDS]


def near_misses(pattern: str, bare: list[Diagram], rng: Random) -> list[Diagram]:
    """Return small look-alikes of the bare drills. Only patterns of two or more numbers can have any."""
    if pattern in GUESSING_PATTERNS or examples()[pattern].proof().kind not in (ProofKind.TWO_NUMBERS, ProofKind.CHAIN):
        return []
    attempts = [near_miss(pattern, diagram, rng) for diagram in bare for _ in range(_NEAR_MISS_TRIES)]
    found = _distinct(diagram for diagram in attempts if diagram)
    small = [diagram for diagram in found if len(position_for(pattern, diagram).numbers) <= _MOST_NUMBERS_IN_NEAR_MISS]
    return sorted(small, key=lambda diagram: grid_of(diagram).area)[:_BARE_FIELDS]


def real_fields(rng: Random) -> dict[str, list[Diagram]]:
    """Play games until every pattern has enough drills. No game gives more than one drill for a pattern."""
    found: dict[str, dict[str, Diagram]] = {pattern: {} for pattern in examples()}
    near_finds: dict[str, list[Start]] = defaultdict(list)
    for games_played in range(_MOST_GAMES):
        wanted = [pattern for pattern, diagrams in found.items() if len(diagrams) < _FIELDS]
        if not wanted:
            break
        leads = near_finds[pick(wanted, rng)]
        is_hunting = games_played >= _GAMES_BEFORE_HUNTING and games_played % 2 == 0
        start = similar_start(pick(leads, rng), rng) if leads and is_hunting else random_start(rng)
        for pattern, diagram in patterns_met(start, rng):
            if pattern not in wanted:
                continue
            if is_good_drill(pattern, Stage.REAL, diagram):
                found[pattern].setdefault(appearance(diagram), diagram)
                wanted.remove(pattern)
            else:
                near_finds[pattern].append(start)
    return {pattern: list(diagrams.values()) for pattern, diagrams in found.items()}


def _distinct(diagrams: Iterable[Diagram]) -> list[Diagram]:
    """Return one of each set of fields that look alike."""
    return list({appearance(diagram): diagram for diagram in diagrams}.values())


def _clutter(diagram: Diagram) -> float:
    """Return how much a beginner has to take in. Large numbers and marks weigh the most."""
    position = position_for("", diagram)
    return sum(number * number for number in position.numbers.values()) + 3 * len(position.marks) + len(diagram) / 2
