"""A code is a `Challenge` as one line of text. `docs/files.md` describes the format.

This module turns a challenge into a row of choices. `codenumber.py` packs them into a number, and `codetext.py` writes
that number as a word. Players keep codes, so no choice, order or limit here may change without a new version.

A code of 30x16 must have at most 140 characters, which leaves 645 bits. The densest field with its rocks needs nearly
all of them. So that size costs a single bit, and the detector's failures, which would need 340 bits more, are not
written for it. The reader draws them again, on the same squares for everyone.
"""

from collections.abc import Sequence
from random import Random

from retro_minefield.field.chance import scatter
from retro_minefield.field.clock import SECOND
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Win
from retro_minefield.field.rules import Hazard, standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.records.challenge import Challenge, RuleSet, rules_for
from retro_minefield.records.codenumber import Packer, Unpacker
from retro_minefield.records.codetext import Content, find_word, write_word
from retro_minefield.referee.dealer import GameSpec, why_not
from retro_minefield.registry import DEFAULT_GAME

VERSION = 1
MOST_SQUARES = 5000
MOST_COLUMNS = 256
MOST_ROWS = 100
TIME_LIMIT = 10 * 60 * 60 * SECOND
"""A win that took this long or longer is left out of its code."""

_EXPERT = Grid(30, 16)
_FAILURES_ON_EXPERT = 95
_SQUARES_FOR_A_ROCK = 20

_NO_OR_YES = (False, True)
_COLUMNS = range(1, MOST_COLUMNS + 1)
_ROWS = range(1, MOST_ROWS + 1)
_RULE_SETS = (RuleSet.MARKING, RuleSet.OPENING, RuleSet.CLASSIC)
_LUCKS = (Luck.AS_DEALT, Luck.NO_GUESS, Luck.EASY, Luck.MEDIUM, Luck.HARD, Luck.FAIR)
_HAZARDS = (Hazard.ROCKS, Hazard.DETECTOR, Hazard.TELEPORT, Hazard.JUMPING_MINES)
_COUNTDOWNS = range(1, 10_000)

_IMPOSSIBLE = "the code describes a game that is not possible"


def is_small_enough(grid: Grid) -> bool:
    """Tell whether a field of this size can have a code."""
    return grid.area <= MOST_SQUARES and grid.columns <= MOST_COLUMNS and grid.rows <= MOST_ROWS


def write_code(challenge: Challenge) -> str:
    """Return the code of a challenge. Raise `FormatError` if it cannot have one, such as for its size."""
    if not is_small_enough(challenge.grid):
        raise FormatError(
            f"a field of {challenge.grid} has no code; the limit is {MOST_SQUARES:,} squares, "
            f"in at most {MOST_COLUMNS} columns and {MOST_ROWS} rows"
        )
    packer = Packer()
    try:
        _put_grid(packer, challenge.grid)
        _put_rules(packer, challenge)
        _put_win(packer, challenge.win)
        _put_squares(packer, challenge)
    except ValueError:
        # A replay that was edited by hand can have more rocks, or a longer countdown, than any game deals.
        raise FormatError("this game has no code, because neither game deals such a field") from None
    return write_word(Content(VERSION, packer.number), packer.limit)


def find_code(text: str) -> Challenge | None:
    """Return the challenge whose code stands anywhere in the text, or None if the text holds no code.

    Raise `FormatError` if the code is damaged or of a newer version, or if there are several different codes.
    """
    content = find_word(text)
    if content is None:
        return None
    if content.version > VERSION:
        raise FormatError(f"a newer release wrote the code (format {content.version}; this one reads {VERSION})")
    unpacker = Unpacker(content.number)
    challenge = _take_challenge(unpacker)
    if unpacker.rest or not _can_have_its_luck(challenge):
        raise FormatError(_IMPOSSIBLE)
    return challenge


# Writing


def _put_grid(packer: Packer, grid: Grid) -> None:
    packer.put_choice(grid == _EXPERT, _NO_OR_YES)
    if grid != _EXPERT:
        packer.put_choice(grid.columns, _COLUMNS)
        packer.put_choice(grid.rows, _ROWS)


def _put_rules(packer: Packer, challenge: Challenge) -> None:
    packer.put_choice(challenge.rule_set, _RULE_SETS)
    packer.put_choice(challenge.luck, _LUCKS)
    for hazard in _HAZARDS:
        packer.put_choice(hazard in challenge.hazards, _NO_OR_YES)
    packer.put_choice(challenge.countdown is not None, _NO_OR_YES)
    if challenge.countdown is not None:
        packer.put_choice(challenge.countdown, _COUNTDOWNS)


def _put_win(packer: Packer, win: Win | None) -> None:
    if win is None or win.milliseconds >= TIME_LIMIT:
        packer.put(0, TIME_LIMIT + 1)
    else:
        packer.put(win.milliseconds + 1, TIME_LIMIT + 1)
        packer.put_choice(win.helped, _NO_OR_YES)


def _put_squares(packer: Packer, challenge: Challenge) -> None:
    grid = challenge.grid
    mines = _membership(challenge.mines)
    packer.put_choice(len(challenge.mines), range(1, grid.area))
    packer.put_subset(mines)

    safe_count = grid.area - len(challenge.mines)
    if challenge.start is None:
        packer.put(0, safe_count + 1)
    else:
        x, y = challenge.start
        safe_squares_before = mines[: x * grid.rows + y].count(False)
        packer.put(safe_squares_before + 1, safe_count + 1)

    if Hazard.ROCKS in challenge.hazards:
        rocks = _membership(challenge.rocks)
        packer.put(len(challenge.rocks), _most_rocks(grid, safe_count) + 1)
        packer.put_subset([is_rock for is_rock, is_mine in zip(rocks, mines, strict=True) if not is_mine])
    if Hazard.DETECTOR in challenge.hazards and grid != _EXPERT:
        packer.put(len(challenge.unreadable), grid.area + 1)
        packer.put_subset(_membership(challenge.unreadable))


def _membership(squares: SquareSet) -> list[bool]:
    """Return whether each square of the grid is in the set, column after column."""
    return [digit == "1" for digit in squares.digits().decode()]


def _most_rocks(grid: Grid, safe_count: int) -> int:
    return min(grid.area // _SQUARES_FOR_A_ROCK, safe_count)


# Reading


def _take_challenge(unpacker: Unpacker) -> Challenge:
    grid = _take_grid(unpacker)
    rule_set = unpacker.take_choice(_RULE_SETS)
    luck = unpacker.take_choice(_LUCKS)
    hazards = frozenset(hazard for hazard in _HAZARDS if unpacker.take_choice(_NO_OR_YES))
    has_countdown = unpacker.take_choice(_NO_OR_YES)
    countdown = unpacker.take_choice(_COUNTDOWNS) if has_countdown else None
    win = _take_win(unpacker)

    mine_count = unpacker.take_choice(range(1, grid.area))
    mines = SquareSet(grid, unpacker.take_subset(_all_squares(grid), mine_count))
    safe_squares = list(~mines)
    start = unpacker.take_choice([None, *safe_squares])
    rocks = _take_rocks(unpacker, grid, safe_squares) if Hazard.ROCKS in hazards else SquareSet(grid)
    unreadable = _take_failures(unpacker, mines, start) if Hazard.DETECTOR in hazards else SquareSet(grid)
    return Challenge(
        rule_set=rule_set,
        hazards=hazards,
        countdown=countdown,
        luck=luck,
        mines=mines,
        rocks=rocks,
        unreadable=unreadable,
        start=start,
        win=win,
    )


def _take_grid(unpacker: Unpacker) -> Grid:
    is_expert = unpacker.take_choice(_NO_OR_YES)
    if is_expert:
        return _EXPERT
    columns = unpacker.take_choice(_COLUMNS)
    rows = unpacker.take_choice(_ROWS)
    grid = Grid(columns, rows)
    if grid.area == 1 or not is_small_enough(grid):
        raise FormatError(_IMPOSSIBLE)
    return grid


def _take_win(unpacker: Unpacker) -> Win | None:
    time_plus_one = unpacker.take(TIME_LIMIT + 1)
    if time_plus_one == 0:
        return None
    return Win(time_plus_one - 1, helped=unpacker.take_choice(_NO_OR_YES))


def _take_rocks(unpacker: Unpacker, grid: Grid, safe_squares: Sequence[Square]) -> SquareSet:
    count = unpacker.take(_most_rocks(grid, len(safe_squares)) + 1)
    return SquareSet(grid, unpacker.take_subset(safe_squares, count))


def _take_failures(unpacker: Unpacker, mines: SquareSet, start: Square | None) -> SquareSet:
    """Return the squares on which the detector fails. On 30x16 they are drawn from the mines, away from the start."""
    grid = mines.grid
    if grid == _EXPERT:
        around_start = [start, *grid.neighbours(start)] if start else []
        return scatter(grid, _FAILURES_ON_EXPERT, Random(mines.digits()), avoiding=around_start)
    count = unpacker.take(grid.area + 1)
    return SquareSet(grid, unpacker.take_subset(_all_squares(grid), count))


def _all_squares(grid: Grid) -> list[Square]:
    """Return every square, column after column."""
    return sorted(grid.squares())


def _can_have_its_luck(challenge: Challenge) -> bool:
    """Tell whether the referee could run the game. Only Fair asks more of it than to lay out the field."""
    if challenge.luck is not Luck.FAIR:
        return True
    rules = rules_for(challenge, standard_rules(DEFAULT_GAME.id))
    return not why_not(Luck.FAIR, GameSpec(rules, challenge.grid, len(challenge.mines)))
