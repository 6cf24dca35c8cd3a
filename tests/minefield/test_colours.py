"""Coloured numbers, on a Workbench of eight colours, and the fatal square. Colour-blind players must read both."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Highlight
from retro_minefield.looks.amiga.look import POINTER_PENS, SYSTEM_FONT
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.tiles import GAME_FONT, tileset
from retro_minefield.screen.text import bundled_font
from tests.eyes import EYES, as_seen
from tests.fields import WALL

NUMBERS = range(1, 9)
BLANK = 0
EVERY_NUMBER = ".....*.**.**.******** .*.*.*..*..**.**.*.** ........*...*.*****.*"
"""A board in which the numbers 1 to 5 all appear."""


def tiles_of(scheme, *, coloured=True):
    return tileset(scheme.look(bundled_font(SYSTEM_FONT)), bundled_font(GAME_FONT), ScreenMode.HR, coloured=coloured)


def commonest_colours(tiles, pixels, eyes):
    """Return the colours of a square as those eyes see them: first its background, and then what is drawn on it."""
    palette = [*tiles.look.palette, *tiles.look.further_colours]
    return [as_seen(palette[pen], eyes) for pen, _ in Counter(pixels).most_common()]


def pens_on_screen(play):
    return set(play.frame().pens.tobytes()) - set(POINTER_PENS.values())


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("scheme", Scheme)
def test_every_number_is_far_lighter_or_darker_than_its_square(scheme, eyes):
    tiles = tiles_of(scheme)
    for number in NUMBERS:
        (paper_lightness, *_), (ink_lightness, *_) = commonest_colours(tiles, tiles.pixels[number], eyes)
        assert abs(paper_lightness - ink_lightness) >= 40, number


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("scheme", Scheme)
def test_the_numbers_1_to_5_differ_in_colour_to_any_eye(scheme, eyes):
    tiles = tiles_of(scheme)
    inks = {number: commonest_colours(tiles, tiles.pixels[number], eyes)[1] for number in range(1, 6)}
    for first, second in combinations(inks, 2):
        assert dist(inks[first], inks[second]) >= 25, (first, second)


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("scheme", Scheme)
def test_open_squares_are_far_lighter_or_darker_than_covered_and_marked_squares(scheme, eyes):
    tiles = tiles_of(scheme)
    open_lightness = commonest_colours(tiles, tiles.pixels[BLANK], eyes)[0][0]
    for tile in (Tile.COVERED, Tile.FLAG):
        assert abs(commonest_colours(tiles, tiles.pixels[tile], eyes)[0][0] - open_lightness) >= 25


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("scheme", Scheme)
def test_the_coachs_squares_differ_from_open_and_covered_squares(scheme, eyes):
    tiles = tiles_of(scheme)
    for tile, highlight in [(1, Highlight.EVIDENCE), (Tile.COVERED, Highlight.SAFE), (Tile.COVERED, Highlight.GUESS)]:
        background = commonest_colours(tiles, tiles.highlighted(tile, highlight), eyes)[0]
        for plain in (BLANK, Tile.COVERED):
            assert dist(background, commonest_colours(tiles, tiles.pixels[plain], eyes)[0]) >= 20, highlight


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("coloured", [False, True])
@pytest.mark.parametrize("scheme", Scheme)
def test_the_fatal_square_has_a_background_like_no_other_square(scheme, coloured, eyes):
    tiles = tiles_of(scheme, coloured=coloured)
    fatal = commonest_colours(tiles, tiles.pixels[Tile.FATAL], eyes)[0]
    for tile in (BLANK, Tile.COVERED, Tile.FLAG):
        assert dist(fatal, commonest_colours(tiles, tiles.pixels[tile], eyes)[0]) >= 25, tile


@pytest.mark.parametrize("scheme", Scheme)
def test_the_screen_has_four_colours_until_the_setting_gives_it_eight(minefield, scheme):
    play = minefield(EVERY_NUMBER, scheme=scheme)
    for square in play.safe_squares():
        play.click(square)
    four_colour_picture = play.frame().pens
    assert len(pens_on_screen(play)) == 4
    play.app.profile.settings.change(coloured_numbers=True)
    assert len(pens_on_screen(play)) == 8
    play.app.profile.settings.change(coloured_numbers=False)
    assert play.frame().pens == four_colour_picture


def test_the_colours_are_there_from_the_start_and_in_the_tutorial(minefield):
    play = minefield(WALL, coloured_numbers=True)
    play.click((0, 0))
    assert len(pens_on_screen(play)) > 4
    play.key("f1", "1")
    assert len(pens_on_screen(play)) > 4
