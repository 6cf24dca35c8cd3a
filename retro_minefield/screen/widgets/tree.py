"""How input events reach the controls of one window or dialog: the mouse, the keyboard focus and the shortcuts."""

from collections.abc import Mapping, Sequence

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
from retro_minefield.screen.widgets.base import Callback, Control, Widget

# A held control first repeats after the delay, and then at each interval. Both are in milliseconds.
_REPEAT_DELAY = 350
_REPEAT_INTERVAL = 50

_FORWARDS = 1
_BACKWARDS = -1


class WidgetTree:
    """Hands input events to the controls in a tree of widgets.

    A press of a mouse button "holds" the control under it, which then gets all movements until that button comes up.
    Other buttons are ignored meanwhile, unless the control `takes_buttons_together`. Such a control gets their presses
    too, and is held until the last button is up.

    A key goes first to the control that has the focus. If that control does not use the key, it is looked up in `keys`.
    """

    def __init__(self, root: Widget, keys: Mapping[str, Callback] | None = None) -> None:
        self.root = root
        self.keys = dict(keys or {})
        """The shortcuts, by names such as `escape`, `ctrl+v` or `d`.

        A single character is matched by what is typed, and not by the key, so that it works on any keyboard layout.
        """
        self.focus: Control | None = None
        self.fallback_control: Control | None = None
        """A control that gets the presses that miss every other control."""
        self.repeat_at: int | None = None
        """The time at which the held control next repeats its action, if it does so."""
        self._held_control: Control | None = None
        self._held_buttons: set[MouseButton] = set()

        for control in self.controls():
            if _takes_focus_without_tab(control):
                self.set_focus(control)
                break

    @property
    def holding(self) -> bool:
        """True while a mouse button is held down on one of the controls."""
        return self._held_control is not None

    def controls(self) -> list[Control]:
        """Return the enabled controls in the order of the tree, which is also the order in which Tab visits them."""
        return [widget for widget in self.root.walk() if isinstance(widget, Control) and widget.enabled]

    def handle(self, event: Event, pointer: Point | None, now: int) -> None:
        """Hand an event to the control that it is for. `pointer` is for the wheel, whose events have no position."""
        match event:
            case ButtonDown():
                self._handle_press(event, now)
            case PointerMoved(point) if self._held_control:
                self._held_control.drag(point)
            case ButtonUp():
                self._handle_release(event, now)
            case Wheel() if not self.holding:
                hovered = self._control_at(pointer)
                if hovered:
                    hovered.wheel(event)
            case KeyDown():
                self._handle_key(event)
            case Typed():
                self._handle_typing(event)
            case WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self.cancel_press()

    def tick(self, now: int) -> None:
        """Repeat the action of the held control, if a repeat is due."""
        if self._held_control and self.repeat_at is not None and now >= self.repeat_at:
            self.repeat_at = now + _REPEAT_INTERVAL
            self._held_control.repeat()

    def cancel_press(self) -> None:
        """Cancel the press that is under way, if any, so that the held control does not act."""
        if self._held_control:
            self._held_control.cancel()
        self._held_control = None
        self._held_buttons.clear()
        self.repeat_at = None

    def set_focus(self, control: Control | None) -> None:
        if self.focus:
            self.focus.focused = False
        self.focus = control
        if control:
            control.take_focus()

    def _control_at(self, point: Point | None) -> Control | None:
        """Return the control under a point. Where controls overlap, the last in the tree is on top."""
        for control in reversed(self.controls()):
            if control.is_at(point):
                return control
        return self.fallback_control

    def _handle_press(self, event: ButtonDown, now: int) -> None:
        if event.button in self._held_buttons:
            self.cancel_press()  # The release of this button's last press never arrived.

        control = self._held_control or self._control_at(event.point)
        if control is None or event.button not in control.buttons:
            return
        if self.holding and not control.takes_buttons_together:
            return

        self._held_control = control
        self._held_buttons.add(event.button)
        self.repeat_at = now + _REPEAT_DELAY if control.repeats else None
        if _takes_focus_without_tab(control):
            self.set_focus(control)
        control.press(event, now)

    def _handle_release(self, event: ButtonUp, now: int) -> None:
        control = self._held_control
        if control is None or event.button not in self._held_buttons:
            return
        self._held_buttons.remove(event.button)
        if not self._held_buttons:
            self._held_control = None
        self.repeat_at = None
        # This comes last because the control may open a dialog, which would cancel a press that was still under way.
        control.release(event, now)

    def _handle_key(self, event: KeyDown) -> None:
        if event.key == "tab":
            self._move_focus(_BACKWARDS if event.shift else _FORWARDS)
            return
        if self.focus and self.focus.enabled and self.focus.key(event):
            return
        if len(event.key) == 1 and not event.ctrl:
            return  # A plain character also arrives as `Typed`, and its shortcut is looked up then.

        shortcut = f"ctrl+{event.key}" if event.ctrl else event.key
        if shortcut in self.keys:
            self.keys[shortcut]()
        elif event.key == "up":
            self._move_focus(_BACKWARDS)
        elif event.key == "down":
            self._move_focus(_FORWARDS)

    def _handle_typing(self, event: Typed) -> None:
        if self.focus and self.focus.type(event.character):
            return
        if event.shortcut in self.keys:
            self.keys[event.shortcut]()

    def _move_focus(self, direction: int) -> None:
        """Give the focus to the next or the previous control that can take it, going round at the ends."""
        focusable = [control for control in self.controls() if control.focusable]
        if not focusable:
            return
        if self.focus in focusable:
            index = (focusable.index(self.focus) + direction) % len(focusable)
            self.set_focus(focusable[index])
        elif direction == _FORWARDS:
            self.set_focus(focusable[0])
        else:
            self.set_focus(focusable[-1])


def _takes_focus_without_tab(control: Control) -> bool:
    return control.focusable and not control.focus_by_tab_only


def tree_for_event(trees: Sequence[WidgetTree], event: Event) -> WidgetTree:
    """Return which of several widget trees, listed from front to back, should get an event.

    A tree in which a control is held gets every event. Otherwise a press goes to the foremost tree under it, and
    everything else goes to the tree at the back.
    """
    for tree in trees:
        if tree.holding:
            return tree
    if isinstance(event, ButtonDown):
        for tree in trees:
            if tree.root.box.holds(event.point):
                return tree
    return trees[-1]
