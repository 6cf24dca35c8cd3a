"""The results of a finished game (F8): its figures, and the buttons that play or save its field."""

from tests.driver import mines_in
from tests.fields import WALL


def test_results_give_the_time_to_the_millisecond_3bv_and_clicks(minerva):
    play = minerva(WALL)
    play.mark((2, 1))
    play.wait(2500)
    for square in play.safe_squares():
        play.click(square)
    play.key("f8")
    assert play.app.panels.note.text.splitlines() == [
        "Time: 2.500 s   Clicks: 8",
        "3BV: 8   3BV/s: 3.20",
        "Not in a score table: a known field.",
    ]


def test_after_a_loss_the_rate_counts_only_what_was_cleared(minefield):
    play = minefield(WALL)
    play.click((0, 0))
    play.wait(4000)
    play.click((2, 2))
    play.key("f8")
    assert play.app.panels.note.text.endswith("3BV: 1 of 8   3BV/s: 0.25")


def test_the_same_field_again_keeps_the_mine_that_a_safe_start_moved(minefield):
    play = minefield()
    play.click(play.game.field.mines.nth(0))
    play.lose()
    mines = play.game.field.mines
    play.key("f8")
    play.click(play.note_button("Play again"))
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
