"""What the two Workbench releases have in common, and what each must supply."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.screen.canvas import Canvas, Pattern
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.program import Colour
from retro_minefield.screen.sprite import Sprite, art, sprite
from retro_minefield.screen.text import Font
from retro_minefield.screen.widgets.base import Widget

BACKGROUND, TEXT, ACCENT = 0, 1, 3
COMPLEMENT = (3, 2, 1, 0)
GHOST: Pattern = (".#..", "...#")
SYSTEM_FONT = "System-8"
POINTER_PENS = {"R": 4, "K": 5, "C": 6}


class Gadget(Enum):
    CLOSE = auto()
    DEPTH = auto()
    BACK = auto()
    FRONT = auto()


class Scrollers(NamedTuple):
    horizontal: bool = False
    vertical: bool = False


class Chrome(NamedTuple):
    """All that decides how a window's frame looks."""

    box: Box
    title: str
    active: bool
    closable: bool
    scrollers: Scrollers


class ScrollerBoxes(NamedTuple):
    less: Box
    track: Box
    more: Box


def colours(*twelve_bit: int) -> tuple[Colour, ...]:
    """
    >>> colours(0x05A)
    ((0, 85, 170),)
    """
    return tuple((17 * (rgb >> 8), 17 * (rgb >> 4 & 15), 17 * (rgb & 15)) for rgb in twelve_bit)


class Look(ABC):
    """A Workbench release with a system font."""

    sheet: str
    palette: tuple[Colour, ...]
    """The four pens, then the pointer's body, outline and highlight."""
    light: int
    dark: int
    heading: int
    """The pen for text that stands out."""
    hot_spot: Point
    screen_gadget_width: int
    window_gadget_width: int
    """Of those at the right end of a title bar."""
    menu_text_indent: int
    requester_text: int
    icon_frame: Margins

    def __init__(self, font: Font) -> None:
        self.font = font
        # The gadgets in a bar are drawn for eight rows of text, and do not shrink.
        self.bar_height = max(font.height, 8) + 3

    def picture(self, rows: Sequence[str]) -> Sprite:
        """Art is drawn with 1 for dark and 2 for light, which Workbench 1.3 has the other way round."""
        return sprite(rows, {"1": self.dark, "2": self.light})

    def part(self, name: str) -> list[str]:
        return art(self.sheet)[name]

    def raise_box(self, canvas: Canvas, box: Box, side: int = 2, top: int = 1) -> None:
        canvas.bevel(box, self.light, self.dark, side, top)

    def recess_box(self, canvas: Canvas, box: Box, side: int = 2, top: int = 1) -> None:
        canvas.bevel(box, self.dark, self.light, side, top)

    def screen_title_room(self, screen_width: int) -> int:
        return screen_width - self.screen_gadget_width - 8

    def title_indent(self, closable: bool) -> int:
        return 30 if closable else 4

    def narrowest_window(self, title: str, closable: bool) -> int:
        return self.title_indent(closable) + self.font.width(title) + 6 + self.window_gadget_width

    @abstractmethod
    def paint_screen_bar(self, canvas: Canvas, title: str) -> None: ...

    @abstractmethod
    def borders(self, scrollers: Scrollers) -> Margins: ...

    @abstractmethod
    def paint_frame(self, canvas: Canvas, chrome: Chrome) -> None: ...

    @abstractmethod
    def gadget_boxes(self, window: Box) -> dict[Gadget, Box]: ...

    @abstractmethod
    def paint_pressed(self, canvas: Canvas, gadget: Box) -> None:
        """Show a gadget in a window's border, already painted, as held down."""

    @abstractmethod
    def scroller_boxes(self, chrome: Chrome, *, vertical: bool) -> ScrollerBoxes: ...

    @abstractmethod
    def paint_scroller(self, canvas: Canvas, chrome: Chrome, knob: Box, *, vertical: bool) -> None: ...

    @abstractmethod
    def requester_body(self, text: Widget, buttons: Widget) -> Widget: ...

    @abstractmethod
    def requester_button_size(self, label: str) -> Size: ...

    @abstractmethod
    def paint_requester_button(self, canvas: Canvas, box: Box, label: str, *, pressed: bool) -> None: ...
