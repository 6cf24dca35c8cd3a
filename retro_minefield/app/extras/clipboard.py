"""Copies a line of text for the player, and says so."""

from typing import Any

from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.program import Copy


def copy_line(ui: DialogHost[Any], line: str) -> None:
    ui.requests.append(Copy(line))
    ui.tell("Copied", f"This line is copied, and you can paste it anywhere:\n{line}")
