from itertools import combinations

import pytest
from hypothesis import given, settings

from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.proofs import Kind, Prover
from retro_minefield.solver.reasons import reason
from tests.solver.positions import position_in, small_positions


def prover_of(position):
    return Prover(position, work_out_odds(position))


def proves(numbers, square, mined, prover):
    """Whether these numbers and the checked marks leave the square no choice, by trying every layout."""
    position, known = prover.position, prover.checked_marks
    around = {at: position.covered.intersection(position.grid.neighbours(at)) for at in numbers}
    free = sorted(set().union(*around.values()) - known)
    fitting = [
        mines
        for count in range(len(free) + 1)
        for mines in map(known.union, combinations(free, count))
        if all(len(around[at] & mines) == position.numbers[at] for at in numbers)
    ]
    return square in free and all((square in mines) == mined for mines in fitting)


@settings(max_examples=250)
@given(small_positions())
def test_every_proof_holds_and_no_simpler_kind_would_do(position):
    prover = prover_of(position)
    for square in prover.moves() - position.rocks:
        proof = prover.prove(square)
        numbers = [clue.at for clue in proof.clues]
        assert square in proof.squares
        assert proof.squares <= (prover.odds.mines if proof.mined else prover.odds.safe)
        assert reason(proof, prover).endswith(".")
        if proof.kind is Kind.MINE_COUNT:
            assert not proves(list(position.numbers), square, proof.mined, prover)
            continue
        assert proves(numbers, square, proof.mined, prover)
        assert proof.kind is {1: Kind.ONE_NUMBER, 2: Kind.TWO_NUMBERS}.get(len(numbers), Kind.CHAIN)
        fewer = combinations(position.numbers, min(len(numbers) - 1, 2))
        assert not any(proves(some, square, proof.mined, prover) for some in fewer)
        assert not any(proves(some, square, proof.mined, prover) for some in combinations(numbers, len(numbers) - 1))


@pytest.mark.parametrize(
    ("picture", "mines", "square", "words"),
    [
        ("#1", 1, (0, 0), "The highlighted 1 touches just one covered square, so it is a mine."),
        ("1X1#", 1, (3, 0), "The highlighted 1 already has its one mine. So its other covered square"),
        ("1X2#", 2, (3, 0), "has one mine already and needs one more. It has just one covered square left"),
        ("### 11~", 1, (2, 0), "The left 1 must have one mine in the two squares that it shares with the right 1."),
        ("#### ~12~", 2, (3, 0), "The 2 needs two mines, but the two squares that it shares with the 1 can hold only"),
        ("1#1#1#", 2, (5, 0), "Suppose that this square were safe. Follow the three numbers from there"),
        ("#1###", 1, (4, 0), "Count the mines: one mine is left to find. The numbers need it"),
        ("#1#1#", 1, (2, 0), "If this square were safe, the numbers could not be met with that many"),
        ("~1# 12# ###", 2, (2, 2), "The other two numbers put two mines beside the 2 between them."),
        ("~1# 13# ###", 3, (2, 2), "The 3 needs three mines. The other two numbers allow only two"),
        ("#1r", 1, (0, 0), "Rocks do not count"),
        ("r##", 1, (0, 0), "No mine ever lies under a rock"),
    ],
)
def test_each_kind_of_proof_has_its_words(picture, mines, square, words):
    prover = prover_of(position_in(picture, mines))
    assert words in reason(prover.prove(square), prover)


def test_the_easiest_move_is_the_simplest_and_then_the_nearest():
    prover = prover_of(position_in("###~~#1~1# 11~~~~~~~~", 3))
    assert prover.easiest(prover.moves(), (0, 0)).squares == {(5, 0)}
    assert prover.easiest(prover.moves(), (9, 0)).squares == {(9, 0)}


@given(small_positions())
def test_all_proofs_cover_every_move_and_are_true(position):
    prover = prover_of(position)
    proofs = list(prover.all_proofs())
    assert set().union(*(proof.squares for proof in proofs)) == prover.moves()
    assert all(proof.squares <= (prover.odds.mines if proof.mined else prover.odds.safe) for proof in proofs)
