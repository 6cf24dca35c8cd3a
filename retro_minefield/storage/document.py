"""A JSON file with a version number, which two windows can share."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from retro_minefield.files.disk import CLI_TIMEOUT, UI_TIMEOUT, read_file, write_file
from retro_minefield.files.errors import MEGABYTE, FormatError, UnreadableError, too_large
from retro_minefield.files.text import decode_text
from retro_minefield.storage.folder import SaveError, keep_aside, locked_for_saving
from retro_minefield.storage.typedjson import from_json, parse_json, to_json

T = TypeVar("T")

MAX_BYTES = MEGABYTE
Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""A function that turns the JSON object of one version, with its keys in lower case, into that of the next version."""


class Document(Generic[T]):
    """A frozen dataclass that is kept in a JSON file.

    A document remembers each edit as a function. To save, it reads the file again and applies the edits to what the
    file holds at that moment. So a score that another window saved in the meantime is kept.

    A damaged file is kept aside under another name, and the player is told.
    """

    def __init__(
        self,
        path: Path,
        default: T,
        tell: Callable[[str], None],
        migrations: Sequence[Migration] = (),
        *,
        may_write: Callable[[], bool] = lambda: True,
    ) -> None:
        """Read the file, or take the `default` if there is none. The version is 1, plus 1 for each migration."""
        self.path = path
        self.value = default
        self._default = default
        self._tell = tell
        self._migrations = migrations
        self._version = 1 + len(migrations)
        self._may_write = may_write
        self._unsaved_edits: list[Callable[[T], T]] = []
        try:
            self.value = self._read(CLI_TIMEOUT)
        except FormatError as problem:
            self._recover(problem)

    def edit(self, change: Callable[[T], T]) -> None:
        """Change the value now, and remember the change for the next `save`."""
        self.value = change(self.value)
        self._unsaved_edits.append(change)

    def read_again(self) -> None:
        """Take in what another window has saved. Trouble with the file is left for the next save to report."""
        with suppress(FormatError):
            self.value = self._with_unsaved_edits(self._read())

    def save(self) -> None:
        """Write the edits, if writing is allowed. If this raises `SaveError`, the edits are kept for the next try."""
        if not self._may_write():
            return
        with locked_for_saving(self.path):
            value = self._with_unsaved_edits(self._read_or_keep_aside())
            write_file(self.path, self._encode(value))
        self.value = value
        self._unsaved_edits = []

    def _with_unsaved_edits(self, value: T) -> T:
        for change in self._unsaved_edits:
            value = change(value)
        return value

    def _recover(self, problem: FormatError) -> None:
        """Deal with a file that could not be used at the start. A file that could not be opened is left alone."""
        if self._may_write() and not isinstance(problem, UnreadableError):
            with suppress(SaveError):
                with locked_for_saving(self.path, wait=True):
                    self.value = self._read_or_keep_aside()
                    self._unsaved_edits = []
                return
        self._tell(f"{self.path.name} cannot be used: {problem}. It is left as it is, and the defaults apply.")

    def _read_or_keep_aside(self) -> T:
        try:
            return self._read()
        except UnreadableError as problem:
            raise problem.cause from None
        except FormatError as problem:
            kept = keep_aside(self.path)
            self._tell(f"{self.path.name} cannot be used: {problem}. It has been kept as {kept}.")
            # The value that this window holds is better than the defaults, and its edits are already in it.
            known = self.value
            self._unsaved_edits = [lambda _: known]
            return known

    def _read(self, timeout: float = UI_TIMEOUT) -> T:
        try:
            return self._decode(read_file(self.path, MAX_BYTES, timeout))
        except UnreadableError as problem:
            if isinstance(problem.cause, FileNotFoundError | NotADirectoryError):
                return self._default
            raise

    def _encode(self, value: T) -> bytes:
        """Return the file's bytes. Raise `SaveError` rather than write what the next start would refuse."""
        stored = {"version": self._version, **to_json(value)}
        data = f"{json.dumps(stored, indent=2)}\n".encode()
        if len(data) > MAX_BYTES:
            compact = json.dumps(stored, separators=(",", ":"), ensure_ascii=False)
            data = compact.encode(errors="backslashreplace")
        try:
            if len(data) > MAX_BYTES:
                raise too_large(MAX_BYTES)
            self._decode(data)
        except FormatError as problem:
            raise SaveError(f"Cannot write {self.path}, as it could not be read again: {problem}.") from None
        return data

    def _decode(self, data: bytes) -> T:
        stored = parse_json(decode_text(data))
        fields = {key.lower(): value for key, value in stored.items()} if isinstance(stored, dict) else {}
        version = self._checked_version(fields.pop("version", None))
        for migrate in self._migrations[version - 1 :]:
            try:
                fields = migrate(fields)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise FormatError(f"it is not as format {version} should be") from None
        value: T = from_json(type(self._default), fields)
        return value

    def _checked_version(self, version: object) -> int:
        if version is None:
            raise FormatError("it has no version number")
        if type(version) is not int or version < 1:
            raise FormatError("its version is not 1, 2, 3...")
        if version > self._version:
            raise FormatError(f"a newer release wrote it (format {version}; this one reads {self._version})")
        return version
