"""The IFF container, in which the Amiga kept pictures and much else.

An IFF file is made of chunks. A chunk is a four-letter name, a length, the content, and a zero byte if the length is
odd. The whole file is one chunk named FORM. Its content is a four-letter type, such as ILBM, and then the other chunks.
The head of a file is its first few bytes.
"""

import struct

from retro_minefield.archives.explorer import describe_unsupported
from retro_minefield.files.errors import FormatError, OtherKindError

ILBM = b"ILBM"
PBM = b"PBM "

_FORM = b"FORM"
_CHUNK_HEADER = struct.Struct(">4sI")
"""The name of a chunk, and the length of its content."""
_FIRST_CHUNK_OFFSET = _CHUNK_HEADER.size + len(ILBM)

_UNREADABLE_FORMS = {
    b"ACBM": "an ACBM picture",
    b"ANIM": "an animation",
    b"RGB8": "an RGB8 picture",
    b"RGBN": "an RGBN picture",
    b"DEEP": "a DEEP picture",
}


def form_type(head: bytes) -> bytes:
    """Return the four letters that say what an IFF file holds."""
    return head[_CHUNK_HEADER.size : _FIRST_CHUNK_OFFSET]


def is_picture(head: bytes) -> bool:
    """Return whether a file is an ILBM or a PBM picture."""
    return head.startswith(_FORM) and form_type(head) in (ILBM, PBM)


def describe_other_file(head: bytes) -> str:
    """Say, for a message, what a file is if it is not an ILBM or a PBM picture."""
    if not head.startswith(_FORM) or len(head) < _FIRST_CHUNK_OFFSET:
        return describe_unsupported(head) or "not an IFF picture"
    kind = form_type(head)
    description = _UNREADABLE_FORMS.get(kind, f"an IFF file of type {kind.decode('latin-1')}")
    return f"{description}; only ILBM and PBM can be read"


def read_picture_chunks(data: bytes) -> dict[bytes, bytes]:
    """Return the content of each chunk of a picture, by name.

    Reading stops after BODY, which holds the pixels, so damage beyond that chunk does no harm.
    """
    if not is_picture(data):
        raise OtherKindError(describe_other_file(data))

    chunks = {}
    offset = _FIRST_CHUNK_OFFSET
    while offset + _CHUNK_HEADER.size <= len(data):
        name, length = _CHUNK_HEADER.unpack_from(data, offset)
        start = offset + _CHUNK_HEADER.size
        end = start + length
        if end > len(data):
            raise FormatError("damaged: cut short")
        chunks[name] = data[start:end]
        if name == b"BODY":
            return chunks
        offset = end + length % 2

    # A file with no BODY may be a palette. The FORM's length tells a whole palette from a picture that was cut short.
    _, form_length = _CHUNK_HEADER.unpack_from(data)
    if len(data) < _CHUNK_HEADER.size + form_length:
        raise FormatError("damaged: cut short")
    return chunks


def write_form(kind: bytes, chunks: dict[bytes, bytes]) -> bytes:
    """Return an IFF file of the given type that holds these chunks, in this order."""
    packed_chunks = b"".join(_pack_chunk(name, content) for name, content in chunks.items())
    return _pack_chunk(_FORM, kind + packed_chunks)


def _pack_chunk(name: bytes, content: bytes) -> bytes:
    padding = bytes(len(content) % 2)
    return _CHUNK_HEADER.pack(name, len(content)) + content + padding
