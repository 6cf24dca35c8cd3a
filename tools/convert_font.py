#!/usr/bin/env python3
"""Convert Amiga bitmap fonts. In a checkout it needs only pillow, and uses the checkout's `.venv` if there is one."""

import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from retro_minefield.commands.main import run
    from retro_minefield.formats.optional import CHECKOUT_PYTHON, install_command

    lacks_something = not all(map(find_spec, ("PIL", "fontTools", "brotli", "pylhasa")))
    if lacks_something and sys.prefix == sys.base_prefix and CHECKOUT_PYTHON.is_file():
        with subprocess.Popen([CHECKOUT_PYTHON, __file__, *sys.argv[1:]]) as again:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches that one too.
        sys.exit(again.returncode)
    try:
        sys.exit(run("convert_font.py", "convert_font", sys.argv[1:], prog="convert_font.py"))
    except ModuleNotFoundError as error:
        if error.name != "PIL":
            raise
        command = install_command("pillow", "fonttools", "brotli", "pylhasa")
        sys.exit(f"convert_font.py: pillow is missing. Run this once, and then try again:\n{command}")
