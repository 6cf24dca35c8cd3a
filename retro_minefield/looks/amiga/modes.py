"""The Amiga's screen resolutions on a PAL display.

All four fill the same picture area, so a mode with more pixels has smaller pixels. Hi-res is 640x256. Super-hi-res
doubles the columns, and a *laced* (interlaced) mode doubles the rows.
"""

from enum import Enum

from retro_minefield.screen.geometry import Size

DISPLAY_SIZE = Size(640, 512)
"""The size at which the picture of any mode is shown."""

_HIRES_SIZE = Size(640, 256)


class ScreenMode(Enum):
    """A resolution: its name for the player, and how many of its pixels span one Hi-res pixel across and down."""

    HR = ("Hi-res", 1, 1)
    HRL = ("Hi-res-laced", 1, 2)
    SHR = ("Super-hi-res", 2, 1)
    SHRL = ("Super-hi-res-laced", 2, 2)

    def __init__(self, title: str, zoom_x: int, zoom_y: int) -> None:
        self.title = title
        self.zoom_x = zoom_x
        self.zoom_y = zoom_y
        self.size = self.zoomed(_HIRES_SIZE)

    def zoomed(self, hires: Size) -> Size:
        """Convert a size in Hi-res pixels to the size in this mode's pixels that covers as much of the picture."""
        return Size(hires.width * self.zoom_x, hires.height * self.zoom_y)
