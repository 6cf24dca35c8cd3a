"""Encodes a picture as PNG in memory."""

import io

from PIL import Image


def png_bytes(image: Image.Image) -> bytes:
    """Return the content of a PNG file that holds the image."""
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()
