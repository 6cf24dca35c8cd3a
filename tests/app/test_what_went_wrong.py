"""What Went Wrong (F6), which explains a loss from what the player could see before the fatal move."""

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.tiles import Face
from tests.app.coaching import opened, read_advice
from tests.fields import WALL


@pytest.mark.parametrize(
    ("board", "fatal", "verdict"),
    [
        (WALL, (2, 2), "You could have known that this square was a mine. This pattern is called"),
        ("...* ..*. ..*. ..*. ....", (3, 0), "you did not need to guess. Your guess had a mine chance of 20.0%"),
        ("...* ....", (3, 0), "you had to guess. Your guess had a mine chance of 50.0%. No square was safer"),
        (
            "...*.. .....*",
            (3, 0),
            "you had to guess. Your guess had a mine chance of 50.0%. The safest square had 25.0%",
        ),
    ],
)
def test_what_went_wrong_judges_the_fatal_square_as_the_player_saw_it(either, board, fatal, verdict):
    play = opened(either, board)
    play.click(fatal)
    assert verdict in read_advice(play, "f6")
    assert play.field.state.tile(fatal) == Tile.COVERED
    shows_a_safe_square = Highlight.SAFE in play.field.state.highlights.values()
    assert shows_a_safe_square == ("did not need" in verdict)
    play.click((3, 1))
    play.key("escape")
    play.frame()
    assert play.field.state.tile(fatal) == Tile.FATAL


def test_what_went_wrong_points_out_the_wrong_mark_that_caused_the_loss(either):
    play = opened(either, WALL)
    play.mark((2, 0))
    play.click((2, 1))
    play.key("f6")
    assert play.app.panels.note.text.startswith("This mark was wrong, so this 1 only seemed to have all its mines")
    assert play.field.state.highlights == {
        (2, 0): Highlight.WRONG_MARK,
        (1, 0): Highlight.EVIDENCE,
        (2, 1): Highlight.OPENED_MINE,
    }


def test_when_time_ran_out_no_square_is_blamed(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(5, 5, 5, countdown=1))
    play.mark((0, 0))
    play.wait(1000)
    assert "time ran out" in read_advice(play, "f6")
    assert play.app.window.face.face is Face.GLUM


def test_a_death_by_superclick_is_put_down_to_the_flag(minerva):
    play = minerva(WALL)
    play.mark((2, 0))
    play.click((1, 0))
    assert "You opened the squares around the 1, and hit a real mine." in read_advice(play, "f6")
