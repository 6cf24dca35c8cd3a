"""Golden pictures. `make pictures` redraws them; look at each one that changes before you commit it."""

import pytest
from PIL import Image

from retro_minefield import fonts
from retro_minefield.fonts.specimen import specimen
from retro_minefield.formats.bundled import DATA
from tests.desktop import ROOT
from tests.scenes import SCENES

PICTURES = ROOT / "docs" / "pictures"


@pytest.fixture
def check(request):
    def check_picture(name, picture):
        path = PICTURES / f"{name}.png"
        if request.config.getoption("--redraw"):
            PICTURES.mkdir(exist_ok=True)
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
