"""Compression 2 of IFF pictures, which Deluxe Paint wrote on the Atari ST.

Each plane is a VDAT chunk inside BODY. The plane is cut into columns that are one 16-bit word wide, and the words are
packed down each column in turn. A chunk holds the offset of its words, then a signed byte for each run, which is the
run's command, and then the words that the runs use up:

    below 0   a literal: -command words, which are copied
    0         a literal whose length is the next word
    1         a repeat whose length is the next word, followed by the word to repeat
    above 1   one word, which is repeated `command` times
"""

import io
import struct
from collections.abc import Iterator

from retro_minefield.files.errors import FormatError

_VDAT_HEADER = struct.Struct(">4sI")
_WORD_BYTES = 2
_LONG_LITERAL = 0
_LONG_REPEAT = 1


def unpack_planes(body: memoryview, row_bytes: int, height: int) -> Iterator[bytes]:
    """Yield each plane, row by row from the top, for as long as BODY holds planes."""
    offset = 0
    while offset + _VDAT_HEADER.size <= len(body):
        name, length = _VDAT_HEADER.unpack_from(body, offset)
        if name != b"VDAT":
            raise FormatError("damaged: a plane does not start with VDAT")
        start = offset + _VDAT_HEADER.size
        columns = _unpack_columns(body[start : start + length], row_bytes * height)
        words = memoryview(columns).cast("H")
        yield b"".join(words[y::height].tobytes() for y in range(height))
        offset = start + length + length % 2


def _unpack_columns(chunk: memoryview, plane_bytes: int) -> bytes:
    """Return the words of one plane, a column after another."""
    words_offset = int.from_bytes(chunk[:_WORD_BYTES])
    commands = chunk[_WORD_BYTES:words_offset].cast("b")
    words = io.BytesIO(chunk[words_offset:])
    columns = bytearray()
    for command in commands:
        has_length_word = command in (_LONG_LITERAL, _LONG_REPEAT)
        length = int.from_bytes(words.read(_WORD_BYTES)) if has_length_word else abs(command)
        if command <= _LONG_LITERAL:
            columns += words.read(_WORD_BYTES * length)
        else:
            columns += words.read(_WORD_BYTES) * length
        if len(columns) >= plane_bytes:
            return bytes(columns[:plane_bytes])
    raise FormatError("damaged: its pixels end early")
