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
from tests.solver.positions import position_in, small_positions
from tools.bench.guesses import GUESSERS, winners


def wins_by_trying_everything(position):
    """For each square, how many layouts are won by opening it first. No short cut but remembering."""
    possible = frozenset(map(frozenset, layouts(position)))
    around = {square: set(position.grid.neighbours(square)) for square in position.covered}

    def opening(square, among):
        parts = {}
        for layout in among:
            if square not in layout:
                parts.setdefault(len(layout & around[square]), set()).add(layout)
        return [frozenset(part) for part in parts.values()]

    @cache
    def best(among):
        if len(among) == 1:
            return 1
        moves = [parts for square in around if (parts := opening(square, among)) != [among]]
        return max(sum(map(best, parts)) for parts in moves)

    return {square: sum(map(best, opening(square, possible))) for square in around}


def stuck_positions(count):
    rng = Random(1)
    while count:
        grid = rng.choice([Grid(4, 3), Grid(4, 4), Grid(6, 2), Grid(5, 3)])
        field = Field(scatter(grid, rng.randint(2, 4), rng))
        for square in rng.sample(list(~field.mines), rng.randint(1, 6)):
            field.open(square)
        position = position_of(grid, field.tiles, len(field.mines))
        odds = work_out_odds(position)
        if not odds.safe and 1 < odds.layout_count <= guessing.PERFECT_LAYOUTS and len(position.covered) <= 14:
            count -= 1
            yield position, odds


def checked_advice(position, odds):
    """The solver's guess, once it has been compared with perfect play."""
    wins, guess = wins_by_trying_everything(position), best_guess(position, odds, CORNER)
    assert wins[guess.square] == guess.wins == max(wins.values())
    return guess


def test_the_advice_is_perfect_play_in_a_few_positions():
    for position, odds in stuck_positions(15):
        checked_advice(position, odds)


@pytest.mark.slow
def test_with_at_most_256_layouts_the_advice_is_perfect_play():
    not_the_safest, most_layouts = 0, 0
    for position, odds in stuck_positions(150):
        guess = checked_advice(position, odds)
        not_the_safest += guess.wins > guess.safest_wins
        most_layouts = max(most_layouts, odds.layout_count)
    assert not_the_safest
    assert most_layouts > 128


@settings(max_examples=100)
@given(small_positions())
def test_the_listed_layouts_are_those_of_brute_force(position):
    assert sorted(map(sorted, listed_layouts(position))) == sorted(map(sorted, layouts(position)))


def test_looking_ahead_gives_the_odds_that_each_number_would_bring_and_calls_no_telling_square_dead():
    for position, odds in stuck_positions(40):
        prospects, possible = Prospects(position, odds, Budget(100 * WORK_LIMIT)), layouts(position)
        for square in prospects.unknown:
            by_number = {}
            for layout in possible:
                if square not in layout:
                    by_number.setdefault(len(layout.intersection(position.grid.neighbours(square))), []).append(layout)
            assert len(by_number) == 1 or not prospects.is_dead(square)
            for outcome, (_, some) in zip(prospects.outcomes(square), sorted(by_number.items()), strict=True):
                assert outcome.share == len(some) / len(possible)
                chances = {other: chance for chance, box in outcome.chances for other in box}
                for other in prospects.unknown - {square}:
                    assert chances.get(other, outcome.chance_elsewhere) == sum(other in one for one in some) / len(some)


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
        ("#11# #### 1###", 3, "Not the safest square, but it wins 7 of 9 layouts, and the safest wins 6."),
        ("##X2~##### 13X2~##### .111~#####", 7, "This 50/50 will never be settled, so take it now."),
        ("1####### ######## ######## ########", 6, "No square is safer than this one."),
    ],
)
def test_it_says_why(picture, mines, words):
    position = position_in(picture, mines)
    odds = work_out_odds(position)
    assert words in explain_guess(best_guess(position, odds, CORNER), odds)


@pytest.mark.slow
def test_it_wins_expert_games():
    assert sum(len(winners({"the coach": GUESSERS["the coach"]}, seed)) for seed in range(60)) >= 15
