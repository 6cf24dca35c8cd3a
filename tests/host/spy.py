"""A program that only notes the events that it gets. Run as a module, it opens a real window.

F1 copies `COPIED_TEXT`, and F2 pastes. The keys of `FAILING_METHODS` make one of its methods raise.
"""

import json
import sys
from pathlib import Path

from PIL import Image

from retro_minefield.host.launch import play
from retro_minefield.screen.events import KeyDown, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import AskForPaste, Copy, Frame

COPIED_TEXT = "copied by the spy"
FAILING_METHODS = {"f3": "handle", "f4": "tick", "f5": "frame"}
STATUS_AFTER_PLANTED_ERROR = 42
LOG = "seen"


class Spy:
    """The least that a host needs of a program, with a list of its events."""

    title = "Spy"
    display_size = Size(640, 480)
    window_shape = WindowShape(None, False)

    def __init__(self):
        self.finished = False
        self.requests = []
        self.events = []
        self.failing_method = None
        # The host expects an ImportError of its own while it starts, and must not take this for it.
        self.error = ImportError('Library "GL" not found.')

    def icon(self):
        return Image.new("RGBA", (32, 32))

    def handle(self, event, now):
        self.note(event)
        if event == KeyDown("f1"):
            self.requests.append(Copy(COPIED_TEXT))
        elif event == KeyDown("f2"):
            self.requests.append(AskForPaste())
        elif isinstance(event, KeyDown) and event.key in FAILING_METHODS:
            self.failing_method = FAILING_METHODS[event.key]
        elif event is WindowEvent.CLOSED:
            self.finished = True
        self._fail_if("handle")

    def note(self, event):
        self.events.append(event)

    def tick(self, now):
        self._fail_if("tick")

    def wake_at(self):
        return None

    def frame(self):
        self._fail_if("frame")
        return Frame(Image.new("L", self.display_size), [(9, 9, 9)])

    def _fail_if(self, method):
        if self.failing_method == method:
            raise self.error


class SpyWithLog(Spy):
    """A spy that writes each event as a line of JSON, for a test in another process."""

    def note(self, event):
        fields = [event.name] if isinstance(event, WindowEvent) else list(event)
        with Path(LOG).open("a") as log:
            log.write(json.dumps([type(event).__name__, *fields]) + "\n")


def main(failing_method=None):
    spy = SpyWithLog()
    spy.failing_method = failing_method
    try:
        return play(spy, 1, False)
    except ImportError as error:
        if error is spy.error:
            return STATUS_AFTER_PLANTED_ERROR
        raise


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
