"""Find the fonts in whatever the user names: files, folders, disk images and archives.

An Amiga font is a contents file, such as `topaz.font`, that lists a size file for each size, such as `topaz/8`. Either
kind may be found without the other. An atlas is a font that has been converted to a `.fnt` description and a PNG page.

Files are told apart by their head, which is their first few bytes, and never by name. A `Node` is a file or a folder,
whether on the real disk or inside an archive. A bystander is a file that the user did not name, but that lay in a
folder or an archive that the user did name. It is no failure if a bystander is not a font at all.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from retro_minefield.archives.explorer import (
    MOST_FILES,
    Explorer,
    Problem,
    Progress,
    Report,
    Severity,
    describe_unsupported,
)
from retro_minefield.archives.nodes import FileSystemNode, Node, leaves_its_folder
from retro_minefield.files.errors import FormatError, OtherKindError, prefix_errors
from retro_minefield.fonts import bmfont, diskfont, hunk
from retro_minefield.fonts.bitmapfont import BitmapFont, require_one_colour

_MOST_FILES_FOR_GAME_FONT = 2000
_GAME_FONT_HEIGHT = 8
_PNG_MAGIC = b"\x89PNG"
_LONGEST_FILE_NAME = 255
"""An archive can hold a far longer name, on which a regular expression would take too long."""


class FoundFont(NamedTuple):
    """A font, with the name of its family and the place where it was found."""

    name: str
    font: BitmapFont
    source: str
    is_atlas: bool = False
    """The codes of an atlas are Unicode. The codes of an Amiga font are bytes, in an encoding that it does not name."""


class FontSearch:
    """A search for Amiga fonts, which gives each size file once, however many of the inputs lead to it.

    An `Explorer` walks through the folders and archives, and hands each file to `_read_file`. That method and its
    helpers yield None for a file that is part of a font but gives no new font. The explorer drops the None, but then
    knows not to complain that the folder holds no font.
    """

    def __init__(self, report: Report, progress: Progress | None = None, most_files: int = MOST_FILES) -> None:
        self._report = report
        self._seen_size_files: set[object] = set()
        self._last_folder: Node | None = None
        # Contents files are read first, because they know the names of the fonts.
        self._explorer = Explorer(report, progress, most_files, first=diskfont.is_contents_file)

    def search(self, *paths: Path) -> Iterator[FoundFont]:
        """Return an iterator over the fonts in these paths. Whatever cannot be read is reported, and left out."""
        return self._explorer.search(paths, self._read_file, "Amiga font")

    def _read_file(self, file: Node, head: bytes, bystander: bool) -> Iterator[FoundFont | None]:
        """Yield the fonts that one file holds or lists."""
        if diskfont.is_contents_file(head):
            yield None
            yield from self._read_contents_file(file)
        else:
            yield from self._read_size_file(file, family=None, bystander=bystander)

    def _read_contents_file(self, file: Node) -> Iterator[FoundFont | None]:
        """Yield the font of each size file that a contents file lists, and report those that cannot be reached."""
        try:
            paths = diskfont.read_contents_file(file.read(hunk.MAX_BYTES))
        except FormatError as error:
            self._report(Problem(str(file), str(error)))
            return

        folder = self._folder_of(file)
        size_files = {path: None if leaves_its_folder(path) else folder.find(path) for path in paths}
        # A missing size is a failure only if every size is missing.
        severity_if_missing = Severity.REMARK if any(size_files.values()) else Severity.FAILURE
        for path, size_file in size_files.items():
            if size_file:
                yield from self._read_size_file(size_file, _family_from_contents(file, size_file))
            elif leaves_its_folder(path):
                self._report(Problem(str(file), f"lists {path}, which leads outside its folder and was not read"))
            else:
                self._report(Problem(str(file), f"lists {path}, which is missing", severity_if_missing))

    def _folder_of(self, contents_file: Node) -> Node:
        """Return the folder of a contents file, as the same object as last time if it is the same folder.

        A node remembers its listing, so the many inputs that `*.font` stands for then list their folder only once.
        """
        if not self._last_folder or self._last_folder.identity != contents_file.parent.identity:
            self._last_folder = contents_file.parent
        return self._last_folder

    def _read_size_file(self, file: Node, family: str | None, *, bystander: bool = False) -> Iterator[FoundFont | None]:
        """Yield the font of a size file, or None if the file is damaged or has been read already.

        A bystander that is not a font yields nothing. It is not marked as seen either, so it still counts as a
        failure if the user names it later.
        """
        found = None
        remarks: list[str] = []
        if file.identity not in self._seen_size_files:
            try:
                found = _load_size_file(file, family, remarks)
            except FormatError as error:
                if bystander and isinstance(error, OtherKindError):
                    self._report(Problem(str(file), str(error), Severity.SKIPPED))
                    return
                self._report(Problem(str(file), str(error)))
        self._seen_size_files.add(file.identity)
        self._explorer.count_as_done(file)
        if found:
            for remark in remarks:
                self._report(Problem(str(file), remark, Severity.REMARK))
        yield found


def _load_size_file(file: Node, family: str | None, remarks: list[str]) -> FoundFont:
    """Read a size file, and add any warnings to `remarks`. Without a `family`, the name comes from the file's path."""
    if not file.is_folder:
        head = file.head()
        if not head.startswith(hunk.MAGIC):
            raise OtherKindError(_describe_other_file(head))
    font = diskfont.read_size_file(file.read(hunk.MAX_BYTES), remarks.append)
    return FoundFont(family or _family_from_path(file, font.height), font, str(file))


def _family_from_contents(contents_file: Node, size_file: Node) -> str:
    """Return the name of a font that a contents file lists.

    The contents file's name is preferred, because it has kept its capitals. But if the size file lies in a folder with
    a different name, then the contents file has been renamed, and the folder's name is used.
    """
    stem = Path(contents_file.name).stem
    folder = size_file.parent
    if stem.casefold() == folder.name.casefold() or folder.identity == contents_file.parent.identity:
        return stem
    return folder.name


def _family_from_path(size_file: Node, height: int) -> str:
    """Return the name of a font that no contents file lists.

    That is the name of its folder, as in `Diamond/12`, unless the file itself has a name and a size, as `Diamond.12`.
    """
    if len(size_file.name) <= _LONGEST_FILE_NAME:
        letter = r"[^\W\d_]"
        size_after_separator = r"[-._ ]\d+[a-z]?"  # As in Diamond.12 or Diamond-8b.
        height_after_letter = rf"(?<={letter}){height}"  # As in Diamond12.
        pattern = rf"(?P<family>.*{letter}.*?)(?:{size_after_separator}|{height_after_letter})"
        if match := re.fullmatch(pattern, size_file.name, re.IGNORECASE | re.DOTALL):
            return match["family"]
    return size_file.parent.name or "font"


def _describe_other_file(head: bytes) -> str:
    """Say, for a message, what a file is if it is not an Amiga font."""
    if description := describe_unsupported(head):
        return description
    if bmfont.is_description(head):
        return "a converted atlas"
    return "not an Amiga font"


def nearest_font(path: Path, height: int, most_files: int = MOST_FILES, *, one_colour: bool = False) -> FoundFont:
    """Return the atlas at `path`, or else the Amiga font there whose height is nearest to `height`.

    With `one_colour`, a colour font is chosen only if there is no other kind. Raise `FormatError` if there is no font.
    """
    if description := _atlas_description_path(path):
        return FoundFont(path.stem, bmfont.load_atlas(description), str(path), is_atlas=True)

    def rank(candidate: FoundFont) -> tuple[bool, int]:
        has_unwanted_colours = one_colour and bool(candidate.font.colours)
        return has_unwanted_colours, abs(candidate.font.height - height)

    problems: list[Problem] = []
    candidates = FontSearch(problems.append, most_files=most_files).search(path)
    if best := min(candidates, key=rank, default=None):
        return best
    failures = [problem for problem in problems if problem.severity is Severity.FAILURE]
    raise FormatError(failures[0] if failures else problems[-1])


def _atlas_description_path(path: Path) -> Path | None:
    """Return the path of an atlas's description if `path` is either file of an atlas, and otherwise None."""
    with prefix_errors(path):
        node = FileSystemNode(path)
        head = b"" if node.is_folder else node.head()
    if head.startswith(_PNG_MAGIC) and path != path.with_suffix(".fnt"):
        return path.with_suffix(".fnt")
    if bmfont.is_description(head):
        return path
    return None


def load_game_font(path: Path) -> tuple[str, BitmapFont]:
    """Return a name to show the player, and a font of one colour for a game to write with."""
    found = nearest_font(path, _GAME_FONT_HEIGHT, _MOST_FILES_FOR_GAME_FONT, one_colour=True)
    # An atlas is named after its file, and the converter has put the size in that name already.
    name = found.name if found.is_atlas else f"{found.name} {found.font.height}"
    with prefix_errors(found.source):
        return name, require_one_colour(found.font)
