"""Starts the spy in a real window, and reads what it has seen."""

import json
import sys

from retro_minefield.screen import events
from tests.desktop import until
from tests.host.spy import LOG

SPY = (sys.executable, "-m", "tests.host.spy")


def start_spy(screen, command=SPY):
    screen.start(command=command, title="Spy")
    screen.move(100, 100)
    screen.focus()


def seen(screen, kind):
    """Returns the events of that class that the spy has had."""
    log = screen.folder / LOG
    text = log.read_text() if log.exists() else ""
    *whole_lines, _ = text.split("\n")
    found = [fields for name, *fields in map(json.loads, whole_lines) if name == kind.__name__]
    if kind is events.WindowEvent:
        return [kind[name] for (name,) in found]
    return [kind(*fields) for fields in found]


def forget_events(screen):
    (screen.folder / LOG).unlink(missing_ok=True)


def catch_up(screen):
    """Waits until the spy has had all the input so far, by sending one more key."""
    last_key = events.KeyDown("f7")
    count = seen(screen, events.KeyDown).count(last_key)
    screen.key("F7")

    def has_arrived():
        assert screen.program.poll() is None, screen.program.stderr.read()
        return seen(screen, events.KeyDown).count(last_key) > count

    until(has_arrived, "the last key")


def toggle_fullscreen(screen, new_size):
    screen.key("F11")
    screen.wait_for_frame("Spy", new_size)
    screen.focus()
