"""The encodings that an Amiga font may be in.

A font has a glyph for each of up to 256 codes, but does not record which letters those codes stand for. So the user
names an encoding: any of Python's that has one byte a letter, or one of two that only the Amiga used.
"""

import codecs
import re
import sys
from collections.abc import Mapping
from functools import cache

MAX_GLYPHS = 65_000
"""The most glyphs that a font with Unicode for its codes may have. TrueType holds hardly more."""

_SURROGATES = range(0xD800, 0xE000)
_CODE_COUNT = 256
_UNDEFINED = "\ufffd"
"""What a codec gives for a code that stands for no letter."""

_CYRILLIC_CAPITAL_A = 0x410
_CYRILLIC_ALPHABET = {code: chr(_CYRILLIC_CAPITAL_A + index) for index, code in enumerate(range(0xC0, 0x100))}
_POLISH_CODES = b"\xc2\xca\xcb\xce\xcf\xd4\xda\xdb\xe2\xea\xeb\xee\xef\xf4\xfa\xfb"
_POLISH_LETTERS = "ĄĆĘŁŃŚŹŻąćęłńśźż"

_AMIGA_ENCODINGS = {
    "amiga1251": {0xA4: "€", 0xA8: "Ё", 0xAA: "№", 0xB8: "ё", **_CYRILLIC_ALPHABET},
    "amigapl": dict(zip(_POLISH_CODES, _POLISH_LETTERS, strict=True)),
}
"""The encodings that only the Amiga used. Each lists only the codes at which it differs from Latin-1."""


def is_character(code: int) -> bool:
    """Return whether a number is the Unicode code point of something that can stand in text."""
    return 0 <= code <= sys.maxunicode and code not in _SURROGATES


@cache
def code_points(encoding: str) -> Mapping[int, int]:
    """Return the Unicode code point of each code that stands for a letter in an encoding.

    Raise `ValueError` if the encoding is unknown, or does not have one byte a letter.

    >>> chr(code_points("AmigaPL")[0xEE])
    'ł'
    >>> code_points("koi8-r")[0xC1] == code_points("Amiga-1251")[0xE0]
    True
    """
    bare_name = re.sub(r"[\W_]", "", encoding.lower())
    if bare_name in _AMIGA_ENCODINGS:
        differences = _AMIGA_ENCODINGS[bare_name]
        return {code: ord(differences.get(code, chr(code))) for code in range(_CODE_COUNT)}

    letters = _decode_every_code(encoding)
    if len(letters) != _CODE_COUNT:
        raise ValueError(
            f"{encoding!r} is not an encoding of one byte a letter, such as Amiga-1251, AmigaPL, ISO-8859-2 or KOI8-R"
        )
    return {code: ord(letter) for code, letter in enumerate(letters) if letter != _UNDEFINED}


def _decode_every_code(encoding: str) -> str:
    """Return the bytes 0 to 255 as one of Python's codecs reads them, or "" if there is no suitable codec."""
    try:
        # UTF-8 would give 256 characters too, since it replaces each of the upper bytes singly.
        if codecs.lookup(encoding).name.startswith("utf"):
            return ""
        return bytes(range(_CODE_COUNT)).decode(encoding, "replace")
    except (LookupError, ValueError):
        return ""
