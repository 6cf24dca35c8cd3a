"""The one-file program in a stranger's hands. `make test-app` and `make test-app-windows` build it and run this."""

import json
import os
import signal
from contextlib import closing, nullcontext
from io import BytesIO

import pefile
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from retro_minefield import __version__
from retro_minefield.commands.launcher import icon_file
from retro_minefield.files.bundled import DATA
from retro_minefield.files.onefile import WINDOWED_EXE
from retro_minefield.registry import MINEFIELD
from tests.desktop import as_shown, need_programs, until
from tests.fonts.builders import lha
from tests.host.helpers import Mirror, assert_history_shows_both_games, loud_samples, win_and_then_lose
from tests.onefile.stranger import IS_WINDOWS, PROGRAM, Stranger
from tests.wine import wine_desktop
from tools.monkey.rmvfiles import rmv

pytestmark = pytest.mark.skipif("RETRO_MINEFIELD_APP" not in os.environ, reason="run by make test-app")
linux_only = pytest.mark.skipif(IS_WINDOWS, reason="is about the Linux program")
windows_only = pytest.mark.skipif(not IS_WINDOWS, reason="is about the Windows programs")

SAME_EVERY_TIME = ("--seed", 1, "--scale", 1)
MOST_BYTES = 25_000_000
COMMANDS = "analyse convert-font convert-picture deal history launcher licences minerva review"
PACKAGES = "anyascii brotli filelock fonttools pillow platformdirs pyglet pyinstaller pylhasa python sweeping-view"


@pytest.fixture
def stranger(desktop, tmp_path, home):
    need_programs("unshare")
    display = wine_desktop(tmp_path) if IS_WINDOWS else nullcontext(desktop())
    with display as screen, closing(Stranger(screen, home)) as stranger:
        yield stranger


def test_the_program_is_under_25_mb():
    assert PROGRAM.stat().st_size < MOST_BYTES


@linux_only
def test_the_stranger_can_reach_neither_python_nor_the_checkout(stranger):
    result = stranger.run_other("/bin/sh", "-c", 'command -v python3; /bin/ls "$@"', "sh", DATA, os.__file__)
    assert result.stdout == ""
    assert result.stderr.count("No such file") == 2


# The games


def test_minefield_is_won_and_lost_and_the_next_start_has_both_games(stranger, minefield, home):
    screen = stranger.screen
    twin = minefield(seed=1, read_only=True)
    stranger.play(*SAME_EVERY_TIME)
    win_and_then_lose(screen, twin, home, new_game=lambda: twin.click(twin.app.window.face))
    screen.key("ctrl+q")
    screen.wait_for_exit()

    twin = minefield(seed=1)
    stranger.play(*SAME_EVERY_TIME)
    assert_history_shows_both_games(screen, twin, home)


def test_minerva_is_won_and_lost_and_the_next_start_has_both_games(stranger, minerva, home):
    screen = stranger.screen
    twin = minerva(seed=1, read_only=True)
    stranger.play("minerva", *SAME_EVERY_TIME, title="Minerva")
    win_and_then_lose(screen, twin, home, new_game=lambda: twin.menu("Game", "New Game"))
    screen.key("alt+g", "q")
    screen.wait_for_exit()
    assert len(json.loads(stranger.output_of("history", "--json"))["games"]) == 2

    twin = minerva(seed=1)
    stranger.play("minerva", *SAME_EVERY_TIME, title="Minerva")
    assert_history_shows_both_games(screen, twin, home)


def test_the_tutorial_opens(stranger, minefield):
    twin = minefield(seed=1)
    mirror = Mirror(twin)
    stranger.play(*SAME_EVERY_TIME)
    twin.move(twin.field)
    mirror.replay(stranger.screen)
    twin.key("f1")
    stranger.screen.key("F1")
    stranger.screen.wait_for_picture(as_shown(twin))


def play_until_a_beep(stranger):
    stranger.play("minerva", "--seed", 1, title="Minerva")
    stranger.screen.key("Next", "Delete")
    until(lambda: loud_samples(stranger.recording) > 700, "a beep")


def test_a_move_in_minerva_is_heard(stranger):
    play_until_a_beep(stranger)
    stranger.screen.key("alt+g", "q")
    stranger.screen.wait_for_exit()


@linux_only
def test_ctrl_c_saves_the_game_and_leaves_nothing_behind(stranger, minerva):
    screen = stranger.screen
    play_until_a_beep(stranger)
    assert len(list(stranger.temporary.iterdir())) == 1, "the sound has unpacked the program again"
    os.killpg(screen.program.pid, signal.SIGINT)
    screen.wait_for_exit(128 + signal.SIGINT)
    assert list(stranger.temporary.iterdir()) == []
    again = minerva()
    again.app.resume()
    assert again.moves


# The commands


def test_every_command_prints_its_help_and_is_named_in_the_main_help(stranger):
    assert stranger.output_of("--version") == f"retro-minefield {__version__}\n"
    main_help = stranger.output_of("--help")
    for command in COMMANDS.split():
        assert f"retro-minefield {command} " in main_help
        assert stranger.output_of(command, "--help").startswith(f"usage: retro-minefield {command}")


def test_a_wrong_argument_is_told_on_standard_error_with_status_2(stranger):
    result = stranger.run("--scale", 0)
    assert result.returncode == 2
    assert "from 1 to 12" in result.stderr


def test_a_font_in_an_lha_becomes_woff2(stranger):
    font = (DATA / "fonts" / "System" / "8").read_bytes()
    (stranger.folder / "old.lha").write_bytes(lha({"Fonts/System/8": font}))
    stranger.output_of("convert-font", "old.lha", "--format", "woff2", "-o", "out")
    (written,) = (stranger.folder / "out").glob("*.woff2")
    converted = TTFont(written)
    assert converted.flavor == "woff2"
    assert converted["glyf"][converted.getBestCmap()[ord("A")]].numberOfContours > 0


def test_a_colour_font_is_written_in_every_format_under_a_name_in_another_script(stranger):
    (stranger.folder / "11").write_bytes((DATA / "fonts" / "Minefield" / "11").read_bytes())
    stranger.output_of("convert-font", "11", "--format", "amiga,bdf,bmfont,ttf", "--name", "Шрифт", "-o", "out")
    assert {path.suffix for path in (stranger.folder / "out").iterdir()} >= {".bdf", ".fnt", ".png", ".ttf"}
    assert (stranger.folder / "out" / "Shrift.font").exists()


def test_an_rmv_replay_is_read(stranger):
    (stranger.folder / "game.rmv").write_bytes(rmv(version=1))
    assert json.loads(stranger.output_of("review", "game.rmv", "--json"))


def test_the_licences_of_python_the_packages_and_the_libraries_can_be_read(stranger):
    text = stranger.output_of("licences")
    _, contents, *_ = text.split("\n\n")
    beside_the_program = PROGRAM.with_name("licences-windows.txt" if IS_WINDOWS else "licences-linux.txt")
    assert contents in beside_the_program.read_text("utf-8")
    names = {line.split()[0].lower() for line in contents.splitlines()}
    assert names >= set(PACKAGES.split())
    assert any("sqlite" in name for name in names)
    assert any("ffi" in name for name in names)
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert stranger.output_of("licenses") == text


@linux_only
@pytest.mark.parametrize("title", ["Minefield", "Minerva"])
def test_a_launcher_starts_its_game_and_names_nothing_that_was_unpacked(stranger, title):
    need_programs("gio")
    stranger.output_of("launcher")
    entry = stranger.home / ".local" / "share" / "applications" / f"retro-minefield-{title.lower()}.desktop"
    text = entry.read_text()
    assert str(stranger.temporary) not in text
    (icon,) = (line.removeprefix("Icon=") for line in text.splitlines() if line.startswith("Icon="))
    assert Image.open(icon).size == (256, 256)
    # The game inherits gio's output, so `cat` lives as long as the game does.
    launch = ["/bin/sh", "-c", '/usr/bin/gio launch "$0" | /bin/cat', entry]
    stranger.screen.start(command=stranger.command(*launch), title=title)


# Windows


@windows_only
@pytest.mark.parametrize(("name", "subsystem"), [(WINDOWED_EXE, "GUI"), ("retro-minefield.exe", "CUI")])
def test_only_the_program_for_commands_asks_for_a_console_and_both_have_our_icon(name, subsystem):
    program = pefile.PE(PROGRAM.with_name(name))
    assert pefile.SUBSYSTEM_TYPE[program.OPTIONAL_HEADER.Subsystem] == f"IMAGE_SUBSYSTEM_WINDOWS_{subsystem}"
    (icons,) = (kind for kind in program.DIRECTORY_ENTRY_RESOURCE.entries if kind.id == pefile.RESOURCE_TYPE["RT_ICON"])
    places = [icon.directory.entries[0].data.struct for icon in icons.directory.entries]
    pictures = [Image.open(BytesIO(program.get_data(place.OffsetToData, place.Size))) for place in places]
    largest = max(pictures, key=lambda picture: picture.width)
    assert largest.tobytes() == Image.open(BytesIO(icon_file(MINEFIELD, "PNG"))).tobytes()


@windows_only
def test_without_a_console_a_failure_is_shown_in_a_message_box(stranger):
    screen = stranger.screen
    # Like a double click, `start` gives the program no standard streams.
    screen.launch(*stranger.command("start", "/wait", WINDOWED_EXE, "--board", "missing.txt"))
    screen.find_window("Retro Minefield")
    screen.focus()
    screen.key("Return")
    screen.wait_for_exit(1)
