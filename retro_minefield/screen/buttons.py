"""What presses and releases of the mouse's buttons mean on a field, by the rules that fast players expect."""

from enum import Enum, auto

from retro_minefield.screen.events import MouseButton

LEFT, RIGHT, MIDDLE = MouseButton.LEFT, MouseButton.RIGHT, MouseButton.MIDDLE


class Click(Enum):
    OPEN = auto()
    MARK = auto()
    CHORD = auto()
    CHORD_AFTER_MARK = auto()
    """The right button has been down since it marked: the "1.5 click"."""


class Buttons:
    """Left opens on release and right marks on the press. Without `chords` that is all, and each acts by itself.

    With them, the middle button chords on release, and so does the first release after left and right were both down.
    """

    def __init__(self) -> None:
        self.chords = False
        self.down: set[MouseButton] = set()
        self._left_is_spent = self._has_marked = False

    @property
    def aiming(self) -> Click | None:
        """What the next release would do."""
        if self.chords and (MIDDLE in self.down or self.down >= {LEFT, RIGHT}):
            return Click.CHORD
        return Click.OPEN if LEFT in self.down and not self._left_is_spent else None

    def press(self, button: MouseButton) -> Click | None:
        marks = button is RIGHT and button not in self.down and not (self.chords and LEFT in self.down)
        self.down.add(button)
        self._has_marked |= marks
        return Click.MARK if marks else None

    def release(self, button: MouseButton) -> Click | None:
        if button not in self.down:
            return None
        both, spent, has_marked = self.chords and self.down >= {LEFT, RIGHT}, self._left_is_spent, self._has_marked
        self.down.remove(button)
        if button is MIDDLE:
            return Click.CHORD if self.chords else None
        self._left_is_spent = both and button is RIGHT
        self._has_marked &= button is LEFT and not both
        if both:
            return Click.CHORD_AFTER_MARK if has_marked else Click.CHORD
        return Click.OPEN if button is LEFT and not spent else None

    def let_go(self) -> None:
        self.down.clear()
        self._left_is_spent = self._has_marked = False
