"""Glyphs as text pictures, for comparing fonts."""


def rows_of(ink):
    return [
        "".join("#" if ink.getpixel((x, y)) else "." for x in range(ink.width)) for y in range(ink.height)
    ]


def monobit_rows(glyph):
    return ["".join("#" if pixel else "." for pixel in row) for row in glyph.as_matrix()]
