"""Tests that each step in the explanation of a proof follows from the earlier steps, in a few short sentences."""

from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from retro_minefield.field.chance import scatter
from retro_minefield.field.counts import Bound, Count
from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.highlights import Counted, Highlight, kind_of
from retro_minefield.school.examples import examples
from retro_minefield.school.names import CoordinateNames
from retro_minefield.school.steps import steps_of
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from retro_minefield.solver.proofs import ProofKind
from retro_minefield.solver.prover import Prover
from tests.school.checker import Checker, Limit, check_wording, check_written_counts, possible_counts
from tests.solver.positions import position_in


def positions_from_play(grid, mines, first_seed):
    """Yield a prover for each position of endless games, together with the checker of that game.

    A guess is always lucky, so that games last until the count of mines matters. Three games in four are played with
    flags on the mines that have been proved. One game in three also has two marks that were set at random.
    """
    for seed in count(first_seed):
        rng = Random(seed)
        mark_rng = Random(seed)
        checker = Checker()
        uses_flags = seed % 4 != 0
        field = Field(scatter(grid, mines, rng, avoiding=[CORNER]))
        field.open(CORNER)
        while safe := [square for square in ~field.mines if square not in field.opened]:
            position = position_of(grid, field.tiles, mines)
            if seed % 3 == 0:
                position.marks.update(mark_rng.choices(sorted(position.covered), k=2))
            odds = work_out_odds(position)
            checker.settled = dict.fromkeys(position.marks & odds.mines, True)
            yield Prover(position, odds), checker
            for square in odds.safe or [rng.choice(safe)]:
                field.open(square)
            for square, is_mine in checker.settled.items():
                if is_mine and uses_flags:
                    field.flags.add(square)


def check_every_step(grid, mines, positions, first_seed):
    """Check every proof of so many positions. Return the count of each kind, and how many only tried every layout."""
    kinds = Counter()
    by_brute_force = 0
    for prover, checker in islice(positions_from_play(grid, mines, first_seed), positions):
        position = prover.position
        for proof in prover.all_proofs():
            steps = steps_of(proof, position)
            checker.check(steps, proof.known_mines | proof.known_safe, position)
            for square in proof.squares:
                assert checker.settled[square] == (square in proof.mines)
            if proof.kind > ProofKind.ONE_NUMBER:
                for step in steps_of(proof, position, CoordinateNames()):
                    check_wording(step.page.text)
            kinds[proof.kind] += 1
            if steps[-1].fact.rule.name == "EVERY_LAYOUT":
                by_brute_force += 1
    return kinds, by_brute_force


@pytest.mark.parametrize(("grid", "mines", "positions"), [(Grid(30, 16), 99, 40), (Grid(8, 7), 15, 300)], ids=str)
def test_every_step_follows_and_says_so_in_short_sentences_in_a_few_games(grid, mines, positions):
    kinds, _ = check_every_step(grid, mines, positions, first_seed=0)
    assert kinds[ProofKind.CHAIN] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("grid", "mines", "positions", "first_seed"),
    [(Grid(30, 16), 99, 2000, 0), *((Grid(8, 7), mines, 4500, 1000 * mines) for mines in (11, 13, 15, 17))],
    ids=str,
)
def test_every_step_follows_and_says_so_in_short_sentences_on_20_000_positions(grid, mines, positions, first_seed):
    kinds, by_brute_force = check_every_step(grid, mines, positions, first_seed)
    assert min(kinds[kind] for kind in ProofKind if kind is not ProofKind.ROCK) > 5
    assert by_brute_force <= (kinds[ProofKind.CHAIN] + kinds[ProofKind.MINE_COUNT]) // 50


def test_the_checker_refuses_a_step_that_leaves_out_a_known_mine_or_a_premise():
    position = position_in("###### #2234# #11X2#", 6)
    prover = Prover(position, work_out_odds(position))
    steps = steps_of(prover.easiest(prover.moves(), CORNER), position)
    without_the_known_mine = ({}, steps)
    without_the_third_step = ({(3, 2): True}, steps[:2] + steps[3:])
    for settled, shown in (without_the_known_mine, without_the_third_step):
        checker = Checker()
        checker.settled = settled
        with pytest.raises((AssertionError, ValueError)):
            checker.check(shown, settled, position)


@pytest.mark.parametrize(
    "wrong", [Counted(Highlight.PART, Count(2)), Counted(Highlight.PART, Count(1, Bound.AT_LEAST)), Highlight.PART]
)
def test_the_checker_refuses_a_wrong_or_missing_count(wrong):
    position = position_in("#### #### 1111", 4)
    prover = Prover(position, work_out_odds(position))
    steps = steps_of(prover.easiest(prover.moves(), CORNER), position)
    Checker().check(steps, [], position)
    highlights = steps[0].page.highlights
    highlights |= {square: wrong for square in highlights if kind_of(highlights[square]) is Highlight.PART}
    with pytest.raises(AssertionError):
        Checker().check(steps, [], position)


def test_a_step_shows_the_marked_mine_that_it_takes_off_and_crosses_out_a_wrong_mark():
    position = position_in("1XX# 111#", 1)
    prover = Prover(position, work_out_odds(position))
    (step,) = steps_of(prover.lead_up((2, 0))[-1], position)
    assert step.page.highlights[1, 1] is Highlight.EVIDENCE
    assert step.page.highlights[1, 0] is Highlight.MINE
    assert step.page.highlights[2, 0] is Highlight.WRONG_MARK
    assert step.page.text == (
        "This 1 already touches one marked mine. It needs no more. So the crossed-out mark is wrong: remove it."
    )


@pytest.mark.parametrize("pattern", examples())
def test_every_count_that_an_example_writes_on_the_field_is_true(pattern):
    example = examples()[pattern]
    for page in example.pages():
        check_written_counts(page, example.position)


def test_the_checker_combines_limits_that_overlap():
    limits = [Limit({1, 2}, least=1, most=1), Limit({2, 3}, least=2, most=2)]
    assert possible_counts({1}, limits) == {0}
