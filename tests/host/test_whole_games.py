"""Each game from start to finish in a real window, and then its next start."""

import pytest

from retro_minefield.records.history import History
from tests.desktop import as_shown
from tests.host.helpers import MINERVA, Mirror, wait_for_games

pytestmark = pytest.mark.window
SEED = 1


def win_and_then_lose(screen, twin, home, new_game):
    mirror = Mirror(twin)
    twin.win()
    mirror.replay(screen)
    wait_for_games(home, 1)
    new_game()
    twin.lose()
    mirror.replay(screen)
    wait_for_games(home, 2)


def assert_history_shows_both_games(screen, twin, home):
    games = History(home).all_games()
    assert sorted(game.won for game in games) == [False, True]
    mirror = Mirror(twin)
    twin.menu("Extras", "History...")
    mirror.replay(screen)
    screen.wait_for_picture(as_shown(twin))


def test_minefield_is_won_and_lost_and_the_next_start_has_both_games(desktop, minefield, home):
    screen = desktop()
    twin = minefield(seed=SEED, read_only=True)
    screen.start("--seed", SEED)
    win_and_then_lose(screen, twin, home, new_game=lambda: twin.click(twin.app.window.face))
    screen.key("ctrl+q")
    screen.wait_for_exit()

    twin = minefield(seed=SEED)
    screen.start("--seed", SEED)
    assert_history_shows_both_games(screen, twin, home)


def test_minerva_is_won_and_lost_and_the_next_start_has_both_games(desktop, minerva, home):
    screen = desktop()
    twin = minerva(seed=SEED, read_only=True, sound=False)
    screen.start("--seed", SEED, "-q", command=MINERVA, title="Minerva")
    win_and_then_lose(screen, twin, home, new_game=lambda: twin.menu("Game", "New Game"))
    screen.key("alt+g", "q")
    screen.wait_for_exit()

    twin = minerva(seed=SEED, sound=False)
    screen.start("--seed", SEED, "-q", command=MINERVA, title="Minerva")
    assert_history_shows_both_games(screen, twin, home)
