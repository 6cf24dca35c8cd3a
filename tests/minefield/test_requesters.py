"""Minefield's requesters (dialogs), and what they save in `minefield.prefs`."""

import json

import pytest

from retro_minefield.field.game import Outcome
from retro_minefield.field.setup import Setup
from retro_minefield.files.bundled import DATA
from retro_minefield.looks.amiga.gadgets import ListView, StringGadget
from retro_minefield.looks.amiga.look import TitleGadget
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.events import WindowEvent


def hall(play, level=Level.BEGINNER):
    """Return the names and times of a level in the Hall of Fame."""
    return [(score.name, score.milliseconds) for score in play.app.files.saved.fastest(level)]


def fill_custom(play, *values):
    """Open the Custom requester, type the values into its boxes in order, and press OK."""
    play.shortcut("c")
    for field, value in zip(play.widgets(StringGadget), values, strict=False):
        play.fill(field, value)
    play.click("OK")


def test_custom_takes_a_size_mines_and_a_countdown(minefield):
    play = minefield()
    fill_custom(play, "300", "100", "12x5", "60")
    assert play.game.grid == (300, 100)
    assert len(play.game.field.mines) == 125
    assert play.game.rules.countdown == 60
    play.shortcut("c")
    play.click("Countdown")
    play.key("return")
    assert play.game.grid == (300, 100)
    assert play.game.rules.countdown is None


def test_a_bad_custom_value_names_the_range_and_keeps_what_was_typed(minefield):
    play = minefield()
    fill_custom(play, "7", "5", "35")
    assert "mines must be from 1 to 34" in play.words
    play.click("OK")
    assert [field.text for field in play.widgets(StringGadget)][:3] == ["7", "5", "35"]
    assert play.game.grid == (10, 10)


def test_a_change_of_prefs_keeps_the_game_in_progress(minefield):
    play = minefield()
    play.click((4, 4))
    game = play.game
    play.shortcut("p")
    play.click("Hi-res")
    play.click("WB2+ (grey)")
    play.click("Use")
    assert play.game is game
    assert play.referee.clock.running
    assert play.frame().pens.size == (640, 512)
    assert play.field.tile == (22, 22)
    assert play.frame().palette[0] == (0, 85, 170)


def test_squares_can_differ_from_the_screen_mode(minefield):
    play = minefield()
    play.shortcut("p")
    play.click("As the screen mode", shift=True)
    play.key("return")
    assert play.workbench.mode is ScreenMode.HR
    assert play.field.tile == (44, 22)


@pytest.mark.parametrize(
    ("answer", "in_use", "after_restart"),
    [("Save", Scheme.WB13, Scheme.WB13), ("Use", Scheme.WB13, Scheme.WB2), ("Cancel", Scheme.WB2, Scheme.WB2)],
)
def test_save_keeps_a_choice_use_keeps_it_for_this_run_and_cancel_drops_it(minefield, answer, in_use, after_restart):
    play = minefield()
    play.shortcut("p")
    play.click("WB2+ (grey)")
    play.click(answer)
    assert play.app.prefs.scheme == in_use
    assert minefield().app.prefs.scheme == after_restart


def test_the_file_requester_picks_a_system_font(minefield):
    play = minefield()
    play.shortcut("p")
    play.pick_font("system")
    drawer, _ = play.widgets(StringGadget)
    play.fill(drawer, str(DATA / "fonts"))
    play.key("return")
    (view,) = play.widgets(ListView)
    for name in ("Minefield/", "11"):
        listed_names = [line.cells[0] for line in view.lines.lines.values()]
        play.click(view.lines.line_box(listed_names.index(name)))
    play.click("OK")
    play.click("Use")
    assert play.workbench.look.font.height == 11
    assert play.workbench.look.bar_height == 14


def test_a_name_saves_scores_and_prefs_and_the_bar_says_so(minefield, home):
    play = minefield()
    play.shortcut("i")
    play.set_record("Zoë", 61_234)
    assert "writing minefield.prefs" in play.screen_title
    play.wait(2000)
    assert "writing" not in play.screen_title
    assert json.loads((home / "minefield.prefs").read_text())["version"] == 1
    again = minefield()
    assert hall(again, Level.INTERMEDIATE) == [("Zoë", 61_234)]
    assert again.app.prefs.level is Level.INTERMEDIATE


def test_without_save_enable_only_the_save_button_writes(minefield, home):
    play = minefield(save_enable=False)
    play.set_record("Ada", 5000)
    assert not home.exists()
    play.shortcut("h")
    play.click("Save")
    assert hall(minefield()) == [("Ada", 5000)]


def test_options_for_one_run_are_not_saved_with_a_name(minefield):
    minefield(scheme=Scheme.WB13).set_record("Ada", 5000)
    assert minefield().app.prefs.scheme is Scheme.WB2


def test_the_hall_keeps_the_three_fastest_of_a_level(minefield):
    play = minefield()
    for name, time in [("A", 9000), ("B", 7000), ("C", 8000), ("D", 7000)]:
        play.set_record(name, time)
    assert hall(play) == [("B", 7000), ("D", 7000), ("C", 8000)]
    play.shortcut("n")
    play.win(8000)
    assert play.workbench.idle
    play.shortcut("h")
    assert "Beginner 1. B 7.000 2. D 7.000 3. C 8.000 Intermediate" in play.words


def test_reset_asks_first(minefield):
    play = minefield()
    play.set_record("Ada", 5000)
    play.shortcut("h")
    play.click("Reset")
    play.key("ctrl+b")
    assert "Ada" in play.words
    play.click("Reset")
    play.key("ctrl+v")
    assert "Ada" not in play.words
    assert hall(minefield()) == []


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 0},
        {"board": "*.* ..."},
        {"level": Level.SUICIDAL},
        {"level": Level.CUSTOM, "custom": Setup(10, 10, 10)},
    ],
)
def test_other_wins_stay_out_of_the_hall(minefield, options):
    play = minefield(**options)
    play.win()
    assert play.game.outcome is Outcome.WON
    assert play.workbench.idle


def test_a_record_is_kept_when_the_window_closes_during_name_entry(minefield):
    play = minefield()
    play.win(4000)
    play.type("Gra")
    play.send(WindowEvent.CLOSED)
    assert play.app.finished
    assert hall(minefield()) == [("Gra", 4000)]


def test_winning_with_space_does_not_wipe_the_name_on_offer(minefield):
    play = minefield()
    play.set_record("Ada", 5000)
    play.shortcut("n")
    for mine in play.game.field.mines:
        play.move(mine)
        play.key("space")
    play.key("return")
    assert hall(play) == [("Ada", 0), ("Ada", 5000)]


def test_a_name_holds_any_letter_but_no_control_character(minefield):
    play = minefield()
    play.set_record('"Äke"\x07\t日本 \\ O\'Neil and more', 5000)
    assert hall(minefield()) == [('"Äke"日本 \\ O\'Neil', 5000)]


def test_about_credits_the_author_and_asks_for_nothing(minefield):
    play = minefield()
    play.menu("Project", "About...")
    assert "Richard Bemrose" in play.words
    assert "unofficial port" in play.words
    assert not any(word in play.words.lower() for word in ("donat", "road", "@"))


def test_about_says_where_the_shareware_came_from_and_thanks_every_tester(minefield):
    play = minefield()
    play.menu("Project", "About...")
    assert "shareware from Rotherham" in play.words
    for tester in ("Ian Deaville", "Jean Desplat", "Derek Howe", "Dave Schofield", "Steve Welsh"):
        assert tester in play.words


def test_a_requester_sent_to_the_back_returns_on_a_click(minefield):
    play = minefield(level=Level.EXPERT)
    play.shortcut("a")
    play.click(play.top.gadgets[TitleGadget.DEPTH])
    play.move((0, 0))
    behind = play.frame()
    play.click()
    assert not play.frame().same_as(behind)
    assert not play.moves


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b'{"version": 1, "scores": [{"le', "line 1"),
        (b"\x00\x01\xff\xfe", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"version": 2}', "newer release"),
        (b'{"version": 1, "prefs": {"mode": "ham"}}', "prefs: mode: 'ham' is none of hr, hrl"),
        (b'{"version": 1, "prefs": {"custom": {"columns": 5, "rows": 500, "mines": 1}}}', "Rows must be"),
    ],
    ids=range(7),
)
def test_an_unusable_file_is_kept_aside_and_the_game_starts(minefield, home, content, cause):
    home.mkdir()
    (home / "minefield.prefs.kept-1").write_bytes(b"older")
    (home / "minefield.prefs").write_bytes(content)
    play = minefield()
    assert cause in play.words
    assert "kept as" in play.words
    play.key("return")
    play.set_record("Ada", 5000)
    assert (home / "minefield.prefs.kept-1").read_bytes() == b"older"
    assert (home / "minefield.prefs.kept-2").read_bytes() == content


def test_a_folder_that_cannot_be_written_gives_a_requester_and_a_second_chance(minefield, home):
    home.write_text("a file in the way")
    play = minefield()
    play.win(400)
    play.key("return")
    assert "Cannot write" in play.words
    play.key("return")
    home.unlink()
    play.click("Save")
    assert hall(minefield()) == [("Anonymous", 400)]


def test_two_windows_that_both_set_records_keep_both(minefield):
    first_window = minefield()
    second_window = minefield()
    first_window.set_record("One", 6000)
    second_window.set_record("Other", 5000)
    assert hall(minefield()) == [("Other", 5000), ("One", 6000)]


def test_typing_replaces_a_number_in_custom(minefield):
    play = minefield()
    play.shortcut("c")
    for value in ("30", "20", "99"):
        play.type(value)
        play.key("tab")
    play.key("return")
    assert play.game.grid == (30, 20)
    assert len(play.game.field.mines) == 99


def test_prefs_does_not_take_a_font_that_cannot_be_read(minefield, home):
    play = minefield()
    play.shortcut("p")
    play.type("/nope")
    play.click("Save")
    assert "no such file" in play.words
    play.key("return")
    assert play.top.title == "Minefield Prefs"
    assert not home.exists()
