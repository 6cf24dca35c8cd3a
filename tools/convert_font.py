#!/usr/bin/env python3
"""Convert Amiga bitmap fonts: `retro-minefield convert-font`, run straight from a checkout.

The package need not be installed, and only pillow is required. If this Python lacks a package that the converter can
use, and the checkout has a `.venv`, the script runs itself again with the Python of that `.venv`.
"""

import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
USEFUL_MODULES = ("PIL", "fontTools", "brotli", "pylhasa")


def main() -> int:
    """Run the converter with the best Python at hand, and return its exit status."""
    # The package may not be installed, so it can be imported only once the checkout is on the path.
    sys.path.insert(0, str(CHECKOUT))
    from retro_minefield.commands.main import run
    from retro_minefield.files.optional import CHECKOUT_PYTHON, install_command

    has_every_module = all(find_spec(module) for module in USEFUL_MODULES)
    is_in_virtual_environment = sys.prefix != sys.base_prefix
    if not has_every_module and not is_in_virtual_environment and CHECKOUT_PYTHON.is_file():
        return run_again_with(CHECKOUT_PYTHON)

    try:
        return run("convert_font.py", "convert_font", sys.argv[1:], prog="convert_font.py")
    except ModuleNotFoundError as error:
        if error.name != "PIL":
            raise
        command = install_command("pillow", "fonttools", "brotli", "pylhasa")
        sys.exit(f"convert_font.py: pillow is missing. Run this once, and then try again:\n{command}")


def run_again_with(python: Path) -> int:
    """Run this script with another Python and the same arguments, and return its exit status."""
    with subprocess.Popen([python, __file__, *sys.argv[1:]]) as child:
        # Ctrl+C reaches the child too, so this process only has to wait for the child to end.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.returncode


if __name__ == "__main__":
    sys.exit(main())
