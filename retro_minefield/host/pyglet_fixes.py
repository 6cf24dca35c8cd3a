"""What the host needs mended in pyglet 2.1, with the behaviour of a platform that needs no mending.

Each platform overrides some of this in its own `pyglet_fixes_` module. Only these modules may touch pyglet's
internals, and each override names the bug that it mends. `tests/host/test_pyglet_internals.py` lists those internals.
"""

from collections.abc import Callable

from pyglet.display.base import Screen
from pyglet.window import BaseWindow, Window

from retro_minefield.host.keyboard import KeyboardInput
from retro_minefield.screen.geometry import Point, Size


class PygletFixes:
    """The operations that pyglet gets wrong, or lacks, on at least one platform."""

    window_class: Callable[..., BaseWindow] = Window
    no_opengl_errors: tuple[type[Exception], ...] = ()
    """The platform's own exceptions that mean that the display has no usable OpenGL."""
    mouse_y_of_bottom_row = 0
    loop_interval: float | None = None
    """The argument for `pyglet.app.run`. None lets the loop sleep until something happens."""

    def connect_to_display(self) -> None:
        """Raises `DisplayError` if there is no display. This is called before any other method."""

    def work_area(self, room: Size) -> Size:
        """Returns the part of that room that the desktop's panels leave free, where the desktop tells."""
        return room

    def disable_automatic_drawing(self, window: BaseWindow) -> None:
        """Bug: pyglet draws by itself during a resize on some systems, and then flips to an empty buffer."""
        window.draw = lambda dt: None  # type: ignore[method-assign]

    def prepare_loop(self, *, on_forced_quit: Callable[[], None], on_display_lost: Callable[[], None]) -> None:
        """Arranges a last call for the endings that pyglet does not report. `on_display_lost` must not return."""

    def keyboard_listener(self, keyboard: KeyboardInput) -> object:
        """Returns the object that takes the window's key and text events for that keyboard."""
        return keyboard

    def forget_pressed_keys(self, window: BaseWindow) -> None:
        """Makes pyglet treat every key as released."""

    def wheel_right_and_down(self, scroll_x: float, scroll_y: float) -> tuple[float, float]:
        """Converts the distances of `on_mouse_scroll` to notches to the right and downwards."""
        return scroll_x, -scroll_y

    def pixels_per_point(self, window: BaseWindow) -> float:
        """Returns the ratio between the sizes that the window reports and the sizes that it is told."""
        return 1

    def window_origin(self, window: BaseWindow) -> Point:
        """Returns the window's upper left corner, in the coordinates that screens have."""
        return Point(*window.get_location())

    def enter_fullscreen(self, window: BaseWindow, screen: Screen) -> None:
        window.set_fullscreen(True, screen=screen)
