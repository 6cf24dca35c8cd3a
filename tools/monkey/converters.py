"""Damages disks, archives, fonts and pictures. Each must be read or refused, and nothing else may happen.

The files are the Amiga's. A font is a contents file (`Tiny.font`) and a size file for each height (`Tiny/2`). A
picture is an IFF file, made of named chunks. A disk is an ADF image, made of blocks of 512 bytes.
A font may also be BDF, an atlas (a `.fnt` text and a PNG page), or a picture with its letters on a grid.
"""

import gzip
import io
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from random import Random

from PIL import Image

from retro_minefield import fonts, pictures
from retro_minefield.files.png import png_bytes
from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.diskfont_writer import write_contents_file, write_size_file
from retro_minefield.pictures.ilbm import CAMG_HAM, write_ilbm

_DISK_SIGNATURE = b"DOS"
_PICTURE_SIGNATURE = b"FORM"

_BLOCK_SIZE = 512
_LONGS_IN_A_BLOCK = _BLOCK_SIZE // 4
_CHECKSUM_OFFSET = 20
_BLOCK_FIELD_OFFSETS = {
    "type": 0,
    "high_seq": 8,
    "ht_size": 12,
    "second data block": 304,
    "first data block": 308,
    "byte_size": 324,
    "name_len": 432,
    "hash_chain": 496,
    "extension": 504,
    "sec_type": 508,
}
"""The fields of a header block that steer a reader, and so are the most worth damaging."""

_HUNK_HEADER_SIZE = 32
"""The offsets in a size file are counted from the end of this header."""
_TF_STYLE_OFFSET = 80
_TEXT_FONT_END = 110
_FSF_COLORFONT = 0x40

_BMHD_PLANES_OFFSET = 28
_MASK_LASSO = 3
_NO_COMPRESSION = 0

_HEADER_LENGTH = 190
"""About half of the damage goes to this many bytes at the start of a file, where the headers are."""
_CHANCE_OF_TRUNCATION = 0.05

_PNG_SIGNATURE_SIZE = 8
_AWKWARD_NUMBERS = (-(10**12), -1025, -512, -2, -1, 0, 1, 2, 9, 255, 512, 1024, 0xD800, 0xFFFD, 0x110000, 10**12)
"""Numbers at or just past the limits of a font."""


def mend_checksum(disk: bytearray, block: int) -> None:
    """Correct the checksum of a changed block, so that the damage gets past the reader's first check."""
    start = _BLOCK_SIZE * block
    struct.pack_into(">I", disk, start + _CHECKSUM_OFFSET, 0)
    longs = struct.unpack_from(f">{_LONGS_IN_A_BLOCK}I", disk, start)
    checksum = -sum(longs) % 2**32  # The longs of a valid block add up to zero.
    struct.pack_into(">I", disk, start + _CHECKSUM_OFFSET, checksum)


def _as_colour_font(size_file: bytes) -> bytes:
    """Turn a size file into a colour font of one plane, by writing a ColorTextFont's fields over its glyph data."""
    colour_fields = {
        "ctf_Flags": 0,
        "ctf_Depth": 1,
        "ctf_FgColor": 255,
        "ctf_Low": 0,
        "ctf_High": 1,
        "ctf_PlanePick": 255,
        "ctf_PlaneOnOff": 0,
        "ctf_ColorFontColors": 0,
        "ctf_CharData": _TEXT_FONT_END,
    }
    data = bytearray(size_file + bytes(8))
    data[_HUNK_HEADER_SIZE + _TF_STYLE_OFFSET] |= _FSF_COLORFONT
    struct.pack_into(">H6BII", data, _HUNK_HEADER_SIZE + _TEXT_FONT_END, *colour_fields.values())
    return bytes(data)


def _valid_fonts() -> dict[str, bytes]:
    glyphs = {"41": ["#.", "##"], "42": ["###", "#.#"], "default": ["#", "#"]}
    font = font_from_sheet(Sheet({"baseline": "0"}, glyphs))
    size_file = write_size_file(font, "Tiny")
    return {
        "Tiny.font": write_contents_file({"Tiny/2": font}),
        "Tiny/2": size_file,
        "Tiny/3": _as_colour_font(size_file),
    }


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + len(content).to_bytes(4) + content


def _as_true_colour(picture: bytes) -> bytes:
    """Turn an ILBM picture into a black, uncompressed picture of 24 planes."""
    new_fields = bytes([24, _MASK_LASSO, _NO_COMPRESSION])  # nPlanes, masking and compression.
    before = picture[:_BMHD_PLANES_OFFSET]
    after = picture[_BMHD_PLANES_OFFSET + len(new_fields) : picture.index(b"BODY")]
    return before + new_fields + after + _chunk(b"BODY", bytes(600))


def _valid_pictures() -> dict[str, bytes]:
    """Return four kinds of picture: hold-and-modify (HAM), HAM with a palette per line, chunky, and true colour."""
    pens = Image.linear_gradient("L").resize((20, 6))
    colour = (1, 2, 3)
    ham = write_ilbm(pens, [colour] * 64, CAMG_HAM, (22, 44))
    line_palettes = _chunk(b"SHAM", bytes(range(66)))
    eight_planes = write_ilbm(pens, [colour] * 256, 0, (1, 1))
    return {
        "ham": ham,
        "sham": ham.replace(b"BODY", line_palettes + b"BODY"),
        "pbm": eight_planes.replace(b"ILBM", b"PBM "),
        "deep": _as_true_colour(ham),
    }


def _archives(files: dict[str, bytes]) -> list[bytes]:
    """Return a zip archive of the files, and the same archive inside gzip."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return [stream.getvalue(), gzip.compress(stream.getvalue())]


def _disks(folder: Path, files: dict[str, bytes]) -> list[bytes]:
    """Return a disk of the files in each of the Amiga's two file systems, made in `folder` by amitools."""
    for name, data in files.items():
        path = folder / "sound" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    disks = []
    for file_system in ("ofs", "ffs"):
        disk_name = f"{file_system}.adf"
        steps = f"create + format Test {file_system} + write sound".split()
        subprocess.run([sys.executable, "-m", "amitools.tools.xdftool", disk_name, *steps], cwd=folder, check=True)
        disks.append((folder / disk_name).read_bytes())
    return disks


def _used_blocks(data: bytes) -> list[int]:
    """Return the numbers of the blocks that do not begin with zeros."""
    starts = range(0, len(data), _BLOCK_SIZE)
    return [start // _BLOCK_SIZE for start in starts if any(data[start : start + 8])]


def _damage_a_block(disk: bytearray, used_blocks: list[int], rng: Random) -> None:
    """Overwrite one long of a used block, with the number of a used block or with a random number."""
    block = rng.choice(used_blocks)
    block_number = rng.choice(used_blocks)
    random_number = rng.getrandbits(rng.choice([2, 12, 32]))
    value = rng.choice([block_number, random_number])
    any_offset = 4 * rng.randrange(_LONGS_IN_A_BLOCK)
    offset = rng.choice([*_BLOCK_FIELD_OFFSETS.values(), any_offset])
    struct.pack_into(">I", disk, _BLOCK_SIZE * block + offset, value)
    mend_checksum(disk, block)


def _damage_a_byte(data: bytearray, rng: Random) -> None:
    value = rng.choice([0, 255, rng.randrange(256)])
    header_end = min(_HEADER_LENGTH, len(data))
    end = rng.choice([header_end, len(data)])
    data[rng.randrange(end)] = value


def _damaged(data: bytes, used_blocks: list[int], rng: Random) -> bytes:
    """Return the data with up to four places changed, and sometimes cut short."""
    changed = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        if data.startswith(_DISK_SIGNATURE):
            _damage_a_block(changed, used_blocks, rng)
        else:
            _damage_a_byte(changed, rng)
    if rng.random() < _CHANCE_OF_TRUNCATION:
        del changed[rng.randrange(len(data)) :]
    return bytes(changed)


def _convert_fonts(path: Path, problems: list[fonts.Problem], rng: Random) -> None:
    """Draw and convert every font in the file, and add what could not be read to `problems`."""
    for font in fonts.find(path, report=problems.append):
        with suppress(fonts.FormatError):
            font.render("AB ?")
            font.files("font", rng.choice(list(fonts.FORMATS)))


def _convert_pictures(path: Path, problems: list[fonts.Problem]) -> None:
    """Decode every picture in the file, and add what could not be read to `problems`."""
    for picture in pictures.find(path, transparent=True, aspect=True, report=problems.append):
        assert picture.image.width


def _damaged_text(text: bytes, rng: Random) -> bytes:
    """Return a text with up to three changes, each to a number, a whole line or a byte."""
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, 3)):
        index = rng.randrange(len(lines))
        line = lines[index]
        numbers = list(re.finditer(rb"-?[0-9]+", line))
        change = rng.choice(["number", "number", "number", "line", "byte"])
        if change == "number" and numbers:
            start, end = rng.choice(numbers).span()
            lines[index] = line[:start] + str(rng.choice(_AWKWARD_NUMBERS)).encode() + line[end:]
        elif change == "line":
            lines[index] = rng.choice([b"\n", line * 2, rng.choice(lines)])
        else:
            place = rng.randrange(len(line))
            lines[index] = line[:place] + rng.randbytes(1) + line[place + 1 :]
    return b"".join(lines)


def _damaged_png(png: bytes, rng: Random) -> bytes:
    """Return a damaged PNG with correct checksums, so that the damage gets past the reader's first check."""
    changed = bytearray(_damaged(png, [], rng))
    start = _PNG_SIGNATURE_SIZE
    # A chunk is a length, a name, the content, and a checksum of the name and the content.
    while start < len(changed):
        name_start = start + 4
        content_end = name_start + 4 + int.from_bytes(changed[start:name_start])
        changed[content_end : content_end + 4] = zlib.crc32(changed[name_start:content_end]).to_bytes(4)
        start = content_end + 4
    return bytes(changed)


def _valid_edited_fonts(folder: Path) -> list[dict[str, bytes]]:
    """Return the files of a plain font and of a colour font, as BDF and as an atlas. The file to name comes first."""
    samples = []
    size_files = _valid_fonts()
    for name in ("Tiny/2", "Tiny/3"):
        path = folder / "size file"
        path.write_bytes(size_files[name])
        font = fonts.load(path)
        samples += [font.files("edited.bdf", "bdf"), font.files("edited.fnt", "bmfont")]
    return samples


def _valid_grid_pictures() -> list[dict[str, bytes]]:
    """Return pictures of 20x6 pixels: every kind of IFF picture, and PNG in every mode."""
    gradient = Image.radial_gradient("L").resize((20, 6))
    pngs = [png_bytes(gradient.convert(mode)) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")]
    return [{"sheet": picture} for picture in [*pngs, *_valid_pictures().values()]]


def _random_grid(rng: Random) -> fonts.Grid:
    """Return a grid that usually fits a picture of 20x6 pixels."""
    return fonts.Grid(
        rng.randint(1, 4),
        rng.randint(1, 3),
        rng.choice(["AB", " A?B", "A\nB", "AAЖ\0"]),
        x=rng.randrange(3),
        gap=rng.randrange(2),
        columns=rng.choice([None, 2, 9]),
    )


def _damage_by_kind(data: bytes, rng: Random) -> bytes:
    if data.startswith(b"\x89PNG"):
        return _damaged_png(data, rng)
    if data.startswith(_PICTURE_SIGNATURE):
        return _damaged(data, [], rng)
    return _damaged_text(data, rng)


def fuzz_font_readers(folder: Path, count: int, seed: int) -> int:
    """Damage and convert that many BDF files, atlases and pictures of letters, and return how many were refused."""
    rng = Random(seed)
    edited_fonts = _valid_edited_fonts(folder)
    grid_pictures = _valid_grid_pictures()
    refused = 0
    for _ in range(count):
        uses_grid = rng.random() < 1 / 3
        files = dict(rng.choice(grid_pictures if uses_grid else edited_fonts))
        damaged_name = rng.choice(list(files))
        files[damaged_name] = _damage_by_kind(files[damaged_name], rng)
        for name, data in files.items():
            (folder / name).write_bytes(data)
        try:
            font = fonts.load(folder / next(iter(files)), grid=_random_grid(rng) if uses_grid else None)
        except fonts.FormatError:
            refused += 1
            continue
        with suppress(fonts.FormatError):
            font.render("AB ?")
            font.files("font", rng.choice(list(fonts.FORMATS)))
    return refused


def fuzz_converters(folder: Path, count: int, seed: int) -> int:
    """Damage and convert that many files, and return how many had something that could not be read."""
    rng = Random(seed)
    font_files = _valid_fonts()
    files = font_files | _valid_pictures()
    containers = [*_archives(files), *_disks(folder, files)]
    originals = [*files.values(), *containers, *containers]  # A container is chosen twice as often as a file.
    used_blocks = {original: _used_blocks(original) for original in set(originals)}
    path = folder / "damaged"
    refused = 0
    for _ in range(count):
        original = rng.choice(originals)
        path.write_bytes(_damaged(original, used_blocks[original], rng))
        problems: list[fonts.Problem] = []
        # A container holds both fonts and pictures, so it goes through both converters.
        if not original.startswith(_PICTURE_SIGNATURE):
            _convert_fonts(path, problems, rng)
        if original not in font_files.values():
            _convert_pictures(path, problems)
        if any(problem.severity is fonts.Severity.FAILURE for problem in problems):
            refused += 1
    return refused
