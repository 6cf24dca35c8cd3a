"""The four figures of the tutorial, which are also the first lesson. Squares are (column, row), from 0."""

from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.school.diagrams import diagram_in, game_on
from retro_minefield.school.steps import Page
from retro_minefield.solver.position import Clue


class Step(NamedTuple):
    """Each of the `numbers` proves that the `squares` beside it are as `verdict` says."""

    numbers: list[Square]
    squares: list[Square]
    verdict: Highlight
    text: str

    def highlights(self) -> Highlights:
        return dict.fromkeys(self.numbers, Highlight.EVIDENCE) | dict.fromkeys(self.squares, self.verdict)


class Figure(NamedTuple):
    number: int
    title: str
    picture: str
    """A diagram."""
    introduction: str
    steps: list[Step]
    moral: str

    @property
    def name(self) -> str:
        return f"Fig. {self.number}"

    @property
    def caption(self) -> str:
        return f"{self.name}: {self.title}"

    @property
    def texts(self) -> list[str]:
        return [self.introduction, *(step.text for step in self.steps), self.moral]

    def game(self, steps_taken: int = 0) -> Game:
        game = game_on(diagram_in(self.picture))
        field = game.field
        for step in self.steps[:steps_taken]:
            for square in step.squares:
                (field.flags.add if step.verdict is Highlight.MINE else field.open)(square)
        return game

    def pages(self) -> list[tuple[Game, Page]]:
        shown: list[Highlights] = [{}, *(step.highlights() for step in self.steps), {}]
        return [
            (self.game(max(0, index - 1)), Page(*page))
            for index, page in enumerate(zip(self.texts, shown, strict=True))
        ]


MINE, SAFE = Highlight.MINE, Highlight.SAFE

# fmt: off
FIGURES = (
    Figure(
        1, "the lone mine", "..... ..... ..*.. ..... .....",
        "A number counts the mines in the eight squares around it. Here eight 1s stand around one covered square.",
        [
            Step([(1, 1)], [(2, 2)], MINE,
                 "This 1 has a mine beside it, and only one square beside it is still covered. So that square is"
                 " the mine. Mark it with the right button."),
        ],
        "Any of the 1s would have told you the same. When a number touches just as many covered squares as it"
        " says, they are all mines.",
    ),
    Figure(
        2, "use what you find", "#*#*. ##X.. *.... .....",
        "One mine is marked already. First see why that mark is right, and then put it to work.",
        [
            Step([(3, 2)], [(2, 1)], MINE,
                 "Everything around this 1 is open, except the marked square. That is how the mine was found."),
            Step([(2, 2)], [(1, 1)], SAFE,
                 "This 1 touches the marked mine too, so it has all that it needs. Its other covered square is safe."
                 " Open it with the left button."),
            Step([(1, 3)], [(0, 2)], MINE,
                 "The new number was bound to be 2 or more, because of a second mine: this 1 touches only one"
                 " covered square."),
            Step([(4, 1)], [(3, 0)], MINE,
                 "The same goes for this 1. Its only covered square, up in the top row, is another mine."),
            Step([(3, 1)], [(2, 0)], SAFE,
                 "Now this 2 has both of its mines, so its last covered square is safe."),
            Step([(1, 2)], [(0, 1)], SAFE,
                 "This 2 has both of its mines as well. That is one more safe square."),
            Step([(2, 0)], [(1, 0)], MINE,
                 "The 3 that you opened has two mines marked and one covered square left. That is its third mine."),
        ],
        "Every mine that you find helps the numbers around it. When a number has all its mines, the rest of its"
        " squares are safe.",
    ),
    Figure(
        3, "an island", "...... .X*#*. ..###. .X##*. ......",
        "An island of covered squares, with two corners marked. How many more mines does it hold?",
        [
            Step([(5, 0), (5, 4)], [(4, 1), (4, 3)], MINE,
                 "Start at the corners. Each of these 1s touches one covered square, so all four corners of the"
                 " island are mines."),
            Step([(1, 0)], [(2, 1)], MINE,
                 "This 2 has one mine marked, and one covered square left for the other."),
            Step([(1, 2)], [(2, 2), (2, 3)], SAFE,
                 "That gives this 3 all three of its mines. Its other two covered squares are safe."),
            Step([(4, 0), (4, 4)], [(3, 1), (3, 3)], SAFE,
                 "Each of these 1s already touches a corner mine, so the square next to that corner is safe."),
            Step([(5, 2)], [(4, 2)], SAFE,
                 "This 2 touches two corners, which are both of its mines. The square between them is safe."),
            Step([(2, 2)], [(3, 2)], SAFE,
                 "The 3 that you opened has its three mines, so the last covered square is safe too."),
        ],
        "The island held just one mine besides its corners. Corners are the easiest way in, and each answer leads"
        " to the next.",
    ),
    Figure(
        4, "a wall with no corner", "##### #***# ..... .....",
        "A straight wall has no corner to start from. Look along it for a 3.",
        [
            Step([(2, 2)], [(1, 1), (2, 1), (3, 1)], MINE,
                 "A number beside a wall touches only three covered squares. For a 3, all of them must be mines."),
            Step([(1, 2), (3, 2)], [(0, 1), (4, 1)], SAFE,
                 "Each 2 now has both of its mines, so the squares at the ends of the wall are safe."),
        ],
        "When you seem to be stuck, look along every straight wall for a 3. It may spare you a guess.",
    ),
)
# fmt: on


def figure_like(clue: Clue) -> Figure:
    """The one that goes the same way as a number that settles its squares."""
    if not clue.need:
        return FIGURES[1]
    if clue.need < clue.number:
        return FIGURES[2]
    in_a_line = any(len({square[axis] for square in clue.squares}) == 1 for axis in (0, 1))
    return FIGURES[3] if clue.need == 3 and in_a_line else FIGURES[0]
