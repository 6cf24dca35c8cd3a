"""Runs the one-file program as a stranger gets it: alone in a folder, with no Python and no checkout.

`RETRO_MINEFIELD_APP` names the program. A Windows program runs under the Wine that `tools/with_wine.sh` has set up.
"""

import os
import shutil
import signal
import site
import subprocess
import sysconfig
from contextlib import suppress
from pathlib import Path

from retro_minefield.files.onefile import WINDOWED_EXE
from tests.desktop import PATIENCE, ROOT
from tests.host.helpers import record_sound
from tests.wine import record_wine_sound

PROGRAM = Path(os.environ.get("RETRO_MINEFIELD_APP", "")).absolute()
IS_WINDOWS = PROGRAM.suffix == ".exe"

_WINE_VARIABLES = ("WINEPREFIX", "WINEDLLOVERRIDES", "WINEDEBUG", "WINELOADER", "WINESERVER", "LD_LIBRARY_PATH")
_HIDE_FOLDERS_AND_RUN = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit; shift; done; shift; exec "$@"'
"""This script covers each folder before `--` with an empty one, and then becomes the command after it."""


def _folders_to_hide():
    """Return the folders that the program was built from."""
    python = [*site.getsitepackages(), sysconfig.get_path("stdlib")]
    if IS_WINDOWS:  # Wine itself lies in the checkout's `build`.
        checkout = [ROOT / name for name in ("retro_minefield", "data", "tools", "dist", "build/app")]
        python.append(Path(os.environ["WINDOWS_PYTHON"]).parent)
    else:
        checkout = [ROOT]
    return [folder for folder in (*python, *checkout) if os.path.isdir(folder)]


class Stranger:
    """A person with a display, a copy of the program, and nothing else. Their sound goes to the file `recording`."""

    def __init__(self, screen, home):
        self.screen = screen
        self.home = screen.folder / "user"
        self.temporary = screen.folder / "temporary"
        self.folder = screen.folder / "gry Michała"
        for folder in (self.home, self.temporary, self.folder):
            folder.mkdir()
        screen.folder = self.folder
        self.program = Path(shutil.copy(PROGRAM, self.folder))
        self.game_program = self.program
        self.variables = {
            "DISPLAY": screen.display,
            "HOME": self.home,
            "LC_ALL": "C.UTF-8",
            "PATH": self.home,
            "RETRO_MINEFIELD_HOME": home,
            "TMPDIR": self.temporary,
        }
        if IS_WINDOWS:
            self.game_program = Path(shutil.copy(PROGRAM.with_name(WINDOWED_EXE), self.folder))
            self.variables |= {name: os.environ[name] for name in _WINE_VARIABLES}
            self.variables["RETRO_MINEFIELD_HOME"] = f"Z:{home}"
            del self.variables["TMPDIR"]
            self.recording = record_wine_sound(self.home)
        else:
            self.recording = self.home / "sound.wav"
            self.variables |= record_sound(self.recording)

    def command(self, *words):
        """Return a command that runs those words where only the stranger's files and variables can be seen."""
        hide = ["unshare", "--map-root-user", "--mount", "sh", "-c", _HIDE_FOLDERS_AND_RUN, "sh", *_folders_to_hide()]
        variables = [f"{name}={value}" for name, value in self.variables.items()]
        wine = [os.environ["WINELOADER"]] if IS_WINDOWS else []
        # As in a terminal, the processes of one command are a group.
        return [str(word) for word in ("setsid", *hide, "--", "env", "-i", *variables, *wine, *words)]

    def play(self, *arguments, title="Minefield"):
        """Start a game, and wait for its first frame."""
        self.screen.start(command=self.command(self.game_program, *arguments), title=title)
        self.screen.focus()

    def run(self, *arguments):
        """Run a command of the program, on Windows from `cmd`, and return the finished process."""
        program = ["cmd", "/c", self.program.name] if IS_WINDOWS else [self.program]
        return self.run_other(*program, *arguments)

    def run_other(self, *words):
        return subprocess.run(
            self.command(*words),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="cp1252" if IS_WINDOWS else "utf-8",
            timeout=PATIENCE,
            check=False,
        )

    def output_of(self, *arguments):
        """Run a command that must succeed, and return what it printed."""
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def close(self):
        """End the program with its whole group, because the game is a second process."""
        if self.screen.program:
            with suppress(ProcessLookupError):
                os.killpg(self.screen.program.pid, signal.SIGKILL)
