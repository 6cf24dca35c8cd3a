"""Files in a folder, on a disk or in an archive, found as AmigaDOS finds them: in any letter case."""

import os
import re
import stat
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from retro_minefield.formats.files import FormatError, check_name, read_file, reason, too_large
from retro_minefield.formats.names import name_from

MAX_DEPTH = 32
_HEAD_BYTES = 1024


class Member(NamedTuple):
    """A file on a disk or in an archive."""

    path: tuple[str, ...]
    size: int
    """As it claims."""
    unpack: Callable[[int], bytes]
    """At most so many bytes from its start."""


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
    def _list(self) -> list["Node"]: ...

    @cached_property
    def children(self) -> list["Node"]:
        return self._list() if self.is_folder else []

    @cached_property
    def _by_name(self) -> dict[str, "Node"]:
        return {_folded(child.name): child for child in reversed(self.children)} | {
            child.name: child for child in self.children
        }

    @abstractmethod
    def head(self) -> bytes:
        """Enough of the start to tell what the file is."""

    @abstractmethod
    def read(self, limit: int) -> bytes: ...

    def find(self, amiga_path: str) -> "Node | None":
        node: Node = self
        for name in amiga_path.split("/"):
            if not (found := node._by_name.get(name) or node._by_name.get(_folded(name))):
                return None
            node = found
        return node

    def walk(self) -> Iterator["Node"]:
        """Everything inside, a folder before what it holds."""
        pending, seen = self.children[::-1], {self.identity}
        while pending:
            node = pending.pop()
            if node.identity not in seen:
                seen.add(node.identity)
                yield node
                pending += node.children[::-1]


def _folded(name: str) -> str:
    """A Mac keeps an accent apart from its letter."""
    return unicodedata.normalize("NFD", name).casefold()


def leaves_its_folder(amiga_path: str) -> bool:
    """To AmigaDOS a colon names a volume, and an empty name between slashes is the parent folder."""
    return ":" in amiga_path or any(name in ("", "..") for name in re.split(r"[/\\]", amiga_path))


class DiskNode(Node):
    def __init__(self, path: Path, parent: "DiskNode | None" = None) -> None:
        check_name(path)
        self.path, self._parent = path, parent
        self.identity = self._real = Path(os.path.realpath(path))
        self.name = name_from(os.fsencode(Path(os.path.abspath(path)).name))
        self.is_folder = os.path.isdir(path)

    def __str__(self) -> str:
        return str(self.path)

    @property
    def parent(self) -> Node:
        return self._parent or DiskNode(self.path.parent)

    def _list(self) -> list[Node]:
        """Without links that lead out of the folder, and without pipes and devices, which could block."""
        try:
            nodes = [DiskNode(path, self) for path in sorted(self.path.iterdir())]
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
                return file.read(_HEAD_BYTES)
        except OSError as error:
            raise FormatError(reason(error)) from None

    def read(self, limit: int) -> bytes:
        return read_file(self.path, limit)


class PackedNode(Node):
    def __init__(
        self, label: str, name: str, identity: object, parent: "PackedNode | None" = None, member: Member | None = None
    ) -> None:
        self._label, self._parent, self._member = label, parent, member
        self.name, self.is_folder, self.identity = name, member is None, (identity, name)
        self._inside: dict[str, PackedNode] = {}

    def __str__(self) -> str:
        return self._label

    @property
    def parent(self) -> Node:
        return self._parent or self

    def _list(self) -> list[Node]:
        return [self._inside[name] for name in sorted(self._inside)]

    def add(self, member: Member) -> bool:
        """Whether its name was free."""
        node = self
        for depth, name in enumerate(member.path, 1):
            if node.is_folder and name not in node._inside:
                own = member if depth == len(member.path) else None
                node._inside[name] = PackedNode(f"{node}/{name:.255}", name, node.identity, node, own)
            node = node._inside.get(name, node)
        return node._member is member

    def head(self) -> bytes:
        return self._member.unpack(min(self._member.size, _HEAD_BYTES)) if self._member else b""

    def read(self, limit: int) -> bytes:
        if not self._member:
            raise FormatError("a folder, not a file")
        if self._member.size > limit:
            raise too_large(limit)
        if len(data := self._member.unpack(self._member.size)) != self._member.size:
            raise FormatError("damaged in the archive")
        return data
