"""Checks Minerva's dialogs: the high scores, the Color Editor, and those that only give information."""

import pytest

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.desktop import ROOM
from retro_minefield.minerva.palette import DEFAULT
from retro_minefield.minerva.settings import FieldSize, Hazard, MinervaLevel
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.geometry import Point
from tests.driver import RIGHT
from tests.layout import assert_tidy, inside

SMALL_EASY = (FieldSize.SMALL, MinervaLevel.EASY)
GREEN = 2
"""The pen that is green in the standard palette."""


def top_ten(play, category=SMALL_EASY):
    """Return the name and the seconds of each entry in a Top 10."""
    return [(entry.name, entry.seconds) for entry in play.app.files.scores.value.top(category)]


@pytest.mark.parametrize("accept", [lambda play: play.key("return"), lambda play: play.click(Point(5, 470))])
def test_a_top_10_time_asks_for_a_name_and_then_shows_it_highlighted(minerva, accept):
    play = minerva()
    play.win(12_999)
    assert "12 seconds! You are number 1" in play.words
    accept(play)
    assert play.top.title == "High Score"
    assert play.top.table.highlighted == 0
    assert top_ten(minerva()) == [("Jouni Miettunen", 12)]


def test_the_last_name_is_offered_and_a_new_entry_passes_equal_times(minerva):
    play = minerva()
    play.set_record("Aino", 9)
    play.set_record("Väinö", 9)
    play = minerva()
    play.win(10_000)
    assert play.top.name.text == "Väinö"
    assert "number 3" in play.words
    play.send(WindowEvent.CLOSED)
    assert top_ten(minerva()) == [("Väinö", 9), ("Aino", 9), ("Väinö", 10)]


def test_a_board_holds_ten(minerva):
    play = minerva()
    for seconds in range(11, 0, -1):
        play.set_record("A", seconds)
    play.key("n")
    play.win(11_000)
    assert play.desktop.idle
    assert [seconds for _, seconds in top_ten(play)] == list(range(1, 11))


def test_an_entry_notes_its_hazards_and_counts_the_hint(minerva):
    play = minerva(hazards=(Hazard.ROCKS, Hazard.DETECTOR))
    play.key("f2", "escape")
    play.win(2000)
    play.key("return")
    *_, seconds, hazards = play.top.table.lines[0].split()
    assert seconds == "12"
    assert hazards == "RD"


@pytest.mark.parametrize("options", [{"seed": 1}, {"board": "..*. .... *... ...."}])
def test_a_known_field_is_not_scored(minerva, options):
    play = minerva(**options)
    play.win()
    assert play.desktop.idle


def test_high_score_shows_any_board_by_letters_or_buttons_and_resets_only_that(minerva):
    play = minerva()
    play.set_record("Easy", 5)
    play.key("h")
    play.set_record("Hard", 6)
    play.key("f7", "l", "i")
    assert play.top.category == (FieldSize.LARGE, MinervaLevel.IMPOSSIBLE)
    assert play.app.settings.size == FieldSize.SMALL
    play.choose("Size", FieldSize.SMALL)
    play.choose("Level", MinervaLevel.EASY)
    assert "Easy" in play.top.table.lines[0]
    play.click("Reset")
    play.click("Erase")
    assert "Easy" not in play.top.table.lines[0]
    assert top_ten(minerva()) == []
    assert top_ten(minerva(), (FieldSize.SMALL, MinervaLevel.HARD)) == [("Hard", 6)]


def test_all_scores_are_reset_from_the_game_menu_after_asking(minerva):
    play = minerva()
    play.set_record("Aino", 5)
    for answer, entries_left in (("Cancel", 1), ("Erase", 0)):
        play.menu("Game", "Reset All Scores...")
        play.click(answer)
        assert len(top_ten(minerva())) == entries_left


@pytest.mark.parametrize("key", ["return", "escape", "insert", "space"])
def test_keys_that_close_high_score(minerva, key):
    play = minerva()
    play.key("f7", key)
    assert play.desktop.idle
    assert play.game.clicks == 0


def edit_colour(play, pen=GREEN):
    """Open the Color Editor at this pen, and return the controls for red, green and blue."""
    play.menu("Settings", "Color Editor...")
    play.click(play.top.swatches.box_of(pen))
    return play.top.channels


def test_each_way_to_set_a_colour_shows_at_once(minerva):
    play = minerva()
    red, green, blue = edit_colour(play)
    play.click(red.value)
    play.type("21")
    play.click(green.more)
    play.click(blue.slider)
    assert play.top.palette[GREEN] == (21, 43, 10)
    assert play.frame().palette[GREEN] == (85, 174, 40)
    play.click(green.less)
    play.press(blue.slider.knob)
    play.release(Point(639, 0))
    play.click(red.value)
    play.type("99")
    assert play.top.palette[GREEN] == (63, 42, 63)
    assert red.value.text == "63"
    assert blue.value.text == "63"


def test_the_editor_works_from_the_keyboard(minerva, home):
    play = minerva()
    play.key("alt+s", "c", "left", "tab", "right", "pagedown", "tab", "tab", "tab", "7", "return")
    assert (home / "minerva.pal").read_text().splitlines()[:2] == ["11 7 0", "0 0 42"]


def test_ok_saves_default_restores_the_colours_at_the_start_and_cancel_changes_nothing(minerva, home):
    home.mkdir()
    (home / "minerva.pal").write_text("1 2 3")
    play = minerva()
    red, _, _ = edit_colour(play, style.BLACK)
    play.click(red.more)
    play.click("OK")
    red, _, _ = edit_colour(play, style.BLACK)
    play.click(red.more)
    play.click("Default")
    assert play.top.palette[style.BLACK] == (1, 2, 3)
    play.click("Cancel")
    assert play.frame().palette[style.BLACK] == (8, 8, 12)
    assert minerva().app.files.palette == ((2, 2, 3), *DEFAULT[1:])


def test_a_right_click_on_default_turns_all_colours_grey(minerva):
    play = minerva()
    edit_colour(play)
    play.click("Default", RIGHT)
    palette = play.top.palette
    assert palette[style.BLUE] == (5, 5, 5)
    assert palette[GREEN] == (25, 25, 25)
    assert palette[style.RED] == (13, 13, 13)
    assert palette[style.WHITE] == (63, 63, 63)


@pytest.mark.parametrize(
    "keys", [["alt+s", "o"], ["alt+s", "c"], ["f7"], ["f1"], ["alt+h", "i"], ["alt+i", "c"], ["alt+g", "r"]], ids=str
)
def test_every_dialog_is_tidy(minerva, keys):
    play = minerva()
    play.key(*keys)
    assert inside(play.top.box, ROOM)
    assert_tidy(play.top, play.app.display_size)


def test_credits_name_the_author(minerva):
    play = minerva()
    play.menu("Info", "Credits...")
    assert "Jouni Miettunen" in play.words
    assert "unofficial" in play.words


def test_credits_say_that_the_game_was_postcardware_and_ask_for_nothing(minerva):
    play = minerva()
    play.menu("Info", "Credits...")
    assert "was postcardware" in play.words
    assert not any(word in play.words.lower() for word in ("please", "send", "katu", "@"))


def test_the_story_tells_of_the_civil_servant_and_the_old_boots(minerva):
    play = minerva()
    play.menu("Info", "Story...")
    assert "civil servant" in play.words
    assert "old boots" in play.words
    play.key("escape")
    assert play.desktop.idle


def test_return_does_not_erase_scores(minerva):
    play = minerva()
    play.set_record("Aino", 5)
    play.key("alt+g", "r", "return")
    assert play.desktop.idle
    assert len(top_ten(play)) == 1


def test_the_standard_button_brings_back_the_standard_colours(minerva, home):
    home.mkdir()
    (home / "minerva.pal").write_text("1 2 3\n" * 16)
    play = minerva()
    play.key("alt+s", "c")
    play.click("Standard")
    play.click("OK")
    assert minerva().app.files.palette == DEFAULT


def test_a_lamp_shows_each_hazard_that_cannot_be_seen_in_the_field(minerva):
    play = minerva(hazards=(Hazard.ROCKS,))
    right_end_of_menu_bar = (400, 26, 640, 48)
    bars = set()
    for hazard in ("Teleport", "Jumping mines", "Teleport", "Jumping mines"):
        bars.add(play.frame().pens.crop(right_end_of_menu_bar).tobytes())
        play.menu("Hazards", hazard)
    assert len(bars) == 4
