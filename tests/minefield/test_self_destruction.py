"""The mines go off when a countdown ends: briefly, safely for the eyes, and without touching the game."""

from itertools import pairwise

import pytest
from PIL import ImageChops

from retro_minefield.field.field import Tile
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.records.replayfile import write_replay
from retro_minefield.screen.events import KeyDown
from retro_minefield.screen.geometry import Point
from tests.minefield.boards import TWO_CORNERS

COUNTDOWN = 3000
LONGEST_SHOW = 1500
OFF_THE_FIELD = Point(5, 200)


@pytest.fixture
def start(minefield):
    """A function that starts a game and its countdown, with a mark on the first mine."""

    def start_countdown(columns=12, rows=9, mines=30, **options):
        play = minefield(seed=1, level=Level.CUSTOM, custom=Setup(columns, rows, mines, COUNTDOWN // 1000), **options)
        play.mark(next(iter(play.game.field.mines)))
        play.move(OFF_THE_FIELD)
        return play

    return start_countdown


def pens_in(play, box):
    return play.frame().pens.crop(box.edges).tobytes()


def brightness(play):
    return play.frame().picture().convert("L")


@pytest.mark.parametrize("mode", ScreenMode)
def test_every_mine_goes_off_and_leaves_a_crater_unless_it_was_marked(start, mode):
    play = start(mode=mode)
    marked, *unmarked = play.game.field.mines
    pictures = {mine: set() for mine in play.game.field.mines}
    play.wait(COUNTDOWN)
    for _ in range(LONGEST_SHOW // 100):
        pens = play.frame().pens
        for mine, seen in pictures.items():
            seen.add(pens.crop(play.field.box_of(mine).edges).tobytes())
        play.wait(100)
    assert min(len(seen) for seen in pictures.values()) >= 4
    assert {pens_in(play, play.field.box_of(mine)) for mine in unmarked} == {play.field.tiles.crater}
    assert pens_in(play, play.field.box_of(marked)) == play.field.tiles.pixels[Tile.FLAG]


@pytest.mark.parametrize("mines", [30, 107])
@pytest.mark.parametrize("scheme", Scheme)
def test_no_second_has_more_than_three_flashes(start, scheme, mines):
    """A flash is two changes of brightness. Here a change of any pixel counts, however small it is."""
    play = start(mines=mines, scheme=scheme)
    play.wait(COUNTDOWN - 1500)
    interval = 20
    pictures = [brightness(play)]
    for _ in range(3500 // interval):
        play.wait(interval)
        pictures.append(brightness(play))
    changes = [ImageChops.difference(*pair).getbbox() is not None for pair in pairwise(pictures)]
    in_each_second = [sum(changes[first : first + 1000 // interval + 1]) for first in range(len(changes))]
    assert 3 < max(in_each_second) <= 6


def test_the_blasts_stay_on_the_field(start):
    play = start(mines=107)
    play.wait(COUNTDOWN)
    during = play.frame().pens
    play.wait(LONGEST_SHOW)
    left, top, right, bottom = ImageChops.difference(during, play.frame().pens).getbbox()
    assert play.field.box.holds(Point(left, top))
    assert play.field.box.holds(Point(right - 1, bottom - 1))


def test_the_game_is_recorded_before_the_show_and_nothing_runs_after_it(start):
    play = start()
    play.wait(COUNTDOWN)
    assert play.game.over
    assert play.game.time == COUNTDOWN
    recorded = write_replay(play.app.last_game.finished.record)
    play.wait(LONGEST_SHOW)
    assert write_replay(play.record) == recorded
    assert play.app.wake_at() is None


@pytest.mark.parametrize(
    ("delay", "skip"),
    [
        (200, lambda play: play.key("escape")),
        (400, lambda play: play.key("x")),
        (400, lambda play: play.click()),
        (200, lambda play: play.click(play.app.window.face)),
    ],
)
def test_a_key_a_click_or_a_new_game_ends_the_show(start, delay, skip):
    play = start()
    play.wait(COUNTDOWN + delay)
    skip(play)
    after_the_skip = pens_in(play, play.field.box)
    assert play.app.wake_at() is None
    play.wait(LONGEST_SHOW)
    assert pens_in(play, play.field.box) == after_the_skip


def test_a_move_that_comes_just_too_late_does_not_end_the_show(start):
    play = start()
    play.wait(COUNTDOWN + 100)
    play.click((5, 5))
    play.send(KeyDown("space"))
    assert play.field.blast_step == 0


def test_opening_a_mine_sets_off_no_other(minefield):
    play = minefield(TWO_CORNERS)
    play.lose()
    play.move(OFF_THE_FIELD)
    (other,) = set(play.game.field.mines) - {play.game.fatal}
    assert pens_in(play, play.field.box_of(other)) == play.field.tiles.pixels[Tile.MINE]
