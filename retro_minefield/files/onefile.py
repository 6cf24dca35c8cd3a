"""What differs in the one-file program, which `make app` builds for people who have no Python.

That program unpacks Python and this package into a temporary folder, and deletes the folder when it ends.
`sys.executable` is then the program itself, which can run no script and no module.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

BEEPER_ARGUMENT = "--internal-beeper"
"""With this argument the program is the process that plays Minerva's sound."""

WINDOWED_EXE = "Minefield.exe"
"""On Windows the program has a twin with this name, which opens no console."""

LICENCES_NAME = "licences.txt"
"""The build adds a file with this name to the `data` folder."""


def is_running() -> bool:
    """Return True in the one-file program, and False under an ordinary Python."""
    return getattr(sys, "frozen", False)


@contextmanager
def system_libraries_only() -> Iterator[None]:
    """Keep a Windows program that is started in this block from loading our unpacked DLLs in place of its own."""
    if sys.platform == "win32" and is_running():
        from ctypes import windll

        windll.kernel32.SetDllDirectoryW(None)
        try:
            yield
        finally:
            windll.kernel32.SetDllDirectoryW(sys._MEIPASS)
    else:
        yield
