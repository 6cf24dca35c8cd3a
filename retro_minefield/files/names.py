"""Turns names that come from other people's files into safe, distinct names for the files that we write."""

import re
from collections import Counter

_MAX_NAME_BYTES = 120
_FORBIDDEN_CHARACTERS = '"*/:<>?\\|'
_WINDOWS_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
"""The names that Windows takes for a device, in any folder and with any suffix."""


def decode_name(raw: bytes) -> str:
    r"""Decode a name as UTF-8, which today's systems write, or else as Latin-1, which the Amiga wrote.

    >>> decode_name(b"V\xe4in\xf6"), decode_name("Väinö".encode())
    ('Väinö', 'Väinö')
    """
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1")


def safe_name(name: str, max_bytes: int | None = _MAX_NAME_BYTES) -> str:
    """Return a form of the name that is safe in a file name on any system, and between quotes in a line of text.

    Unsafe characters become underscores. The result is cut to `max_bytes` bytes of UTF-8, unless that is None.

    >>> safe_name('../a"b\\n')
    '_._a_b_'
    """
    safe = "".join(character if _is_allowed(character) else "_" for character in name)
    if safe.startswith("."):  # A leading dot would hide the file, or name the parent folder.
        safe = "_" + safe[1:]
    elif _WINDOWS_DEVICE.match(safe):
        safe = "_" + safe
    # The cut may fall inside a character, which is then dropped.
    return safe.encode()[:max_bytes].decode(errors="ignore")


def _is_allowed(character: str) -> bool:
    return character.isprintable() and character not in _FORBIDDEN_CHARACTERS


class UniqueNames:
    """Hands out names, and never the same name twice.

    Names that differ only in letter case count as the same, because they are the same on many disks.
    """

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        """The highest number given to each name so far, by its case-folded form. The bare name counts as 1."""

    def take(self, wanted: str) -> str:
        """Reserve and return the wanted name, with a number added if the name is already taken.

        >>> names = UniqueNames()
        >>> names.take("topaz"), names.take("Topaz")
        ('topaz', 'Topaz-2')
        """
        key = wanted.casefold()
        name = wanted
        while self._uses[name.casefold()]:
            self._uses[key] += 1
            name = f"{wanted}-{self._uses[key]}"
        self._uses[name.casefold()] += 1
        return name
