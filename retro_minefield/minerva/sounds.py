"""Minerva's sounds. Each is a run of short beeps, as from a PC speaker, given by their pitches in hertz."""

from retro_minefield.field.entries import Action
from retro_minefield.screen.program import Beep, Request

WARM_UP = Beep(())
"""A silent sound, which gets the speaker ready before the first click."""
REFUSED = Beep((196, 147))
"""A click on an open number could neither open nor flag its neighbours."""
FOUND = Beep((1047, 1319, 1568))
"""The hint has found a safe square."""
LOST = Beep((330, 98, 247, 87, 185, 78, 139, 69, 104, 62, 78, 55))
WON = Beep((523, 523, 523, 659, 659, 659, 784, 784, 784, 1047, 1047, 1047, 1047, 1047))
MOVE_SOUNDS = {
    Action.OPEN: Beep((880,)),
    Action.OPEN_AROUND: Beep((880, 1175)),
    Action.MARK: Beep((1319,)),
    Action.FLAG: Beep((1319,)),
    Action.FLAG_AROUND: Beep((1319, 1568)),
    Action.HINT: Beep((587,)),
    Action.TELEPORT: Beep((440, 880, 1760, 3520)),
    Action.MOVE_MINE: Beep((147, 294, 147)),
}
"""The sound of each move of the player, and of each strike of a hazard."""


class SoundQueue:
    """Adds sounds to the list of requests that the host window carries out, unless the sound is switched off."""

    def __init__(self, requests: list[Request], *, on: bool) -> None:
        self._requests = requests
        self.on = on

    def beep(self, sound: Beep) -> None:
        if self.on:
            self._requests.append(sound)
