"""The rule of a Fair game and the even choice of new mines, checked against a list of every layout."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.chance import pick_weighted
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.fair import fair_layout, must_hold_a_mine
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.sampling import LayoutPool
from tests.brute_force import layouts
from tests.solver.positions import position_in, small_positions

DRAWS_PER_LAYOUT = 30


def fair_layouts(position, opening):
    """Return the layouts that the rule allows after these squares are opened, straight from its definition."""
    every = layouts(position)
    hitting = [mines for mines in every if mines & set(opening)]
    missing = [mines for mines in every if not mines & set(opening)]
    has_safe_square = position.rocks or position.covered.difference(*every)
    if has_safe_square:
        return hitting or missing
    return missing or hitting


def assert_even(draw, expected):
    """Check that `draw` gives just the expected layouts, and that chi-squared is within four standard deviations."""
    counts = Counter(frozenset(draw()) for _ in range(DRAWS_PER_LAYOUT * len(expected)))
    assert set(counts) == set(map(frozenset, expected))
    chi_squared = sum((count - DRAWS_PER_LAYOUT) ** 2 / DRAWS_PER_LAYOUT for count in counts.values())
    freedom = len(expected) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


@settings(max_examples=150)
@given(small_positions(), st.integers())
def test_a_click_or_a_chord_gets_the_outcome_that_the_rule_demands_and_mines_move_only_for_that(position, seed):
    rng = Random(seed)
    every = layouts(position)
    mines = rng.choice(every)
    opening = rng.sample(sorted(position.covered), min(len(position.covered), rng.choice([1, 1, 2, 4])))
    allowed = fair_layouts(position, opening)
    new_mines = fair_layout(position, opening, mines, rng)
    if mines in allowed:
        assert new_mines is None
    else:
        assert new_mines in allowed
    always_hits = all(layout & set(opening) for layout in every)
    assert must_hold_a_mine(opening, position, work_out_odds(position)) == always_hits


@given(small_positions())
def test_a_pool_counts_every_layout(position):
    pool = LayoutPool(position.covered, position.mines, position.clues(), Budget(WORK_LIMIT))
    assert pool.size == len(layouts(position))


@pytest.mark.parametrize(
    ("picture", "mine_count", "opening"),
    [
        pytest.param("#1#1## ######", 3, [(0, 0)], id="forced, with one or two mines beside the numbers"),
        pytest.param("#1#1###1#1# ##~~###~~##", 4, [(5, 0)], id="forced, with two groups that share the mines"),
        pytest.param("1#### 1#2## #####", 3, [(4, 0)], id="needless"),
        pytest.param("1#### 1#2## #####", 3, [(3, 0), (3, 1), (1, 0)], id="a needless chord"),
        pytest.param("#2#1## ######", 4, [(0, 0), (2, 0)], id="a forced chord"),
    ],
)
def test_new_mines_are_chosen_evenly_among_the_layouts_that_fit(picture, mine_count, opening):
    position = position_in(picture, mine_count)
    allowed = fair_layouts(position, opening)
    unfair = next(mines for mines in layouts(position) if mines not in allowed)
    rng = Random(1)
    assert len(allowed) >= 8
    assert_even(lambda: fair_layout(position, opening, unfair, rng), allowed)


def test_weights_too_large_for_a_float_are_picked_in_proportion():
    rng = Random(1)
    weights = {"never": 0, "one": 10**400, "three": 3 * 10**400}
    counts = Counter(pick_weighted(weights, rng) for _ in range(2000))
    assert counts.keys() == {"one", "three"}
    assert counts["one"] == pytest.approx(500, abs=70)
