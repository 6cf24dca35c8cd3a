"""Fresh positions for a pattern.

Waiting for a rare pattern in play would take minutes. So a drill starts from the course's diagram and changes it at
random, keeping each change after which the pattern is still the simplest thing there. That cannot fail.
"""

from random import Random

from retro_minefield.field.chance import below, pick
from retro_minefield.field.grid import Square
from retro_minefield.school.course import Example
from retro_minefield.school.diagrams import Diagram, grid_of, seen_in
from retro_minefield.solver import patterns
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.odds import Odds, settle, work_out_odds
from retro_minefield.solver.position import Position
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover

LARGEST_SIDE = 8
PIECEMEAL = (patterns.ANY_CHAIN, patterns.DEPENDENCY_CHAIN, patterns.MINE_COUNTING, patterns.COMBINATIONS)
GUESSES = (patterns.FIFTY_FIFTY, patterns.GUESSING)
_FEWEST_LAYOUTS, _MOST_LAYOUTS = 4, 60
_CHANGES, _MOST_GROWTH, _CHANGES_FOR_A_NEAR_MISS = 48, 4, 24


def position_for(example: Example, diagram: Diagram) -> Position:
    """On a small field the count of mines proves too much, so it is told only where the lesson needs it."""
    return seen_in(diagram, counted=example.position.mines is not None)


def instances(pattern: str, prover: Prover) -> list[Proof]:
    """None if something simpler can be proved."""
    moves = prover.moves()
    return [proof for proof in prover.simplest(moves) if proof.pattern == pattern] if moves else []


def fresh(example: Example, rng: Random) -> Diagram:
    diagram = _turned(example.diagram(), rng)
    largest = [min(length + 1 + below(_MOST_GROWTH, rng), LARGEST_SIDE) for length in grid_of(diagram)]
    for _ in range(_CHANGES):
        axis = below(2, rng)
        if grid_of(diagram)[axis] < largest[axis] and rng.random() < 0.5:
            changed, _ = _grown(diagram, axis, rng, covering=rng.random() < 0.2)
        else:
            changed = _touched_up(diagram, rng)
        if _teaches(example.pattern, position_for(example, changed)):
            diagram = changed
    return diagram


def near_miss(example: Example, diagram: Diagram, rng: Random) -> Diagram | None:
    """A drill with more and more covered around the pattern's numbers, until nothing is certain."""
    position = position_for(example, diagram)
    kept = set(instances(example.pattern, Prover(position, work_out_odds(position)))[0].numbers)
    for _ in range(_CHANGES_FOR_A_NEAR_MISS):
        position = position_for(example, diagram)
        clues, axis = position.clues(), below(2, rng)
        hidden = dict.fromkeys(position.marks - settle(clues)[0], "*") | {c.at: "#" for c in clues if not c.number}
        if not hidden:
            prover = Prover(position, work_out_odds(position))
            if not (moves := prover.moves()):
                return diagram if position.covered != position.marks else None
            numbers = set(prover.simplest(moves)[0].numbers)
            beside = {square for at in numbers for square in position.grid.neighbours(at) if square in position.numbers}
            if spare := sorted(numbers - kept or beside - kept):
                hidden = {pick(spare, rng): "#"}
            elif position.grid[axis] < LARGEST_SIDE:
                diagram, (dx, dy) = _grown(diagram, axis, rng, covering=True)
                kept = {(x + dx, y + dy) for x, y in kept}
        if not kept.isdisjoint(hidden):
            break
        diagram = {**diagram, **hidden}
    return None


def _plain_odds(position: Position) -> Odds | None:
    """Unless it has a blank that would have opened its neighbours, or a mark that single numbers do not prove."""
    clues = position.clues()
    if clues and all(clue.number for clue in clues) and position.marks <= settle(clues)[0]:
        return work_out_odds(position)
    return None


def _teaches(pattern: str, position: Position) -> bool:
    if not (odds := _plain_odds(position)):
        return False
    prover = Prover(position, odds)
    if pattern not in GUESSES:
        return bool(instances(pattern, prover))
    if prover.moves() or not 2 <= odds.layouts <= _MOST_LAYOUTS:
        return False
    if fifties := fifty_fifties(position.grid, odds):
        return pattern == patterns.FIFTY_FIFTY and len(position.covered - odds.mines - fifties) >= _FEWEST_LAYOUTS
    chances = [chance for square, chance in odds.chances.items() if square not in odds.mines]
    return pattern == patterns.GUESSING and odds.layouts >= _FEWEST_LAYOUTS and max(chances) > 2 * min(chances)


def _turned(diagram: Diagram, rng: Random) -> Diagram:
    (right, bottom), way = max(diagram), below(8, rng)
    flipped = {(right - x if way & 1 else x, bottom - y if way & 2 else y): sign for (x, y), sign in diagram.items()}
    return {(y, x) if way & 4 else (x, y): sign for (x, y), sign in sorted(flipped.items())}


def _grown(diagram: Diagram, axis: int, rng: Random, *, covering: bool) -> tuple[Diagram, Square]:
    """With another row or column, open where the one beside it is. Also says how far that has moved the squares."""
    shift = below(2, rng)
    edge, beyond = (0, 0) if shift else (grid_of(diagram)[axis] - 1, grid_of(diagram)[axis])
    dx, dy = shift * (1 - axis), shift * axis
    grown = {(x + dx, y + dy): sign for (x, y), sign in diagram.items()}
    for (x, y), sign in sorted(diagram.items()):
        if (x, y)[axis] == edge:
            grown[(x, beyond) if axis else (beyond, y)] = "." if sign in ".X" and not covering else pick("###*", rng)
    return grown, (dx, dy)


def _touched_up(diagram: Diagram, rng: Random) -> Diagram:
    """With a change to one square in or beside the open part, where it shows."""
    around = grid_of(diagram).neighbours
    opened = sorted(square for square, sign in diagram.items() if sign == ".")
    square = pick(around(pick(opened, rng)), rng)
    return {**diagram, square: pick({".": "#X", "#": "...*", "*": ".#X", "X": "."}[diagram[square]], rng)}
