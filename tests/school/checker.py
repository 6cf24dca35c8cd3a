"""Checks the steps of a proof by brute force. It imports nothing from the project, and reads only plain values."""

import re
from collections import Counter

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
COUNT_OF_MINES = (-1, -1)


def possible_counts(group, limits):
    """How many mines a group can hold, under limits that are each (squares, least, most)."""
    sets = [group, *(squares for squares, _, _ in limits)]
    boxes = Counter(tuple(square in squares for squares in sets) for square in set().union(*sets))
    room = [len(squares) for squares in sets]
    states = {(0,) * len(sets)}
    for inside, size in sorted(boxes.items(), reverse=True):
        room = [left - size * holds for left, holds in zip(room, inside, strict=True)]
        filled = {
            tuple(n + mines * holds for n, holds in zip(state, inside, strict=True))
            for state in states
            for mines in range(size + 1)
        }
        states = {
            state
            for state in filled
            if all(
                least - left <= n <= most for n, left, (_, least, most) in zip(state[1:], room[1:], limits, strict=True)
            )
        }
    return {state[0] for state in states}


class Checker:
    """It knows the numbers, and takes a square as settled only once it has seen that proved."""

    def __init__(self):
        self.settled = {}

    def check(self, steps, taken_as_known, numbers, covered, mines):
        def limit(at):
            around = {(at[0] + dx, at[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            squares, count = (covered, mines) if at == COUNT_OF_MINES else (around & covered, numbers[at])
            left = count - sum(known.get(square, 0) for square in squares)
            return squares - known.keys(), left, left

        known, told = {square: self.settled[square] for square in taken_as_known}, []
        for (text, highlights), fact in steps:
            assert len(text.split()) <= 30, text
            assert re.fullmatch(r"[A-Z][^.]*\.", text), text
            premises = [(set(premise.squares), premise.least, premise.most) for premise in fact.premises]
            read = [clue.at for clue in fact.clues]
            for premise, claim in zip(fact.premises, premises, strict=True):
                if premise not in told:  # Then it must be a number just as it stands.
                    (clue,) = premise.clues
                    assert claim == limit(clue.at), text
                    read.append(clue.at)
            if fact.rule.name == "REFUTE":
                (square,), (supposed, _, mined), (group, least, most) = fact.squares, *premises
                assert (supposed, fact.least) == ({square}, 1 - mined)
                assert most < 0 or least > len(group), text
            elif fact.rule.name != "SUPPOSE":
                counts = possible_counts(set(fact.squares), premises + [limit(at) for at in read])
                assert all(fact.least <= count <= fact.most for count in counts), text
                assert counts or fact.is_supposed, text
            assert fact.is_supposed == (
                fact.rule.name == "SUPPOSE"
                or (fact.rule.name != "REFUTE" and any(premise.is_supposed for premise in fact.premises))
            )
            assert all(at in highlights for at in read if at != COUNT_OF_MINES), text
            self._check_words(text, fact, highlights)
            told.append(fact)
            if fact.most == 0 or fact.least == len(fact.squares):
                self.settled |= {} if fact.is_supposed else dict.fromkeys(fact.squares, bool(fact.least))

    def _check_words(self, text, fact, highlights):
        ending, looks = (
            text.rpartition(" so ")[2],
            {highlights[square].name for square in fact.squares if square in highlights},
        )
        if fact.most < 0 or fact.least > len(fact.squares):
            assert ending.endswith("cannot be."), text
        elif fact.most == 0:
            assert (ending.endswith("safe."), looks) == (True, {"SAFE"}), text
        elif fact.least == len(fact.squares):
            assert (ending.endswith(("a mine.", "are mines.")), looks) == (
                True,
                {"SUPPOSED" if fact.is_supposed else "MINE"},
            ), text
        else:
            bound = "" if fact.least == fact.most else "at least " if fact.least else "at most "
            count = fact.least or fact.most
            assert re.search(rf"(holds?|needs|its) {bound}{WORDS[count] if count < len(WORDS) else count}\b", ending), (
                text
            )
            assert looks == {"PART" if "dotted" in ending else "REST"}, text
