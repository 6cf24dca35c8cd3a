import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.viewport import Viewport, Zoom, first_window

DISPLAY, HIRES = Size(640, 512), Size(640, 256)


@given(st.integers(640, 5120), st.integers(512, 2880), st.integers(0, 639), st.integers(0, 255))
def test_a_click_lands_on_the_pixel_drawn_there_at_any_size(width, height, x, y):
    viewport = Viewport.fit(Size(width, height), DISPLAY, HIRES)
    box = viewport.box
    assert box.width == width or box.height == height
    assert abs(box.width * 512 - box.height * 640) <= 640
    real = (int(box.x + (x + 0.5) * box.width / 640), int(box.y + (y + 0.5) * box.height / 256))
    assert viewport.to_screen(*real) == (x, y)


def test_the_pointer_stops_at_the_edges():
    viewport = Viewport.fit(Size(1000, 512), DISPLAY, HIRES)
    assert [viewport.to_screen(-40.5, -3), viewport.to_screen(999, 900)] == [(0, 0), (639, 255)]


def test_the_first_size_is_nine_tenths_of_the_desktop_or_a_whole_scale_near_that():
    desktops = [Size(600, 400), Size(1440, 852), Size(1920, 1032), Size(2560, 1152), Size(3840, 2112), Size(1080, 1872)]
    assert [first_window(DISPLAY, desktop).height for desktop in desktops] == [360, 768, 929, 1024, 2048, 864]


@pytest.mark.parametrize("framebuffer", [Size(640, 512), Size(1920, 1080), Size(900, 1400)])
def test_zoomed_every_pixel_of_the_part_and_of_the_bar_can_be_pointed_at(framebuffer):
    part = Box(200, 58, 240, 150)
    viewport = Viewport.fit(framebuffer, Size(640, 512), Size(640, 256), Zoom(part, 11))
    assert viewport.zoomed.width > 1.5 * viewport.box.width
    for point in (part.origin, part.centre, Point(part.right - 1, part.bottom - 1), Point(3, 10), Point(600, 0)):
        real = viewport.from_screen(point)
        assert any(shown.holds(real) for _, shown in viewport.panes(framebuffer))
        assert viewport.to_screen(*real) == point
