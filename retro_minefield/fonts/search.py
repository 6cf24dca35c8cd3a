"""Find the fonts in whatever the user names: files, folders, disk images and archives.

An Amiga font is a contents file, such as `topaz.font`, that lists a size file for each size, such as `topaz/8`. Either
kind may be found without the other. An atlas is a font that has been converted to a `.fnt` description and a PNG page.
BDF is the text format of font editors. A picture is a font only if the user gives the `Grid` that its letters lie on.

Files are told apart by their head, which is their first few bytes, and never by name. A `Node` is a file or a folder,
whether on the real disk or inside an archive. A bystander is a file that the user did not name, but that lay in a
folder or an archive that the user did name. It is no failure if a bystander is not a font at all.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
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
from retro_minefield.archives.nodes import FileSystemNode, Node, PackedNode, leaves_its_folder
from retro_minefield.files.errors import FormatError, OtherKindError, prefix_errors
from retro_minefield.files.png import is_png
from retro_minefield.fonts import bdf, bdfreader, bmfont, diskfont, hunk
from retro_minefield.fonts.bitmapfont import BitmapFont, require_one_colour
from retro_minefield.fonts.converted import FontKind, Originals
from retro_minefield.fonts.grid import MAX_BYTES as MAX_PICTURE_BYTES
from retro_minefield.fonts.grid import Grid, is_picture, read_grid_font

_CONVERTED_COPY = "a converted copy; name the file itself to read it"
_MODERN_FONT_SIGNATURES = (b"\x00\x01\x00\x00\x00", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
"""The first is TrueType's version, and the high byte of its count of tables."""
_MOST_FILES_FOR_GAME_FONT = 2000
_GAME_FONT_HEIGHT = 8
_LONGEST_FILE_NAME = 255
"""An archive can hold a far longer name, on which a regular expression would take too long."""


class FoundFont(NamedTuple):
    """A font, with the name of its family and the place where it was found."""

    name: str
    font: BitmapFont
    source: str
    kind: FontKind = FontKind.AMIGA
    is_unicode: bool = False
    """False if the codes are bytes, in an encoding that the font does not name. That is so in every Amiga font."""


class _WaitingFile(NamedTuple):
    """A bystander that may turn out to be a converted copy."""

    kind: FontKind
    file: Node


class FontSearch:
    """A search for fonts, which gives each font once, however many of the inputs lead to it.

    An `Explorer` walks through the folders and archives, and hands each file to `_read_file`. That method and its
    helpers yield None for a file that is part of a font but gives no new font. The explorer drops the None, but then
    knows not to complain that the folder holds no font.

    A bystander that is BDF or an atlas may be a converted copy of a font that has not been found yet. So it waits until
    the end of the search or, inside an archive, until the search leaves that archive.
    """

    def __init__(
        self, report: Report, progress: Progress | None = None, most_files: int = MOST_FILES, grid: Grid | None = None
    ) -> None:
        """Make a search for font files or, if there is a `grid`, for pictures to cut fonts from."""
        self._report = report
        self._grid = grid
        self._seen_files: set[object] = set()
        self._originals = Originals()
        self._waiting_on_disk: list[_WaitingFile] = []
        self._waiting_in_archive: list[_WaitingFile] = []
        self._last_folder: Node | None = None
        # Contents files are read first, because they know the names of the fonts.
        self._explorer = Explorer(report, progress, most_files, first=diskfont.is_contents_file)
        self.files_read: set[object] = set()
        """The identities of the files that fonts have been read from, even in vain. Contents files do not count."""

    def search(self, *paths: Path) -> Iterator[FoundFont]:
        """Yield the fonts in these paths. Whatever cannot be read is reported, and left out."""
        if self._grid:
            yield from self._explorer.search(paths, self._read_picture, "IFF or PNG picture")
            return
        yield from self._explorer.search(paths, self._read_file, "Amiga font")
        yield from self._read_waiting_files(self._waiting_in_archive)
        yield from self._read_waiting_files(self._waiting_on_disk)

    def _read_file(self, file: Node, head: bytes, bystander: bool) -> Iterator[FoundFont | None]:
        """Yield the fonts that one file holds or lists."""
        # A waiting file keeps its whole archive in memory.
        if self._waiting_in_archive and _archive_of(file) is not _archive_of(self._waiting_in_archive[0].file):
            yield from self._read_waiting_files(self._waiting_in_archive)

        if diskfont.is_contents_file(head):
            yield None
            yield from self._read_contents_file(file)
        elif head.startswith(hunk.MAGIC):
            yield from self._read_size_file(file, family=None, bystander=bystander)
        elif bdfreader.is_bdf(head):
            yield self._read_or_wait(file, FontKind.BDF, bystander=bystander)
        elif bmfont.is_description(head):
            yield self._read_or_wait(file, FontKind.ATLAS, bystander=bystander)
        elif is_png(head) and (description := self._description_of_page(file)):
            # A page that only lies in a folder needs nothing, since its description lies there too.
            if not bystander:
                yield self._read_or_wait(description, FontKind.ATLAS, bystander=False)
        else:
            yield from self._read_size_file(file, family=None, bystander=bystander)

    def _read_picture(self, file: Node, head: bytes, bystander: bool) -> Iterator[FoundFont | None]:
        """Yield the font that the grid cuts from a picture. The page of an atlas is cut only if the user names it."""
        if not is_picture(head):
            severity = Severity.SKIPPED if bystander else Severity.FAILURE
            cause = describe_unsupported(head) or "not an IFF or PNG picture; --grid is only for those"
            self._report(Problem(str(file), cause, severity))
        elif bystander and self._description_of_page(file):
            self._report(Problem(str(file), _CONVERTED_COPY, Severity.SKIPPED))
        else:
            yield self._read_once(file, FontKind.GRID)

    def _description_of_page(self, page: Node) -> Node | None:
        """Return the description that lies beside a picture under the same stem, if there is one."""
        description = self._folder_of(page).find(f"{Path(page.name).stem}.fnt")
        with suppress(FormatError):
            if description and bmfont.is_description(description.head()):
                return description
        return None

    def _read_or_wait(self, file: Node, kind: FontKind, *, bystander: bool) -> FoundFont | None:
        """Return the font in a file that the user has named. A bystander is kept for later instead."""
        if not bystander:
            return self._read_once(file, kind)
        waiting = self._waiting_in_archive if _archive_of(file) else self._waiting_on_disk
        waiting.append(_WaitingFile(kind, file))
        return None

    def _read_waiting_files(self, waiting: list[_WaitingFile]) -> Iterator[FoundFont]:
        """Empty a list of waiting files, and yield the fonts of those that are not converted copies."""
        in_order = sorted(waiting, key=lambda entry: entry.kind)
        waiting.clear()
        for kind, file in in_order:
            if found := self._read_once(file, kind, may_be_copy=True):
                yield found

    def _read_once(self, file: Node, kind: FontKind, *, may_be_copy: bool = False) -> FoundFont | None:
        """Return the font in a BDF file, an atlas or a picture, or None if it is damaged, a copy, or read already."""
        if file.identity in self._seen_files:
            return None
        if may_be_copy and self._originals.gave_file_name(file.name, kind):
            self._report(Problem(str(file), _CONVERTED_COPY, Severity.SKIPPED))
            return None

        remarks: list[str] = []
        files_read = {file.identity}
        try:
            found = self._load(file, kind, remarks, files_read, bystander=may_be_copy)
        except FormatError as error:
            self._report(Problem(str(file), str(error)))
            found = None
        if found and may_be_copy and self._originals.has_font(found.name, found.font.height, kind):
            self._report(Problem(str(file), _CONVERTED_COPY, Severity.SKIPPED))
            return None
        self._seen_files.add(file.identity)
        self.files_read |= files_read
        if found:
            self._accept(found, remarks)
        return found

    def _load(
        self, file: Node, kind: FontKind, remarks: list[str], files_read: set[object], *, bystander: bool
    ) -> FoundFont:
        """Read a picture, a BDF file or an atlas. Add warnings to `remarks`, and an atlas's page to `files_read`."""
        if self._grid:
            font = read_grid_font(file.read(MAX_PICTURE_BYTES), self._grid, remarks.append)
            return FoundFont(Path(file.name).stem, font, str(file), kind, is_unicode=True)
        if kind is FontKind.BDF:
            family, font, is_unicode = bdfreader.read_bdf(file.read(bdfreader.MAX_BYTES), remarks.append)
            return FoundFont(_choose_family(family, file, font.height), font, str(file), kind, is_unicode)

        def read_page(path: str) -> bytes:
            page = _find_page(file, path, was_named=not bystander)
            files_read.add(page.identity)
            return page.read(bmfont.MAX_BYTES)

        family, font = bmfont.read_named_atlas(file.read(bmfont.MAX_BYTES), read_page)
        return FoundFont(_choose_family(family, file, font.height), font, str(file), kind, is_unicode=True)

    def _accept(self, found: FoundFont, remarks: list[str]) -> None:
        """Report the remarks about a font that is about to be yielded, and remember it so as to know its copies."""
        self._originals.add(found.name, found.font.height, found.kind)
        for remark in remarks:
            self._report(Problem(found.source, remark, Severity.REMARK))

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

    def _folder_of(self, file: Node) -> Node:
        """Return the folder of a file, as the same object as last time if it is the same folder.

        A node remembers its listing, so the many inputs that `*.font` stands for then list their folder only once.
        """
        if not self._last_folder or self._last_folder.identity != file.parent.identity:
            self._last_folder = file.parent
        return self._last_folder

    def _read_size_file(self, file: Node, family: str | None, *, bystander: bool = False) -> Iterator[FoundFont | None]:
        """Yield the font of a size file, or None if the file is damaged or has been read already.

        A bystander that is not a font yields nothing. It is not marked as seen either, so it still counts as a
        failure if the user names it later.
        """
        found = None
        remarks: list[str] = []
        if file.identity not in self._seen_files:
            try:
                found = _load_size_file(file, family, remarks)
            except FormatError as error:
                if bystander and isinstance(error, OtherKindError):
                    self._report(Problem(str(file), str(error), Severity.SKIPPED))
                    return
                self._report(Problem(str(file), str(error)))
        self._seen_files.add(file.identity)
        self.files_read.add(file.identity)
        self._explorer.count_as_done(file)
        if found:
            self._accept(found, remarks)
        yield found


def _archive_of(file: Node) -> Node | None:
    """Return the top folder of the archive or disk image that holds a file, or None for a file on the real disk."""
    if not isinstance(file, PackedNode):
        return None
    folder = file.parent
    while folder.parent is not folder:
        folder = folder.parent
    return folder


def _find_page(description: Node, path: str, *, was_named: bool) -> Node:
    """Return the page of an atlas, given its path from the folder of the description."""
    if isinstance(description, FileSystemNode) and was_named:
        # This saves listing a large folder for each of the many inputs that `*.fnt` stands for.
        page_path = description.path.parent / path
        if os.path.isfile(page_path):
            return FileSystemNode(page_path)
    if page := description.parent.find(path):
        return page
    raise FormatError("missing")


def _choose_family(stated: str, file: Node, height: int) -> str:
    """Return the family that a BDF file or an atlas states, unless the file's name, as `Diamond-12.bdf`, is better.

    That is so if the stated name is only the file's name without its accents, which X11 does not allow. It is also so
    if the stated name is empty or only a size, which other converters take from the name of an Amiga size file.
    """
    from_file_name = Path(file.name).stem.removesuffix(f"-{height}") or "font"
    if re.fullmatch(r"(\d+[A-Za-z]?)?", stated) or stated == bdf.ascii_name(from_file_name):
        return from_file_name
    return stated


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
    if is_picture(head):
        return "a picture, not a font; convert-font can cut letters from it with --grid WxH --chars TEXT"
    if head.startswith(_MODERN_FONT_SIGNATURES):
        return "a TrueType, OpenType or web font; only Amiga fonts, BDF and atlases can be read"
    return "not an Amiga font"


def nearest_font(
    path: Path, height: int, most_files: int = MOST_FILES, *, one_colour: bool = False, grid: Grid | None = None
) -> FoundFont:
    """Return the font at `path` whose height is nearest to `height`. Raise `FormatError` if there is no font.

    With `one_colour`, a font of several colours is chosen only if there is no other kind.
    """

    def rank(candidate: FoundFont) -> tuple[bool, int]:
        has_unwanted_colours = one_colour and bool(candidate.font.colours) and not candidate.font.only_colour()
        return has_unwanted_colours, abs(candidate.font.height - height)

    problems: list[Problem] = []
    candidates = FontSearch(problems.append, most_files=most_files, grid=grid).search(path)
    if best := min(candidates, key=rank, default=None):
        return best
    failures = [problem for problem in problems if problem.severity is Severity.FAILURE]
    raise FormatError(failures[0] if failures else problems[-1])


def load_game_font(path: Path) -> tuple[str, BitmapFont]:
    """Return a name to show the player, and a font of one colour for a game to write with."""
    found = nearest_font(path, _GAME_FONT_HEIGHT, _MOST_FILES_FOR_GAME_FONT, one_colour=True)
    name = f"{found.name} {found.font.height}"
    if found.kind is FontKind.ATLAS:
        # An atlas of any colours serves a game, which draws its shapes.
        return name, found.font._replace(colours=None)
    with prefix_errors(found.source):
        return name, require_one_colour(found.font)
