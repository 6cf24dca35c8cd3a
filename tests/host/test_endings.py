"""However the process ends, nothing that the player did is lost."""

import signal
from random import Random

import pytest

from retro_minefield.field.work import finish
from retro_minefield.records.history import History
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import WindowEvent
from tests.desktop import Desktop, need_programs, until
from tests.host.helpers import STATUS_AFTER_SIGTERM, middle, python, wait_for_games
from tests.host.spy import FAILING_METHODS, STATUS_AFTER_PLANTED_ERROR
from tests.host.spying import SPY, seen, start_spy
from tools.display import virtual_display

pytestmark = pytest.mark.window

WITH_KNOWN_MINES = """
from random import Random
from retro_minefield.commands import main, playing
Dealer = playing.Dealer
playing.Dealer = lambda *arguments, **options: Dealer(chance=Random(1))
raise SystemExit(main.main([]))
"""
MINE_COUNTER = (200, 130, 300, 175)


def start_with_known_mines(screen, twin):
    """Starts a game that counts for a score, and returns where its mines are in the window."""
    screen.start(command=python(WITH_KNOWN_MINES))
    mines = finish(Dealer(chance=Random(1)).deal(twin.referee.spec)).deal.mines
    return [middle(twin.field.box_of(mine)) for mine in mines]


@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGTERM", STATUS_AFTER_SIGTERM)])
def test_a_score_survives_while_its_name_is_being_asked(desktop, minefield, home, name, status):
    screen = desktop()
    for point in start_with_known_mines(screen, minefield()):
        screen.click(*point, button=3)
    wait_for_games(home)
    until(lambda: minefield(read_only=True).app.files.saved.scores, "the score")
    screen.program.send_signal(signal.Signals[name])
    screen.wait_for_exit(status)
    assert len(minefield().app.files.saved.scores) == 1
    assert len(History(home).all_games()) == 1


def start_and_mark_a_mine(screen, twin):
    point, *_ = start_with_known_mines(screen, twin)
    before = screen.grab().crop(MINE_COUNTER)
    screen.click(*point, button=3)
    until(lambda: screen.grab().crop(MINE_COUNTER) != before, "the counter")


def flags_after_resuming(play):
    play.app.resume()
    return len(play.game.field.flags)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_ends_the_program_in_good_order(desktop, minefield, name):
    screen = desktop()
    start_and_mark_a_mine(screen, minefield())
    screen.program.send_signal(signal.Signals[name])
    screen.wait_for_exit(128 + signal.Signals[name])
    assert flags_after_resuming(minefield()) == 1


def test_a_lost_display_ends_the_program_in_good_order(minefield, tmp_path):
    need_programs("Xvfb", "xdotool")
    with virtual_display("800x600") as display:
        screen = Desktop(tmp_path, display)
        start_and_mark_a_mine(screen, minefield())
    screen.wait_for_exit(1, "Minefield: the display has gone\n")
    assert flags_after_resuming(minefield()) == 1


@pytest.mark.parametrize("key", FAILING_METHODS, ids=FAILING_METHODS.get)
def test_a_programs_exception_leaves_play_unchanged_and_the_program_is_not_closed(desktop, key):
    screen = desktop()
    start_spy(screen)
    screen.key(key.upper())
    screen.wait_for_exit(STATUS_AFTER_PLANTED_ERROR)
    assert WindowEvent.CLOSED not in seen(screen, WindowEvent)


def test_a_programs_exception_before_the_first_frame_is_not_taken_for_a_fault_of_the_display(desktop):
    screen = desktop()
    screen.launch(*SPY, "frame")
    screen.wait_for_exit(STATUS_AFTER_PLANTED_ERROR)
