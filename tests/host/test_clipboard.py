"""The real clipboard, and a real drop."""

import pytest

from retro_minefield.screen.events import Pasted
from tests.desktop import as_shown, need_programs, until
from tests.host.spy import COPIED_TEXT
from tests.host.spying import seen, start_spy, toggle_fullscreen

pytestmark = pytest.mark.window
BOARD = "||💣||||2️⃣||||1️⃣||\n||1️⃣||||2️⃣||||💣||"


XCLIP = ("xclip", "-selection", "clipboard")


def started(desktop):
    screen = desktop()
    screen.start("--scale", 1)
    screen.move(5, 500)
    screen.focus()
    return screen


def clipboard(screen):
    return screen.run(*XCLIP, "-o")


def shows_the_board(screen, twin):
    twin.send(Pasted(BOARD))
    screen.wait_for_picture(as_shown(twin), (100, 100, 540, 440))


def test_a_board_is_pasted_from_another_program_and_its_position_is_copied_to_one(desktop, minefield):
    need_programs("xclip")
    screen = started(desktop)
    (screen.folder / "board").write_text(BOARD, "utf-8")
    with screen.running(*XCLIP, "-quiet", screen.folder / "board"):
        until(lambda: clipboard(screen), "the clipboard")
        screen.key("ctrl+v")
        shows_the_board(screen, minefield())
    screen.key("F10", "Left", "Up", "Up", "Return", "Tab", "Tab", "Return")
    until(lambda: clipboard(screen) == "3x2x2\nHHH\nHHH\n", "the position")


def test_our_copy_outlives_a_switch_to_the_full_screen_and_then_gives_way_to_a_newer_copy(desktop):
    need_programs("xclip")
    screen = desktop()
    start_spy(screen)

    def paste():
        count = len(seen(screen, Pasted))
        screen.key("F2")
        return until(lambda: seen(screen, Pasted)[count:], "the paste")[0].text

    screen.key("F1")
    until(lambda: clipboard(screen) == COPIED_TEXT, "our copy")
    toggle_fullscreen(screen, (800, 600))
    after_the_switch = clipboard(screen)
    assert paste() == COPIED_TEXT

    (screen.folder / "newer").write_text("newer text")
    with screen.running(*XCLIP, "-quiet", screen.folder / "newer"):
        until(lambda: clipboard(screen) == "newer text", "the newer copy")
        assert paste() == "newer text"
    assert after_the_switch == COPIED_TEXT


def test_a_board_is_dropped_on_the_window(desktop, minefield):
    xlib = pytest.importorskip("Xlib.display")
    from Xlib.protocol import event

    screen = started(desktop)
    path = screen.folder / "a board ä.txt"
    path.write_text(BOARD, "utf-8")
    display = xlib.Display(screen.display)
    atom = display.intern_atom
    source = display.screen().root.create_window(0, 0, 1, 1, 0, 0)
    target = display.create_resource_object("window", int(screen.window))

    def send(kind, *data):
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *data])))
        display.flush()

    def next_event(kind):
        def take():
            if not display.pending_events():
                return None
            taken = display.next_event()
            return taken if isinstance(taken, kind) else None

        return until(take, kind.__name__)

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
