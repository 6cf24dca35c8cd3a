"""Colours as people with each kind of colour blindness see them.

The matrices are those of Machado, Oliveira and Fernandes (2009) at full severity, and act on linear light.
"""

EYES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
_TO_XYZ_OVER_WHITE = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def light(level):
    """Return the linear light, from 0 to 1, of an sRGB level from 0 to 255. The numbers are those of the standard."""
    fraction = level / 255
    if level <= 10:
        return fraction / 12.92
    return ((fraction + 0.055) / 1.055) ** 2.4


def _transform(matrix, vector):
    """Multiply the vector by the matrix, and keep each result between 0 and 1."""
    products = [sum(weight * value for weight, value in zip(row, vector, strict=True)) for row in matrix]
    return [min(1, max(0, product)) for product in products]


def _lab_curve(value):
    """Apply CIELAB's function f, a cube root that becomes a straight line near black."""
    if value > 0.008856:
        return value ** (1 / 3)
    return 7.787 * value + 16 / 116


def as_seen(colour, eyes):
    """Return the colour as those eyes see it, in CIELAB, whose first value is lightness from 0 to 100."""
    linear = [light(level) for level in colour]
    seen = _transform(EYES[eyes], linear)
    x, y, z = map(_lab_curve, _transform(_TO_XYZ_OVER_WHITE, seen))
    lightness = 116 * y - 16
    green_to_red = 500 * (x - y)
    blue_to_yellow = 200 * (y - z)
    return lightness, green_to_red, blue_to_yellow
