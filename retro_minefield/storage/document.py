"""A versioned JSON file that two windows can share."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from retro_minefield.formats.files import MEGABYTE, FormatError, decode_text, read_file, write_file
from retro_minefield.storage.folder import SaveError, keep_aside, writing
from retro_minefield.storage.records import from_json, to_json

T = TypeVar("T")

VERSION = 1
MAX_BYTES = MEGABYTE


class Document(Generic[T]):
    """Remembers edits rather than their result, and saves by making them again on what the file holds then.

    So a score that another window saved in the meantime is kept.
    """

    def __init__(self, path: Path, default: T, tell: Callable[[str], None], *, read_only: bool = False) -> None:
        self.path = path
        self.value = self._default = default
        self._tell = tell
        self.read_only = read_only
        self._unsaved: list[Callable[[T], T]] = []
        try:
            self.value = self._read()
        except FormatError as problem:
            self._recover(problem)

    def edit(self, change: Callable[[T], T]) -> None:
        self.value = change(self.value)
        self._unsaved.append(change)

    def save(self) -> None:
        """Raises `SaveError`, and then keeps the edits for the next try."""
        if self.read_only:
            return
        with writing(self.path):
            value = self._read_or_keep_aside()
            for change in self._unsaved:
                value = change(value)
            text = json.dumps({"version": VERSION, **to_json(value)}, indent=2)
            write_file(self.path, f"{text}\n".encode())
        self.value, self._unsaved = value, []

    def _recover(self, problem: FormatError) -> None:
        if not self.read_only:
            try:
                with writing(self.path):
                    self.value, self._unsaved = self._read_or_keep_aside(), []
                return
            except SaveError:
                pass
        self._tell(f"{self.path.name} cannot be used: {problem}. It is left as it is, and the defaults apply.")

    def _read_or_keep_aside(self) -> T:
        try:
            return self._read()
        except FormatError as problem:
            kept = keep_aside(self.path)
            self._tell(f"{self.path.name} cannot be used: {problem}. It has been kept as {kept}.")
            # What this window read earlier is better than the defaults; its edits are already in it.
            known = self.value
            self._unsaved = [lambda _: known]
            return known

    def _read(self) -> T:
        if not os.path.lexists(self.path):
            return self._default
        try:
            stored = json.loads(decode_text(read_file(self.path, MAX_BYTES)))
        except json.JSONDecodeError as error:
            raise FormatError(
                f"line {error.lineno} is damaged or not JSON" if error.doc.strip() else "it is empty"
            ) from None
        except (ValueError, RecursionError):
            raise FormatError("it is damaged") from None
        fields = {key.lower(): value for key, value in stored.items()} if isinstance(stored, dict) else {}
        version = fields.pop("version", None)
        if type(version) is not int or version < 1:
            raise FormatError("it has no version number")
        if version > VERSION:
            raise FormatError(f"a newer release wrote it (format {version}; this one reads {VERSION})")
        value: T = from_json(type(self._default), fields)
        return value
