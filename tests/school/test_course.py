"""Tests of the school's course: its examples, its drills, and the order in which patterns come back.

A pattern is a named arrangement of numbers that proves a move. A diagram maps each square to a sign: a digit, `#` for a
covered safe square, `*` for a covered mine, or `X` for a marked mine. A near miss is a drill that resembles a pattern
but proves nothing.
"""

import json

import pytest

from retro_minefield.commands.main import main
from retro_minefield.field.highlights import Highlight
from retro_minefield.school.drillbank import GUESSING_PATTERNS
from retro_minefield.school.examples import examples
from retro_minefield.school.guessdrill import SafestSquareDrill
from retro_minefield.solver.odds import work_out_odds
from tests.brute_force import layouts

PATTERN_NAMES = [
    "B1",
    "B2",
    "1-1",
    "1-2",
    "1-2C",
    "1-1R",
    "1-2R",
    "1-2-1",
    "1-2-1R",
    "1-2-2-1",
    "1-1+",
    "1-2+",
    "1-2C+",
    "H1",
    "H2",
    "H3",
    "T1",
    "T2",
    "T3",
    "T4",
    "T5",
    "1-3-1 corner",
    "2-2-2 corner",
    "1>2<1",
    "T-pattern",
    "Dependency chain",
    "Mine counting",
    "Combinations",
]
PROVABLE_PATTERNS = [name for name in examples() if name not in GUESSING_PATTERNS]


def rows_of(position):
    """Return a position as the rows of text that the `analyse` command reads."""

    def sign(square):
        if square in position.marks:
            return "X"
        return str(position.numbers.get(square, "#"))

    return ["".join(sign((x, y)) for x in range(position.grid.columns)) for y in range(position.grid.rows)]


def orientations(rows):
    """Yield the rows in each of the four quarter turns, both plain and mirrored."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield rows
        yield rows[::-1]


def total_mines_for(example):
    """Return a total of mines that fits the example. If it states none, the total is chosen to prove nothing."""
    position = example.position
    mines = sum(1 for sign in example.diagram().values() if sign in "*X")
    if position.mines is None:
        beside_no_number = position.covered.difference(*(clue.squares for clue in position.clues()))
        mines += len(beside_no_number) // 2
    return mines


def test_there_is_an_example_of_all_28_patterns_and_of_guessing():
    assert len(PATTERN_NAMES) == 28
    assert set(examples()) == {*PATTERN_NAMES, "two numbers", "chain", "50/50", "Guessing"}


@pytest.mark.parametrize("name", PROVABLE_PATTERNS)
def test_analyse_names_each_pattern_in_every_orientation(name, tmp_path, capsys):
    example = examples()[name]
    mines = total_mines_for(example)
    path = tmp_path / "position"
    for rows in orientations(rows_of(example.position)):
        path.write_text("\n".join(rows))
        assert main(["analyse", str(path), "--mines", str(mines), "--json"]) == 0
        moves = json.loads(capsys.readouterr().out)["moves"]
        named = [move for move in moves if move["pattern"] == name]
        assert sum(len(move["squares"]) for move in named) >= len(example.proof().squares)
        assert all(move["steps"] for move in named)


@pytest.mark.parametrize("name", PROVABLE_PATTERNS)
def test_an_example_needs_its_pattern_and_nothing_simpler_and_points_at_its_numbers(name):
    example = examples()[name]
    proof = example.proof()
    assert set(proof.numbers) == set(example.numbers)
    assert example.position.marks <= work_out_odds(example.position).mines
    last_page = example.pages()[-1]
    assert all(last_page.highlights[square] is Highlight.SAFE for square in proof.safe)
    assert all(last_page.highlights[square] is Highlight.MINE for square in proof.mines)


def test_the_figures_in_the_lesson_on_guessing_are_true():
    example = examples()["Guessing"]
    possible = layouts(example.position)
    drill = SafestSquareDrill(example.diagram(), named=True)
    drill.move((0, 1), as_mine=False)
    assert drill.is_clean, "the square that the lesson takes is the best"
    assert len(possible) == 45
    layouts_with_a_mine_at = {(1, 0): 21, (1, 1): 21, (4, 0): 6, (0, 2): 6, (0, 1): 3}
    for square, count in layouts_with_a_mine_at.items():
        assert sum(1 for layout in possible if square in layout) == count
