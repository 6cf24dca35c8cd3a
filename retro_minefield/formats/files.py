"""Reading and writing files with the care that every format needs."""

import codecs
import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

MEGABYTE = 2**20
A_MOMENT, A_WHILE = 0.06, 3.0
"""Seconds to wait for a file that is held: with a window to keep answering, and without."""


class FormatError(Exception):
    """A file cannot be used. The message says why, in words meant for the user."""


class OtherKindError(FormatError):
    """The file is sound, as far as anyone knows, but it is something else."""


class UnreadableError(FormatError):
    """The system would not hand the file over, which says nothing about what is in it."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(reason(cause))
        self.cause = cause


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of the file, or of the line, in front of any complaint about it."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{source}: {error}") from None


def reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):
        return f"{error.filename} is a file, where a folder is needed"
    if error.errno == errno.EINVAL and {"*", "?"} & set(str(error.filename)):
        return "no file matches"
    return os.strerror(error.errno).lower() if error.errno else str(error)


def may_be_held(error: OSError) -> bool:
    """Windows denies permission while a virus scanner, a backup or an editor has the file open."""
    return sys.platform == "win32" and isinstance(error, PermissionError)


def patiently(action: Callable[[], T], seconds: float = A_MOMENT) -> T:
    end = time.monotonic() + seconds
    while True:
        try:
            return action()
        except OSError as error:
            if not may_be_held(error) or time.monotonic() >= end:
                raise
        time.sleep(0.01)


def too_large(limit: int) -> FormatError:
    shown = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1024} KB"
    return FormatError(f"larger than the limit of {shown}")


def check_name(path: Path) -> None:
    """A name out of a file can hold what no system call takes."""
    with suppress(UnicodeError):
        if 0 not in os.fsencode(path):
            return
    raise FormatError(f"{str(path)!a} is not a possible file name")


def read_file(path: Path, limit: int, patience: float = A_MOMENT) -> bytes:
    check_name(path)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FormatError("a folder, not a file")
        if status.st_size > limit:
            raise too_large(limit)
        with patiently(lambda: path.open("rb"), patience) as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UnreadableError(error) from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def write_file(path: Path, data: bytes, patience: float = A_MOMENT) -> None:
    write_files({path: data}, patience)


def write_files(files: Mapping[Path, bytes], patience: float = A_MOMENT) -> None:
    """A crash or a full disk leaves each file whole, old or new. None is replaced until all are written.

    A link stays a link, and a pipe or a device is written into.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            if _is_special(path):
                path.write_bytes(data)
                continue
            target = followed(path)
            drafts[target] = target.parent / f".{target.name}.{os.getpid()}.tmp"
            with drafts[target].open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if sys.platform != "win32":  # There a draft that is read-only could not be removed.
                with suppress(OSError):
                    drafts[target].chmod(stat.S_IMODE(target.stat().st_mode))
        for target, draft in drafts.items():
            patiently(partial(draft.replace, target), patience)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise


def followed(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def _is_special(path: Path) -> bool:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, "Is a directory")
    return not stat.S_ISREG(mode)


def decode_text(data: bytes) -> str:
    r"""Text as any editor may have saved it, with `\n` between the lines.

    >>> decode_text("ä\r\nb\x1a".encode("utf-16"))
    'ä\nb'
    """
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if 0 in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that hold something, stripped, each with the number that an editor shows."""
    stripped = (line.strip(" \t\xa0\x1a\ufeff\u200b") for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(stripped, 1) if line]


def check_range(field: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise FormatError(f"{field} is {value:,}, outside the range {low:,} to {high:,}")
