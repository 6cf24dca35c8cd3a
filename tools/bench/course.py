"""The benchmark of how far the school's course takes a player, and how far its core does.

The pupil is a program that knows only the rules that are taught. An Expert field is 30x16 with 99 mines.
"""

from collections.abc import Collection, Iterator
from functools import partial
from multiprocessing.pool import Pool
from pathlib import Path
from random import Random
from typing import NamedTuple

from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER
from retro_minefield.field.luck import Grade
from retro_minefield.solver.noguess import NoGuessDeal
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tools.bench.players import EXPERT, EXPERT_MINES, expert_field, is_cleared
from tools.bench.pupil import CORE, WHOLE_COURSE, Pupil, Skill
from tools.bench.report import Measurement
from tools.bench.timing import SPAWN

_FIELDS = 1000
_FIELDS_PER_GRADE = 200
_FIELDS_PER_TASK = 10
_LEAST_PUPIL_SHARE = 0.99


class ProofCounts(NamedTuple):
    """How many squares of a game the pupil proved, and how many only the solver could prove."""

    by_pupil: int
    by_solver: int


def measure_course(folder: Path) -> Iterator[Measurement]:
    """Let the pupil play fields that need no guess, and ordinary fields: with the whole course, and with its core."""
    with SPAWN.Pool() as pool:
        cleared = _count_cleared(pool, _FIELDS, WHOLE_COURSE)
        yield Measurement(
            work="No-guess Expert fields cleared by a program that knows only the course",
            ours=f"{cleared:,} of {_FIELDS:,}",
            target="all",
            met=cleared == _FIELDS,
        )
        share, provable = _share_found(pool, WHOLE_COURSE)
        yield Measurement(
            work=f"Provable moves of {_FIELDS:,} ordinary Expert games that this program finds",
            ours=f"{share:.2%}",
            baseline=f"the solver: all {provable:,}",
            target=f"{_LEAST_PUPIL_SHARE:.0%}",
            met=share >= _LEAST_PUPIL_SHARE,
        )
        yield Measurement(
            work=f"With the core alone: no-guess Expert fields cleared, of {_FIELDS_PER_GRADE} of each grade",
            ours=_cleared_by_grade(pool, CORE),
            baseline=f"the whole course: {_cleared_by_grade(pool, WHOLE_COURSE)}",
        )
        core_share, _ = _share_found(pool, CORE)
        yield Measurement(
            work="With the core alone: provable moves found",
            ours=f"{core_share:.2%}",
            baseline=f"the whole course: {share:.2%}",
        )


def _count_cleared(pool: Pool, field_count: int, skills: Collection[Skill], grade: Grade | None = None) -> int:
    clears = partial(pupil_clears, skills=skills, grade=grade)
    return sum(pool.map(clears, range(field_count), chunksize=_FIELDS_PER_TASK))


def _cleared_by_grade(pool: Pool, skills: Collection[Skill]) -> str:
    counts = {grade: _count_cleared(pool, _FIELDS_PER_GRADE, skills, grade) for grade in Grade}
    return ", ".join(f"{count} {grade.name.lower()}" for grade, count in counts.items())


def _share_found(pool: Pool, skills: Collection[Skill]) -> tuple[float, int]:
    """Return the share of the provable moves that the pupil finds, and the number of provable moves."""
    all_counts = pool.map(partial(pupils_share, skills=skills), range(_FIELDS), chunksize=_FIELDS_PER_TASK)
    by_pupil = sum(counts.by_pupil for counts in all_counts)
    provable = by_pupil + sum(counts.by_solver for counts in all_counts)
    return by_pupil / provable, provable


def pupil_clears(seed: int, skills: Collection[Skill] = WHOLE_COURSE, grade: Grade | None = None) -> bool:
    """Return True if the pupil clears an Expert field that was dealt so as to need no guess."""
    mines = NoGuessDeal(EXPERT, EXPERT_MINES, Random(seed), grade=grade).finish()
    field = Field(mines)
    field.open(CORNER)
    Pupil(field, skills).play_until_stuck()
    return is_cleared(field)


def pupils_share(seed: int, skills: Collection[Skill] = WHOLE_COURSE) -> ProofCounts:
    """Let the pupil play an ordinary Expert field, and count who proved its squares.

    Whenever the pupil is stuck, the solver makes every move that it can prove. If the solver is stuck too, a lucky
    guess opens a safe square.
    """
    rng = Random(seed)
    field = expert_field(seed)
    pupil = Pupil(field, skills)
    by_pupil = 0
    by_solver = 0
    field.open(CORNER)
    while True:
        by_pupil += pupil.play_until_stuck()
        if is_cleared(field):
            return ProofCounts(by_pupil, by_solver)
        odds = work_out_odds(position_of(EXPERT, field.tiles, EXPERT_MINES))
        missed_mines = odds.mines - pupil.marks
        if odds.safe or missed_mines:
            by_solver += len(odds.safe) + len(missed_mines)
            pupil.marks |= missed_mines
            for square in odds.safe:
                field.open(square)
        else:
            safe_squares = [square for square in ~field.mines if square not in field.opened]
            field.open(rng.choice(safe_squares))
