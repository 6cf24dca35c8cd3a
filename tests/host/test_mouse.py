"""A real mouse."""

import pytest

from retro_minefield.field.setup import CLASSIC
from retro_minefield.records.history import History
from retro_minefield.screen.buttons import LEFT, RIGHT
from tests.desktop import need_programs, until
from tests.host.helpers import (
    BEFORE_IMPORTING_THE_HOST,
    BOARD,
    MINERVA,
    RUN_MINEFIELD,
    Mirror,
    middle,
    python,
    wait_for_games,
    write_board,
    write_extras,
)

pytestmark = pytest.mark.window

# For the mouse, one second passes when the file "later" appears. The file "focus" says where the window is.
MOUSE_WITH_A_STOPPED_CLOCK = """
from pathlib import Path
from retro_minefield.host import mouse
mouse.monotonic = lambda: 2 if Path("later").exists() else 1
def reporting(method, place):
    return lambda self: (method(self), Path("focus").write_text(place))
mouse.MouseInput.went_behind = reporting(mouse.MouseInput.went_behind, "behind")
mouse.MouseInput.came_to_front = reporting(mouse.MouseInput.came_to_front, "front")
"""


def test_the_click_that_brings_the_window_to_the_front_opens_nothing(desktop, minefield, home, tmp_path):
    need_programs("openbox", "xev")
    write_board(tmp_path)
    screen = desktop("1100x700")
    twin = minefield(BOARD)
    focus = tmp_path / "focus"
    focus.touch()

    def active_title():
        return screen.xdotool("getactivewindow", "getwindowname")

    with screen.running("openbox"):
        until(lambda: screen.xdotool("get_num_desktops"), "the window manager")
        command = python(BEFORE_IMPORTING_THE_HOST, MOUSE_WITH_A_STOPPED_CLOCK, RUN_MINEFIELD)
        screen.start("--board", "board", "--scale", 1, command=command)
        with screen.running("xev", "-geometry", "60x60+0+0"):
            until(lambda: "Event Tester" in active_title(), "the other window")
            until(lambda: focus.read_text() == "behind", "the game to lose the focus")
            (tmp_path / "later").touch()
            screen.click(*middle(twin.field.box_of((0, 0))))
            until(lambda: "Minefield" in active_title(), "the front")
            screen.click(*middle(twin.field.box_of((1, 1))))
            screen.click(*middle(twin.field.box_of((3, 3))))
            wait_for_games(home)
    assert [entry.square for entry in History(home).record(1).entries] == [(1, 1), (3, 3)]


def number_with_work_left(twin):
    """Returns an open number that has both mines to mark and safe squares to open, and those mines."""
    field = twin.game.field
    for number in field.opened:
        reach = list(twin.game.chord_targets(number))
        mines = [square for square in reach if square in field.mines]
        if 0 < len(mines) < len(reach):
            return number, mines
    return None, []


def win_with_overlapping_buttons(twin):
    """Plays a whole game in which the left button often goes down before the right one is up."""
    twin.click(twin.safe_squares()[0])
    release_order = [LEFT, RIGHT]
    while not twin.game.over:
        number, mines = number_with_work_left(twin)
        if number is None:
            twin.click(twin.safe_squares()[0])
            continue
        for mine in mines[1:]:
            twin.mark(mine)
        twin.press(mines[0], RIGHT)
        twin.press(number if twin.field.mouse_buttons.chords else twin.safe_squares()[0], LEFT)
        for button in release_order:
            twin.release(None, button)
        release_order.reverse()


def without_times(entries):
    return [entry[1:] for entry in entries]


@pytest.mark.parametrize(
    "seconds_between_buttons",
    [pytest.param(0, id="all at once"), pytest.param(0.033, id="15 clicks a second", marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("game", ["minefield", "minerva"])
def test_no_click_is_lost_in_a_whole_fast_game_of_30x16(desktop, request, home, game, seconds_between_buttons):
    write_extras(home, **{f"{game}_classic": vars(CLASSIC["Expert"])})
    screen = desktop()
    twin = request.getfixturevalue(game)(seed=3, read_only=True)
    mirror = Mirror(twin)
    win_with_overlapping_buttons(twin)
    if game == "minefield":
        screen.start("--seed", 3)
    else:
        screen.start("--seed", 3, "-q", command=MINERVA, title="Minerva")
    mirror.replay(screen, seconds_between_buttons)
    wait_for_games(home)
    record = History(home).record(1)
    assert without_times(record.entries) == without_times(twin.record.entries)
    assert record.game.won
    assert record.game.clicks > 150
