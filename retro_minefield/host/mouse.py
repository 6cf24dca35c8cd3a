"""Turns pyglet's mouse events into the project's events."""

import math
from collections.abc import Callable
from time import monotonic

from pyglet.window import mouse

from retro_minefield.host.keyboard import KeyboardInput, is_ctrl_held, is_shift_held
from retro_minefield.host.pyglet_fixes import PygletFixes
from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, MouseButton, PointerMoved, Wheel, WindowEvent
from retro_minefield.screen.geometry import Point

_BUTTONS = {mouse.LEFT: MouseButton.LEFT, mouse.RIGHT: MouseButton.RIGHT, mouse.MIDDLE: MouseButton.MIDDLE}
_RAISING_SECONDS = 0.15
"""A click and a change of focus that are closer together than this belong together."""


class MouseInput:
    """Sends the pointer, the buttons and the wheel. The `on_` methods are pyglet's event handlers.

    The click that brings the window to the front is dropped, so that it cannot open a mine.
    """

    def __init__(
        self,
        send: Callable[[Event], None],
        to_screen: Callable[[float, float], Point],
        keyboard: KeyboardInput,
        fixes: PygletFixes,
    ) -> None:
        self._send = send
        self._to_screen = to_screen
        self._keyboard = keyboard
        self._fixes = fixes
        self._position: tuple[float, float] | None = None
        self._unsent_notches_right = 0.0
        self._unsent_notches_down = 0.0
        self._behind_since = 0.0
        self._drop_click_until = 0.0

    def point(self) -> Point | None:
        """Returns the program's pixel under the pointer, or None while the pointer is outside the window."""
        if self._position is None:
            return None
        return self._to_screen(*self._position)

    def went_behind(self) -> None:
        self._behind_since = monotonic()
        self._drop_click_until = math.inf

    def came_to_front(self) -> None:
        """Notes that the window has the focus, which systems report just before or just after the raising click.

        Some systems also take the focus away for an instant at an ordinary click. That click must not be dropped.
        """
        now = monotonic()
        awaits_click = self._drop_click_until == math.inf
        was_really_behind = now - self._behind_since > _RAISING_SECONDS
        self._drop_click_until = now + _RAISING_SECONDS if awaits_click and was_really_behind else 0

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._send(PointerMoved(self._move_to(x, y)))

    def on_mouse_enter(self, x: float, y: float) -> None:
        self.on_mouse_motion(x, y, 0, 0)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self._position = None
        self._send(WindowEvent.POINTER_LEFT)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        only_raises_window = monotonic() < self._drop_click_until
        self._drop_click_until = 0
        if button in _BUTTONS and not only_raises_window:
            point = self._move_to(x, y)
            self._send(ButtonDown(_BUTTONS[button], point, is_shift_held(modifiers), is_ctrl_held(modifiers)))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._send(ButtonUp(_BUTTONS[button], self._move_to(x, y)))

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        """Sends whole notches, and saves up the fractions that a trackpad gives. Shift turns the wheel sideways."""
        right, down = self._fixes.wheel_right_and_down(scroll_x, scroll_y)
        if self._keyboard.is_shift_down:
            right += down
            down = 0
        self._unsent_notches_right, whole_right = math.modf(self._unsent_notches_right + right)
        self._unsent_notches_down, whole_down = math.modf(self._unsent_notches_down + down)
        self._send(Wheel(int(whole_right), int(whole_down)))

    def _move_to(self, x: float, y: float) -> Point:
        self._position = (x, y)
        return self._to_screen(x, y)
