"""Loads replay files and exports games. The suffix of a file chooses its format."""

from pathlib import Path
from typing import NamedTuple

from retro_minefield.boards import recording
from retro_minefield.boards.avf import read_avf
from retro_minefield.boards.board import write_board, write_mbf
from retro_minefield.boards.evf import read_evf
from retro_minefield.field.record import Record
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.records import replayfile
from retro_minefield.records.evfexport import as_evf
from retro_minefield.records.importing import record_from_recording
from retro_minefield.records.sharing import board_of
from retro_minefield.registry import GameId

EXPORT_SUFFIXES = (".replay", ".evf", ".txt", ".mbf")
_FOREIGN_READERS = {".evf": read_evf, ".avf": read_avf}
REPLAY_SUFFIXES = (".replay", *_FOREIGN_READERS)


class Export(NamedTuple):
    """The content of an exported file."""

    data: bytes
    remark: str = ""
    """A sentence on how the file differs from the game, if it does."""


def load_replay(path: Path, game_id: GameId) -> Record:
    """Read a replay file, or raise `FormatError`.

    Our own format says which game it belongs to. Another program's replay becomes a game of `game_id`.
    """
    with prefix_errors(path):
        if reader := _FOREIGN_READERS.get(path.suffix.lower()):
            record = record_from_recording(reader(read_file(path, recording.MAX_BYTES)), game_id)
        else:
            record = replayfile.read_replay(read_file(path, replayfile.MAX_BYTES))
        if not record.game.moves:
            raise FormatError("no move is made in it")
        return record


def export(record: Record, suffix: str) -> Export:
    """Return a game in one of the formats of `EXPORT_SUFFIXES`. Raise `FormatError` if the format cannot hold it."""
    if suffix == ".replay":
        return Export(replayfile.write_replay(record))
    if suffix == ".evf":
        return Export(*as_evf(record))
    mines = board_of(record)
    data = write_mbf(mines) if suffix == ".mbf" else write_board(mines).encode()
    remark = "A board holds only the mines, without the hazards." if record.rules.hazards else ""
    return Export(data, remark)
