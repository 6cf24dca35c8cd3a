"""Where the picture lies in the real window: one transform, for drawing and for the mouse."""

import math
from typing import NamedTuple

from retro_minefield.screen.geometry import Box, Point, Size, clamp

_TITLE_BAR = 32
_SHARE_OF_DESKTOP, _LEAST_SHARE = 0.9, 0.8
_MOST_ZOOM, _WORTH_A_WHOLE_SCALE = 4, 0.9


class Zoom(NamedTuple):
    """Asks for a part of the picture to fill the window, below a bar that stays as it is."""

    part: Box
    bar_height: int


VGA_LINES, _MOST_UNLACED_LINES = 480, 300


def has_scan_lines(lines: int) -> bool:
    """In a laced mode the second field fills the gaps."""
    return lines == VGA_LINES or lines <= _MOST_UNLACED_LINES


class Viewport(NamedTuple):
    box: Box
    """In pixels of the framebuffer, from its upper left."""
    screen: Size
    zoomed: Box | None = None
    """Where the whole picture would lie, if it were all as large as the part that is zoomed to."""
    bar_height: int = 0
    zoomed_width: int = 0
    """Of the window, in which that shows."""

    @classmethod
    def fit(
        cls, framebuffer: Size, display: Size, screen: Size, zoom: Zoom | None = None, *, monitor: bool = False
    ) -> "Viewport":
        """As large as it goes without changing shape."""
        scale = min(framebuffer.width / display.width, framebuffer.height / display.height)
        pixels_for_a_line = scale * display.height / screen.height
        if monitor and has_scan_lines(screen.height) and 2 < pixels_for_a_line <= 2.5:
            scale *= 2 / pixels_for_a_line  # Below three, scan lines are even only at two. That is VGA on 1080 lines.
        size = Size(max(1, round(display.width * scale)), max(1, round(display.height * scale)))
        plain = cls(Box(0, 0, *framebuffer).centred(size), screen)
        if not zoom:
            return plain
        top = plain._replace(bar_height=zoom.bar_height).bar_bottom
        room = Box(0, top, framebuffer.width, framebuffer.height - top)
        wide, tall = display.width / screen.width, display.height / screen.height
        most = min(room.width / (zoom.part.width * wide), room.height / (zoom.part.height * tall), _MOST_ZOOM * scale)
        larger = int(most) if int(most) >= max(_WORTH_A_WHOLE_SCALE * most, scale) else most
        if larger <= scale:
            return plain
        part = room.centred(Size(round(zoom.part.width * wide * larger), round(zoom.part.height * tall * larger)))
        x, y = part.x - round(zoom.part.x * wide * larger), part.y - round(zoom.part.y * tall * larger)
        zoomed = Box(x, y, round(display.width * larger), round(display.height * larger))
        return cls(plain.box, screen, zoomed, zoom.bar_height, max(plain.box.width, part.width))

    @property
    def bar_bottom(self) -> int:
        return self.box.y + self.bar_height * self.box.height // self.screen.height

    def panes(self, framebuffer: Size) -> list[tuple[Box, Box]]:
        """Each place of the whole picture, and the part of the window in which it shows there."""
        if not self.zoomed:
            return [(self.box, Box(0, 0, *framebuffer))]
        below_its_bar = self.zoomed.y - (-self.bar_height * self.zoomed.height // self.screen.height)
        top = max(self.bar_bottom, below_its_bar)
        below = Box((framebuffer.width - self.zoomed_width) // 2, top, self.zoomed_width, framebuffer.height - top)
        return [(self.box, Box(0, 0, framebuffer.width, self.bar_bottom)), (self.zoomed, below)]

    def to_screen(self, x: float, y: float) -> Point:
        """The emulated pixel under the middle of a real one. Like a real pointer, it stops at the edges."""
        box, top = (self.zoomed, self.bar_height) if self.zoomed and y >= self.bar_bottom else (self.box, 0)
        width, height = self.screen
        column = math.floor((x + 0.5 - box.x) * width / box.width)
        row = math.floor((y + 0.5 - box.y) * height / box.height)
        return Point(clamp(column, 0, width - 1), clamp(row, top, height - 1))

    def from_screen(self, point: Point) -> Point:
        """The real pixel in the middle of an emulated one."""
        box, (width, height) = self.zoomed if self.zoomed and point.y >= self.bar_height else self.box, self.screen
        return Point(
            box.x + int((point.x + 0.5) * box.width / width), box.y + int((point.y + 0.5) * box.height / height)
        )


def first_window(display: Size, usable: Size, remembered: Size | None = None) -> Size:
    """Nine tenths of the desktop, or a whole scale near that. A remembered size only shrinks to fit.

    >>> [str(first_window(Size(640, 480), Size(1920, height))) for height in (852, 1032)]
    ['1022x767', '1280x960']
    """
    room = Size(usable.width, usable.height - _TITLE_BAR)
    if remembered:
        return Size(*map(min, remembered, room))
    fitting = min(room.width / display.width, room.height / display.height)
    wanted = min(fitting, _SHARE_OF_DESKTOP * usable.height / display.height)
    whole, half = min(int(fitting), round(wanted)), min(int(2 * fitting), round(2 * wanted)) / 2
    wanted = half if math.isclose(half, wanted, rel_tol=0.02) else wanted
    scale = whole if whole >= wanted * _LEAST_SHARE / _SHARE_OF_DESKTOP else wanted
    return Size(round(display.width * scale), round(display.height * scale))
