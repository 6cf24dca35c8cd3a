"""The location of the `data` folder, which holds the project's own fonts, pictures and texts."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
"""The folder lies inside an installed package, and beside the package in a checkout of the repository."""
