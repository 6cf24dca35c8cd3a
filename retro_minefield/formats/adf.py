"""Images of Amiga floppy disks, in the old and the fast file system.

Every folder, file header and extension is a block with a table of 72 block numbers. A folder's lead to chains of
entries; a file's lead, from the last slot backwards, to its data.
"""

import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from retro_minefield.formats.files import FormatError, OtherKindError
from retro_minefield.formats.volume import MAX_DEPTH, Member

_BLOCK = 512
_DOUBLE_DENSITY, _HIGH_DENSITY = 1760 * _BLOCK, 3520 * _BLOCK
MAX_BYTES = 84 * 44 * _BLOCK
"""Some images go on for a few cylinders past the last."""
_HEADER, _DATA, _EXTENSION = 2, 8, 16
_ROOT, _FOLDER, _FILE = 1, 2, -3
_FIRST_WITH_LONG_NAMES = 6
_LONGS = struct.Struct(">128I")
_SHAPE = struct.Struct(">I4xI12x288s12xI104x31p33xI4xIi")
_OLD_DATA = struct.Struct(">I8xI8x")


class _Block(NamedTuple):
    type: int
    slots_used: int
    table: bytes
    size: int
    name: bytes
    next_in_chain: int
    extension: int
    kind: int

    @property
    def slots(self) -> tuple[int, ...]:
        return struct.unpack(">72I", self.table)


def is_disk(head: bytes) -> bool:
    return head[:3] == b"DOS" and head[3:4] < b"\x08" and len(head) > 3


class Disk:
    def __init__(self, image: bytes) -> None:
        if image[3] >= _FIRST_WITH_LONG_NAMES:
            raise FormatError("a disk with long file names, which cannot be read")
        self._image, self._is_fast = image, image[3] % 2
        size = _HIGH_DENSITY if len(image) >= _HIGH_DENSITY else _DOUBLE_DENSITY
        if len(image) < size or size * 1.05 < len(image):
            whole = _DOUBLE_DENSITY if len(image) < size else _HIGH_DENSITY
            raise FormatError(f"a disk image that is cut short: {len(image):,} bytes where {whole:,} are needed")
        try:
            self._root = self._block(size // _BLOCK // 2, _HEADER)
        except FormatError:
            raise OtherKindError("a disk with no AmigaDOS file system") from None
        if self._root.kind != _ROOT:
            raise OtherKindError("a disk with no AmigaDOS file system")

    def members(self, complain: Callable[[str], object]) -> Iterator[Member]:
        """Links are passed over. A bad entry costs only itself, unless the way to others is lost with it."""
        folders: list[tuple[tuple[str, ...], _Block]] = [((), self._root)]
        seen: set[int] = set()
        for path, folder in folders:
            for number in folder.slots:
                while number:
                    onward = 0
                    try:
                        if number in seen:
                            raise FormatError("its entries go round in a circle")
                        seen.add(number)
                        unchecked = _Block(*_SHAPE.unpack(self._raw(number)))
                        onward = unchecked.next_in_chain if unchecked.type == _HEADER else 0
                        entry = self._block(number, _HEADER)
                    except FormatError as error:
                        complain(f"an entry of {'/'.join(path) or 'the disk'} is damaged: {error}")
                        number = onward
                        continue
                    own_path, number = (*path, entry.name.decode("latin-1")), onward
                    if entry.kind == _FOLDER and len(own_path) <= MAX_DEPTH:
                        folders.append((own_path, entry))
                    elif entry.kind == _FOLDER:
                        complain(f"its folders are more than the limit of {MAX_DEPTH} deep")
                    elif entry.kind == _FILE:
                        yield Member(own_path, min(entry.size, len(self._image)), partial(self._read, entry))

    def _read(self, header: _Block, count: int) -> bytes:
        if header.size > len(self._image):
            raise FormatError("damaged on the disk: it claims to be larger than that")
        wanted, data, block, seen = min(count, header.size), bytearray(), header, set()
        try:
            while True:
                for number in block.slots[::-1][: block.slots_used]:
                    if len(data) < wanted:
                        data += self._data(number)
                if len(data) >= wanted:
                    return bytes(data[:wanted])
                if not block.extension or block.extension in seen:
                    raise FormatError("its blocks end early")
                seen.add(block.extension)
                block = self._block(block.extension, _EXTENSION)
        except FormatError as error:
            raise FormatError(f"damaged on the disk: {error}") from None

    def _data(self, number: int) -> bytes:
        if self._is_fast:
            return self._raw(number)
        raw = self._checked(number, _DATA)
        return raw[_OLD_DATA.size :][: _OLD_DATA.unpack_from(raw)[1]]

    def _block(self, number: int, expected: int) -> _Block:
        return _Block(*_SHAPE.unpack(self._checked(number, expected)))

    def _checked(self, number: int, expected: int) -> bytes:
        longs = _LONGS.unpack(raw := self._raw(number))
        if longs[0] != expected or sum(longs) % 2**32:
            raise FormatError(f"block {number} is not what it should be")
        return raw

    def _raw(self, number: int) -> bytes:
        if not 2 <= number < len(self._image) // _BLOCK:
            raise FormatError(f"block {number:,} lies outside the disk")
        return self._image[number * _BLOCK : (number + 1) * _BLOCK]
