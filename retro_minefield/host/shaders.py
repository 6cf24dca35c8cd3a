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
"""

EXACT = _HEAD + "void main() { colour = texture(picture, place); }"
"""The shader for a whole scale, which has no seams to blend. That saves software OpenGL most of its work."""

SHARP = (
    _HEAD
    + """
// A real pixel that lies within one emulated pixel takes its colour exactly. Only one that straddles two is
// blended, by how much of each it covers, so no column of the picture comes out fatter than its neighbour.
vec2 blended(vec2 texel) {
    vec2 seam = floor(texel + 0.5);
    return seam + clamp((texel - seam) * max(zoom, 1.0), -0.5, 0.5);
}

void main() {
    vec4 light = texture(picture, blended(place * size) / size);
    colour = vec4(encoded(light.rgb), light.a);
}
"""
)

MONITOR = (
    _HEAD
    + """
uniform sampler2D halo;
uniform vec2 beam;
uniform float depth, mask, alternate, smear, glow;

// The beam cannot change its strength at once, so an edge along a line is a short slope and not a step. The slope is
// the mean of two seams, `smear` to the left and to the right, which are each twice that wide.
vec4 softened(vec2 texel) {
    vec2 x = texel.x + vec2(-smear, smear);
    vec2 seam = floor(x + 0.5);
    float steepness = max(min(zoom.x, 0.5 / smear), 1.0);
    x = seam + clamp((x - seam) * steepness, -0.5, 0.5);
    return 0.5 * (texture(picture, vec2(x[0], texel.y) / size) + texture(picture, vec2(x[1], texel.y) / size));
}

vec3 share_below(vec3 x) {
    x = clamp(x, -4.0, 4.0);
    return 1.0 / (1.0 + exp(-1.5976 * x - 0.070566 * x * x * x));
}

// This is the light that one line gives to this real pixel. A line is a bell curve that widens with brightness,
// averaged over the real pixel's height. It has the same area as the plain line, so no light is lost, and it is used
// only as far as its peak does not clip: white stays solid.
vec4 light_of_line(vec2 texel, float middle) {
    float pixels_per_line = max(zoom.y, 1.0);
    float top = texel.y - 0.5 / pixels_per_line - middle, bottom = top + 1.0 / pixels_per_line;
    vec4 line = softened(vec2(texel.x, middle));
    vec3 width = beam.x + beam.y * line.rgb;
    vec3 bell = (share_below(bottom / width) - share_below(top / width)) * pixels_per_line;
    float plain = max(0.0, min(bottom, 0.5) - max(top, -0.5)) * pixels_per_line;
    vec3 usable_depth = min(vec3(depth), (1.0 - line.rgb) / max(line.rgb * (0.4 / width - 1.0), 1e-5));
    return line * vec4(plain + usable_depth * (bell - plain), plain);
}

void main() {
    vec2 texel = place * size;
    float gap = floor(texel.y + 0.5);  // Only the lines on either side of the nearest gap reach this far.
    vec4 drawn = light_of_line(texel, gap - 0.5) + light_of_line(texel, gap + 0.5);
    vec3 light = clamp(drawn.rgb, 0.0, 1.0);

    // The glow lifts only what is darker than its surroundings, so a bright stroke is never dimmed.
    light += glow * max(texture(halo, place).rgb - light, 0.0);

    ivec2 real = ivec2(gl_FragCoord.xy);
    light += alternate * float(2 * (real.y & 1) - 1) * min(light, 1.0 - light);
    light += mask * float(2 * ((real.x + real.y) & 1) - 1) * vec3(1.0, -1.0, 1.0) * min(light, 1.0 - light);
    colour = vec4(encoded(light), drawn.a);
}
"""
)
"""The shader that imitates a picture tube: soft edges along each line, scan lines, a glow, and the mask."""
