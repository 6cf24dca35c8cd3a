"""Copies text for the player, and says so."""

from typing import Any

from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.program import Copy


def copy_text(ui: DialogHost[Any], text: str, message: str) -> None:
    """Put the text on the clipboard, and show a message that says what was copied."""
    ui.requests.append(Copy(text))
    ui.tell("Copied", message)


def copy_line(ui: DialogHost[Any], line: str) -> None:
    copy_text(ui, line, f"This line is copied, and you can paste it anywhere:\n{line}")
