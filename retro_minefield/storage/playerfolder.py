"""The player's folder as one run of the program uses it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from retro_minefield.storage.document import Document, Migration
from retro_minefield.storage.notices import Notices
from retro_minefield.storage.savequeue import SaveQueue

T = TypeVar("T")


class PlayerFolder:
    """The folder, the right to write to it, and the queues of saves and of messages that every file shares.

    There are two ways to forbid writing. `read_only`, which comes from the command line, forbids all of it. Turning
    `save_enabled` off, as Minefield's Save enable does, still allows a save that the player asks for with a button.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.read_only = read_only
        self.save_enabled = True
        self.notices = Notices()
        self.saves = SaveQueue(self.notices)

    @property
    def writes(self) -> bool:
        """True if files may be written without the player asking for it."""
        return self.save_enabled and not self.read_only

    def open_document(self, name: str, default: T, migrations: Sequence[Migration] = ()) -> Document[T]:
        """Read one of the folder's JSON files. The document is saved only while `writes` is true."""
        return Document(self.path / name, default, self.notices.add, migrations, may_write=lambda: self.writes)
