"""ByteRun1, the run-length compression of IFF pictures. Each row of pixels is packed separately.

Packed data is a sequence of runs. The first byte of a run, its code, says what follows:

    0 to 127    a literal: code + 1 bytes, which are copied
    128         nothing
    129 to 255  one byte, which is repeated 257 - code times
"""

from collections.abc import Iterator
from itertools import groupby

from retro_minefield.files.errors import FormatError

_NO_OPERATION = 128
_REPEAT_BASE = 257
"""The code of a repeat and the number of its repetitions add up to this."""
_LONGEST_RUN = 128
_SHORTEST_REPEAT = 3
"""A shorter repeat saves nothing, so it is written as part of a literal."""
_SINGLE_BYTES = [bytes([value]) for value in range(256)]


def unpack_rows(packed: memoryview, row_length: int) -> Iterator[bytes]:
    """Yield one unpacked row after another, for as long as the packed data holds whole rows.

    Raise `FormatError` if a run goes on into the next row. No sound file has such a run, but a file that has lost
    bytes does.
    """
    offset = 0
    end = len(packed)
    while True:
        row = bytearray()
        while len(row) < row_length and offset < end:
            code = packed[offset]
            offset += 1
            if code < _NO_OPERATION:
                literal_end = offset + code + 1
                row += packed[offset:literal_end]
                offset = literal_end
            elif code > _NO_OPERATION and offset < end:
                row += _SINGLE_BYTES[packed[offset]] * (_REPEAT_BASE - code)
                offset += 1
        if len(row) > row_length:
            raise FormatError("damaged: its packed rows do not line up")
        if len(row) < row_length:
            return
        yield bytes(row)


def pack_row(row: bytes) -> bytes:
    """Return one row, packed.

    >>> list(pack_row(bytes([1, 2, 7, 7, 7, 7])))
    [1, 1, 2, 253, 7]
    """
    packed = bytearray()
    # The row is packed a piece at a time, so that no run can be longer than a code can say.
    for start in range(0, len(row), _LONGEST_RUN):
        piece = row[start : start + _LONGEST_RUN]
        stretches = [bytes(equal_bytes) for _, equal_bytes in groupby(piece)]
        for are_repeats, neighbours in groupby(stretches, key=lambda stretch: len(stretch) >= _SHORTEST_REPEAT):
            if are_repeats:
                for repeat in neighbours:
                    packed.append(_REPEAT_BASE - len(repeat))
                    packed.append(repeat[0])
            else:
                literal = b"".join(neighbours)
                packed.append(len(literal) - 1)
                packed += literal
    return bytes(packed)
