import pytest

from retro_minefield.looks.dos.desktop import ROOM
from retro_minefield.minerva.palette import DEFAULT
from retro_minefield.minerva.settings import FieldSize, Hazard, MinervaLevel
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.geometry import Point
from tests.driver import RIGHT
from tests.layout import assert_tidy, inside

SMALL_EASY = (FieldSize.SMALL, MinervaLevel.EASY)


def top(play, board=SMALL_EASY):
    return [(entry.name, entry.seconds) for entry in play.app.files.scores.value.top(board)]


@pytest.mark.parametrize("accept", [lambda play: play.key("return"), lambda play: play.click(Point(5, 470))])
def test_a_top_10_time_asks_for_a_name_and_then_shows_it_highlighted(minerva, accept):
    play = minerva()
    play.win(12_999)
    assert "12 seconds! You are number 1" in play.words
    accept(play)
    assert (play.top.title, play.top.table.highlighted) == ("High Score", 0)
    assert top(minerva()) == [("Jouni Miettunen", 12)]


def test_the_last_name_is_offered_and_a_new_entry_passes_equal_times(minerva):
    play = minerva()
    play.set_record("Aino", 9)
    play.set_record("Väinö", 9)
    play = minerva()
    play.win(10_000)
    assert (play.top.name.text, "number 3" in play.words) == ("Väinö", True)
    play.send(WindowEvent.CLOSED)
    assert top(minerva()) == [("Väinö", 9), ("Aino", 9), ("Väinö", 10)]


def test_a_board_holds_ten(minerva):
    play = minerva()
    for seconds in range(11, 0, -1):
        play.set_record("A", seconds)
    play.key("n")
    play.win(11_000)
    assert play.desktop.idle
    assert [seconds for _, seconds in top(play)] == list(range(1, 11))


def test_an_entry_notes_its_hazards_and_counts_the_hint(minerva):
    play = minerva(hazards=(Hazard.ROCKS, Hazard.DETECTOR))
    play.key("f2", "escape")
    play.win(2000)
    play.key("return")
    assert play.top.table.lines[0].split()[-2:] == ["12", "RD"]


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
    assert (play.top.category, play.app.settings.size) == ((FieldSize.LARGE, MinervaLevel.IMPOSSIBLE), FieldSize.SMALL)
    play.choose("Size", FieldSize.SMALL)
    play.choose("Level", MinervaLevel.EASY)
    assert "Easy" in play.top.table.lines[0]
    play.click("Reset")
    play.click("Erase")
    assert "Easy" not in play.top.table.lines[0]
    assert (top(minerva()), top(minerva(), (FieldSize.SMALL, MinervaLevel.HARD))) == ([], [("Hard", 6)])


def test_all_scores_are_reset_from_the_game_menu_after_asking(minerva):
    play = minerva()
    play.set_record("Aino", 5)
    for answer, left in (("Cancel", 1), ("Erase", 0)):
        play.menu("Game", "Reset All Scores...")
        play.click(answer)
        assert len(top(minerva())) == left


@pytest.mark.parametrize("key", ["return", "escape", "insert", "space"])
def test_keys_that_close_high_score(minerva, key):
    play = minerva()
    play.key("f7", key)
    assert (play.desktop.idle, play.game.clicks) == (True, 0)


def editor(play, pen=2):
    play.menu("Settings", "Color Editor...")
    play.click(play.top.swatches.box_of(pen))
    return play.top.channels


def test_each_way_to_set_a_colour_shows_at_once(minerva):
    play = minerva()
    red, green, blue = editor(play)
    play.click(red.value)
    play.type("21")
    play.click(green.more)
    play.click(blue.slider)
    assert play.top.palette[2] == (21, 43, 10)
    assert play.frame().palette[2] == (85, 174, 40)
    play.click(green.less)
    play.press(blue.slider.knob)
    play.release(Point(639, 0))
    play.click(red.value)
    play.type("99")
    assert (play.top.palette[2], red.value.text, blue.value.text) == ((63, 42, 63), "63", "63")


def test_the_editor_works_from_the_keyboard(minerva, home):
    play = minerva()
    play.key("alt+s", "c", "left", "tab", "right", "pagedown", "tab", "tab", "tab", "7", "return")
    assert (home / "minerva.pal").read_text().splitlines()[:2] == ["11 7 0", "0 0 42"]


def test_default_is_the_start_cancel_the_entering_and_ok_writes(minerva, home):
    home.mkdir()
    (home / "minerva.pal").write_text("1 2 3")
    play = minerva()
    play.click(editor(play, 0)[0].more)
    play.click("OK")
    play.click(editor(play, 0)[0].more)
    play.click("Default")
    assert play.top.palette[0] == (1, 2, 3)
    play.click("Cancel")
    assert play.frame().palette[0] == (8, 8, 12)
    assert minerva().app.files.palette == ((2, 2, 3), *DEFAULT[1:])


def test_marking_default_turns_all_grey(minerva):
    play = minerva()
    editor(play)
    play.click("Default", RIGHT)
    assert [play.top.palette[pen] for pen in (1, 2, 4, 15)] == [(5,) * 3, (25,) * 3, (13,) * 3, (63,) * 3]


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


def test_return_does_not_erase_scores(minerva):
    play = minerva()
    play.set_record("Aino", 5)
    play.key("alt+g", "r", "return")
    assert (play.desktop.idle, len(top(play))) == (True, 1)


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
    bars = set()
    for hazard in ("Teleport", "Jumping mines", "Teleport", "Jumping mines"):
        bars.add(play.frame().pens.crop((400, 26, 640, 48)).tobytes())
        play.menu("Hazards", hazard)
    assert len(bars) == 4
