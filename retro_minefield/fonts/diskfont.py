"""AmigaOS bitmap fonts: the size file that holds the glyphs, and the contents file that lists the sizes."""

import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from retro_minefield.fonts import hunk
from retro_minefield.fonts.bitmapfont import (
    DEFAULT,
    MAX_HEIGHT,
    MAX_PIXELS,
    BitmapFont,
    Glyph,
    blank_glyph,
    check_glyph,
    check_pixels,
)
from retro_minefield.fonts.colourfont import colour_strike
from retro_minefield.formats.files import FormatError, OtherKindError, check_range

CONTENTS, TAGGED_CONTENTS, OUTLINE_CONTENTS = b"\x0f\x00", b"\x0f\x02", b"\x0f\x03"

_CONTENTS_ENTRY = struct.Struct(">256sHBB")
_FILE_ID, _FILE_ID_AT = b"\x0f\x80", 18
_NAME_AT, _TEXT_FONT_AT = 26, 78
_NODE_TYPE_FONT = 12
_STYLE_COLOUR = 0x40
_FLAGS_DISK, _FLAGS_TALL_PIXELS, _FLAGS_PROPORTIONAL, _FLAGS_DESIGNED = 0x02, 0x08, 0x20, 0x40


class TextFont(NamedTuple):
    """The system's record of that name, from YSize on. Pointers count from the start of the hunk."""

    y_size: int
    style: int
    flags: int
    x_size: int
    baseline: int
    bold_smear: int
    accessors: int
    lo_char: int
    hi_char: int
    char_data: int
    modulo: int
    char_loc: int
    char_space: int
    char_kern: int


_TEXT_FONT = struct.Struct(">HBBHHHHBBIHIII")
_HEADER_SIZE = _TEXT_FONT_AT + _TEXT_FONT.size


def read_header(data: bytes) -> tuple[TextFont, bytes]:
    """The checked header of a size file, and the memory that its pointers lead into."""
    memory, hunks = hunk.read_first_hunk(data)
    if memory[_FILE_ID_AT : _FILE_ID_AT + 2] != _FILE_ID:
        raise OtherKindError("an Amiga program or library, not a font")
    if hunks > 1:
        raise FormatError(f"a font in {hunks} hunks; only fonts in one can be read")
    header = TextFont(*_TEXT_FONT.unpack(hunk.region(memory, "the header", _TEXT_FONT_AT, _TEXT_FONT.size)))
    check_range("YSize", header.y_size, 1, MAX_HEIGHT)
    check_range("Baseline", header.baseline, 0, header.y_size - 1)
    check_range("HiChar", header.hi_char, header.lo_char, 255)
    return header, memory


def read_size_file(data: bytes, warn: Callable[[str], None] = lambda warning: None) -> BitmapFont:
    header, memory = read_header(data)
    codes = [*range(header.lo_char, header.hi_char + 1), DEFAULT]
    strike_width = 8 * header.modulo
    if header.style & _STYLE_COLOUR:
        check_range("the number of pixels in its bitmap", strike_width * header.y_size, 1, MAX_PIXELS)
        coloured = colour_strike(memory, (strike_width, header.y_size), warn)
        bitmap = coloured.getchannel("A").point([0] + [255] * 255, "1")
    else:
        coloured, strike = None, hunk.region(memory, "CharData", header.char_data, header.modulo * header.y_size)
        bitmap = Image.frombytes("1", (strike_width, header.y_size), strike)

    def column(name: str, pointer: int, layout: str, absent: int | None = None) -> list[tuple[int, ...]]:
        """A record for each code. Old editors left out the default glyph's, which then comes back short."""
        if not pointer and absent is not None:
            return [(absent,)] * len(codes)
        size = struct.calcsize(layout)
        whole = pointer + size * len(codes) <= len(memory)
        return list(struct.iter_unpack(layout, hunk.region(memory, name, pointer, size * (len(codes) - 1 + whole))))

    places = column("CharLoc", header.char_loc, ">HH")
    kerns = column("CharKern", header.char_kern, ">h", 0)
    spaces = column("CharSpace", header.char_space, ">h", header.x_size)
    records = {}
    for code, (start, width), (kern,), (space,) in zip(codes, places, kerns, spaces, strict=False):
        try:
            check_glyph(code, width, kern, kern + space)
            if width and start + width > strike_width:
                raise FormatError(f"damaged: glyph {code} lies outside the bitmap")
        except FormatError:
            if code != DEFAULT:
                raise
        else:
            records[code] = (start, width, kern, kern + space)
    check_pixels(sum(width for _, width, _, _ in records.values()), header.y_size)

    glyphs = {
        code: Glyph(bitmap.crop((start, 0, start + width, header.y_size)), bearing, advance)
        for code, (start, width, bearing, advance) in records.items()
    }
    if DEFAULT not in glyphs:
        warn("its default glyph is damaged, so a blank one stands in")
        glyphs[DEFAULT] = blank_glyph(header.y_size, glyphs[header.lo_char].advance)
    if coloured is None:
        return BitmapFont(header.y_size, header.baseline, glyphs)
    starts = {code: records.get(code, (0,))[0] for code in glyphs}
    colours = {code: coloured.crop((x, 0, x + glyphs[code].ink.width, header.y_size)) for code, x in starts.items()}
    return BitmapFont(header.y_size, header.baseline, glyphs, colours)


def write_size_file(font: BitmapFont, name: str) -> bytes:
    codes = range(min(font.glyphs.keys() - {DEFAULT}), max(font.glyphs) + 1)
    starts, strike_width = {}, 0
    for code, glyph in font.glyphs.items():
        starts[code] = strike_width
        strike_width += glyph.ink.width
    modulo = 2 * -(-strike_width // 16)
    strike = Image.new("1", (8 * modulo, font.height))
    for code, glyph in font.glyphs.items():
        strike.paste(glyph.ink, (starts[code], 0))

    slots = [code if code in font.glyphs else DEFAULT for code in (*codes, DEFAULT)]
    glyphs = [font.glyphs[code] for code in slots]
    tables = [
        strike.tobytes(),
        b"".join(struct.pack(">HH", starts[code], font.glyphs[code].ink.width) for code in slots),
        b"".join(struct.pack(">h", glyph.advance - glyph.bearing) for glyph in glyphs),
        b"".join(struct.pack(">h", glyph.bearing) for glyph in glyphs),
    ]
    char_data, char_loc, char_space, char_kern = (_HEADER_SIZE + sum(map(len, tables[:n])) for n in range(4))
    header = TextFont(
        y_size=font.height,
        style=0,
        flags=_flags(font),
        x_size=max(glyph.advance for glyph in glyphs),
        baseline=font.baseline,
        bold_smear=1,
        accessors=0,
        lo_char=codes[0],
        hi_char=codes[-1],
        char_data=char_data,
        modulo=modulo,
        char_loc=char_loc,
        char_space=char_space,
        char_kern=char_kern,
    )
    body = _TEXT_FONT.pack(*header) + b"".join(tables)
    node = struct.pack(">8xBxI", _NODE_TYPE_FONT, _NAME_AT)
    return_at_once = b"\x70\xff\x4e\x75"  # moveq #-1,d0; rts
    disk_font_header = node + struct.pack(">2sH4x32s", _FILE_ID, 1, name.encode("latin-1")[:31])
    message = node + struct.pack(">4xH", len(body) & 0xFFFF)
    return hunk.write_hunk(return_at_once + disk_font_header + message + body, (14, 68, 92, 98, 102, 106))


def read_contents_file(data: bytes) -> list[str]:
    """The paths of the size files, each once. Heights, flags and tags there are too often wrong to use."""
    count = int.from_bytes(data[2:4])
    end = 4 + count * _CONTENTS_ENTRY.size
    if len(data) < end:
        raise FormatError(f"cut short: {len(data):,} bytes where {end:,} are needed")
    if not count:
        outline = data.startswith(OUTLINE_CONTENTS)
        raise FormatError("an outline font, with no bitmap sizes" if outline else "it lists no sizes")
    paths = (path.partition(b"\0")[0].decode("latin-1") for path, *_ in _CONTENTS_ENTRY.iter_unpack(data[4:end]))
    return list(dict.fromkeys(paths))


def write_contents_file(sizes: dict[str, BitmapFont]) -> bytes:
    entries = (
        _CONTENTS_ENTRY.pack(path.encode("latin-1"), font.height, 0, _flags(font)) for path, font in sizes.items()
    )
    return CONTENTS + len(sizes).to_bytes(2) + b"".join(entries)


def _flags(font: BitmapFont) -> int:
    proportional = len({glyph.advance for glyph in font.glyphs.values()}) > 1
    return _FLAGS_DISK | _FLAGS_TALL_PIXELS | _FLAGS_DESIGNED | _FLAGS_PROPORTIONAL * proportional
