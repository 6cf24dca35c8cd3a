"""The drill in which nothing can be proved, and the player must choose a good guess.

The lesson's rule is to take a 50/50 that nothing can settle first, and otherwise to open a square with the lowest
chance of a mine. A *layout* is one way to place the mines that fits everything the player sees.
"""

from math import isclose

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights, highlighted
from retro_minefield.school.diagrams import Diagram
from retro_minefield.school.examples import examples
from retro_minefield.school.fixedfield import FixedField
from retro_minefield.school.page import Page
from retro_minefield.solver import patterns
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.endgame import Endgame
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.position import Clue
from retro_minefield.solver.words import counted

_NEARLY_AS_SAFE = 0.05
"""A square is accepted if its chance of a mine is at most this much above the lowest."""
_NEARLY_AS_MANY_WINS = 0.95
"""A square is also accepted if it wins at least this share of the layouts that the best square wins."""
_ENDGAME_WORK_LIMIT = 100 * WORK_LIMIT
"""The limit is generous, because wins can be counted only by playing every layout to its end."""


class GuessDrill(FixedField):
    """A position with no certain move, in which the player opens one square."""

    def __init__(self, pattern: str, diagram: Diagram, *, named: bool) -> None:
        super().__init__(diagram, with_counter=True, pattern=pattern, named=named)
        self._example = examples()[pattern]
        self.try_again()

    def _task(self) -> str:
        task = "You must guess here. Choose the best square, and open it with the left button."
        return f"{self._example.title}.\n\n{task}" if self._named else task

    def _end(self, page: Page, *, is_right: bool) -> None:
        """End the try with the verdict on the player's guess."""
        if is_right:
            text = f"Well done! {page.text}\n\n{self._example.title}: {self._example.rule}"
            self._succeed([Page(text, page.highlights)])
        else:
            self._fail(page)

    def _refuse_mark(self) -> None:
        self._say("A mark does not help here, because it shows you no new number.")


class FiftyFiftyDrill(GuessDrill):
    """A drill with a 50/50 that nothing can settle. To open or to mark any of its squares is right."""

    def __init__(self, diagram: Diagram, *, named: bool) -> None:
        super().__init__(patterns.FIFTY_FIFTY, diagram, named=named)
        self._squares = fifty_fifties(self.position.grid, self.prover.odds)

    def _task(self) -> str:
        if not self._named:
            return super()._task()
        return (
            f'The pattern here is called "{self._example.title}".\n\nFind two squares with one mine, where no number'
            " can ever show which is the mine. Open one of the two squares."
        )

    def _judge(self, square: Square, *, as_mine: bool) -> None:
        if square in self._squares:
            text = "You found the 50/50."
            if as_mine:
                text += " In a game, you would now open the other square of the pair."
            self._end(Page(text, self._dots() | {square: Highlight.CHOSEN}), is_right=True)
        elif as_mine:
            self._refuse_mark()
        else:
            text = "That guess can wait. There is a 50/50 in another place, and you must guess there in any case."
            self._end(Page(text, {square: Highlight.CHOSEN}), is_right=False)

    def _hint(self, hints_before: int) -> Page:
        if hints_before == 0:
            return Page("Look for a number that needs one more mine, and has only two squares left.", {})
        return Page("Can any new number ever tell you which of the dotted squares is a mine?", self._dots())

    def _answer(self) -> list[Page]:
        text = "No new number can ever tell you which of the dotted squares is a mine. So guess there first."
        return [Page(text, self._dots())]

    def _dots(self) -> Highlights:
        return highlighted(self._squares, Highlight.PART)


class SafestSquareDrill(GuessDrill):
    """A drill with no 50/50. A square is right if it is nearly the safest, or wins nearly as often as the best."""

    def __init__(self, diagram: Diagram, *, named: bool) -> None:
        super().__init__(patterns.GUESSING, diagram, named=named)
        self._chances = {square: self.prover.odds.chances[square] for square in self.position.covered}
        self._lowest = min(self._chances.values())
        self._safest = sorted(square for square, chance in self._chances.items() if chance == self._lowest)
        self._clues = [clue.knowing(self.position.marks) for clue in self.position.clues()]

    def _judge(self, square: Square, *, as_mine: bool) -> None:
        if as_mine:
            self._refuse_mark()
            return
        chance = self._chances[square]
        is_right = True
        if chance == self._lowest:
            verdict = "No square is safer."
        elif chance <= self._lowest + _NEARLY_AS_SAFE:
            verdict = "No square is much safer."
        elif self._wins_nearly_most(square):
            verdict = "Another square is safer, but your square wins about as often."
        else:
            verdict = "That is too risky, because another square is safer."
            is_right = False
        reason, highlights = self._chance_of(square, "your square")
        self._end(Page(f"{reason} {verdict}", highlights | {square: Highlight.CHOSEN}), is_right=is_right)

    def _hint(self, hints_before: int) -> Page:
        clues = [clue for clue in self._clues if clue.squares]
        if hints_before == 0:
            text = "For each number, divide the mines that it needs by its covered squares. Look for the lowest result."
            return Page(text, highlighted((clue.at for clue in clues), Highlight.EVIDENCE))
        text = "The squares with bold corners have the lowest chance of a mine."
        return Page(text, highlighted(self._safest, Highlight.POINTED))

    def _answer(self) -> list[Page]:
        square = self._safest[0]
        reason, highlights = self._chance_of(square, "the square with the dice")
        return [Page(f"{reason} No square is safer.", highlights | {square: Highlight.GUESS})]

    def _chance_of(self, square: Square, name: str) -> Page:
        """Say how likely a mine is on a square. The reason is the lesson's estimate, which may be rough."""
        chance = self._chances[square]
        conclusion = f"chance of a mine on {name} is {chance:.0%}."
        touching = [clue for clue in self._clues if square in clue.squares]
        if not touching:
            return Page(f"{self._mines_away_from_numbers()} So the {conclusion}", {})
        clue = max(touching, key=_share_of_mines)
        reason = f"This {clue.number} needs {counted(clue.need, 'mine')} in {len(clue.squares)} squares."
        if isclose(_share_of_mines(clue), chance):
            return Page(f"{reason} So the {conclusion}", {clue.at: Highlight.EVIDENCE})
        rough = f"That gives {_share_of_mines(clue):.0%}, and you need no more than this estimate."
        return Page(f"{reason} {rough} The exact {conclusion}", {clue.at: Highlight.EVIDENCE})

    def _mines_away_from_numbers(self) -> str:
        """Say how many mines are left for the squares that touch no number."""
        away = set(self._chances).difference(self.position.marks, *(clue.squares for clue in self._clues))
        mines = sum(self._chances[square] for square in away)
        left = counted(round(mines), "mine") if isclose(mines, round(mines)) else f"{mines:.1f} mines, on average,"
        return f"The numbers leave {left} for the {counted(len(away), 'square')} that they do not touch."

    def _wins_nearly_most(self, square: Square) -> bool:
        position = self.position
        endgame = Endgame(position.grid, position.covered, list(layouts(position)), Budget(_ENDGAME_WORK_LIMIT))
        best_square = endgame.best(sorted(position.covered - position.marks))
        return endgame.wins(square) >= _NEARLY_AS_MANY_WINS * endgame.wins(best_square)


def _share_of_mines(clue: Clue) -> float:
    """Return the lesson's estimate of a chance: the mines that a number needs, divided by its squares."""
    return clue.need / len(clue.squares)
