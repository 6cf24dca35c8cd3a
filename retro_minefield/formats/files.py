"""Reading and writing files with the care that every format needs."""

import codecs
import errno
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

MEGABYTE = 2**20


class FormatError(Exception):
    """A file cannot be used. The message says why, in words meant for the user."""


class OtherKindError(FormatError):
    """The file is sound, as far as anyone knows, but it is something else."""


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
    return os.strerror(error.errno).lower() if error.errno else str(error)


def too_large(limit: int) -> FormatError:
    shown = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1024} KB"
    return FormatError(f"larger than the limit of {shown}")


def check_name(path: Path) -> None:
    """A name out of a file can hold what no system call takes."""
    with suppress(UnicodeError):
        if 0 not in os.fsencode(path):
            return
    raise FormatError(f"{str(path)!a} is not a possible file name")


def read_file(path: Path, limit: int) -> bytes:
    check_name(path)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FormatError("a folder, not a file")
        if status.st_size > limit:
            raise too_large(limit)
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FormatError(reason(error)) from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """A crash or a full disk leaves each file whole, old or new. None is replaced until all are written."""
    drafts = {path: path.parent / f".{path.name}.{os.getpid()}.tmp" for path in files}
    try:
        for path, draft in drafts.items():
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, "Is a directory")
            with draft.open("wb") as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise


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
