"""A builder of IFF pictures for tests, including pictures that no program would write."""

import struct

BMHD = struct.Struct(">HH4xBBB9x")
"""The bitmap header: width, height, planes, masking and compression. Its other fields are left as 0."""


def chunk(name, data):
    """Return an IFF chunk: its name, its length, and its data padded to an even length."""
    padding = bytes(len(data) % 2)
    return name.encode() + len(data).to_bytes(4) + data + padding


def iff(form=b"ILBM", width=1, height=1, planes=1, masking=0, compression=0, **chunks):
    """Return an IFF file with a bitmap header, and then a chunk for each further keyword, such as `BODY`.

    An annotation of odd length comes first, so that every test also makes the reader skip a padded chunk.
    """
    header = BMHD.pack(width, height, planes, masking, compression)
    all_chunks = {"ANNO": b"odd", "BMHD": header, **chunks}
    content = form + b"".join(chunk(name, data) for name, data in all_chunks.items())
    return b"FORM" + len(content).to_bytes(4) + content
