"""Puts a frame on the screen, scaled with crisp and even pixels."""

import ctypes

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.program import Frame

_VERTEX_SHADER = """#version 330 core
out vec2 place;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
"""

# A real pixel that lies within one emulated pixel takes its colour exactly. Only one that straddles two is
# blended, by how much of each it covers, so no column of the picture comes out fatter than its neighbour.
_FRAGMENT_SHADER = """#version 330 core
uniform sampler2D picture;
uniform vec2 size;
uniform vec2 zoom;
in vec2 place;
out vec4 colour;
void main() {
    vec2 texel = place * size;
    vec2 seam = floor(texel + 0.5);
    vec2 sampled = seam + clamp((texel - seam) * max(zoom, 1.0), -0.5, 0.5);
    colour = vec4(texture(picture, sampled / size).rgb, 1.0);
}
"""


class Presenter:
    def __init__(self) -> None:
        self._program = ShaderProgram(Shader(_VERTEX_SHADER, "vertex"), Shader(_FRAGMENT_SHADER, "fragment"))
        self._program.use()
        vertex_array, texture = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, ctypes.byref(vertex_array))
        gl.glBindVertexArray(vertex_array)
        gl.glGenTextures(1, ctypes.byref(texture))
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        for name, value in (
            (gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR),
            (gl.GL_TEXTURE_MAG_FILTER, gl.GL_LINEAR),
            (gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE),
            (gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE),
        ):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, value)

    def draw(self, frame: Frame, framebuffer: Size, box: Box) -> None:
        width, height = frame.pens.size
        pixels = frame.picture().convert("RGBA").tobytes()
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glViewport(box.x, framebuffer.height - box.bottom, box.width, box.height)
        self._program["size"] = (width, height)
        self._program["zoom"] = (box.width / width, box.height / height)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
