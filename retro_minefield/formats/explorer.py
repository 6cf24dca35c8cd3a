"""Goes through folders, disks and archives, however they lie inside one another. All are told by their content."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from retro_minefield.formats import adf, archives
from retro_minefield.formats.files import MEGABYTE, FormatError, OtherKindError
from retro_minefield.formats.volume import MAX_DEPTH, DiskNode, Member, Node, PackedNode, leaves_its_folder

T = TypeVar("T")

MOST_FILES, MOST_NESTED = 100_000, 5
_LEAST_ALLOWANCE, _GROWTH_ALLOWED, _GREATEST_ALLOWANCE = 256 * MEGABYTE, 100, 2048 * MEGABYTE
_UNREADABLE = {
    b"PP20": "packed with PowerPacker; unpack it first",
    b"DMS!": "a DiskMasher archive; unpack it to an ADF first",
    b"UAE-1ADF": "a dump of raw tracks, not a plain ADF",
    b"UAE--ADF": "a dump of raw tracks, not a plain ADF",
    b"LZX\0": "an LZX archive; unpack it first",
    b"\xe3\x10": "a Workbench icon",
}


class Severity(Enum):
    SKIPPED = auto()
    """It only lay in a folder, and is something else."""
    REMARK = auto()
    """Nothing that could have been converted was lost."""
    FAILURE = auto()


class Problem(NamedTuple):
    source: str
    cause: str
    severity: Severity = Severity.FAILURE

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


Report = Callable[[Problem], object]
Progress = Callable[[float], object]
Reader = Callable[[Node, bytes, bool], Iterator[T | None]]


class File(NamedTuple):
    node: Node
    head: bytes


def is_container(head: bytes) -> bool:
    inner = archives.gunzip_start(head) if archives.is_gzip(head) else head
    return archives.is_lha(inner) or archives.is_zip(inner) or adf.is_disk(inner)


def holds_others(path: Path) -> bool:
    """Whether it is a folder, a disk or an archive."""
    try:
        node = DiskNode(path)
        return node.is_folder or is_container(node.head())
    except FormatError:
        return False


def what_it_is(head: bytes) -> str | None:
    """For a file that people often have beside the one they want."""
    return next(
        (cause for start, cause in _UNREADABLE.items() if head.startswith(start)), None if head else "an empty file"
    )


class Explorer:
    def __init__(
        self,
        report: Report,
        progress: Progress | None = None,
        most_files: int = MOST_FILES,
        first: Callable[[bytes], bool] = bool,
    ) -> None:
        """Of each folder, disk or archive, the files whose heads are `first` come before the others."""
        self._report, self._most_files, self._first = report, most_files, first
        self._progress = progress or (lambda share: None)
        self._bytes_left = self._files_left = 0
        """Of what one archive may unpack to, with all that is inside it."""
        self._opened: set[object] = set()
        self._done: set[object] = set()
        self._root_failed = False

    def search(self, paths: Sequence[Path], read: Reader[T], what: str) -> Iterator[T]:
        """What `read` makes of each file, or of each file inside it, which it is told are only bystanders.

        It gives None for one that is of the right kind, but damaged or known already.
        """
        for index, path in enumerate(paths):
            self._progress(index / len(paths))
            yield from self._search(path, read, what, index / len(paths), 1 / len(paths))

    def count_as_done(self, file: Node) -> None:
        """For the progress, when one file has led to another before its turn."""
        self._done.add(file.identity)

    def _search(self, path: Path, read: Reader[T], what: str, start: float, span: float) -> Iterator[T]:
        try:
            root = DiskNode(path)
            head = b"" if root.is_folder else root.head()
        except FormatError as error:
            self._report(Problem(str(path), str(error)))
            return
        if not root.is_folder and not is_container(head):
            yield from filter(None, read(root, head, False))
            return
        is_known, self._root_failed, held_any = root.identity in self._opened, False, False
        for file in self._explore(root, 0, start, span, bystander=False):
            for result in read(*file, True):
                held_any = True
                if result:
                    yield result
        if not (held_any or is_known or self._root_failed):
            self._report(Problem(str(root), f"holds no {what}"))

    def files(self, root: Node) -> Iterator[File]:
        """The plain files of a folder, disk or archive, and then of each one inside it."""
        return self._explore(root, 0, 0.0, 1.0, bystander=False)

    def _explore(self, node: Node, depth: int, start: float, span: float, *, bystander: bool) -> Iterator[File]:
        if not node.is_folder and node.identity in self._opened:
            return
        try:
            files = self._files_in(node if node.is_folder else self._open(node, depth))
        except FormatError as error:
            self._root_failed |= not bystander
            skipped = bystander and isinstance(error, OtherKindError)
            self._report(Problem(str(node), str(error), Severity.SKIPPED if skipped else Severity.FAILURE))
            return
        inside = [file.node for file in files if is_container(file.head)]
        share = span / max(1, len(files))
        plain = sorted(
            (file for file in files if not is_container(file.head)), key=lambda file: not self._first(file.head)
        )
        self._done.clear()
        for file in plain:
            self._progress(start + len(self._done) * share)
            yield file
            self.count_as_done(file.node)
        for done, container in enumerate(inside, len(files) - len(inside)):
            yield from self._explore(
                container, depth + (not node.is_folder), start + done * share, share, bystander=True
            )

    def _files_in(self, folder: Node) -> list[File]:
        nodes, files = list(islice(folder.walk(), self._most_files + 1)), []
        if len(nodes) > self._most_files:
            raise FormatError(f"holds more than the limit of {self._most_files:,} files")
        for node in nodes:
            try:
                files += [] if node.is_folder else [File(node, node.head())]
            except FormatError as error:
                self._report(Problem(str(node), str(error)))
        return files

    def _open(self, file: Node, depth: int) -> Node:
        if depth >= MOST_NESTED:
            raise FormatError(f"it lies inside more than the limit of {MOST_NESTED - 1} other archives")
        self._opened.add(file.identity)
        head = file.head()
        inner = archives.gunzip_start(head) if archives.is_gzip(head) else head
        limit = (
            adf.MAX_BYTES
            if adf.is_disk(inner)
            else archives.MAX_ZIP_BYTES
            if archives.is_zip(inner)
            else archives.MAX_LHA_BYTES
        )
        data = file.read(limit)
        if not depth:
            self._bytes_left = min(max(_LEAST_ALLOWANCE, _GROWTH_ALLOWED * len(data)), _GREATEST_ALLOWANCE)
            self._files_left = self._most_files
        if inner is not head:
            data = self._gunzip(data, limit)
        if adf.is_disk(data):
            members = adf.Disk(data).members(lambda cause: self._report(Problem(str(file), cause)))
        else:
            members = archives.zip_members(data) if archives.is_zip(data) else archives.lha_members(data)
        return self._folder_of(file, members)

    def _folder_of(self, file: Node, members: Iterable[Member]) -> Node:
        root, listed = PackedNode(str(file), Path(file.name).stem, file.identity), list(members)
        self._charge(sum(min(member.size, archives.MAX_ZIP_BYTES) for member in listed), len(listed))
        for member in listed:
            path = "/".join(member.path)
            if leaves_its_folder(path) or len(member.path) > MAX_DEPTH + 1:
                cause = "leads outside the archive" if leaves_its_folder(path) else "lies too deep"
                self._report(Problem(str(file), f"{path:.300} {cause}, and was not read"))
            elif not root.add(member):
                self._report(Problem(str(file), f"{path:.300} has the name of an earlier entry, and was not read"))
        return root

    def _gunzip(self, data: bytes, limit: int) -> bytes:
        """It does not say how large it is, so a refusal costs what was unpacked until then."""
        self._charge(limit, 0)
        data = archives.gunzip(data, limit)
        self._bytes_left += limit - len(data)
        return data

    def _charge(self, size: int, files: int) -> None:
        if files > self._files_left:
            raise FormatError(f"with what is around it, more than the limit of {self._most_files:,} files")
        if size > self._bytes_left:
            raise FormatError(
                "it would unpack to more than the limit, which is 256 MB or 100 times its size, up to 2 GB"
            )
        self._bytes_left, self._files_left = self._bytes_left - size, self._files_left - files
