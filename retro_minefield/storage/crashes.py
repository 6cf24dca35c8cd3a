"""Crash reports: the traceback of an unexpected exception, kept in the player's folder."""

import platform
import traceback
from contextlib import suppress
from pathlib import Path

from retro_minefield import __version__
from retro_minefield.files.disk import write_file
from retro_minefield.storage.folder import as_save_error, unused_name

FOLDER = "crashes"
_UNSEEN_SUFFIX = ".unseen"
"""An empty file with this suffix lies beside each report that no window has mentioned yet."""


def write_crash_report(home: Path, error: BaseException) -> Path:
    """Write a report under the first free name, and return its path. Raise `SaveError` if that fails."""
    heading = f"Retro Minefield {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    text = heading + "".join(traceback.format_exception(error))
    path = unused_name(home / FOLDER, "crash-{}.txt")
    with as_save_error(path):
        write_file(path, text.encode(errors="backslashreplace"))
        path.with_suffix(_UNSEEN_SUFFIX).touch()
    return path


def take_unseen_crash_report(home: Path) -> Path | None:
    """Return the newest report that no window has mentioned yet, and count all the reports as mentioned."""
    reports = []
    with suppress(OSError):
        for marker in (home / FOLDER).glob(f"crash-*{_UNSEEN_SUFFIX}"):
            marker.unlink()
            reports.append(marker.with_suffix(".txt"))
    # A longer name has a higher number.
    return max(reports, key=lambda report: (len(report.name), report.name), default=None)
