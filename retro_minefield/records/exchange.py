"""Loads replay files and exports games. A signature in a file tells its format, and otherwise its suffix does."""

import os
from pathlib import Path
from typing import NamedTuple

from retro_minefield.boards import recording
from retro_minefield.boards.avf import read_avf
from retro_minefield.boards.board import write_board, write_mbf
from retro_minefield.boards.evf import read_evf
from retro_minefield.boards.signatures import HEAD_BYTES, SignedFormat, signed_format_of
from retro_minefield.field.record import Record
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.records import replayfile
from retro_minefield.records.evfexport import as_evf
from retro_minefield.records.importing import record_from_recording
from retro_minefield.records.sharing import board_of
from retro_minefield.registry import GameId

BOARD_SUFFIXES = (".txt", ".mbf")
EXPORT_SUFFIXES = (".replay", ".evf", *BOARD_SUFFIXES)
_UNSIGNED_READERS = {".evf": read_evf, ".avf": read_avf}
_SIGNED_SUFFIXES = (".rmv", ".mvf", ".rawvf")
REPLAY_SUFFIXES = (".replay", *_UNSIGNED_READERS, *_SIGNED_SUFFIXES)
"""The suffixes of replays, including those that `load_replay` can only name and refuse."""
READABLE_REPLAYS = "a .replay, .evf, .avf or .rmv file"


class Export(NamedTuple):
    """The content of an exported file."""

    data: bytes
    remark: str = ""
    """A sentence on how the file differs from the game, if it does."""


def is_replay(path: Path) -> bool:
    """Tell whether a file's suffix or its signature says that it is a replay."""
    if path.suffix.lower() in REPLAY_SUFFIXES:
        return True
    if not os.path.isfile(path):
        return False  # A pipe could be read only once.
    try:
        with path.open("rb") as file:
            return signed_format_of(file.read(HEAD_BYTES)) is not None
    except OSError:
        return False  # Whoever reads the file next tells the player why that fails.


def load_replay(path: Path, game_id: GameId) -> Record:
    """Read a replay file, or raise `FormatError`.

    Our own format says which game it belongs to. Another program's replay becomes a game of `game_id`.
    """
    suffix = path.suffix.lower()
    is_foreign = suffix in _UNSIGNED_READERS or suffix in _SIGNED_SUFFIXES
    with prefix_errors(path):
        data = read_file(path, recording.MAX_BYTES if is_foreign else replayfile.MAX_BYTES)
        foreign = _read_foreign(data, suffix)
        record = record_from_recording(foreign, game_id) if foreign else replayfile.read_replay(data)
        if not record.game.moves:
            raise FormatError("no move is made in it")
        return record


def _read_foreign(data: bytes, suffix: str) -> recording.Recording | None:
    """Return the game in another program's replay, or None if nothing says that the file is one."""
    signed_format = signed_format_of(data)
    if signed_format is None and suffix == ".mvf":
        signed_format = SignedFormat.MVF  # Its oldest versions have no signature.
    if signed_format is SignedFormat.RMV:
        from retro_minefield.boards.rmv import read_rmv  # This imports a package, which a start does not need.

        return read_rmv(data)
    if signed_format:
        raise FormatError(f"it is {signed_format.value}, which cannot be read; use {READABLE_REPLAYS}")
    reader = _UNSIGNED_READERS.get(suffix)
    return reader(data) if reader else None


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
