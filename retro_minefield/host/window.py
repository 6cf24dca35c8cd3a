"""The window on the desktop: opening it, its size, its icon and the full screen."""

import pyglet
from PIL import Image
from pyglet import gl
from pyglet.display import get_display
from pyglet.display.base import Screen
from pyglet.gl.lib import MissingFunctionException
from pyglet.graphics.shader import ShaderException
from pyglet.window import BaseWindow, NoSuchConfigException

from retro_minefield.host.errors import DisplayError
from retro_minefield.host.pyglet_fixes import PygletFixes
from retro_minefield.screen.events import WindowShape
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.program import Program
from retro_minefield.screen.viewport import first_window

_TASK_BAR_HEIGHT = 48
"""The room that is left free where the desktop does not say how much its panels take."""
_ICON_SIDES = (32, 64, 128)
_RGBA_BYTES = 4
_OLD_OPENGL_ERRORS = (
    gl.ConfigException,
    gl.ContextException,
    MissingFunctionException,
    NoSuchConfigException,
    # Windows gives pyglet a context of any version. An old driver shows only when pyglet's own shader fails.
    ShaderException,
)


class HostWindow:
    """A pyglet window that is sized for a program, and that knows when the player has changed its shape.

    Sizes are in the desktop's points unless a name says pixels. The two differ only on macOS.
    """

    def __init__(self, program: Program, fixes: PygletFixes, scale: int | None) -> None:
        self._fixes = fixes
        self.pyglet_window = _open_window(program, fixes, scale)
        self._sized_for = program.display_size
        self._size_before_fullscreen = self._size()
        self._known_shape = WindowShape(self._size(), fullscreen=False)
        """The shape that the program has heard of, or that the player did not choose by hand."""

    @property
    def is_fullscreen(self) -> bool:
        return self.pyglet_window.fullscreen

    def size_in_pixels(self) -> Size:
        return Size(*self.pyglet_window.get_framebuffer_size())

    def row_from_top(self, mouse_y: float) -> float:
        """Converts the y of a mouse event, which pyglet counts upwards."""
        rows_above_bottom = mouse_y - self._fixes.mouse_y_of_bottom_row
        return self.size_in_pixels().height - 1 - rows_above_bottom

    def move_pointer(self, pixel: Point) -> None:
        """Moves the real pointer to a pixel of the window, or to the nearest pixel inside it."""
        size = self.size_in_pixels()
        x, y = Box(*pixel, 1, 1).kept_inside(Box(0, 0, *size)).origin
        pixels_per_point = self._fixes.pixels_per_point(self.pyglet_window)
        from_left = int(x / pixels_per_point)
        from_bottom = int((size.height - y) / pixels_per_point)
        # Every platform's window has this method, but their base class does not declare it.
        self.pyglet_window.set_mouse_position(from_left, from_bottom)  # type: ignore[attr-defined]

    def show_icon(self, icon: Image.Image) -> None:
        images = []
        for side in _ICON_SIDES:
            pixels = icon.resize((side, side), Image.Resampling.NEAREST).tobytes()
            # A negative pitch tells pyglet that the top row comes first.
            images.append(pyglet.image.ImageData(side, side, "RGBA", pixels, pitch=-_RGBA_BYTES * side))
        self.pyglet_window.set_icon(*images)

    def enter_fullscreen(self) -> None:
        """Fills the monitor that shows most of the window."""
        self._size_before_fullscreen = self._size()
        self._fixes.enter_fullscreen(self.pyglet_window, self._current_screen())

    def leave_fullscreen(self) -> None:
        # pyglet would remember the size itself, but on macOS it takes those pixels for points.
        width, height = self._size_before_fullscreen
        self.pyglet_window.set_fullscreen(False, width=width, height=height)

    def fit_to(self, display_size: Size) -> None:
        """Changes the height to suit a game of another shape. It does nothing on the full screen."""
        if self.is_fullscreen or display_size == self._sized_for:
            return
        width, height = self._known_shape.size or self._size()
        wanted = Size(width, round(height * display_size.height / self._sized_for.height))
        size = first_window(display_size, _room_on(self._current_screen()), wanted)
        self.pyglet_window.set_size(*size)
        self._known_shape = self._known_shape._replace(size=size)
        self._sized_for = display_size

    def take_shape_change(self) -> WindowShape | None:
        """Returns how the shape has changed since the last call, if it has. A size that is unchanged is left out."""
        old = self._known_shape
        size = old.size if self.is_fullscreen else self._size()
        new = WindowShape(size, self.is_fullscreen)
        self._known_shape = new
        if new == old:
            return None
        if new.size == old.size:
            return new._replace(size=None)
        return new

    def _size(self) -> Size:
        width, height = self.pyglet_window.get_size()
        pixels_per_point = self._fixes.pixels_per_point(self.pyglet_window)
        return Size(round(width / pixels_per_point), round(height / pixels_per_point))

    def _current_screen(self) -> Screen:
        window_box = Box(*self._fixes.window_origin(self.pyglet_window), *self._size())

        def shared_area(screen: Screen) -> int:
            return window_box.overlap(Box(screen.x, screen.y, screen.width, screen.height))

        return max(get_display().get_screens(), key=shared_area)


def _room_on(screen: Screen) -> Size:
    return Size(screen.width, screen.height - _TASK_BAR_HEIGHT)


def _first_size(program: Program, fixes: PygletFixes, scale: int | None) -> Size:
    width, height = program.display_size
    if scale:
        return Size(width * scale, height * scale)
    room = fixes.work_area(_room_on(get_display().get_default_screen()))
    return first_window(program.display_size, room, program.window_shape.size)


def _open_window(program: Program, fixes: PygletFixes, scale: int | None) -> BaseWindow:
    fixes.connect_to_display()
    size = _first_size(program, fixes, scale)
    config = gl.Config(double_buffer=True, major_version=3, minor_version=3, forward_compatible=True)  # type: ignore[abstract]
    no_opengl_errors = _OLD_OPENGL_ERRORS + fixes.no_opengl_errors
    try:
        window = fixes.window_class(*size, program.title, resizable=True, vsync=False, config=config, file_drops=True)
    except no_opengl_errors:
        raise DisplayError("this display does not offer OpenGL 3.3") from None
    fixes.disable_automatic_drawing(window)
    window.set_minimum_size(program.display_size.width // 2, program.display_size.height // 2)
    window.set_mouse_visible(False)
    return window
