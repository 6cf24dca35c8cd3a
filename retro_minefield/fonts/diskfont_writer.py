"""Write AmigaOS bitmap fonts, in one colour or in many. `diskfont.py` describes the format, and reads it.

A font on disk is a contents file, such as `topaz.font`, which lists a size file for each size, such as `topaz/8`. The
strike is the one wide bitmap that holds all the glyphs of a size side by side.
"""

import math
from collections.abc import Callable, Mapping

from PIL import Image

from retro_minefield.files.errors import MEGABYTE, FormatError
from retro_minefield.fonts import colourfont, diskfont, hunk
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph
from retro_minefield.fonts.diskfont import Flags, Style, TextFont

_RETURN_AT_ONCE = b"\x70\xff\x4e\x75"  # moveq #-1,d0; rts
_NT_FONT = 12
"""The type of a font's Node."""
_REVISION = 1
_MAX_NAME_LENGTH = 31
_MAX_WORD = 0xFFFF
_BITS_PER_WORD = 16

_POINTER_OFFSETS = {
    "the name in the DiskFontHeader's Node": 14,
    "the name in the Message's Node": 68,
    "CharData": 92,
    "CharLoc": 98,
    "CharSpace": 102,
    "CharKern": 106,
}


def write_size_file(font: BitmapFont, name: str, warn: Callable[[str], None] = lambda warning: None) -> bytes:
    """Return the size file of a font whose codes are bytes. A gap in the codes is filled with the default glyph.

    `warn` is told if colours had to be changed. Raise `FormatError` if the font is too large for the format.
    """
    lo_char = min(font.glyphs.keys() - {DEFAULT})
    hi_char = max(font.glyphs)
    codes = [code if code in font.glyphs else DEFAULT for code in range(lo_char, hi_char + 1)]
    codes.append(DEFAULT)
    glyphs = [font.glyphs[code] for code in codes]

    strike, starts = _draw_strike(font)
    bitmap_offset = diskfont.TEXT_FONT_OFFSET + diskfont.TEXT_FONT.size
    pointer_offsets = list(_POINTER_OFFSETS.values())
    if font.colours:
        colour_part = colourfont.write_colour_strike(strike, warn)
        bitmap = colour_part.data
        char_data_offset = colour_part.first_plane_offset
        pointer_offsets += colour_part.pointer_offsets
    else:
        bitmap = strike.tobytes()
        char_data_offset = bitmap_offset

    char_loc = b"".join(diskfont.CHAR_LOC_ENTRY.pack(starts[code], font.glyphs[code].ink.width) for code in codes)
    char_space = b"".join(diskfont.DISTANCE_ENTRY.pack(glyph.advance - glyph.bearing) for glyph in glyphs)
    char_kern = b"".join(diskfont.DISTANCE_ENTRY.pack(glyph.bearing) for glyph in glyphs)
    char_loc_offset = bitmap_offset + len(bitmap)
    char_space_offset = char_loc_offset + len(char_loc)
    header = TextFont(
        y_size=font.height,
        style=font_style(font),
        flags=_font_flags(font),
        x_size=max(abs(glyph.advance) for glyph in _letters(font)),
        baseline=font.baseline,
        bold_smear=1,
        accessors=0,
        lo_char=lo_char,
        hi_char=hi_char,
        char_data=char_data_offset,
        modulo=strike.width // 8,
        char_loc=char_loc_offset,
        char_space=char_space_offset,
        char_kern=char_space_offset + len(char_space),
    )
    body = diskfont.TEXT_FONT.pack(*header) + bitmap + char_loc + char_space + char_kern
    size_file = hunk.write_hunk(_preamble(name, len(body)) + body, pointer_offsets)
    if len(size_file) > hunk.MAX_BYTES:
        raise FormatError(f"as an Amiga font it would be larger than the limit of {hunk.MAX_BYTES // MEGABYTE} MB")
    return size_file


def _draw_strike(font: BitmapFont) -> tuple[Image.Image, dict[int, int]]:
    """Return the strike, and each glyph's first column in it, by code.

    The strike is a whole number of 16-bit words wide. It is an RGBA image for a colour font, and otherwise one-bit.
    """
    starts = {}
    width = 0
    for code, glyph in font.glyphs.items():
        starts[code] = width
        width += glyph.ink.width
    if width > _MAX_WORD:
        raise FormatError(f"its glyphs are {width:,} pixels wide in all, but an Amiga font holds only {_MAX_WORD:,}")

    word_count = max(1, math.ceil(width / _BITS_PER_WORD))
    strike = Image.new("RGBA" if font.colours else "1", (_BITS_PER_WORD * word_count, font.height))
    for code, glyph in font.glyphs.items():
        picture = font.colours[code] if font.colours else glyph.ink
        strike.paste(picture, (starts[code], 0))
    return strike, starts


def _preamble(name: str, body_length: int) -> bytes:
    """Return the part of a size file's hunk that comes before YSize."""
    node = diskfont.NODE.pack(_NT_FONT, diskfont.NAME_OFFSET)
    stored_name = name.encode("latin-1")[:_MAX_NAME_LENGTH]
    disk_font_header = node + diskfont.DISK_FONT_HEADER.pack(diskfont.DFH_ID, _REVISION, stored_name)
    message = node + diskfont.MESSAGE.pack(body_length & _MAX_WORD)  # Length has only 16 bits.
    return _RETURN_AT_ONCE + disk_font_header + message


def _letters(font: BitmapFont) -> list[Glyph]:
    """Return every glyph but the default glyph."""
    return [glyph for code, glyph in font.glyphs.items() if code != DEFAULT]


def font_style(font: BitmapFont) -> int:
    """Return the Style that both the size file and the contents file give for a font."""
    style = 0
    if font.bold:
        style |= Style.BOLD
    if font.italic:
        style |= Style.ITALIC
    if font.colours:
        style |= Style.COLORFONT
    return style


def _font_flags(font: BitmapFont) -> int:
    """Return the Flags that both the size file and the contents file give for a font."""
    flags = Flags.DISKFONT | Flags.DESIGNED
    advances = [glyph.advance for glyph in _letters(font)]
    if len(set(advances)) > 1:
        flags |= Flags.PROPORTIONAL
    if sum(advances) < 0:
        flags |= Flags.REVPATH
    pixel_width, pixel_height = font.pixel_aspect
    if pixel_height > pixel_width:
        flags |= Flags.TALLDOT
    elif pixel_width > pixel_height:
        flags |= Flags.WIDEDOT
    return flags


def contents_entry(path: str, font: BitmapFont) -> diskfont.FontContents:
    """Return the entry of a contents file for a font whose size file is at `path`."""
    return diskfont.FontContents(path.encode("latin-1"), font.height, font_style(font), _font_flags(font))


def pack_contents_file(entries: list[diskfont.FontContents], file_id: bytes = diskfont.FCH_ID) -> bytes:
    """Return the contents file that has these entries."""
    header = diskfont.CONTENTS_HEADER.pack(file_id, len(entries))
    return header + b"".join(diskfont.CONTENTS_ENTRY.pack(*entry) for entry in entries)


def write_contents_file(sizes: Mapping[str, BitmapFont]) -> bytes:
    """Return the contents file for some fonts, which are given by the paths of their size files."""
    return pack_contents_file([contents_entry(path, font) for path, font in sizes.items()])
