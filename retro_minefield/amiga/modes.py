"""The PAL screen modes. All four fill the same picture area."""

from enum import Enum

from retro_minefield.screen.geometry import Size

DISPLAY_SIZE = Size(640, 512)


class Mode(Enum):
    HR = "Hi-res", 1, 1
    HRL = "Hi-res-laced", 1, 2
    SHR = "Super-hi-res", 2, 1
    SHRL = "Super-hi-res-laced", 2, 2

    def __init__(self, title: str, zoom_x: int, zoom_y: int) -> None:
        self.title = title
        self.zoom_x, self.zoom_y = zoom_x, zoom_y
        self.size = self.zoomed(Size(640, 256))

    def zoomed(self, hires: Size) -> Size:
        """The pixels that cover as much of the picture as this many do in Hi-res."""
        return Size(hires.width * self.zoom_x, hires.height * self.zoom_y)
