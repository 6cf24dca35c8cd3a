"""Tests of wrapping text, and of editing it in a text field."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.screen.events import ButtonDown, KeyDown, MouseButton
from retro_minefield.screen.geometry import Point, margins
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgets.textfield import TextField, is_printable

FIXED = bundled_font("System-8")
FIXED_LETTER_WIDTH = 8
PROPORTIONAL = bundled_font("Minefield-11")


@given(st.text("aWi. \n", max_size=80), st.integers(20, 200))
def test_wrapping_loses_no_letter_and_no_line_is_too_wide(text, width):
    lines = PROPORTIONAL.wrap(text, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(PROPORTIONAL.width(line) <= width for line in lines)


def test_wrapping_breaks_between_words():
    assert FIXED.wrap("one two three", 7 * FIXED_LETTER_WIDTH) == ["one two", "three"]


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ([KeyDown("left"), KeyDown("backspace")], "ab|d"),
        ([KeyDown("home"), KeyDown("delete")], "|bcd"),
        ([KeyDown("left", shift=True), KeyDown("right")], "a|bcd"),
        ([KeyDown("left"), KeyDown("backspace", shift=True)], "|d"),
        ([KeyDown("right"), KeyDown("delete")], "abcd|"),
    ],
)
def test_editing_keys_move_the_cursor_and_delete(keys, result):
    field = TextField(FIXED, 80, margins(0, 0), "abcd", 10, is_printable)
    for key in keys:
        field.key(key)
    field.type("|")  # The bar shows where the cursor was left.
    assert field.text == result


def test_a_long_text_scrolls_to_keep_the_cursor_in_view():
    field = TextField(FIXED, 4 * FIXED_LETTER_WIDTH, margins(0, 0), "0123456789", 20, is_printable)
    visible = field.visible()
    assert visible.text == "6789"
    assert visible.cursor_box.right == visible.text_box.right
    field.press(ButtonDown(MouseButton.LEFT, Point(9, 2)), 0)
    assert field.cursor == 7
    field.key(KeyDown("home"))
    assert field.visible().text == "01234"
