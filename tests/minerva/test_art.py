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


def body_pen(style, number, side):
    return int(
        Counter("".join(art("minerva/signs")[f"{style} {number} {side}"]).translate({45: "", 48: ""})).most_common(1)[
            0
        ][0],
        16,
    )


def mean_grey(pixels):
    return sum(GREYS[pen] for pen in pixels) / len(pixels)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("style", ["2d", "3d"])
def test_each_number_has_its_own_colour(style, side):
    assert len({body_pen(style, number, side) for number in range(1, 9)}) == 8


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("values_3d", [False, True])
@pytest.mark.parametrize("exterior", Exterior)
def test_numbers_stand_out_even_in_grey_and_no_two_squares_look_alike(exterior, values_3d, side):
    tiles = tileset(exterior, side, values_3d)
    ground = mean_grey(tiles.pixels(0, "a", False))
    assert mean_grey(tiles.pixels(Tile.COVERED, "a", False)) - ground >= 12
    assert all(GREYS[body_pen("3d" if values_3d else "2d", number, side)] - ground >= 15 for number in range(1, 9))
    in_grey = {bytes(GREYS[pen] for pen in tiles.pixels(tile, "a", False)) for tile in range(max(Tile) + 1)}
    assert len(in_grey) == max(Tile) + 1


@pytest.mark.parametrize("tile", [0, Tile.COVERED])
def test_exteriors_are_not_recolourings_of_each_other(tile):
    for one, other in combinations(
        (tileset(exterior, LARGE_SIDE, True).pixels(tile, "a", False) for exterior in Exterior), 2
    ):
        assert len(set(zip(one, other, strict=True))) > max(len(set(one)), len(set(other)))


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("style", ["2d", "3d"])
def test_the_common_numbers_differ_in_colour_or_lightness_to_any_eye(eyes, style):
    """The 1 is told by its shape: it has far less ink than any other."""
    seen = [as_seen(colour, eyes) for colour in to_eight_bits(DEFAULT)]
    for one, other in combinations((seen[body_pen(style, number, SMALL_SIDE)] for number in (2, 3, 4)), 2):
        assert dist(one, other) >= 25
    two, four = (seen[body_pen(style, number, SMALL_SIDE)] for number in (2, 4))
    assert two[0] - four[0] >= 12, "in lightness alone"


def share_that_stands_out(pixels, ground, eyes):
    """A black outline does not count: it is too thin to be seen at a glance."""
    lightness = [as_seen(colour, eyes)[0] for colour in to_eight_bits(DEFAULT)]
    return sum(
        pen > 0 and abs(lightness[pen] - lightness[under]) >= 20 for pen, under in zip(pixels, ground, strict=True)
    ) / len(ground)


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("exterior", Exterior)
def test_flags_rocks_and_opened_rocks_show_by_lightness_to_any_eye(exterior, side, eyes):
    pixels = tileset(exterior, side, True).pixels
    for tile in (Tile.FLAG, Tile.DOUBT, Tile.ROCK):
        assert share_that_stands_out(pixels(tile, "a", False), pixels(Tile.COVERED, "a", False), eyes) >= 1 / 12, tile
    assert share_that_stands_out(pixels(0, "a", True), pixels(0, "a", False), eyes) >= 1 / 6
