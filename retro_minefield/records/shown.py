"""A log of the positions and replays that were opened from outside, so that other windows can count them as help."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.record import Record
from retro_minefield.storage.folder import as_save_error

SHOWN_FILE = ".shown"


class ShownField(NamedTuple):
    """A field from outside the game, reduced to what tells whether it helps with a game in progress."""

    is_position: bool
    """A position is known by its open squares and their numbers. A replay is known by its mines."""
    fingerprint: str

    @classmethod
    def position(cls, game: Game) -> "ShownField":
        numbers = [(square, game.field.number(square)) for square in game.field.opened]
        return cls(True, _digest(repr((game.grid, numbers)).encode()))

    @classmethod
    def replay(cls, record: Record) -> "ShownField":
        mines = record.deal_to_play_again().mines
        return cls(False, _digest(repr(mines.grid).encode() + bytes(mines)))

    def helps_with(self, record: Record) -> bool:
        """Tell whether showing this field helps with a game that is not over.

        Any position helps once the player has made a move, because it may be a part of that game, typed out. Before
        the first move, only the game's own opening helps.
        """
        if not self.is_position:
            return self == ShownField.replay(record)
        if record.started:
            return True
        return bool(record.game.field.opened) and self == ShownField.position(record.game)


class ShownLog:
    """The file `.shown`, to which each window appends a line for every field that it opens from outside."""

    def __init__(self, home: Path) -> None:
        self._path = home / SHOWN_FILE
        self._read_up_to = self._length()

    def add(self, shown: ShownField) -> None:
        """Tell the other windows. Raise `SaveError` if that fails."""
        word = "position" if shown.is_position else "replay"
        with as_save_error(self._path), self._path.open("ab") as file:
            file.write(f"\n{word} {shown.fingerprint}\n".encode())

    def take_new(self) -> list[ShownField]:
        """Return what has been added since the last call."""
        length = self._length()
        if length == self._read_up_to:
            return []
        start = self._read_up_to if length > self._read_up_to else 0  # The player may have deleted the file.
        try:
            with self._path.open("rb") as file:
                file.seek(start)
                data = file.read()
        except OSError:
            return []
        self._read_up_to = start + len(data)
        lines = [line.partition(" ") for line in data.decode(errors="replace").splitlines() if line]
        return [ShownField(word == "position", fingerprint) for word, _, fingerprint in lines]

    def _length(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
