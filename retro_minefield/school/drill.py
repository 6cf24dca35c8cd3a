"""Hands out drills. A *drill* is a small field in which to find one pattern of numbers, such as 1-2-1."""

from random import Random

from retro_minefield.field.chance import pick
from retro_minefield.school.diagrams import Diagram, orientations, visible_position
from retro_minefield.school.drillbank import NEAR_MISS, Stage, banked, position_for
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.guessdrill import FiftyFiftyDrill, SafestSquareDrill
from retro_minefield.school.patterndrill import NearMiss, PatternDrill
from retro_minefield.solver import patterns
from retro_minefield.solver.odds import work_out_odds

__all__ = ["Stage", "drill_for"]


def drill_for(
    pattern: str,
    stage: Stage,
    rng: Random,
    *,
    named: bool = True,
    offers_nothing: bool = False,
    near_miss: bool = False,
) -> Exercise:
    """Return a drill on a pattern. Unless it is `named`, the player is not told which pattern to look for.

    `offers_nothing` makes "Nothing is certain" one of the answers, except in a drill on guessing. `near_miss` does that
    too, and asks for a look-alike in which that answer is right. A pattern that has none gets an ordinary drill.
    """
    look_alikes = banked(pattern, NEAR_MISS) if near_miss else []
    diagram = pick(orientations(pick(look_alikes or banked(pattern, stage.value), rng)), rng)
    if pattern == patterns.FIFTY_FIFTY:
        return FiftyFiftyDrill(diagram, named=named)
    if pattern == patterns.GUESSING:
        return SafestSquareDrill(diagram, named=named)

    needs_counter = position_for(pattern, diagram).mines is not None
    # If only the drills on counting had a counter, the counter would name the pattern.
    with_counter = needs_counter or (not named and not look_alikes and _counter_proves_nothing(diagram))
    kind = NearMiss if look_alikes else PatternDrill
    return kind(pattern, diagram, with_counter=with_counter, named=named, offers_nothing=offers_nothing or near_miss)


def _counter_proves_nothing(diagram: Diagram) -> bool:
    told = work_out_odds(visible_position(diagram, with_mine_count=True))
    untold = work_out_odds(visible_position(diagram, with_mine_count=False))
    return told.safe == untold.safe and told.mines == untold.mines
