"""Sends beeps to a process of their own.

Loading pyglet's sound takes a third of a second, and without a device it floods standard error or worse.
In another process it can delay no click, print nothing and crash nothing.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from retro_minefield.files import onefile
from retro_minefield.screen.program import Beep

_BEEPER_SCRIPT = Path(__file__).with_name("beeper.py")


def _beeper_command() -> list[str]:
    if onefile.is_running():
        # This copy of the program uses the files that are already unpacked, so it starts as fast as a script.
        return [sys.executable, onefile.BEEPER_ARGUMENT]
    # -B writes no bytecode, and -P keeps this folder's modules from hiding others of the same name.
    return [sys.executable, "-B", "-P", str(_BEEPER_SCRIPT)]


class SpeakerProcess:
    """Starts `beeper.py` and feeds it from a thread. If that process ends, later beeps are dropped in silence."""

    def __init__(self) -> None:
        self._beeps: SimpleQueue[Beep] = SimpleQueue()
        self._thread = Thread(target=self._feed_beeper, daemon=True)
        self._thread.start()

    def play(self, beep: Beep) -> None:
        if self._thread.is_alive():
            self._beeps.put(beep)

    def _feed_beeper(self) -> None:
        """Writes each beep as a line. The beeper ends when this process does, because its input then closes."""
        command = _beeper_command()
        nowhere = subprocess.DEVNULL
        with (
            suppress(OSError),
            subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere) as beeper,
        ):
            while beeper.stdin:
                pitches = self._beeps.get().pitches
                line = " ".join(str(pitch) for pitch in pitches) + "\n"
                beeper.stdin.write(line.encode())
