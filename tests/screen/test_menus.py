"""Menu items find their commands by id, and keys find their items."""

import pytest

from retro_minefield.screen.events import KeyDown
from retro_minefield.screen.menus import MenuCommand, MenuItem, shortcut_command, with_commands


def menus(ran, *, shifted_is_enabled=True):
    """Two items with one label, on a key and on that key's Shift form."""
    layout = [MenuItem("Menu", items=[MenuItem("Same", "plain", "F2"), MenuItem("Same", "shifted", "Shift+F2")])]
    commands = {
        "plain": MenuCommand(lambda: ran.append("plain")),
        "shifted": MenuCommand(lambda: ran.append("shifted"), enabled=shifted_is_enabled),
    }
    return with_commands(layout, commands)


@pytest.mark.parametrize(("shift", "expected"), [(False, "plain"), (True, "shifted")])
def test_any_key_can_have_a_shift_form_and_the_label_does_not_matter(shift, expected):
    ran = []
    shortcut_command(menus(ran), KeyDown("f2", shift=shift))()
    assert ran == [expected]


def test_a_shift_form_that_is_disabled_does_not_fall_back_to_the_plain_key():
    assert shortcut_command(menus([], shifted_is_enabled=False), KeyDown("f2", shift=True)) is None
