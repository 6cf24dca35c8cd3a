from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.screen.geometry import Size
from retro_minefield.screen.viewport import Viewport, largest_whole_scale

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


def test_the_first_size_is_the_largest_whole_scale_that_fits():
    desktops = [Size(600, 400), Size(1366, 768), Size(2560, 1440), Size(3840, 2160), Size(1080, 1920)]
    assert [largest_whole_scale(DISPLAY, desktop) for desktop in desktops] == [1, 1, 2, 4, 1]
