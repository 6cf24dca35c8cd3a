"""Writes random fields in every alphabet with every kind of surroundings, and reads them again."""

from itertools import product
from random import Random

import pytest

from retro_minefield.boards.alphabets import ALPHABETS
from retro_minefield.boards.board import Board, read_board, read_board_or_grid, write_board
from retro_minefield.boards.position import position_from_grid, read_position
from retro_minefield.files.errors import FormatError
from tests.boards.disguises import HANDS, LAYOUTS, WRAPPINGS, can_write, count_around, random_board, random_position

AMBIGUOUS = "ambiguous"


def numbers_are_met(field, signs):
    """Return whether every number is right if just the squares with these signs are mines."""
    squares = [(x, y, sign) for y, row in enumerate(field) for x, sign in enumerate(row)]
    return all(count_around(field, x, y, signs) == int(sign) for x, y, sign in squares if sign.isdigit())


def is_also_ours(hand, field):
    """Return whether a position in another alphabet is, letter for letter, a finished game in our own alphabet."""
    covered = hand.words["#"].upper()
    if covered in ("X", "*"):
        return numbers_are_met(field, "#X")
    return covered in ("-", ".", "") and numbers_are_met(field, "X")


def random_field(random, hand):
    while True:
        board = random_board(random, random.randint(4, 13), random.randint(4, 12))
        if hand.writes_boards:
            return board
        field = random_position(random, board)
        if "#" in "".join(field) and not is_also_ours(hand, field):
            return field


def as_read(hand, field):
    """Return what the reader should make of a field."""
    if not hand.writes_boards:
        return field
    return ["".join("*" if sign == "*" else "." for sign in row) for row in field]


def read_by_command(hand, data):
    return write_board(read_board(data).mines).split() if hand.writes_boards else read_position(data).rows


def read_by_pasting(hand, data):
    found = read_board_or_grid(data)
    return write_board(found.mines).split() if isinstance(found, Board) else position_from_grid(found).rows


def outcome(read, hand, text):
    try:
        return read(hand, text.encode())
    except FormatError as error:
        return AMBIGUOUS if " is ambiguous: " in str(error) else str(error)


def check_every_layout(hand, seed, wrappings):
    random = Random(f"{hand} {seed}")
    results = []
    for layout, wrapping in product(LAYOUTS, wrappings):
        field = random_field(random, hand)
        cells = hand.cells(field)
        if not can_write(hand, layout, cells):
            continue
        text = WRAPPINGS[wrapping](LAYOUTS[layout](cells))
        results.append(outcome(read_by_command, hand, text))
        assert results[-1] in (as_read(hand, field), AMBIGUOUS), text
        # With no command to say which is wanted, a position that leaves nothing to find may be taken for a board.
        if hand.writes_boards or not numbers_are_met(field, "#X"):
            assert outcome(read_by_pasting, hand, text) in (as_read(hand, field), AMBIGUOUS), text
    # A reader must not get by with calling everything ambiguous.
    assert results.count(AMBIGUOUS) < len(results) / 2


def name_of(hand):
    return f"{hand.alphabet} {list(dict.fromkeys(hand.words.values()))}"


def test_every_alphabet_is_written_by_some_hand():
    assert {hand.alphabet for hand in HANDS} == {alphabet.name for alphabet in ALPHABETS}


@pytest.mark.parametrize("hand", HANDS, ids=name_of)
def test_a_field_in_any_layout_comes_back_or_is_called_ambiguous(hand):
    check_every_layout(hand, seed=0, wrappings=["bare"])


@pytest.mark.slow
@pytest.mark.parametrize("hand", HANDS, ids=name_of)
def test_a_field_in_any_layout_and_any_wrapping_comes_back_or_is_called_ambiguous(hand):
    for seed in range(3):
        check_every_layout(hand, seed, WRAPPINGS)
