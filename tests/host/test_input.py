"""Real mice and keyboards."""

import json
import subprocess
import sys

import pytest

from retro_minefield.field.setup import CLASSIC
from retro_minefield.referee.history import History
from retro_minefield.screen.buttons import LEFT, RIGHT
from tests.desktop import need_programs, until
from tests.host.test_minefield_window import BOARD, middle
from tests.host.test_minerva_window import MINERVA

pytestmark = pytest.mark.window
SPY = """
import json, sys
from retro_minefield.host.launch import play
from retro_minefield.screen.events import KeyDown, Typed, WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame
from PIL import Image

class Spy:
    title, display_size, finished, requests = "Spy", Size(640, 480), False, []
    window_shape, icon = WindowShape(None, False), lambda self: Image.new("RGBA", (32, 32))
    tick = wake_at = lambda *_: None
    frame = lambda self: Frame(Image.new("L", (640, 480)), [(9, 9, 9)])
    def handle(self, event, now):
        if isinstance(event, KeyDown | Typed):
            print(json.dumps([type(event).__name__, *event]), file=open("seen", "a"))
play(Spy(), 1, False)
"""
NUMBERS = {LEFT: 1, RIGHT: 3}


def seen_after(desktop, layout, *commands, **environment):
    need_programs("setxkbmap")
    screen = desktop()
    screen.environment |= environment
    subprocess.run(["setxkbmap", *layout.split()], env=screen.environment, check=True)
    screen.start(command=(sys.executable, "-c", SPY), title="Spy")
    screen.move(100, 100)
    screen.xdotool("windowfocus", "--sync", screen.window)
    screen.xdotool(*commands, "key", "F7")
    seen = screen.folder / "seen"
    until(lambda: seen.exists() and '"f7"' in seen.read_text(), "the last key")
    return [json.loads(line) for line in seen.read_text().splitlines()]


def typed(events):
    return [event[1:] for event in events if event[0] == "Typed"]


@pytest.mark.parametrize("locale", ["C", "xx_YY.UTF-8", "C.UTF-8"])
def test_a_letter_outside_ascii_arrives_in_any_locale(desktop, locale):
    where_a_german_keyboard_has_o_umlaut = 47
    assert typed(seen_after(desktop, "de", "key", where_a_german_keyboard_has_o_umlaut, LC_ALL=locale)) == [
        ["ö", False, ""]
    ]


@pytest.mark.parametrize(("layout", "letters"), [("ru", "тй"), ("gr", "ν;")])  # noqa: RUF001
def test_without_latin_letters_a_shortcut_goes_by_the_keys_place(desktop, layout, letters):
    n, q, ctrl = 57, 24, 37
    events = seen_after(desktop, layout, "key", n, q, "keydown", ctrl, "key", q, "keyup", ctrl)
    assert typed(events) == [[letters[0], False, "n"], [letters[1], False, "q"]]
    assert ["KeyDown", "q", False, True, False] in events


def test_dead_keys_and_compose_keep_their_accents(desktop):
    acute, e, menu, o, slash = 21, 26, 135, 32, 39
    events = seen_after(desktop, "de -option compose:menu", "key", acute, e, menu, slash, slash, o)
    assert "".join(character for character, *_ in typed(events)) == "éßo"


def test_shift_tab_arrives_and_altgr_types(desktop):
    altgr, q = 108, 24
    events = seen_after(desktop, "de", "key", "shift+Tab", "keydown", altgr, "key", q, "keyup", altgr)
    assert ["KeyDown", "tab", True, False, False] in events
    assert typed(events) == [["@", False, ""]]


def test_ctrl_with_alt_as_windows_reports_altgr_is_no_shortcut(desktop):
    assert ["KeyDown", "q", False, False, False] in seen_after(desktop, "us", "key", "ctrl+alt+q")


def test_only_the_first_character_of_a_held_key_is_new(desktop):
    events = seen_after(desktop, "us", "keydown", "p", "sleep", 1.2, "keyup", "p", "key", "p")
    first, *held, last = (repeated for _, repeated, _ in typed(events))
    assert (first, set(held), last) == (False, {True}, False)


def test_the_click_that_brings_the_window_to_the_front_opens_nothing(desktop, minefield, home, tmp_path):
    need_programs("openbox", "xev")
    (tmp_path / "board").write_text(BOARD.replace(" ", "\n"))
    screen, twin = desktop("1100x700"), minefield(BOARD)
    with screen.running("openbox"):
        until(lambda: screen.xdotool("get_num_desktops"), "the window manager")
        screen.start("--board", "board", "--scale", 1)
        with screen.running("xev", "-geometry", "60x60+0+0"):
            until(lambda: "Event Tester" in screen.xdotool("getactivewindow", "getwindowname"), "the other window")
            screen.xdotool("sleep", 0.5)
            screen.click(*middle(twin.field.box_of((0, 0))))
            until(lambda: "Minefield" in screen.xdotool("getactivewindow", "getwindowname"), "the front")
            screen.click(*middle(twin.field.box_of((1, 1))))
            screen.click(*middle(twin.field.box_of((3, 3))))
            until(lambda: History(home, wait_seconds=5).all_games(), "the end")
    assert [entry.square for entry in History(home).record(1).entries] == [(1, 1), (3, 3)]


def overlapping_play(twin, scale_y):
    """xdotool's commands for a whole game at 15 clicks a second, each button going down before the other is up."""
    commands, field = [], twin.game.field

    def do(verb, square, button):
        getattr(twin, "press" if verb == "mousedown" else "release")(square, button)
        commands.append(f"mousemove --window WINDOW {twin.point.x} {scale_y * twin.point.y}\n{verb} {NUMBERS[button]}")
        commands.append("sleep 0.033")

    def click(square, button):
        for verb in ("mousedown", "mouseup"):
            do(verb, square, button)

    click(twin.safe_squares()[0], LEFT)
    while not twin.game.over:
        numbers = ((number, twin.game.chord_reach(number)) for number in field.opened)
        ready = (
            (number, [s for s in reach if s in field.mines])
            for number, reach in numbers
            if any(s not in field.mines for s in reach)
        )
        number, mines = next(((number, mines) for number, mines in ready if mines), (None, None))
        if not number:
            click(twin.safe_squares()[0], LEFT)
            continue
        for mine in mines[1:]:
            click(mine, RIGHT)
        do("mousedown", mines[0], RIGHT)
        second = number if twin.field.mouse_buttons.chords else twin.safe_squares()[0]
        do("mousedown", second, LEFT)
        for button in (LEFT, RIGHT)[:: 1 if len(commands) % 8 else -1]:
            do("mouseup", second, button)
    return "\n".join(commands)


@pytest.mark.parametrize("game", ["minefield", "minerva"])
def test_no_click_is_lost_in_a_whole_fast_game_of_30x16(desktop, request, home, game):
    home.mkdir()
    expert = vars(CLASSIC["Expert"])
    (home / "extras.json").write_text(json.dumps({"version": 1, f"{game}_classic": expert}))
    screen, twin = desktop(), request.getfixturevalue(game)(seed=3, read_only=True)
    script = overlapping_play(twin, 2 if game == "minefield" else 1)
    if game == "minefield":
        screen.start("--seed", 3)
    else:
        screen.start("--seed", 3, "-q", command=MINERVA, title="Minerva")
    (screen.folder / "script").write_text(script.replace("WINDOW", screen.window) + "\n")
    screen.xdotool(screen.folder / "script")
    until(lambda: History(home, wait_seconds=5).all_games(), "the end")
    record = History(home).record(1)
    assert [entry[1:] for entry in record.entries] == [entry[1:] for entry in twin.record.entries]
    assert (record.game.won, record.game.clicks > 150) == (True, True)
