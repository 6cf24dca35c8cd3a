"""The entry points. They import only the command that is asked for, to start quickly."""

import sys
from collections.abc import Sequence
from importlib import import_module

from retro_minefield.commands.streams import run_guarded

_SUBCOMMANDS = ("analyse", "convert-font", "convert-picture", "deal", "history", "launcher", "review")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] in _SUBCOMMANDS:
        return run("retro-minefield", arguments[0].replace("-", "_"), arguments[1:])
    return run("retro-minefield", "minefield", arguments)


def minerva() -> int:
    return run("minerva", "minerva", sys.argv[1:])


def run(name: str, module: str, arguments: Sequence[str], **options: str) -> int:
    try:
        return run_guarded(name, lambda: import_module(f"retro_minefield.commands.{module}").main(arguments, **options))
    except KeyboardInterrupt:
        return 130
    except RuntimeError as error:
        # Python 3.11 wraps one that arrives while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return 130
        raise
