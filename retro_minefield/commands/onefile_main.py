"""The script that the one-file program starts with."""

import sys
from contextlib import redirect_stderr
from io import StringIO

from retro_minefield.commands import main as commands
from retro_minefield.files.onefile import BEEPER_ARGUMENT

_ERROR_ICON = 0x10
"""Windows calls this flag of a message box MB_ICONERROR."""


def main() -> int:
    arguments = sys.argv[1:]
    if arguments == [BEEPER_ARGUMENT]:
        from retro_minefield.host import beeper

        beeper.main()
        return 0
    if sys.platform == "win32" and sys.stderr is None:
        return _run_without_console(arguments)
    return _run(arguments)


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in ("licences", "licenses"):
        return commands.run("retro-minefield", "licences", arguments[1:])
    return commands.main(arguments)


def _run_without_console(arguments: list[str]) -> int:
    """Run a command, and show its complaints in a message box. Otherwise a double click could fail in silence."""
    complaints = StringIO()
    try:
        with redirect_stderr(complaints):
            return _run(arguments)
    finally:
        if complaints.getvalue():
            _show_message_box(complaints.getvalue())


def _show_message_box(text: str) -> None:
    if sys.platform == "win32":
        from ctypes import windll

        windll.user32.MessageBoxW(None, text, "Retro Minefield", _ERROR_ICON)


if __name__ == "__main__":
    raise SystemExit(main())
