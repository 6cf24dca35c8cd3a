"""Tests of the options of the `retro-minefield` command."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from retro_minefield import __version__
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from tests.commands.results import SILENT_SUCCESS
from tests.desktop import ROOT


def test_screenshot_is_the_first_frame_at_the_screens_own_size(run, minefield, home):
    options = "--scheme wb13 --mode shr --custom 40x9 --mines 7 --countdown 30"
    assert run(*options.split(), "--screenshot", "a.png") == SILENT_SUCCESS
    twin = minefield(scheme=Scheme.WB13, mode=ScreenMode.SHR, level=Level.CUSTOM, custom=Setup(40, 9, 7, 30))
    with Image.open("a.png") as picture:
        assert picture.size == (1280, 256)
        assert picture.convert("RGB").tobytes() == twin.frame().picture().convert("RGB").tobytes()
    assert not home.exists()


def test_a_screenshot_does_not_import_pyglet(tmp_path):
    script = (
        "import sys; from retro_minefield.commands.main import main\n"
        f"sys.exit(main(['--screenshot', {str(tmp_path / 'a.png')!r}]) or 'pyglet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


def test_version_prints_the_name_and_the_version(run):
    status, out, err = run("--version")
    assert status == 0
    assert out == f"retro-minefield {__version__}\n"
    assert err == ""


def test_a_seed_deals_the_same_field(minefield):
    mines = minefield(seed=5).game.field.mines
    assert minefield(seed=5).game.field.mines == mines
    assert minefield(seed=6).game.field.mines != mines


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--custom 10x10", "needs --mines"),
        ("--mines 5", "go with --custom"),
        ("--custom 10x101 --mines 5", "from 1 to 100"),
        ("--custom 10x10 --mines 100", "from 1 to 99"),
        ("--custom ten --mines 5", "two whole numbers"),
        ("--level expert --custom 5x5 --mines 1", "only one"),
        ("--scale 0", "from 1 to 12"),
        ("--mode ham", "invalid choice"),
        ("--seed -1", "whole number"),
    ],
)
def test_a_wrong_argument_exits_2_and_names_the_cause(run, arguments, cause):
    status, _, errors = run(*arguments.split())
    assert status == 2
    assert cause in errors
    assert len(errors.splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--board missing", "missing: no such file"),
        ("--board .", "a folder"),
        ("--board empty", "mines must be from 1 to 3"),
        ("--system-font empty", "not an Amiga font"),
        ("--screenshot nowhere/a.png", f"cannot write {Path('nowhere/a.png')}"),
        ("--screenshot .", "is a directory"),
    ],
)
def test_an_unusable_file_exits_1_with_one_line(run, arguments, cause):
    Path("empty").write_text("..\n..\n")
    status, _, errors = run(*arguments.split())
    assert status == 1
    assert cause in errors
    assert len(errors.splitlines()) == 1
