"""Tests of the contact sheet, the page that shows every font of a run. The slow tests use the page in Chromium."""

import io
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.contactsheet import ContactSheet
from retro_minefield.fonts.specimen import character_table, sample_text, wrap
from tests.corpus import needs_corpus
from tests.desktop import ROOT, until
from tests.fonts.builders import TINY, lay_out, zipped
from tests.fonts.outlines import COLLECTIONS, confetti_font, read_back

SYSTEM = fonts.load(DATA / "fonts" / "System.font")
CSS = "css selector"
AWKWARD_NAME = "<img src=x onerror=alert(1)>\"'&amp; #50%?Шрифт"
FONT_COUNT = 250


def in_chromium(test):
    return pytest.mark.slow(pytest.mark.browser(test))


def convert(source, *options):
    """Run the converter on a folder or an archive, and return the path of its contact sheet."""
    output = source.parent / "out"
    command = [sys.executable, ROOT / "tools" / "convert_font.py", source, "-o", output, *options]
    subprocess.run(command, check=True, capture_output=True)
    return output / "contact-sheet.html"


def page_of(font, folder, text=None):
    """Write the contact sheet of one font, and return its path."""
    sheet = ContactSheet(text)
    sheet.add(font, font.name, font.source, size=font.height, file_names=[])
    return lay_out(folder, {"sheet.html": sheet.page()}) / "sheet.html"


def shown_names(browser):
    script = "return [...document.querySelectorAll('article')].filter(a => a.offsetHeight).map(a => a.dataset.name)"
    return browser.execute_script(script)


def open_table(browser):
    """Click the first font's table of characters open, and return its cells."""
    browser.find_element(CSS, ".characters summary").click()
    return until(lambda: browser.find_elements(CSS, "figure"), "the table of characters")


def picture_of(element):
    return Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB")


@pytest.fixture(scope="module")
def awkward_sheet(tmp_path_factory):
    """The contact sheet of an archive in which one font has a name full of HTML, CSS and URL syntax."""
    archive = zipped({f"{AWKWARD_NAME}/2": TINY, "plain/2": TINY})
    folder = lay_out(tmp_path_factory.mktemp("awkward"), {"a.zip": archive})
    return convert(folder / "a.zip", "--format", "bmfont,ttf,woff2", "--scale", "4x4")


@settings(max_examples=40)
@given(st.text("ab \n", max_size=60), st.integers(1, 80))
def test_wrapping_keeps_every_letter_and_every_line_fits(text, width):
    wrapped = wrap(SYSTEM, text, width)
    assert "".join(wrapped.split()) == "".join(text.split())
    for line in wrapped.split("\n"):
        assert SYSTEM.measure(line)[0] <= width or len(line) == 1


def test_a_line_is_broken_at_a_space_if_it_has_one():
    five_letters = SYSTEM.measure("abcde")[0]
    assert wrap(SYSTEM, "ab cd efg hijklmn", five_letters) == "ab cd\nefg\nhijkl\nmn"


@needs_corpus
def test_a_font_whose_small_letters_are_empty_is_shown_in_capitals():
    assert sample_text(fonts.load(COLLECTIONS / "Aldous" / "36")).startswith("SPHINX")


def test_the_table_holds_all_the_ink_of_a_font():
    picture, _ = character_table(SYSTEM)
    black_pixels = picture.histogram()[0]
    assert black_pixels == sum(SYSTEM.render(letter).getchannel("A").histogram()[255] for letter in SYSTEM.characters)


def test_a_font_that_is_too_large_for_the_text_keeps_its_entry(tmp_path):
    page = page_of(SYSTEM.scaled(16, 16), tmp_path, "word " * 400).read_text("utf-8")
    assert "too large to show" in page
    assert "All the characters" in page


def test_without_a_web_font_the_page_says_how_to_get_the_css(tmp_path):
    assert "--format woff2" in page_of(SYSTEM, tmp_path).read_text("utf-8")


@in_chromium
def test_the_filter_picks_from_250_fonts_by_name_and_size(browser, tmp_path):
    files = {f"Tiny{index}/2": TINY for index in range(FONT_COUNT - 3)}
    for path in ("System/8", "Minefield/11", "VGA/16"):
        files[path] = (DATA / "fonts" / path).read_bytes()
    browser.get(convert(lay_out(tmp_path / "in", files), "--scale", "1x2").as_uri())
    assert len(shown_names(browser)) == FONT_COUNT

    browser.find_element(CSS, "#smallest").send_keys("8")
    assert shown_names(browser) == ["Minefield-11", "System-8", "VGA-16"]
    browser.find_element(CSS, "#largest").send_keys("11")
    assert shown_names(browser) == ["Minefield-11", "System-8"]
    browser.find_element(CSS, "#name").send_keys("TEM sys")
    assert shown_names(browser) == ["System-8"]
    assert browser.find_element(CSS, "#count").text == "1 of 250 fonts"
    assert not browser.find_element(CSS, "#nothing").is_displayed()
    browser.find_element(CSS, "#name").send_keys(".*")
    assert shown_names(browser) == []
    assert browser.find_element(CSS, "#nothing").is_displayed()


@in_chromium
@pytest.mark.parametrize(("font", "background"), [(SYSTEM, "white"), (confetti_font(), "#aaa")], ids=repr)
def test_the_table_opens_on_request_with_each_glyph_over_its_label(browser, font, background, tmp_path):
    browser.get(page_of(font, tmp_path).as_uri())
    assert not browser.find_element(CSS, ".characters img").is_displayed()
    cells = open_table(browser)
    assert len(cells) == len(font.characters)

    cell = cells[font.characters.index("E")]
    assert cell.text.split() == ["E", "U+0045"]
    drawn = picture_of(cell.find_element(CSS, ".glyph"))
    glyph = font.scaled(2, 2).render("E")
    expected = Image.new("RGB", drawn.size, background)
    left = (drawn.width - glyph.width) // 4 * 2
    expected.paste(glyph, (left, 2), glyph)
    # The cell may start at a fraction of a pixel, so the screenshot may take in a pixel of its surroundings.
    inside = (1, 1, drawn.width - 1, drawn.height - 1)
    assert drawn.crop(inside) == expected.crop(inside)


@in_chromium
def test_a_large_font_wraps_and_needs_no_sideways_scrolling(browser, tmp_path):
    font = SYSTEM.scaled(12, 12)
    browser.get(page_of(font, tmp_path).as_uri())
    open_table(browser)
    assert browser.find_element(CSS, ".sample img").size["height"] > 5 * font.height
    for selector in ("html", ".sample", ".characters"):
        element = browser.find_element(CSS, selector)
        assert element.get_property("scrollWidth") == element.get_property("clientWidth"), selector


@in_chromium
def test_a_name_stays_text_and_the_page_requests_nothing(browser, awkward_sheet):
    browser.get_log("browser")  # Reading the log empties it.
    browser.get(awkward_sheet.as_uri())
    open_table(browser)
    assert AWKWARD_NAME in browser.find_element(CSS, "article p small").text
    assert browser.execute_script("return [...document.images].every(image => image.src.startsWith('data:'))")
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    # A request that the page's policy had blocked would be in the log, and so would an error in the script.
    assert browser.get_log("browser") == []


@in_chromium
def test_the_links_lead_to_every_file_that_was_written(browser, awkward_sheet):
    browser.get(awkward_sheet.as_uri())
    urls = [urlsplit(link.get_property("href")) for link in browser.find_elements(CSS, "a")]
    linked = {Path(url2pathname(url.path)) for url in urls}
    assert linked == set(awkward_sheet.parent.iterdir()) - {awkward_sheet}


@in_chromium
def test_the_css_loads_the_font_when_it_is_pasted_into_a_page(browser, awkward_sheet, tmp_path):
    browser.get(awkward_sheet.as_uri())
    browser.find_element(CSS, ".css summary").click()
    css = browser.find_element(CSS, ".css pre").text
    web_fonts = {path.name: path.read_bytes() for path in awkward_sheet.parent.glob("*.woff2")}
    page = f'<!doctype html><meta charset="utf-8"><style>{css}</style><span class="sample">AB</span>'
    lay_out(tmp_path, {"page.html": page.encode(), **web_fonts})

    browser.get((tmp_path / "page.html").as_uri())
    statuses = browser.execute_script("return document.fonts.ready.then(all => [...all].map(font => font.status))")
    assert statuses == ["loaded"]
    assert browser.find_element(CSS, ".sample").size == {"width": 20, "height": 8}


def test_the_css_gives_the_family_and_the_style_that_are_in_the_file():
    font = fonts.Font("a/b", "a test", confetti_font()._bitmaps._replace(bold=True))
    sheet = ContactSheet(None)
    sheet.add(font, "a", "a test", size=font.height, file_names=["a.ttf"])
    page = sheet.page().decode()
    assert f"font-family: &quot;{read_back(font)['name'].getDebugName(1)}&quot;;" in page
    assert "font-weight: bold;" in page
