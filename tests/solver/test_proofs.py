"""Tests that the prover's proofs are true, are as simple as they can be, and are put into the right words."""

from itertools import combinations

import pytest
from hypothesis import given, settings

from retro_minefield.school.steps import pages_of
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.proofs import ProofKind
from retro_minefield.solver.prover import Prover
from tests.solver.positions import position_in, small_positions


def prover_of(position):
    return Prover(position, work_out_odds(position))


def proves(numbers, square, is_mine, prover):
    """Return True if these numbers and the provably right marks leave the square no choice. Every layout is tried."""
    position = prover.position
    known_mines = position.marks & prover.odds.mines
    around = {at: position.covered.intersection(position.grid.neighbours(at)) for at in numbers}
    undecided = sorted(set().union(*around.values()) - known_mines)
    if square not in undecided:
        return False
    for count in range(len(undecided) + 1):
        for chosen in combinations(undecided, count):
            mines = known_mines.union(chosen)
            fits = all(len(around[at] & mines) == position.numbers[at] for at in numbers)
            if fits and (square in mines) != is_mine:
                return False
    return True


@settings(max_examples=250)
@given(small_positions())
def test_every_proof_holds_and_no_simpler_kind_would_do(position):
    prover = prover_of(position)
    for square in prover.moves() - position.rocks:
        proof = prover.easiest({square}, square)
        is_mine = square in prover.odds.mines
        assert square in proof.squares
        assert proof.safe <= prover.odds.safe
        assert proof.mines <= prover.odds.mines
        if proof.kind is ProofKind.MINE_COUNT:
            assert not proves(list(position.numbers), square, is_mine, prover)
            continue
        assert proves(proof.numbers, square, is_mine, prover)
        # The kinds are numbered in order, so this is none for one number, one for two numbers, and two for a chain.
        simpler_count = proof.kind - ProofKind.ONE_NUMBER
        for numbers in combinations(position.numbers, simpler_count):
            assert not proves(numbers, square, is_mine, prover)


@pytest.mark.parametrize(
    ("picture", "mines", "square", "words"),
    [
        ("#1", 1, (0, 0), "It touches only one covered square. So that square is a mine."),
        ("1X1#", 1, (3, 0), "one marked mine. It needs no more. So the ticked square is safe."),
        ("1X2#", 2, (3, 0), "so it needs one more. It has only one square left. So that square is a mine."),
        ("### 11~", 1, (2, 0), "This 1 needs one mine. So the dotted squares hold one mine."),
        ("#### ~12~", 2, (3, 0), "with the 2. So the dotted squares hold at most one mine."),
        ("#### ~23~ ~X1~", 3, (3, 0), "The 2 touches one marked mine, so it needs one more."),
        ("#1###", 1, (4, 0), "The counter says that one mine is left. The dotted squares hold one mine."),
        ("~1# 13# ###", 3, (2, 2), "squares and one more square together hold two mines."),
        ("#1r", 1, (0, 0), "So we do not count a rock as a covered square."),
        ("r##", 1, (0, 0), "A rock never hides a mine. So the ticked rock is safe."),
    ],
)
def test_each_kind_of_proof_has_its_words(picture, mines, square, words):
    prover = prover_of(position_in(picture, mines))
    proof = prover.easiest({square}, square)
    pages = pages_of([proof], prover.position)
    assert words in " ".join(page.text for page in pages)


def test_the_easiest_move_is_the_simplest_and_then_the_nearest():
    prover = prover_of(position_in("###~~#1~1# 11~~~~~~~~", 3))
    assert prover.easiest(prover.moves(), (0, 0)).squares == {(5, 0)}
    assert prover.easiest(prover.moves(), (9, 0)).squares == {(9, 0)}


@given(small_positions())
def test_all_proofs_cover_every_move_and_are_true(position):
    prover = prover_of(position)
    proofs = list(prover.all_proofs())
    assert set().union(*(proof.squares for proof in proofs)) == prover.moves()
    for proof in proofs:
        assert proof.mines <= prover.odds.mines
        assert proof.safe <= prover.odds.safe


@given(small_positions())
def test_a_lead_up_builds_only_on_checked_marks_and_on_what_it_has_proved(position):
    prover = prover_of(position)
    for square in sorted(prover.moves())[:3]:
        known = position.marks & prover.odds.mines
        for proof in prover.lead_up(square):
            assert proof.known_mines | proof.known_safe <= known
            known |= proof.squares
        assert square in proof.squares
