"""Finding the fonts in whatever the user names. Files are told apart by content, never by name."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from retro_minefield.formats import bmfont, diskfont, hunk
from retro_minefield.formats.bitmapfont import BitmapFont
from retro_minefield.formats.files import FormatError, naming
from retro_minefield.formats.volume import DiskNode, Node, is_archive, leaves_its_folder, open_archive

MOST_FILES = 100_000
_MOST_FILES_FOR_ONE_FONT = 500
_USUAL_HEIGHT = 8
_CONTENTS_IDS = (diskfont.CONTENTS, diskfont.TAGGED_CONTENTS, diskfont.OUTLINE_CONTENTS)


class Found(NamedTuple):
    name: str
    font: BitmapFont
    source: Node


class Severity(Enum):
    NOTE = auto()
    """Nothing that could have been converted was lost."""
    FAILURE = auto()


class Problem(NamedTuple):
    source: Node
    cause: str
    severity: Severity = Severity.FAILURE

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class FontSearch:
    """Gives each size file once, however many of the inputs lead to it."""

    def __init__(self, most_files: int = MOST_FILES) -> None:
        self._most_files = most_files
        self._seen: set[object] = set()

    def search(self, path: Path) -> Iterator[Found | Problem]:
        node = DiskNode(path)
        try:
            if node.is_folder:
                yield from self._folder(node)
            elif is_archive(head := node.head()):
                yield from self._archive(node)
            elif head.startswith(_CONTENTS_IDS):
                yield from self._contents(node)
            else:
                yield from self._size_file(node, node.parent.name)
        except FormatError as error:
            yield Problem(node, str(error))

    def _archive(self, file: Node) -> Iterator[Found | Problem]:
        root, refused = open_archive(file)
        for path in refused:
            yield Problem(file, f"{path} leads outside the archive, and was not read")
        yield from self._folder(root)

    def _folder(self, folder: Node) -> Iterator[Found | Problem]:
        """Contents files come first, because they know the names."""
        contents: list[Node] = []
        others: list[Node] = []
        nodes = list(islice(folder.walk(), self._most_files + 1))
        if len(nodes) > self._most_files:
            raise FormatError(f"holds more than the limit of {self._most_files:,} files")
        for node in nodes:
            try:
                if not node.is_folder:
                    (contents if node.head().startswith(_CONTENTS_IDS) else others).append(node)
            except FormatError as error:
                yield Problem(node, str(error))
        for node in contents:
            yield from self._contents(node)
        for node in others:
            yield from self._size_file(node, node.parent.name, bystander=True)
        if not contents and not any(node.identity in self._seen for node in others):
            yield Problem(folder, "holds no Amiga font")

    def _contents(self, file: Node) -> Iterator[Found | Problem]:
        try:
            paths = diskfont.read_contents_file(file.read(hunk.MAX_BYTES))
        except FormatError as error:
            yield Problem(file, str(error))
            return
        listed = {path: None if leaves_its_folder(path) else file.parent.find(path) for path in paths}
        for path, node in listed.items():
            if node:
                yield from self._size_file(node, _family_name(file, node))
            elif leaves_its_folder(path):
                yield Problem(file, f"lists {path}, which leads outside its folder and was not read")
            else:
                severity = Severity.NOTE if any(listed.values()) else Severity.FAILURE
                yield Problem(file, f"lists {path}, which is missing", severity)

    def _size_file(self, file: Node, name: str, *, bystander: bool = False) -> Iterator[Found | Problem]:
        """A `bystander` was only found in a folder, so it is no failure if it is no font at all."""
        if file.identity in self._seen:
            return
        warnings: list[str] = []
        try:
            head = b"" if file.is_folder else file.head()
            if not file.is_folder and not head.startswith(hunk.MAGIC):
                raise hunk.NotAFontError(_what_else(head))
            font = diskfont.read_size_file(file.read(hunk.MAX_BYTES), warnings.append)
        except FormatError as error:
            if bystander and isinstance(error, hunk.NotAFontError):
                yield Problem(file, f"skipped: {error}", Severity.NOTE)
                return
            self._seen.add(file.identity)
            yield Problem(file, str(error))
        else:
            self._seen.add(file.identity)
            yield from (Problem(file, warning, Severity.NOTE) for warning in warnings)
            yield Found(name or "font", font, file)


def _family_name(contents: Node, size_file: Node) -> str:
    """The contents file's, which has kept its capitals, unless that file has been renamed."""
    stem, folder = Path(contents.name).stem, size_file.parent.name
    return (
        stem
        if stem.casefold() == folder.casefold() or size_file.parent.identity == contents.parent.identity
        else folder
    )


def _what_else(head: bytes) -> str:
    if not head:
        return "an empty file"
    if head.startswith(b"\xe3\x10"):
        return "a Workbench icon, not a font"
    if head.startswith(b"PP20"):
        return "packed with PowerPacker; unpack it first"
    if is_archive(head):
        return "an archive; give it as an input of its own"
    if bmfont.is_description(head):
        return "a converted atlas, not an Amiga font"
    return "not an Amiga font"


def load_font(path: Path) -> tuple[str, BitmapFont]:
    """An atlas or an Amiga font, with its name. Of several sizes, the one nearest to the usual eight rows."""
    node = DiskNode(path)
    with naming(path):
        head = b"" if node.is_folder else node.head()
    description = path.with_suffix(".fnt") if head.startswith(b"\x89PNG") else path
    if description != path or bmfont.is_description(head):
        return path.stem, bmfont.load_atlas(description)
    results = list(FontSearch(_MOST_FILES_FOR_ONE_FONT).search(path))
    if fonts := [result for result in results if isinstance(result, Found)]:
        name, font, _ = min(fonts, key=lambda found: abs(found.font.height - _USUAL_HEIGHT))
        return f"{name} {font.height}", font
    failures = (result for result in results if isinstance(result, Problem) and result.severity is Severity.FAILURE)
    raise FormatError(str(next(failures, results[-1])))
