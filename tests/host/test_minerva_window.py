"""Minerva in a real window."""

import subprocess
from itertools import pairwise

import pytest
from PIL import Image

from retro_minefield.field.field import Tile
from retro_minefield.host.beeper import square_wave
from retro_minefield.minerva.palette import DEFAULT, to_eight_bits
from retro_minefield.minerva.tiles import ground_at
from retro_minefield.screen.program import Frame
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tests.desktop import as_shown, need_programs, until
from tests.host.helpers import MINERVA, loud_samples, record_sound

window = pytest.mark.window
FOOT = (0, 460, 640, 480)
BESIDE_FIELD = (170, 300)


def start(desktop, *flags):
    screen = desktop()
    screen.xdotool("mousemove", 2, 300)
    screen.start(*flags, command=MINERVA, title="Minerva")
    return screen


def read_field(screen, twin, corner):
    """Parks the cursor in a corner of the screen, waits until it shows there, and reads the squares.

    Returns None once the dialog that asks for a name is up, because that keeps the key from moving the cursor.
    """
    screen.key(f"shift+{corner}")
    twin.key({"End": "shift+end", "Next": "shift+pagedown"}[corner])
    parked = as_shown(twin).crop(FOOT)

    def settled():
        picture = screen.grab()
        return picture if picture.getpixel(BESIDE_FIELD) == (170, 170, 170) or picture.crop(FOOT) == parked else None

    picture = until(settled, "the cursor")
    view = twin.field
    if picture.crop(FOOT) != parked:
        return None

    def seen(tile, square):
        pens = Image.frombytes("L", view.tile, view.tiles.pixels(tile, ground_at(square), False))
        return Frame(pens, to_eight_bits(DEFAULT)).picture().convert("RGB") == picture.crop(view.box_of(square).edges)

    tiles = [*range(9), Tile.COVERED, Tile.MINE]
    return {square: next((tile for tile in tiles if seen(tile, square)), None) for square in twin.game.grid.squares()}


@window
@pytest.mark.slow
def test_a_game_is_won_by_keyboard_alone_and_its_name_is_there_after_a_restart(desktop, minerva, home):
    screen = start(desktop, "-q")
    twin = minerva()
    grid = twin.game.grid
    for turn in range(600):
        shown = read_field(screen, twin, ("End", "Next")[turn % 2])
        if shown is None:
            break
        if Tile.COVERED not in shown.values():
            screen.key("n")
            continue
        odds = work_out_odds(position_of(grid, lambda x, rows, shown=shown: [shown[x, y] for y in rows], 18))
        x, y = min(odds.chances, key=odds.chances.get)
        screen.xdotool("key", "--delay", 1, "Home", *["Right"] * x, *["Down"] * y, "Return")
    screen.xdotool("type", "Aino")
    screen.key("Return", "Return", "alt+g", "q")
    screen.wait_for_exit()

    twin = minerva()
    twin.key("f7")
    assert "Aino" in twin.top.table.lines[0]
    screen = start(desktop, "-q")
    screen.key("F7")
    screen.wait_for_picture(as_shown(twin), twin.top.box.edges)


@window
def test_an_edited_colour_is_in_the_file_and_on_the_screen_at_the_next_start(desktop, minerva, home):
    screen = start(desktop)
    twin = minerva()
    twin.key("alt+s", "c")
    screen.key("alt+s", "c")
    screen.click(*twin.top.swatches.box_of(7).centre)
    screen.click(*twin.top.channels[0].value.box.centre)
    screen.xdotool("type", "63")
    screen.click(*twin.button("OK").box.centre)
    screen.key("alt+g", "q")
    screen.wait_for_exit()
    assert (home / "minerva.pal").read_text().splitlines()[7] == "63 42 42"
    assert start(desktop).grab().getpixel((630, 36)) == (255, 170, 170)


@window
def test_with_f_and_no_sound_device_nothing_is_written_or_printed(desktop, minerva, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PULSE_SERVER", str(tmp_path / "none"))
    screen = start(desktop, "-f", "--seed", 1)
    twin = minerva(seed=1, read_only=True)
    screen.key("m", "Next", "Delete", "KP_Subtract", "plus")
    twin.key("m", "pagedown", "delete")
    screen.wait_for_picture(as_shown(twin), twin.field.box.edges)
    screen.key("alt+g", "q")
    screen.wait_for_exit()
    assert list(tmp_path.iterdir()) == []


@window
def test_the_keys_bring_the_real_pointer_along(desktop, minerva):
    screen = start(desktop, "-q", "--seed", 1)
    twin = minerva(seed=1)
    screen.move(*twin.field.box_of((5, 5)).centre)
    screen.key("Right", "Right", "Down")
    x, y = twin.field.aim((7, 6))
    left, top, *_ = screen.geometry
    until(lambda: screen.xdotool("getmouselocation").startswith(f"x:{left + x} y:{top + y} "), "the pointer")
    screen.xdotool("click", 3)
    twin.key("end", *["up"] * 3, *["right"] * 7, "delete")
    screen.wait_for_picture(as_shown(twin), twin.field.box.edges)


@window
def test_the_window_follows_a_switch_of_game(desktop, minefield):
    screen = start(desktop, "-q")
    screen.key("alt+e", "Up", "Return")
    screen.find_window("Minefield")
    until(lambda: screen.geometry.size == (640, 512), "the Amiga's shape")
    screen.wait_for_picture(as_shown(minefield()), (100, 0, 640, 512))


def test_a_beep_is_18_ms_of_square_wave():
    samples = square_wave([1000])
    assert len(samples) == round(0.018 * 44_100)
    assert {abs(sample) for sample in samples} == {samples[0]}
    assert sum(before < after for before, after in pairwise(samples)) == 17


@window
def test_a_click_is_heard_on_a_sound_device(desktop, tmp_path, monkeypatch):
    recording = tmp_path / "sound.wav"
    for name, value in record_sound(recording).items():
        monkeypatch.setenv(name, value)
    screen = start(desktop, "--seed", 1)
    screen.key("Next", "Delete")
    until(lambda: loud_samples(recording) > 700, "a beep")


@window
def test_letters_and_signs_go_by_character_on_a_french_keyboard(desktop, minerva):
    need_programs("setxkbmap")
    screen = desktop()
    twin = minerva(seed=1)
    subprocess.run(["setxkbmap", "fr"], env=screen.environment, check=True)
    screen.start("-q", "--seed", 1, command=MINERVA, title="Minerva")
    screen.move(30, 300)
    where_a_us_keyboard_has_semicolon, and_6 = 47, 15
    screen.key(where_a_us_keyboard_has_semicolon, "Next", and_6)
    twin.key("m", "pagedown", "-")
    screen.wait_for_picture(as_shown(twin), twin.field.box.edges)
