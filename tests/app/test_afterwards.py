from random import Random

import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup
from retro_minefield.field.threebv import three_bv
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.settings import FieldSize, Hazard, MinervaLevel
from retro_minefield.screen.geometry import Point
from tests.driver import mines_in, play_at_random
from tests.fields import WALL
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver
from tools.bench.players import peer_clears_without_guessing


@given(st.integers(), st.integers(1, 120))
def test_3bv_agrees_with_ms_toollib(seed, count):
    grid = Grid(30, 16)
    mines = scatter(grid, count, Random(seed))
    board = [[-1 if (x, y) in mines else 0 for x in range(30)] for y in range(16)]
    assert three_bv(mines) == ms_toollib.cal_bbbv(ms_toollib.cal_board_numbers(board))


def test_results_give_the_time_to_the_millisecond_3bv_and_clicks(minerva):
    play = minerva(WALL)
    play.mark((2, 1))
    play.wait(2500)
    for square in play.safe_squares():
        play.click(square)
    play.key("f8")
    assert play.app.panels.note.text == "Time: 2.500 s   Clicks: 8\n3BV: 8   3BV/s: 3.20"


def test_after_a_loss_the_rate_counts_only_what_was_cleared(minefield):
    play = minefield(WALL)
    play.click((0, 0))
    play.wait(4000)
    play.click((2, 2))
    play.key("f8")
    assert play.app.panels.note.text.endswith("3BV: 1 of 8   3BV/s: 0.25")


def assert_replay_ends_on_the_last_frame(play, game_picture):
    play.wait(1000)
    play.move(Point(0, 0))
    last = game_picture()
    play.key("f9")
    assert game_picture() != last
    play.wait(play.referee.clock.elapsed(0) + 1000)
    assert play.referee.replay.game is not play.game
    assert game_picture() == last
    play.key("left", "right")
    assert game_picture() == last


def without_note(play, box):
    """The frame without the replay's own controls."""
    play.frame()
    play.app.show_note(None)
    pixels = play.frame().picture().convert("RGB").crop(box).tobytes()
    play.app.show_note(play.app.panels.note)
    return pixels


def assert_minefields_replay_ends_on_the_last_frame(home, seed, countdown):
    play = MinefieldDriver(home, seed=seed, level=Level.CUSTOM, custom=Setup(7, 6, 12, countdown))
    play_at_random(play, Random(seed))
    assert_replay_ends_on_the_last_frame(play, lambda: without_note(play, play.bench.room.edges))


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 2**32), st.none() | st.integers(1, 40))
def test_a_minefield_replay_ends_on_the_last_frame_of_its_game(home, seed, countdown):
    assert_minefields_replay_ends_on_the_last_frame(home, seed, countdown)


@pytest.mark.parametrize("countdown", [None, 5])
def test_one_minefield_replay_ends_on_the_last_frame_of_its_game(home, countdown):
    assert_minefields_replay_ends_on_the_last_frame(home, seed=1, countdown=countdown)


def assert_minervas_replay_ends_on_the_last_frame(home, seed, hazards, two_flags):
    play = MinervaDriver(home, seed=seed, hazards=tuple(hazards), two_flags=two_flags)
    play_at_random(play, Random(seed))
    x, _, right, _ = play.status.middle.box.edges
    all_but_the_caption = [(0, 0, x, 480), (x, 26, right, 480), (right, 0, 640, 480)]
    assert_replay_ends_on_the_last_frame(play, lambda: [without_note(play, box) for box in all_but_the_caption])


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 2**32), st.sets(st.sampled_from(Hazard)), st.booleans())
def test_a_minerva_replay_ends_on_the_last_frame_of_its_game(home, seed, hazards, two_flags):
    assert_minervas_replay_ends_on_the_last_frame(home, seed, hazards, two_flags)


@pytest.mark.parametrize("hazards", [(), tuple(Hazard)], ids=["no hazard", "every hazard"])
def test_one_minerva_replay_ends_on_the_last_frame_of_its_game(home, hazards):
    assert_minervas_replay_ends_on_the_last_frame(home, seed=1, hazards=hazards, two_flags=True)


def test_a_replay_keeps_time_pauses_and_steps(either):
    play = either(WALL)
    for square in [(2, 0), (2, 4), (2, 2)]:
        play.click(square)
        play.wait(2000)
    play.menu("Extras", "Watch Replay")
    play.wait(2599)
    assert play.caption.startswith("Replay 1/3")
    play.click(play.note_button("Pause"))
    play.wait(9000)
    play.click((3, 3))
    assert play.caption.startswith("Replay 1/3")
    play.click(play.note_button(">"))
    assert play.caption == "Replay 2/3: 2.000 s"
    play.click(play.note_button("<"))
    play.key("space")
    play.wait(2000)
    assert play.caption.startswith("Replay 2/3")


def test_the_same_field_again_keeps_the_mine_that_a_safe_start_moved(minefield):
    play = minefield()
    play.click(play.game.field.mines.nth(0))
    play.lose()
    mines = play.game.field.mines
    play.key("f8")
    play.click(play.note_button("Play again"))
    assert (play.game.field.mines, play.moves, play.record.scorable) == (mines, [], False)
    play.click(mines.nth(0))
    assert play.game.over


def test_a_saved_board_holds_the_field_and_overwrites_no_other(either, home):
    play = either(WALL)
    play.click((2, 2))
    for number in (1, 2):
        play.key("f8")
        play.click(play.note_button("Save board"))
        assert f"board-{number}.txt" in play.words.replace(" ", "")
        play.key("return")
    assert mines_in((home / "boards" / "board-2.txt").read_text()) == mines_in(WALL)


def test_no_guess_is_chosen_in_the_menu_and_starts_from_an_open_corner(either):
    play = either()
    play.switch("No-guess")
    play.wait(100)
    assert (play.game.tile((0, 0)), play.record.scorable, play.referee.clock.running) == (0, False, False)
    assert peer_clears_without_guessing(play.game.field.mines)


def test_a_long_deal_keeps_the_window_alive_shows_its_work_and_can_be_stopped(minefield):
    play = minefield(seed=1, no_guess=True, level=Level.CUSTOM, custom=Setup(100, 100, 3000))
    assert play.caption.startswith("Dealing")
    play.click((5, 5))
    assert (play.app.wake_at(), play.moves) == (play.now, [])
    play.wait(2000)
    assert (play.caption.startswith("Dealing"), play.game.tile((0, 0))) == (False, 0)
    play.shortcut("n")
    play.key("escape")
    assert (play.caption.startswith("Dealing"), play.app.referee.dealer.no_guess) == (False, False)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [(Setup(10, 10, 60), "too dense"), (Setup(500, 100, 9), "too large"), (Setup(9, 2, 1), "none was")],
)
def test_minefield_says_when_it_cannot_deal_without_a_guess(minefield, setup, cause):
    play = minefield(no_guess=True, level=Level.CUSTOM, custom=setup)
    play.wait(2000)
    play.frame()
    assert cause in play.words
    assert "may need a guess" in play.words


@pytest.mark.parametrize(("hazard", "cause"), [(Hazard.DETECTOR, "detector"), (Hazard.JUMPING_MINES, "jumping")])
def test_minerva_says_which_hazard_rules_it_out(minerva, hazard, cause):
    play = minerva(no_guess=True, hazards=(hazard,))
    assert cause in play.words
    assert not play.app.referee.dealer.no_guess


def test_minerva_deals_its_hardest_setting_with_rocks(minerva):
    play = minerva(seed=1, no_guess=True, size=FieldSize.LARGE, level=MinervaLevel.IMPOSSIBLE, hazards=(Hazard.ROCKS,))
    play.wait(500)
    assert (len(play.game.field.mines), len(play.game.field.rocks), play.desktop.idle) == (258, 39, True)
    assert play.game.tile((0, 0)) == 0


def test_no_step_throws_a_lost_game_away_while_its_results_show(minerva):
    play = minerva(WALL)
    play.click((2, 2))
    game = play.game
    play.key("f8", "space", "return")
    assert (play.game, play.app.panels.note.title) == (game, "Replay")
