"""Read and write AmigaOS bitmap fonts.

A font on disk is a contents file, such as `topaz.font`, which lists the font's sizes, and a size file for each size,
such as `topaz/8`, which holds the glyphs.

A size file is wrapped like a program, as one hunk: a piece of data that AmigaOS loads into memory. `memory` is that
hunk, and every pointer is an offset into it. The hunk holds:

    offset   0  two instructions that return at once, in case someone runs the font
    offset   4  a DiskFontHeader, with the file's id and the font's name
    offset  58  a Message, which is the start of the TextFont record
    offset  78  the rest of the TextFont record, with the font's measures and pointers to these four:
      CharData  the strike: one wide bitmap that holds all the glyphs side by side
      CharLoc   for each glyph, where it starts in the strike and how wide it is
      CharKern  for each glyph, how far the pen moves before the glyph is drawn
      CharSpace for each glyph, how far the pen moves after that

Each of the three tables has an entry for every code from LoChar to HiChar, and then an entry for the default glyph,
which is drawn for any other code.
"""

import math
import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from retro_minefield.files.errors import FormatError, OtherKindError, check_range
from retro_minefield.fonts import hunk
from retro_minefield.fonts.bitmapfont import (
    DEFAULT,
    MAX_HEIGHT,
    MAX_PIXELS,
    SQUARE_PIXELS,
    TALL_PIXELS,
    WIDE_PIXELS,
    BitmapFont,
    Glyph,
    blank_glyph,
    check_glyph,
    check_pixels,
)
from retro_minefield.fonts.colourfont import read_colour_strike

# A contents file starts with one of these ids.
_FCH_ID = b"\x0f\x00"
_TAGGED_FCH_ID = b"\x0f\x02"
_OUTLINE_FCH_ID = b"\x0f\x03"

_CONTENTS_HEADER = struct.Struct(">2sH")
"""The start of a contents file: its id, and the number of entries."""
_CONTENTS_ENTRY = struct.Struct(">256sHBB")
"""An entry of a contents file: FileName, YSize, Style and Flags."""


class TextFont(NamedTuple):
    """The AmigaOS record of that name, from YSize on."""

    y_size: int
    """The height of the font."""
    style: int
    flags: int
    x_size: int
    """The space of every glyph, in a font that has no CharSpace table."""
    baseline: int
    bold_smear: int
    accessors: int
    lo_char: int
    hi_char: int
    char_data: int
    modulo: int
    """The number of bytes in one row of the strike."""
    char_loc: int
    char_space: int
    char_kern: int


# The parts of a size file, in order.
_RETURN_AT_ONCE = b"\x70\xff\x4e\x75"  # moveq #-1,d0; rts
_NODE = struct.Struct(">8xBxI")
"""The Node that starts both records below: its type and a pointer to its name. The links and the priority are 0."""
_DISK_FONT_HEADER = struct.Struct(">2sH4x32s")
"""What follows the Node in a DiskFontHeader: FileID, Revision, an empty Segment, and Name."""
_MESSAGE = struct.Struct(">4xH")
"""What follows the Node in a Message: an empty ReplyPort, and Length."""
_TEXT_FONT = struct.Struct(">HBBHHHHBBIHIII")
_CHAR_LOC_ENTRY = struct.Struct(">HH")
_DISTANCE_ENTRY = struct.Struct(">h")
"""An entry of CharSpace or CharKern."""

_FILE_ID_OFFSET = 18
_NAME_OFFSET = 26
_TEXT_FONT_OFFSET = 78
_POINTER_OFFSETS = {
    "the name in the DiskFontHeader's Node": 14,
    "the name in the Message's Node": 68,
    "CharData": 92,
    "CharLoc": 98,
    "CharSpace": 102,
    "CharKern": 106,
}

_DFH_ID = b"\x0f\x80"
"""The FileID, which tells a size file from a program."""
_NT_FONT = 12
"""The type of a font's Node."""
_REVISION = 1
_MAX_NAME_LENGTH = 31
_MAX_CODE = 255

# The bits of `TextFont.style`.
_FSF_BOLD = 0x02
_FSF_ITALIC = 0x04
_FSF_COLORFONT = 0x40

# The bits of `TextFont.flags`.
_FPF_DISKFONT = 0x02
_FPF_TALLDOT = 0x08
_FPF_WIDEDOT = 0x10
_FPF_PROPORTIONAL = 0x20
_FPF_DESIGNED = 0x40


class _GlyphEntry(NamedTuple):
    """What the three tables say of one glyph. `start` is the glyph's first column in the strike."""

    start: int
    width: int
    bearing: int
    advance: int


def read_header(data: bytes) -> tuple[TextFont, bytes]:
    """Return the checked header of a size file, and the memory that its pointers lead into."""
    memory, hunk_count = hunk.read_first_hunk(data)
    if not memory.startswith(_DFH_ID, _FILE_ID_OFFSET):
        raise OtherKindError("an Amiga program or library, not a font")
    if hunk_count > 1:
        raise FormatError(f"a font in {hunk_count} hunks; only fonts in one can be read")
    record = hunk.region(memory, "the header", _TEXT_FONT_OFFSET, _TEXT_FONT.size)
    header = TextFont(*_TEXT_FONT.unpack(record))
    check_range("YSize", header.y_size, 1, MAX_HEIGHT)
    check_range("Baseline", header.baseline, 0, header.y_size - 1)
    check_range("HiChar", header.hi_char, header.lo_char, _MAX_CODE)
    return header, memory


def read_size_file(data: bytes, warn: Callable[[str], None] = lambda warning: None) -> BitmapFont:
    """Return the font in a size file. `warn` is told of any damage that could be worked round."""
    header, memory = read_header(data)
    height = header.y_size
    strike, colour_strike = _read_strikes(memory, header, warn)
    entries = _read_glyph_entries(memory, header)
    check_pixels(sum(entry.width for entry in entries.values()), height)

    boxes = {code: (entry.start, 0, entry.start + entry.width, height) for code, entry in entries.items()}
    glyphs = {code: Glyph(strike.crop(boxes[code]), entry.bearing, entry.advance) for code, entry in entries.items()}
    if DEFAULT not in glyphs:
        warn("its default glyph is damaged, so a blank one stands in")
        glyphs[DEFAULT] = blank_glyph(height, glyphs[header.lo_char].advance)
        boxes[DEFAULT] = (0, 0, 0, height)

    colours = None
    if colour_strike is not None:
        colours = {code: colour_strike.crop(box) for code, box in boxes.items()}
    return BitmapFont(
        height,
        header.baseline,
        glyphs,
        colours,
        bold=bool(header.style & _FSF_BOLD),
        italic=bool(header.style & _FSF_ITALIC),
        fixed_width=not (header.flags & _FPF_PROPORTIONAL),
        pixel_aspect=_pixel_aspect(header.flags),
    )


def _pixel_aspect(flags: int) -> tuple[int, int]:
    """Return the shape of pixel that a font's Flags say it was drawn for. Tall and wide together cancel out."""
    shape_flags = flags & (_FPF_TALLDOT | _FPF_WIDEDOT)
    if shape_flags == _FPF_TALLDOT:
        return TALL_PIXELS
    if shape_flags == _FPF_WIDEDOT:
        return WIDE_PIXELS
    return SQUARE_PIXELS


def _read_strikes(
    memory: bytes, header: TextFont, warn: Callable[[str], None]
) -> tuple[Image.Image, Image.Image | None]:
    """Return the strike as a one-bit image and, if this is a colour font, as an RGBA image too."""
    width = 8 * header.modulo
    size = (width, header.y_size)
    if header.style & _FSF_COLORFONT:
        check_range("the number of pixels in its bitmap", width * header.y_size, 1, MAX_PIXELS)
        colour_strike = read_colour_strike(memory, size, warn)
        ink_unless_clear = [0] + [255] * 255
        return colour_strike.getchannel("A").point(ink_unless_clear, "1"), colour_strike
    bits = hunk.region(memory, "CharData", header.char_data, header.modulo * header.y_size)
    return Image.frombytes("1", size, bits), None


def _read_glyph_entries(memory: bytes, header: TextFont) -> dict[int, _GlyphEntry]:
    """Return the checked entry of each glyph, by code.

    If the default glyph is missing or damaged, it is left out. Damage to any other glyph raises `FormatError`.
    """
    codes = [*range(header.lo_char, header.hi_char + 1), DEFAULT]
    count = len(codes)
    char_loc = _read_table(memory, "CharLoc", header.char_loc, _CHAR_LOC_ENTRY.size, count)
    locations = _CHAR_LOC_ENTRY.iter_unpack(char_loc)
    kerns = _read_distances(memory, "CharKern", header.char_kern, count, if_absent=0)
    spaces = _read_distances(memory, "CharSpace", header.char_space, count, if_absent=header.x_size)

    strike_width = 8 * header.modulo
    entries = {}
    for code, (start, width), kern, space in zip(codes, locations, kerns, spaces, strict=False):
        advance = kern + space
        try:
            check_glyph(code, width, kern, advance)
            if width and start + width > strike_width:
                raise FormatError(f"damaged: glyph {code} lies outside the bitmap")
        except FormatError:
            if code != DEFAULT:
                raise
        else:
            entries[code] = _GlyphEntry(start, width, kern, advance)
    return entries


def _read_distances(memory: bytes, name: str, pointer: int, count: int, *, if_absent: int) -> list[int]:
    """Return CharKern or CharSpace. A font need not have these tables, and then every glyph gets `if_absent`."""
    if not pointer:
        return [if_absent] * count
    table = _read_table(memory, name, pointer, _DISTANCE_ENTRY.size, count)
    return [distance for (distance,) in _DISTANCE_ENTRY.iter_unpack(table)]


def _read_table(memory: bytes, name: str, pointer: int, entry_size: int, count: int) -> bytes:
    """Return the bytes of a table of `count` entries, or of one entry fewer if the file ends too soon for the last.

    The last entry is the default glyph's, which old font editors left out.
    """
    if pointer + entry_size * count > len(memory):
        count -= 1
    return hunk.region(memory, name, pointer, entry_size * count)


def write_size_file(font: BitmapFont, name: str) -> bytes:
    """Return the size file of a font of one colour. A gap in the font's codes is filled with the default glyph."""
    lo_char = min(font.glyphs.keys() - {DEFAULT})
    hi_char = max(font.glyphs)
    codes = [code if code in font.glyphs else DEFAULT for code in range(lo_char, hi_char + 1)]
    codes.append(DEFAULT)
    glyphs = [font.glyphs[code] for code in codes]

    strike, starts = _draw_strike(font)
    char_data = strike.tobytes()
    char_loc = b"".join(_CHAR_LOC_ENTRY.pack(starts[code], font.glyphs[code].ink.width) for code in codes)
    char_space = b"".join(_DISTANCE_ENTRY.pack(glyph.advance - glyph.bearing) for glyph in glyphs)
    char_kern = b"".join(_DISTANCE_ENTRY.pack(glyph.bearing) for glyph in glyphs)

    char_data_offset = _TEXT_FONT_OFFSET + _TEXT_FONT.size
    char_loc_offset = char_data_offset + len(char_data)
    char_space_offset = char_loc_offset + len(char_loc)
    char_kern_offset = char_space_offset + len(char_space)
    header = TextFont(
        y_size=font.height,
        style=0,
        flags=_font_flags(font),
        x_size=max(glyph.advance for glyph in glyphs),
        baseline=font.baseline,
        bold_smear=1,
        accessors=0,
        lo_char=lo_char,
        hi_char=hi_char,
        char_data=char_data_offset,
        modulo=strike.width // 8,
        char_loc=char_loc_offset,
        char_space=char_space_offset,
        char_kern=char_kern_offset,
    )
    body = _TEXT_FONT.pack(*header) + char_data + char_loc + char_space + char_kern
    return hunk.write_hunk(_preamble(name, len(body)) + body, list(_POINTER_OFFSETS.values()))


def _draw_strike(font: BitmapFont) -> tuple[Image.Image, dict[int, int]]:
    """Return the strike, which is a whole number of 16-bit words wide, and each glyph's first column in it, by code."""
    starts = {}
    width = 0
    for code, glyph in font.glyphs.items():
        starts[code] = width
        width += glyph.ink.width
    strike = Image.new("1", (16 * math.ceil(width / 16), font.height))
    for code, glyph in font.glyphs.items():
        strike.paste(glyph.ink, (starts[code], 0))
    return strike, starts


def _preamble(name: str, body_length: int) -> bytes:
    """Return the part of a size file's hunk that comes before YSize."""
    node = _NODE.pack(_NT_FONT, _NAME_OFFSET)
    stored_name = name.encode("latin-1")[:_MAX_NAME_LENGTH]
    disk_font_header = node + _DISK_FONT_HEADER.pack(_DFH_ID, _REVISION, stored_name)
    message = node + _MESSAGE.pack(body_length & 0xFFFF)  # Length has only 16 bits.
    return _RETURN_AT_ONCE + disk_font_header + message


def _font_flags(font: BitmapFont) -> int:
    """Return the Flags that both the size file and the contents file give for a font."""
    flags = _FPF_DISKFONT | _FPF_TALLDOT | _FPF_DESIGNED
    advances = {glyph.advance for glyph in font.glyphs.values()}
    if len(advances) > 1:
        flags |= _FPF_PROPORTIONAL
    return flags


def is_contents_file(head: bytes) -> bool:
    """Return whether a file that starts with these bytes is a contents file."""
    return head.startswith((_FCH_ID, _TAGGED_FCH_ID, _OUTLINE_FCH_ID))


def read_contents_file(data: bytes) -> list[str]:
    """Return the paths of the size files that a contents file lists, each path once.

    The heights, flags and tags in a contents file are too often wrong to use.
    """
    # The count is sliced out, not unpacked, because the file may end inside its header.
    count = int.from_bytes(data[len(_FCH_ID) : _CONTENTS_HEADER.size])
    end = _CONTENTS_HEADER.size + count * _CONTENTS_ENTRY.size
    if len(data) < end:
        raise FormatError(f"cut short: {len(data):,} bytes where {end:,} are needed")
    if not count:
        if data.startswith(_OUTLINE_FCH_ID):
            raise FormatError("an outline font, with no bitmap sizes")
        raise FormatError("it lists no sizes")

    paths = []
    for file_name, _y_size, _style, _flags in _CONTENTS_ENTRY.iter_unpack(data[_CONTENTS_HEADER.size : end]):
        path, _, _ = file_name.partition(b"\0")
        paths.append(path.decode("latin-1"))
    return list(dict.fromkeys(paths))


def write_contents_file(sizes: dict[str, BitmapFont]) -> bytes:
    """Return the contents file for some fonts, which are given by the paths of their size files."""
    plain_style = 0
    entries = [
        _CONTENTS_ENTRY.pack(path.encode("latin-1"), font.height, plain_style, _font_flags(font))
        for path, font in sizes.items()
    ]
    return _CONTENTS_HEADER.pack(_FCH_ID, len(entries)) + b"".join(entries)
