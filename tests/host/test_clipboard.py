"""The real clipboard, and a real drop."""

import subprocess

import pytest

from retro_minefield.screen.events import Pasted
from tests.desktop import as_shown, need_programs, until

pytestmark = pytest.mark.window
BOARD = "||💣||||2️⃣||||1️⃣||\n||1️⃣||||2️⃣||||💣||"


def started(desktop):
    screen = desktop()
    screen.start("--scale", 1)
    screen.move(5, 500)
    screen.xdotool("windowfocus", "--sync", screen.window)
    return screen


def shows_the_board(screen, twin):
    twin.send(Pasted(BOARD))
    middle = (100, 100, 540, 440)
    until(lambda: screen.grab().crop(middle) == as_shown(twin).crop(middle), "the board")


def test_a_board_is_pasted_from_another_program_and_its_position_is_copied_to_one(desktop, minefield):
    need_programs("xclip")
    screen, twin = started(desktop), minefield()
    (screen.folder / "board").write_text(BOARD, "utf-8")
    clipboard = ["xclip", "-selection", "clipboard"]

    def read():
        return subprocess.run(
            [*clipboard, "-o"], env=screen.environment, capture_output=True, check=False
        ).stdout.decode()

    with screen.running(*clipboard, "-quiet", screen.folder / "board"):
        until(read, "the clipboard")
        screen.xdotool("key", "ctrl+v")
        shows_the_board(screen, twin)
    screen.xdotool("key", "F10", "Left", "Up", "Up", "Up", "Up", "Return", "Return")
    until(lambda: read() == "3x2x2\nHHH\nHHH\n", "the position")


def test_a_board_is_dropped_on_the_window(desktop, minefield):
    xlib = pytest.importorskip("Xlib.display")
    from Xlib.protocol import event

    screen = started(desktop)
    path = screen.folder / "a board ä.txt"
    path.write_text(BOARD, "utf-8")
    display = xlib.Display(screen.display)
    atom, source = display.intern_atom, display.screen().root.create_window(0, 0, 1, 1, 0, 0)
    target = display.create_resource_object("window", int(screen.window))

    def send(kind, *data):
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *data])))
        display.flush()

    def next_event(kind):
        return until(
            lambda: display.pending_events() and isinstance(one := display.next_event(), kind) and one, kind.__name__
        )

    source.set_selection_owner(atom("XdndSelection"), 0)
    send("XdndEnter", 5 << 24, atom("text/plain"), 0, 0)
    send("XdndDrop", 0, 0, 0, 0)
    assert next_event(event.ClientMessage).data[1][1] == 0, "what is not a file is declined"
    send("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
    send("XdndPosition", 0, 200 << 16 | 200, 0, atom("XdndActionCopy"))
    assert next_event(event.ClientMessage).client_type == atom("XdndStatus")
    send("XdndDrop", 0, 0, 0, 0)
    request = next_event(event.SelectionRequest)
    request.requestor.change_property(request.property, request.target, 8, f"{path.as_uri()}\r\n".encode())
    answer = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")}
    request.requestor.send_event(event.SelectionNotify(**answer))
    display.flush()
    assert next_event(event.ClientMessage).client_type == atom("XdndFinished")
    shows_the_board(screen, minefield())
    display.close()
