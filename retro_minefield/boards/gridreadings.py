"""The second step of reading a text: chooses the alphabet that explains every symbol and gives a possible field.

A *reading* is what one alphabet makes of the symbols. If our own alphabet gives a possible field, no other is tried.
The other alphabets are equals, so if two of them give different fields, the text is refused as ambiguous.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from retro_minefield.boards.alphabets import ALPHABETS, LEGEND, OWN_ALPHABET
from retro_minefield.boards.gridfaults import (
    Fault,
    Kind,
    find_fault,
    has_square_out_of_sight,
    has_too_many_marks,
    kind_of,
)
from retro_minefield.boards.grids import BLANK, COVERED, DIGITS, MARKED, MINE, TextGrid
from retro_minefield.boards.spellings import describe_symbol
from retro_minefield.files.errors import FormatError

_NAMES_OF_SIGNS = {MINE: "a mine", COVERED: "covered", MARKED: "marked", BLANK: "safe"}
_MAY_BE_A_BOARD = "'#' is read as covered; if it stands for a mine, play this board with --board"


@dataclass
class _Reading:
    """The field that one alphabet makes of a grid of symbols."""

    symbols: TextGrid
    meanings: dict[str, str]
    """The sign for each symbol."""
    own_meanings: dict[str, str]
    """The signs that our own alphabet has for the same symbols."""
    wanted: Kind | None

    @property
    def is_own(self) -> bool:
        return self.meanings == self.own_meanings

    @cached_property
    def grid(self) -> TextGrid:
        table = str.maketrans(self.meanings)
        return self.symbols._replace(rows=[row.translate(table) for row in self.symbols.rows])

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.grid, self.wanted)

    @cached_property
    def fault(self) -> Fault | None:
        return find_fault(self.grid, self.kind)

    def describe(self, symbol: str) -> str:
        """Return what a symbol stands for, in words."""
        return _NAMES_OF_SIGNS.get(self.meanings[symbol], "a number")


def choose_reading(cuts: list[TextGrid], wanted: Kind | None) -> TextGrid:
    """Return the signs of the cut that is a possible field in some alphabet.

    `cuts` are the ways to cut the symbols out of one text, the likeliest first. Most texts have just one. `wanted` is
    the kind of field that the user asked for, if any.

    A field that is impossible, but is nearest to possible in our own alphabet, is returned all the same. Whoever uses
    it can say more exactly what is wrong.
    """
    readings_of_cuts = [_readings(cut, wanted) for cut in cuts]
    all_readings = [reading for readings in readings_of_cuts for reading in readings]
    if not all_readings:
        raise FormatError(_describe_odd_symbol(cuts[-1]))
    if len(all_readings) == 1 and all_readings[0].is_own:
        return all_readings[0].grid

    likeliest = readings_of_cuts[0]
    if likeliest and likeliest[0].is_own and not likeliest[0].fault:
        return likeliest[0].grid
    # A cut that needs a guess is no likelier than the others, so the one that drops the fewest lines is tried first.
    for readings in sorted(filter(None, readings_of_cuts), key=lambda readings: -readings[0].symbols.height):
        if chosen := _choose_possible(readings, wanted):
            return chosen

    nearest = min(all_readings, key=_squares_from_fault_on)
    if nearest.fault and not nearest.is_own:
        raise FormatError(f"{nearest.fault.message}, if {_describe_guesses(nearest)}")
    return nearest.grid


def _squares_from_fault_on(reading: _Reading) -> int:
    """Return how far a reading is from being possible: the number of squares from its first fault to the end."""
    area = reading.grid.width * reading.grid.height
    return area - reading.fault.good_squares if reading.fault else 0


def _count_symbols(cut: TextGrid) -> Counter[str]:
    text = "".join(cut.rows)
    return Counter({symbol: text.count(symbol) for symbol in sorted(set(text))})


def _readings(cut: TextGrid, wanted: Kind | None) -> list[_Reading]:
    """Return the different readings that explain every symbol, in the order of the alphabets."""
    symbols = _count_symbols(cut)
    own_meanings = OWN_ALPHABET.meanings(symbols)
    different: list[dict[str, str]] = []
    for alphabet in ALPHABETS:
        meanings = alphabet.meanings(symbols)
        if len(meanings) == len(symbols) and meanings not in different:
            different.append(meanings)
    return [_Reading(cut, meanings, own_meanings, wanted) for meanings in different]


def _choose_possible(readings: list[_Reading], wanted: Kind | None) -> TextGrid | None:
    """Return the only possible field among the readings of one cut, or None. Two fields raise `FormatError`."""
    own = next((reading for reading in readings if reading.is_own), None)
    if own and not own.fault:
        return own.grid

    possible = [reading for reading in readings if not reading.fault]
    possible = [reading for reading in possible if reading.kind is wanted] or possible
    possible = [reading for reading in possible if not any(_is_board_in_disguise(reading, other) for other in possible)]
    if len(possible) > 1:
        # A player may mark a wrong square, but that is less likely than another meaning of the symbol.
        possible = [reading for reading in possible if not has_too_many_marks(reading.grid)] or possible
    if not possible:
        return None
    chosen, *rivals = possible
    if rivals:
        raise FormatError(_describe_ambiguity(chosen, rivals[0]))
    if wanted is Kind.POSITION and chosen.kind is Kind.BOARD and own and own.grid.has_any(COVERED):
        # No game shows a text of only `#` and `.`, but it follows our format for the position that was asked for.
        return own.grid._replace(remarks=[*own.grid.remarks, _MAY_BE_A_BOARD])

    remarks = list(chosen.grid.remarks)
    for symbol, own_sign in chosen.own_meanings.items():
        if chosen.meanings[symbol] != own_sign and symbol not in DIGITS:
            remarks.append(f"{describe_symbol(symbol)} is read as {chosen.describe(symbol)}")
    own_fault = own.fault.message if own and own.fault and own.grid.has_any(MINE) else None
    return chosen.grid._replace(remarks=remarks, fault_in_own_alphabet=own_fault)


def _is_board_in_disguise(position: _Reading, board: _Reading) -> bool:
    """Return whether a position is just the board with its mines covered, and leaves the player nothing to find.

    Every board with numbers can be read like that, so such a position is no rival to it.
    """
    covered = [symbol for symbol, sign in position.meanings.items() if sign == COVERED]
    if not covered or any(board.meanings[symbol] != MINE for symbol in covered):
        return False
    return not has_square_out_of_sight(position.grid)


def _describe_guesses(reading: _Reading) -> str:
    """Say what a reading takes the symbols for, where that is not what they are in our own alphabet."""
    guessed = [symbol for symbol, sign in reading.meanings.items() if sign != reading.own_meanings.get(symbol)]
    return " and ".join(f"{describe_symbol(symbol)} is {reading.describe(symbol)}" for symbol in guessed)


def _describe_ambiguity(one: _Reading, other: _Reading) -> str:
    symbol = next(symbol for symbol, sign in one.meanings.items() if sign != other.meanings[symbol])
    choices = f"{one.describe(symbol)} or {other.describe(symbol)}"
    return f"{describe_symbol(symbol)} is ambiguous: it could be {choices}; {LEGEND}"


def _describe_odd_symbol(cut: TextGrid) -> str:
    """Name the first symbol that is missing from the alphabet which explains the most."""
    symbols = _count_symbols(cut)
    explained = max((alphabet.meanings(symbols) for alphabet in ALPHABETS), key=len)
    odd_symbols = symbols.keys() - explained.keys()
    y, row = next((y, row) for y, row in enumerate(cut.rows) if not odd_symbols.isdisjoint(row))
    odd = describe_symbol(min(odd_symbols.intersection(row), key=row.index))
    return f"line {cut.line_numbers[y]}: {odd} is not a square beside the other symbols; {LEGEND}"
