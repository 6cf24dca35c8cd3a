"""A game as it stands after some entries of its record."""

import copy
from enum import Enum, auto
from itertools import count

from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import HELP, MOVES, PLAYERS_MOVES, Action, Entry
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.grid import Square
from retro_minefield.field.rules import Chord, Hazard, Rules

_revisions = count()


class Outcome(Enum):
    WON = auto()
    LOST = auto()


class ImpossibleEntryError(ValueError):
    pass


class Game:
    def __init__(self, rules: Rules, field: Field) -> None:
        self.rules, self.field, self.grid = rules, field, field.grid
        self.outcome: Outcome | None = None
        self.fatal: Square | None = None
        self.time = 0
        """Of the last entry."""
        self.moves = self.clicks = self.penalty = 0
        self.helped = False
        self.revision = next(_revisions)
        """Changes whenever a square does. No other state of any game has the same, so it can key a cache."""

    def copy(self) -> "Game":
        twin = copy.copy(self)
        twin.field = self.field.copy()
        return twin

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def mines_left(self) -> int:
        """As the counter shows them."""
        if self.won:
            return 0
        return len(self.field.mines) - len(self.field.flags) - self.rules.won_by_marking * len(self.field.doubts)

    @property
    def safe_squares_left(self) -> int:
        return self.grid.area - len(self.field.mines) - len(self.field.opened)

    @property
    def hint_seconds(self) -> int:
        return self.grid.area // 10

    @property
    def next_is_sure_to_be_safe(self) -> bool:
        return self.rules.safe_start and not self.field.opened

    def can_open(self, square: Square) -> bool:
        field = self.field
        shut = square in field.flags or (self.rules.won_by_marking and square in field.doubts)
        return not (self.over or shut or square in field.opened)

    def marking_action(self, square: Square) -> Action | None:
        if square in self.field.opened or square in self.field.rocks:
            return None
        return Action.MARK if self.rules.doubts or square in self.field.doubts else Action.FLAG

    def chord_action(self, square: Square, allowed: Chord) -> Action | None:
        field = self.field
        if (
            allowed is Chord.NOTHING
            or square not in field.opened
            or square in field.rocks
            or square in field.unreadable
        ):
            return None
        number, reach = field.number(square), self.chord_reach(square)
        flags = sum(neighbour in field.flags for neighbour in self.grid.neighbours(square))
        if reach and number == flags:
            return Action.OPEN_AROUND
        if reach and number == flags + len(reach) and allowed is Chord.OPEN_OR_FLAG:
            return Action.FLAG_AROUND
        return None

    def chord_reach(self, square: Square) -> list[Square]:
        """The neighbours that a chord acts on, which rocks never are."""
        around = self.grid.neighbours(square)
        return [neighbour for neighbour in around if self.can_open(neighbour) and neighbour not in self.field.rocks]

    def apply(self, entry: Entry) -> None:
        """The one way in which a game changes. An impossible entry is refused, and changes nothing."""
        if self.over:
            raise ImpossibleEntryError("the game is already over")
        if entry.time < self.time:
            raise ImpossibleEntryError("its time is before that of the entry above")
        if not (self.grid.holds(entry.square) and self.grid.holds(entry.target)):
            raise ImpossibleEntryError(f"its square lies outside the field of {self.grid}")
        if not self._allows(entry):
            raise ImpossibleEntryError("the rules do not allow it at that point")
        self.time = entry.time
        self.moves += entry.action in MOVES
        self.clicks += entry.action in PLAYERS_MOVES or entry.action is Action.IDLE_CLICK
        self.clicks -= entry.action is Action.HALF_CHORD
        self.helped |= entry.action in HELP
        self.penalty += self.hint_seconds * SECOND * (entry.action is Action.HINT)
        if entry.action in PLAYERS_MOVES or entry.action in (Action.MOVE_MINE, Action.TIME_UP):
            self._change_field(entry)
            self.outcome = self.outcome or (Outcome.WON if self._is_won() else None)
            self.revision = next(_revisions)

    def tiles(self, x: int, rows: range) -> list[int]:
        """What these squares of a column show, with what the end of a game uncovers."""
        tiles = self.field.tiles(x, rows)
        if not self.over:
            return tiles
        mines, numbers = self.field.mines.column(x), self.field.numbers(x, rows)
        return [
            Tile.FATAL if (x, y) == self.fatal else self._uncovered(tile, number, mined=bool(mines >> y & 1))
            for y, tile, number in zip(rows, tiles, numbers, strict=True)
        ]

    def tile(self, square: Square) -> int:
        x, y = square
        return self.tiles(x, range(y, y + 1))[0]

    def _uncovered(self, tile: int, number: int, *, mined: bool) -> int:
        if tile == Tile.FLAG:
            return tile if mined else Tile.WRONG_FLAG
        if mined:
            return Tile.FLAG if self.won else Tile.MINE
        return number if self.rules.reveals_all and tile in (Tile.COVERED, Tile.DOUBT, Tile.ROCK) else tile

    def _allows(self, entry: Entry) -> bool:
        """Options that the player can change during a game, such as chords, are not held against an entry."""
        time, action, square, target = entry
        field, countdown = self.field, self.rules.countdown
        if countdown is not None and time >= countdown * SECOND:
            return action is Action.TIME_UP and time == countdown * SECOND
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
        return action is not Action.TIME_UP

    def _mine_can_move(self, source: Square, target: Square) -> bool:
        field = self.field
        return source in field.mines and not any(target in taken for taken in (field.mines, field.opened, field.rocks))

    def _change_field(self, entry: Entry) -> None:
        field, square = self.field, entry.square
        match entry.action:
            case Action.OPEN:
                self._open([square])
            case Action.SAFE_START:
                field.move_mine(square, entry.target)
                self._open([square])
            case Action.OPEN_AROUND:
                self._open(self.chord_reach(square))
            case Action.MARK:
                field.cycle_mark(square)
            case Action.FLAG:
                (field.flags.discard if square in field.flags else field.flags.add)(square)
            case Action.FLAG_AROUND:
                for neighbour in self.chord_reach(square):
                    field.doubts.discard(neighbour)
                    field.flags.add(neighbour)
            case Action.MOVE_MINE:
                field.move_mine(square, entry.target)
            case Action.TIME_UP:
                self.outcome = Outcome.LOST

    def _open(self, squares: list[Square]) -> None:
        """A mine among them ends the game before any other is opened, so a loss shows what the player saw."""
        self.fatal = next((square for square in squares if square in self.field.mines), None)
        if self.fatal:
            self.outcome = Outcome.LOST
            return
        rules = self.rules
        for square in squares:
            self.field.open(square, sparing_doubts=rules.won_by_marking, stopping_at_flags=rules.classic)

    def _is_won(self) -> bool:
        if self.rules.won_by_marking:
            return not self.field.doubts and self.field.flags == self.field.mines
        return not self.safe_squares_left
