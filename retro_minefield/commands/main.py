"""The entry points of the installed commands. Each imports only the module of the command that was asked for."""

import sys
from collections.abc import Sequence
from importlib import import_module

from retro_minefield.commands.streams import run_guarded

_SUBCOMMANDS = ("analyse", "convert-font", "convert-picture", "deal", "history", "launcher", "review")
_INTERRUPTED = 130
"""The exit status after Ctrl+C: 128 and the number of the signal."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `retro-minefield`: one of its subcommands, or else Minefield. Return the exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
    first_word = arguments[0] if arguments else ""
    if first_word == "minerva":
        return run("retro-minefield", "minerva", arguments[1:], prog="retro-minefield minerva")
    if first_word in _SUBCOMMANDS:
        return run("retro-minefield", first_word.replace("-", "_"), arguments[1:])
    return run("retro-minefield", "minefield", arguments)


def minerva() -> int:
    """Run `minerva`, and return the exit status."""
    return run("minerva", "minerva", sys.argv[1:])


def run(program_name: str, module_name: str, arguments: Sequence[str], **options: str) -> int:
    """Run the `main` of a module in this folder, with the standard streams guarded. Ctrl+C ends it in silence."""

    def command() -> int:
        status: int = import_module(f"retro_minefield.commands.{module_name}").main(arguments, **options)
        return status

    try:
        return run_guarded(program_name, command)
    except MemoryError:
        print(
            f"{program_name}: there is not enough memory; close other programs, or try a smaller input", file=sys.stderr
        )
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except RuntimeError as error:
        # Python 3.11 wraps a KeyboardInterrupt that arrives while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return _INTERRUPTED
        raise
