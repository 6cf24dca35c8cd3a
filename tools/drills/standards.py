"""What a field must be like to make a good drill.

A *diagram* is a small field with its hidden mines, and a *position* is what a player sees of it. A field *shows* a
pattern if the pattern is among the simplest things to prove there. A drill must also be *clean*: nothing else is as
simple, and the proof is short and needs no idea that the course teaches later.
"""

from typing import NamedTuple

from retro_minefield.field.counts import Bound
from retro_minefield.field.grid import Square
from retro_minefield.school.diagrams import Diagram, orientations, picture_of
from retro_minefield.school.drillbank import GUESSING_PATTERNS, LARGEST_SIDE, Stage, position_for
from retro_minefield.school.examples import examples
from retro_minefield.solver import patterns
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.deductions import deductions
from retro_minefield.solver.facts import Rule
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.odds import Odds, settle, work_out_odds
from retro_minefield.solver.position import Position, around
from retro_minefield.solver.proofs import Proof, ProofKind
from retro_minefield.solver.prover import Prover

_TAUGHT_BEFORE_TAKING_OFF_MARKS = ("1-2C", "1-2", "1-1", "1-1+")
_PATTERNS_OF_ANY_LENGTH = (patterns.ANY_CHAIN, patterns.DEPENDENCY_CHAIN, patterns.MINE_COUNTING, patterns.COMBINATIONS)
_MOST_FACTS = 10
_MOST_SQUARES_TO_FIND = 7
_FEWEST_SQUARES = {Stage.BARE: 8, Stage.VARIED: 20, Stage.REAL: 36}

# A drill in guessing needs a real choice, and few enough layouts to play every one to its end.
_FEWEST_LAYOUTS = 4
_MOST_LAYOUTS = 100
_FEWEST_SQUARES_BESIDE_FIFTY_FIFTY = 3
_LEAST_GAP_IN_CHANCE = 0.15


class Limits(NamedTuple):
    """The most that the field of a drill may have."""

    area: int
    number: int
    marks: int


def limits_of(pattern: str, stage: Stage) -> Limits:
    """Return the limits for a stage. They follow the pattern's example, since some patterns need more than others."""
    example = examples()[pattern].position
    area = example.grid.area
    number = max(example.numbers.values())
    marks = len(example.marks)
    if stage is Stage.BARE:
        return Limits(max(area + max(example.grid), 16), number, marks)
    if stage is Stage.VARIED:
        return Limits(max(area + 18, 36), max(number, 3), marks + 2)
    return Limits(LARGEST_SIDE * LARGEST_SIDE, max(number, 4), marks + 8)


def is_within(limits: Limits, position: Position) -> bool:
    return (
        position.grid.area <= limits.area
        and 1 < min(position.grid) <= max(position.grid) <= LARGEST_SIDE
        and max(position.numbers.values(), default=0) <= limits.number
        and len(position.marks) <= limits.marks
    )


def prover_for(position: Position) -> Prover:
    return Prover(position, work_out_odds(position))


def shows(pattern: str, position: Position) -> bool:
    """Return whether a position could arise in play, and has the pattern among the simplest things to see."""
    if not _looks_like_real_play(position):
        return False
    prover = prover_for(position)
    if pattern in GUESSING_PATTERNS:
        return not prover.moves() and guess_pattern_of(prover) == pattern
    return any(proof.pattern == pattern for proof in simplest_proofs(prover))


def simplest_proofs(prover: Prover) -> list[Proof]:
    moves = prover.moves()
    return prover.simplest(moves) if moves else []


def guess_pattern_of(prover: Prover) -> str | None:
    """Return the kind of guess that a position with no certain move asks for, or None if it has too many layouts."""
    if not 1 < prover.odds.layout_count <= _MOST_LAYOUTS:
        return None
    return patterns.FIFTY_FIFTY if fifty_fifties(prover.position.grid, prover.odds) else patterns.GUESSING


def is_good_drill(pattern: str, stage: Stage, diagram: Diagram) -> bool:
    """Return whether a field meets every standard for a drill on this pattern at this stage."""
    position = position_for(pattern, diagram)
    if not is_within(limits_of(pattern, stage), position) or not _fills_its_stage(pattern, stage, position):
        return False
    if not shows(pattern, position):
        return False
    prover = prover_for(position)
    if pattern == patterns.FIFTY_FIFTY:
        return _is_clean_fifty_fifty(position, prover.odds)
    if pattern == patterns.GUESSING:
        return _is_clean_guess(position, prover.odds, stage)
    if not _is_clean(pattern, stage, prover):
        return False
    if simplest_proofs(prover)[0].kind < ProofKind.CHAIN:
        return True
    # The search for a long proof goes by the order of the squares, so turning the field can change what it finds.
    return all(_is_clean(pattern, stage, prover_for(position_for(pattern, turned))) for turned in orientations(diagram))


def appearance(diagram: Diagram) -> str:
    """Return a text that is the same for all fields that look alike, however they are turned or padded.

    It shows only the numbers that touch covered squares, and those squares.
    """
    position = position_for("", diagram)
    seen = {}
    for clue in position.clues():
        seen[clue.at] = str(clue.number)
        seen |= {square: "X" if square in position.marks else "#" for square in clue.squares}
    blank = dict.fromkeys(diagram, ".")
    return min(_cropped(picture_of(turned)) for turned in orientations(blank | seen))


def _cropped(picture: str) -> str:
    """Return a picture without its empty rows and columns."""
    rows = [row for row in picture.split() if row.strip(".")]
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return " ".join(column for column in columns if column.strip("."))


def _fills_its_stage(pattern: str, stage: Stage, position: Position) -> bool:
    """Return whether a field is large enough for its stage, and a made-up field no more scattered than the example."""
    example = examples()[pattern].position
    if pattern == patterns.FIFTY_FIFTY or (stage is Stage.BARE and pattern == patterns.GUESSING):
        return position.grid.area >= _FEWEST_SQUARES[stage]  # A choice of guesses often needs separate numbers.
    narrowest = min(*example.grid, 3) if stage is Stage.BARE else 4
    if position.grid.area < _FEWEST_SQUARES[stage] or min(position.grid) < narrowest:
        return False
    if stage is Stage.VARIED and len(position.clues()) < len(example.clues()):
        return False
    return stage is Stage.REAL or _count_open_areas(position) <= _count_open_areas(example)


def _count_open_areas(position: Position) -> int:
    unvisited = set(position.numbers)
    areas = 0
    while unvisited:
        areas += 1
        edge = {unvisited.pop()}
        while edge:
            edge = {neighbour for square in edge for neighbour in around(square)} & unvisited
            unvisited -= edge
    return areas


def _looks_like_real_play(position: Position) -> bool:
    """Return whether a position has numbers to reason from, and nothing that would puzzle a player.

    A blank beside a covered square would be a puzzle, since the blank would have opened that square. So would a mark
    that single numbers do not prove.
    """
    clues = position.clues()
    if not clues or any(clue.number == 0 for clue in clues):
        return False
    return not position.marks or position.marks <= settle(clues).mines


def _is_clean(pattern: str, stage: Stage, prover: Prover) -> bool:
    """Return whether the pattern gives all the simplest moves, by short proofs, and not every square is among them."""
    simplest = simplest_proofs(prover)
    proofs = [proof for proof in simplest if proof.pattern == pattern]
    squares = {square for proof in proofs for square in proof.squares}
    if not all(proof.squares <= squares for proof in simplest) or not 0 < len(squares) <= _MOST_SQUARES_TO_FIND:
        return False
    if squares == prover.position.covered - prover.position.marks:
        return False

    shows_one_pattern = any(proof.squares == squares for proof in proofs)
    if stage is not Stage.REAL and proofs[0].kind is ProofKind.TWO_NUMBERS and not shows_one_pattern:
        return False
    must_have_no_marks = pattern in _TAUGHT_BEFORE_TAKING_OFF_MARKS
    if must_have_no_marks and any(proof.known_mines for proof in proofs):
        return False
    return all(_is_short(proof) and _is_as_taught(proof, stage) for proof in proofs)


def _is_short(proof: Proof) -> bool:
    """Return whether a proof has few steps. Only the pattern of trying every way may suppose anything."""
    if proof.pattern not in _PATTERNS_OF_ANY_LENGTH:
        return True
    facts = deductions(proof, Budget(WORK_LIMIT))
    is_direct = not any(fact.rule in (Rule.SUPPOSE, Rule.EVERY_LAYOUT) for fact in facts)
    return len(facts) <= _MOST_FACTS and (is_direct or proof.pattern == patterns.COMBINATIONS)


def _is_as_taught(proof: Proof, stage: Stage) -> bool:
    """Return whether a chain or a count needs only exact counts, as on its pages. Real play may need more."""
    if stage is Stage.REAL or proof.pattern not in (patterns.ANY_CHAIN, patterns.MINE_COUNTING):
        return True
    return all(fact.bound is Bound.EXACTLY for fact in deductions(proof, Budget(WORK_LIMIT)))


def _is_clean_fifty_fifty(position: Position, odds: Odds) -> bool:
    """Return whether the 50/50 is one pair, as in its lesson, with enough other squares that a player could miss it."""
    squares = fifty_fifties(position.grid, odds)
    other_squares = position.covered - position.marks - squares
    return len(squares) == 2 and len(other_squares) >= _FEWEST_SQUARES_BESIDE_FIFTY_FIFTY


def _is_clean_guess(position: Position, odds: Odds, stage: Stage) -> bool:
    """Return whether the choice matters, and the lesson's estimate picks out squares that really are the safest.

    In a bare drill the estimate must be exact for every square.
    """
    estimates = _estimates(position)
    chances = {square: odds.chances[square] for square in estimates}
    if odds.layout_count < _FEWEST_LAYOUTS:
        return False
    if stage is Stage.BARE and any(abs(estimates[square] - chances[square]) > 1e-9 for square in chances):
        return False
    lowest_estimate = min(estimates.values())
    lowest_chance = min(chances.values())
    chosen = [square for square in estimates if estimates[square] == lowest_estimate]
    riskier = [square for square in chances if chances[square] >= lowest_chance + _LEAST_GAP_IN_CHANCE]
    return all(chances[square] == lowest_chance for square in chosen) and 3 * len(riskier) >= len(chances)


def _estimates(position: Position) -> dict[Square, float]:
    """Estimate each chance as the lesson does: the mines needed divided by the squares, for the neediest number."""
    clues = [clue.knowing(position.marks) for clue in position.clues()]
    unmarked = position.covered - position.marks
    density = ((position.mines or 0) - len(position.marks)) / len(unmarked)
    estimates = {}
    for square in unmarked:
        shares = [clue.need / len(clue.squares) for clue in clues if square in clue.squares]
        estimates[square] = max(shares, default=density)
    return estimates
