#!/usr/bin/env python3
"""Convert Amiga bitmap fonts to PNG and BMFont atlases. In a checkout it needs only pillow."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    try:
        from retro_minefield.commands.convert_font import main
    except ModuleNotFoundError as error:
        if error.name != "PIL":
            raise
        sys.exit("convert_font.py: pillow is missing; `pip install pillow` installs it")

    sys.exit(main(sys.argv[1:], prog="convert_font.py"))
