"""What to tell somebody who lacks a package."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from retro_minefield.formats.files import FormatError

CHECKOUT = Path(__file__).resolve().parents[2]
CHECKOUT_PYTHON = CHECKOUT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_PACKAGES = {"lha": ["pylhasa"], "ttf": ["fonttools", "brotli"]}


def install_command(*packages: str) -> str:
    """Into the environment that is running. A system's own Python may refuse, so a checkout gets one of its own."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    if sys.prefix != sys.base_prefix or not (CHECKOUT / "tools" / "convert_font.py").is_file():
        pipx = Path(sys.prefix, "pipx_metadata.json").is_file()
        return join(
            ["pipx", "inject", "retro-minefield", *packages]
            if pipx
            else [sys.executable, "-m", "pip", "install", *packages]
        )
    making = join([sys.executable, "-m", "venv", str(CHECKOUT / ".venv")])
    return f"{making} && {join([str(CHECKOUT_PYTHON), '-m', 'pip', 'install', *dict.fromkeys(['pillow', *packages])])}"


def missing_extra(what: str, extra: str) -> FormatError:
    return FormatError(f"{what} needs the {extra} extra; install it with `{install_command(*_PACKAGES[extra])}`")
