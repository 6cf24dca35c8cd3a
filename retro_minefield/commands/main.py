"""The entry points. They import only the command that is asked for, to start quickly."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

_SUBCOMMANDS = ("analyse", "convert-font", "convert-picture", "deal", "history", "launcher", "review")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] in _SUBCOMMANDS:
        return _run(arguments[0].replace("-", "_"), arguments[1:])
    return _run("minefield", arguments)


def minerva() -> int:
    return _run("minerva", sys.argv[1:])


def _run(command: str, arguments: Sequence[str]) -> int:
    # Importing makes many objects and no garbage. Looking for some after every 700 costs a twentieth of the start.
    gc.set_threshold(100_000)
    status: int = import_module(f"retro_minefield.commands.{command}").main(arguments)
    return status
