"""What presses and releases of the mouse's buttons mean on a field, by the rules that fast players expect.

A "chord" is a click on an open number that acts on all its covered neighbours at once.
"""

from enum import Enum, auto

from retro_minefield.screen.events import MouseButton

LEFT = MouseButton.LEFT
RIGHT = MouseButton.RIGHT
MIDDLE = MouseButton.MIDDLE


class Click(Enum):
    """What the player asks to do to a square."""

    OPEN = auto()
    MARK = auto()
    CHORD = auto()
    CHORD_AFTER_MARK = auto()
    """A chord in which the right button has stayed down since it made a mark. Players call this the "1.5 click"."""


class ClickTracker:
    """Turns presses and releases of the mouse's buttons into `Click`s.

    The left button opens when it is released, and the right button marks when it is pressed. If `chords` is off, that
    is all, and neither button affects the other. If `chords` is on, releasing the middle button is a chord, and so is
    the first release after the left and right buttons were down together. Where the caller says so, the right button
    alone acts as the middle button does.
    """

    def __init__(self) -> None:
        self.chords = False
        self.down: set[MouseButton] = set()
        self._left_is_spent = False
        """True if the left button is still down after a chord, so that its release must not open a square."""
        self._right_has_marked = False
        """True if the right button made a mark when it went down, and has not been part of a chord since."""
        self._right_will_chord = False
        """True if the right button went down to make a chord by itself, and has not made one yet."""

    @property
    def aiming(self) -> Click | None:
        """The click that the next release would make, if any."""
        if self._holding_two_button_chord or self._right_will_chord or (self.chords and MIDDLE in self.down):
            return Click.CHORD
        if LEFT in self.down and not self._left_is_spent:
            return Click.OPEN
        return None

    @property
    def _holding_two_button_chord(self) -> bool:
        return self.chords and LEFT in self.down and RIGHT in self.down

    def press(self, button: MouseButton, *, right_chords: bool = False) -> Click | None:
        """Note that a button went down, and return the click that this makes, if any.

        With `right_chords`, the right button does not mark here, and makes a chord when it is released.
        """
        was_down = button in self.down
        self.down.add(button)
        if button is not RIGHT or was_down or self._holding_two_button_chord:
            return None
        if right_chords:
            self._right_will_chord = True
            return None
        self._right_has_marked = True
        return Click.MARK

    def release(self, button: MouseButton) -> Click | None:
        """Note that a button came up, and return the click that this makes, if any."""
        if button not in self.down:
            return None
        ends_chord = self._holding_two_button_chord
        self.down.remove(button)

        if button is MIDDLE:
            return Click.CHORD if self.chords else None

        if ends_chord:
            click = Click.CHORD_AFTER_MARK if self._right_has_marked else Click.CHORD
            self._left_is_spent = button is RIGHT
            self._forget_right_press()
            return click

        left_was_spent = self._left_is_spent
        self._left_is_spent = False
        if button is RIGHT:
            click_of_right = Click.CHORD if self._right_will_chord else None
            self._forget_right_press()
            return click_of_right
        return None if left_was_spent else Click.OPEN

    def cancel_press(self) -> None:
        """Forget all the buttons that are down, without making a click."""
        self.down.clear()
        self._left_is_spent = False
        self._forget_right_press()

    def _forget_right_press(self) -> None:
        self._right_has_marked = False
        self._right_will_chord = False
