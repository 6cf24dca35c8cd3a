from collections.abc import Callable

from retro_minefield.screen.events import ButtonDown, KeyDown
from retro_minefield.screen.geometry import Box, Margins, Size, clamp
from retro_minefield.screen.text import Font
from retro_minefield.screen.widgets.base import Command, Control, nothing

Filter = Callable[[str], bool]

is_printable: Filter = str.isprintable
is_digit: Filter = "0123456789".__contains__


class TextField(Control):
    """One line with a block cursor. It scrolls when the text is longer than the box."""

    focusable = True

    def __init__(self, font: Font, width: int, margins: Margins, text: str, limit: int, accepts: Filter) -> None:
        self.font = font
        self._margins, self._limit, self._accepts = margins, limit, accepts
        self._cursor_width = max(2, font.width("n"))
        super().__init__(margins.around(Size(width + self._cursor_width, font.height)))
        self.on_change: Command = nothing
        self.set_text(text)

    def set_text(self, text: str, *, selected: bool = False) -> None:
        """Typing replaces a selected text."""
        self.text, self.cursor, self.selected = text, len(text), selected and bool(text)
        self._first = 0

    def visible(self) -> tuple[str, Box, Box]:
        """The part of the text that shows, the box for it, and the box of the cursor or selection."""
        room = self.box.within(self._margins)
        before_cursor = self.text[: self.cursor][::-1]
        earliest = self.cursor - self.font.fitting(before_cursor, room.width - self._cursor_width)
        self._first = clamp(self._first, earliest, max(earliest, self.cursor - 1))
        rest = self.text[self._first :]
        shown = rest[: self.font.fitting(rest, room.width)]
        if self.selected:
            return shown, room, room._replace(width=self.font.width(shown))
        left = self.font.width(self.text[self._first : self.cursor])
        width = self.font.width(self.text[self.cursor : self.cursor + 1]) or self._cursor_width
        return shown, room, Box(room.x + left, room.y, min(width, room.width - left), room.height)

    def press(self, event: ButtonDown, now: int) -> None:
        shown, room, _ = self.visible()
        self.cursor = self._first + self.font.fitting(shown, event.point.x - room.x)
        self.selected = False

    def type(self, character: str) -> bool:
        before, after = ("", "") if self.selected else (self.text[: self.cursor], self.text[self.cursor :])
        # No leading space, so the Space that ends a game cannot wipe the name offered for its record.
        if self._accepts(character) and len(before + after) < self._limit and (before or character != " "):
            self._replace(before + character, after)
        return True

    def take_focus(self) -> None:
        """A number is usually replaced rather than edited."""
        super().take_focus()
        self.selected |= self.text.isdigit()

    def key(self, event: KeyDown) -> bool:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match event.key:
            case "x" if event.ctrl:
                self._replace("", "")
            case "backspace" | "delete" if self.selected:
                self._replace("", "")
            case "backspace":
                self._replace("" if event.shift else before[:-1], after)
            case "delete":
                self._replace(before, "" if event.shift else after[1:])
            case "left" | "home":
                self._move(0 if event.shift or event.key == "home" else self.cursor - 1)
            case "right" | "end":
                self._move(len(self.text) if event.shift or event.key == "end" else self.cursor + 1)
            case _:
                return False
        return True

    def _move(self, cursor: int) -> None:
        self.cursor, self.selected = clamp(cursor, 0, len(self.text)), False

    def _replace(self, before: str, after: str) -> None:
        self.text = before + after
        self._move(len(before))
        self.on_change()
