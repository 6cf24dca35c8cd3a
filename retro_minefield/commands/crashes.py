"""What a game's command does about an unexpected exception."""

import traceback
from contextlib import suppress
from pathlib import Path

from retro_minefield.commands.arguments import CommandError
from retro_minefield.storage.crashes import write_crash_report
from retro_minefield.storage.folder import SaveError


def report_crash(error: Exception, home: Path, *, writes: bool) -> CommandError:
    """Keep the traceback, and return the one-line error that ends the command.

    The traceback goes into a file in the player's folder. If writing is off or fails, it goes to standard error.
    """
    summary = f"an unexpected error ({type(error).__name__}) stopped the game"
    if writes:
        with suppress(SaveError):
            return CommandError(f"{summary}; the details are in {write_crash_report(home, error)}")
    traceback.print_exception(error)
    return CommandError(f"{summary}; the details are above")


def crash_notice(report: Path) -> str:
    """Return the words with which the next start mentions a crash. A player who uses the launcher has no terminal."""
    return f"Last time, an unexpected error stopped the game. The details are in {report}"
