"""The real window. It passes events to a program, and draws only when the picture has changed."""

import os
import signal
import sys
import time
from pathlib import Path

import pyglet
from PIL import Image
from pyglet.event import EVENT_HANDLED

from retro_minefield.host.input import Input
from retro_minefield.host.presenter import Presenter
from retro_minefield.host.speaker import Speaker
from retro_minefield.screen.events import Dropped, Event, Pasted, PointerMoved, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.program import AskForPaste, Beep, Copy, Frame, Program, Warp
from retro_minefield.screen.viewport import Viewport, first_window

_TASK_BAR = 48
"""Allowed for where the desktop does not say what it keeps for itself."""
_SETTLING_SECONDS = 0.3
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def _now() -> int:
    return time.monotonic_ns() // 1_000_000


class Host:
    """The `on_` methods are pyglet's event handlers."""

    def __init__(self, program: Program, scale: int | None, fullscreen: bool) -> None:
        self._program = program
        program.tick(_now())
        self._frame: Frame = program.frame()
        self._stale = True
        self._refresh_asked = False
        self._input = Input(self._send, self._point, self._toggle_fullscreen)
        self._status = 0
        self._active = True
        self._speaker: Speaker | None = None
        self._display = self._sized_for = program.display_size
        self._window = window = self._open_window(scale)
        self._windowed = self._size_in_points()
        self._shape = WindowShape(self._windowed, False)
        """As the program knows it, or as it was asked for."""
        self._presenter = Presenter()
        window.push_handlers(self, self._input)
        window.set_mouse_visible(False)
        if fullscreen or (program.window_shape.fullscreen and not scale):
            self._toggle_fullscreen(0)
            self._shape = self._shape._replace(fullscreen=True)
        pyglet.clock.schedule_once(self._show_icon, _SETTLING_SECONDS)
        self._ask_refresh()

    def run(self) -> int:
        """However that ends, the program is told, and so can save."""
        for name in _ENDING_SIGNALS:
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
                signal.signal(getattr(signal, name), self._on_signal)
        # pyglet's own drawing, which some systems ask for during a resize, would flip to an empty buffer.
        self._window.draw = lambda dt: None
        if sys.platform == "darwin":
            from retro_minefield.host import cocoa

            cocoa.on_quit(self._close_program)
            cocoa.free_command_h()
        try:
            # With no interval pyglet sleeps until an event, except on macOS, where it then polls every 0.1 ms.
            pyglet.app.run(1 / 60 if sys.platform == "darwin" else None)
        finally:
            self._close_program()
        self._window.close()
        return self._status

    def _close_program(self) -> None:
        if not self._program.finished:
            self._report_shape(0)
            self._program.handle(WindowEvent.CLOSED, _now())

    def _on_signal(self, number: int, frame: object) -> None:
        """It may come in the middle of anything, so it only asks the loop to stop."""
        if not self._status:
            self._status = 128 + number
            pyglet.app.exit()

    def _on_display_lost(self) -> None:
        try:
            self._close_program()
            print(f"{self._program.title}: the display has gone", file=sys.stderr, flush=True)
        finally:
            os._exit(1)

    def _open_window(self, scale: int | None) -> pyglet.window.Window:
        display, screen = self._program.display_size, pyglet.display.get_display().get_default_screen()
        usable = Size(screen.width, screen.height - _TASK_BAR)
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3, forward_compatible=True)  # type: ignore[abstract]
        kind = pyglet.window.Window
        if kind.__name__ == "XlibWindow":
            from retro_minefield.host import x11

            kind, config = x11.X11Window, x11.best_match(config, screen)
            x11.on_display_lost(self._on_display_lost)
            usable = x11.work_area(usable)
        size = first_window(display, usable, self._program.window_shape.size)
        width, height = (length * scale for length in display) if scale else size
        window = kind(width, height, self._program.title, resizable=True, vsync=False, config=config, file_drops=True)
        window.set_minimum_size(display.width // 2, display.height // 2)
        return window

    @property
    def _pixels_in_a_point(self) -> float:
        """macOS reports in pixels, but is told sizes and places in points."""
        return self._window.scale if sys.platform == "darwin" else 1

    def _size_in_points(self) -> Size:
        return Size(*(round(length / self._pixels_in_a_point) for length in self._window.get_size()))

    def _show_icon(self, dt: float) -> None:
        icons = (self._program.icon().resize((side, side), Image.Resampling.NEAREST) for side in (32, 64, 128))
        self._window.set_icon(
            *(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), -4 * icon.width) for icon in icons)
        )

    def _report_shape(self, dt: float) -> None:
        full = self._window.fullscreen
        shape = WindowShape(self._shape.size if full else self._size_in_points(), full)
        if shape != self._shape:
            self._send(shape._replace(size=None) if shape.size == self._shape.size else shape)
            self._shape = shape

    def _framebuffer(self) -> Size:
        return Size(*self._window.get_framebuffer_size())

    def _viewport(self) -> Viewport:
        frame, display = self._frame, self._program.display_size
        return Viewport.fit(self._framebuffer(), display, Size(*frame.pens.size), frame.zoom, monitor=frame.monitor)

    def _point(self, x: float, y: float) -> Point:
        bottom_row = 1 if sys.platform == "win32" else 0
        return self._viewport().to_screen(x, self._framebuffer().height - 1 - (y - bottom_row))

    def _send(self, event: Event) -> None:
        if not self._program.finished:
            self._program.handle(event, _now())
        self._ask_refresh()

    def _ask_refresh(self) -> None:
        """A burst of events is answered by one frame."""
        if not self._refresh_asked:
            self._refresh_asked = True
            pyglet.clock.unschedule(self._refresh)
            pyglet.clock.schedule_once(self._refresh, 0)

    def _refresh(self, dt: float) -> None:
        self._refresh_asked = False
        if self._program.finished:
            pyglet.app.exit()
            return
        now = _now()
        self._program.tick(now)
        old, pointed_at = self._frame, self._input.pointer and self._point(*self._input.pointer)
        self._frame = self._program.frame()
        if self._program.display_size != self._display:
            self._follow_other_game()
        if self._stale or not self._frame.same_as(old):
            self._stale = False
            self._window.switch_to()
            self._presenter.draw(self._frame, self._framebuffer(), self._viewport())
            self._window.flip()
            if self._frame.monitor and self._presenter.monitor_failed:
                self._send(WindowEvent.MONITOR_FAILED)
        if pointed_at and self._active and self._frame.zoom != old.zoom and self._frame.pens.size == old.pens.size:
            self._warp(pointed_at)  # The picture has moved under the pointer, which must stay on its square.
        self._serve_requests()
        if self._frame.pens.size != old.pens.size and self._input.pointer:
            self._send(PointerMoved(self._point(*self._input.pointer)))
        elif (wake := self._program.wake_at()) is not None and not self._refresh_asked:
            pyglet.clock.schedule_once(self._refresh, max(0, wake - now) / 1000)

    def _serve_requests(self) -> None:
        requests = self._program.requests.copy()
        self._program.requests.clear()
        for request in requests:
            if isinstance(request, Copy):
                self._window.set_clipboard_text(request.text)
            elif isinstance(request, AskForPaste):
                self._send(Pasted(self._window.get_clipboard_text()))
            elif isinstance(request, Beep):
                self._speaker = self._speaker or Speaker()
                self._speaker.play(request)
            elif isinstance(request, Warp) and self._active and self._input.pointer:
                # Only a pointer that is in our window is ours to move.
                self._warp(request.point)

    def _warp(self, point: Point) -> None:
        x, y = Box(*self._viewport().from_screen(point), 1, 1).kept_inside(Box(0, 0, *self._framebuffer())).origin
        self._window.set_mouse_position(
            int(x / self._pixels_in_a_point), int((self._framebuffer().height - y) / self._pixels_in_a_point)
        )

    def _follow_other_game(self) -> None:
        self._display = self._program.display_size
        self._window.set_caption(self._program.title)
        self._show_icon(0)
        self._fit_window_to_game()

    def _fit_window_to_game(self) -> None:
        """The games differ in height. On the full screen this waits for the window to come back."""
        if not self._window.fullscreen and self._sized_for != self._display:
            (width, height), screen = self._shape.size or self._size_in_points(), self._window.screen
            wanted = Size(width, round(height * self._display.height / self._sized_for.height))
            size = first_window(self._display, Size(screen.width, screen.height - _TASK_BAR), wanted)
            self._window.set_size(*size)
            self._shape, self._sized_for = self._shape._replace(size=size), self._display

    def _toggle_fullscreen(self, dt: float) -> None:
        """Not during the key's own event: X11 gets a new window, and pyglet would think that key still down."""
        point = self._point(*self._input.pointer) if self._input.pointer else Box(0, 0, *self._frame.pens.size).centre
        if self._window.fullscreen:
            # pyglet would remember the size itself, but on macOS it takes those pixels for points.
            self._window.set_fullscreen(False, width=self._windowed.width, height=self._windowed.height)
        else:
            self._windowed = self._size_in_points()
            self._window.set_fullscreen(True)
            self._warp(point)  # pyglet has thrown it into a corner.
        self._fit_window_to_game()
        self._let_go()
        self.on_activate()
        self.on_resize(*self._window.get_size())
        pyglet.clock.schedule_once(self._show_icon, _SETTLING_SECONDS)

    def _let_go(self) -> None:
        # On X11 a key released elsewhere would otherwise lose its next press.
        getattr(self._window, "pressed_keys", set()).clear()
        self._input.forget_keys()
        self._send(WindowEvent.FOCUS_LOST)

    def on_expose(self) -> None:
        self._stale = True
        self._ask_refresh()

    def on_resize(self, width: int, height: int) -> None:
        pyglet.clock.unschedule(self._report_shape)
        pyglet.clock.schedule_once(self._report_shape, _SETTLING_SECONDS)
        self.on_expose()

    def on_close(self) -> bool:
        self._report_shape(0)
        self._send(WindowEvent.CLOSED)
        return EVENT_HANDLED

    def on_activate(self) -> None:
        self._active = True
        self._input.came_to_front()

    def on_deactivate(self) -> None:
        self._active = False
        self._input.went_behind()
        self._let_go()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        for path in paths[:1]:
            self._send(Dropped(Path(path)))

    def on_hide(self) -> None:
        self._send(WindowEvent.MINIMISED)

    def on_show(self) -> None:
        self._send(WindowEvent.SHOWN)
