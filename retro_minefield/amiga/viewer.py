"""A picture shown on a screen of its own, in its own colours, as a viewer of the time would."""

from PIL import Image

from retro_minefield.screen.program import SEE_THROUGH, Frame

_SCREEN_WIDTHS, _SCREEN_HEIGHTS = (320, 640, 1280), (256, 512, 1024)
_OVERSCAN = 1.15


def picture_screen(picture: Image.Image) -> Frame:
    """The screen is the smallest that holds the picture, which gives its pixels their shape.

    That works where a file's own mode and aspect fields, which are often wrong, do not.
    """
    width, height = (
        max(length, next((usual for usual in usuals if length <= usual * _OVERSCAN), length))
        for length, usuals in zip(picture.size, (_SCREEN_WIDTHS, _SCREEN_HEIGHTS), strict=True)
    )
    if picture.mode != "P":
        picture = picture.quantize(SEE_THROUGH)
    pens = Image.new("L", (width, height))
    corner = ((width - picture.width) // 2, (height - picture.height) // 2)
    pens.paste(Image.frombytes("L", picture.size, picture.tobytes()), corner)
    channels = picture.getpalette() or []
    return Frame(pens, list(zip(channels[0::3], channels[1::3], channels[2::3], strict=True)))
