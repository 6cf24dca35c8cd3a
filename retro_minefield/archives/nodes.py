"""A common kind of file tree for real folders, Amiga disk images and archives.

A `Node` is a file or a folder in such a tree. A `FileSystemNode` lies in the computer's own file system, and a
`PackedNode` lies inside a disk image or an archive. Names are looked up as AmigaDOS looks them up: in any letter case.
"""

import os
import re
import stat
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from retro_minefield.files.disk import check_name, read_file
from retro_minefield.files.errors import MEGABYTE, FormatError, describe_os_error, too_large
from retro_minefield.files.names import decode_name

MAX_DEPTH = 32
"""The most levels of folders that are read inside a disk image or an archive."""
MAX_MEMBER_BYTES = 128 * MEGABYTE
"""The largest file that is read from inside a disk image or an archive."""
_HEAD_BYTES = 1024
_MAX_SHOWN_NAME_LENGTH = 255


class Member(NamedTuple):
    """A file inside a disk image or an archive, which has not been unpacked yet."""

    path: tuple[str, ...]
    """The names of the folders that lead to the file, and then the name of the file."""
    size: int
    """The unpacked size in bytes that the image or archive claims, which may be false."""
    unpack: Callable[[int], bytes]
    """A function that returns at most the given number of bytes from the start of the file."""


class Node(ABC):
    """A file or a folder. Nothing outside a folder can be reached through its children."""

    name: str
    is_folder: bool
    identity: object
    """A hashable value that is equal for two nodes if they are two ways of reaching the same file."""

    @abstractmethod
    def __str__(self) -> str:
        """Return the path that is shown to the user."""

    @property
    @abstractmethod
    def parent(self) -> "Node":
        """The folder that holds this node. The top folder of an image or an archive is its own parent."""

    @abstractmethod
    def head(self) -> bytes:
        """Return enough of the start of the file to tell what kind of file it is."""

    @abstractmethod
    def read(self, limit: int) -> bytes:
        """Return the whole file. If it cannot be read, or has more than `limit` bytes, raise `FormatError`."""

    @abstractmethod
    def _list_children(self) -> list["Node"]:
        """Return what this folder holds, sorted by name."""

    @cached_property
    def children(self) -> list["Node"]:
        return self._list_children() if self.is_folder else []

    @cached_property
    def _children_by_name(self) -> dict[str, "Node"]:
        """The children under their exact names and their folded names.

        If names clash, an exact name wins over a folded name, and among folded names the first child wins.
        """
        by_folded_name = {_fold_name(child.name): child for child in reversed(self.children)}
        by_exact_name = {child.name: child for child in self.children}
        return by_folded_name | by_exact_name

    def find(self, amiga_path: str) -> "Node | None":
        """Return the node at a path such as `Topaz/8` below this folder, in any letter case, or None."""
        node: Node = self
        for name in amiga_path.split("/"):
            children = node._children_by_name
            child = children.get(name) or children.get(_fold_name(name))
            if child is None:
                return None
            node = child
        return node

    def walk(self) -> Iterator["Node"]:
        """Yield everything below this folder, depth first, each folder before its content.

        A file or folder that links make reachable in several ways is yielded only once.
        """
        stack = list(reversed(self.children))
        seen = {self.identity}
        while stack:
            node = stack.pop()
            if node.identity not in seen:
                seen.add(node.identity)
                yield node
                stack.extend(reversed(node.children))


def _fold_name(name: str) -> str:
    """Return the form in which names are compared.

    It ignores letter case. It also splits each accent from its letter, because that is how a Mac stores names.
    """
    return unicodedata.normalize("NFD", name).casefold()


def leaves_its_folder(amiga_path: str) -> bool:
    """Return whether a path could lead outside the folder that it starts from.

    Besides `..`, AmigaDOS has two ways: a colon names a volume, and an empty name between slashes is the parent folder.
    """
    names = re.split(r"[/\\]", amiga_path)
    return ":" in amiga_path or "" in names or ".." in names


class FileSystemNode(Node):
    """A file or a folder in the computer's own file system."""

    def __init__(self, path: Path, parent: "FileSystemNode | None" = None) -> None:
        check_name(path)
        self.path = path
        self._parent = parent
        self._real_path = Path(os.path.realpath(path))
        self.identity = self._real_path
        # Making the path absolute gives `.` and `..` their real names. The bytes of a name may be an Amiga's Latin-1.
        absolute_path = Path(os.path.abspath(path))
        self.name = decode_name(os.fsencode(absolute_path.name))
        self.is_folder = os.path.isdir(path)

    def __str__(self) -> str:
        return str(self.path)

    @property
    def parent(self) -> Node:
        return self._parent or FileSystemNode(self.path.parent)

    def head(self) -> bytes:
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise FormatError("a pipe or a device, not a file")
            with self.path.open("rb") as file:
                return file.read(_HEAD_BYTES)
        except OSError as error:
            raise FormatError(describe_os_error(error)) from None

    def read(self, limit: int) -> bytes:
        return read_file(self.path, limit)

    def _list_children(self) -> list[Node]:
        """Return the children that are safe to read. A folder that cannot be listed counts as empty."""
        try:
            children = [FileSystemNode(path, self) for path in sorted(self.path.iterdir())]
        except OSError:
            return []
        return [child for child in children if self._is_safe_child(child)]

    def _is_safe_child(self, child: "FileSystemNode") -> bool:
        """Return False for a link that leads out of this folder, and for a pipe or a device, which could block."""
        stays_inside = child._real_path.is_relative_to(self._real_path)
        return stays_inside and (child.is_folder or os.path.isfile(child.path))


class PackedNode(Node):
    """A file or a folder inside a disk image or an archive.

    A tree is built by making its top folder, and calling `add` on that folder for each file.
    """

    def __init__(
        self,
        shown_path: str,
        name: str,
        container_identity: object,
        parent: "PackedNode | None" = None,
        member: Member | None = None,
    ) -> None:
        """Make a file if `member` is given, and otherwise an empty folder.

        `container_identity` is the identity of the parent folder or, for the top folder, of the image or archive.
        """
        self.name = name
        self.is_folder = member is None
        self.identity = (container_identity, name)
        self._shown_path = shown_path
        self._parent = parent
        self._member = member
        self._entries: dict[str, PackedNode] = {}

    def __str__(self) -> str:
        return self._shown_path

    @property
    def parent(self) -> Node:
        return self._parent or self

    def add(self, member: Member) -> bool:
        """Add a file below this folder, with the folders that lead to it. Return False if its path is already taken."""
        node = self
        for depth, name in enumerate(member.path, 1):
            if not node.is_folder:
                return False
            if name not in node._entries:
                is_file_name = depth == len(member.path)
                node._add_entry(name, member if is_file_name else None)
            node = node._entries[name]
        return node._member is member

    def _add_entry(self, name: str, member: Member | None) -> None:
        shown_path = f"{self}/{name[:_MAX_SHOWN_NAME_LENGTH]}"
        self._entries[name] = PackedNode(shown_path, name, self.identity, parent=self, member=member)

    def head(self) -> bytes:
        if self._member is None:
            return b""
        return self._member.unpack(min(self._member.size, _HEAD_BYTES))

    def read(self, limit: int) -> bytes:
        if self._member is None:
            raise FormatError("a folder, not a file")
        limit = min(limit, MAX_MEMBER_BYTES)
        if self._member.size > limit:
            raise too_large(limit)
        data = self._member.unpack(self._member.size)
        if len(data) != self._member.size:
            raise FormatError("damaged in the archive")
        return data

    def _list_children(self) -> list[Node]:
        return [self._entries[name] for name in sorted(self._entries)]
