"""Checks Minerva's rules by playing: winning and losing, SuperClick, the hint, the pause and the hazards."""

from itertools import combinations
from math import dist
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.field import Tile
from retro_minefield.field.game import Outcome
from retro_minefield.minerva import hint, sounds
from retro_minefield.minerva.settings import FieldSize, Hazard, MinervaLevel, SuperClick
from retro_minefield.screen.events import WindowEvent
from tests.driver import RIGHT
from tests.fields import WALL
from tests.minerva.driver import MinervaDriver

POCKET = "..*. .... *... ...."
"""Two mines that let the blank corner open only the four squares at the upper left."""
ALL_HAZARDS = [hazards for count in range(len(Hazard) + 1) for hazards in combinations(Hazard, count)]
TILE_CHARACTERS = ".12345678#F?*@xr~"
"""Blank, the numbers, covered, flag, doubt, mine, fatal mine, wrong flag, rock and unreadable."""


def shown(play):
    """Return the field as the player sees it, in `TILE_CHARACTERS`, with spaces between the rows."""
    grid = play.game.grid
    rows = []
    for y in range(grid.rows):
        tiles = [play.game.tile((x, y)) for x in range(grid.columns)]
        rows.append("".join(TILE_CHARACTERS[tile] for tile in tiles))
    return " ".join(rows)


def step_on_the_field_after_losing(play):
    play.lose()
    play.wait(600)  # Clicks are ignored for this long after the end.
    play.click((5, 5))


@pytest.mark.parametrize(
    ("size", "grid", "mines"),
    [
        (FieldSize.SMALL, (10, 10), [18, 23, 28, 33]),
        (FieldSize.MEDIUM, (15, 15), [40, 51, 63, 74]),
        (FieldSize.LARGE, (34, 23), [140, 179, 218, 258]),
    ],
)
def test_every_setting_starts_with_a_blank_corner_and_a_still_clock(minerva, size, grid, mines):
    for level, count in zip(MinervaLevel, mines, strict=True):
        play = minerva(size=size, level=level)
        play.wait(3000)
        assert play.game.grid == grid
        assert len(play.game.field.mines) == count
        assert play.game.tile((0, 0)) == 0
        assert play.status.time.value == 0
        assert play.status.mines.value == count
        assert len(play.game.field.opened) >= 4


def test_opening_every_safe_square_wins_without_marks_and_flags_the_mines(minerva):
    play = minerva(POCKET)
    for square in play.safe_squares():
        play.click(square)
    assert play.game.outcome is Outcome.WON
    assert shown(play) == ".1F1 1211 F1.. 11.."
    assert play.beeps[-1] == sounds.WON


def test_marking_every_mine_does_not_win(minerva):
    play = minerva(POCKET)
    for mine in play.game.field.mines:
        play.mark(mine)
    assert play.game.outcome is None
    assert play.status.mines.value == 0


def test_one_flag_blocks_stepping_and_comes_off_again(minerva):
    play = minerva(POCKET)
    play.mark((2, 0))
    play.click((2, 0))
    assert play.game.tile((2, 0)) == Tile.FLAG
    play.mark((2, 0))
    assert play.game.tile((2, 0)) == Tile.COVERED


def test_the_second_flag_can_be_stepped_on(minerva):
    play = minerva(POCKET, two_flags=True)
    for _ in range(2):
        play.mark((3, 0))
    for _ in range(3):
        play.mark((3, 1))
    assert shown(play).startswith(".1#? 12##")
    play.click((3, 0))
    assert shown(play).startswith(".1#1 12##")


def test_death_reveals_all_highlights_the_fatal_mine_and_crosses_wrong_flags(minerva):
    play = minerva(WALL)
    play.mark((2, 1))
    play.mark((3, 0))
    play.click((2, 3))
    assert shown(play) == ".11x .2F2 .3*3 .2@2 .111"
    assert play.beeps[-1] == sounds.LOST


@pytest.mark.parametrize(
    ("superclick", "beside_the_3", "above_the_wall"),
    [(SuperClick.NONE, "#F#", "#"), (SuperClick.STEP_ONLY, "#F#", "#"), (SuperClick.MARK_AND_STEP, "FFF", "1")],
)
def test_only_mark_and_step_flags_certain_mines(minerva, superclick, beside_the_3, above_the_wall):
    play = minerva(WALL, superclick=superclick)
    play.mark((2, 2))
    play.click((1, 2))
    rows_of_the_wall = shown(play).split()[1:4]
    assert "".join(row[2] for row in rows_of_the_wall) == beside_the_3
    play.click((1, 1))
    assert shown(play)[2] == above_the_wall


@pytest.mark.parametrize(("superclick", "opens"), [(SuperClick.NONE, False), (SuperClick.STEP_ONLY, True)])
def test_superclick_steps_around_a_satisfied_number(minerva, superclick, opens):
    play = minerva(WALL, superclick=superclick)
    play.mark((2, 1))
    play.click((1, 0))
    assert ((2, 0) in play.game.field.opened) == opens


def test_superclick_on_a_wrong_flag_is_fatal(minerva):
    play = minerva(WALL)
    play.mark((2, 0))
    play.click((1, 0))
    assert play.game.fatal == (2, 1)


def test_a_superclick_that_cannot_act_bounces_the_neighbours_with_a_losing_beep(minerva):
    play = minerva(WALL)
    play.press((1, 0))
    assert play.field.sunk == [(2, 0), (2, 1)]
    play.release()
    assert play.field.sunk == [(2, 0), (2, 1)]
    assert play.beeps == [sounds.REFUSED]
    play.wait(200)
    assert play.field.sunk == []
    assert play.moves == []


@pytest.mark.parametrize(
    "start",
    [
        lambda play: play.menu("Game", "New Game"),
        lambda play: play.type("n"),
        lambda play: play.type("N"),
        lambda play: play.click(play.status.message_pane),
        step_on_the_field_after_losing,
        lambda play: play.menu("Settings", "Size", "Medium"),
        lambda play: play.menu("Settings", "Level", "Hard"),
        lambda play: play.menu("Hazards", "Teleport"),
    ],
)
def test_ways_to_start_a_new_game(minerva, start):
    play = minerva()
    old = play.game
    start(play)
    assert play.game is not old
    assert not play.moves


@pytest.mark.parametrize(("size", "seconds"), [(FieldSize.SMALL, 10), (FieldSize.LARGE, 78)])
def test_a_hint_costs_time_and_stops_on_a_safe_square_without_opening_it(minerva, size, seconds):
    play = minerva(size=size, seed=1)
    opened = len(play.game.field.opened)
    play.menu("Game", "Hint")
    assert play.status.time.value == seconds
    play.wait(3000)
    assert play.cursor in play.safe_squares()
    assert play.app.play.search is None
    assert len(play.game.field.opened) == opened


def test_a_hint_hops_every_100_ms_and_then_goes_row_by_row_from_the_bottom_right(minerva, monkeypatch):
    play = minerva(POCKET)
    monkeypatch.setattr(hint, "random_below", lambda limit, rng: 0)
    play.key("f2")
    play.click((2, 0))
    hops = []
    for _ in range(11):
        play.wait(100)
        hops.append(play.cursor)
    assert hops == [(0, 0)] * 10 + [(3, 3)]
    assert not play.game.over


@pytest.mark.parametrize("pause", [lambda play: play.key("p"), lambda play: play.send(WindowEvent.MINIMISED)])
def test_pause_covers_the_field_and_stops_the_clock_the_hint_and_the_hazards(minerva, pause):
    hazards = (Hazard.TELEPORT, Hazard.JUMPING_MINES)
    play = minerva(seed=1, hazards=hazards)
    play_on_another_field = minerva(seed=2, hazards=hazards)
    for driver in (play, play_on_another_field):
        driver.key("f2")
        pause(driver)
    assert play.frame().same_as(play_on_another_field.frame())
    play.wait(1000)
    assert play.app.wake_at() is None
    play.wait(100_000)
    play.click(play.field)
    assert play.referee.time_shown == 10_000
    assert len(play.moves) == 1
    assert play.app.play.search


def test_rocks_show_are_safe_and_repel_superclick(minerva):
    play = minerva(WALL)
    field = play.game.field
    field.rocks.add((2, 0))
    field.rocks.add((1, 2))
    play.click((1, 2))
    play.mark((2, 0))
    assert shown(play).startswith(".1r# .2## .3##")
    play.mark((2, 1))
    play.click((1, 0))
    assert shown(play).startswith(".1r#")
    play.click((2, 0))
    assert shown(play).startswith(".11#")


def test_where_the_detector_fails_there_is_a_sign_and_no_flood_or_superclick(minerva):
    play = minerva(POCKET)
    play.game.field.unreadable.add((3, 3))
    play.click((3, 3))
    play.click((3, 3))
    assert shown(play) == ".1## 12## #### ###~"


def test_teleport_moves_the_cursor_but_never_while_a_button_is_down(minerva):
    play = minerva(seed=1, hazards=(Hazard.TELEPORT,))
    play.mark((9, 9))
    play.press((9, 9), RIGHT)
    play.wait(60_000)
    assert play.cursor == (9, 9)
    play.release(None, RIGHT)
    play.wait(1000)
    assert play.cursor == play.moves[-1].square
    assert play.cursor != (9, 9)


def test_mines_jump_towards_the_cursor_from_and_to_unflagged_squares(minerva):
    play = minerva(seed=1, hazards=(Hazard.ROCKS, Hazard.JUMPING_MINES))
    flagged_mine = play.game.field.mines.nth(0)
    wrong_flag = play.safe_squares()[-2]
    cursor = play.safe_squares()[-1]
    play.mark(flagged_mine)
    play.mark(wrong_flag)
    play.move(cursor)
    play.wait(300_000)
    jumps = play.moves[2:]  # The first two moves are the flags.

    assert len(jumps) > 20
    for jump in jumps:
        assert 0 < dist(jump.target, cursor) < dist(jump.square, cursor)
        assert jump.square not in (flagged_mine, wrong_flag)
        assert jump.target not in (flagged_mine, wrong_flag)


@pytest.mark.parametrize(("safe_left", "jumps"), [(5, True), (4, False)])
def test_mines_jump_only_while_five_safe_squares_are_left(minerva, safe_left, jumps):
    play = minerva(seed=1, level=MinervaLevel.IMPOSSIBLE, hazards=(Hazard.JUMPING_MINES,))
    play.mark(play.game.field.mines.nth(0))
    for square in play.safe_squares()[safe_left:]:
        play.game.field.opened.add(square)
    play.move(play.safe_squares()[0])
    play.wait(13_000)
    assert (len(play.moves) > 1) == jumps


def hazards_case(hazards):
    """Return a test case, which is marked slow unless it has every hazard at once."""
    name = "+".join(hazard.name for hazard in hazards) or "none"
    marks = () if len(hazards) == len(Hazard) else pytest.mark.slow
    return pytest.param(hazards, id=name, marks=marks)


@pytest.mark.parametrize("hazards", [hazards_case(hazards) for hazards in ALL_HAZARDS])
@settings(max_examples=8)
@given(st.integers(0, 2**32), st.sampled_from(MinervaLevel))
def test_under_any_hazards_the_field_stays_true_and_can_be_won(home, hazards, seed, level):
    play = MinervaDriver(home, seed=seed, level=level, hazards=hazards)
    rng = Random(seed)
    game = play.game
    field = game.field
    assert bool(field.rocks) == (Hazard.ROCKS in hazards)
    assert bool(field.unreadable) == (Hazard.DETECTOR in hazards)
    while not game.over:
        if rng.random() < 0.2:
            play.mark(rng.choice(list(field.mines)))
        squares_to_click = play.safe_squares() if rng.random() < 0.7 else list(field.opened)
        play.click(rng.choice(squares_to_click))
        play.wait(rng.randrange(9000))
        mines = set(field.mines)
        assert len(mines) == level.mines_on(game.grid)
        assert not mines & {*field.rocks, *field.opened}
        for square in field.opened:
            if square in field.unreadable:
                assert game.tile(square) == Tile.UNREADABLE
            else:
                mines_around = mines.intersection(game.grid.neighbours(square))
                assert game.tile(square) == len(mines_around)
    assert game.outcome is Outcome.WON
