"""The state of a game, and how the rules let it change.

A game changes only by applying an `Entry`: one timed event of its record, such as opening a square. Applying the same
entries to the same field always gives the same game, which is how replays, undo and resuming work.

A "doubt" is a `?` mark. A "rock" is a covered square that is visibly safe. A "chord" is a click on an open number that
opens or flags all its covered neighbours at once. A "tile" is what a square shows.
"""

import copy
import itertools
from enum import Enum, auto

from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import HELP, MAY_LAY_MINES, MOVES, PLAYERS_MOVES, Action, Entry
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.grid import Square
from retro_minefield.field.rules import Chord, Hazard, Rules
from retro_minefield.field.squareset import SquareSet

_SQUARES_PER_HINT_SECOND = 10
_ACTIONS_THAT_CHANGE_TILES = PLAYERS_MOVES | {Action.MOVE_MINE, Action.TIME_UP}

_revisions = itertools.count()
"""The source of `Game.revision`. All games share it, so no number is given out twice."""


class Outcome(Enum):
    WON = auto()
    LOST = auto()


class ImpossibleEntryError(ValueError):
    """An entry cannot have happened at this point of the game. The message says why."""


class Game:
    """A field under a set of rules, as it stands after some entries. Use `apply` to change it."""

    def __init__(self, rules: Rules, field: Field) -> None:
        self.rules = rules
        self.field = field
        self.grid = field.grid
        self.outcome: Outcome | None = None
        """How the game ended, or None while it goes on."""
        self.fatal: Square | None = None
        """The mine that the player stepped on, if any."""
        self.time = 0
        """The time of the last entry, in milliseconds on the game's clock."""
        self.moves = 0
        self.clicks = 0
        """The number of the player's clicks, including those that changed nothing."""
        self.penalty = 0
        """The milliseconds that hints have added to the player's time."""
        self.helped = False
        """True once the player has taken help that keeps the game off the score tables."""
        self.revision = next(_revisions)
        """A number that changes whenever a square does. No other state of any game has it, so it can key a cache."""

    def copy(self) -> "Game":
        """Return a copy that can be played on separately."""
        duplicate = copy.copy(self)
        duplicate.field = self.field.copy()
        return duplicate

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def mines_left(self) -> int:
        """The number on the mine counter: the mines less the marks, right or wrong. It can be negative."""
        if self.won:
            return 0
        marks = len(self.field.flags)
        if self.rules.won_by_marking:
            marks += len(self.field.doubts)
        return len(self.field.mines) - marks

    @property
    def safe_squares_left(self) -> int:
        return self.grid.area - len(self.field.mines) - len(self.field.opened)

    @property
    def hint_seconds(self) -> int:
        """The penalty for one hint, in seconds."""
        return self.grid.area // _SQUARES_PER_HINT_SECOND

    @property
    def next_is_sure_to_be_safe(self) -> bool:
        """True if nothing is open yet, and the rules move a mine away from the first square that is opened."""
        return self.rules.safe_start and not self.field.opened

    def can_open(self, square: Square) -> bool:
        """Return whether the game is still going and the square is covered, with no mark that protects it."""
        field = self.field
        if self.over or square in field.flags or square in field.opened:
            return False
        protected_by_doubt = self.rules.won_by_marking and square in field.doubts
        return not protected_by_doubt

    def marking_action(self, square: Square) -> Action | None:
        """Return what a marking click on the square would do, or None if the square cannot be marked."""
        if square in self.field.opened or square in self.field.rocks:
            return None
        # A `?` can still be taken off after the player has turned that option off.
        if self.rules.doubts or square in self.field.doubts:
            return Action.MARK
        return Action.FLAG

    def chord_action(self, square: Square, allowed: Chord) -> Action | None:
        """Return what a chord on the square would do, or None if it would do nothing.

        A chord opens the neighbours when the number already has all its flags. If `allowed` permits, it flags them
        when the number needs every one of them to be a mine.
        """
        field = self.field
        if allowed is Chord.NOTHING:
            return None
        shows_number = square in field.opened and square not in field.rocks and square not in field.unreadable
        if not shows_number:
            return None
        targets = self.chord_targets(square)
        if not targets:
            return None

        flagged = [neighbour for neighbour in self.grid.neighbours(square) if neighbour in field.flags]
        unflagged_mines = field.number(square) - len(flagged)
        if unflagged_mines == 0:
            return Action.OPEN_AROUND
        if unflagged_mines == len(targets) and allowed is Chord.OPEN_OR_FLAG:
            return Action.FLAG_AROUND
        return None

    def chord_targets(self, square: Square) -> list[Square]:
        """Return the neighbours that a chord on the square acts on: those that can be opened, except for rocks."""
        neighbours = self.grid.neighbours(square)
        return [neighbour for neighbour in neighbours if self.can_open(neighbour) and neighbour not in self.field.rocks]

    def apply(self, entry: Entry) -> None:
        """Advance the game by one entry.

        Raises `ImpossibleEntryError`, and changes nothing, if the entry cannot happen at this point.
        """
        self._check_possible(entry)
        self.time = entry.time
        self._update_counters(entry.action)
        if entry.mines is not None:
            self.field.mines = entry.mines.copy()
        if entry.action is Action.HINT_FOUND:
            self.field.hinted.add(entry.square)
        if entry.action in _ACTIONS_THAT_CHANGE_TILES:
            self._change_field(entry)
            if self.outcome is None and self._is_won():
                self.outcome = Outcome.WON
            self.revision = next(_revisions)

    def tiles(self, x: int, rows: range) -> list[int]:
        """Return what each square in these rows of column `x` shows, including what the end of the game uncovers."""
        tiles = self.field.tiles(x, rows)
        if not self.over:
            return tiles

        mine_bits = self.field.mines.column(x)
        numbers = self.field.numbers(x, rows)
        final_tiles: list[int] = []
        for y, tile, number in zip(rows, tiles, numbers, strict=True):
            if (x, y) == self.fatal:
                final_tiles.append(Tile.FATAL)
            else:
                has_mine = bool((mine_bits >> y) & 1)
                final_tiles.append(self._final_tile(tile, number, has_mine=has_mine))
        return final_tiles

    def tile(self, square: Square) -> int:
        """Return what one square shows: its number, or a `Tile`."""
        x, y = square
        return self.tiles(x, range(y, y + 1))[0]

    def _final_tile(self, tile: int, number: int, *, has_mine: bool) -> int:
        """Return what a square that showed `tile` during play shows once the game is over."""
        if tile == Tile.FLAG:
            return tile if has_mine else Tile.WRONG_FLAG
        if has_mine:
            return Tile.FLAG if self.won else Tile.MINE
        if self.rules.reveals_all and tile in (Tile.COVERED, Tile.DOUBT, Tile.ROCK):
            return number
        return tile

    def _check_possible(self, entry: Entry) -> None:
        if self.over:
            raise ImpossibleEntryError("the game is already over")
        if entry.time < self.time:
            raise ImpossibleEntryError("its time is before that of the entry above")
        if not (self.grid.holds(entry.square) and self.grid.holds(entry.target)):
            raise ImpossibleEntryError(f"its square lies outside the field of {self.grid}")
        if not self._allows(entry):
            raise ImpossibleEntryError("the rules do not allow it at that point")
        if entry.mines is not None and not (entry.action in MAY_LAY_MINES and self.field.could_have(entry.mines)):
            raise ImpossibleEntryError("its mines do not fit what the field has shown")

    def _allows(self, entry: Entry) -> bool:
        """Return whether the rules allow the entry at this point.

        The options that a player can change during a game (chords, `?` marks and the safe start) are deliberately not
        checked. A record keeps only their latest values, and an entry made under earlier values must still replay.
        """
        time, action, square, target, _ = entry
        field = self.field
        if self.rules.countdown is not None:
            deadline = self.rules.countdown * SECOND
            if time >= deadline:
                return action is Action.TIME_UP and time == deadline

        match action:
            case Action.OPEN:
                return self.can_open(square)
            case Action.SAFE_START:
                return not field.opened and self.can_open(square) and self._mine_can_move(square, target)
            case Action.OPEN_AROUND | Action.FLAG_AROUND:
                return self.chord_action(square, Chord.OPEN_OR_FLAG) is action
            case Action.MARK:
                return self.marking_action(square) is not None
            case Action.FLAG:
                return self.marking_action(square) is not None and square not in field.doubts
            case Action.MOVE_MINE:
                return Hazard.JUMPING_MINES in self.rules.hazards and self._mine_can_move(square, target)
            case Action.TELEPORT:
                return Hazard.TELEPORT in self.rules.hazards
            case Action.HINT_FOUND:
                return square not in field.mines
            case Action.HALF_CHORD:
                return self.clicks > 0
            case Action.TIME_UP:
                return False  # There is no countdown, or it has not run out.
            case _:
                return True

    def _mine_can_move(self, source: Square, target: Square) -> bool:
        field = self.field
        target_is_taken = target in field.mines or target in field.opened or target in field.rocks
        return source in field.mines and not target_is_taken

    def _update_counters(self, action: Action) -> None:
        if action in MOVES:
            self.moves += 1

        if action in PLAYERS_MOVES or action is Action.IDLE_CLICK:
            self.clicks += 1
        elif action is Action.HALF_CHORD:
            self.clicks -= 1
        elif action is Action.HINT:
            self.penalty += self.hint_seconds * SECOND
        elif action in HELP:
            self.helped = True

    def _change_field(self, entry: Entry) -> None:
        """Carry out an entry that the rules allow. This is also where a game is lost."""
        field = self.field
        square = entry.square
        match entry.action:
            case Action.OPEN:
                self._open([square])
            case Action.SAFE_START:
                field.move_mine(square, entry.target)
                field.hinted.discard(entry.target)
                self._open([square])
            case Action.OPEN_AROUND:
                self._open(self.chord_targets(square))
            case Action.MARK:
                field.cycle_mark(square)
            case Action.FLAG:
                field.toggle_flag(square)
            case Action.FLAG_AROUND:
                for neighbour in self.chord_targets(square):
                    field.doubts.discard(neighbour)
                    field.flags.add(neighbour)
            case Action.MOVE_MINE:
                field.move_mine(square, entry.target)
                field.hinted = SquareSet(self.grid)
            case Action.TIME_UP:
                self.outcome = Outcome.LOST

    def _open(self, squares: list[Square]) -> None:
        """Open the squares, or lose the game if any of them has a mine.

        After a loss none of them is opened, so the field shows what the player saw when choosing the move.
        """
        for square in squares:
            if square in self.field.mines:
                self.fatal = square
                self.outcome = Outcome.LOST
                return
        for square in squares:
            self.field.open(square, sparing_doubts=self.rules.won_by_marking, stopping_at_flags=self.rules.classic)

    def _is_won(self) -> bool:
        if self.rules.won_by_marking:
            return not self.field.doubts and self.field.flags == self.field.mines
        return self.safe_squares_left == 0
