"""Read AmigaOS bitmap fonts, and declare their layout. `diskfont_writer.py` writes them.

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

Real fonts are often a little wrong. Whatever can still be drawn is read, with a warning that says what was changed.
"""

import struct
from collections.abc import Callable
from enum import IntFlag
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
    check_glyph,
    check_pixels,
)
from retro_minefield.fonts.colourfont import has_colour_header, read_colour_strike
from retro_minefield.fonts.glyph import Glyph, to_columns
from retro_minefield.plurals import amount

# A contents file starts with one of these ids.
FCH_ID = b"\x0f\x00"
_TAGGED_FCH_ID = b"\x0f\x02"
_OUTLINE_FCH_ID = b"\x0f\x03"

CONTENTS_HEADER = struct.Struct(">2sH")
"""The start of a contents file: its id, and the number of entries."""
CONTENTS_ENTRY = struct.Struct(">256sHBB")


class FontContents(NamedTuple):
    """The AmigaOS record of that name, which is one entry of a contents file."""

    file_name: bytes
    """The path of the size file, which ends at a zero byte. Tags may follow."""
    y_size: int
    style: int
    flags: int

    @property
    def path(self) -> str:
        """The path of the size file, from the folder of the contents file."""
        path, _, _ = self.file_name.partition(b"\0")
        return path.decode("latin-1")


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
NODE = struct.Struct(">8xBxI")
"""The Node that starts both records below: its type and a pointer to its name. The links and the priority are 0."""
DISK_FONT_HEADER = struct.Struct(">2sH4x32s")
"""What follows the Node in a DiskFontHeader: FileID, Revision, an empty Segment, and Name."""
MESSAGE = struct.Struct(">4xH")
"""What follows the Node in a Message: an empty ReplyPort, and Length."""
TEXT_FONT = struct.Struct(">HBBHHHHBBIHIII")
CHAR_LOC_ENTRY = struct.Struct(">HH")
DISTANCE_ENTRY = struct.Struct(">h")
"""An entry of CharSpace or CharKern."""

_FILE_ID_OFFSET = 18
NAME_OFFSET = 26
TEXT_FONT_OFFSET = 78

DFH_ID = b"\x0f\x80"
"""The FileID, which tells a size file from a program."""
_MAX_CODE = 255
_SIGN_BIT = 0x8000


class Style(IntFlag):
    """The bits of `TextFont.style` that we use. AmigaOS puts FSF_ in front of these names."""

    BOLD = 0x02
    ITALIC = 0x04
    COLORFONT = 0x40


class Flags(IntFlag):
    """The bits of `TextFont.flags` that we use. AmigaOS puts FPF_ in front of these names."""

    DISKFONT = 0x02
    REVPATH = 0x04
    """The font runs from right to left."""
    TALLDOT = 0x08
    WIDEDOT = 0x10
    PROPORTIONAL = 0x20
    DESIGNED = 0x40


class _GlyphEntry(NamedTuple):
    """What the three tables say of one glyph. `start` is the glyph's first column in the strike."""

    start: int
    width: int
    bearing: int
    advance: int


def read_header(data: bytes) -> tuple[TextFont, bytes]:
    """Return the checked header of a size file, and the memory that its pointers lead into."""
    memory, hunk_count = hunk.read_first_hunk(data)
    if not memory.startswith(DFH_ID, _FILE_ID_OFFSET):
        raise OtherKindError("an Amiga program or library, not a font")
    if hunk_count > 1:
        raise FormatError(f"a font in {hunk_count} hunks; only fonts in one can be read")
    record = hunk.region(memory, "the header", TEXT_FONT_OFFSET, TEXT_FONT.size)
    header = TextFont(*TEXT_FONT.unpack(record))
    check_range("YSize", header.y_size, 1, MAX_HEIGHT)
    check_range("HiChar", header.hi_char, header.lo_char, _MAX_CODE)
    return header, memory


def read_size_file(data: bytes, warn: Callable[[str], None] = lambda warning: None) -> BitmapFont:
    """Return the font in a size file. `warn` is told of any damage that could be worked round."""
    header, memory = read_header(data)
    height = header.y_size
    strike, colour_strike = _read_strikes(memory, header, warn)
    entries = _read_glyph_entries(memory, header, warn)
    check_pixels(sum(entry.width for entry in entries.values()), height)

    if DEFAULT not in entries:
        warn("its default glyph is damaged, so a blank one stands in")
        entries[DEFAULT] = _GlyphEntry(start=0, width=0, bearing=0, advance=entries[min(entries)].advance)

    columns = to_columns(strike)
    glyphs = {
        code: Glyph.from_columns(columns[start * height : (start + width) * height], height, bearing, advance)
        for code, (start, width, bearing, advance) in entries.items()
    }
    colours = None
    if colour_strike is not None:
        colours = {
            code: colour_strike.crop((entry.start, 0, entry.start + entry.width, height))
            for code, entry in entries.items()
        }
    advances = {entry.advance for code, entry in entries.items() if code != DEFAULT}
    return BitmapFont(
        height,
        _read_baseline(header, warn),
        glyphs,
        colours,
        bold=bool(header.style & Style.BOLD),
        italic=bool(header.style & Style.ITALIC),
        fixed_width=len(advances) == 1 and not (header.flags & Flags.PROPORTIONAL),
        pixel_aspect=_pixel_aspect(header.flags),
    )


def _read_baseline(header: TextFont, warn: Callable[[str], None]) -> int:
    """Return the row of the baseline. A Baseline outside the font is moved to the nearest row.

    Some font editors counted the rows from 1, so in many real fonts Baseline equals YSize.
    """
    if header.baseline < header.y_size:
        return header.baseline
    if header.baseline & _SIGN_BIT:
        warn("its baseline lies above its first row, so it is moved to that row")
        return 0
    warn("its baseline lies below its last row, so it is moved to that row")
    return header.y_size - 1


def _pixel_aspect(flags: int) -> tuple[int, int]:
    """Return the shape of pixel that a font's Flags say it was drawn for. Tall and wide together cancel out."""
    shape_flags = flags & (Flags.TALLDOT | Flags.WIDEDOT)
    if shape_flags == Flags.TALLDOT:
        return TALL_PIXELS
    if shape_flags == Flags.WIDEDOT:
        return WIDE_PIXELS
    return SQUARE_PIXELS


def _read_strikes(
    memory: bytes, header: TextFont, warn: Callable[[str], None]
) -> tuple[Image.Image, Image.Image | None]:
    """Return the strike as a one-bit image and, if this is a colour font, as an RGBA image too."""
    width = 8 * header.modulo
    size = (width, header.y_size)
    is_marked_as_colour = header.style & Style.COLORFONT
    if is_marked_as_colour and has_colour_header(memory):
        check_range("the number of pixels in its bitmap", width * header.y_size, 1, MAX_PIXELS)
        colour_strike = read_colour_strike(memory, size, warn)
        ink_unless_clear = [0] + [255] * 255
        return colour_strike.getchannel("A").point(ink_unless_clear, "1"), colour_strike
    bits = hunk.region(memory, "CharData", header.char_data, header.modulo * header.y_size)
    if is_marked_as_colour:
        warn("it is marked as a colour font but has no valid Depth, so it is read in one colour")
    return Image.frombytes("1", size, bits), None


def _read_glyph_entries(memory: bytes, header: TextFont, warn: Callable[[str], None]) -> dict[int, _GlyphEntry]:
    """Return the entry of each glyph that can be drawn, by code. The default glyph may be among those left out.

    If most of the glyphs are damaged then the tables cannot be trusted for the rest, and `FormatError` is raised.
    """
    strike_width = 8 * header.modulo
    entries = {}
    faults = []
    cut_codes = []
    for code, entry in _read_tables(memory, header, warn).items():
        start, width, bearing, advance = entry
        try:
            if width and start + width > strike_width:
                # The entry of a default glyph is often mere leftovers, so a part of that glyph is not worth keeping.
                if start >= strike_width or code == DEFAULT:
                    raise FormatError(f"glyph {code} lies outside the bitmap")
                check_glyph(code, strike_width - start, bearing, advance)
                entries[code] = entry._replace(width=strike_width - start)
                cut_codes.append(code)
            else:
                check_glyph(code, width, bearing, advance)
                entries[code] = entry
        except FormatError as error:
            if code != DEFAULT:
                faults.append(str(error))

    letter_count = header.hi_char - header.lo_char + 1
    if len(faults) > letter_count / 2:
        raise FormatError(f"damaged: {faults[0]}")
    if faults:
        warn(f"{faults[0]}, so the font is read without {amount(len(faults), 'damaged glyph')}")
    if cut_codes:
        warn(f"glyph {cut_codes[0]} runs past the end of the bitmap, so it is cut there")
    return entries


def _read_tables(memory: bytes, header: TextFont, warn: Callable[[str], None]) -> dict[int, _GlyphEntry]:
    """Return what CharLoc, CharKern and CharSpace say of each glyph, by code. Nothing in an entry is checked yet."""
    codes = [*range(header.lo_char, header.hi_char + 1), DEFAULT]
    count = len(codes)
    char_loc = _read_table(memory, "CharLoc", header.char_loc, CHAR_LOC_ENTRY.size, count)
    locations = CHAR_LOC_ENTRY.iter_unpack(char_loc)
    kerns = _read_distances(memory, "CharKern", header.char_kern, count, warn) or [0] * count
    spaces = _read_distances(memory, "CharSpace", header.char_space, count, warn)
    if spaces:
        advances = [kern + space for kern, space in zip(kerns, spaces, strict=False)]
    elif header.flags & Flags.PROPORTIONAL:
        advances = [kern + header.x_size for kern in kerns]
    else:
        # In a font of fixed width, the kern only places a glyph inside its cell.
        advances = [header.x_size] * count
    return {
        code: _GlyphEntry(start, width, kern, advance)
        for code, (start, width), kern, advance in zip(codes, locations, kerns, advances, strict=False)
    }


def _read_distances(memory: bytes, name: str, pointer: int, count: int, warn: Callable[[str], None]) -> list[int]:
    """Return CharKern or CharSpace. A font can be drawn without them, so a lost table gives an empty list."""
    if not pointer:
        return []
    try:
        table = _read_table(memory, name, pointer, DISTANCE_ENTRY.size, count)
    except FormatError:
        warn(f"its {name} table lies outside the file, so the spacing of its letters may be wrong")
        return []
    return [distance for (distance,) in DISTANCE_ENTRY.iter_unpack(table)]


def _read_table(memory: bytes, name: str, pointer: int, entry_size: int, count: int) -> bytes:
    """Return the bytes of a table of `count` entries, or of one entry fewer if the file ends too soon for the last.

    The last entry is the default glyph's, which old font editors left out.
    """
    if pointer + entry_size * count > len(memory):
        count -= 1
    return hunk.region(memory, name, pointer, entry_size * count)


def is_contents_file(head: bytes) -> bool:
    """Return whether a file that starts with these bytes is a contents file."""
    return head.startswith((FCH_ID, _TAGGED_FCH_ID, _OUTLINE_FCH_ID))


def read_contents_entries(data: bytes) -> list[FontContents]:
    """Return the entries of a contents file as they stand. There may be none."""
    # The count is sliced out, not unpacked, because the file may end inside its header.
    count = int.from_bytes(data[len(FCH_ID) : CONTENTS_HEADER.size])
    end = CONTENTS_HEADER.size + count * CONTENTS_ENTRY.size
    if len(data) < end:
        raise FormatError(f"cut short: {len(data):,} bytes where {end:,} are needed")
    return [FontContents(*fields) for fields in CONTENTS_ENTRY.iter_unpack(data[CONTENTS_HEADER.size : end])]


def read_contents_file(data: bytes) -> list[str]:
    """Return the paths of the size files that a contents file lists, each path once.

    The heights, flags and tags in a contents file are too often wrong to use.
    """
    entries = read_contents_entries(data)
    if not entries:
        if data.startswith(_OUTLINE_FCH_ID):
            raise FormatError("an outline font, with no bitmap sizes")
        raise FormatError("it lists no sizes")
    return list(dict.fromkeys(entry.path for entry in entries))
