"""The interface between the toolkit and the two releases of Workbench, the Amiga's desktop.

Workbench 1.3 and 2.0 behave alike but are drawn differently. `Look` holds what they have in common, and lists what
each must supply. The Amiga's terms are used throughout:

- A *pen* is an index into the screen's palette. Workbench draws everything with four pens. A Workbench of eight colours
  has four more, which only programs use.
- A *gadget* is a widget, a *requester* is a dialog, and a *scroller* is a scroll bar in a window's border.
- The *screen bar* is the title bar along the top of the screen.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.screen.canvas import CHECKERBOARD, Canvas, Pattern
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.program import Colour
from retro_minefield.screen.sprite import Sprite, art, sprite
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgets.base import Widget

# The pens that have the same job in both releases.
BACKGROUND = 0
TEXT = 1
ACCENT = 3

COMPLEMENT = (3, 2, 1, 0)
"""The table that flips both bits of each pen. The Amiga highlights an area by redrawing it through this table."""
SYSTEM_FONT = "System-8"
"""The name of the built-in font."""
POINTER_PENS = {"R": 4, "K": 5, "C": 6}
"""The mouse pointer's own pens, by the letters in its art: R is the body, K the outline and C the highlight."""
# The further pens of an eight-colour Workbench. They follow the pointer's pens in the palette.
BLUE = 7
GREEN = 8
RED = 9
PURPLE = 10

_HIRES_GHOST: Pattern = (".#..", "...#")
_BAR_GADGET_FONT_HEIGHT = 8
"""The gadgets in a title bar are drawn for a font of this height, and do not shrink with a smaller font."""
_BAR_PADDING = 3


class TitleGadget(Enum):
    """The kinds of button in a title bar."""

    CLOSE = auto()
    DEPTH = auto()
    """Workbench 2.0's one button for moving a window to the front or to the back."""
    BACK = auto()
    """Workbench 1.3's button for moving a window to the back."""
    FRONT = auto()
    """Workbench 1.3's button for moving a window to the front."""


class Scrollers(NamedTuple):
    """The scrollers that a window has."""

    horizontal: bool = False
    vertical: bool = False


class Chrome(NamedTuple):
    """Everything that decides how a window's frame looks."""

    box: Box
    title: str
    active: bool
    closable: bool
    scrollers: Scrollers
    sizable: bool
    """True if the window has the gadgets that change its size. Such a window has both scrollers."""


class ScrollerBoxes(NamedTuple):
    """Where the three parts of a scroller lie."""

    less: Box
    """The arrow that points up or left."""
    track: Box
    """The area in which the knob slides."""
    more: Box
    """The arrow that points down or right."""


def colours(*twelve_bit: int) -> tuple[Colour, ...]:
    """Convert Amiga colours, written 0xRGB with four bits to a channel, to colours with eight bits to a channel.

    >>> colours(0x05A)
    ((0, 85, 170),)
    """
    return tuple(_to_eight_bits(rgb) for rgb in twelve_bit)


def _to_eight_bits(rgb: int) -> Colour:
    red = rgb >> 8
    green = (rgb >> 4) & 0xF
    blue = rgb & 0xF
    # Multiplying by 0x11 repeats a hexadecimal digit, so that 0xF becomes 0xFF.
    return (red * 0x11, green * 0x11, blue * 0x11)


class Look(ABC):
    """The measurements and the painting of one Workbench release, with one font, for one screen mode.

    A subclass sets the attributes below and implements the abstract methods. A look never changes.
    """

    sheet: str
    """The name of the art sheet, a text file of pictures, that has this release's border gadgets and pointers."""
    palette: tuple[Colour, ...]
    """The colours of the four pens, and then of the pointer's body, outline and highlight."""
    further_colours: tuple[Colour, ...]
    """The colours of `BLUE`, `GREEN`, `RED` and `PURPLE`, which can be read on the opposite of the text's colour."""
    light: int
    """The pen for the lit edges of a bevel."""
    dark: int
    """The pen for the shaded edges of a bevel."""
    heading: int
    """The pen for text that stands out."""
    hot_spot: Point
    """The pixel of the pointer's picture that does the pointing."""
    screen_gadget_width: int
    """The total width of the gadgets at the right end of the screen bar."""
    window_gadget_width: int
    """The total width of the gadgets at the right end of a window's title bar."""
    zoom_gadget_width: int
    """The width of the gadget that switches a window between two sizes. It is 0 if the release has no such gadget."""
    sizing_gadget_size: Size
    """The size of the gadget in a window's lower right corner, by which the player drags the window to a new size."""
    menu_text_indent: int
    """The space to the left of a menu item's label."""
    requester_text: int
    """The pen for the message in a system requester."""
    icon_frame: Margins
    """The space between an icon's picture and its frame. All zeros mean that icons have no frame."""

    def __init__(self, font: ScreenFont, mode: ScreenMode = ScreenMode.HR) -> None:
        self.font = font
        self.ghost = _HIRES_GHOST if mode is ScreenMode.HR else CHECKERBOARD
        """The dots that are drawn over something to show that it is disabled or inactive.

        The Amiga covers one pixel in four. In the finer modes such dots are too small to see in an ordinary window, so
        there they cover every second pixel, which makes the text clearly paler at any size.
        """
        self.bar_height = max(font.height, _BAR_GADGET_FONT_HEIGHT) + _BAR_PADDING
        """The height of the screen bar, and of a window's title bar."""

    @property
    def paper(self) -> int:
        """The pen that is the opposite of the text's: light if text is dark, and dark if text is light."""
        return self.light if self.dark == TEXT else self.dark

    def picture(self, rows: Sequence[str]) -> Sprite:
        """Return a sprite in this release's pens, from art with one character to a pixel.

        Art is drawn with 1 for dark and 2 for light. Workbench 1.3 has those two pens the other way round.
        """
        return sprite(rows, {"1": self.dark, "2": self.light})

    def art_rows(self, name: str) -> list[str]:
        """Return the named picture of this release's art sheet, as rows of text."""
        return art(self.sheet)[name]

    def raise_box(self, canvas: Canvas, box: Box, side: int = 2, top: int = 1) -> None:
        """Draw a bevel that makes the box stand out. `side` and `top` are the thicknesses of its edges."""
        canvas.bevel(box, self.light, self.dark, side, top)

    def recess_box(self, canvas: Canvas, box: Box, side: int = 2, top: int = 1) -> None:
        """Draw a bevel that makes the box look pressed in. `side` and `top` are the thicknesses of its edges."""
        canvas.bevel(box, self.dark, self.light, side, top)

    def screen_title_room(self, screen_width: int) -> int:
        """Return the width that the screen bar has for its title."""
        padding = 8
        return screen_width - self.screen_gadget_width - padding

    def title_indent(self, closable: bool) -> int:
        """Return the distance from a window's left edge to its title, which leaves room for any close gadget."""
        return 30 if closable else 4

    def narrowest_window(self, title: str, closable: bool) -> int:
        """Return the least width at which a window's title bar holds the whole title and the gadgets."""
        gap_after_title = 6
        return self.title_indent(closable) + self.font.width(title) + gap_after_title + self.window_gadget_width

    def zoom_gadget_box(self, window: Box) -> Box:
        """Return where the zoom gadget lies, beside the depth gadget. The box is empty if there is no such gadget."""
        left = window.right - self.window_gadget_width - self.zoom_gadget_width
        return Box(left, window.y, self.zoom_gadget_width, self.bar_height)

    def sizing_gadget_box(self, window: Box) -> Box:
        """Return where the sizing gadget lies, which is the corner that the two scrollers leave free."""
        width, height = self.sizing_gadget_size
        return Box(window.right - width, window.bottom - height, width, height)

    @abstractmethod
    def paint_screen_bar(self, canvas: Canvas, title: str) -> None:
        """Paint the screen bar, with its title and gadgets, along the top of the canvas."""

    @abstractmethod
    def borders(self, scrollers: Scrollers) -> Margins:
        """Return the thickness of a window's frame on each side, including the title bar and any scrollers."""

    @abstractmethod
    def paint_frame(self, canvas: Canvas, chrome: Chrome) -> None:
        """Paint an empty window: its borders, its title bar with the gadgets, and a blank inside."""

    @abstractmethod
    def gadget_boxes(self, window: Box) -> dict[TitleGadget, Box]:
        """Return where each title bar gadget that this release has lies in the window."""

    @abstractmethod
    def paint_pressed(self, canvas: Canvas, gadget: Box) -> None:
        """Make a gadget in a window's border, which is already painted, look held down."""

    @abstractmethod
    def scroller_boxes(self, chrome: Chrome, *, vertical: bool) -> ScrollerBoxes:
        """Return where the parts of a window's vertical or horizontal scroller lie."""

    @abstractmethod
    def paint_scroller(self, canvas: Canvas, chrome: Chrome, knob: Box, *, vertical: bool) -> None:
        """Paint a window's vertical or horizontal scroller over the frame."""

    @abstractmethod
    def requester_body(self, text: Widget, buttons: Widget) -> Widget:
        """Return the inside of a system requester (a message box): the text above the buttons, on a background."""

    @abstractmethod
    def requester_button_size(self, label: str) -> Size:
        """Return the size of a system requester's button with this label."""

    @abstractmethod
    def paint_requester_button(self, canvas: Canvas, box: Box, label: str, *, pressed: bool) -> None:
        """Paint a system requester's button."""
