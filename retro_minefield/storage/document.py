"""A versioned JSON file that two windows can share."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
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
"""Turns the JSON object of one version, with its keys in lower case, into that of the next."""


class Document(Generic[T]):
    """Remembers edits rather than their result, and saves by making them again on what the file holds then.

    So a score that another window saved in the meantime is kept.
    """

    def __init__(
        self,
        path: Path,
        default: T,
        tell: Callable[[str], None],
        migrations: Sequence[Migration] = (),
        *,
        read_only: bool = False,
    ) -> None:
        """Its version is 1, and one more for each of its `migrations`."""
        self.path, self._migrations, self._version = path, migrations, 1 + len(migrations)
        self.value = self._default = default
        self._tell = tell
        self.read_only = read_only
        self._unsaved: list[Callable[[T], T]] = []
        try:
            self.value = self._read(CLI_TIMEOUT)
        except FormatError as problem:
            self._recover(problem)

    def edit(self, change: Callable[[T], T]) -> None:
        self.value = change(self.value)
        self._unsaved.append(change)

    def read_again(self) -> None:
        """Takes in what another window has saved. Trouble can wait for the next save."""
        with suppress(FormatError):
            self.value = reduce(lambda value, change: change(value), self._unsaved, self._read())

    def save(self) -> None:
        """Raises `SaveError`, and then keeps the edits for the next try."""
        if self.read_only:
            return
        with locked_for_saving(self.path):
            value = self._read_or_keep_aside()
            for change in self._unsaved:
                value = change(value)
            write_file(self.path, self._encode(value))
        self.value, self._unsaved = value, []

    def _recover(self, problem: FormatError) -> None:
        if not self.read_only and not isinstance(problem, UnreadableError):
            try:
                with locked_for_saving(self.path, wait=True):
                    self.value, self._unsaved = self._read_or_keep_aside(), []
                return
            except SaveError:
                pass
        self._tell(f"{self.path.name} cannot be used: {problem}. It is left as it is, and the defaults apply.")

    def _read_or_keep_aside(self) -> T:
        try:
            return self._read()
        except UnreadableError as problem:
            raise problem.cause from None
        except FormatError as problem:
            kept = keep_aside(self.path)
            self._tell(f"{self.path.name} cannot be used: {problem}. It has been kept as {kept}.")
            # What this window read earlier is better than the defaults; its edits are already in it.
            known = self.value
            self._unsaved = [lambda _: known]
            return known

    def _read(self, patience: float = UI_TIMEOUT) -> T:
        try:
            return self._decode(read_file(self.path, MAX_BYTES, patience))
        except UnreadableError as problem:
            if isinstance(problem.cause, FileNotFoundError | NotADirectoryError):
                return self._default
            raise

    def _encode(self, value: T) -> bytes:
        """Never what the next start would refuse. Near the limit it does without the layout."""
        stored = {"version": self._version, **to_json(value)}
        data = f"{json.dumps(stored, indent=2)}\n".encode()
        if len(data) > MAX_BYTES:
            data = json.dumps(stored, separators=(",", ":"), ensure_ascii=False).encode(errors="backslashreplace")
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
        version = fields.pop("version", None)
        if type(version) is not int or version < 1:
            raise FormatError("it has no version number" if version is None else "its version is not 1, 2, 3...")
        if version > self._version:
            raise FormatError(f"a newer release wrote it (format {version}; this one reads {self._version})")
        for migrate in self._migrations[version - 1 :]:
            try:
                fields = migrate(fields)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise FormatError(f"it is not as format {version} should be") from None
        value: T = from_json(type(self._default), fields)
        return value
