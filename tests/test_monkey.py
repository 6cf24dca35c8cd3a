import sys

import pytest

from tools.monkey.games import MinefieldMonkey, MinervaMonkey
from tools.monkey.kills import kill_during_saves
from tools.monkey.resumes import kill_during_play


@pytest.mark.parametrize("kind", [MinefieldMonkey, MinervaMonkey])
def test_random_events_reach_every_menu_and_dialog_and_break_nothing(kind, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkey = kind(home, seed=1)
    for events in range(20_000, 120_001, 5000):
        monkey.run(events)
        if not monkey.missed():
            break
    assert monkey.missed() == set()


def test_a_kill_during_saves_leaves_every_file_whole(home):
    kills_in_a_write = kill_during_saves(home, times=12, seed=1)
    assert kills_in_a_write > 0
    assert {"minefield.prefs", "minerva.def", "minerva.hof", "minerva.pal"} <= {path.name for path in home.iterdir()}
    assert not list(home.glob("*.kept-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_kill_during_play_loses_no_game_and_no_score(home):
    tally = kill_during_play(home, times=20, seed=1)
    assert tally.resumed > 0
    assert tally.finished > 0
    assert tally.scores > 0
