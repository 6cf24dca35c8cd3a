"""Checks the steps of a proof by brute force. It imports nothing from the project, and reads only plain values.

A step is a page (a short text, and the squares to highlight) together with a fact. A fact says that a group of squares
holds from `least` to `most` mines. It follows by a rule from its premises, which are earlier facts, and from its clues,
which are numbers on the field. A supposed fact holds only under a supposition that the proof goes on to refute.
"""

import re
from collections import Counter
from typing import NamedTuple

MOST_WORDS_IN_A_STEP = 55
MOST_WORDS_IN_A_SENTENCE = 22
NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
SIGNS_OF_WORDS = {
    "dotted square(s?)": ["PART"],
    "striped square(s?)": ["REST"],
    r"ticked square(s?)\b(?! in dashes)": ["SAFE"],
    "ticked square(s?) in dashes": ["SUPPOSED_SAFE"],
    "the square(s?) in dashes": ["SUPPOSED", "SUPPOSED_SAFE"],
    "crossed-out mark(s?)": ["WRONG_MARK"],
}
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
            check_wording(text)

            numbers_read = [clue.at for clue in fact.clues]
            for premise in fact.premises:
                if premise not in told:  # Then it must be a number just as it stands.
                    (clue,) = premise.clues
                    assert _limit_of_fact(premise) == _limit_of_number(clue.at, position, known), text
                    numbers_read.append(clue.at)

            for clue in _clues_read(fact):
                drawn_need = getattr(highlights[clue.at], "needs", position.numbers[clue.at])
                # A number that needs nothing is drawn as it is, because a small 1>0 reads as ten.
                assert drawn_need == (clue.need if clue.need > 0 else position.numbers[clue.at]), text

            if fact.rule.name == "REFUTE":
                _check_refutation(text, fact)
            elif fact.rule.name != "SUPPOSE":
                _check_deduction(text, fact, [_limit_of_number(at, position, known) for at in numbers_read])
            assert fact.is_supposed == _rests_on_a_supposition(fact)
            assert all(at in highlights for at in numbers_read if at != COUNT_OF_MINES), text
            _check_conclusion(text, fact, highlights, position)

            told.append(fact)
            settles_its_squares = fact.most == 0 or fact.least == len(fact.squares)
            if settles_its_squares and not fact.is_supposed:
                self.settled |= dict.fromkeys(fact.squares, bool(fact.least))

            _check_names(text, highlights)
            _check_counts(text, highlights, told)
            _check_numbers(text, highlights, position)
            self._check_verdicts(text, fact, highlights, position)

    def _check_verdicts(self, text, fact, highlights, position):
        """Assert that only what is proved is shown as certain, and that a wrong mark never looks like a mine."""
        for square in _squares_with(highlights, "MINE"):
            assert self.settled[square], text
        for square in _squares_with(highlights, "SAFE", "WRONG_MARK"):
            assert not self.settled[square], text
            assert (square in position.marks) == (_sign(highlights[square]) == "WRONG_MARK"), text
        if _squares_with(highlights, "SUPPOSED", "SUPPOSED_SAFE"):
            assert fact.is_supposed, text
        if _squares_with(highlights, "PART", "REST", "POINTED") & position.marks:
            assert "we ignore" in text, text


def check_wording(text):
    """Assert that a step is a few short sentences."""
    assert re.fullmatch(r"([A-Z][^.]*\. ?)+", text), text
    assert len(text.split()) <= MOST_WORDS_IN_A_STEP, text
    assert all(len(sentence.split()) <= MOST_WORDS_IN_A_SENTENCE for sentence in text.split(".")), text
    assert not re.search(r"\ds\b|\bown\b", text), text


def check_written_counts(page, position):
    """Assert that each count on any page holds in every layout that fits the numbers, and what the page imagines."""
    text, highlights = page
    limits = [_limit_of_number(at, position, {}) for at in position.numbers]
    if position.mines is not None:
        limits.append(_limit_of_number(COUNT_OF_MINES, position, {}))
    limits += [Limit({square}, 1, 1) for square in _squares_with(highlights, "SUPPOSED") | position.marks]
    limits += [Limit({square}, 0, 0) for square in _squares_with(highlights, "SUPPOSED_SAFE")]
    for counted in {highlight for highlight in highlights.values() if hasattr(highlight, "count")}:
        group = {square for square, highlight in highlights.items() if highlight == counted}
        _, least, most = _limit_of_count(counted.count, group)
        assert all(least <= mines <= most for mines in possible_counts(group, limits)), text


def _limit_of_count(count, group):
    least = 0 if count.bound.name == "AT_MOST" else count.mines
    most = len(group) if count.bound.name == "AT_LEAST" else count.mines
    return Limit(group, least, most)


def _clues_read(fact):
    """Return the numbers on the field that a step reads, by itself or through the group that it starts from."""
    readers = [fact, *fact.premises[:1]] if fact.rule.name in ("SHARE", "REST") else [fact]
    return [clue for reader in readers for clue in reader.clues if clue.at != COUNT_OF_MINES]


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


def _sign(highlight):
    """Return the name of a highlight, which may be a group with a count, or a reduced number."""
    if hasattr(highlight, "needs"):
        return "EVIDENCE"
    return getattr(highlight, "group", highlight).name


def _squares_with(highlights, *signs):
    return {square for square, highlight in highlights.items() if _sign(highlight) in signs}


def _check_conclusion(text, fact, highlights, position):
    """Assert that the end of the text, and the highlights on the fact's squares, say what the fact says."""
    conclusion = text.rpartition("So ")[2]
    shown = {_sign(highlights[square]) for square in fact.squares}
    if fact.is_supposed and fact.rule.name != "SUPPOSE":
        assert re.search("[Ii]n that case", text), text
        assert _is_absurd(fact) or "would" in conclusion, text

    if _is_absurd(fact):
        assert text.endswith("too many mines." if fact.most < 0 else "not enough room."), text
    elif fact.most == 0 and fact.is_supposed:
        assert conclusion.endswith("safe."), text
        assert shown == {"SUPPOSED_SAFE"}, text
    elif fact.most == 0:
        assert ("safe." in conclusion) == bool(fact.squares - position.marks), text
        assert ("wrong: remove" in conclusion) == bool(fact.squares & position.marks), text
        assert shown <= {"SAFE", "WRONG_MARK"}, text
    elif fact.least == len(fact.squares):
        assert conclusion.endswith((" a mine.", "are mines.", "be mines.")), text
        assert shown == {"SUPPOSED" if fact.is_supposed else "MINE"}, text
    else:
        assert re.search(rf"holds? {_amount_in_words(fact)} mine", conclusion), text
        assert _squares_with(highlights, "PART" if "dotted" in conclusion else "REST") == fact.squares, text


def _check_names(text, highlights):
    """Assert that every sign which the text names is on the field, on one square or on several as the text says."""
    for words, signs in SIGNS_OF_WORDS.items():
        for plural_ending in re.findall(words, text):
            squares = _squares_with(highlights, *signs)
            assert len(squares) > 1 if plural_ending else len(squares) == 1, text


def _check_counts(text, highlights, told):
    """Assert that each count on the field is a fact that has been told, and is the count that the text gives."""
    for adjective, sign in (("dotted", "PART"), ("striped", "REST")):
        group = _squares_with(highlights, sign)
        written = {getattr(highlights[square], "count", None) for square in group} - {None}
        spoken = re.findall(rf"{adjective} squares? (?:would )?holds? ([\w ]+) mine", text)
        assert len(written) == len(spoken) <= 1, text
        for count, words in zip(written, spoken, strict=True):
            assert _limit_of_count(count, group) in map(_limit_of_fact, told), text
            assert words == f"{count.bound.value} {_in_words(count.mines)}".strip(), text


def _check_numbers(text, highlights, position):
    """Assert that what a number is said or drawn to need is the number, less mines that are shown around it."""
    mines_shown = _squares_with(highlights, "MINE", "SUPPOSED")
    needs = set()
    for x, y in _squares_with(highlights, "EVIDENCE"):
        number = position.numbers[x, y]
        need = getattr(highlights[x, y], "needs", number)
        mines_around = sum(abs(x - column) <= 1 and abs(y - row) <= 1 for column, row in mines_shown)
        assert number - need <= mines_around, text
        needs.add((str(number), _in_words(need)))
    for number_and_need in re.findall(r"(\d) (?:touches [\w ]+, so it )?needs (?!no more)(\w+)", text):
        assert number_and_need in needs, text


def _in_words(count):
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)


def _amount_in_words(fact):
    """Return how many mines the fact speaks of, such as "two" or "at least one"."""
    word = _in_words(fact.least or fact.most)
    if fact.least == fact.most:
        return word
    if fact.least:
        return f"at least {word}"
    return f"at most {word}"
