"""Helpers for tests of two games in one window."""

from retro_minefield.screen.events import WindowEvent
from tests.driver import Driver
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver


class MinefieldInFront(MinefieldDriver):
    """Drives the Minefield that a window has switched to."""

    def __init__(self, window, now):
        Driver.__init__(self, window.front)
        self.now = now
        self.workbench = self.app.ui


class MinervaInFront(MinervaDriver):
    """Drives the Minerva that a window has switched to."""

    def __init__(self, window, now):
        Driver.__init__(self, window.front)
        self.now = now
        self.desktop = self.app.ui
        self.pointer_obeys = True
        self.beeps = []


def switch(window, driver, game):
    driver.menu("Extras", f"Play {game.title}")
    window.handle(WindowEvent.POINTER_LEFT, driver.now)
    assert window.title == game.title
