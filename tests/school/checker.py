"""Checks the steps of a proof by brute force. It imports nothing from the project, and reads only plain values.

A step is a page (one sentence, and the squares to highlight) together with a fact. A fact says that a group of squares
holds from `least` to `most` mines. It follows by a rule from its premises, which are earlier facts, and from its clues,
which are numbers on the field. A supposed fact holds only under a supposition that the proof goes on to refute.
"""

import re
from collections import Counter
from typing import NamedTuple

MOST_WORDS_IN_A_STEP = 30
NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
COUNT_OF_MINES = (-1, -1)
"""The place of the clue that stands for the field's total of mines, and for no number on the field."""


class Limit(NamedTuple):
    """The claim that `squares` hold from `least` to `most` mines."""

    squares: set
    least: int
    most: int


def possible_counts(group, limits):
    """Return every count of mines that the squares of `group` can hold while all the limits are met.

    Squares that lie in exactly the same sets are interchangeable, so they are filled together, as a box. A state is
    the count of mines laid so far in each set: first the group, and then each limit. After each box, the states that
    can no longer meet every limit are dropped.
    """
    sets = [group, *(limit.squares for limit in limits)]
    box_sizes = Counter()
    for square in set().union(*sets):
        membership = tuple(square in squares for squares in sets)
        box_sizes[membership] += 1

    unfilled = [len(squares) for squares in sets]
    states = {(0,) * len(sets)}
    for membership, size in sorted(box_sizes.items(), reverse=True):
        unfilled = _add_to_members(unfilled, membership, -size)
        filled = {_add_to_members(state, membership, mines) for state in states for mines in range(size + 1)}
        states = {state for state in filled if _can_meet(limits, state[1:], unfilled[1:])}
    return {state[0] for state in states}


def _add_to_members(counts, membership, amount):
    """Return the counts of the sets, with `amount` added for each set that holds the box."""
    return tuple(count + amount if is_member else count for count, is_member in zip(counts, membership, strict=True))


def _can_meet(limits, mines_laid, unfilled):
    """Return True if no limit has too many mines, or too few unfilled squares for the mines that it lacks."""
    return all(
        limit.least - room <= mines <= limit.most
        for limit, mines, room in zip(limits, mines_laid, unfilled, strict=True)
    )


class Checker:
    """Checks the proofs of one game, and takes a square as settled only once it has seen that proved."""

    def __init__(self):
        self.settled = {}
        """The settled squares, each mapped to True if it is a mine and to False if it is safe."""

    def check(self, steps, taken_as_known, position):
        """Assert that each step follows from what came before it, and that its page says what its fact says."""
        known = {square: self.settled[square] for square in taken_as_known}
        told = []
        for (text, highlights), fact in steps:
            assert len(text.split()) <= MOST_WORDS_IN_A_STEP, text
            assert re.fullmatch(r"[A-Z][^.]*\.", text), text

            numbers_read = [clue.at for clue in fact.clues]
            for premise in fact.premises:
                if premise not in told:  # Then it must be a number just as it stands.
                    (clue,) = premise.clues
                    assert _limit_of_fact(premise) == _limit_of_number(clue.at, position, known), text
                    numbers_read.append(clue.at)

            if fact.rule.name == "REFUTE":
                _check_refutation(text, fact)
            elif fact.rule.name != "SUPPOSE":
                _check_deduction(text, fact, [_limit_of_number(at, position, known) for at in numbers_read])
            assert fact.is_supposed == _rests_on_a_supposition(fact)
            assert all(at in highlights for at in numbers_read if at != COUNT_OF_MINES), text
            _check_page(text, fact, highlights)

            told.append(fact)
            settles_its_squares = fact.most == 0 or fact.least == len(fact.squares)
            if settles_its_squares and not fact.is_supposed:
                self.settled |= dict.fromkeys(fact.squares, bool(fact.least))


def _limit_of_fact(fact):
    return Limit(set(fact.squares), fact.least, fact.most)


def _limit_of_number(at, position, known):
    """Return what the number at a square, or the count of mines, says about the squares that are not yet known."""
    if at == COUNT_OF_MINES:
        squares = position.covered
        mines = position.mines
    else:
        x, y = at
        around = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        squares = around & position.covered
        mines = position.numbers[at]
    mines_left = mines - sum(1 for square in squares if known.get(square))
    return Limit(squares - known.keys(), mines_left, mines_left)


def _is_absurd(fact):
    return fact.most < 0 or fact.least > len(fact.squares)


def _rests_on_a_supposition(fact):
    if fact.rule.name == "SUPPOSE":
        return True
    if fact.rule.name == "REFUTE":
        return False
    return any(premise.is_supposed for premise in fact.premises)


def _check_refutation(text, fact):
    """Assert that the fact is the opposite of a supposition about one square, which led to something absurd."""
    (square,) = fact.squares
    supposition, consequence = fact.premises
    assert set(supposition.squares) == {square}
    assert fact.least == 1 - supposition.most
    assert _is_absurd(consequence), text


def _check_deduction(text, fact, limits_of_numbers):
    """Assert that the fact holds in every layout that fits its premises and numbers."""
    limits = [_limit_of_fact(premise) for premise in fact.premises] + limits_of_numbers
    counts = possible_counts(set(fact.squares), limits)
    assert all(fact.least <= count <= fact.most for count in counts), text
    assert counts or fact.is_supposed, text


def _check_page(text, fact, highlights):
    """Assert that the end of the sentence, and the highlights on the fact's squares, say what the fact says."""
    conclusion = text.rpartition(" so ")[2]
    shown = {highlights[square].name for square in fact.squares if square in highlights}
    if _is_absurd(fact):
        assert conclusion.endswith("cannot be."), text
    elif fact.most == 0:
        assert conclusion.endswith("safe."), text
        assert shown == {"SAFE"}, text
    elif fact.least == len(fact.squares):
        assert conclusion.endswith(("a mine.", "are mines.")), text
        assert shown == {"SUPPOSED" if fact.is_supposed else "MINE"}, text
    else:
        assert re.search(rf"(holds?|needs|its) {_amount_in_words(fact)}\b", conclusion), text
        assert shown == {"PART" if "dotted" in conclusion else "REST"}, text


def _amount_in_words(fact):
    """Return how many mines the fact speaks of, such as "two" or "at least one"."""
    count = fact.least or fact.most
    word = NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)
    if fact.least == fact.most:
        return word
    if fact.least:
        return f"at least {word}"
    return f"at most {word}"
