"""Each game from start to finish in a real window, and then its next start."""

import pytest

from tests.host.helpers import MINERVA, assert_history_shows_both_games, win_and_then_lose

pytestmark = pytest.mark.window
SEED = 1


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
