"""The four figures of the tutorial, which are also the start of the school's first lesson.

A *figure* is a small fixed field, with the steps that solve it. Each step needs only one number at a time. Squares are
(column, row), counted from 0.
"""

from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.school.diagrams import game_on, parse_diagram
from retro_minefield.school.page import Page
from retro_minefield.solver.position import Clue


class FigureStep(NamedTuple):
    """A step in solving a figure: each of the `numbers` proves that the `squares` beside it are as `verdict` says."""

    numbers: list[Square]
    squares: list[Square]
    verdict: Highlight
    """The verdict is either `Highlight.MINE` or `Highlight.SAFE`."""
    text: str

    def highlights(self) -> Highlights:
        return dict.fromkeys(self.numbers, Highlight.EVIDENCE) | dict.fromkeys(self.squares, self.verdict)


class Figure(NamedTuple):
    """A small field that is solved step by step, between an introduction and a moral."""

    number: int
    title: str
    picture: str
    """The field, row by row: `.` is open, `#` covered and safe, `*` a covered mine and `X` a marked mine."""
    introduction: str
    steps: list[FigureStep]
    moral: str

    @property
    def name(self) -> str:
        """The short name, by which the coach refers to the figure and the school finds it."""
        return f"Fig. {self.number}"

    @property
    def caption(self) -> str:
        return f"{self.name}: {self.title}"

    @property
    def texts(self) -> list[str]:
        """The text of every page, in order."""
        return [self.introduction, *(step.text for step in self.steps), self.moral]

    def game(self, steps_taken: int = 0) -> Game:
        """Return a new game on the figure's field, in which the moves of the first few steps have been made."""
        game = game_on(parse_diagram(self.picture))
        for step in self.steps[:steps_taken]:
            for square in step.squares:
                if step.verdict is Highlight.MINE:
                    game.field.flags.add(square)
                else:
                    game.field.open(square)
        return game

    def pages(self) -> list[tuple[Game, Page]]:
        """Return every page with the game to draw beside it. A step's page shows the game before that step's moves."""
        pages = [(self.game(), Page(self.introduction, {}))]
        for steps_taken, step in enumerate(self.steps):
            pages.append((self.game(steps_taken), Page(step.text, step.highlights())))
        pages.append((self.game(len(self.steps)), Page(self.moral, {})))
        return pages


_LONE_MINE = Figure(
    number=1,
    title="the lone mine",
    picture="""
        .....
        .....
        ..*..
        .....
        .....
    """,
    introduction=(
        "A number counts the mines in the eight squares around it. Here eight 1s stand around one covered square."
    ),
    steps=[
        FigureStep(
            numbers=[(1, 1)],
            squares=[(2, 2)],
            verdict=Highlight.MINE,
            text=(
                "This 1 has a mine beside it, and only one square beside it is still covered. So that square is"
                " the mine. Mark it with the right button."
            ),
        ),
    ],
    moral=(
        "Any of the 1s would have told you the same. When a number touches just as many covered squares as it"
        " says, they are all mines."
    ),
)

_USE_WHAT_YOU_FIND = Figure(
    number=2,
    title="use what you find",
    picture="""
        #*#*.
        ##X..
        *....
        .....
    """,
    introduction="One mine is marked already. First see why that mark is right, and then put it to work.",
    steps=[
        FigureStep(
            numbers=[(3, 2)],
            squares=[(2, 1)],
            verdict=Highlight.MINE,
            text="Everything around this 1 is open, except the marked square. That is how the mine was found.",
        ),
        FigureStep(
            numbers=[(2, 2)],
            squares=[(1, 1)],
            verdict=Highlight.SAFE,
            text=(
                "This 1 touches the marked mine too, so it has all that it needs. Its other covered square is safe."
                " Open it with the left button."
            ),
        ),
        FigureStep(
            numbers=[(1, 3)],
            squares=[(0, 2)],
            verdict=Highlight.MINE,
            text=(
                "The new number was bound to be 2 or more, because of a second mine: this 1 touches only one"
                " covered square."
            ),
        ),
        FigureStep(
            numbers=[(4, 1)],
            squares=[(3, 0)],
            verdict=Highlight.MINE,
            text="The same goes for this 1. Its only covered square, up in the top row, is another mine.",
        ),
        FigureStep(
            numbers=[(3, 1)],
            squares=[(2, 0)],
            verdict=Highlight.SAFE,
            text="Now this 2 has both of its mines, so its last covered square is safe.",
        ),
        FigureStep(
            numbers=[(1, 2)],
            squares=[(0, 1)],
            verdict=Highlight.SAFE,
            text="This 2 has both of its mines as well. That is one more safe square.",
        ),
        FigureStep(
            numbers=[(2, 0)],
            squares=[(1, 0)],
            verdict=Highlight.MINE,
            text="The 3 that you opened has two mines marked and one covered square left. That is its third mine.",
        ),
    ],
    moral=(
        "Every mine that you find helps the numbers around it. When a number has all its mines, the rest of its"
        " squares are safe."
    ),
)

_ISLAND = Figure(
    number=3,
    title="an island",
    picture="""
        ......
        .X*#*.
        ..###.
        .X##*.
        ......
    """,
    introduction="An island of covered squares, with two corners marked. How many more mines does it hold?",
    steps=[
        FigureStep(
            numbers=[(5, 0), (5, 4)],
            squares=[(4, 1), (4, 3)],
            verdict=Highlight.MINE,
            text=(
                "Start at the corners. Each of these 1s touches one covered square, so all four corners of the"
                " island are mines."
            ),
        ),
        FigureStep(
            numbers=[(1, 0)],
            squares=[(2, 1)],
            verdict=Highlight.MINE,
            text="This 2 has one mine marked, and one covered square left for the other.",
        ),
        FigureStep(
            numbers=[(1, 2)],
            squares=[(2, 2), (2, 3)],
            verdict=Highlight.SAFE,
            text="That gives this 3 all three of its mines. Its other two covered squares are safe.",
        ),
        FigureStep(
            numbers=[(4, 0), (4, 4)],
            squares=[(3, 1), (3, 3)],
            verdict=Highlight.SAFE,
            text="Each of these 1s already touches a corner mine, so the square next to that corner is safe.",
        ),
        FigureStep(
            numbers=[(5, 2)],
            squares=[(4, 2)],
            verdict=Highlight.SAFE,
            text="This 2 touches two corners, which are both of its mines. The square between them is safe.",
        ),
        FigureStep(
            numbers=[(2, 2)],
            squares=[(3, 2)],
            verdict=Highlight.SAFE,
            text="The 3 that you opened has its three mines, so the last covered square is safe too.",
        ),
    ],
    moral=(
        "The island held just one mine besides its corners. Corners are the easiest way in, and each answer leads"
        " to the next."
    ),
)

_WALL = Figure(
    number=4,
    title="a wall with no corner",
    picture="""
        #####
        #***#
        .....
        .....
    """,
    introduction="A straight wall has no corner to start from. Look along it for a 3.",
    steps=[
        FigureStep(
            numbers=[(2, 2)],
            squares=[(1, 1), (2, 1), (3, 1)],
            verdict=Highlight.MINE,
            text="A number beside a wall touches only three covered squares. For a 3, all of them must be mines.",
        ),
        FigureStep(
            numbers=[(1, 2), (3, 2)],
            squares=[(0, 1), (4, 1)],
            verdict=Highlight.SAFE,
            text="Each 2 now has both of its mines, so the squares at the ends of the wall are safe.",
        ),
    ],
    moral="When you seem to be stuck, look along every straight wall for a 3. It may spare you a guess.",
)

FIGURES = (_LONE_MINE, _USE_WHAT_YOU_FIND, _ISLAND, _WALL)


def figure_like(clue: Clue) -> Figure:
    """Return the figure that reasons as this clue does. The clue is a number that settles its covered squares alone."""
    has_all_its_mines = clue.need == 0
    if has_all_its_mines:
        return _USE_WHAT_YOU_FIND
    has_some_of_its_mines = clue.need < clue.number
    if has_some_of_its_mines:
        return _ISLAND
    columns = {column for column, _row in clue.squares}
    rows = {row for _column, row in clue.squares}
    is_three_beside_a_wall = clue.need == 3 and (len(columns) == 1 or len(rows) == 1)
    return _WALL if is_three_beside_a_wall else _LONE_MINE
