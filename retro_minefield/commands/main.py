"""The entry point of `retro-minefield`. It imports only the command that is asked for, to start quickly."""

import sys
from collections.abc import Sequence
from importlib import import_module

_SUBCOMMANDS = {
    "analyse": "analyse",
    "deal": "deal",
    "convert-font": "convert_font",
    "convert-picture": "convert_picture",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    module = "minefield"
    if arguments and arguments[0] in _SUBCOMMANDS:
        module, arguments = _SUBCOMMANDS[arguments[0]], arguments[1:]
    status: int = import_module(f"retro_minefield.commands.{module}").main(arguments)
    return status
