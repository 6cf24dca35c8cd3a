"""The Ways to Play dialog, as a player who has read nothing would use it."""

import json

import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.field import Tile
from retro_minefield.field.luck import Luck
from retro_minefield.field.rules import Chord, Hazard
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.minerva.settings import SuperClick
from retro_minefield.screen.events import MouseButton
from retro_minefield.screen.widgets.choice import Choice
from retro_minefield.screen.widgets.label import Label
from retro_minefield.screen.widgets.textfield import TextField
from tests.driver import LEFT, RIGHT

ONE_MINE_AND_A_WALL = "..... .*... ..... ***** ....."


def open_dialog(play):
    play.menu("Extras", "Ways to Play...")
    return play


def beside_a_flagged_mine(either):
    """Start a game with the modern mouse, in which the 1 at (2, 1) is open and has its flag."""
    play = either(ONE_MINE_AND_A_WALL, mouse=MouseStyle.MODERN)
    play.click((2, 1))
    play.mark((1, 1))
    return play


def test_it_is_the_first_item_of_extras(either):
    (extras,) = (menu for menu in either().app.menus() if menu.label == "Extras")
    assert extras.items[0].label == "Ways to Play..."


def test_one_dialog_leads_from_a_first_start_to_no_guess_expert_with_chords(either):
    either().play_as("30x16", "No guessing")
    restarted = either()
    restarted.referee.finish_dealing()
    assert restarted.game.grid == (30, 16)
    assert restarted.game.mines_left == 99
    assert restarted.record.deal.no_guess
    assert restarted.game.rules.chords is Chord.OPEN
    assert not restarted.game.rules.doubts


def test_a_classic_field_suggests_the_modern_mouse_until_the_player_chooses_a_mouse(either):
    play = open_dialog(either())
    own_levels = play.picked[0]
    assert play.picked[-1] == "As in 1993"
    play.pick("9x9")
    assert play.picked[-1] == "Modern"
    play.pick(own_levels)
    assert play.picked[-1] == "As in 1993"
    play.pick("As in 1993", "16x16")
    assert play.picked[-1] == "As in 1993"


def test_it_opens_on_the_choices_in_use_and_cancel_changes_nothing(either):
    play = open_dialog(either(classic=Setup(12, 9, 20), luck=Luck.MEDIUM))
    assert play.picked == ["Your size", "No guessing", "Medium", "As in 1993"]
    before = play.app.profile.settings.value
    play.pick("9x9", "Fair", "Modern")
    play.click("Cancel")
    assert play.app.profile.settings.value == before


def test_a_grade_can_be_chosen_only_with_no_guessing(either):
    play = open_dialog(either())
    play.pick("Hard")
    assert "Hard" not in play.picked
    play.pick("9x9", "No guessing", "Hard")
    play.click("Play")
    assert play.app.profile.settings.value.luck is Luck.HARD


def test_every_answer_has_an_explanation_of_its_own_that_is_not_cut_off(either):
    play = open_dialog(either())
    play.pick("No guessing")
    field, luck, grade, mouse = play.widgets(Choice)
    for group in (grade, field, luck, mouse):
        explanations = set()
        for label in group.choices.values():
            play.pick(label)
            explanations.add(play.words)
            assert not any(text.text.endswith("...") for text in play.widgets(Label))
        assert len(explanations) == len(group.choices)


def test_the_row_of_fields_and_the_number_boxes_follow_each_other(either):
    play = open_dialog(either())
    play.pick("16x16")
    boxes = play.widgets(TextField)
    assert [box.text for box in boxes] == ["16", "16", "40"]
    play.fill(boxes[0], "30")
    assert play.picked[0] == "Your size"
    play.fill(boxes[2], "99")
    assert play.picked[0] == "30x16"


@pytest.mark.parametrize("luck", ["No guessing", "Fair"])
def test_a_luck_that_cannot_be_had_says_why_and_is_not_accepted(minerva, luck):
    play = open_dialog(minerva(hazards=(Hazard.DETECTOR,)))
    play.pick(luck)
    assert "detector" in play.words
    play.click("Play")
    assert "detector" in play.words
    assert play.app.profile.settings.value.luck is Luck.AS_DEALT


def test_a_game_under_way_goes_on_if_only_the_mouse_is_changed(either):
    play = either()
    play.mark(play.game.field.mines.nth(0))
    record = play.record
    play.play_as("Modern")
    assert play.record is record
    assert play.game.rules.click_chords
    play.play_as("9x9")
    assert play.game.grid == CLASSIC["Beginner"].grid


@pytest.mark.parametrize("button", MouseButton)
def test_with_the_modern_mouse_any_button_chords_on_a_number(either, button):
    play = beside_a_flagged_mine(either)
    play.click((2, 1), button)
    assert (3, 2) in play.game.field.opened


@pytest.mark.parametrize("pressed", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("released", [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_with_the_modern_mouse_both_buttons_make_exactly_one_chord(either, pressed, released):
    play = beside_a_flagged_mine(either)
    clicks = play.game.clicks
    for button in pressed:
        play.press((2, 1), button)
    for button in released:
        play.release(None, button)
    assert (3, 2) in play.game.field.opened
    assert play.game.clicks == clicks + 1


def test_the_modern_mouse_has_no_question_mark_and_enters_no_score_table_of_1993(either):
    play = either(mouse=MouseStyle.MODERN)
    mine = play.game.field.mines.nth(0)
    play.mark(mine)
    play.mark(mine)
    assert play.game.tile(mine) == Tile.COVERED
    assert not play.record.scorable


def test_changing_superclick_in_minerva_goes_back_to_the_mouse_of_1993(minerva):
    play = minerva()
    play.play_as("Modern")
    play.menu("Settings", "Options...")
    play.choose("SuperClick", SuperClick.NONE)
    play.click("OK")
    assert play.game.rules.chords is Chord.NOTHING


@pytest.mark.parametrize("no_guess", [False, True])
@pytest.mark.parametrize("chords", [False, True])
@pytest.mark.parametrize("skips_doubts", [False, True])
def test_the_switches_of_version_1_keep_their_effect(minefield, minerva, home, no_guess, chords, skips_doubts):
    switches = {"version": 1, "no_guess": no_guess, "chords": chords, "skips_doubts": skips_doubts}
    home.mkdir(exist_ok=True)
    (home / "extras.json").write_text(json.dumps(switches))
    minefield().play_as()
    play = minefield()
    assert play.record.deal.no_guess == no_guess
    assert (play.game.rules.chords is Chord.OPEN) == chords
    assert play.game.rules.doubts != skips_doubts
    assert not play.game.rules.click_chords
    assert minerva().game.rules.chords is Chord.OPEN_OR_FLAG


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"luck": Luck.FAIR}, "Fair"),
        ({"luck": Luck.NO_GUESS}, "open corner"),
        ({"luck": Luck.NO_GUESS, "classic": CLASSIC["Beginner"]}, "anywhere"),
    ],
)
def test_the_bar_of_a_new_game_says_what_its_luck_is_and_where_to_start(either, options, words):
    play = either(**options)
    play.referee.finish_dealing()
    assert words in play.caption


def test_help_in_a_classic_game_is_asked_about_and_its_win_says_that_it_had_help(either):
    play = either(classic=CLASSIC["Beginner"], asks_before_help=True)
    play.mark((0, 0))
    play.key("ctrl+z")
    assert "with help" in play.words
    play.click("Go on")
    while not play.game.over:
        play.click(play.safe_squares()[0])
    assert play.caption.endswith("with help")
    assert "top ten with help" in play.app.panels.note.text
