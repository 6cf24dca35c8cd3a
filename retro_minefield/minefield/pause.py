"""Pausing Minefield: by the player's wish, or because the game has gone out of sight."""

from retro_minefield.field.grid import Square
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import Click


class Pause:
    """Pauses and unpauses the referee. A pause that the player asked for lasts until the player ends it."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._is_wanted = False

    def toggle(self) -> None:
        """Begin or end a pause, because the player has pressed its key."""
        if self._referee.is_paused:
            self._referee.unpause()
        else:
            self._referee.pause()
        self._is_wanted = self._referee.is_paused

    def click(self, click: Click, square: Square | None) -> None:
        """Pass a click on the field to the referee. During a pause, a click that would open a square only ends it."""
        if not self._referee.is_paused:
            self._referee.click(click, square)
        elif click is Click.OPEN and square:
            self.toggle()

    def show_game(self) -> None:
        """Go on because the game can be seen again, unless the player has paused it."""
        if not self._is_wanted:
            self._referee.unpause()

    def on_play(self) -> None:
        """Forget the player's pause, because play has gone on or another game has begun."""
        self._is_wanted = False
