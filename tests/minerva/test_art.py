from collections import Counter
from itertools import combinations

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.minerva.palette import DEFAULT, greyed
from retro_minefield.minerva.settings import Exterior
from retro_minefield.minerva.tiles import LARGE_SIDE, SMALL_SIDE, tileset
from retro_minefield.screen.sprite import art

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
