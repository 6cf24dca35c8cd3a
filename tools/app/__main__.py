"""Builds the one-file program into `dist/`, for the system that runs this."""

import sys

from PyInstaller.__main__ import run as run_pyinstaller

from tools.app import CHECKOUT, DIST
from tools.app.licences import UnknownLicenceError


def main() -> None:
    options = ["--clean", "--noconfirm", "--log-level", "WARN"]
    options += ["--distpath", str(DIST)]
    options += ["--workpath", str(CHECKOUT / "build" / "app" / sys.platform)]
    try:
        run_pyinstaller([*options, str(CHECKOUT / "tools" / "app" / "program.spec")])
    except UnknownLicenceError as error:
        sys.exit(f"The program was not built: {error}.")


if __name__ == "__main__":
    main()
