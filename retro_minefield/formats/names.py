"""Names out of other people's files, made fit to name our own."""

import re
from collections import Counter

_LONGEST_BYTES = 120
_FORBIDDEN = '"*/:<>?\\|'
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
"""To Windows, in any folder and with any suffix."""


def name_from(raw: bytes) -> str:
    r"""In UTF-8 as today's systems write it, or else in the Amiga's Latin-1.

    >>> name_from(b"V\xe4in\xf6"), name_from("Väinö".encode())
    ('Väinö', 'Väinö')
    """
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1")


def safe_name(name: str, most_bytes: int | None = _LONGEST_BYTES) -> str:
    """It can stand in a file's name on any system, and between quotes in a line of text.

    >>> safe_name('../a"b\\n')
    '_._a_b_'
    """
    plain = "".join(letter if letter.isprintable() and letter not in _FORBIDDEN else "_" for letter in name)
    plain = "_" + plain.removeprefix(".") if plain.startswith(".") or _DEVICE.match(plain) else plain
    return plain.encode()[:most_bytes].decode(errors="ignore")


class FreeNames:
    """Letter case does not set two names apart, because on many disks it would not."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def take(self, wanted: str) -> str:
        name = wanted
        while self._taken[name.casefold()]:
            self._taken[wanted.casefold()] += 1
            name = f"{wanted}-{self._taken[wanted.casefold()]}"
        self._taken[name.casefold()] += 1
        return name
