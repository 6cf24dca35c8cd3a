"""Stand-ins for `bytes` that fetch only the slices that are asked for, so that a hard disk need not fit in memory."""

from functools import lru_cache
from pathlib import Path
from typing import Protocol

from retro_minefield.files.errors import KILOBYTE, UnreadableError

_PAGE_BYTES = 32 * KILOBYTE
_CACHED_PAGES = 8


class Sliceable(Protocol):
    """The part of `bytes` that the reader of a disk image needs."""

    def __len__(self) -> int: ...

    def __getitem__(self, span: slice, /) -> bytes: ...


class FileSlices:
    """The content of a file of any size. A read that fails raises `UnreadableError`.

    The file is read a page at a time, and is not kept open in between, so there is nothing to close.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._page = lru_cache(maxsize=_CACHED_PAGES)(self._read_page)
        try:
            self._length = path.stat().st_size
        except OSError as error:
            raise UnreadableError(error) from None

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: slice, /) -> bytes:
        start, stop, _ = span.indices(self._length)
        first_page, offset = divmod(start, _PAGE_BYTES)
        last_page = (stop - 1) // _PAGE_BYTES
        pages = b"".join(map(self._page, range(first_page, last_page + 1)))
        return pages[offset : offset + stop - start]

    def _read_page(self, number: int) -> bytes:
        """Return a whole page. It is filled up with zeros if the file ends sooner, or has shrunk."""
        try:
            with self._path.open("rb") as file:
                file.seek(number * _PAGE_BYTES)
                return file.read(_PAGE_BYTES).ljust(_PAGE_BYTES, b"\0")
        except OSError as error:
            raise UnreadableError(error) from None


class Excerpt:
    """The bytes of `whole` from `start` up to `stop`, or as many of those as it has."""

    def __init__(self, whole: Sliceable, start: int, stop: int) -> None:
        self._whole = whole
        self._start = start
        self._length = max(0, min(stop, len(whole)) - start)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: slice, /) -> bytes:
        start, stop, _ = span.indices(self._length)
        return self._whole[self._start + start : self._start + stop]
