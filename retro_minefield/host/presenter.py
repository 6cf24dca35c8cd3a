"""Puts a frame in the window: with crisp and even pixels, or as a monitor of the time showed it."""

import ctypes
from functools import cache

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderException, ShaderProgram

from retro_minefield.host import shaders
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.program import Frame
from retro_minefield.screen.viewport import VGA_LINES, Viewport, has_scan_lines

_BEAM_OF_1084, _BEAM_OF_VGA = (0.24, 0.04), (0.20, 0.07)
"""Its width in lines for black, and how much wider it is for white."""


def monitor_settings(lines: int, pixels_for_a_line: float) -> dict[str, object]:
    """A beam needs three real pixels."""
    has_lines = has_scan_lines(lines)
    return {
        "beam": _BEAM_OF_VGA if lines == VGA_LINES else _BEAM_OF_1084,
        "depth": 0.6 * (has_lines and pixels_for_a_line >= 3),
        "alternate": 0.25 * (has_lines and pixels_for_a_line == 2),
        "mask": 0.15 if pixels_for_a_line >= 3 else 0.05 * (pixels_for_a_line >= 2),
    }


class Presenter:
    def __init__(self) -> None:
        self.monitor_failed = False
        self._program = cache(
            lambda source: ShaderProgram(Shader(shaders.VERTEX, "vertex"), Shader(source, "fragment"))
        )
        vertex_array, texture = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, ctypes.byref(vertex_array))
        gl.glBindVertexArray(vertex_array)
        gl.glGenTextures(1, ctypes.byref(texture))
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_CLAMP_TO_EDGE)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)

    def draw(self, frame: Frame, framebuffer: Size, viewport: Viewport) -> None:
        whole = Box(0, 0, *framebuffer)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        if behind := frame.behind:
            box = viewport.box._replace(height=viewport.box.width * behind.pens.height // behind.pens.width)
            self._draw(behind, [(box, whole)], framebuffer, monitor=frame.monitor)
            gl.glEnable(gl.GL_BLEND)
        self._draw(frame, viewport.panes(framebuffer), framebuffer, monitor=frame.monitor)
        gl.glDisable(gl.GL_BLEND)

    def _draw(self, frame: Frame, panes: list[tuple[Box, Box]], framebuffer: Size, *, monitor: bool) -> None:
        width, height = frame.pens.size
        monitor = monitor and self._has_monitor()
        exact = not monitor and all(box.width % width == box.height % height == 0 for box, _ in panes)
        program = self._program(shaders.MONITOR if monitor else shaders.EXACT if exact else shaders.SHARP)
        program.use()
        for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_NEAREST if exact else gl.GL_LINEAR)
        kind, pixels = gl.GL_RGBA8 if exact else gl.GL_SRGB8_ALPHA8, frame.picture().convert("RGBA").tobytes()
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, kind, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        for box, visible in panes:
            for place, area in ((gl.glViewport, box), (gl.glScissor, visible)):
                place(area.x, framebuffer.height - area.bottom, area.width, area.height)
            settings: dict[str, object] = (
                {} if exact else {"size": (width, height), "zoom": (box.width / width, box.height / height)}
            )
            settings |= monitor_settings(height, box.height / height) if monitor else {}
            for uniform, value in settings.items():
                program[uniform] = value
            gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)

    def _has_monitor(self) -> bool:
        try:
            return not self.monitor_failed and bool(self._program(shaders.MONITOR))
        except ShaderException:
            self.monitor_failed = True
            return False
