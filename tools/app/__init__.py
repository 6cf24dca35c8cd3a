"""The build of the one-file program, which needs no Python. `make app` runs it."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
DIST = CHECKOUT / "dist"
