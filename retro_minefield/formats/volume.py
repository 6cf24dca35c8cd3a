"""Files in a folder or in an `.lha` archive, found as AmigaDOS finds them: in any letter case."""

import os
import re
import stat
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from retro_minefield.formats.files import MEGABYTE, FormatError, check_name, read_file, reason, too_large

MAX_ARCHIVE_BYTES = 64 * MEGABYTE
MAX_ARCHIVE_FILES = 10_000
_MAX_DEPTH = 32


class Node(ABC):
    """A file or a folder. Nothing outside a folder can be reached through it."""

    name: str
    is_folder: bool
    identity: object
    """Equal for two ways of reaching one file."""

    @abstractmethod
    def __str__(self) -> str: ...

    @property
    @abstractmethod
    def parent(self) -> "Node": ...

    @abstractmethod
    def children(self) -> list["Node"]: ...

    @abstractmethod
    def head(self) -> bytes:
        """Enough of the start to tell what the file is."""

    @abstractmethod
    def read(self, limit: int) -> bytes: ...

    def find(self, amiga_path: str) -> "Node | None":
        node: Node = self
        for name in amiga_path.split("/"):
            matches = [child for child in node.children() if child.name.casefold() == name.casefold()]
            if not matches:
                return None
            node = min(matches, key=lambda child: child.name != name)
        return node

    def walk(self) -> Iterator["Node"]:
        """Everything inside, a folder before what it holds."""
        pending, seen = self.children()[::-1], {self.identity}
        while pending:
            node = pending.pop()
            if node.identity not in seen:
                seen.add(node.identity)
                yield node
                pending += node.children()[::-1]


def leaves_its_folder(amiga_path: str) -> bool:
    """To AmigaDOS a colon names a volume, and an empty name between slashes is the parent folder."""
    return ":" in amiga_path or any(name in ("", "..") for name in re.split(r"[/\\]", amiga_path))


class DiskNode(Node):
    def __init__(self, path: Path) -> None:
        check_name(path)
        self.path = path
        self.identity = self._real = Path(os.path.realpath(path))
        self.name = Path(os.path.abspath(path)).name
        self.is_folder = os.path.isdir(path)

    def __str__(self) -> str:
        return str(self.path)

    @property
    def parent(self) -> Node:
        return DiskNode(self.path.parent)

    def children(self) -> list[Node]:
        """Without links that lead out of the folder, and without pipes and devices, which could block."""
        try:
            nodes = [DiskNode(path) for path in sorted(self.path.iterdir())]
        except OSError:
            return []
        return [
            node
            for node in nodes
            if node._real.is_relative_to(self._real) and (node.is_folder or os.path.isfile(node.path))
        ]

    def head(self) -> bytes:
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise FormatError("a pipe or a device, not a file")
            with self.path.open("rb") as file:
                return file.read(256)
        except OSError as error:
            raise FormatError(reason(error)) from None

    def read(self, limit: int) -> bytes:
        return read_file(self.path, limit)


class ArchiveNode(Node):
    def __init__(self, label: str, name: str, parent: "ArchiveNode | None" = None, entry: Any = None) -> None:
        self._label, self._parent, self._entry = label, parent, entry
        self.name, self.is_folder, self.identity = name, entry is None, label
        self.inside: dict[str, ArchiveNode] = {}

    def __str__(self) -> str:
        return self._label

    @property
    def parent(self) -> Node:
        return self._parent or self

    def children(self) -> list[Node]:
        return [self.inside[name] for name in sorted(self.inside)]

    def add(self, name: str, entry: Any = None) -> "ArchiveNode":
        return self.inside.setdefault(name, ArchiveNode(f"{self}/{name}", name, self, entry))

    def head(self) -> bytes:
        return self._unpack(256)

    def read(self, limit: int) -> bytes:
        if self.is_folder:
            raise FormatError("a folder, not a file")
        if self._entry.size > limit:
            raise too_large(limit)
        data = self._unpack(self._entry.size)
        if len(data) != self._entry.size or self._entry.crc not in (None, _crc16(data)):
            raise FormatError("damaged in the archive")
        return data

    def _unpack(self, count: int) -> bytes:
        import pylhasa

        try:
            with self._entry.open() as stream:
                return bytes(stream.read(count))
        except (pylhasa.PylhasaError, OSError, RuntimeError, ValueError):
            raise FormatError("damaged in the archive") from None


def is_archive(head: bytes) -> bool:
    return re.match(rb"..-(lh.|lz.)-", head, re.DOTALL) is not None


def open_archive(file: Node) -> tuple[Node, list[str]]:
    """The archive as a folder, and the paths left out because they lead out of it. Nothing is extracted."""
    try:
        import pylhasa
    except ImportError:
        installers = f"`{sys.executable} -m pip install pylhasa`, or `pipx inject retro-minefield pylhasa`"
        raise FormatError(f"an .lha archive, which needs the lha extra; install it with {installers}") from None
    try:
        entries = [entry for entry in pylhasa.from_bytes(file.read(MAX_ARCHIVE_BYTES)) if not entry.is_dir]
    except (pylhasa.PylhasaError, OSError, RuntimeError, ValueError):
        entries = []
    if not entries:
        raise FormatError("a damaged or empty .lha archive")
    if len(entries) > MAX_ARCHIVE_FILES:
        raise FormatError(f"more than the limit of {MAX_ARCHIVE_FILES:,} files")
    root, refused = ArchiveNode(str(file), Path(file.name).stem), []
    for entry in entries:
        path = entry.raw_path_bytes.decode("latin-1").replace("\\", "/")
        if leaves_its_folder(path) or entry.is_symlink or path.count("/") > _MAX_DEPTH:
            refused.append(path)
            continue
        *folders, name = path.split("/")
        node = root
        for folder in folders:
            node = node.add(folder)
        node.add(name, entry)
    return root, refused


def _crc16(data: bytes) -> int:
    crc = 0
    for byte in data:
        odd = (crc ^ byte) & 0xFF
        crc = crc >> 8 ^ odd << 6 ^ odd << 7 ^ 0xC001 * (odd.bit_count() & 1)
    return crc
