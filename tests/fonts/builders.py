"""Builders of Amiga fonts, archives and disk images for tests, and of text pictures of glyphs.

An Amiga font is a contents file, such as `Tiny.font`, which lists a size file for each size, such as `Tiny/2`.
Every `files` argument is a dictionary from a relative path to the bytes of that file.
"""

import io
import struct
import subprocess
import sys
import zipfile
from enum import IntEnum
from functools import cache

from hypothesis import strategies as st

from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.diskfont_writer import write_size_file

PAYLOAD = 32
"""Where a size file's data starts, after the header that wraps it like a program."""


class Offset(IntEnum):
    """Where the fields of a size file lie, counted from `PAYLOAD`. The names are those of AmigaOS."""

    FILE_ID = 18
    Y_SIZE = 78
    STYLE = 80
    X_SIZE = 82
    BASELINE = 84
    LO_CHAR = 90
    MODULO = 96
    CHAR_LOC = 98
    CHAR_SPACE = 102
    CHAR_KERN = 106
    # Only a colour font has the rest.
    COLOUR_FLAGS = 110
    DEPTH = 112
    PLANE_PICK = 116
    COLOUR_TABLE = 118


CONTENTS_ENTRY = struct.Struct(">256sHBB")
"""An entry of a contents file: FileName, YSize, Style and Flags."""
LHA_HEADER = struct.Struct("<5sIIIBBB")
"""A level 0 header of LhA: method, packed size, original size, time, attribute, level, and length of the name."""
LHA_STORED = b"-lh0-"
LHA_ORDINARY_FILE = 0x20
CRC_16_POLYNOMIAL = 0xA001
HEADERS_LENGTH = 150
"""About how many bytes at the start of a file hold its headers."""


def tiny_font(rows_of_a=("#.", "##")):
    """Return a font two pixels high that has only A, B and the default glyph."""
    glyphs = {"41": list(rows_of_a), "42": ["###", "#.#"], "default": ["#", "#"]}
    return font_from_sheet(Sheet({"baseline": "0"}, glyphs))


def size_file(font=None):
    """Return the size file of a font, by default of `tiny_font`."""
    return write_size_file(font or tiny_font(), "tiny")


def patched(data, offset, layout, *values):
    """Return a copy of a size file with `values` packed in the struct `layout` at an offset from `PAYLOAD`."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, PAYLOAD + offset, *values)
    return bytes(changed)


def contents_file(*paths, file_id=b"\x0f\x00"):
    """Return a contents file that lists `paths`, each as a size two pixels high."""
    entries = b"".join(CONTENTS_ENTRY.pack(path.encode("latin-1"), 2, 0, 0) for path in paths)
    return file_id + len(paths).to_bytes(2) + entries


@cache
def crc_of_byte(byte):
    crc = byte
    for _ in range(8):
        low_bit = crc & 1
        crc >>= 1
        if low_bit:
            crc ^= CRC_16_POLYNOMIAL
    return crc


def crc_16(data):
    """Return the checksum that LhA keeps of a file."""
    crc = 0
    for byte in data:
        low_byte = (crc ^ byte) & 0xFF
        crc = (crc >> 8) ^ crc_of_byte(low_byte)
    return crc


def lha(files):
    """Return an LhA archive of `files`, with level 0 headers and no compression."""
    archive = b""
    for path, data in files.items():
        name = path.replace("/", "\\").encode("latin-1")
        header = LHA_HEADER.pack(LHA_STORED, len(data), len(data), 0, LHA_ORDINARY_FILE, 0, len(name))
        header += name + crc_16(data).to_bytes(2, "little")
        header_checksum = sum(header) % 256
        archive += bytes([len(header), header_checksum]) + header + data
    return archive + b"\0"


def lay_out(folder, files):
    """Write `files` under `folder`, and return the folder."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@st.composite
def mutations(draw, data):
    """Generate copies of `data` with a few changed bytes, mostly in the headers, and sometimes cut short."""
    in_the_headers = st.integers(0, min(len(data), HEADERS_LENGTH) - 1)
    anywhere = st.integers(0, len(data) - 1)
    values = st.sampled_from([0, 255]) | st.integers(0, 255)
    changes = st.lists(st.tuples(in_the_headers | anywhere, values), max_size=6)
    changed = bytearray(data)
    for place, value in draw(changes):
        changed[place] = value
    end = draw(st.none() | st.integers(0, len(data)))
    return bytes(changed[:end])


def rows_of(ink):
    """Return an image as rows of text, with `#` for ink and `.` for none."""
    pixels = ink.load()
    return ["".join("#" if pixels[x, y] else "." for x in range(ink.width)) for y in range(ink.height)]


def monobit_rows(glyph):
    """Return a glyph of monobit, an independent font library, in the form that `rows_of` gives."""
    return ["".join("#" if pixel else "." for pixel in row) for row in glyph.as_matrix()]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """Return a zip archive of `files`."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return stream.getvalue()


def disk_image(folder, files, file_system="ofs", high_density=False):
    """Return a floppy disk image that holds `files`. amitools makes it, and leaves it in `folder` as `made.adf`."""
    source = lay_out(folder / "on the disk", files)
    image = folder / "made.adf"
    command = [sys.executable, "-m", "amitools.tools.xdftool", image, "create"]
    if high_density:
        command.append("type=adf_hd")
    command += ["+", "format", "Test", file_system]
    for path in sorted(source.iterdir()):
        command += ["+", "write", path]
    subprocess.run(command, check=True, capture_output=True)
    return image.read_bytes()


TINY = size_file()
"""The size file of `tiny_font`."""

FAMILY = {"Fonts/Tiny.font": contents_file("Tiny/2f"), "Fonts/TINY/2F": TINY}
"""The files of a whole font. The listed path differs from the real path in case, which AmigaOS ignores."""

ONLY_1_AND_3 = font_from_sheet(
    Sheet({"baseline": "1"}, {"31": ["#.", "#."], "33": ["##", ".#"], "default": ["#", "."]})
)
"""A font of two digits, which stands in for the font of the 1993 game."""
