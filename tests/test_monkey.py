"""Short runs of the stress tests in tools/monkey: random events, and kills during saves and during play."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

import pytest

from tools.monkey.games import MinefieldMonkey, MinervaMonkey
from tools.monkey.kills import kill_during_saves
from tools.monkey.resumes import kill_during_play


@pytest.fixture(params=[MinefieldMonkey, MinervaMonkey])
def monkey(request, home, tmp_path, monkeypatch):
    """A monkey that does the same in every run, because the drills and the names of saved games are seeded too."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.urandom", Random(1).randbytes)
    monkeypatch.setattr("retro_minefield.app.extras.school.visits.Random", lambda seed: Random(1))
    return request.param(home, seed=1)


def test_a_few_random_events_break_nothing(monkey):
    missed_at_first = monkey.missed()
    monkey.run(2000)
    assert len(monkey.missed()) < len(missed_at_first) / 2


@pytest.mark.slow
def test_random_events_reach_every_menu_and_dialog_and_break_nothing(monkey):
    for events in range(20_000, 120_001, 5000):
        monkey.run(events)
        if not monkey.missed():
            break
    assert monkey.missed() == set()


@pytest.mark.parametrize("times", [4, pytest.param(12, marks=pytest.mark.slow)])
def test_a_kill_during_saves_leaves_every_file_whole(home, times):
    kills_in_a_write = kill_during_saves(home, times, seed=1)
    assert kills_in_a_write > 0
    assert {"minefield.prefs", "minerva.def", "minerva.hof", "minerva.pal"} <= {path.name for path in home.iterdir()}
    assert not list(home.glob("*.kept-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_kill_during_play_loses_no_game_and_no_score(home):
    # The kills run in a new process, because a worker of pytest-xdist has threads and so cannot fork safely.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        summary = pool.submit(kill_during_play, home, times=20, seed=1).result()
    assert summary.resumed > 0
    assert summary.finished > 0
    assert summary.scores > 0
