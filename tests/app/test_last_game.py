"""Last Game (F8): the figures of the last finished game, its buttons, and when it opens."""

import pytest

from retro_minefield.app.extras.display import extras_caption
from retro_minefield.field.setup import CLASSIC
from tests.driver import mines_in
from tests.fields import WALL

BEGINNER = CLASSIC["Beginner"]


def test_a_classic_game_with_every_mine_marked_says_how_to_win(either):
    play = either(classic=BEGINNER, seed=3)
    play.click((4, 4))
    *others, last = play.game.field.mines
    for mine in others:
        play.mark(mine)
    assert extras_caption(play.app) == ""
    play.mark(last)
    assert extras_caption(play.app) == "To win, open the other squares too"


def title_of_note(play):
    note = play.app.panels.note
    return note.title if note else None


def clear(play, milliseconds):
    """Win a new classic game in this time."""
    play.key("f3")
    play.mark(play.game.field.mines.nth(0))
    play.wait(milliseconds)
    while not play.game.over:
        play.click(play.safe_squares()[0])


def test_results_give_the_time_to_the_millisecond_3bv_and_clicks(minerva):
    play = minerva(WALL)
    play.mark((2, 1))
    play.wait(2500)
    for square in play.safe_squares():
        play.click(square)
    play.key("f8")
    assert play.app.panels.note.text.splitlines() == [
        "You won in 2.500 s. 1st place in your top ten!",
        "Fewest clicks (3BV): 8   3BV/s: 3.20   Clicks: 8   Efficiency: 1.00",
        "Not in a score table of 1993: not a random field.",
    ]


def test_after_a_loss_the_rate_counts_only_what_was_cleared_and_gives_an_estimated_time(minefield):
    play = minefield(WALL)
    play.click((0, 0))
    play.wait(4000)
    play.click((2, 2))
    play.key("f8")
    assert play.app.panels.note.text.splitlines() == [
        "You lost after 4.000 s. Estimated time to win: 32.0 s.",
        "Fewest clicks (3BV): 1 of 8   3BV/s: 0.25   Clicks: 2   Efficiency: 0.50",
    ]


def test_the_same_field_again_keeps_the_mine_that_a_safe_start_moved(minefield):
    play = minefield()
    play.click(play.game.field.mines.nth(0))
    play.lose()
    mines = play.game.field.mines
    play.key("f8")
    play.click(play.note_button("Retry"))
    assert play.game.field.mines == mines
    assert play.moves == []
    assert not play.record.scorable
    play.click(mines.nth(0))
    assert play.game.over


def test_a_saved_board_holds_the_field_and_overwrites_no_other(either, home):
    play = either(WALL)
    play.click((2, 2))
    for number in (1, 2):
        play.key("f8")
        play.click(play.note_button("Save board"))
        assert f"board-{number}.txt" in play.words.replace(" ", "")
        play.key("return")
    assert mines_in((home / "boards" / "board-2.txt").read_text()) == mines_in(WALL)


def test_no_step_throws_a_lost_game_away_while_its_results_show(minerva):
    play = minerva(WALL)
    play.click((2, 2))
    game = play.game
    play.key("f8", "space", "return")
    assert play.game == game
    assert play.app.panels.note.title == "Replay"


@pytest.mark.parametrize(
    ("key", "title"), [("f8", "Last Game"), ("f6", "What went wrong"), ("shift+f6", "Review"), ("f9", "Replay")]
)
def test_the_last_game_outlasts_a_new_deal_until_the_next_first_move(either, key, title):
    play = either(seed=1)
    play.lose()
    lost = play.record
    play.key("f3", key)
    play.wait(100)
    assert title_of_note(play).startswith(title)
    assert key == "f8" or play.referee.shown_record is lost
    play.key("escape")
    assert play.referee.is_playing
    play.mark(play.game.field.mines.nth(0))
    play.key("f3", key)
    assert title_of_note(play) is None


@pytest.mark.parametrize("button", ["Why?", "Review", "Replay"])
def test_the_panel_comes_back_when_what_it_opened_is_closed(either, button):
    play = either(seed=1)
    play.lose()
    play.key("f8")
    play.click(play.note_button(button))
    play.wait(100)
    assert title_of_note(play) != "Last Game"
    play.key("escape")
    assert title_of_note(play) == "Last Game"


def test_it_opens_by_itself_only_after_a_classic_game_that_is_not_zoomed(either):
    for options, title in [
        ({}, None),
        ({"classic": BEGINNER}, "Last Game"),
        ({"classic": BEGINNER, "zoom": True}, None),
    ]:
        play = either(seed=1, **options)
        play.lose()
        assert title_of_note(play) == title


def test_a_panel_that_opened_by_itself_lets_a_step_start_the_next_game(minerva):
    play = minerva(seed=1, classic=BEGINNER)
    play.lose()
    play.wait(1000)
    play.click((4, 4))
    assert play.referee.is_playing
    assert title_of_note(play) is None


def test_a_click_that_was_meant_for_the_field_presses_no_button(either):
    play = either(seed=1, classic=BEGINNER)
    play.lose()
    play.click(play.note_button("Replay"))
    assert title_of_note(play) == "Last Game"
    play.wait(1000)
    play.click(play.note_button("Replay"))
    assert title_of_note(play) == "Replay"


def test_a_classic_win_is_praised_with_its_place_in_the_top_ten(either):
    play = either(seed=1, classic=BEGINNER)
    clear(play, 5000)
    assert play.caption == "Cleared in 5.000 s, your first win!"
    clear(play, 90_000)
    assert play.caption == "Cleared in 90.000 s, your 2nd best!"
    assert "2nd place" in play.app.panels.note.text
    assert "score" not in play.app.panels.note.text
    play.wait(1000)
    play.click(play.note_button("Top ten"))
    assert "2nd place!" in play.words


def test_the_coach_is_mentioned_once_after_the_first_loss_and_never_while_the_player_thinks(either):
    play = either(seed=1)
    play.lose()
    play.key("f3")
    assert "F4" in play.caption
    play.mark(play.game.field.mines.nth(0))
    for _ in range(8):
        play.wait(5000)
        assert "F4" not in play.caption
    restarted = either(seed=1)
    restarted.lose()
    restarted.key("f3")
    assert "F4" not in restarted.caption


def test_the_extras_menu_has_at_most_twelve_items(either):
    (extras,) = (menu for menu in either().app.menus() if menu.label == "Extras")
    assert len([item for item in extras.items if item.label]) <= 12
