"""Saves a finished game, or its board, as a file in the player's folder."""

from pathlib import Path

from retro_minefield.field.record import Record
from retro_minefield.files.disk import write_file
from retro_minefield.files.errors import FormatError
from retro_minefield.records.exchange import BOARD_SUFFIXES, export
from retro_minefield.storage.folder import SaveError, as_save_error, unused_name

EXPORTS_FOLDER = "exports"
BOARDS_FOLDER = "boards"
"""The History exports to the first of these folders, and Last Game saves boards in the second."""


def export_to_folder(record: Record, folder: Path, name_pattern: str) -> str:
    """Write the game under the first free name, and return what to tell the player about that.

    The pattern has `{}` where a number goes, and its suffix chooses the format.
    """
    suffix = Path(name_pattern).suffix
    path = unused_name(folder, name_pattern)
    try:
        exported = export(record, suffix)
        with as_save_error(path):
            write_file(path, exported.data)
    except (FormatError, SaveError) as error:
        return f"{str(error).rstrip('.')}."
    how_to_use = "To play it" if suffix in BOARD_SUFFIXES else "To watch it"
    return f"Saved as {path}\n{how_to_use}, choose Open file in the History. {exported.remark}".strip()
