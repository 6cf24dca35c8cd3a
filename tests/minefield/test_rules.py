from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import Grid
from retro_minefield.minefield.levels import Setup
from retro_minefield.minefield.rules import MinefieldGame
from tests.driver import mines_in


def game_on(picture, countdown=None):
    return MinefieldGame(Field(mines_in(picture)), countdown)


def test_marks_cycle_and_only_clearing_raises_the_counter():
    game = game_on("**. ...")
    seen = []
    for _ in range(3):
        game.mark((0, 0), 0)
        seen.append((game.tile((0, 0)), game.mines_to_find))
    assert seen == [(Tile.FLAG, 1), (Tile.DOUBT, 1), (Tile.COVERED, 2)]


@pytest.mark.parametrize("marks", [1, 2])
def test_a_marked_square_cannot_be_revealed(marks):
    game = game_on("**. ...")
    for _ in range(marks):
        game.mark((0, 0), 0)
    game.reveal((0, 0), 0)
    assert not game.over


def test_opening_every_safe_square_is_not_enough_to_win():
    game = game_on("*.. ... ...")
    game.reveal((2, 2), 0)
    assert len(game.field.opened) == 8
    assert not game.over


def test_marking_exactly_the_mines_wins_with_nothing_opened():
    game = game_on("*.* ...")
    game.mark((0, 0), 0)
    game.mark((2, 0), 1234)
    assert game.outcome is Outcome.WON
    assert game.clock.elapsed(9999) == 1234


def test_a_spare_mark_or_question_holds_off_the_win_until_cleared():
    game = game_on("*.. ...")
    outcomes = []
    for square in [(2, 1), (0, 0), (2, 1), (2, 1)]:
        game.mark(square, 0)
        outcomes.append(game.outcome)
    assert outcomes == [None, None, None, Outcome.WON]


def test_the_flood_passes_over_marks_and_leaves_them():
    game = game_on("......*")
    game.mark((2, 0), 0)
    game.reveal((0, 0), 0)
    assert [game.tile((x, 0)) for x in range(7)] == [0, 0, Tile.FLAG, 0, 0, 1, Tile.COVERED]


def test_a_loss_shows_the_cross_the_other_mines_and_the_wrong_marks():
    game = game_on("****.")
    for x in (1, 2, 2, 4):
        game.mark((x, 0), 0)
    game.reveal((0, 0), 0)
    assert [game.tile((x, 0)) for x in range(5)] == [Tile.FATAL, Tile.FLAG, Tile.MINE, Tile.MINE, Tile.WRONG_FLAG]


def test_a_move_made_after_the_countdown_ran_out_is_too_late():
    game = game_on("*.*", countdown=2)
    game.mark((0, 0), 500)
    game.mark((2, 0), 2600)
    assert game.outcome is Outcome.LOST
    assert game.clock.elapsed(9000) == 2000


@given(st.integers(), st.integers(1, 15))
def test_safe_start_never_lets_the_first_square_be_a_mine(seed, count):
    rng = Random(seed)
    game = MinefieldGame(Field(scatter(Grid(4, 4), count, rng)), safe_start=rng)
    game.reveal((1, 2), 0)
    assert (1, 2) in game.field.opened
    assert len(game.field.mines) == count


@settings(max_examples=300)
@given(st.integers(), st.integers(1, 4), st.lists(st.tuples(st.booleans(), st.integers(0, 3), st.integers(0, 2))))
def test_any_play_keeps_the_rules(seed, count, moves):
    rng, grid = Random(seed), Grid(4, 3)
    game = MinefieldGame(Field(scatter(grid, count, rng)), safe_start=rng)
    for now, (marking, *place) in enumerate(moves):
        square, was_over = tuple(place), game.over
        before = [game.tile(square) for square in grid.squares()]
        game.mark(square, now) if marking else game.reveal(square, now)
        mines, opened, flags, doubts = map(
            set, (game.field.mines, game.field.opened, game.field.flags, game.field.doubts)
        )
        assert len(mines) == count
        assert not opened & (mines | flags | doubts)
        assert not flags & doubts
        assert game.mines_to_find == count - len(flags | doubts)
        assert (game.outcome is Outcome.WON) == (flags == mines and not doubts)
        assert all(game.tile(square) == len(mines.intersection(grid.neighbours(square))) for square in opened)
        assert not was_over or before == [game.tile(square) for square in grid.squares()]


@pytest.mark.parametrize(
    ("values", "allowed"),
    [
        ((10, 101, 5), "Rows must be from 1 to 100."),
        ((10, 0, 5), "Rows must be from 1 to 100."),
        ((100_001, 100, 5), "columns must be from 1 to 100,000."),
        ((1, 1, 1), "columns must be from 2 to 10,000,000."),
        ((10, 10, 100), "mines must be from 1 to 99."),
        ((10, 10, 0), "mines must be from 1 to 99."),
        ((10, 10, 5, 0), "seconds must be from 1 to 9,999."),
    ],
)
def test_a_bad_custom_value_names_the_allowed_range(values, allowed):
    with pytest.raises(ValueError, match=allowed):
        Setup(*values)
