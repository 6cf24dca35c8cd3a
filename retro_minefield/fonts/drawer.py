"""Put fonts into a folder that is laid out like an Amiga's Fonts drawer.

Each family has a contents file there, such as `topaz.font`, which lists a size file for each size, such as `topaz/8`.
A new size is added to the contents file that is already there. AmigaDOS ignores letter case, so a family keeps the
spelling that it has on the disk.
"""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from retro_minefield.files.disk import CLI_TIMEOUT, read_file
from retro_minefield.files.errors import FormatError
from retro_minefield.files.names import safe_name
from retro_minefield.fonts import diskfont, hunk
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont
from retro_minefield.fonts.diskfont import FontContents, Style
from retro_minefield.fonts.diskfont_writer import pack_contents_file, write_contents_file, write_size_file
from retro_minefield.fonts.encodings import code_points
from retro_minefield.plurals import amount

SUFFIX = ".font"
MAX_FAMILY_LENGTH = 30 - len(SUFFIX)
"""AmigaDOS allows a file name 30 characters."""

_LAST_OF_LATIN_1 = 0xFF
_MOST_LETTERS_NAMED = 12
_STYLE_LETTERS = {Style.BOLD: "b", Style.ITALIC: "i", Style.COLORFONT: "c"}
_PLAIN_LETTER = "p"


def amiga_family(name: str) -> str:
    """Return the nearest name that a font can have on an Amiga: a short file name, in Latin-1.

    >>> amiga_family("Väinö: Шрифт")
    'Väinö_ Shrift'
    """
    composed = unicodedata.normalize("NFC", name)
    latin_1 = "".join(letter if ord(letter) <= _LAST_OF_LATIN_1 else _spell_in_ascii(letter) for letter in composed)
    # Windows drops the spaces and dots at the end of a folder's name.
    return safe_name(latin_1)[:MAX_FAMILY_LENGTH].strip().rstrip(". ") or "font"


def _spell_in_ascii(letter: str) -> str:
    if not find_spec("anyascii"):
        return "_"
    # The converter can run from a checkout that has only pillow.
    from anyascii import anyascii

    return anyascii(letter)


def amiga_files(font: BitmapFont, family: str, encoding: str, warn: Callable[[str], None]) -> dict[str, bytes]:
    """Return a contents file that lists only this font, and then the size file, by their paths in a drawer.

    The font's codes are Unicode. Letters that the encoding lacks are left out, and `warn` is told which they are.
    """
    if family != amiga_family(family):
        raise ValueError(f"an Amiga font cannot be named {family!r}; the nearest name is {amiga_family(family)!r}")
    code_by_unicode = {unicode: code for code, unicode in code_points(encoding).items()}
    encoded = font.recoded(code_by_unicode)
    if lost := sorted(font.glyphs.keys() - code_by_unicode.keys() - {DEFAULT}):
        if encoded.glyphs.keys() <= {DEFAULT, ord(" ")}:
            raise FormatError(f"the encoding {encoding} holds none of its letters; choose another encoding")
        warn(f"the encoding {encoding} cannot hold {_describe_letters(lost)}")

    contents_name = family + SUFFIX
    size_path = f"{family}/{font.height}"
    size_file = write_size_file(encoded, contents_name, warn)
    return {contents_name: write_contents_file({size_path: encoded}), size_path: size_file}


def _describe_letters(codes: list[int]) -> str:
    """Return a phrase that counts the letters that are left out, and shows the first few."""
    letters = [chr(code) if chr(code).isprintable() else f"U+{code:04X}" for code in codes[:_MOST_LETTERS_NAMED]]
    if len(codes) > _MOST_LETTERS_NAMED:
        letters.append("...")
    return f"{amount(len(codes), 'letter')}, which the Amiga font leaves out: {' '.join(letters)}"


class FontsDrawer:
    """A folder of Amiga fonts, which need not exist yet. It works out what to write there, but writes nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._spellings = _list_spellings(folder)
        """The names in the folder, by their case-folded form. Listing it again for each font would be too slow."""

    def merge(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """Return the files to write so that the font from `amiga_files` joins the sizes that are already there.

        The font replaces a size of the same height and style. Raise `FormatError` if the contents file is unusable.
        """
        (contents_name, new_contents), (size_path, size_file) = files.items()
        (entry,) = diskfont.read_contents_entries(new_contents)
        family, _, _ = size_path.partition("/")
        contents_name = self._spell(contents_name)
        file_id, entries = self._read_contents(contents_name)

        size_name = _size_file_name(family, entry, entries)
        entry = entry._replace(file_name=f"{family}/{size_name}".encode("latin-1"))
        entries = [old for old in entries if old.path.casefold() != entry.path.casefold()]
        # The new entry goes before any other of its height, because AmigaOS takes the first entry that suits it.
        entries = sorted([entry, *entries], key=lambda listed: listed.y_size)

        family_folder = self._spell(family)
        size_name = _list_spellings(self._folder / family_folder).get(size_name, size_name)
        return {contents_name: pack_contents_file(entries, file_id), f"{family_folder}/{size_name}": size_file}

    def _spell(self, name: str) -> str:
        """Return a name in the letter case that it already has in the folder, or else note it as new."""
        return self._spellings.setdefault(name.casefold(), name)

    def _read_contents(self, name: str) -> tuple[bytes, list[FontContents]]:
        """Return the id and the entries of a contents file. A file that does not exist yet has no entries."""
        path = self._folder / name
        if not path.is_file():
            return diskfont.FCH_ID, []
        try:
            data = read_file(path, hunk.MAX_BYTES, CLI_TIMEOUT)
            if not diskfont.is_contents_file(data):
                raise FormatError("not the contents file of an Amiga font")
            return data[: len(diskfont.FCH_ID)], diskfont.read_contents_entries(data)
        except FormatError as error:
            raise FormatError(f"cannot add to {path}: {error}") from None


def _list_spellings(folder: Path) -> dict[str, str]:
    """Return the names in a folder by their case-folded form. A folder that cannot be listed counts as empty."""
    with suppress(OSError):
        return {path.name.casefold(): path.name for path in folder.iterdir()}
    return {}


def _size_file_name(family: str, new: FontContents, listed: list[FontContents]) -> str:
    """Return the name for a new size file: its height, as in `8`, or `8b` if a font of another style has that name."""
    style_by_path = {entry.path.casefold(): _style_letters(entry) for entry in listed}
    letters = _style_letters(new)
    plain_name = str(new.y_size)
    styled_name = plain_name + letters
    is_listed_with_style = style_by_path.get(f"{family}/{styled_name}".casefold()) == letters
    is_plain_name_taken = style_by_path.get(f"{family}/{plain_name}".casefold(), letters) != letters
    return styled_name if is_listed_with_style or is_plain_name_taken else plain_name


def _style_letters(entry: FontContents) -> str:
    return "".join(letter for bit, letter in _STYLE_LETTERS.items() if entry.style & bit) or _PLAIN_LETTER
