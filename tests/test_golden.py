"""Golden pictures. `make pictures` redraws them; look at each one that changes before you commit it."""

import re
import shlex
import shutil

import pytest
from PIL import Image, ImageSequence

from retro_minefield import fonts
from retro_minefield.app.extras.school.sheets import pattern_rows
from retro_minefield.commands import convert_font
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.specimen import specimen
from retro_minefield.looks.amiga.widgets import AmigaWidgets
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import margins
from retro_minefield.screen.program import Frame
from retro_minefield.screen.widgets.layout import Column, Padded
from tests.animation import loss_and_win
from tests.desktop import ROOT
from tests.pages import PAGES
from tests.scenes import SCENES

DOCS_PICTURES = ROOT / "docs" / "pictures"
TEST_PICTURES = ROOT / "tests" / "golden"
SHOWN_IN_DOCS = {name for page in PAGES for name in re.findall(r"pictures/([\w-]+\.\w+)\)", page.read_text("utf-8"))}


def is_stored_at(path, picture):
    """Return whether the file shows the picture already. Saving it again could change the file, but no pixel."""
    if not path.exists():
        return False
    with Image.open(path) as stored:
        return stored.size == picture.size and stored.convert("RGB").tobytes() == picture.convert("RGB").tobytes()


@pytest.fixture
def check(request):
    """A function that compares a picture with the golden picture of that name, or with --redraw replaces it."""

    def check_picture(name, picture):
        folder = DOCS_PICTURES if f"{name}.png" in SHOWN_IN_DOCS else TEST_PICTURES
        path = folder / f"{name}.png"
        if request.config.getoption("--redraw") and not is_stored_at(path, picture):
            picture.save(path, optimize=True)
        with Image.open(path) as golden:
            assert golden.size == picture.size
            assert golden.convert("RGB").tobytes() == picture.convert("RGB").tobytes()

    return check_picture


@pytest.mark.parametrize("name", SCENES)
def test_scene(name, home, check):
    play = SCENES[name](home)
    picture = play.frame().picture()
    display_width, display_height = play.app.display_size
    height_as_shown = display_height * picture.width // display_width
    check(name, picture.resize((picture.width, height_as_shown), Image.Resampling.NEAREST))


def test_the_readmes_font_command_makes_the_readmes_picture(check, tmp_path, monkeypatch):
    (arguments,) = re.findall(r'make font ARGS="(.*)"', (ROOT / "README.md").read_text("utf-8"))
    shutil.copytree(DATA / "fonts", tmp_path / "data" / "fonts")
    monkeypatch.chdir(tmp_path)
    assert convert_font.main(shlex.split(arguments)) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["build", "data"]
    assert "/build/" in (ROOT / ".gitignore").read_text().splitlines()
    with Image.open("build/fonts/Minefield-11-preview.png") as preview:
        check("specimen", preview)


def test_the_sheet_of_all_patterns(check, minefield):
    play = minefield(coloured_numbers=True)
    widgets = AmigaWidgets(play.workbench.look, play.workbench.mode)
    width = 1200
    rows = pattern_rows(widgets, lambda state: play.app.diagram(state, None, widgets.room)[1], print, width)
    sheet = Padded(Column(*rows, gap=8), margins(12, 6))
    canvas = Canvas(sheet.size)
    sheet.place(canvas.box)
    sheet.paint(canvas)
    picture = Frame(canvas.image, play.frame().palette).picture()
    check("school-all-patterns", picture.resize((picture.width, 2 * picture.height), Image.Resampling.NEAREST))


def test_font_specimen(check):
    text = "Minefield 1993\nSphinx of black quartz, judge my vow?\n0123456789 X ÀÉÎÕÜ äëïöü £½©"
    check("specimen-lines", specimen(fonts.load(DATA / "fonts" / "Minefield.font").scaled(2, 4), text))


def test_the_animation(home, request):
    frames = loss_and_win(home)
    pictures = [picture for picture, _ in frames]
    durations = [duration for _, duration in frames]
    path = DOCS_PICTURES / "minefield.gif"
    if request.config.getoption("--redraw"):
        pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=durations, loop=0)
    golden_pixels = []
    golden_durations = []
    with Image.open(path) as golden:
        for frame in ImageSequence.Iterator(golden):
            golden_pixels.append(frame.convert("RGB").tobytes())
            golden_durations.append(frame.info["duration"])
    assert golden_durations == durations
    assert golden_pixels == [picture.tobytes() for picture in pictures]


def test_the_docs_keep_only_pictures_that_they_show():
    assert {path.name for path in DOCS_PICTURES.iterdir()} == SHOWN_IN_DOCS
