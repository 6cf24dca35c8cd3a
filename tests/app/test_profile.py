"""The games in one window share one profile."""

import pytest

from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.registry import MINEFIELD, MINERVA
from retro_minefield.screen.events import WindowEvent
from tests.app.switching import MinervaInFront, switch


@pytest.mark.parametrize("turned_on", [True, False], ids=["turned on", "turned off"])
def test_save_enable_reaches_a_minerva_that_has_already_been_visited(minefield, home, turned_on):
    amiga = minefield(save_enable=not turned_on)
    window = GameSwitcher(amiga.app)
    switch(window, amiga, MINERVA)
    dos = MinervaInFront(window, amiga.now)
    switch(window, dos, MINEFIELD)
    amiga.shortcut("p")
    amiga.click("Save enable")
    amiga.click("Use")
    switch(window, amiga, MINERVA)
    dos.set_record("Aino", 5)
    dos.key("l")
    window.handle(WindowEvent.CLOSED, dos.now)
    written = {path.name for path in home.glob("*") if not path.name.startswith(".")}
    if turned_on:
        assert {"history.sqlite", "minerva.hof", "minerva.def"} <= written
    else:
        assert not written


def test_odds_turned_on_in_one_game_do_not_cost_the_waiting_game_its_score(minefield):
    amiga = minefield()
    amiga.mark((0, 0))
    window = GameSwitcher(amiga.app)
    switch(window, amiga, MINERVA)
    dos = MinervaInFront(window, amiga.now)
    dos.key("f5", "escape")
    switch(window, dos, MINEFIELD)
    amiga.frame()
    assert amiga.record.scorable
    assert not amiga.app.odds.is_on
