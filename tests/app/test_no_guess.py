"""The choice of No guessing, which deals fields that logic alone can clear, or says why it cannot."""

import pytest

from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.settings import FieldSize, Hazard, MinervaLevel
from tools.bench.players import peer_clears_without_guessing


def test_no_guess_is_chosen_in_the_menu_and_starts_from_an_open_corner(either):
    play = either()
    play.play_as("No guessing")
    play.wait(100)
    assert play.game.tile((0, 0)) == 0
    assert not play.record.scorable
    assert not play.referee.clock.running
    assert peer_clears_without_guessing(play.game.field.mines)


def test_a_long_deal_keeps_the_window_alive_shows_its_work_and_can_be_stopped(minefield):
    play = minefield(seed=1, no_guess=True, level=Level.CUSTOM, custom=Setup(100, 100, 3000))
    assert play.caption.startswith("Dealing")
    play.click((5, 5))
    assert play.app.wake_at() == play.now
    assert play.moves == []
    play.wait(2000)
    assert not play.caption.startswith("Dealing")
    assert play.game.tile((0, 0)) == 0
    play.shortcut("n")
    play.key("escape")
    assert not play.caption.startswith("Dealing")
    assert not play.app.referee.dealer.luck.no_guess


@pytest.mark.parametrize(
    ("setup", "cause"),
    [(Setup(10, 10, 60), "too dense"), (Setup(500, 100, 9), "too large"), (Setup(9, 2, 1), "none was")],
)
def test_minefield_says_when_it_cannot_deal_without_a_guess(minefield, setup, cause):
    play = minefield(no_guess=True, level=Level.CUSTOM, custom=setup)
    play.wait(2000)
    play.frame()
    assert cause in play.words
    assert "may need a guess" in play.words


@pytest.mark.parametrize(("hazard", "cause"), [(Hazard.DETECTOR, "detector"), (Hazard.JUMPING_MINES, "jumping")])
def test_minerva_says_which_hazard_rules_out_a_no_guess_field(minerva, hazard, cause):
    play = minerva(no_guess=True, hazards=(hazard,))
    assert cause in play.words
    assert not play.app.referee.dealer.luck.no_guess


def test_minerva_deals_its_hardest_setting_with_rocks(minerva):
    play = minerva(seed=1, no_guess=True, size=FieldSize.LARGE, level=MinervaLevel.IMPOSSIBLE, hazards=(Hazard.ROCKS,))
    play.wait(500)
    assert len(play.game.field.mines) == 258
    assert len(play.game.field.rocks) == 39
    assert play.desktop.idle
    assert play.game.tile((0, 0)) == 0
