"""Golden pictures. `make pictures` redraws them; look at each one that changes before you commit it."""

import re

import pytest
from PIL import Image, ImageSequence

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.specimen import specimen
from tests.animation import loss_and_win
from tests.desktop import ROOT
from tests.scenes import SCENES
from tests.test_docs import PAGES

OF_THE_DOCS, OF_THE_TESTS = ROOT / "docs" / "pictures", ROOT / "tests" / "golden"
SHOWN = {name for page in PAGES for name in re.findall(r"pictures/([\w-]+\.\w+)\)", page.read_text("utf-8"))}


@pytest.fixture
def check(request):
    def check_picture(name, picture):
        path = (OF_THE_DOCS if f"{name}.png" in SHOWN else OF_THE_TESTS) / f"{name}.png"
        if request.config.getoption("--redraw"):
            picture.save(path, optimize=True)
        with Image.open(path) as golden:
            assert (golden.size, golden.convert("RGB").tobytes()) == (picture.size, picture.convert("RGB").tobytes())

    return check_picture


@pytest.mark.parametrize("name", SCENES)
def test_scene(name, home, check):
    play = SCENES[name](home)
    picture, (width, height) = play.frame().picture(), play.app.display_size
    check(name, picture.resize((picture.width, height * picture.width // width), Image.Resampling.NEAREST))


def test_font_specimen(check):
    text = "Minefield 1993\nSphinx of black quartz, judge my vow?\n0123456789 X ÀÉÎÕÜ äëïöü £½©"
    check("specimen", specimen(fonts.load(DATA / "fonts" / "Minefield.font").scaled(2, 4), text))


def test_the_animation(home, request):
    frames, path = loss_and_win(home), OF_THE_DOCS / "minefield.gif"
    if request.config.getoption("--redraw"):
        (first, *rest), durations = zip(*frames, strict=True)
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
    with Image.open(path) as golden:
        shown = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(golden)]
    assert [(picture.tobytes(), time) for picture, time in shown] == [(p.tobytes(), time) for p, time in frames]


def test_the_docs_keep_only_pictures_that_they_show():
    assert {path.name for path in OF_THE_DOCS.iterdir()} == SHOWN
