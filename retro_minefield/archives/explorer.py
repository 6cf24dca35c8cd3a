"""Finds the files in folders, disk images and archives, however these lie inside one another.

A container is a disk image or an archive, gzipped or not. Every file is recognised by its head, which is its first
bytes, and never by its name. A bystander is a file that the user did not name, but that was found inside something
that the user named. Trouble with one file is reported as a `Problem`, and the search goes on.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from retro_minefield.archives import adf, partitions, unpacking
from retro_minefield.archives.nodes import (
    MAX_DEPTH,
    MAX_MEMBER_BYTES,
    FileSystemNode,
    Member,
    Node,
    PackedNode,
    leaves_its_folder,
)
from retro_minefield.archives.slices import FileSlices, Sliceable
from retro_minefield.files.errors import MEGABYTE, FormatError, OtherKindError

T = TypeVar("T")

MOST_FILES = 100_000
_MAX_NESTED_CONTAINERS = 5
_MAX_SHOWN_PATH_LENGTH = 300

# A container may unpack to a multiple of its own size, within these bounds.
_MAX_GROWTH_FACTOR = 100
_MIN_BUDGET_BYTES = 256 * MEGABYTE
_MAX_BUDGET_BYTES = 2048 * MEGABYTE

_UNSUPPORTED_SIGNATURES = {
    b"PP20": "packed with PowerPacker; unpack it first",
    b"DMS!": "a DiskMasher archive; unpack it to an ADF first",
    b"UAE-1ADF": "a dump of raw tracks, not a plain ADF",
    b"UAE--ADF": "a dump of raw tracks, not a plain ADF",
    b"PFS\1": "a disk with the file system PFS; only OFS and FFS can be read",
    b"SFS\0": "a disk with the file system SFS; only OFS and FFS can be read",
    b"LZX\0": "an LZX archive; unpack it first",
    b"\xe3\x10": "a Workbench icon",
}


class Severity(Enum):
    """How much a `Problem` matters."""

    SKIPPED = auto()
    """The file only lay in a folder that was searched, and is not of the kind that was wanted."""
    REMARK = auto()
    """Something was odd, but nothing that could have been converted was lost."""
    FAILURE = auto()
    """Something that was wanted could not be read."""


class Problem(NamedTuple):
    """Trouble with one file. `source` is the file's path, and `cause` is a phrase for the user.

    Any advice in the cause follows a semicolon, so that a summary can leave it out.
    """

    source: str
    cause: str
    severity: Severity = Severity.FAILURE

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


Report = Callable[[Problem], object]
"""A function that is called with each problem."""
Progress = Callable[[float], object]
"""A function that is called with the share of the work that is done, from 0 to 1."""
Reader = Callable[[Node, bytes, bool], Iterator[T | None]]
"""A function that is given a file, its head, and whether it is a bystander, and yields what it finds in the file.

It yields None for a file of the right kind that gives no result, because the file is damaged or was read already.
"""


class FoundFile(NamedTuple):
    node: Node
    head: bytes


class _ProgressSpan(NamedTuple):
    """The part of the progress from 0 to 1 that belongs to one piece of the work."""

    start: float
    length: float

    def part(self, index: int, count: int) -> "_ProgressSpan":
        """Divide the span into `count` equal parts, and return the part at `index`."""
        length = self.length / count
        return _ProgressSpan(self.start + index * length, length)


def is_container(head: bytes) -> bool:
    """Return whether the head is that of a disk image or an archive, gzipped or not."""
    head = _head_inside_gzip(head)
    return unpacking.is_lha(head) or unpacking.is_zip(head) or _is_disk(head)


def _is_disk(head: bytes) -> bool:
    return adf.is_disk(head) or partitions.has_partition_table(head)


def is_folder_or_container(path: Path) -> bool:
    """Return whether the path is a folder, a disk image or an archive. A path that cannot be read is none of these."""
    try:
        node, _ = Explorer(report=lambda problem: None).locate(path)
        return node.is_folder or is_container(node.head())
    except FormatError:
        return False


def describe_unsupported(head: bytes) -> str | None:
    """Describe a file that we cannot use but that often lies beside a wanted file. Return None for any other file."""
    if not head:
        return "an empty file"
    for signature, description in _UNSUPPORTED_SIGNATURES.items():
        if head.startswith(signature):
            return description
    return None


def _head_inside_gzip(head: bytes) -> bytes:
    """Return the head of the content if the file is gzipped, and otherwise the head unchanged."""
    return unpacking.gunzip_head(head) if unpacking.is_gzip(head) else head


def _container_size_limit(head: bytes) -> int:
    """Return the most bytes of a container that has to be held in memory."""
    head = _head_inside_gzip(head)
    if _is_disk(head):
        return MAX_MEMBER_BYTES
    if unpacking.is_zip(head):
        return unpacking.MAX_ZIP_BYTES
    return unpacking.MAX_LHA_BYTES


def _without_folder_entries(members: list[Member]) -> list[Member]:
    """Leave out each empty member that other members lie inside. Some archivers store a folder in that way."""
    folders = {member.path[:-1] for member in members}
    outer_folders = {folder[:depth] for folder in folders for depth in range(1, min(len(folder), MAX_DEPTH) + 1)}
    return [member for member in members if member.size or member.path not in outer_folders]


class _UnpackingBudget:
    """The bytes and the files that an outermost container may still unpack to, with all the containers inside it.

    Sharing one budget stops a small archive of archives from growing without end.
    """

    def __init__(self, max_files: int) -> None:
        self._max_files = max_files
        self._files_left = 0
        self._bytes_left = 0

    def reset(self, container_size: int) -> None:
        """Start again with the full budget for an outermost container of this many bytes."""
        in_proportion = _MAX_GROWTH_FACTOR * container_size
        self._bytes_left = min(max(_MIN_BUDGET_BYTES, in_proportion), _MAX_BUDGET_BYTES)
        # The files on a hard disk are not packed, so even the largest disk may be full.
        self._bytes_left = max(self._bytes_left, container_size)
        self._files_left = self._max_files

    def spend(self, size: int, files: int = 0) -> None:
        """Take bytes and files from the budget. If too few are left, take nothing and raise `FormatError`."""
        if files > self._files_left:
            raise FormatError(f"with what is around it, more than the limit of {self._max_files:,} files")
        if size > self._bytes_left:
            raise FormatError(
                "it would unpack to more than the limit, which is 256 MB or 100 times its size, up to 2 GB"
            )
        self._bytes_left -= size
        self._files_left -= files


class Explorer:
    """Walks through folders and containers, within limits on size and depth. It searches each container only once."""

    def __init__(
        self,
        report: Report,
        progress: Progress | None = None,
        most_files: int = MOST_FILES,
        first: Callable[[bytes], bool] = bool,
    ) -> None:
        """Make an explorer that refuses any folder or container with more than `most_files` files.

        `first` is a test of a file's head. Within each folder or container, the files that pass it come first. By
        default, those are all the files that are not empty.
        """
        self._report = report
        self._progress = progress or (lambda share: None)
        self._max_files = most_files
        self._comes_first = first
        self._budget = _UnpackingBudget(most_files)
        self._searched: set[object] = set()
        """The identities of the containers that have been searched."""
        self._done: set[object] = set()
        """The identities of the files that are finished in the current folder or container, for the progress."""
        self._named_path_failed = False
        """True if the folder or container that the user named could not be opened, which has been reported."""

    def search(self, paths: Sequence[Path], read: Reader[T], wanted: str) -> Iterator[T]:
        """Yield what `read` finds in each path, or in each file inside a path that is a folder or a container.

        `wanted` names the kind of file, such as "Amiga font". It is used to report a path that holds no such file.
        """
        for index, path in enumerate(paths):
            span = _ProgressSpan(start=index / len(paths), length=1 / len(paths))
            self._progress(span.start)
            yield from self._search_path(path, read, wanted, span)

    def files(self, root: Node) -> Iterator[FoundFile]:
        """Yield the ordinary files of a folder or a container, and then those of each container inside it."""
        return self._explore(root, _ProgressSpan(start=0.0, length=1.0), depth=0, is_bystander=False)

    def locate(self, path: Path) -> tuple[Node, int]:
        """Return the file or folder at a path, and the number of containers that it lies inside.

        The path may lead through containers, like the paths that we show: `fonts.lha/Topaz/8`.
        """
        outermost = next((parent for parent in path.parents if os.path.isfile(parent)), path)
        node: Node = FileSystemNode(outermost)
        depth = 0
        for name in path.relative_to(outermost).parts:
            if not node.is_folder and is_container(node.head()):
                node = self._open_container(node, depth)
                depth += 1
            child = node.find(name)
            if child is None:
                raise FormatError(f"{node} does not hold {name}")
            node = child
        return node, depth

    def count_as_done(self, file: Node) -> None:
        """Count a file in the progress. A reader calls this when one file has made it read another before its turn."""
        self._done.add(file.identity)

    def _search_path(self, path: Path, read: Reader[T], wanted: str, span: _ProgressSpan) -> Iterator[T]:
        try:
            root, depth = self.locate(path)
            head = b"" if root.is_folder else root.head()
        except FormatError as error:
            self._report(Problem(str(path), str(error)))
            return
        if root.is_folder or is_container(head):
            yield from self._search_inside(root, depth, read, wanted, span)
            return
        for result in read(root, head, False):  # The user named this file, so it is not a bystander.
            if result:
                yield result

    def _search_inside(self, root: Node, depth: int, read: Reader[T], wanted: str, span: _ProgressSpan) -> Iterator[T]:
        """Read every file inside a folder or a container as a bystander. Report it if none is of the wanted kind."""
        was_searched_before = root.identity in self._searched
        self._named_path_failed = False
        holds_wanted_kind = False
        for file in self._explore(root, span, depth=depth, is_bystander=False):  # The user named the root itself.
            for result in read(file.node, file.head, True):
                holds_wanted_kind = True
                if result:
                    yield result
        if not (holds_wanted_kind or was_searched_before or self._named_path_failed):
            self._report(Problem(str(root), f"holds no {wanted}"))

    def _explore(self, node: Node, span: _ProgressSpan, *, depth: int, is_bystander: bool) -> Iterator[FoundFile]:
        """Yield the ordinary files of a folder or a container that lies inside `depth` containers, at every level."""
        if not node.is_folder:
            if node.identity in self._searched:
                return
            self._searched.add(node.identity)
        try:
            folder = node if node.is_folder else self._open_container(node, depth)
            files = self._list_files(folder)
        except FormatError as error:
            self._report_unopened(node, error, is_bystander=is_bystander)
            return

        containers = [file for file in files if is_container(file.head)]
        ordinary_files = [file for file in files if not is_container(file.head)]
        ordinary_files.sort(key=lambda file: not self._comes_first(file.head))

        self._done.clear()
        for file in ordinary_files:
            self._progress(span.part(len(self._done), len(files)).start)
            yield file
            self.count_as_done(file.node)

        inner_depth = depth if node.is_folder else depth + 1
        for index, container in enumerate(containers, start=len(ordinary_files)):
            inner_span = span.part(index, len(files))
            yield from self._explore(container.node, inner_span, depth=inner_depth, is_bystander=True)

    def _report_unopened(self, node: Node, error: FormatError, *, is_bystander: bool) -> None:
        if not is_bystander:
            self._named_path_failed = True
        is_harmless = is_bystander and isinstance(error, OtherKindError)
        severity = Severity.SKIPPED if is_harmless else Severity.FAILURE
        self._report(Problem(str(node), str(error), severity))

    def _list_files(self, folder: Node) -> list[FoundFile]:
        """Return the files at every level below a folder. A file whose head cannot be read is reported instead."""
        nodes = list(islice(folder.walk(), self._max_files + 1))
        if len(nodes) > self._max_files:
            raise FormatError(f"holds more than the limit of {self._max_files:,} files")
        files = []
        for node in nodes:
            if node.is_folder:
                continue
            try:
                files.append(FoundFile(node, node.head()))
            except FormatError as error:
                self._report(Problem(str(node), str(error)))
        return files

    def _open_container(self, container: Node, depth: int) -> Node:
        """Read a container that lies inside `depth` other containers, and return its content as a folder."""
        if depth >= _MAX_NESTED_CONTAINERS:
            raise FormatError(f"it lies inside more than the limit of {_MAX_NESTED_CONTAINERS - 1} other archives")
        head = container.head()
        if isinstance(container, FileSystemNode) and _is_disk(head):
            # A disk is read a block at a time from where it lies, so it may have any size.
            image = FileSlices(container.path)
            self._budget.reset(len(image))
            return self._build_folder(container, self._disk_members(container, image))

        limit = _container_size_limit(head)
        data = container.read(limit)
        if depth == 0:
            self._budget.reset(len(data))
        if unpacking.is_gzip(head):
            data = unpacking.gunzip(data, limit, self._budget.spend)

        if _is_disk(data):
            members = self._disk_members(container, data)
        elif unpacking.is_zip(data):
            members = unpacking.zip_members(data)
        else:
            members = unpacking.lha_members(data)
        return self._build_folder(container, members)

    def _disk_members(self, container: Node, image: Sliceable) -> Iterator[Member]:
        """Return the files in a disk image, with or without partitions. Damage is reported as it is met."""

        def complain(cause: str) -> None:
            self._report(Problem(str(container), cause))

        if partitions.has_partition_table(image[: adf.BLOCK_BYTES]):
            return partitions.members(image, complain)
        disk = adf.DiskImage(image)
        if disk.remark:
            self._report(Problem(str(container), disk.remark, Severity.REMARK))
        return disk.members(complain)

    def _build_folder(self, container: Node, members: Iterable[Member]) -> Node:
        """Arrange the members of a container as a tree. A member whose path cannot be used is reported instead."""
        members = list(islice(members, self._max_files + 1))
        # No member is ever read beyond this limit, whatever size it claims.
        total_size = sum(min(member.size, MAX_MEMBER_BYTES) for member in members)
        self._budget.spend(total_size, files=len(members))

        root = PackedNode(str(container), Path(container.name).stem, container.identity)
        for member in _without_folder_entries(members):
            path = "/".join(member.path)
            folder_count = len(member.path) - 1
            if leaves_its_folder(path):
                self._report_unread(container, path, "leads outside the archive")
            elif folder_count > MAX_DEPTH:
                self._report_unread(container, path, "lies too deep")
            elif not root.add(member):
                self._report_unread(container, path, "has the name of an earlier entry")
        return root

    def _report_unread(self, container: Node, member_path: str, cause: str) -> None:
        shown_path = member_path[:_MAX_SHOWN_PATH_LENGTH]
        self._report(Problem(str(container), f"{shown_path} {cause}, and was not read"))
