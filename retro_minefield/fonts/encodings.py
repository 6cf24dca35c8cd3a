"""An Amiga font does not record which letters its codes stand for."""

import codecs
import re

_AMIGA = {
    "amiga1251": {0xA4: "€", 0xA8: "Ё", 0xAA: "№", 0xB8: "ё"}
    | {code: chr(code + 0x350) for code in range(0xC0, 0x100)},
    "amigapl": dict(
        zip(b"\xc2\xca\xcb\xce\xcf\xd4\xda\xdb\xe2\xea\xeb\xee\xef\xf4\xfa\xfb", "ĄĆĘŁŃŚŹŻąćęłńśźż", strict=True)
    ),
}
"""Where they differ from Latin-1."""


def code_points(encoding: str) -> dict[int, int]:
    """For each code that stands for a letter. Raises `ValueError`.

    >>> chr(code_points("AmigaPL")[0xEE]), chr(code_points("koi8-r")[0xC1]) == chr(code_points("Amiga-1251")[0xE0])
    ('ł', True)
    """
    if own := _AMIGA.get(re.sub(r"[\W_]", "", encoding.lower())):
        return {code: ord(own.get(code, chr(code))) for code in range(256)}
    try:
        letters = (
            "" if codecs.lookup(encoding).name.startswith("utf") else bytes(range(256)).decode(encoding, "replace")
        )
    except (LookupError, ValueError):
        letters = ""
    if len(letters) != 256:
        raise ValueError(
            f"{encoding!r} is not an encoding of one byte a letter, such as Amiga-1251, AmigaPL, ISO-8859-2 or KOI8-R"
        )
    return {code: ord(letter) for code, letter in enumerate(letters) if letter != "\ufffd"}
