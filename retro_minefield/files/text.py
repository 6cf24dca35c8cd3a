"""Turns the bytes of a text file into lines, however an editor has saved the file."""

import codecs

BYTE_ORDER_MARK = "\ufeff"
DOS_END_OF_FILE = "\x1a"
_INVISIBLE_PADDING = " \t\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}" + DOS_END_OF_FILE + BYTE_ORDER_MARK


def decode_text(data: bytes) -> str:
    r"""Decode text as any editor may have saved it, and return it with `\n` between the lines.

    This never fails: whatever is not valid UTF-8, UTF-16 or UTF-32 is read as Latin-1.

    >>> decode_text("ä\r\nb\x1a".encode("utf-16"))
    'ä\nb'
    """
    try:
        text = data.decode(_guess_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    text = text.lstrip(BYTE_ORDER_MARK).rstrip(DOS_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _guess_encoding(data: bytes) -> str:
    # UTF-32 is tested first, because its little-endian mark starts with the mark of UTF-16.
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # UTF-16 with no mark shows itself by the zero high byte of its first character.
    if data[0:1] == b"\0":
        return "utf-16-be"
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-8"


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """Return the lines that are not blank, stripped, each with the line number that an editor shows."""
    stripped = (line.strip(_INVISIBLE_PADDING) for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(stripped, 1) if line]
