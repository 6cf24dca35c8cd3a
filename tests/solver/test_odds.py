"""Tests of each square's chance of being a mine, against brute force and the independent solver of ms_toollib.

A layout is a set of mines that fits the position.
"""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid
from retro_minefield.solver.odds import ImpossibleError, UnmetCountError, UnmetNumberError, work_out_odds
from retro_minefield.solver.position import position_near, position_of
from tests.brute_force import layouts
from tests.solver.positions import position_in, small_positions
from tools.bench.players import expert_positions, peer_odds


@settings(max_examples=400)
@given(small_positions())
def test_odds_equal_brute_force(position):
    possible = layouts(position)
    odds = work_out_odds(position)
    squares = position.covered | position.rocks
    assert odds.chances.keys() == squares
    for square in squares:
        with_a_mine = sum(1 for layout in possible if square in layout)
        assert odds.chances[square] == with_a_mine / len(possible)
    assert odds.safe == squares - set.union(*possible)
    assert odds.mines == set.intersection(*possible)
    assert odds.exact
    assert odds.layout_count == len(possible)


@settings(max_examples=300)
@given(small_positions(), st.data())
def test_a_position_is_called_impossible_just_when_no_layout_fits(position, data):
    if position.numbers:
        number = data.draw(st.integers(0, 4))
        square = data.draw(st.sampled_from(sorted(position.numbers)))
        position.numbers[square] = number
    position = position._replace(mines=data.draw(st.integers(0, 7)))
    if layouts(position):
        assert work_out_odds(position).exact
    else:
        with pytest.raises(ImpossibleError):
            work_out_odds(position)


@pytest.mark.parametrize("count", [30, pytest.param(500, marks=pytest.mark.slow)])
def test_odds_agree_with_ms_toollib_on_expert_positions(count):
    for position in expert_positions(count):
        theirs = peer_odds(position)
        odds = work_out_odds(position)
        assert odds.exact
        assert max(abs(chance - theirs[y][x]) for (x, y), chance in odds.chances.items()) < 1e-9


def test_marks_are_not_trusted():
    assert work_out_odds(position_in("XX 11", 1)) == work_out_odds(position_in("## 11", 1))


def test_a_contradiction_names_a_number_or_the_possible_counts():
    with pytest.raises(UnmetNumberError) as unmet:
        work_out_odds(position_in("#### 1311", 3))
    assert (1, 1) in [clue.at for clue in (unmet.value.clue, *unmet.value.others)]
    with pytest.raises(UnmetCountError) as unmet:
        work_out_odds(position_in("#1###", 4))
    assert unmet.value.fewest == 1
    assert unmet.value.most == 3


def lattice(side):
    """Return a field with every other square of every other row open, which is as hard as positions get."""
    grid = Grid(side, side)
    opened = [(x, y) for x, y in grid.squares() if x % 2 and y % 2]
    field = Field(scatter(grid, grid.area // 4, Random(1), avoiding=opened))
    for square in opened:
        field.opened.add(square)
    return field


def test_past_the_work_limit_it_keeps_what_is_near_stays_sound_and_says_so():
    field = lattice(41)
    odds = work_out_odds(position_of(field.grid, field.tiles, len(field.mines)), near=(39, 39))
    assert not odds.exact
    assert odds.left_out > 0
    assert (39, 39) in {clue.at for clue in odds.clues}
    assert odds.mines <= set(field.mines)
    assert odds.safe.isdisjoint(field.mines)


def test_of_a_huge_field_it_sees_a_part_stays_sound_and_is_never_exact():
    grid = Grid(100_000, 100)
    near = (70_000, 50)
    field = Field(scatter(grid, 1_200_000, Random(1), avoiding=[near, *grid.neighbours(near)]))
    field.open(near)
    position = position_near(near, grid, field.tiles, len(field.mines), grid.area - len(field.opened))
    odds = work_out_odds(position, near)
    assert not odds.exact
    assert odds.mines
    assert all(square in field.mines for square in odds.mines)
    assert not any(square in field.mines for square in odds.safe)
    assert odds.chances[min(position.covered)] == pytest.approx(0.12, abs=0.001)
