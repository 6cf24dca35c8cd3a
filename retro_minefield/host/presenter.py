"""Puts a frame in the window: with crisp and even pixels, or as a monitor of the time showed it."""

import ctypes
from typing import NamedTuple

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderException, ShaderProgram

from retro_minefield.host import shaders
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
_CORNERS_OF_A_PANE = 4


def _monitor_uniforms(lines: int, pixels_per_line: float) -> dict[str, object]:
    """Returns the settings of the monitor's shader.

    A line needs three real pixels to show a beam. With exactly two, the rows are lighter and darker by turns.
    """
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
        "beam": _BEAM_OF_VGA if lines == VGA_LINES else _BEAM_OF_1084,
        "depth": beam_depth,
        "alternate": alternate_row_depth,
        "mask": mask_depth,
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
        texture = gl.GLuint()
        gl.glGenTextures(1, ctypes.byref(texture))
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)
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
        _upload(frame, for_blending=blends)
        for box, visible in panes:
            gl.glViewport(*_from_bottom(box, framebuffer))
            gl.glScissor(*_from_bottom(visible, framebuffer))
            if blends:
                program["size"] = (width, height)
                program["zoom"] = (box.width / width, box.height / height)
            if monitor:
                for name, value in _monitor_uniforms(height, box.height / height).items():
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


def _upload(frame: Frame, *, for_blending: bool) -> None:
    """Makes the frame the texture. A texture for blending is marked as sRGB, so that a shader reads linear light."""
    sampling = gl.GL_LINEAR if for_blending else gl.GL_NEAREST
    storage = gl.GL_SRGB8_ALPHA8 if for_blending else gl.GL_RGBA8
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, sampling)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, sampling)
    pixels = frame.picture().convert("RGBA").tobytes()
    width, height = frame.pens.size
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, storage, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)


def _from_bottom(box: Box, framebuffer: Size) -> Box:
    """Returns the box as OpenGL takes it, with y counted upwards."""
    return box._replace(y=framebuffer.height - box.bottom)
