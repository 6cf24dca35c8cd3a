"""Records to and from files, which are told apart by their suffix."""

from pathlib import Path
from typing import NamedTuple

from retro_minefield.boards import recording
from retro_minefield.boards.avf import read_avf
from retro_minefield.boards.board import MineMap, write_board, write_mbf
from retro_minefield.boards.evf import read_evf
from retro_minefield.field.record import Record
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.records import replayfile
from retro_minefield.records.evfexport import as_evf, played_through

EXPORT_SUFFIXES = (".replay", ".evf", ".txt", ".mbf")
_READERS = {".evf": read_evf, ".avf": read_avf}
REPLAY_SUFFIXES = (".replay", *_READERS)


class Export(NamedTuple):
    data: bytes
    remark: str = ""
    """How the file differs from the game, if it does."""


def load_replay(path: Path, game: str) -> Record:
    """Another program's replay becomes a game of `game`. One of ours says itself whose it is."""
    with prefix_errors(path):
        if reader := _READERS.get(path.suffix.lower()):
            record = played_through(reader(read_file(path, recording.MAX_BYTES)), game)
        else:
            record = replayfile.read_replay(read_file(path, replayfile.MAX_BYTES))
        if not record.game.moves:
            raise FormatError("no move is made in it")
        return record


def export(record: Record, suffix: str) -> Export:
    """Raises `FormatError` if that format cannot hold the game."""
    if suffix == ".replay":
        return Export(replayfile.write_replay(record))
    if suffix == ".evf":
        return Export(*as_evf(record))
    deal = record.deal_to_play_again()
    mines = MineMap(*deal.mines.grid, deal.mines.digits())
    remark = "A board holds only the mines, without the hazards." if record.rules.hazards else ""
    return Export(write_mbf(mines) if suffix == ".mbf" else write_board(mines).encode(), remark)
