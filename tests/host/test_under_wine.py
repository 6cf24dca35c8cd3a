"""pyglet's Windows back end, clicked from outside. `make test-windows` sets Wine up and runs this."""

import os
import signal

import pytest

from retro_minefield.records.history import History
from tests.desktop import as_shown
from tests.host.helpers import BOARD, middle, tall, write_board
from tests.wine import wine_desktop

pytestmark = pytest.mark.skipif("WINELOADER" not in os.environ or os.name == "nt", reason="run by make test-windows")


@pytest.fixture
def screen(tmp_path):
    write_board(tmp_path)
    with wine_desktop(tmp_path) as screen:
        command = [os.environ["WINELOADER"], os.environ["WINDOWS_PYTHON"], "-m", "retro_minefield"]
        screen.start("--board", "board", "--scale", 1, command=command)
        yield screen


def click(screen, twin, square):
    twin.click(square)
    twin.wait(1000)
    screen.click(*middle(twin.field.box_of(square)))
    screen.wait_for_picture(as_shown(twin), tall(twin.field.box))


def test_a_game_is_played_drawn_and_saved(screen, minefield, home):
    twin = minefield(BOARD, read_only=True)
    click(screen, twin, (1, 1))
    click(screen, twin, (0, 0))
    screen.key("alt+F4")
    screen.wait_for_exit()
    assert [game.won for game in History(home).all_games()] == [False]


def test_ctrl_c_ends_it_in_good_order(screen, minefield):
    click(screen, minefield(BOARD, read_only=True), (1, 1))
    screen.program.send_signal(signal.SIGINT)
    screen.wait_for_exit(130)
    (again := minefield()).app.resume()
    assert (1, 1) in again.game.field.opened
