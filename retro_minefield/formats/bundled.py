"""Where the project's own fonts and pictures lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# An installed package holds `data`; in a checkout it lies beside the package.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
