"""The glow of a picture tube, whose glass scatters a little of the light around everything that is bright."""

from PIL import Image, ImageFilter

from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame

_HALO_SIZE = Size(160, 128)
"""A halo has no detail, so it is kept small and quick to make. Its pixels are about square in every screen mode."""
_BLUR = ImageFilter.GaussianBlur(radius=0.8)


def _linear_light(level: int) -> int:
    """Convert an sRGB level to the amount of light that it gives, both from 0 to 255, as that standard says."""
    fraction = level / 255
    light = fraction / 12.92 if fraction <= 0.04045 else ((fraction + 0.055) / 1.055) ** 2.4
    return int(255 * light)


def halo_of(frame: Frame) -> Image.Image:
    """Return a small, blurred copy of the frame in linear light. The monitor's shader lays it over the picture."""
    light = frame.pens.copy()
    light.putpalette([_linear_light(level) for colour in frame.palette for level in colour])
    small = light.convert("RGB").resize(_HALO_SIZE, Image.Resampling.BOX, reducing_gap=1.0)
    return small.filter(_BLUR)
