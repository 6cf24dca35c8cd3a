"""Minefield's rules, played through a referee with no screen."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.clock import seconds_since_1970
from retro_minefield.field.field import Tile
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.rules import RULES
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import Click
from tests.driver import mines_in


def referee_of(picture):
    """Return a referee for the pictured field, in which `*` is a mine and spaces part the rows."""
    mines = mines_in(picture)
    return Referee(Dealer(board=mines), GameSpec(RULES, mines.grid, len(mines)), seconds_since_1970)


def random_referee(grid, count, seed):
    """Return a referee for a random field of `count` mines, with Safe start on."""
    return Referee(Dealer(seed), GameSpec(replace(RULES, safe_start=True), grid, count), seconds_since_1970)


def mark(referee, square, now=0):
    referee.tick(now)
    referee.click(Click.MARK, square)


def reveal(referee, square, now=0):
    referee.tick(now)
    referee.click(Click.OPEN, square)


def test_marks_cycle_and_only_clearing_raises_the_counter():
    referee = referee_of("**. ...")
    game = referee.game
    seen = []
    for _ in range(3):
        mark(referee, (0, 0))
        seen.append((game.tile((0, 0)), game.mines_left))
    assert seen == [(Tile.FLAG, 1), (Tile.DOUBT, 1), (Tile.COVERED, 2)]


@pytest.mark.parametrize("marks", [1, 2])
def test_a_marked_square_cannot_be_revealed(marks):
    referee = referee_of("**. ...")
    game = referee.game
    for _ in range(marks):
        mark(referee, (0, 0))
    reveal(referee, (0, 0))
    assert not game.over


def test_opening_every_safe_square_is_not_enough_to_win():
    referee = referee_of("*.. ... ...")
    game = referee.game
    reveal(referee, (2, 2))
    assert len(game.field.opened) == 8
    assert not game.over


def test_marking_exactly_the_mines_wins_with_nothing_opened():
    referee = referee_of("*.* ...")
    game = referee.game
    mark(referee, (0, 0))
    mark(referee, (2, 0), 1234)
    assert game.outcome is Outcome.WON
    assert referee.clock.elapsed(9999) == 1234


def test_a_spare_mark_or_question_holds_off_the_win_until_cleared():
    referee = referee_of("*.. ...")
    game = referee.game
    outcomes = []
    for square in [(2, 1), (0, 0), (2, 1), (2, 1)]:
        mark(referee, square)
        outcomes.append(game.outcome)
    assert outcomes == [None, None, None, Outcome.WON]


def test_the_flood_passes_over_marks_and_leaves_them():
    referee = referee_of("......*")
    game = referee.game
    mark(referee, (2, 0))
    reveal(referee, (0, 0))
    assert [game.tile((x, 0)) for x in range(7)] == [0, 0, Tile.FLAG, 0, 0, 1, Tile.COVERED]


def test_a_loss_shows_the_cross_the_other_mines_and_the_wrong_marks():
    referee = referee_of("****.")
    game = referee.game
    for x in (1, 2, 2, 4):
        mark(referee, (x, 0))
    reveal(referee, (0, 0))
    assert [game.tile((x, 0)) for x in range(5)] == [Tile.FATAL, Tile.FLAG, Tile.MINE, Tile.MINE, Tile.WRONG_FLAG]


def test_a_move_made_after_the_countdown_ran_out_is_too_late():
    referee = Referee(Dealer(1), GameSpec(replace(RULES, countdown=2), Grid(3, 1), 2), seconds_since_1970)
    game = referee.game
    first, second = game.field.mines
    mark(referee, first, 500)
    mark(referee, second, 2600)
    assert game.outcome is Outcome.LOST
    assert referee.clock.elapsed(9000) == 2000


@given(st.integers(), st.integers(1, 15))
def test_safe_start_never_lets_the_first_square_be_a_mine(seed, count):
    referee = random_referee(Grid(4, 4), count, seed)
    game = referee.game
    reveal(referee, (1, 2))
    assert (1, 2) in game.field.opened
    assert len(game.field.mines) == count


@settings(max_examples=300)
@given(st.integers(), st.integers(1, 4), st.lists(st.tuples(st.booleans(), st.integers(0, 3), st.integers(0, 2))))
def test_any_play_keeps_the_rules(seed, count, moves):
    grid = Grid(4, 3)
    referee = random_referee(grid, count, seed)
    game = referee.game
    for now, (marking, x, y) in enumerate(moves):
        was_over = game.over
        before = [game.tile(square) for square in grid.squares()]
        if marking:
            mark(referee, (x, y), now)
        else:
            reveal(referee, (x, y), now)
        mines = set(game.field.mines)
        opened = set(game.field.opened)
        flags = set(game.field.flags)
        doubts = set(game.field.doubts)
        assert len(mines) == count
        assert not opened & (mines | flags | doubts)
        assert not flags & doubts
        assert game.mines_left == count - len(flags | doubts)
        assert (game.outcome is Outcome.WON) == (flags == mines and not doubts)
        assert all(game.tile(square) == len(mines.intersection(grid.neighbours(square))) for square in opened)
        if was_over:
            assert [game.tile(square) for square in grid.squares()] == before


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
