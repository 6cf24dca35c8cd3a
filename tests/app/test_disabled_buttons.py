"""A button that does nothing is disabled, and looks so, in notes and in dialogs."""

from retro_minefield.screen.widgets.button import Button
from tests.app.coaching import opened
from tests.fields import WALL


def disabled_in(widget):
    return {button.label for button in widget.walk() if isinstance(button, Button) and not button.enabled}


def test_the_coach_disables_back_on_the_first_page_and_more_on_the_last(either):
    play = opened(either, WALL)
    play.key("f4")
    assert disabled_in(play.note) == {"Back"}
    back = play.note_button("Back").box.edges
    while_disabled = play.frame().pens.crop(back)
    play.key("f4")
    assert disabled_in(play.note) == set()
    assert play.frame().pens.crop(back) != while_disabled
    play.key("f4")
    assert disabled_in(play.note) == {"More"}


def test_a_replay_cannot_step_past_its_ends(either):
    play = opened(either, WALL)
    play.click((2, 2))
    play.referee.watch(play.record)
    play.key("home")
    assert disabled_in(play.note) == {"<"}
    play.key("end")
    assert disabled_in(play.note) == {">"}


def test_a_review_without_a_guess_has_nowhere_to_go(minefield):
    play = minefield(WALL)
    play.win()
    play.key("shift+f6")
    play.wait(10)
    assert disabled_in(play.note) == {"Back", "Next", "Why", "Practise"}


def test_an_answer_without_a_command_is_disabled_and_return_does_not_give_it(either):
    play = either()
    ui = play.app.ui
    answers = {"Watch": None, "Close": ui.close}
    ui.build_and_open(lambda widgets: widgets.dialog("Empty", widgets.number_box(1, 1), answers=answers))
    assert disabled_in(play.top) == {"Watch"}
    play.click("Watch")
    play.key("return")
    assert ui.dialogs
    play.key("tab", "space")
    assert not ui.dialogs


def test_a_button_that_is_disabled_while_it_has_the_focus_or_is_held_does_not_act(either):
    play = either()
    ui = play.app.ui
    ui.build_and_open(lambda widgets: widgets.dialog("One button", answers={"Close": ui.close}))
    play.key("tab")
    play.press("Close")
    play.button("Close").enabled = False
    play.release()
    play.key("space")
    assert ui.dialogs
