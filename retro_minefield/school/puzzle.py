"""Puzzles: the very position in which the player once went wrong, to be tried again."""

from dataclasses import dataclass

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.field.rules import Hazard
from retro_minefield.school import replies
from retro_minefield.school.diagrams import SYMBOLS, diagram_of, parse_diagram, picture_of, visible_position
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.fixedfield import FixedField
from retro_minefield.school.page import Page
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover

LARGEST_PUZZLE = Grid(34, 23)

_NEAR = 3
"""A square counts as near the mistake if it is at most this many steps away."""


@dataclass(frozen=True)
class Puzzle:
    """A position that has a certain move, and the square that the player chose there. It can be saved as JSON."""

    rows: tuple[str, ...]
    """The field, in the symbols of `school/diagrams.py`."""
    column: int
    row: int

    def __post_init__(self) -> None:
        widths = {len(row) for row in self.rows}
        if len(widths) != 1 or not set("".join(self.rows)) <= SYMBOLS:
            raise ValueError("its rows are not a field")
        grid = Grid(widths.pop(), len(self.rows))
        if not _fits(grid):
            raise ValueError(f"its field is larger than {LARGEST_PUZZLE}")
        if not grid.holds(self.square):
            raise ValueError("its square lies outside its field")
        position = visible_position(parse_diagram(" ".join(self.rows)), with_mine_count=True)
        if not Prover(position, work_out_odds(position, self.square)).moves():
            raise ValueError("it has no certain move")

    @property
    def square(self) -> Square:
        return self.column, self.row


def puzzle_from(game: Game, square: Square) -> Puzzle | None:
    """Return the puzzle for a mistake on a square, given the game as the player saw it before the mistake.

    Only the marks that can be proved stay on the field. Return None if the field is too large, if it has no certain
    move, or if it shows a hazard that a puzzle cannot show.
    """
    field = game.field
    if not _fits(game.grid) or _shows_hazard(game):
        return None
    numbers = {opened: field.number(opened) for opened in field.opened}
    unmarked = Position(game.grid, numbers, set(~field.opened), marks=set(), rocks=set(), mines=len(field.mines))
    odds = work_out_odds(unmarked, square)
    position = unmarked._replace(marks=odds.mines.intersection(field.flags))
    if not Prover(position, odds).moves():
        return None
    rows = picture_of(diagram_of(position, set(field.mines))).split()
    return Puzzle(tuple(rows), *square)


def puzzle_drill(puzzle: Puzzle) -> Exercise:
    """Return the exercise in which the player tries a puzzle."""
    return _PuzzleDrill(puzzle)


def _fits(grid: Grid) -> bool:
    return grid.columns <= LARGEST_PUZZLE.columns and grid.rows <= LARGEST_PUZZLE.rows


def _shows_hazard(game: Game) -> bool:
    """Return whether the player saw a rock or an unreadable number, or could not trust the mines to stay."""
    field = game.field
    has_rocks = bool(field.rocks - field.opened)
    has_unreadable_numbers = any(square in field.opened for square in field.unreadable)
    return has_rocks or has_unreadable_numbers or Hazard.JUMPING_MINES in game.rules.hazards


class _PuzzleDrill(FixedField):
    """Asks for one move near the mistake: a safe square if there is one, because that is what the player needed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.centre = self._mistake = puzzle.square
        super().__init__(parse_diagram(" ".join(puzzle.rows)), with_counter=True)
        safe = self.prover.odds.safe
        moves = self.prover.moves()
        has_safe_square_near = any(self._steps_to(square) <= _NEAR for square in safe)
        self._wants_mine = not safe or (self._mistake in moves and not has_safe_square_near)
        candidates = moves - safe if self._wants_mine else safe
        self._reach = max(_NEAR, min(map(self._steps_to, candidates)))
        self._answers = {square for square in candidates if self._steps_to(square) <= self._reach}
        self.try_again()

    def try_again(self) -> None:
        self.centre = self._mistake
        super().try_again()

    def _steps_to(self, square: Square) -> int:
        return max(abs(square[0] - self._mistake[0]), abs(square[1] - self._mistake[1]))

    def _task(self) -> str:
        move = "Find a certain mine" if self._wants_mine else "Find a safe square"
        # The arrow gives way to a mark or a tick on its square.
        landmark = "the square that had the arrow" if self._mistake in self._found else "the arrow"
        place = f"near {landmark}" if self._reach == _NEAR else f"as near to {landmark} as you can"
        task = f"{move} {place}, and {'mark' if self._wants_mine else 'open'} it."
        if self._found:
            return task
        if self._mistake in self.prover.moves():
            fault = "The numbers prove that this was wrong."
        else:
            fault = "That was a guess, but you did not need to guess."
        return f"In your game, you chose the square with the arrow. {fault}\n\n{task}"

    def _signs(self) -> Highlights:
        arrow: Highlights = {} if self._mistake in self._found else {self._mistake: Highlight.CHOSEN}
        return arrow | super()._signs()

    def _hint(self, hints_before: int) -> Page:
        proof = next(proof for proof in self._answer_proofs() if not proof.squares <= self._found)
        self._turn_to(proof)
        return replies.hint(proof, self.position, hints_before)

    def _answer_proofs(self) -> list[Proof]:
        """Return the proofs that lead to the player's square if that is an answer, or else to the easiest answer."""
        if self._mistake in self._answers:
            return self.prover.lead_up(self._mistake)
        return self.prover.lead_up(*self._answers)

    def _answer(self) -> list[Page]:
        self._turn_to(self._answer_proofs()[-1])
        if self._mistake in self._answers or self._mistake not in self.prover.moves():
            return super()._answer()
        *_, why_wrong = self.prover.lead_up(self._mistake)
        text, highlights = replies.right_move(why_wrong, self.position)
        return [Page(f"First, the square that you chose. {text}", highlights), *super()._answer()]

    def _after_right_move(self, square: Square, praise: str) -> None:
        if square not in self._answers:
            self._say(praise)
            return
        proofs = self.prover.lead_up(square)
        self._turn_to(proofs[-1])
        self._show_marks(set())  # The reason speaks of the position as it was at the start.
        text, highlights = replies.right_move(proofs[-1], self.position)
        self._succeed([Page(f"Well done! {text}", highlights)], proofs)

    def _turn_to(self, proof: Proof) -> None:
        """Make a proof the place to scroll to, and the topic of F1."""
        self._pattern = proof.pattern
        self.centre = min(sorted(proof.squares), key=self._steps_to)
