"""What is disabled looks so in every screen mode. The Amiga *ghosts* it, by drawing dots of the background over it."""

import pytest

from retro_minefield.looks.amiga.gadgets import CycleGadget, TextButton
from retro_minefield.looks.amiga.look import BACKGROUND, TEXT
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.radio import RadioRow
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.widgets.base import nothing

pytestmark = [pytest.mark.parametrize("scheme", Scheme), pytest.mark.parametrize("mode", ScreenMode)]

SHARE_OF_INK_LEFT = {ScreenMode.HR: 0.75, ScreenMode.HRL: 0.5, ScreenMode.SHR: 0.5, ScreenMode.SHRL: 0.5}


def ink_of_menu_item(play, label):
    play.key("f10", "left")
    items, _, rows = play.workbench.open_menu.lists()[1]
    row = rows[[item.label for item in items].index(label)]
    ink = play.frame().pens.crop(row.edges).tobytes().count(BACKGROUND)
    play.key("escape")
    return ink


def ink_of_gadget(gadget, *, enabled):
    gadget.enabled = enabled
    canvas = Canvas(gadget.size)
    gadget.place(canvas.box)
    gadget.paint(canvas)
    return canvas.image.crop(canvas.box.inset(2, 1).edges).tobytes().count(TEXT)


def test_a_disabled_menu_item_loses_more_ink_where_the_pixels_are_small(minefield, scheme, mode):
    play = minefield(scheme=scheme, mode=mode)
    while_disabled = ink_of_menu_item(play, "Undo")
    play.mark((9, 9))
    assert while_disabled / ink_of_menu_item(play, "Undo") == pytest.approx(SHARE_OF_INK_LEFT[mode], abs=0.07)


def test_a_disabled_gadget_loses_more_ink_where_the_pixels_are_small(minefield, scheme, mode):
    look = minefield(scheme=scheme, mode=mode).workbench.look
    choices = {1: "Recreated", 2: "Original"}
    for gadget in (TextButton(look, "Practise", nothing), CycleGadget(look, choices, 1), RadioRow(look, choices, 1)):
        share = ink_of_gadget(gadget, enabled=False) / ink_of_gadget(gadget, enabled=True)
        assert share == pytest.approx(SHARE_OF_INK_LEFT[mode], abs=0.07)
