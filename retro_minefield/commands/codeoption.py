"""The option `--code`, which both games and `deal` have."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace
from typing import Any

from retro_minefield.files.errors import FormatError
from retro_minefield.records.codes import find_code


def add_code_option(parser: ArgumentParser, meaning: str) -> None:
    """Add `--code`, whose value becomes a `Challenge`. It takes several words, because mail can break a code."""
    parser.add_argument("--code", nargs="+", action=_ReadCode, metavar="CODE", help=meaning)


class _ReadCode(Action):
    def __call__(self, parser: ArgumentParser, options: Namespace, words: Any, option: str | None = None) -> None:
        try:
            challenge = find_code(" ".join(words))
        except FormatError as error:
            raise ArgumentError(self, f"{error} (a code on several lines needs quotes)") from None
        if challenge is None:
            raise ArgumentError(self, "this is not a code; a code begins with RMF and ends with U")
        setattr(options, self.dest, challenge)
