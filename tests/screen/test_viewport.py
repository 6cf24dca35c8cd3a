"""Tests of the viewport, which scales the game's screen to the real window and maps the pointer back to the screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.viewport import Viewport, Zoom, first_window

DISPLAY = Size(640, 512)
"""The shape in which the screen is shown."""
HIRES = Size(640, 256)
"""The pixels of the Amiga's high-resolution screen, each of which is shown twice as tall as it is wide."""


@given(st.integers(640, 5120), st.integers(512, 2880), st.integers(0, 639), st.integers(0, 255))
def test_a_click_lands_on_the_pixel_drawn_there_at_any_size(width, height, x, y):
    viewport = Viewport.fit(Size(width, height), DISPLAY, HIRES)
    box = viewport.box
    assert box.width == width or box.height == height
    # The box has the shape of the display, to within one pixel of height.
    assert abs(box.width * DISPLAY.height - box.height * DISPLAY.width) <= DISPLAY.width
    centre_x = int(box.x + (x + 0.5) * box.width / HIRES.width)
    centre_y = int(box.y + (y + 0.5) * box.height / HIRES.height)
    assert viewport.to_screen(centre_x, centre_y) == (x, y)


def test_the_pointer_stops_at_the_edges():
    viewport = Viewport.fit(Size(1000, 512), DISPLAY, HIRES)
    assert viewport.to_screen(-40.5, -3) == (0, 0)
    assert viewport.to_screen(999, 900) == (639, 255)


@pytest.mark.parametrize(
    ("desktop", "height"),
    [
        (Size(600, 400), 360),
        (Size(1440, 852), 768),
        (Size(1920, 1032), 929),
        (Size(2560, 1152), 1024),
        (Size(3840, 2112), 2048),
        (Size(1080, 1872), 864),
    ],
)
def test_the_first_size_is_nine_tenths_of_the_desktop_or_a_whole_scale_near_that(desktop, height):
    assert first_window(DISPLAY, desktop).height == height


@pytest.mark.parametrize("framebuffer", [Size(640, 512), Size(1920, 1080), Size(900, 1400)])
def test_zoomed_every_pixel_of_the_part_and_of_the_bar_can_be_pointed_at(framebuffer):
    part = Box(200, 58, 240, 150)
    bar_height = 11
    viewport = Viewport.fit(framebuffer, DISPLAY, HIRES, Zoom(part, bar_height))
    assert viewport.zoomed.width > 1.5 * viewport.box.width
    in_the_part = [part.origin, part.centre, Point(part.right - 1, part.bottom - 1)]
    in_the_bar = [Point(3, 10), Point(600, 0)]
    for point in in_the_part + in_the_bar:
        real = viewport.from_screen(point)
        assert any(shown.holds(real) for _, shown in viewport.panes(framebuffer))
        assert viewport.to_screen(*real) == point


@pytest.mark.parametrize("framebuffer", [Size(1920, 1080), Size(1440, 900), Size(3440, 1440)])
def test_a_wide_zoomed_part_is_whole_and_no_wider_than_the_bar(framebuffer):
    part = Box(10, 26, 620, 215)
    viewport = Viewport.fit(framebuffer, DISPLAY, HIRES, Zoom(part, bar_height=11))
    assert viewport.zoomed.width > Viewport.fit(framebuffer, DISPLAY, HIRES).box.width
    bar, below_bar = viewport.panes(framebuffer)
    assert bar.picture.x >= 0
    for corner in (part.origin, Point(part.right - 1, part.bottom - 1)):
        real = viewport.from_screen(corner)
        assert bar.picture.x <= real.x < bar.picture.right
        assert below_bar.clip.holds(real)
