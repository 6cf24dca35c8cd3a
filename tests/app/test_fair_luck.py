"""Fair games in the window: what a loss shows, resuming, and what is said when a game cannot be Fair."""

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.luck import Luck
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.records.history import History
from retro_minefield.school.coach import Coach
from retro_minefield.screen.events import WindowEvent
from tests.app.coaching import read_advice


def odds_of(play):
    return Coach(play.game, (0, 0)).odds


def uncertain_squares(play):
    return sorted(square for square, chance in odds_of(play).chances.items() if 0 < chance < 1)


def guess_until_a_square_is_safe(play):
    """Guess at real mines, so that each guess after the first click has to lay the mines again."""
    while not odds_of(play).safe:
        play.click(next(square for square in uncertain_squares(play) if square in play.game.field.mines))


def ticked(play):
    return {square for square, kind in play.field.state.highlights.items() if kind is Highlight.SAFE}


@pytest.mark.parametrize("classic", [None, CLASSIC["Expert"]])
def test_a_loss_shows_the_move_that_was_there_by_itself_and_its_reason_on_request(either, classic):
    play = either(luck=Luck.FAIR, classic=classic)
    guess_until_a_square_is_safe(play)
    safe = odds_of(play).safe
    guess = next(square for square in uncertain_squares(play) if square not in play.game.field.mines)
    play.click(guess)
    assert play.game.fatal == guess
    assert "certainly safe. In a Fair game, a guess that you do not need always loses." in play.app.panels.note.text
    assert set() < ticked(play) <= safe
    assert {play.field.state.tile(square) for square in ticked(play)} == {Tile.COVERED}
    assert play.field.enabled

    missed_move = ticked(play)
    play.key("f6")
    assert "always loses" in play.app.panels.note.text
    assert "%" not in play.app.panels.note.text, "the rule decided, and not the odds"
    assert ticked(play) == missed_move


def test_after_opening_a_mine_that_could_be_proved_the_safe_square_is_proved_too(minerva):
    play = minerva(seed=1, luck=Luck.FAIR, classic=CLASSIC["Expert"])
    guess_until_a_square_is_safe(play)
    while not odds_of(play).mines:
        play.click(min(odds_of(play).safe))
    play.click(min(odds_of(play).mines))
    assert "certainly safe. You could have known that your square was a mine." in play.app.panels.note.text
    missed_move = ticked(play)
    assert "certainly safe." in read_advice(play, "f6")
    assert ticked(play) >= missed_move


def test_a_resumed_game_has_its_last_mines_stays_fair_and_enters_the_history_whole(either, home):
    play = either(seed=3, luck=Luck.FAIR, classic=CLASSIC["Expert"])
    guess_until_a_square_is_safe(play)
    assert any(entry.mines for entry in play.record.entries)
    mines = play.game.field.mines
    play.send(WindowEvent.CLOSED)

    play = either(luck=Luck.AS_DEALT)
    play.app.resume()
    play.frame()
    assert play.game.field.mines == mines
    play.click(next(square for square in uncertain_squares(play) if square not in mines))
    assert play.game.fatal
    (filed,) = History(home).all_games()
    assert History(home).record(filed.id) == play.record


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("minerva", {"hazards": (Hazard.DETECTOR,)}, "detector"),
        ("minerva", {"hazards": (Hazard.JUMPING_MINES,)}, "jumping"),
        ("minefield", {"level": Level.CUSTOM, "custom": Setup(65, 64, 500)}, "4,096 squares"),
    ],
)
def test_a_game_that_cannot_be_fair_is_dealt_by_chance_and_the_player_is_told_why(request, game, options, cause):
    play = request.getfixturevalue(game)(luck=Luck.FAIR, **options)
    play.frame()
    assert cause in play.words
    assert "Fair is now off" in play.words
    assert play.record.deal.luck is Luck.AS_DEALT
