"""Tests of colour fonts as TTF and WOFF2. FreeType, through Pillow, and Chromium are the independent readers."""

import io

import pytest
from PIL import Image, ImageDraw, ImageFont

from retro_minefield import fonts
from retro_minefield.fonts.bitmapfont import DEFAULT
from tests.corpus import needs_corpus
from tests.fonts.outlines import (
    COLLECTIONS,
    colour_font_of,
    confetti_font,
    expected_picture,
    outline_characters,
    read_back,
)

MARGIN = 8
BACKGROUND = "#aaaaaa"
LETTERS_PER_LINE = 16

each_format = pytest.mark.parametrize("format", ["ttf", "woff2"])


def lines_of(font):
    """Return all the characters of a font, as lines that fit the browser's window."""
    characters = outline_characters(font)
    return [characters[start : start + LETTERS_PER_LINE] for start in range(0, len(characters), LETTERS_PER_LINE)]


def freetype_face(path, height):
    return ImageFont.truetype(io.BytesIO(path.read_bytes()), height, layout_engine=ImageFont.Layout.BASIC)


def assert_freetype_draws(font, path, lines):
    face = freetype_face(path, font.height)
    for line in lines:
        size = (font.measure(line)[0] + 2 * MARGIN, font.height + 2 * MARGIN)
        picture = Image.new("RGB", size, BACKGROUND)
        ImageDraw.Draw(picture).text((MARGIN, MARGIN), line, "magenta", face, embedded_color=True)
        assert picture == expected_picture(font, line, size, (MARGIN, MARGIN), BACKGROUND), line


def assert_chromium_draws(browser, font, path):
    lines = lines_of(font)
    as_entities = ["".join(f"&#{ord(character)};" for character in line) for line in lines]
    paragraphs = "".join(f"<p>{line}</p>" for line in as_entities)
    page = path.with_name("page.html")
    page.write_text(f"""<!doctype html><style>
        @font-face {{ font-family: Tested; src: url({path.name}) }}
        body {{ margin: 0; background: {BACKGROUND}; color: magenta; font: {font.height}px/1 Tested }}
        p {{ margin: 0; padding-left: {MARGIN}px; white-space: pre }}
        </style>{paragraphs}""")
    browser.get(page.as_uri())
    browser.execute_script("return document.fonts.ready.then(() => null)")
    screenshot = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
    size = (screenshot.width, font.height)
    for index, line in enumerate(lines):
        assert font.measure(line)[0] + MARGIN < screenshot.width
        drawn = screenshot.crop((0, index * font.height, screenshot.width, (index + 1) * font.height))
        assert drawn == expected_picture(font, line, size, (MARGIN, 0), BACKGROUND), line


@each_format
@pytest.mark.parametrize("seed", range(3))
def test_freetype_draws_random_colours_and_the_default_glyph_pixel_for_pixel(format, seed, tmp_path):
    font = confetti_font(seed).scaled(1, seed + 1)
    (path,) = font.save(tmp_path / f"font.{format}")
    assert_freetype_draws(font, path, ["ABC DEF", "A?B"])


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize(("format", "height"), [("ttf", 11), ("woff2", 41), ("ttf", 47), ("woff2", 55)])
def test_chromium_draws_random_colours_pixel_for_pixel(browser, format, height, tmp_path):
    """All but the first of these heights would be a shade wrong with 64 font units to a pixel."""
    font = confetti_font(height=height).scaled(4, 1)
    (path,) = font.save(tmp_path / f"font.{format}")
    assert_chromium_draws(browser, font, path)


@needs_corpus
@pytest.mark.slow
@pytest.mark.browser
@each_format
def test_freetype_and_chromium_draw_a_real_colour_font_pixel_for_pixel(browser, format, tmp_path):
    font = fonts.load(COLLECTIONS / "sherbert" / "61")
    (path,) = font.save(tmp_path / f"font.{format}")
    assert_freetype_draws(font, path, lines_of(font))
    assert_chromium_draws(browser, font, path)


def test_a_program_without_colour_draws_all_the_ink(tmp_path):
    font = confetti_font()
    (path,) = font.save(tmp_path / "font.ttf")
    ink = font._bitmaps.glyph("A").ink
    picture = Image.new("L", ink.size)
    ImageDraw.Draw(picture).text((1, 0), "A", 255, freetype_face(path, font.height))
    assert picture == ink.convert("L")


def test_the_palette_has_each_colour_once_with_its_opacity():
    colours = [(255, 255, 255, 85), (255, 255, 255, 170), (1, 2, 3, 255)]
    ttf = read_back(confetti_font(colours=colours))
    (palette,) = ttf["CPAL"].palettes
    assert sorted((entry.red, entry.green, entry.blue, entry.alpha) for entry in palette) == sorted(colours)
    assert ttf["COLR"].version == 0


def test_a_colour_font_gives_the_same_bytes_every_time():
    assert confetti_font().files("a", "woff2") == confetti_font().files("a", "woff2")


def test_a_colour_font_without_ink_has_no_colour_tables():
    assert "COLR" not in read_back(colour_font_of({DEFAULT: Image.new("RGBA", (4, 4))}))


def test_more_layers_than_truetype_can_number_are_refused():
    ramp = Image.linear_gradient("L")
    all_different = Image.merge("RGB", [ramp, ramp.rotate(90), ramp]).convert("RGBA")
    with pytest.raises(fonts.FormatError, match="number of colours"):
        colour_font_of({DEFAULT: all_different}).files("a", "ttf")
