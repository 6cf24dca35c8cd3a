"""Runs a program in a window: passes it events and the time, shows its frames, and serves its requests."""

import os
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from pyglet.event import EVENT_HANDLED

from retro_minefield.host.keyboard import KeyboardInput
from retro_minefield.host.loop import MainLoop, Timer
from retro_minefield.host.mouse import MouseInput
from retro_minefield.host.presenter import Presenter
from retro_minefield.host.pyglet_fixes import PygletFixes
from retro_minefield.host.speaker import SpeakerProcess
from retro_minefield.host.window import HostWindow
from retro_minefield.screen.events import Dropped, Event, Pasted, PointerMoved, WindowEvent
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.program import AskForPaste, Beep, Copy, Frame, Program, Warp
from retro_minefield.screen.viewport import Viewport

_SETTLING_SECONDS = 0.3
"""The time that a window manager is given to finish with a new or resized window."""


def run_in_window(program: Program, fixes: PygletFixes, scale: int | None, fullscreen: bool) -> int:
    """Opens a window, runs the program in it, and returns the exit status. The window is always closed again."""
    window = HostWindow(program, fixes, scale)
    try:
        host = Host(program, window, fixes)
        if fullscreen or (program.window_shape.fullscreen and not scale):
            host.start_fullscreen()
        return host.run()
    finally:
        with suppress(Exception):  # A window that fails to close must not hide why the program ended.
            window.pyglet_window.close()


def _now() -> int:
    """Returns the time as a program takes it, in milliseconds of a monotonic clock."""
    return time.monotonic_ns() // 1_000_000


class Host:
    """Connects a program to its window. The `on_` methods are pyglet's event handlers.

    The host sleeps until an event comes or the program wants waking, and draws only when the picture has changed.
    """

    def __init__(self, program: Program, window: HostWindow, fixes: PygletFixes) -> None:
        self._program = program
        self._window = window
        self._fixes = fixes
        self._presenter = Presenter()
        self._speaker: SpeakerProcess | None = None

        program.tick(_now())
        self._frame = program.frame()
        self._display_size = program.display_size
        self._must_redraw = True
        self._is_refresh_due = False
        self._has_focus = True

        self._loop = MainLoop()
        self._refresh_timer = Timer(self._loop, self._refresh)
        self._shape_timer = Timer(self._loop, self._report_shape)
        self._icon_timer = Timer(self._loop, self._show_icon)
        self._keyboard = KeyboardInput(self._loop, self._send, self._toggle_fullscreen)
        self._mouse = MouseInput(self._send, self._to_screen, self._keyboard, fixes)
        for listener in (self, self._mouse, fixes.keyboard_listener(self._keyboard)):
            self._loop.listen(window.pyglet_window, listener)

    def start_fullscreen(self) -> None:
        """Fills the screen without telling the program, which would remember that as the player's choice."""
        self._toggle_fullscreen()
        self._window.take_shape_change()

    def run(self) -> int:
        """Runs the program and returns the exit status. Unless an exception ends it, the program gets to save."""
        self._fixes.prepare_loop(on_forced_quit=self._close_before_forced_exit, on_display_lost=self._on_display_lost)
        self._icon_timer.start(_SETTLING_SECONDS)
        self._ask_for_refresh()
        status = self._loop.run(self._fixes.loop_interval)
        self._close_program()
        return status

    # The window's events

    def on_expose(self) -> None:
        self._must_redraw = True
        self._ask_for_refresh()

    def on_resize(self, width: int, height: int) -> None:
        self._shape_timer.start(_SETTLING_SECONDS)
        self.on_expose()

    def on_close(self) -> bool:
        self._close_program()
        return EVENT_HANDLED

    def on_activate(self) -> None:
        self._has_focus = True
        self._mouse.came_to_front()

    def on_deactivate(self) -> None:
        self._has_focus = False
        self._mouse.went_behind()
        self._release_keys_and_buttons()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self._send(Dropped(Path(paths[0])))

    def on_hide(self) -> None:
        self._send(WindowEvent.MINIMISED)

    def on_show(self) -> None:
        self._send(WindowEvent.SHOWN)

    # Telling the program

    def _send(self, event: Event) -> None:
        if not self._program.finished and not self._loop.has_failed:
            self._program.handle(event, _now())
        self._ask_for_refresh()

    def _report_shape(self) -> None:
        if shape := self._window.take_shape_change():
            self._send(shape)

    def _release_keys_and_buttons(self) -> None:
        self._fixes.forget_pressed_keys(self._window.pyglet_window)
        self._keyboard.forget_keys()
        self._send(WindowEvent.FOCUS_LOST)

    def _close_program(self) -> None:
        self._report_shape()
        self._send(WindowEvent.CLOSED)

    def _close_before_forced_exit(self) -> None:
        """Lets the program save while the system is ending the process. An exception can then only be printed."""
        try:
            self._close_program()
        except Exception:
            traceback.print_exc()

    def _on_display_lost(self) -> None:
        try:
            self._close_before_forced_exit()
            print(f"{self._program.title}: the display has gone", file=sys.stderr, flush=True)
        finally:
            os._exit(1)

    # Showing the program

    def _ask_for_refresh(self) -> None:
        """Schedules one refresh, which answers a whole burst of events."""
        if not self._is_refresh_due:
            self._is_refresh_due = True
            self._refresh_timer.start(0)

    def _refresh(self) -> None:
        """Lets the program catch up with the time, shows its frame, and schedules the next refresh."""
        self._is_refresh_due = False
        if self._program.finished:
            self._loop.stop()
            return
        now = _now()
        self._program.tick(now)
        old_frame = self._frame
        old_point = self._mouse.point()
        self._frame = self._program.frame()
        if self._program.display_size != self._display_size:
            self._follow_other_game()
        if self._must_redraw or not self._frame.same_as(old_frame):
            self._draw()
        if old_point is not None:
            self._follow_moved_picture(old_frame, old_point)
        self._serve_requests()
        wake_at = self._program.wake_at()
        if wake_at is not None and not self._is_refresh_due:
            self._refresh_timer.start(max(0, wake_at - now) / 1000)

    def _draw(self) -> None:
        self._must_redraw = False
        self._window.pyglet_window.switch_to()
        self._presenter.draw(self._frame, self._window.size_in_pixels(), self._viewport())
        self._window.pyglet_window.flip()
        if self._frame.monitor and self._presenter.monitor_failed:
            self._send(WindowEvent.MONITOR_FAILED)

    def _follow_moved_picture(self, old_frame: Frame, old_point: Point) -> None:
        """Keeps the program and the pointer in step when the picture has changed under a pointer that is still."""
        if self._frame.pens.size != old_frame.pens.size:
            self._send(PointerMoved(self._mouse.point() or old_point))
        elif self._frame.zoom != old_frame.zoom and self._owns_pointer():
            self._move_pointer(old_point)  # The pointer must stay on its square.

    def _serve_requests(self) -> None:
        requests = self._program.requests.copy()
        self._program.requests.clear()
        for request in requests:
            if isinstance(request, Copy):
                self._window.pyglet_window.set_clipboard_text(request.text)
            elif isinstance(request, AskForPaste):
                self._send(Pasted(self._window.pyglet_window.get_clipboard_text()))
            elif isinstance(request, Beep):
                self._speaker = self._speaker or SpeakerProcess()
                self._speaker.play(request)
            elif isinstance(request, Warp) and self._owns_pointer():
                self._move_pointer(request.point)

    def _show_icon(self) -> None:
        self._window.show_icon(self._program.icon())

    def _follow_other_game(self) -> None:
        self._display_size = self._program.display_size
        self._window.pyglet_window.set_caption(self._program.title)
        self._show_icon()
        self._window.fit_to(self._display_size)

    def _toggle_fullscreen(self) -> None:
        if self._window.is_fullscreen:
            self._window.leave_fullscreen()
            self._window.fit_to(self._display_size)
        else:
            point = self._mouse.point() or Box(0, 0, *self._frame.pens.size).centre
            self._window.enter_fullscreen()
            self._move_pointer(point)  # pyglet has put the pointer in a corner.
        # Some systems have now made a new window, and do not report what became of the old one.
        self._release_keys_and_buttons()
        self.on_activate()
        self.on_resize(*self._window.size_in_pixels())
        self._icon_timer.start(_SETTLING_SECONDS)

    # Between the window's pixels and the program's

    def _viewport(self) -> Viewport:
        return Viewport.fit(
            self._window.size_in_pixels(),
            self._program.display_size,
            Size(*self._frame.pens.size),
            self._frame.zoom,
            monitor=self._frame.monitor,
        )

    def _to_screen(self, mouse_x: float, mouse_y: float) -> Point:
        return self._viewport().to_screen(mouse_x, self._window.row_from_top(mouse_y))

    def _owns_pointer(self) -> bool:
        """Tells whether the pointer may be moved, which is only while it is in the window that has the focus."""
        return self._has_focus and self._mouse.point() is not None

    def _move_pointer(self, point: Point) -> None:
        self._window.move_pointer(Point(*self._viewport().from_screen(point)))
