"""The shaders that scale a picture to the window. All blending is in linear light, as the texture gives it."""

VERTEX = """#version 330 core
out vec2 place;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
"""

_HEAD = """#version 330 core
uniform sampler2D picture;
uniform vec2 size, zoom;
in vec2 place;
out vec4 colour;

vec3 encoded(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// A real pixel that lies within one emulated pixel takes its colour exactly. Only one that straddles two is
// blended, by how much of each it covers, so no column of the picture comes out fatter than its neighbour.
vec2 blended(vec2 texel) {
    vec2 seam = floor(texel + 0.5);
    return seam + clamp((texel - seam) * max(zoom, 1.0), -0.5, 0.5);
}
"""

EXACT = _HEAD + "void main() { colour = texture(picture, place); }"
"""The shader for a whole scale, which has no seams to blend. That saves software OpenGL most of its work."""

SHARP = (
    _HEAD
    + """
void main() {
    vec4 light = texture(picture, blended(place * size) / size);
    colour = vec4(encoded(light.rgb), light.a);
}
"""
)

# Each line is a bell curve that widens with brightness, averaged over the real pixel's height. It has the same area
# as the plain line, so no light is lost, and it is used only as far as its peak does not clip: white stays solid.
MONITOR = (
    _HEAD
    + """
uniform vec2 beam;
uniform float depth, mask, alternate;

vec3 share_below(vec3 x) {
    x = clamp(x, -4.0, 4.0);
    return 1.0 / (1.0 + exp(-1.5976 * x - 0.070566 * x * x * x));
}

void main() {
    vec2 texel = place * size;
    vec4 plain = texture(picture, blended(texel) / size);
    vec3 light = plain.rgb;
    if (depth > 0.0) {
        for (int step = -1; step <= 1; step++) {
            float middle = floor(texel.y) + float(step) + 0.5;
            float top = texel.y - 0.5 / zoom.y - middle, bottom = top + 1.0 / zoom.y;
            vec3 c = texture(picture, vec2(blended(texel).x, middle) / size).rgb;
            vec3 width = beam.x + beam.y * c;
            vec3 bell = (share_below(bottom / width) - share_below(top / width)) * zoom.y;
            float flat_line = max(0.0, min(bottom, 0.5) - max(top, -0.5)) * zoom.y;
            light += c * min(vec3(depth), (1.0 - c) / max(c * (0.4 / width - 1.0), 1e-5)) * (bell - flat_line);
        }
    }
    light = clamp(light, 0.0, 1.0);
    ivec2 real = ivec2(gl_FragCoord.xy);
    light += alternate * float(2 * (real.y & 1) - 1) * min(light, 1.0 - light);
    light += mask * float(2 * ((real.x + real.y) & 1) - 1) * vec3(1.0, -1.0, 1.0) * min(light, 1.0 - light);
    colour = vec4(encoded(light), plain.a);
}
"""
)
