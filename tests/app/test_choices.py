"""Ways to Play and Display: what their choices do, what is remembered, and what is scored."""

import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.field import Tile
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.looks.amiga.gadgets import StringGadget
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.records.history import History
from retro_minefield.screen.events import WindowEvent
from tests.fields import WALL


def test_extras_chosen_in_one_game_are_on_at_the_next_start_of_both(either, minefield, minerva):
    play = either()
    play.key("f5")
    play.play_as("No guessing")
    play.switch("Speed")
    for restarted in (minefield(), minerva()):
        restarted.wait(200)
        assert restarted.record.deal.no_guess
        assert restarted.app.profile.settings.value.live_rate
        assert restarted.field.state.odds


def test_a_game_in_the_background_takes_over_the_luck_chosen_in_the_other_game(minefield, minerva):
    waiting = minefield()
    minerva().play_as("No guessing")
    waiting.send(WindowEvent.SHOWN)
    waiting.wait(200)
    assert waiting.record.deal.no_guess


def test_options_of_the_command_line_last_for_one_run(minefield):
    play = minefield(no_guess=True, mouse=MouseStyle.CHORDS, level=Level.EXPERT)
    play.switch("Speed")
    play.play_as()
    restarted = minefield()
    assert restarted.record.scorable
    assert restarted.game.grid == (10, 10)


def test_minefields_last_level_and_customs_seconds_are_remembered(minefield):
    play = minefield()
    play.shortcut("c")
    columns_box = 0
    seconds_box = 3
    play.fill(play.widgets(StringGadget)[columns_box], "7")
    play.fill(play.widgets(StringGadget)[seconds_box], "45")
    play.click("Countdown")
    play.key("return")
    play = minefield()
    assert play.game.grid == (7, 16)
    assert play.game.rules.countdown is None
    play.shortcut("e")
    play = minefield()
    play.shortcut("c")
    assert play.game.grid == (22, 18)
    assert play.widgets(StringGadget)[seconds_box].text == "45"


@pytest.mark.parametrize("presses", range(3))
def test_a_classic_field_fits_has_a_safe_first_click_and_is_won_by_opening(either, home, presses):
    play = either()
    setup = list(CLASSIC.values())[presses]
    play.menu("Extras", "Ways to Play...")
    play.key(*["right"] * (presses + 1), "return")
    play = either()
    assert play.game.grid == setup.grid
    assert play.game.mines_left == setup.mines
    assert len(play.game.field.opened) == 0
    assert (len(play.field.columns), len(play.field.rows)) == setup.grid
    play.click(play.game.field.mines.nth(0))
    while not play.game.over:
        play.click(play.safe_squares()[0])
    assert play.game.won
    assert play.app.ui.dialogs == []
    assert History(home).kinds()[0].way.startswith("classic")


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("mode", ScreenMode)
def test_30x16_fits_every_amiga_screen(minefield, scheme, mode):
    assert not minefield(scheme=scheme, mode=mode, classic=CLASSIC["Expert"]).top.scrollers


def test_minerva_takes_a_field_of_the_players_own_until_a_size_is_chosen(minerva):
    play = minerva()
    play.menu("Extras", "Ways to Play...")
    for number in ("35", "20", "150"):
        play.key("tab")
        play.type(number)
    play.key("return")
    assert "34x23" in play.words
    play.key("return", "shift+tab", "shift+tab")
    play.type("25")
    play.key("return")
    assert play.app.memory.classic == Setup(25, 20, 150)
    assert play.status.level_pane.label == "Classic"
    play.key("m")
    play.play_as("As in 1993")
    assert play.record.scorable
    assert minerva().game.grid == (15, 15)


@pytest.mark.parametrize(
    ("mouse", "way"),
    [(MouseStyle.CHORDS, "chords"), (MouseStyle.NO_DOUBTS, "no ?"), (MouseStyle.MODERN, "chords, no ?")],
)
def test_a_game_with_other_rules_enters_the_history_and_not_the_hall_of_fame(minefield, home, mouse, way):
    play = minefield(mouse=mouse)
    play.win()
    assert play.game.won
    assert play.workbench.idle
    assert History(home).kinds()[0].way == way


def test_turning_chords_off_again_in_the_middle_does_not_win_back_the_score(either):
    play = either()
    play.play_as("Modern")
    play.play_as("As in 1993")
    assert play.record.scorable
    play.mark(play.game.field.mines.nth(0))
    play.play_as("Modern")
    play.play_as("As in 1993")
    assert not play.record.scorable


def test_without_the_question_mark_a_second_mark_clears(minefield):
    play = minefield(mouse=MouseStyle.NO_DOUBTS)
    play.mark((0, 0))
    play.mark((0, 0))
    assert play.game.tile((0, 0)) == Tile.COVERED


def test_the_bar_can_show_3bv_a_second_and_clicks(either):
    play = either(WALL, live_rate=True)
    for square in [(0, 0), (3, 0), (3, 1)]:
        play.click(square)
    play.wait(2)
    assert play.caption == "3BV/s -   Clicks 3"
    play.wait(1998)
    assert play.caption == "3BV/s 1.50   Clicks 3"


def test_another_windows_choices_neither_rank_a_classic_field_nor_cost_a_game_its_score(minefield):
    classic = minefield(classic=Setup(2, 2, 1))
    scored = minefield()
    scored.mark((0, 0))
    other_window = minefield()
    other_window.shortcut("e")
    other_window.key("f5")
    other_window.play_as("Modern")
    other_window.switch("Speed")
    for play in (classic, scored):
        play.send(WindowEvent.SHOWN)
    assert not classic.record.scorable
    assert scored.record.scorable


def test_the_first_click_is_safe_on_the_fullest_field_with_rocks(minerva):
    play = minerva(classic=Setup(10, 10, 99), hazards=(Hazard.ROCKS,))
    play.click(play.game.field.mines.nth(50))
    assert play.game.won


def test_the_arrows_go_from_switch_to_switch(minerva):
    play = minerva()
    play.menu("Extras", "Display...")
    play.key("down", "space", "return")
    assert not play.app.profile.settings.value.monitor
    assert play.app.profile.settings.value.zoom
