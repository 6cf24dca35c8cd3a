"""The four figures of the tutorial, which are also the start of the school's first lesson.

A *figure* is a small fixed field, with the steps that solve it. Each step needs only one number at a time. Squares are
(column, row), counted from 0.
"""

from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights, highlighted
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
        return highlighted(self.numbers, Highlight.EVIDENCE) | highlighted(self.squares, self.verdict)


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
    introduction="A number tells you how many mines it touches. It touches the eight squares around it.",
    steps=[
        FigureStep(
            numbers=[(1, 1)],
            squares=[(2, 2)],
            verdict=Highlight.MINE,
            text=(
                "A number tells you how many mines it touches. This 1 touches only one covered square, so that square"
                " is the mine. You mark a mine with the right button."
            ),
        ),
    ],
    moral="Each 1 here shows you the same mine. If a number has just enough covered squares, they are all mines.",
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
    introduction=(
        "One mine is marked already. First see why the mark is right. Then use the mark to find a safe square."
    ),
    steps=[
        FigureStep(
            numbers=[(3, 2)],
            squares=[(2, 1)],
            verdict=Highlight.MINE,
            text=(
                "This 1 needs one mine. The marked square is the only square around it that is not open. So the mark"
                " is right."
            ),
        ),
        FigureStep(
            numbers=[(2, 2)],
            squares=[(1, 1)],
            verdict=Highlight.SAFE,
            text=(
                "This 1 touches the marked mine too, so it needs no more mines. Its other covered square is safe. You"
                " open a square with the left button."
            ),
        ),
        FigureStep(
            numbers=[(1, 3)],
            squares=[(0, 2)],
            verdict=Highlight.MINE,
            text="This 1 touches only one covered square, so that square is a mine.",
        ),
        FigureStep(
            numbers=[(4, 1)],
            squares=[(3, 0)],
            verdict=Highlight.MINE,
            text="This 1 also touches only one covered square. So that square is a mine too.",
        ),
        FigureStep(
            numbers=[(3, 1)],
            squares=[(2, 0)],
            verdict=Highlight.SAFE,
            text="Now this 2 touches two marked mines, so its last covered square is safe.",
        ),
        FigureStep(
            numbers=[(1, 2)],
            squares=[(0, 1)],
            verdict=Highlight.SAFE,
            text="This 2 also touches two marked mines, so its last covered square is safe.",
        ),
        FigureStep(
            numbers=[(2, 0)],
            squares=[(1, 0)],
            verdict=Highlight.MINE,
            text=(
                "This 3 touches two marked mines, and needs one more. It has only one covered square left, so that"
                " square is a mine."
            ),
        ),
    ],
    moral=(
        "Each mine that you mark helps the numbers around it. If a number touches all its mines, its other squares"
        " are safe."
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
    introduction=(
        "These covered squares make an island. Two of its corners are marked. The corners are a good place to start."
    ),
    steps=[
        FigureStep(
            numbers=[(5, 0), (5, 4)],
            squares=[(4, 1), (4, 3)],
            verdict=Highlight.MINE,
            text="Each 1 here touches only one covered square. So the other two corners of the island are mines too.",
        ),
        FigureStep(
            numbers=[(1, 0)],
            squares=[(2, 1)],
            verdict=Highlight.MINE,
            text=(
                "This 2 touches one marked mine, and needs one more. It has only one covered square left, so that"
                " square is a mine."
            ),
        ),
        FigureStep(
            numbers=[(1, 2)],
            squares=[(2, 2), (2, 3)],
            verdict=Highlight.SAFE,
            text="Now this 3 touches three marked mines, so its other two covered squares are safe.",
        ),
        FigureStep(
            numbers=[(4, 0), (4, 4)],
            squares=[(3, 1), (3, 3)],
            verdict=Highlight.SAFE,
            text="Each 1 here touches a marked mine. So the other covered square of each 1 is safe.",
        ),
        FigureStep(
            numbers=[(5, 2)],
            squares=[(4, 2)],
            verdict=Highlight.SAFE,
            text="This 2 touches two marked mines, so the square between the marks is safe.",
        ),
        FigureStep(
            numbers=[(2, 2)],
            squares=[(3, 2)],
            verdict=Highlight.SAFE,
            text="This 3 touches three marked mines, so the last covered square is safe too.",
        ),
    ],
    moral="Start at the corners of an island. Then each answer helps you to find the next answer.",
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
    introduction="These covered squares make a straight wall. It has no corner to start from, so look for a 3.",
    steps=[
        FigureStep(
            numbers=[(2, 2)],
            squares=[(1, 1), (2, 1), (3, 1)],
            verdict=Highlight.MINE,
            text="This 3 needs three mines, and it touches only three covered squares. So all three squares are mines.",
        ),
        FigureStep(
            numbers=[(1, 2), (3, 2)],
            squares=[(0, 1), (4, 1)],
            verdict=Highlight.SAFE,
            text="Now each 2 touches two marked mines. So the squares at both ends of the wall are safe.",
        ),
    ],
    moral="If you cannot find a move, look for a 3 beside a straight wall. Its three covered squares are all mines.",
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
