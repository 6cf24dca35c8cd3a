"""Shows a picture alone on the display, in the picture's own colours, as an Amiga picture viewer would."""

from collections.abc import Sequence

from PIL import Image

from retro_minefield.screen.program import SEE_THROUGH, Frame

_SCREEN_WIDTHS = (320, 640, 1280)
_SCREEN_HEIGHTS = (256, 512, 1024)
_MAX_OVERSCAN = 1.15
"""How many times its standard size an Amiga screen can be, by reaching into the border of the display."""


def picture_screen(picture: Image.Image) -> Frame:
    """Return a frame with the picture in the centre of the smallest Amiga screen that holds it.

    Every screen is stretched to fill the display, so the choice of screen gives the picture's pixels their shape.
    That is more reliable than a picture file's own mode and aspect fields, which are often wrong.
    """
    width = _screen_length(picture.width, _SCREEN_WIDTHS)
    height = _screen_length(picture.height, _SCREEN_HEIGHTS)
    if picture.mode != "P":
        # The last palette index means "transparent" in a frame, so the picture may use only the indices below it.
        picture = picture.quantize(colors=SEE_THROUGH)

    palette_indices = Image.frombytes("L", picture.size, picture.tobytes())
    screen = Image.new("L", (width, height))
    corner = ((width - picture.width) // 2, (height - picture.height) // 2)
    screen.paste(palette_indices, corner)

    channels = picture.getpalette() or []  # Red, green, blue, red, green, blue, and so on.
    palette = list(zip(channels[0::3], channels[1::3], channels[2::3], strict=True))
    return Frame(screen, palette)


def _screen_length(picture_length: int, standard_lengths: Sequence[int]) -> int:
    """Return the screen's width or height for a picture of this width or height."""
    for standard_length in standard_lengths:
        if picture_length <= standard_length * _MAX_OVERSCAN:
            return max(picture_length, standard_length)
    return picture_length
