"""What every command uses to parse its arguments, to read and write the files that they name, and to report a failure.

A wrong argument exits with status 2, and an unusable file or display with status 1. Either way the user gets a line or
two on standard error, and no traceback.
"""

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from retro_minefield.files.disk import CLI_TIMEOUT, read_file, write_file
from retro_minefield.files.errors import FormatError, describe_os_error, too_large

_EXIT_FAILURE = 1
_EXIT_WRONG_ARGUMENT = 2

_WHOLE_NUMBER = r"\d{1,30}"
"""The length is limited because `int` raises an error of its own for a number with thousands of digits."""


class CommandError(Exception):
    """A command cannot use a file or the display. The message says why, in words meant for the user."""


class Parser(argparse.ArgumentParser):
    """An argument parser that keeps its error messages short, and reports the failures of its command too."""

    def __init__(self, prog: str, description: str, epilog: str = "", *, help_flag: str = "-h") -> None:
        """Make a parser whose short option for help is `help_flag`, since some commands use `-h` for something else."""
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
        """Report a wrong argument and exit, with a pointer to `--help` in place of argparse's whole usage text."""
        self.exit(_EXIT_WRONG_ARGUMENT, f"{self.prog}: {one_line(message)}\nTry '{self.prog} --help'.\n")

    def complain(self, message: object) -> None:
        """Print a line on standard error, after the name of the command. This does not exit."""
        print(f"{self.prog}: {one_line(message)}", file=sys.stderr)

    def run(self, command: Callable[[], int]) -> int:
        """Call the command and return its exit status. An error that is meant for the user is printed, not raised."""
        try:
            return command()
        except (CommandError, FormatError) as error:
            self.complain(error)
            return _EXIT_FAILURE


def read_input(path: Path, limit: int) -> bytes:
    """Read a file of at most `limit` bytes, or raise `FormatError`. The path `-` stands for standard input."""
    if str(path) != "-":
        return read_file(path, limit, CLI_TIMEOUT)
    if sys.stdin is None:
        raise FormatError("standard input is closed")
    try:
        data = sys.stdin.buffer.read(limit + 1)
    except OSError as error:
        raise FormatError(f"standard input cannot be read: {describe_os_error(error)}") from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def write_output(path: Path, data: bytes) -> None:
    """Write a file that the user asked for, or raise `CommandError`."""
    try:
        write_file(path, data, CLI_TIMEOUT)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {describe_os_error(error)}") from None


def one_line(message: object) -> str:
    r"""Return the message with each control character spelled out as an escape sequence.

    A message can quote a name from somebody else's file, whose control characters must not reach the terminal.

    >>> print(one_line("two\nlines"))
    two\nlines
    """
    text = str(message)
    if text.isprintable():
        return text
    return "".join(_escape_if_unprintable(character) for character in text)


def _escape_if_unprintable(character: str) -> str:
    if character.isprintable():
        return character
    return character.encode("unicode_escape").decode("ascii")


def whole_number_between(low: int, high: int) -> Callable[[str], int]:
    """Return an argparse `type` that accepts a whole number from `low` to `high`, both included."""

    def parse_number(text: str) -> int:
        if not re.fullmatch(_WHOLE_NUMBER, text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low:,} to {high:,}")
        return int(text)

    return parse_number


def pair(text: str) -> tuple[int, int]:
    """Parse two whole numbers with an x between them, such as a size. This is an argparse `type`.

    >>> pair("30x16")
    (30, 16)
    """
    match = re.fullmatch(f"({_WHOLE_NUMBER})[xX]({_WHOLE_NUMBER})", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not two whole numbers with an x between them")
    return int(match[1]), int(match[2])


seed = whole_number_between(0, 2**64 - 1)
"""The argparse `type` of a seed for random numbers, which is any whole number that fits in 64 bits."""
