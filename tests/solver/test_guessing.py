"""Tests of the solver's choice of a guess, against perfect play found by brute force.

A layout is a set of mines that fits the position. Perfect play is the play that wins the most layouts.
"""

from collections import defaultdict
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.work import finish
from retro_minefield.school.guesses import explain_guess
from retro_minefield.solver import guessing
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.guessing import Reason, best_guess, choose_guess
from retro_minefield.solver.layouts import layouts as listed_layouts
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from retro_minefield.solver.prospects import Prospects
from tests.brute_force import layouts
from tests.solver.positions import MOST_COVERED, position_in, small_positions
from tools.bench.guesses import GUESSERS, winners


def split_by_number(square, neighbours, possible):
    """Group the layouts in which a square is safe by the number that it would show, from the lowest number up."""
    by_number = defaultdict(set)
    for layout in possible:
        if square not in layout:
            number = len(layout.intersection(neighbours))
            by_number[number].add(frozenset(layout))
    return [frozenset(by_number[number]) for number in sorted(by_number)]


def wins_by_trying_everything(position):
    """Return, for each covered square, how many layouts are won by opening it first. The only short cut is a cache."""
    neighbours = {square: set(position.grid.neighbours(square)) for square in position.covered}

    @cache
    def most_wins(possible):
        if len(possible) == 1:
            return 1
        splits = [split_by_number(square, neighbours[square], possible) for square in neighbours]
        # A square that is always safe and always shows the same number changes nothing, and would recurse for ever.
        return max(total_wins(groups) for groups in splits if groups != [possible])

    def total_wins(groups):
        return sum(most_wins(group) for group in groups)

    every_layout = layouts(position)
    return {square: total_wins(split_by_number(square, neighbours[square], every_layout)) for square in neighbours}


def stuck_positions(count):
    """Yield small positions in which no square is sure to be safe, each with its odds."""
    rng = Random(1)
    while count:
        grid = rng.choice([Grid(4, 3), Grid(4, 4), Grid(6, 2), Grid(5, 3)])
        field = Field(scatter(grid, rng.randint(2, 4), rng))
        for square in rng.sample(list(~field.mines), rng.randint(1, 6)):
            field.open(square)
        position = position_of(grid, field.tiles, len(field.mines))
        odds = work_out_odds(position)
        has_few_layouts = 1 < odds.layout_count <= guessing.PERFECT_LAYOUTS
        if not odds.safe and has_few_layouts and len(position.covered) <= MOST_COVERED:
            count -= 1
            yield position, odds


def checked_advice(position, odds):
    """Assert that the solver's guess is perfect play, and return the guess."""
    wins = wins_by_trying_everything(position)
    guess = best_guess(position, odds, CORNER)
    assert wins[guess.square] == guess.wins == max(wins.values())
    return guess


def test_the_advice_is_perfect_play_in_a_few_positions():
    for position, odds in stuck_positions(15):
        checked_advice(position, odds)


@pytest.mark.slow
def test_with_at_most_256_layouts_the_advice_is_perfect_play():
    not_the_safest = 0
    most_layouts = 0
    for position, odds in stuck_positions(150):
        guess = checked_advice(position, odds)
        if guess.wins > guess.safest_wins:
            not_the_safest += 1
        most_layouts = max(most_layouts, odds.layout_count)
    assert not_the_safest
    assert most_layouts > 128


@settings(max_examples=100)
@given(small_positions())
def test_the_listed_layouts_are_those_of_brute_force(position):
    assert sorted(map(sorted, listed_layouts(position))) == sorted(map(sorted, layouts(position)))


def test_looking_ahead_gives_the_odds_that_each_number_would_bring_and_calls_no_telling_square_dead():
    for position, odds in stuck_positions(40):
        prospects = Prospects(position, odds, Budget(100 * WORK_LIMIT))
        possible = layouts(position)
        for square in prospects.unknown:
            groups = split_by_number(square, position.grid.neighbours(square), possible)
            # A dead square is one whose number would tell nothing, because only one number is possible.
            assert len(groups) == 1 or not prospects.is_dead(square)
            for outcome, group in zip(prospects.outcomes(square), groups, strict=True):
                assert outcome.share == len(group) / len(possible)
                chances = {member: chance for chance, box in outcome.chances for member in box}
                for unknown in prospects.unknown - {square}:
                    with_a_mine = sum(1 for layout in group if unknown in layout)
                    assert chances.get(unknown, outcome.chance_elsewhere) == with_a_mine / len(group)


def test_a_fifty_fifty_taken_first_is_never_worse_than_perfect_play():
    taken = 0
    for position, odds in stuck_positions(150):
        guess = finish(choose_guess(position, odds, CORNER, [guessing.fifty_fifty_first]))
        if guess.reason is not Reason.SAFEST:
            wins = wins_by_trying_everything(position)
            assert wins[guess.square] == max(wins.values())
            taken += 1
    assert taken > 10


@pytest.mark.parametrize(
    ("picture", "mines", "words"),
    [
        ("#11# #### 1###", 3, "9 ways, and this guess can win in 7 of them. The safest square wins in only 6."),
        ("##X2~##### 13X2~##### .111~#####", 7, "Its chance is 50/50, so guess now."),
        ("1####### ######## ######## ########", 6, "No square is safer."),
    ],
)
def test_a_guess_comes_with_its_reason(picture, mines, words):
    position = position_in(picture, mines)
    odds = work_out_odds(position)
    assert words in explain_guess(best_guess(position, odds, CORNER), odds)


@pytest.mark.slow
def test_the_coach_wins_at_least_a_quarter_of_expert_games():
    only_the_coach = {"the coach": GUESSERS["the coach"]}
    games_won = sum(len(winners(only_the_coach, seed)) for seed in range(60))
    assert games_won >= 15
