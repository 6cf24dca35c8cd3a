"""Encodes and decodes PNG pictures in memory."""

import io
import struct
import zlib

from PIL import Image, PngImagePlugin

from retro_minefield.files.errors import FormatError, check_range

_SIGNATURE = b"\x89PNG"


def is_png(head: bytes) -> bool:
    """Return whether a file that starts with these bytes is a PNG picture."""
    return head.startswith(_SIGNATURE)


def read_png(data: bytes, most_pixels: int) -> Image.Image:
    """Return the picture in a PNG file. Raise `FormatError` if it is damaged, or has more than `most_pixels`."""
    try:
        picture = PngImagePlugin.PngImageFile(io.BytesIO(data))  # This reads the size, but no pixels yet.
        check_range("the number of pixels", picture.width * picture.height, 1, most_pixels)
        picture.load()
        # A bad palette or transparency shows only in a conversion, so one pixel is tried here.
        picture.crop((0, 0, 1, 1)).convert("RGBA")
    except (OSError, SyntaxError, ValueError, IndexError, struct.error, zlib.error):
        raise FormatError("not a whole PNG picture") from None
    if picture.mode == "I;16":  # pillow would convert every grey above 255 to white.
        return picture.point(lambda grey: grey / 256).convert("L")
    return picture


def png_bytes(image: Image.Image) -> bytes:
    """Return the content of a PNG file that holds the image."""
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()
