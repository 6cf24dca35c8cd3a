"""The alphabets in which people write minefields. An alphabet says what each symbol of a text stands for.

One symbol means different things to different people. `X` is a mark to us, a covered square to some, and a safe square
to others. So no symbol has a meaning of its own, and a text is always read in one whole alphabet.
"""

import re
from collections import Counter
from typing import NamedTuple

from retro_minefield.boards.grids import BLACK, BLANK, BLUE, COVERED, DIGITS, MARKED, MINE, WHITE
from retro_minefield.boards.spellings import EMPTY, FALSE, MINUS_ONE, MINUS_TWO, NULL, SEPARATORS, SPACE, TRUE

LEGEND = "use * for a mine, # for covered, X for marked, and . or 0 to 8 for open"


class Alphabet(NamedTuple):
    """An alphabet is a way to write the squares of a field."""

    name: str
    spellings: dict[str, str]
    """The symbols that may stand for each sign. Letters are given as capitals."""
    has_numbers: bool = True
    """If true, the digits from 0 to 8 stand for themselves."""
    may_mix: bool = False
    """If false, a text may use only one of the symbols for each sign. A second symbol must mean something else."""

    def meanings(self, symbols: Counter[str]) -> dict[str, str]:
        """Return the sign for each of the symbols that this alphabet explains. `symbols` counts those of one text."""
        meanings = {digit: digit for digit in DIGITS if self.has_numbers and digit in symbols}
        for sign, spellings in self.spellings.items():
            used = [symbol for symbol in spellings if symbol in symbols]
            if used and not self.may_mix:
                used = [max(used, key=symbols.__getitem__)]
            meanings |= dict.fromkeys(used, sign)
        return meanings


_FLAGS = "F!🚩⚑"
_DASHES = "-_" + EMPTY
_DOTS = ".·"
_BLANKS = _DOTS + _DASHES + SPACE
_OWN_BLANKS = ".-" + EMPTY + SPACE

OWN_ALPHABET = Alphabet(
    "own",
    {MINE: "*M💣💥", COVERED: "#?H", MARKED: "XF🚩", BLANK: _OWN_BLANKS, WHITE: "⬜", BLACK: "⬛", BLUE: "🟦"},
    may_mix=True,
)
ALPHABETS = (
    OWN_ALPHABET,
    # Boards.
    Alphabet("letters", {MINE: "M*", MARKED: "X", BLANK: "EO", "0": "B"}),
    Alphabet("bombs", {MINE: "B@9" + MINUS_ONE, BLANK: "EO" + _BLANKS}),
    Alphabet("safe crosses", {MINE: "M*B", BLANK: "X"}),
    Alphabet("bits", {MINE: "1*MXB9" + MINUS_ONE + TRUE, BLANK: "0" + FALSE}, has_numbers=False),
    Alphabet("hashes", {MINE: "#", BLANK: "."}, has_numbers=False),
    # Positions.
    Alphabet("covers", {COVERED: "#?HX*OU□9" + MINUS_ONE + NULL, MARKED: _FLAGS + MINUS_TWO, BLANK: _BLANKS}),
    Alphabet("blocks", {MINE: "*", COVERED: "■█▓▒░", MARKED: _FLAGS + "X", BLANK: "□" + _BLANKS}),
    Alphabet("dashes", {COVERED: _DASHES, MARKED: _FLAGS + "X", BLANK: _DOTS}),
    Alphabet("dots", {COVERED: _DOTS, MARKED: _FLAGS + "X", BLANK: _DASHES + SPACE}),
    Alphabet("covered letters", {COVERED: "E", MARKED: _FLAGS, BLANK: "B"}),
)

_BETWEEN_SQUARES = " \t" + SEPARATORS


def _anything_outside(*alphabets: Alphabet) -> re.Pattern[str]:
    """Return a pattern for a character that is in none of the alphabets, and does not separate squares."""
    symbols = "".join(spellings for alphabet in alphabets for spellings in alphabet.spellings.values())
    return re.compile(f"[^{re.escape(symbols + symbols.lower() + DIGITS + _BETWEEN_SQUARES)}]")


STRAY = _anything_outside(OWN_ALPHABET)
UNKNOWN = _anything_outside(*ALPHABETS)


def is_all_squares(text: str) -> bool:
    """Return whether the text holds nothing but separators and the symbols of a single alphabet.

    >>> is_all_squares("E, M, E"), is_all_squares("Boom!")
    (True, False)
    """
    if UNKNOWN.search(text):
        return False
    symbols = Counter(set(text.upper()).difference(_BETWEEN_SQUARES))
    return any(len(alphabet.meanings(symbols)) == len(symbols) for alphabet in ALPHABETS)
