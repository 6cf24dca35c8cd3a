"""Where the picture lies in the real window: one transform, for drawing and for the mouse."""

import math
from typing import NamedTuple

from retro_minefield.screen.geometry import Box, Point, Size, clamp

_TITLE_BAR = 48


class Viewport(NamedTuple):
    box: Box
    """In pixels of the framebuffer, from its upper left."""
    screen: Size

    @classmethod
    def fit(cls, framebuffer: Size, display: Size, screen: Size) -> "Viewport":
        """As large as it goes without changing shape."""
        scale = min(framebuffer.width / display.width, framebuffer.height / display.height)
        size = Size(max(1, round(display.width * scale)), max(1, round(display.height * scale)))
        return cls(Box(0, 0, *framebuffer).centred(size), screen)

    def to_screen(self, x: float, y: float) -> Point:
        """The emulated pixel under the middle of a real one. Like a real pointer, it stops at the edges."""
        box, (width, height) = self
        column = math.floor((x + 0.5 - box.x) * width / box.width)
        row = math.floor((y + 0.5 - box.y) * height / box.height)
        return Point(clamp(column, 0, width - 1), clamp(row, 0, height - 1))

    def from_screen(self, point: Point) -> Point:
        """The real pixel in the middle of an emulated one."""
        box, (width, height) = self
        return Point(
            box.x + int((point.x + 0.5) * box.width / width), box.y + int((point.y + 0.5) * box.height / height)
        )


def largest_whole_scale(display: Size, desktop: Size) -> int:
    """
    >>> largest_whole_scale(Size(640, 512), Size(1920, 1080))
    2
    """
    return max(1, min(desktop.width // display.width, (desktop.height - _TITLE_BAR) // display.height))
