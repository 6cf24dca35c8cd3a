"""Finding the fonts in whatever the user names. Files are told apart by content, never by name."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from retro_minefield.fonts import bmfont, diskfont, hunk
from retro_minefield.fonts.bitmapfont import BitmapFont, in_one_colour
from retro_minefield.formats.explorer import MOST_FILES, Explorer, Problem, Progress, Report, Severity, what_it_is
from retro_minefield.formats.files import FormatError, OtherKindError, naming
from retro_minefield.formats.volume import DiskNode, Node, leaves_its_folder

_MOST_FILES_FOR_ONE_FONT = 2000
_USUAL_HEIGHT = 8
_CONTENTS_IDS = (diskfont.CONTENTS, diskfont.TAGGED_CONTENTS, diskfont.OUTLINE_CONTENTS)


class Found(NamedTuple):
    name: str
    font: BitmapFont
    source: str
    is_unicode: bool = False


class FontSearch:
    """Gives each size file once, however many of the inputs lead to it."""

    def __init__(self, report: Report, progress: Progress | None = None, most_files: int = MOST_FILES) -> None:
        self._report, self._seen = report, set[object]()
        self._folder: Node | None = None
        """That of the last contents file, so that `*.font` lists it only once."""
        # Contents files come first, because they know the names.
        self._explorer = Explorer(report, progress, most_files, first=lambda head: head.startswith(_CONTENTS_IDS))

    def search(self, *paths: Path) -> Iterator[Found]:
        return self._explorer.search(paths, self._read, "Amiga font")

    def _read(self, file: Node, head: bytes, bystander: bool) -> Iterator[Found | None]:
        if head.startswith(_CONTENTS_IDS):
            yield None
            yield from self._contents(file)
        else:
            yield from self._size_file(file, None, bystander=bystander)

    def _contents(self, file: Node) -> Iterator[Found | None]:
        try:
            paths = diskfont.read_contents_file(file.read(hunk.MAX_BYTES))
        except FormatError as error:
            self._report(Problem(str(file), str(error)))
            return
        if not self._folder or self._folder.identity != file.parent.identity:
            self._folder = file.parent
        folder = self._folder
        listed = {path: None if leaves_its_folder(path) else folder.find(path) for path in paths}
        missing = Severity.REMARK if any(listed.values()) else Severity.FAILURE
        for path, node in listed.items():
            if node:
                yield from self._size_file(node, _family_name(file, node))
            elif leaves_its_folder(path):
                self._report(Problem(str(file), f"lists {path}, which leads outside its folder and was not read"))
            else:
                self._report(Problem(str(file), f"lists {path}, which is missing", missing))

    def _size_file(self, file: Node, name: str | None, *, bystander: bool = False) -> Iterator[Found | None]:
        """A `bystander` was only found in a folder, so it is no failure if it is no font at all."""
        found, remarks = None, list[str]()
        if file.identity not in self._seen:
            try:
                if not file.is_folder and not (head := file.head()).startswith(hunk.MAGIC):
                    raise OtherKindError(_what_else(head))
                font = diskfont.read_size_file(file.read(hunk.MAX_BYTES), remarks.append)
                found = Found(name or _own_name(file, font.height), font, str(file))
            except FormatError as error:
                if bystander and isinstance(error, OtherKindError):
                    self._report(Problem(str(file), str(error), Severity.SKIPPED))
                    return
                self._report(Problem(str(file), str(error)))
        self._seen.add(file.identity)
        self._explorer.count_as_done(file)
        for remark in remarks if found else ():
            self._report(Problem(str(file), remark, Severity.REMARK))
        yield found


def _family_name(contents: Node, size_file: Node) -> str:
    """The contents file's, which has kept its capitals, unless that file has been renamed."""
    stem, folder = Path(contents.name).stem, size_file.parent.name
    return (
        stem
        if stem.casefold() == folder.casefold() or size_file.parent.identity == contents.parent.identity
        else folder
    )


def _own_name(file: Node, height: int) -> str:
    """Its folder's, unless it lies flat with a name and its size, as `Diamond.12`."""
    flat = (
        re.fullmatch(rf"(.*[^\W\d_].*?)(?:[-._ ]\d+[a-z]?|(?<=[^\W\d_]){height})", file.name, re.IGNORECASE | re.DOTALL)
        if len(file.name) < 256
        else None
    )
    return flat[1] if flat else file.parent.name or "font"


def _what_else(head: bytes) -> str:
    return what_it_is(head) or ("a converted atlas" if bmfont.is_description(head) else "not an Amiga font")


def nearest_font(path: Path, height: int, most_files: int = MOST_FILES, *, one_colour: bool = False) -> Found:
    """An atlas or an Amiga font. Of several sizes, the one nearest to that height."""
    with naming(path):
        node = DiskNode(path)
        head = b"" if node.is_folder else node.head()
    description = path.with_suffix(".fnt") if head.startswith(b"\x89PNG") else path
    if description != path or bmfont.is_description(head):
        return Found(path.stem, bmfont.load_atlas(description), str(path), is_unicode=True)
    problems: list[Problem] = []
    fonts = FontSearch(problems.append, None, most_files).search(path)
    if found := min(
        fonts, key=lambda one: (one_colour and bool(one.font.colours), abs(one.font.height - height)), default=None
    ):
        return found
    raise FormatError(next((problem for problem in problems if problem.severity is Severity.FAILURE), problems[-1]))


def load_font(path: Path) -> tuple[str, BitmapFont]:
    """For a game's own use, with a name to call it by."""
    name, font, source, is_atlas = nearest_font(path, _USUAL_HEIGHT, _MOST_FILES_FOR_ONE_FONT, one_colour=True)
    with naming(source):
        return name if is_atlas else f"{name} {font.height}", in_one_colour(font)
