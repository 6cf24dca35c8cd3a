"""Tells the player why something could not be copied or opened."""

from collections.abc import Iterator
from contextlib import contextmanager

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.files.errors import FormatError
from retro_minefield.solver.words import capitalised


@contextmanager
def telling_trouble(app: AppInterface) -> Iterator[None]:
    """Show a `FormatError` of the block to the player, as a sentence."""
    try:
        yield
    except FormatError as error:
        app.ui.tell("Share", capitalised(f"{str(error).rstrip('.')}."))
