from collections.abc import Mapping, Sequence
from functools import partial

from retro_minefield.screen.events import (
    ButtonDown,
    ButtonUp,
    Event,
    KeyDown,
    MouseButton,
    PointerMoved,
    Typed,
    Wheel,
    WindowEvent,
)
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.widgets.base import Command, Control, Widget, nothing

_REPEAT_DELAY, _REPEAT_INTERVAL = 350, 50


class Panel:
    """Hands events to a tree of widgets. The first button down holds one control until it comes up.
    A control that takes buttons together gets the others too, and is held until the last is up.

    In `keys`, a single character is matched by what is typed, so that it holds on any keyboard layout.
    """

    def __init__(self, root: Widget, keys: Mapping[str, Command] | None = None) -> None:
        self.root = root
        self.keys = dict(keys or {})
        self.focus: Control | None = None
        self.elsewhere: Control | None = None
        """Takes the presses that miss every other control."""
        self.repeat_at: int | None = None
        self._held: Control | None = None
        self._buttons: set[MouseButton] = set()
        if first := next((c for c in self.controls() if c.focusable and not c.focus_by_tab_only), None):
            self.set_focus(first)

    @property
    def holding(self) -> bool:
        return self._held is not None

    def controls(self) -> list[Control]:
        return [widget for widget in self.root.walk() if isinstance(widget, Control) and widget.enabled]

    def handle(self, event: Event, pointer: Point | None, now: int) -> None:
        match event:
            case ButtonDown():
                self._press(event, now)
            case PointerMoved(point) if self._held:
                self._held.drag(point)
            case ButtonUp(button) if (control := self._held) and button in self._buttons:
                self._buttons.remove(button)
                self._held, self.repeat_at = control if self._buttons else None, None
                control.release(event, now)
            case Wheel() if not self._held and (hovered := self._control_at(pointer)):
                hovered.wheel(event)
            case KeyDown():
                self._key(event)
            case Typed(character) if not (self.focus and self.focus.type(character)):
                self.keys.get(event.shortcut, nothing)()
            case WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self.let_go()

    def tick(self, now: int) -> None:
        if self._held and self.repeat_at is not None and now >= self.repeat_at:
            self.repeat_at = now + _REPEAT_INTERVAL
            self._held.repeat()

    def let_go(self) -> None:
        if self._held:
            self._held.cancel()
        self._held = self.repeat_at = None
        self._buttons.clear()

    def set_focus(self, control: Control | None) -> None:
        if self.focus:
            self.focus.focused = False
        self.focus = control
        if control:
            control.take_focus()

    def _control_at(self, point: Point | None) -> Control | None:
        return next((control for control in reversed(self.controls()) if control.box.holds(point)), self.elsewhere)

    def _press(self, event: ButtonDown, now: int) -> None:
        if event.button in self._buttons:
            self.let_go()  # Its release never arrived.
        control = self._held or self._control_at(event.point)
        if not control or event.button not in control.buttons or (self._held and not control.takes_buttons_together):
            return
        self._held = control
        self._buttons.add(event.button)
        self.repeat_at = now + _REPEAT_DELAY if control.repeats else None
        if control.focusable and not control.focus_by_tab_only:
            self.set_focus(control)
        control.press(event, now)

    def _key(self, event: KeyDown) -> None:
        if event.key == "tab":
            self._step_focus(-1 if event.shift else 1)
        elif not (self.focus and self.focus.key(event)) and (event.ctrl or len(event.key) > 1):
            to_next = partial(self._step_focus, -1 if event.key == "up" else 1)
            self.keys.get("ctrl+" * event.ctrl + event.key, to_next if event.key in ("up", "down") else nothing)()

    def _step_focus(self, step: int) -> None:
        if ring := [control for control in self.controls() if control.focusable]:
            self.set_focus(
                ring[(ring.index(self.focus) + step) % len(ring)] if self.focus in ring else ring[min(0, step)]
            )


def receiver(panels: Sequence[Panel], event: Event) -> Panel:
    """Of panels from the front: one that holds a control, the one under a press, or else the one at the back."""
    holding = [panel for panel in panels if panel.holding]
    pressed = [panel for panel in panels if isinstance(event, ButtonDown) and panel.root.box.holds(event.point)]
    return (*holding, *pressed, panels[-1])[0]
