"""Tests of the puzzles that are made from a player's own mistakes."""

import json
from dataclasses import replace
from random import Random

import pytest

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.rules import Hazard, standard_rules
from retro_minefield.files.errors import FormatError
from retro_minefield.school.diagrams import game_on, parse_diagram
from retro_minefield.school.puzzle import Puzzle, puzzle_drill, puzzle_from
from retro_minefield.solver.position import position_of
from retro_minefield.storage.typedjson import from_json, to_json
from tests.school.exercising import certainties, moves_on, seen


def begun_game(grid, mine_count, seed):
    field = Field(scatter(grid, mine_count, Random(seed), avoiding=grid.corner_area()))
    field.open(CORNER)
    return Game(standard_rules("minefield"), field)


def wall_game():
    return game_on(parse_diagram("#*### #*#*# ..... ....."))


def test_a_puzzle_is_the_same_position_with_only_the_marks_that_can_be_proved():
    game = wall_game()
    game.field.flags.add((1, 1))
    game.field.flags.add((2, 1))  # This mark is wrong.
    game.field.flags.add((1, 0))  # This mark is only lucky.
    game.field.doubts.add((4, 0))
    drill = puzzle_drill(puzzle_from(game, (3, 1)))
    position = seen(drill)
    assert position.numbers == {square: game.field.number(square) for square in game.field.opened}
    assert position.marks == {(1, 1)}
    assert not drill.game.field.doubts
    assert drill.mine_counter == 2
    assert drill.pages[0].highlights == {(3, 1): Highlight.CHOSEN}
    assert drill.centre == (3, 1)


@pytest.mark.parametrize("seed", range(8))
def test_a_puzzle_fails_the_old_mistake_and_is_solved_by_the_answer_that_it_then_shows(seed):
    game = begun_game(Grid(7, 6), 7, seed)
    certain = certainties(seen_with_counter(game))
    for mine in game.field.mines:
        puzzle = puzzle_from(game, mine)
        assert (puzzle is not None) == bool(certain)
        if puzzle is None:
            continue
        drill = puzzle_drill(puzzle)
        drill.move(mine, as_mine=False)
        assert drill.is_over
        answer = moves_on(drill.pages[1:])
        assert answer.items() <= certain.items()
        drill.try_again()
        for square, is_mine in answer.items():
            drill.hint()
            drill.move(square, as_mine=is_mine)
        assert drill.pages[0].text.startswith("Well done")


def test_the_answer_of_a_puzzle_first_says_why_the_old_move_was_wrong():
    game = wall_game()
    drill = puzzle_drill(puzzle_from(game, (1, 1)))
    drill.move((1, 1), as_mine=True)
    assert not drill.is_over
    drill.show_me()
    assert "First, the square that you chose" in drill.pages[0].text
    assert moves_on(drill.pages[:1])[1, 1]


def seen_with_counter(game):
    return position_of(game.grid, game.field.tiles, len(game.field.mines))


def test_a_field_that_is_too_large_or_has_an_unfair_hazard_gives_no_puzzle():
    assert puzzle_from(begun_game(Grid(34, 23), 60, 0), (9, 9))
    assert puzzle_from(begun_game(Grid(35, 23), 60, 0), (9, 9)) is None
    jumping, rocky, unreadable = wall_game(), wall_game(), wall_game()
    jumping.rules = replace(jumping.rules, hazards=(Hazard.JUMPING_MINES,))
    rocky.field.rocks.add((0, 0))
    unreadable.field.unreadable.add((2, 2))
    assert [puzzle_from(game, (3, 1)) for game in (jumping, rocky, unreadable)] == [None, None, None]


def test_a_puzzle_is_saved_and_read_back():
    puzzle = puzzle_from(wall_game(), (3, 1))
    assert from_json(Puzzle, json.loads(json.dumps(to_json(puzzle)))) == puzzle


@pytest.mark.parametrize(
    ("rows", "column", "problem"),
    [
        ([], 0, "not a field"),
        ([".*", "."], 0, "not a field"),
        ([".?"], 0, "not a field"),
        ([".*" * 18], 0, "larger than 34x23"),
        ([".*"], 2, "outside"),
        ([""], 0, "outside"),
        (["#*"], 0, "no certain move"),
    ],
)
def test_a_damaged_puzzle_is_refused(rows, column, problem):
    with pytest.raises(FormatError, match=problem):
        from_json(Puzzle, {"rows": rows, "column": column, "row": 0})
