"""Encodes and decodes PNG pictures in memory."""

import io
import struct
import zlib

from PIL import Image, PngImagePlugin

from retro_minefield.files.errors import FormatError, check_range

_SIGNATURE = b"\x89PNG"
_WHOLE_SIGNATURE = _SIGNATURE + b"\r\n\x1a\n"
_IHDR = struct.Struct(">IIBB3x")
"""The header chunk: width, height, bit depth and colour type. The three methods that follow are all 0."""
_DEPTH_AND_COLOUR_TYPE = {"1": (1, 0), "L": (8, 0), "RGB": (8, 2), "RGBA": (8, 6)}
"""The values of the header for each of pillow's modes that `quick_png_bytes` takes."""
_NO_FILTER = b"\0"
_QUICK_COMPRESSION = 3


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


def quick_png_bytes(image: Image.Image) -> bytes:
    """Return a PNG file of an image that has few colours, in a quarter of the time that `png_bytes` takes.

    pillow tries every filter of the format on every row, and cannot be told not to. Filters help only with smooth
    shades, so the rows are stored unfiltered here.
    """
    pixels = image.tobytes()
    row_length = len(pixels) // image.height
    rows = b"".join(_NO_FILTER + pixels[start : start + row_length] for start in range(0, len(pixels), row_length))
    chunks = [
        _png_chunk(b"IHDR", _IHDR.pack(*image.size, *_DEPTH_AND_COLOUR_TYPE[image.mode])),
        _png_chunk(b"IDAT", zlib.compress(rows, _QUICK_COMPRESSION)),
        _png_chunk(b"IEND", b""),
    ]
    return _WHOLE_SIGNATURE + b"".join(chunks)


def _png_chunk(kind: bytes, content: bytes) -> bytes:
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)
