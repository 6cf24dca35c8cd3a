"""The pages with which an exercise replies: why a move is wrong, where to look, and which move is right.

A *layout* is one way to place the mines that fits everything the player sees. A *guess* is a move on a square that is a
mine in one layout and safe in another.
"""

from collections.abc import Iterable
from itertools import takewhile

from retro_minefield.field.counts import Bound, Count
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights, Reduced, counted_group, highlighted
from retro_minefield.school.examples import examples
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of, steps_of
from retro_minefield.solver.budget import TooMuchWorkError
from retro_minefield.solver.facts import Rule
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.position import Clue, Position, around
from retro_minefield.solver.proofs import MINE_COUNTER, Proof, ProofKind
from retro_minefield.solver.prover import Prover

OPEN_ALREADY = "That square is open already."
MARKED_ALREADY = "That mark is right. Leave it there."

_MORE_HINTS = "Press Hint again for more."

_MOST_MINES_SHOWN = 5
"""If a layout has more mines than this, only the part near the player's square is shown."""


def praise(*, as_mine: bool) -> str:
    """Return the reply to a move that is certain."""
    return "Right, that square is a mine." if as_mine else "Right, that square is safe."


def is_certain(prover: Prover, square: Square, *, as_mine: bool) -> bool:
    """Return whether the player's claim about a square can be proved."""
    return square in (prover.odds.mines if as_mine else prover.odds.safe)


def why_wrong(prover: Prover, square: Square, *, as_mine: bool) -> Page:
    """Return the page that says what is wrong with a move that is not certain."""
    if square in prover.moves():
        return _contradiction(prover, square, as_mine=as_mine)
    return _defeat_of_guess(prover, square, as_mine=as_mine)


def hint(proof: Proof, position: Position, hints_before: int) -> Page:
    """Return a hint towards a proof: first its numbers, then its reasons, and last the squares that it settles."""
    numbers = highlighted(proof.numbers, Highlight.EVIDENCE)
    place = "the highlighted number" if len(numbers) == 1 else "the highlighted numbers"
    if proof.kind is ProofKind.MINE_COUNT:
        place = f"the counter, and at {place}" if numbers else "the counter"
    if hints_before == 0:
        return Page(f"Look at {place}.\n\n{_MORE_HINTS}", numbers)
    reasons = _reasons_for(proof, position)
    if hints_before <= len(reasons):
        text, highlights = reasons[hints_before - 1]
        return Page(f"{text}\n\n{_MORE_HINTS}", highlights)
    squares = "the square" if len(proof.squares) == 1 else "each square"
    text = f"Look at {place}. Is {squares} with bold corners safe, or a mine?"
    return Page(text, numbers | highlighted(proof.squares, Highlight.POINTED))


def _reasons_for(proof: Proof, position: Position) -> list[Page]:
    """Return the hints that lead up to the moves of a proof, but do not show those moves.

    A rule is enough for one or two numbers. In a longer proof the hard part is the start, so it goes step by step.
    """
    if proof.kind > ProofKind.TWO_NUMBERS:
        steps = steps_of(proof, position)
        if before_any_move := list(takewhile(lambda step: not (step.fact and step.fact.settles), steps)):
            return [step.page for step in before_any_move]
    return [Page(examples()[proof.pattern].rule_for(proof), premises(proof, position))]


def right_move(proof: Proof, position: Position) -> Page:
    """Return one page that shows the moves of a proof, with their reason."""
    if proof.kind is ProofKind.ONE_NUMBER:
        return pages_of([proof], position)[-1]
    return Page(examples()[proof.pattern].rule_for(proof), premises(proof, position) | conclusions(proof))


def premises(proof: Proof, position: Position) -> Highlights:
    """Highlight what the rule of a proof speaks of: its numbers, what is known beside them, and what a pair shares."""
    highlights = highlighted(proof.numbers, Highlight.EVIDENCE)
    if proof.kind is ProofKind.MINE_COUNT:
        return highlights
    highlights |= highlighted(proof.known_mines - position.marks, Highlight.MINE)
    highlights |= highlighted(proof.known_safe, Highlight.SAFE)
    if proof.kind is ProofKind.ONE_NUMBER:
        return highlights
    highlights |= {clue.at: Reduced(clue.need) for clue in proof.clues if clue.need < clue.number}
    if proof.kind is ProofKind.TWO_NUMBERS and len(proof.clues) == 2:
        low, high = proof.clues
        highlights |= counted_group(low.squares & high.squares, Highlight.PART, Count(low.need, Bound.EXACTLY))
    return highlights


def conclusions(proof: Proof) -> Highlights:
    """Highlight the squares that a proof settles."""
    return highlighted(proof.safe, Highlight.SAFE) | highlighted(proof.mines, Highlight.MINE)


def _contradiction(prover: Prover, square: Square, *, as_mine: bool) -> Page:
    """Tell a player who took a certain mine for safe, or the reverse, the step that settles the square."""
    verdict = "No, that square is safe." if as_mine else "No, that square is a mine."
    mistake: Highlights = {square: Highlight.SAFE if as_mine else Highlight.OPENED_MINE}
    proof = prover.lead_up(square)[-1]
    for (text, highlights), fact in steps_of(proof, prover.position):
        if fact and fact.settles and square in fact.squares and not fact.is_supposed and fact.rule is not Rule.REFUTE:
            return Page(f"{verdict} {text}", highlights | mistake)
    # The end of a proof by contradiction means nothing without the steps before it.
    return Page(f"{verdict} Press Why? to see the proof.", mistake)


def _defeat_of_guess(prover: Prover, square: Square, *, as_mine: bool) -> Page:
    """Show a layout in which a guess is wrong. Of a large layout, show only the mines of the numbers at the square."""
    position = prover.position
    numbers = around(square) & position.numbers.keys()
    opposite = "safe" if as_mine else "a mine"
    chosen: Highlights = {square: Highlight.CHOSEN}
    if not numbers:
        return Page(f"That was a guess. No number touches that square, and it could be {opposite}.", chosen)
    mines = _layout_with(prover, square, is_mine=not as_mine)
    if mines is None:
        return Page(f"That was a guess. That square could be {opposite}.", chosen)

    shown = mines - position.marks
    if len(shown) > _MOST_MINES_SHOWN:
        shown &= _neighbours(numbers)
        fitted = "the highlighted number" if len(numbers) == 1 else "the highlighted numbers"
        highlights = highlighted(numbers, Highlight.EVIDENCE)
    else:
        fitted = "every number"
        highlights = {}
    text = f"That was a guess. Imagine mines as in this picture. They fit {fitted}, and your square is {opposite}."
    mistake: Highlights = {square: Highlight.SUPPOSED_SAFE if as_mine else Highlight.OPENED_MINE}
    return Page(text, highlights | highlighted(shown, Highlight.SUPPOSED) | mistake)


def _layout_with(prover: Prover, square: Square, *, is_mine: bool) -> set[Square] | None:
    """Return a layout in which the square is a mine, or is safe. Return None if none is found soon."""
    # An extra clue, which stands on no square of the field, forces the square.
    forced = Clue(at=MINE_COUNTER, number=0, need=int(is_mine), squares=frozenset([square]))
    try:
        return next(layouts(prover.position, [*prover.odds.clues, forced]), None)
    except TooMuchWorkError:
        return None


def _neighbours(squares: Iterable[Square]) -> set[Square]:
    return {neighbour for square in squares for neighbour in around(square)}
