"""Tests of the `launcher` command, which adds both games to the desktop's menu of programs.

The launchers of every system are made on whichever system runs the tests. Shell scripts stand in for Python and
PowerShell.
"""

import plistlib
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import pytest
from PIL import Image

from retro_minefield.files import onefile
from tests.desktop import need_programs, until

AWKWARD_FOLDER = '100% my "games" $HOME\\x'
USER_FOLDER = "user 5%"
BOTH_GAMES = {"-m retro_minefield", "-m retro_minefield.commands.minerva"}
"""The arguments with which the two launchers should start Python."""


@pytest.fixture
def python_starts(tmp_path, monkeypatch):
    """Put a stand-in for Python in an awkward folder, and return a function that tells how it has been started."""
    if sys.platform == "win32":
        pytest.skip("the stand-ins are shell scripts")
    path = tmp_path / AWKWARD_FOLDER / "python"
    path.parent.mkdir()
    path.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/started"\n')
    path.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(path))
    for name in ("HOME", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / USER_FOLDER))

    def arguments_so_far():
        log = tmp_path / "started"
        if not log.exists():
            return set()
        return set(log.read_text().splitlines())

    return arguments_so_far


def user_files(tmp_path, pattern="*"):
    """Return the matching files anywhere in the pretended user's folder."""
    return sorted(path for path in (tmp_path / USER_FOLDER).rglob(pattern) if path.is_file())


def test_the_desktop_entries_are_valid_start_both_games_and_can_be_removed(run, python_starts, tmp_path, monkeypatch):
    need_programs("desktop-file-validate", "gio")
    monkeypatch.setattr(sys, "platform", "linux")
    assert run("launcher").status == 0
    for entry in user_files(tmp_path, "*.desktop"):
        checked = subprocess.run(["desktop-file-validate", entry], capture_output=True, text=True, check=True)
        assert checked.stdout == ""
        subprocess.run(["gio", "launch", entry], check=True)
    until(lambda: python_starts() == BOTH_GAMES, "both games")
    assert len({Image.open(path).tobytes() for path in user_files(tmp_path, "*.png")}) == 2
    assert run("launcher", "--remove").status == 0
    assert user_files(tmp_path) == []
    assert run("launcher", "--remove").out == "There is no launcher to remove.\n"


def test_the_app_bundles_start_both_games_and_can_be_removed(run, python_starts, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    run("launcher")
    for path in user_files(tmp_path, "Info.plist"):
        information = plistlib.loads(path.read_bytes())
        subprocess.run([path.parent / "MacOS" / information["CFBundleExecutable"]], check=True)
        assert Image.open(path.parent / "Resources" / f"{information['CFBundleIconFile']}.icns").width == 1024
    assert python_starts() == BOTH_GAMES
    run("launcher", "--remove")
    assert list((tmp_path / USER_FOLDER / "Applications").iterdir()) == []


def test_the_app_bundles_prefer_apple_silicon_so_that_macos_does_not_ask_for_rosetta(
    run, python_starts, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "platform", "darwin")
    run("launcher")
    priorities = [
        plistlib.loads(path.read_bytes())["LSArchitecturePriority"] for path in user_files(tmp_path, "Info.plist")
    ]
    assert priorities == [["arm64", "x86_64"], ["arm64", "x86_64"]]


# WScript.Shell fails on a path outside the ANSI code page, and Shell.Application opens only a link that exists.
WORKING_POWERSHELL = """
case "$*" in
    *WScript.Shell*) case "$LINK_PATH" in *ł*) exit 1;; esac;;
    *) test -f "$LINK_PATH" || exit 1;;
esac
printf "%s|%s" "$LINK_TARGET" "$LINK_ARGUMENTS" > "$LINK_PATH"
"""


@pytest.fixture
def windows(python_starts, tmp_path, monkeypatch):
    """Pretend to be Windows, and return a function that installs a shell script as PowerShell."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")

    def install_powershell(script):
        stand_in = tmp_path / "powershell"
        stand_in.write_text(f"#!/bin/sh\n{script}", "utf-8")
        stand_in.chmod(0o755)

    return install_powershell


@pytest.mark.parametrize("user", ["Michael", "Michał"])
def test_powershell_is_asked_for_a_shortcut_to_each_game(run, windows, tmp_path, monkeypatch, user):
    monkeypatch.setenv("APPDATA", str(tmp_path / USER_FOLDER / user))
    windows(WORKING_POWERSHELL)
    assert run("launcher").status == 0
    assert {path.read_text() for path in user_files(tmp_path, "*.lnk")} == {
        f"{sys.executable}|{words}" for words in BOTH_GAMES
    }
    assert len(user_files(tmp_path, "*.ico")) == 2
    assert run("launcher", "--remove").status == 0
    assert user_files(tmp_path) == []


@pytest.mark.parametrize("has_twin", [True, False])
def test_the_shortcuts_of_the_one_file_program_prefer_its_twin_without_a_console(run, windows, tmp_path, has_twin):
    twin = Path(sys.executable).with_name("Minefield.exe")
    if has_twin:
        twin.touch()
    windows(WORKING_POWERSHELL)
    with patch.object(sys, "frozen", True, create=True), patch.object(onefile, "system_libraries_only", nullcontext):
        assert run("launcher").status == 0
    target = twin if has_twin else sys.executable
    assert {path.read_text() for path in user_files(tmp_path, "*.lnk")} == {f"{target}|", f"{target}|minerva"}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("printf 'Odmowa\\r\\ndostępu.' >&2; exit 1", "Odmowa dostępu."),
        ("exit 3", "status 3"),
        (None, "cannot be started"),
    ],
)
def test_a_shortcut_that_fails_names_the_cause_and_leaves_no_empty_link(run, windows, tmp_path, script, cause):
    if script:
        windows(script)
    status, _, errors = run("launcher")
    assert status == 1
    (line,) = errors.splitlines()
    assert "Minefield.lnk" in line
    assert cause in line
    assert user_files(tmp_path, "*.lnk") == []


def test_the_module_that_minervas_launcher_names_is_the_game(tmp_path):
    command = [sys.executable, "-m", "retro_minefield.commands.minerva", "--screenshot", tmp_path / "a.png"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert Image.open(tmp_path / "a.png").size == (640, 480)


def test_a_folder_that_cannot_be_made_is_named(run, python_starts, tmp_path):
    (tmp_path / USER_FOLDER).write_text("a file in the way")
    status, _, errors = run("launcher")
    assert status == 1
    (line,) = errors.splitlines()
    assert USER_FOLDER in line
