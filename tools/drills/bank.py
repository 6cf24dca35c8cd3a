"""Chooses the fields of the bank of drills, and writes the bank. The same code always writes the same bank."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from retro_minefield.field.chance import pick
from retro_minefield.school.diagrams import Diagram, picture_of
from retro_minefield.school.drillbank import GUESSING_PATTERNS, NEAR_MISS, Stage, position_for
from retro_minefield.school.examples import examples
from retro_minefield.solver.proofs import ProofKind
from tools.drills.games import Start, patterns_met, random_start, similar_start, start_around
from tools.drills.standards import appearance, is_good_drill, limits_of
from tools.drills.walks import near_miss, walk

_HEADER = """\
; The fields of the school's drills. `make assets` writes this file, with the code in tools/drills/.
; Each line is a field, row after row: . is open, # is covered and safe, * is a covered mine, and X is a marked mine.
"""

_BARE_FIELDS = 6
_FIELDS = 12
_WALKS = 30
_MOST_WALKS = 400
_STEPS = 150
_GAMES_AROUND_EXAMPLE = 100
_NEAR_MISS_TRIES = 30
_MOST_NUMBERS_IN_NEAR_MISS = 6
_MOST_GAMES = {Stage.BARE: 4000, Stage.VARIED: 6000, Stage.REAL: 24_000}
_GAMES_BEFORE_HUNTING = 4000
"""After this many games, only rare patterns are still wanted, and half of the games are made from near finds."""


def build_bank(path: Path) -> None:
    """Search for the fields of every pattern, and write them to a file. This takes about two minutes."""
    played = {stage: played_fields(stage, Random(stage.value)) for stage in Stage}
    sections = [_HEADER]
    for pattern in examples():
        rng = Random(pattern)
        bare = bare_fields(pattern, played[Stage.BARE][pattern], rng)
        shelves = {
            Stage.BARE.value: bare,
            Stage.VARIED.value: varied_fields(pattern, played[Stage.VARIED][pattern], rng),
            Stage.REAL.value: played[Stage.REAL][pattern],
            NEAR_MISS: near_misses(pattern, bare, rng),
        }
        for shelf, diagrams in shelves.items():
            if diagrams:
                sections.append("\n".join([f"[{pattern}: {shelf}]", *map(picture_of, diagrams), ""]))
    path.write_text("\n".join(sections), "utf-8", newline="\n")


def bare_fields(pattern: str, played: list[Diagram], rng: Random) -> list[Diagram]:
    """Return the plainest drills, of those from tiny games and those that the walks come across."""
    limits = limits_of(pattern, Stage.BARE)
    reached = [diagram for _ in range(_WALKS) for diagram in walk(pattern, limits, _STEPS, rng)]
    plainest_first = sorted([examples()[pattern].diagram(), *played, *reached], key=_clutter)
    good = (diagram for diagram in plainest_first if is_good_drill(pattern, Stage.BARE, diagram))
    return list(islice(_distinct(good), _BARE_FIELDS))


def varied_fields(pattern: str, played: list[Diagram], rng: Random) -> list[Diagram]:
    """Return the drills from small games. If those are too few, add the last good field of each walk."""
    limits = limits_of(pattern, Stage.VARIED)
    found: list[Diagram] = []
    for walks_done in range(_MOST_WALKS if len(played) < _FIELDS else 0):
        if walks_done >= _WALKS and len(played) + len(found) >= _FIELDS:
            break
        last_first = reversed(list(walk(pattern, limits, _STEPS, rng)))
        found += islice((diagram for diagram in last_first if is_good_drill(pattern, Stage.VARIED, diagram)), 1)
    return list(islice(_distinct([*played, *sorted(found, key=_clutter)]), _FIELDS))


def near_misses(pattern: str, bare: list[Diagram], rng: Random) -> list[Diagram]:
    """Return small look-alikes of the bare drills. Only patterns of two or more numbers can have any."""
    if pattern in GUESSING_PATTERNS or examples()[pattern].proof().kind not in (ProofKind.TWO_NUMBERS, ProofKind.CHAIN):
        return []
    attempts = [near_miss(pattern, diagram, rng) for diagram in bare for _ in range(_NEAR_MISS_TRIES)]
    smallest_first = sorted((diagram for diagram in attempts if diagram), key=len)
    small = (near for near in smallest_first if len(position_for(pattern, near).numbers) <= _MOST_NUMBERS_IN_NEAR_MISS)
    return list(islice(_distinct(small), _BARE_FIELDS))


def played_fields(stage: Stage, rng: Random) -> dict[str, list[Diagram]]:
    """Play games until every pattern has enough drills. No game gives more than one drill for a pattern."""
    found: dict[str, dict[str, Diagram]] = {pattern: {} for pattern in examples()}
    near_finds = {pattern: _games_around_example(pattern, stage, rng) for pattern in found}
    for games_played in range(_MOST_GAMES[stage]):
        wanted = [pattern for pattern, diagrams in found.items() if len(diagrams) < _FIELDS]
        if not wanted:
            break
        leads = near_finds[pick(wanted, rng)]
        is_hunting = games_played >= _GAMES_BEFORE_HUNTING and games_played % 2 == 0
        start = similar_start(pick(leads, rng), rng) if leads and is_hunting else random_start(stage, rng)
        for pattern, diagram in patterns_met(start, rng):
            if pattern not in wanted:
                continue
            near_finds[pattern].append(start)
            if is_good_drill(pattern, stage, diagram):
                found[pattern].setdefault(appearance(diagram), diagram)
                wanted.remove(pattern)
    return {pattern: list(diagrams.values()) for pattern, diagrams in found.items()}


def _games_around_example(pattern: str, stage: Stage, rng: Random) -> list[Start]:
    """Return games that hold the pattern's example. Some patterns are too rare to meet in any other way."""
    starts = [start_around(examples()[pattern].diagram(), stage, rng) for _ in range(_GAMES_AROUND_EXAMPLE)]
    return [start for start in starts if start]


def _distinct(diagrams: Iterable[Diagram]) -> Iterator[Diagram]:
    """Yield the fields that look like no earlier field."""
    seen = set()
    for diagram in diagrams:
        if (look := appearance(diagram)) not in seen:
            seen.add(look)
            yield diagram


def _clutter(diagram: Diagram) -> float:
    """Return how much a beginner has to take in: large numbers, marks, a ragged open area, and sheer size."""
    position = position_for("", diagram)
    uncovered = [*position.numbers, *position.marks]
    enclosing_area = len({x for x, _ in uncovered}) * len({y for _, y in uncovered})
    raggedness = enclosing_area - len(uncovered)
    numbers = sum(number * number for number in position.numbers.values())
    return numbers + 3 * len(position.marks) + 2 * raggedness + len(diagram) / 2
