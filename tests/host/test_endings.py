"""However the process ends, nothing that the player did is lost."""

import signal
import sys
from random import Random

import pytest

from retro_minefield.field.work import finish
from retro_minefield.referee.dealer import Dealer
from retro_minefield.referee.history import History
from tests.desktop import Desktop, until
from tests.host.test_minefield_window import middle
from tools.display import virtual_display

pytestmark = pytest.mark.window
WITH_KNOWN_MINES = (
    "from random import Random; from retro_minefield.commands import main, minefield as m\n"
    "dealer = m.Dealer; m.Dealer = lambda *a, **k: dealer(chance=Random(1)); raise SystemExit(main.main([]))"
)


def start(screen, twin):
    screen.start(command=(sys.executable, "-c", WITH_KNOWN_MINES))
    mines = finish(Dealer(chance=Random(1)).deal(twin.referee.order)).deal.mines
    return [middle(twin.field.box_of(mine)) for mine in mines]


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_score_survives_while_its_name_is_being_asked(desktop, minefield, home, name):
    screen = desktop()
    for point in start(screen, minefield()):
        screen.click(*point, button=3)
    until(lambda: History(home, wait_seconds=5).all_games(), "the win")
    screen.program.send_signal(signal.Signals[name])
    screen.wait_for_exit((-9 if name == "SIGKILL" else 143, ""))
    assert len(minefield().app.files.profile.scores) == len(History(home).all_games()) == 1


def marked_one(screen, twin):
    point, *_ = start(screen, twin)
    before = screen.grab().crop((200, 130, 300, 175))
    screen.click(*point, button=3)
    until(lambda: screen.grab().crop((200, 130, 300, 175)) != before, "the counter")


def flags_after_resuming(play):
    play.app.resume()
    return len(play.game.field.flags)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_ends_the_program_in_good_order(desktop, minefield, name):
    screen = desktop()
    marked_one(screen, minefield())
    screen.program.send_signal(signal.Signals[name])
    screen.wait_for_exit((128 + signal.Signals[name], ""))
    assert flags_after_resuming(minefield()) == 1


def test_a_lost_display_ends_the_program_in_good_order(desktop, minefield, tmp_path):
    with virtual_display("800x600") as display:
        screen = Desktop(tmp_path, display)
        marked_one(screen, minefield())
    screen.wait_for_exit((1, "Minefield: the display has gone\n"))
    assert flags_after_resuming(minefield()) == 1
