"""The IFF container, in which the Amiga kept pictures and much else.

An IFF file is made of chunks. A chunk is a four-letter name, a length, the content, and a zero byte if the length is
odd. The whole file is one chunk named FORM. Its content is a four-letter type, such as ILBM, and then the other chunks.
The head of a file is its first few bytes.
"""

import struct
from typing import NamedTuple

from retro_minefield.archives.explorer import describe_unsupported
from retro_minefield.files.errors import FormatError, OtherKindError

ILBM = b"ILBM"
PBM = b"PBM "
ACBM = b"ACBM"
_PICTURE_TYPES = (ILBM, PBM, ACBM)

_FORM = b"FORM"
_CHUNK_HEADER = struct.Struct(">4sI")
"""The name of a chunk, and the length of its content."""
_FIRST_CHUNK_OFFSET = _CHUNK_HEADER.size + len(ILBM)
_MAX_CHUNKS = 100_000
_PIXEL_CHUNKS = (b"BODY", b"ABIT")
_COLLECTIONS = (b"CAT ", b"LIST")

_UNREADABLE_FORMS = {
    b"ANIM": "an animation",
    b"RGB8": "an RGB8 picture",
    b"RGBN": "an RGBN picture",
    b"DEEP": "a DEEP picture",
}


class PictureForm(NamedTuple):
    """The content of a picture's FORM."""

    kind: bytes
    """`ILBM`, `PBM` or `ACBM`."""
    chunks: dict[bytes, bytes]
    """The content of each chunk before the pixels, by name."""
    body: memoryview | None
    """The chunk of pixels, if there is one. It may be very large, so it is a view of the file and not a copy."""


def form_type(head: bytes) -> bytes:
    """Return the four letters that say what an IFF file holds."""
    return head[_CHUNK_HEADER.size : _FIRST_CHUNK_OFFSET]


def is_picture(head: bytes) -> bool:
    """Return whether a file is an ILBM, a PBM or an ACBM picture."""
    return head.startswith(_FORM) and form_type(head) in _PICTURE_TYPES


def describe_other_file(head: bytes) -> str:
    """Say, for a message, what a file is if it is not a picture that we can read."""
    if head.startswith(_COLLECTIONS) and form_type(head) in _PICTURE_TYPES:
        return "a collection of IFF pictures in one file; only single pictures can be read"
    if not head.startswith(_FORM) or len(head) < _FIRST_CHUNK_OFFSET:
        return describe_unsupported(head) or "not an IFF picture"
    kind = form_type(head)
    description = _UNREADABLE_FORMS.get(kind, f"an IFF file of type {kind.decode('latin-1')}")
    return f"{description}; only ILBM, PBM and ACBM can be read"


def read_picture_form(data: bytes) -> PictureForm:
    """Return the chunks of a picture. Reading stops after the pixels, so damage beyond them does no harm.

    Some programs wrap a whole picture in a second FORM. So a picture that is met before any header is stepped into.
    """
    if not is_picture(data):
        raise OtherKindError(describe_other_file(data))

    kind = form_type(data)
    chunks: dict[bytes, bytes] = {}
    offset = _FIRST_CHUNK_OFFSET
    for _ in range(_MAX_CHUNKS):
        if offset + _CHUNK_HEADER.size > len(data):
            break
        head = data[offset : offset + _FIRST_CHUNK_OFFSET]
        if is_picture(head) and b"BMHD" not in chunks:
            kind = form_type(head)
            offset += _FIRST_CHUNK_OFFSET
            continue
        name, length = _CHUNK_HEADER.unpack_from(head)
        start = offset + _CHUNK_HEADER.size
        end = start + length
        if end > len(data):
            raise FormatError("damaged: cut short")
        if name in _PIXEL_CHUNKS:
            return PictureForm(kind, chunks, memoryview(data)[start:end])
        chunks[name] = data[start:end]
        offset = end + length % 2
    else:
        raise FormatError(f"more than the limit of {_MAX_CHUNKS:,} chunks")

    # A file with no BODY may be a palette. The FORM's length tells a whole palette from a picture that was cut short.
    _, form_length = _CHUNK_HEADER.unpack_from(data)
    if len(data) < _CHUNK_HEADER.size + form_length:
        raise FormatError("damaged: cut short")
    return PictureForm(kind, chunks, body=None)


def write_form(kind: bytes, chunks: dict[bytes, bytes]) -> bytes:
    """Return an IFF file of the given type that holds these chunks, in this order."""
    packed_chunks = b"".join(_pack_chunk(name, content) for name, content in chunks.items())
    return _pack_chunk(_FORM, kind + packed_chunks)


def _pack_chunk(name: bytes, content: bytes) -> bytes:
    padding = bytes(len(content) % 2)
    return _CHUNK_HEADER.pack(name, len(content)) + content + padding
