"""How every command reads its arguments and reports a failure."""

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from retro_minefield.formats.files import A_WHILE, FormatError, read_file, reason, too_large, write_file


class CommandError(Exception):
    """A file or the display cannot be used."""


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str = "", *, help_flag: str = "-h") -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
            allow_abbrev=False,
        )
        self.add_argument(help_flag, "--help", action="help", help="show this help")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)}\nTry '{self.prog} --help'.\n")

    def complain(self, message: object) -> None:
        print(f"{self.prog}: {one_line(message)}", file=sys.stderr)

    def run(self, command: Callable[[], int]) -> int:
        try:
            return command()
        except (CommandError, FormatError) as error:
            self.complain(error)
            return 1


def read_input(path: Path, limit: int) -> bytes:
    """`-` is standard input."""
    if str(path) != "-":
        return read_file(path, limit, A_WHILE)
    if sys.stdin is None:
        raise FormatError("standard input is closed")
    try:
        data = sys.stdin.buffer.read(limit + 1)
    except OSError as error:
        raise FormatError(f"standard input cannot be read: {reason(error)}") from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def write_output(path: Path, data: bytes) -> None:
    try:
        write_file(path, data, A_WHILE)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {reason(error)}") from None


def one_line(message: object) -> str:
    """Names come from other people's files, so control characters are spelled out, not sent to a terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in str(message))


def number_from(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not re.fullmatch(r"\d{1,30}", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low:,} to {high:,}")
        return int(text)

    return number


def pair(text: str) -> tuple[int, int]:
    """
    >>> pair("30x16")
    (30, 16)
    """
    if match := re.fullmatch(r"(\d{1,30})[xX](\d{1,30})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not two whole numbers with an x between them")


seed = number_from(0, 2**64 - 1)
