"""Where a game's picture lies in the real window: one transform, used both for drawing and for the mouse.

Three sizes meet here:

- The "screen" is the emulated screen, in the game's own pixels, which need not be square.
- The "display" is the size of that screen on a monitor of square pixels, at scale 1. It gives the picture its shape.
- The "framebuffer" is the inside of the real window, in real pixels.

A "scale" is the number of real pixels for one pixel of the display.
"""

import math
from typing import NamedTuple

from retro_minefield.screen.geometry import Box, Point, Size, clamp

VGA_LINES = 480
_MAX_NON_INTERLACED_LINES = 300

# Below three real pixels to a line, scan lines look even only at exactly two. So a picture that has a little more than
# two is shrunk to two. That is the case for VGA in a window of 1080 lines.
_EVEN_PIXELS_PER_LINE = 2
_MAX_PIXELS_PER_LINE_TO_SHRINK = 2.5

_MAX_ZOOM = 4
"""The most by which a zoom enlarges the picture, compared with the whole picture in the same window."""
_MIN_ZOOM = 1.05
"""A smaller gain than this is not worth moving the picture for."""
_MIN_SHARE_KEPT_BY_WHOLE_ZOOM = 0.9
"""A zoom is rounded down to a whole scale, which is sharper, if that keeps at least this share of its size."""

_TITLE_BAR_HEIGHT = 32
_WANTED_SHARE_OF_DESKTOP = 0.9
_MIN_SHARE_OF_DESKTOP = 0.8
_HALF_SCALE_TOLERANCE = 0.02


class Zoom(NamedTuple):
    """A request for one part of the screen to fill the window. The bar at the top of the screen stays in view."""

    part: Box
    bar_height: int


class Pane(NamedTuple):
    """A pass of drawing. Both boxes are in pixels of the framebuffer."""

    picture: Box
    """The box to which the whole picture is stretched. It may reach beyond the window."""
    clip: Box
    """The part of the window that is drawn in this pass."""


def has_scan_lines(lines: int) -> bool:
    """Return whether a monitor of the time showed dark gaps between the lines of a screen of this height.

    An interlaced screen has no gaps, because its second field fills them. VGA is tall, but is not interlaced.
    """
    return lines == VGA_LINES or lines <= _MAX_NON_INTERLACED_LINES


class Viewport(NamedTuple):
    """The place of the emulated screen in the framebuffer. Make one with `fit`.

    Without a zoom, the whole picture is drawn in `box`. With a zoom, only the bar at the top is drawn from `box`, and
    what lies below the bar is drawn from the larger `zoomed`. If the zoomed part is wider than the whole picture would
    be, `box` grows to that width, so that the part does not stick out past the bar.
    """

    box: Box
    """The place of the whole picture, in pixels of the framebuffer from its upper left."""
    screen: Size
    zoomed: Box | None = None
    """The place that the whole picture would have if all of it were enlarged as much as the zoomed part."""
    bar_height: int = 0
    """The height of the bar that stays above a zoom, in pixels of the screen."""

    @classmethod
    def fit(
        cls, framebuffer: Size, display: Size, screen: Size, zoom: Zoom | None = None, *, monitor: bool = False
    ) -> "Viewport":
        """Return the viewport that centres the picture and makes it as large as it can be without changing its shape.

        With `monitor`, the picture may be a little smaller, so that its imitated scan lines are even.
        """
        scale = min(framebuffer.width / display.width, framebuffer.height / display.height)
        if monitor and has_scan_lines(screen.height):
            pixels_per_line = scale * display.height / screen.height
            if _EVEN_PIXELS_PER_LINE < pixels_per_line <= _MAX_PIXELS_PER_LINE_TO_SHRINK:
                scale *= _EVEN_PIXELS_PER_LINE / pixels_per_line

        width, height = _scaled(display, scale)
        box = Box(0, 0, *framebuffer).centred(Size(max(1, width), max(1, height)))
        unzoomed = cls(box, screen)
        if zoom is None:
            return unzoomed
        return unzoomed._with_zoom(zoom, framebuffer, display, scale)

    def _with_zoom(self, zoom: Zoom, framebuffer: Size, display: Size, scale: float) -> "Viewport":
        """Return this viewport, whose scale is `scale`, with the zoom added, unless that would gain too little."""
        # Measure the part in pixels of the display.
        pixel_width = display.width / self.screen.width
        pixel_height = display.height / self.screen.height
        part_x = zoom.part.x * pixel_width
        part_y = zoom.part.y * pixel_height
        part_width = zoom.part.width * pixel_width
        part_height = zoom.part.height * pixel_height

        # The part must fit below the bar as it is, and also below a bar that has grown to the part's width.
        with_bar = self._replace(bar_height=zoom.bar_height)
        grown_bar_height = zoom.bar_height * pixel_height * part_width / display.width
        zoom_scale = min(
            framebuffer.width / part_width,
            (framebuffer.height - with_bar.bar_bottom) / part_height,
            (framebuffer.height - self.box.y) / (grown_bar_height + part_height),
            _MAX_ZOOM * scale,
        )
        whole_scale = int(zoom_scale)
        if whole_scale >= _MIN_SHARE_KEPT_BY_WHOLE_ZOOM * zoom_scale and whole_scale >= scale:
            zoom_scale = whole_scale
        if zoom_scale < _MIN_ZOOM * scale:
            return self

        enlarged_size = Size(round(part_width * zoom_scale), round(part_height * zoom_scale))
        if enlarged_size.width > self.box.width:
            grown = Box(0, 0, *framebuffer).centred(_scaled(display, enlarged_size.width / display.width))
            with_bar = with_bar._replace(box=grown._replace(y=self.box.y))

        # Centre the enlarged part below the bar, and work back from there to the corner of the whole picture.
        below_bar = Box(0, with_bar.bar_bottom, framebuffer.width, framebuffer.height - with_bar.bar_bottom)
        enlarged_part = below_bar.centred(enlarged_size)
        x = enlarged_part.x - round(part_x * zoom_scale)
        y = enlarged_part.y - round(part_y * zoom_scale)
        return with_bar._replace(zoomed=Box(x, y, *_scaled(display, zoom_scale)))

    @property
    def bar_bottom(self) -> int:
        """The first row of the framebuffer below the bar that stays above a zoom."""
        return self.box.y + self.bar_height * self.box.height // self.screen.height

    def panes(self, framebuffer: Size) -> list[Pane]:
        """Return a `Pane` for each pass of drawing: a single pass, or with a zoom the bar and then the rest."""
        if not self.zoomed:
            return [Pane(self.box, clip=Box(0, 0, *framebuffer))]

        bar_clip = Box(0, 0, framebuffer.width, self.bar_bottom)
        # The enlarged picture has a bar too, which must not show.
        enlarged_bar_height = math.ceil(self.bar_height * self.zoomed.height / self.screen.height)
        top = max(self.bar_bottom, self.zoomed.y + enlarged_bar_height)
        zoomed_clip = Box(self.box.x, top, self.box.width, framebuffer.height - top)
        return [Pane(self.box, bar_clip), Pane(self.zoomed, zoomed_clip)]

    def to_screen(self, x: float, y: float) -> Point:
        """Return the emulated pixel under the middle of a real pixel. Like a real pointer, it stops at the edges."""
        if self.zoomed and y >= self.bar_bottom:
            box = self.zoomed
            first_row = self.bar_height
        else:
            box = self.box
            first_row = 0
        width, height = self.screen
        column = math.floor((x + 0.5 - box.x) * width / box.width)
        row = math.floor((y + 0.5 - box.y) * height / box.height)
        return Point(clamp(column, 0, width - 1), clamp(row, first_row, height - 1))

    def from_screen(self, point: Point) -> Point:
        """Return the real pixel in the middle of an emulated pixel."""
        box = self.zoomed if self.zoomed and point.y >= self.bar_height else self.box
        x = box.x + int((point.x + 0.5) * box.width / self.screen.width)
        y = box.y + int((point.y + 0.5) * box.height / self.screen.height)
        return Point(x, y)


def first_window(display: Size, usable: Size, remembered: Size | None = None) -> Size:
    """Return the size with which the window opens, on a desktop whose free area is `usable`.

    A size that is remembered from the last run is kept, and only shrinks to fit. Otherwise the window takes nine
    tenths of the desktop's height, or a whole or half scale near that, since those look sharper.

    >>> [str(first_window(Size(640, 480), Size(1920, height))) for height in (852, 1032)]
    ['1022x767', '1280x960']
    """
    room = Size(usable.width, usable.height - _TITLE_BAR_HEIGHT)
    if remembered:
        return Size(min(remembered.width, room.width), min(remembered.height, room.height))

    largest_scale = min(room.width / display.width, room.height / display.height)
    wanted_scale = min(largest_scale, _WANTED_SHARE_OF_DESKTOP * usable.height / display.height)
    # These are the nearest whole scale and the nearest multiple of a half that still fit.
    whole_scale = min(int(largest_scale), round(wanted_scale))
    half_scale = min(int(2 * largest_scale), round(2 * wanted_scale)) / 2

    if math.isclose(half_scale, wanted_scale, rel_tol=_HALF_SCALE_TOLERANCE):
        wanted_scale = half_scale
    smallest_scale = wanted_scale * _MIN_SHARE_OF_DESKTOP / _WANTED_SHARE_OF_DESKTOP
    if whole_scale >= smallest_scale:
        return _scaled(display, whole_scale)
    return _scaled(display, wanted_scale)


def _scaled(size: Size, scale: float) -> Size:
    return Size(round(size.width * scale), round(size.height * scale))
