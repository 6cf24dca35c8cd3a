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

from retro_minefield.screen.program import Beep

_PLAYER = Path(__file__).with_name("beeper.py")


class Speaker:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Beep] = SimpleQueue()
        self._thread = Thread(target=self._feed, daemon=True)
        self._thread.start()

    def play(self, beep: Beep) -> None:
        if self._thread.is_alive():
            self._queue.put(beep)

    def _feed(self) -> None:
        """The player ends when this process does, because its input then closes."""
        command, quiet = [sys.executable, "-BP", str(_PLAYER)], subprocess.DEVNULL
        with (
            suppress(OSError),
            subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as player,
        ):
            while player.stdin:
                player.stdin.write(f"{' '.join(map(str, self._queue.get().pitches))}\n".encode())
