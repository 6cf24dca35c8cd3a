"""Amiga files made for tests, and glyphs as text pictures."""

import io
import struct
import subprocess
import sys
import zipfile
from functools import cache

from hypothesis import strategies as st

from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.diskfont import write_size_file

PAYLOAD = 32


def tiny_font(a=("#.", "##")):
    return font_from_sheet(Sheet({"baseline": "0"}, {"41": list(a), "42": ["###", "#.#"], "default": ["#", "#"]}))


def size_file(font=None):
    return write_size_file(font or tiny_font(), "tiny")


def patched(data, offset, layout, *values):
    """With other values at an offset of the payload."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, PAYLOAD + offset, *values)
    return bytes(changed)


def contents_file(*paths, file_id=b"\x0f\x00"):
    entries = b"".join(struct.pack(">256sHBB", path.encode("latin-1"), 2, 0, 0) for path in paths)
    return file_id + len(paths).to_bytes(2) + entries


@cache
def crc_of_byte(byte):
    crc = byte
    for _ in range(8):
        crc = crc >> 1 ^ 0xA001 * (crc & 1)
    return crc


def lha(files):
    """An archive with level 0 headers and no compression."""
    archive = b""
    for path, data in files.items():
        crc = 0
        for byte in data:
            crc = crc >> 8 ^ crc_of_byte((crc ^ byte) & 0xFF)
        name = path.replace("/", "\\").encode("latin-1")
        header = struct.pack("<5sIIIBBB", b"-lh0-", len(data), len(data), 0, 0x20, 0, len(name))
        header += name + crc.to_bytes(2, "little")
        archive += bytes([len(header), sum(header) % 256]) + header + data
    return archive + b"\0"


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@st.composite
def mutations(draw, data):
    """Changed bytes, mostly in the headers, and sometimes a cut."""
    changed = bytearray(data)
    places = st.integers(0, min(len(data), 150) - 1) | st.integers(0, len(data) - 1)
    for place, value in draw(st.lists(st.tuples(places, st.sampled_from([0, 255]) | st.integers(0, 255)), max_size=6)):
        changed[place] = value
    return bytes(changed[: draw(st.none() | st.integers(0, len(data)))])


def rows_of(ink):
    pixels = ink.load()
    return ["".join("#" if pixels[x, y] else "." for x in range(ink.width)) for y in range(ink.height)]


def monobit_rows(glyph):
    return ["".join("#" if pixel else "." for pixel in row) for row in glyph.as_matrix()]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return stream.getvalue()


def disk_image(folder, files, file_system="ofs", high_density=False):
    """Made by amitools."""
    source, image = lay_out(folder / "on the disk", files), folder / "made.adf"
    command = [sys.executable, "-m", "amitools.tools.xdftool", image, "create", *["type=adf_hd"] * high_density]
    command += [
        "+",
        "format",
        "Test",
        file_system,
        *(part for path in sorted(source.iterdir()) for part in ("+", "write", path)),
    ]
    subprocess.run(command, check=True, capture_output=True)
    return image.read_bytes()
