"""Puts a frame in the window: with crisp and even pixels, or as a monitor of the time showed it."""

import ctypes
from typing import NamedTuple

from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderException, ShaderProgram

from retro_minefield.host import shaders
from retro_minefield.host.halo import halo_of
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.program import Frame
from retro_minefield.screen.viewport import VGA_LINES, Pane, Viewport, has_scan_lines


class _Beam(NamedTuple):
    """The width of a monitor's beam, in lines of the picture."""

    width_for_black: float
    extra_width_for_white: float


_BEAM_OF_1084 = _Beam(0.24, 0.04)
_BEAM_OF_VGA = _Beam(0.20, 0.07)
_PIXELS_FOR_A_BEAM = 3
_PIXELS_FOR_ALTERNATE_ROWS = 2
_BEAM_DEPTH = 0.6
_ALTERNATE_ROW_DEPTH = 0.25
_MASK_DEPTH = 0.15
_FAINT_MASK_DEPTH = 0.05
# How far the beam smears an edge to each side, as a share of the picture's width. A VGA monitor was the sharper.
_SMEAR_OF_1084 = 0.2 / 640
_SMEAR_OF_VGA = 0.14 / 640
_GLOW = 0.045
"""The share of the light around it that a dark pixel takes on."""
_CORNERS_OF_A_PANE = 4
# The texture units of the two pictures that a shader can read.
_PICTURE_UNIT = 0
_HALO_UNIT = 1


def _monitor_uniforms(screen: Size, pixels_per_line: float) -> dict[str, object]:
    """Returns the settings of the monitor's shader.

    A line needs three real pixels to show a beam. With exactly two, the rows are lighter and darker by turns.
    """
    lines = screen.height
    is_vga = lines == VGA_LINES
    beam_depth = 0.0
    alternate_row_depth = 0.0
    mask_depth = 0.0
    if pixels_per_line >= _PIXELS_FOR_A_BEAM:
        mask_depth = _MASK_DEPTH
        if has_scan_lines(lines):
            beam_depth = _BEAM_DEPTH
    elif pixels_per_line >= _PIXELS_FOR_ALTERNATE_ROWS:
        mask_depth = _FAINT_MASK_DEPTH
        if has_scan_lines(lines) and pixels_per_line == _PIXELS_FOR_ALTERNATE_ROWS:
            alternate_row_depth = _ALTERNATE_ROW_DEPTH
    return {
        "beam": _BEAM_OF_VGA if is_vga else _BEAM_OF_1084,
        "depth": beam_depth,
        "alternate": alternate_row_depth,
        "mask": mask_depth,
        "smear": (_SMEAR_OF_VGA if is_vga else _SMEAR_OF_1084) * screen.width,
        "glow": _GLOW,
        "halo": _HALO_UNIT,
    }


class Presenter:
    """Draws frames with OpenGL, into the window whose context is current.

    If the monitor's shader does not compile, the picture is drawn sharp and `monitor_failed` is set.
    """

    def __init__(self) -> None:
        self.monitor_failed = False
        self._programs: dict[str, ShaderProgram] = {}
        vertex_array = gl.GLuint()
        gl.glGenVertexArrays(1, ctypes.byref(vertex_array))
        gl.glBindVertexArray(vertex_array)
        _make_texture(_PICTURE_UNIT)
        _make_texture(_HALO_UNIT)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)

    def draw(self, frame: Frame, framebuffer: Size, viewport: Viewport) -> None:
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        monitor = frame.monitor and self._can_draw_monitor()
        if behind := frame.behind:
            box = viewport.box._replace(height=viewport.box.width * behind.pens.height // behind.pens.width)
            whole_window = Box(0, 0, *framebuffer)
            self._draw_panes(behind, [Pane(box, whole_window)], framebuffer, monitor=monitor)
            gl.glEnable(gl.GL_BLEND)
        self._draw_panes(frame, viewport.panes(framebuffer), framebuffer, monitor=monitor)
        gl.glDisable(gl.GL_BLEND)

    def _draw_panes(self, frame: Frame, panes: list[Pane], framebuffer: Size, *, monitor: bool) -> None:
        """Draws the frame once for each pane, which is the box that the frame fills and the part that shows."""
        width, height = frame.pens.size
        if monitor:
            shader = shaders.MONITOR
        elif all(box.width % width == 0 and box.height % height == 0 for box, _ in panes):
            shader = shaders.EXACT
        else:
            shader = shaders.SHARP
        blends = shader != shaders.EXACT
        program = self._compiled(shader)
        program.use()
        if blends:
            # Marking the texture as sRGB makes the shader read linear light.
            _upload(_PICTURE_UNIT, frame.picture(), gl.GL_LINEAR, gl.GL_SRGB8_ALPHA8)
        else:
            _upload(_PICTURE_UNIT, frame.picture(), gl.GL_NEAREST, gl.GL_RGBA8)
        if monitor:
            _upload(_HALO_UNIT, halo_of(frame), gl.GL_LINEAR, gl.GL_RGBA8)
        for box, visible in panes:
            gl.glViewport(*_from_bottom(box, framebuffer))
            gl.glScissor(*_from_bottom(visible, framebuffer))
            if blends:
                program["size"] = (width, height)
                program["zoom"] = (box.width / width, box.height / height)
            if monitor:
                for name, value in _monitor_uniforms(Size(width, height), box.height / height).items():
                    program[name] = value
            gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, _CORNERS_OF_A_PANE)

    def _compiled(self, fragment_shader: str) -> ShaderProgram:
        if fragment_shader not in self._programs:
            program = ShaderProgram(Shader(shaders.VERTEX, "vertex"), Shader(fragment_shader, "fragment"))
            self._programs[fragment_shader] = program
        return self._programs[fragment_shader]

    def _can_draw_monitor(self) -> bool:
        if not self.monitor_failed:
            try:
                self._compiled(shaders.MONITOR)
            except ShaderException:
                self.monitor_failed = True
        return not self.monitor_failed


def _make_texture(unit: int) -> None:
    texture = gl.GLuint()
    gl.glGenTextures(1, ctypes.byref(texture))
    gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)


def _upload(unit: int, picture: Image.Image, sampling: int, storage: int) -> None:
    """Makes the picture the texture of this unit."""
    gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, sampling)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, sampling)
    pixels = picture.convert("RGBA").tobytes()
    width, height = picture.size
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, storage, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)


def _from_bottom(box: Box, framebuffer: Size) -> Box:
    """Returns the box as OpenGL takes it, with y counted upwards."""
    return box._replace(y=framebuffer.height - box.bottom)
