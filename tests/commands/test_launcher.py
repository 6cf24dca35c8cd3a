import os
import plistlib
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.desktop import need_programs, until

AWKWARD = '100% my "games" $HOME\\x'


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Stands in for Python, in an awkward folder, and notes how it was started."""
    if sys.platform == "win32":
        pytest.skip("the stand-ins are shell scripts")
    path = tmp_path / AWKWARD / "python"
    path.parent.mkdir()
    path.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/started"\n')
    path.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(path))
    for name in ("HOME", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user 5%"))
    return lambda: (tmp_path / "started").exists() and set((tmp_path / "started").read_text().splitlines())


BOTH = {"-m retro_minefield", "-m retro_minefield.commands.minerva"}


def files(tmp_path, pattern="*"):
    return sorted(path for path in (tmp_path / "user 5%").rglob(pattern) if path.is_file())


def test_the_desktop_entries_are_valid_start_both_games_and_can_be_removed(run, python, tmp_path, monkeypatch):
    need_programs("desktop-file-validate", "gio")
    monkeypatch.setattr(sys, "platform", "linux")
    assert run("launcher").status == 0
    for entry in files(tmp_path, "*.desktop"):
        checked = subprocess.run(["desktop-file-validate", entry], capture_output=True, text=True, check=True)
        assert checked.stdout == ""
        subprocess.run(["gio", "launch", entry], check=True)
    until(lambda: python() == BOTH, "both games")
    assert len({Image.open(path).tobytes() for path in files(tmp_path, "*.png")}) == 2
    assert (run("launcher", "--remove").status, files(tmp_path)) == (0, [])
    assert run("launcher", "--remove").out == "There is no launcher to remove.\n"


def test_the_app_bundles_start_both_games_and_can_be_removed(run, python, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    run("launcher")
    for path in files(tmp_path, "Info.plist"):
        information = plistlib.loads(path.read_bytes())
        subprocess.run([path.parent / "MacOS" / information["CFBundleExecutable"]], check=True)
        assert Image.open(path.parent / "Resources" / f"{information['CFBundleIconFile']}.icns").width == 1024
    assert python() == BOTH
    run("launcher", "--remove")
    assert list((tmp_path / "user 5%" / "Applications").iterdir()) == []


def test_powershell_is_asked_for_a_shortcut_to_each_game(run, python, tmp_path, monkeypatch):
    stand_in = tmp_path / "powershell"
    stand_in.write_text('#!/bin/sh\nprintf "%s|%s" "$LINK_TARGET" "$LINK_ARGUMENTS" > "$LINK_PATH"\n')
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(sys, "platform", "win32")
    run("launcher")
    assert {path.read_text() for path in files(tmp_path, "*.lnk")} == {f"{sys.executable}|{words}" for words in BOTH}
    assert (len(files(tmp_path, "*.ico")), run("launcher", "--remove").status, files(tmp_path)) == (2, 0, [])


def test_the_module_that_minervas_launcher_names_is_the_game(tmp_path):
    command = [sys.executable, "-m", "retro_minefield.commands.minerva", "--screenshot", tmp_path / "a.png"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert Image.open(tmp_path / "a.png").size == (640, 480)


def test_a_folder_that_cannot_be_made_is_named(run, python, tmp_path):
    (tmp_path / "user 5%").write_text("a file in the way")
    status, _, errors = run("launcher")
    assert (status, "user 5%" in errors, len(errors.splitlines())) == (1, True, 1)
