"""Tells a user how to install a package that is missing.

An extra is a named group of optional packages, as in `pip install retro-minefield[lha]`. A checkout is a copy of the
repository, from which the tools can be run without installing the project.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from retro_minefield.files.errors import FormatError

CHECKOUT = Path(__file__).resolve().parents[2]
"""The folder that holds the package, which is the top of the repository when we run from a checkout."""
_CHECKOUT_VENV = CHECKOUT / ".venv"
CHECKOUT_PYTHON = _CHECKOUT_VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
"""The interpreter of the checkout's virtual environment, which may not exist yet."""

_PACKAGES_OF_EXTRA = {"lha": ["pylhasa"], "ttf": ["fonttools", "brotli"]}


def missing_extra(feature: str, extra: str) -> FormatError:
    """Return the error to raise when a feature needs an extra that is not installed."""
    command = install_command(*_PACKAGES_OF_EXTRA[extra])
    return FormatError(f"{feature} needs the {extra} extra; install it with `{command}`")


def install_command(*packages: str) -> str:
    """Return a shell command that installs the packages into the Python environment that is running.

    The system's own Python may refuse to install anything. So if it is running a checkout, the command makes a
    virtual environment in the checkout and installs the packages there.
    """
    in_virtual_environment = sys.prefix != sys.base_prefix
    in_checkout = (CHECKOUT / "tools" / "convert_font.py").is_file()
    if in_checkout and not in_virtual_environment:
        return _new_environment_command(*packages)
    installed_by_pipx = Path(sys.prefix, "pipx_metadata.json").is_file()
    if installed_by_pipx:
        return _command_line("pipx", "inject", "retro-minefield", *packages)
    return _command_line(sys.executable, "-m", "pip", "install", *packages)


def _new_environment_command(*packages: str) -> str:
    # A new environment lacks pillow too. The dictionary drops a repeated name and keeps the order.
    needed = dict.fromkeys(["pillow", *packages])
    create = _command_line(sys.executable, "-m", "venv", str(_CHECKOUT_VENV))
    install = _command_line(str(CHECKOUT_PYTHON), "-m", "pip", "install", *needed)
    return f"{create} && {install}"


def _command_line(*words: str) -> str:
    """Join the words of a command, quoted for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
