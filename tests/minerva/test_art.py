"""Checks that Minerva's squares can be told apart, also in grey and by colour-blind players."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.minerva.palette import DEFAULT, greyed, to_eight_bits
from retro_minefield.minerva.settings import Exterior
from retro_minefield.minerva.tiles import LARGE_SIDE, SMALL_SIDE, tileset
from retro_minefield.screen.sprite import art
from tests.eyes import EYES, as_seen

GREYS = [grey for grey, _, _ in greyed(DEFAULT)]
SIDES = [SMALL_SIDE, LARGE_SIDE]
NUMBERS = range(1, 9)
EVERY_TILE = range(max(Tile) + 1)
BLANK = 0
BLACK = 0
CLEAR_OR_BLACK = "-0"
"""The characters of the art that stand for no pixel and for the black outline."""


def body_pen(style, number, side):
    """Return the pen that a number's picture uses most, apart from its outline."""
    pixels = "".join(art("minerva/signs")[f"{style} {number} {side}"])
    counts = Counter(pixel for pixel in pixels if pixel not in CLEAR_OR_BLACK)
    hex_digit, _ = counts.most_common(1)[0]
    return int(hex_digit, 16)


def pixels_of(tiles, tile, *, rubble=False):
    """Return the pens of a tile on the first variant of the ground."""
    return tiles.pixels(tile, "a", rubble)


def mean_grey(pixels):
    return sum(GREYS[pen] for pen in pixels) / len(pixels)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("style", ["2d", "3d"])
def test_each_number_has_its_own_colour(style, side):
    assert len({body_pen(style, number, side) for number in NUMBERS}) == 8


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("values_3d", [False, True])
@pytest.mark.parametrize("exterior", Exterior)
def test_numbers_stand_out_even_in_grey_and_no_two_squares_look_alike(exterior, values_3d, side):
    tiles = tileset(exterior, side, values_3d)
    style = "3d" if values_3d else "2d"
    ground = mean_grey(pixels_of(tiles, BLANK))
    assert mean_grey(pixels_of(tiles, Tile.COVERED)) - ground >= 12
    for number in NUMBERS:
        assert GREYS[body_pen(style, number, side)] - ground >= 15
    in_grey = {bytes(GREYS[pen] for pen in pixels_of(tiles, tile)) for tile in EVERY_TILE}
    assert len(in_grey) == len(EVERY_TILE)


@pytest.mark.parametrize("tile", [BLANK, Tile.COVERED])
def test_exteriors_are_not_recolourings_of_each_other(tile):
    pictures = [pixels_of(tileset(exterior, LARGE_SIDE, True), tile) for exterior in Exterior]
    for first, second in combinations(pictures, 2):
        # In a recolouring, each pen of one picture would always lie on the same pen of the other.
        pairs_of_pens = set(zip(first, second, strict=True))
        assert len(pairs_of_pens) > max(len(set(first)), len(set(second)))


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("style", ["2d", "3d"])
def test_the_common_numbers_differ_in_colour_or_lightness_to_any_eye(eyes, style):
    """The 1 is told by its shape: it has far less ink than any other."""
    seen = [as_seen(colour, eyes) for colour in to_eight_bits(DEFAULT)]
    colours = {number: seen[body_pen(style, number, SMALL_SIDE)] for number in (2, 3, 4)}
    for first, second in combinations(colours.values(), 2):
        assert dist(first, second) >= 25
    lightness_of_2 = colours[2][0]
    lightness_of_4 = colours[4][0]
    assert lightness_of_2 - lightness_of_4 >= 12


def share_that_stands_out(pixels, ground, eyes):
    """Return the share of the pixels that are much lighter or darker than the ground under them.

    A black outline does not count: it is too thin to be seen at a glance.
    """
    lightness = [as_seen(colour, eyes)[0] for colour in to_eight_bits(DEFAULT)]
    standing_out = 0
    for pen, ground_pen in zip(pixels, ground, strict=True):
        if pen != BLACK and abs(lightness[pen] - lightness[ground_pen]) >= 20:
            standing_out += 1
    return standing_out / len(ground)


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("exterior", Exterior)
def test_flags_rocks_and_opened_rocks_show_by_lightness_to_any_eye(exterior, side, eyes):
    tiles = tileset(exterior, side, True)
    covered = pixels_of(tiles, Tile.COVERED)
    for tile in (Tile.FLAG, Tile.DOUBT, Tile.ROCK):
        assert share_that_stands_out(pixels_of(tiles, tile), covered, eyes) >= 1 / 12, tile
    opened_rock = pixels_of(tiles, BLANK, rubble=True)
    assert share_that_stands_out(opened_rock, pixels_of(tiles, BLANK), eyes) >= 1 / 6
