"""How a box for typing one line of text behaves. Subclasses paint it, from what `visible` returns."""

import string
from collections.abc import Callable
from typing import NamedTuple

from retro_minefield.screen.events import ButtonDown, KeyDown
from retro_minefield.screen.geometry import Box, Margins, Size, clamp
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgets.base import Callback, Control, nothing

Filter = Callable[[str], bool]
"""A function that says whether a typed character is allowed."""

_MIN_CURSOR_WIDTH = 2


def is_printable(character: str) -> bool:
    return character.isprintable()


def is_digit(character: str) -> bool:
    """Return whether the character is a digit from 0 to 9. Unlike `str.isdigit`, this refuses the likes of `²`."""
    return character in string.digits


class VisibleText(NamedTuple):
    """What a text field has to draw."""

    text: str
    """The part of the text that is scrolled into view."""
    text_box: Box
    cursor_box: Box
    """The box of the block cursor, or of the whole visible text if that is selected."""


class TextField(Control):
    """A single line of editable text with a block cursor. It scrolls when the text is longer than the box.

    `cursor` is an index into `text`. `selected` applies to the whole text, as a part cannot be selected.
    """

    focusable = True

    def __init__(self, font: ScreenFont, width: int, margins: Margins, text: str, limit: int, accepts: Filter) -> None:
        """Make a field with `width` pixels for text, which takes up to `limit` characters that `accepts` allows."""
        self._cursor_width = max(_MIN_CURSOR_WIDTH, font.width("n"))
        super().__init__(margins.around(Size(width + self._cursor_width, font.height)))
        self.font = font
        self.on_change: Callback = nothing
        """A callback for each edit that the player makes. `set_text` does not call it."""
        self._margins = margins
        self._limit = limit
        self._accepts = accepts
        self.set_text(text)

    def set_text(self, text: str, *, selected: bool = False) -> None:
        """Replace the text, and put the cursor at its end. If the text is `selected`, typing will replace it."""
        self.text = text
        self.cursor = len(text)
        self.selected = selected and bool(text)
        self._first_visible = 0

    def visible(self) -> VisibleText:
        """Scroll the cursor into view, and return what there is to draw."""
        text_box = self.box.within(self._margins)
        self._scroll_to_cursor(text_box.width)
        remaining = self.text[self._first_visible :]
        shown = remaining[: self.font.fitting(remaining, text_box.width)]
        if self.selected:
            return VisibleText(shown, text_box, text_box._replace(width=self.font.width(shown)))

        offset = self.font.width(self.text[self._first_visible : self.cursor])
        under_cursor = self.text[self.cursor : self.cursor + 1]  # This is empty at the end of the text.
        width = self.font.width(under_cursor) or self._cursor_width
        cursor_box = Box(text_box.x + offset, text_box.y, min(width, text_box.width - offset), text_box.height)
        return VisibleText(shown, text_box, cursor_box)

    def _scroll_to_cursor(self, width: int) -> None:
        """Scroll as little as possible to show the cursor and, if there is room, the character before it."""
        # `fitting` counts from the start of a text, so the text is reversed to count back from the cursor.
        backwards_from_cursor = self.text[: self.cursor][::-1]
        earliest = self.cursor - self.font.fitting(backwards_from_cursor, width - self._cursor_width)
        latest = max(earliest, self.cursor - 1)
        self._first_visible = clamp(self._first_visible, earliest, latest)

    def press(self, event: ButtonDown, now: int) -> None:
        """Put the cursor on the character that was clicked."""
        visible = self.visible()
        self.cursor = self._first_visible + self.font.fitting(visible.text, event.point.x - visible.text_box.x)
        self.selected = False

    def type(self, character: str) -> bool:
        """Insert a character, if it is allowed. The result is always True, so a refused character is no shortcut."""
        if self.selected:
            before = ""
            after = ""
        else:
            before = self.text[: self.cursor]
            after = self.text[self.cursor :]
        has_room = len(before) + len(after) < self._limit
        # A leading space is refused, so the Space that ends a game cannot wipe the name offered for its high score.
        is_leading_space = character == " " and not before
        if self._accepts(character) and has_room and not is_leading_space:
            self._edit_text(before + character, after)
        return True

    def take_focus(self) -> None:
        """Take the focus, and select the text if it is a number, which is usually replaced rather than edited."""
        super().take_focus()
        if self.text.isdigit():
            self.selected = True

    def key(self, event: KeyDown) -> bool:
        """Delete text or move the cursor, and return whether the key was used.

        With Shift, a key acts all the way to that end of the text. Ctrl+X clears the text.
        """
        before = self.text[: self.cursor]
        after = self.text[self.cursor :]
        match event.key:
            case "x" if event.ctrl:
                self._edit_text("", "")
            case "backspace" | "delete" if self.selected:
                self._edit_text("", "")
            case "backspace":
                self._edit_text("" if event.shift else before[:-1], after)
            case "delete":
                self._edit_text(before, "" if event.shift else after[1:])
            case "left":
                self._move_cursor(0 if event.shift else self.cursor - 1)
            case "right":
                self._move_cursor(len(self.text) if event.shift else self.cursor + 1)
            case "home":
                self._move_cursor(0)
            case "end":
                self._move_cursor(len(self.text))
            case _:
                return False
        return True

    def _move_cursor(self, index: int) -> None:
        self.cursor = clamp(index, 0, len(self.text))
        self.selected = False

    def _edit_text(self, before: str, after: str) -> None:
        """Make the text `before + after`, with the cursor between the two, and report the change."""
        self.text = before + after
        self._move_cursor(len(before))
        self.on_change()
