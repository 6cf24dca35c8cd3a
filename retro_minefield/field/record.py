"""The record of one game: its rules, its deal, and everything that happened in it.

The "deal" is the field before the first move. An "entry" is one timed event, such as opening a square. All else about
a game follows from applying the entries to the deal, so saving, replaying, undo and the statistics all use the record.
Times are milliseconds on the game's own clock, unless a docstring says otherwise.
"""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game, ImpossibleEntryError
from retro_minefield.field.grid import Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.rules import Rules
from retro_minefield.field.squareset import SquareSet

STEPS_IN_A_SQUARE = 16
"""The pointer's position is kept in sixteenths of a square, so that it means the same at every size of square."""
SAMPLE_TIME = 50
"""The shortest time between two samples of the pointer's position."""
MOST_SAMPLES = 200_000

_FIRST_CHECKPOINT_SPACING = 16
_MAX_CHECKPOINTS = 64
_NEEDING_REAL_MINES = frozenset({Action.SAFE_START, Action.HINT_FOUND, Action.MOVE_MINE})


class Origin(Enum):
    """Where a deal came from. Saved files hold these names, so they must not change."""

    CHANCE = auto()
    """The deal is random, and the player cannot have seen it before."""
    SEED = auto()
    """The deal follows from a chosen seed, so it can be repeated."""
    FILE = auto()
    PLAYED_BEFORE = auto()
    DAILY = auto()
    """The deal is the field of a date, and the player had not tried it before."""
    CODE = auto()
    """The deal came in a code, from another player who is called the *sender*."""


@dataclass(frozen=True)
class Win:
    """How the sender of a code won. Saved files hold these field names."""

    milliseconds: int
    """The sender's time, with the penalties for hints."""
    helped: bool
    """True if the sender used the coach, the odds, undo or resume."""


class Deal(NamedTuple):
    """What lies on a field before the first move."""

    origin: Origin
    mines: SquareSet
    rocks: SquareSet
    """The squares that the player can see are safe before opening them."""
    unreadable: SquareSet
    """The squares that show no number when they are opened, because the mine detector fails there."""
    start: Square | None = None
    """The square that is already opened when the game starts, if any."""
    luck: Luck = Luck.AS_DEALT
    laid_at_first_click: bool = False
    """True if `mines` only holds the place of the real mines, which come with the first square that is opened."""
    opened: SquareSet | None = None
    """The squares that are open from the start. Only a pasted position has any, and a position is never saved."""
    flags: SquareSet | None = None
    """The squares that are flagged from the start, likewise."""
    day: date | None = None
    """The date whose daily field this is, if it is one."""
    to_beat: Win | None = None
    """The win of the player who sent this field in a code, if that player won."""

    @property
    def is_new_to_player(self) -> bool:
        """True if the player has not met these mines before, as far as the game can know."""
        return self.origin in (Origin.CHANCE, Origin.DAILY)

    @property
    def no_guess(self) -> bool:
        """True if the field is proved to be solvable without a guess."""
        return self.luck.no_guess

    @property
    def mines_may_move(self) -> bool:
        """True if a mine may be moved away from the first square that is opened.

        A field that is already known, or that is proved to need no guess, must stay as it is once it is laid.
        """
        if self.laid_at_first_click:
            return True
        return self.origin in (Origin.CHANCE, Origin.SEED) and not self.no_guess

    def field(self) -> Field:
        """Return a new field, as it lies before the first move."""
        new_field = Field(self.mines)
        new_field.rocks = self.rocks
        new_field.unreadable = self.unreadable
        if self.opened:
            new_field.opened = self.opened.copy()
        if self.flags:
            new_field.flags = self.flags.copy()
        if self.start is not None:
            new_field.open(self.start)
        return new_field


class Sample(NamedTuple):
    """Where the pointer was at one time, from the field's upper left. A square is `STEPS_IN_A_SQUARE` units wide."""

    time: int
    x: int
    y: int


class Extent(NamedTuple):
    """How far a record has got: its counts of entries and samples, and its clock.

    Comparing a record's extent with the extent at the last save tells what is still to be written.
    """

    entries: int = 0
    samples: int = 0
    clock: int = 0


@dataclass
class Record:
    """A game from its deal onwards. It grows by `add`, which also keeps `game`, the present state, up to date.

    To reach an earlier state quickly, the record keeps checkpoints: checkpoint `i` is a copy of the game after
    `i * _checkpoint_spacing` entries. They cost little memory, because a copy of a game shares most of its data with
    the original, and there are never many checkpoints.
    """

    rules: Rules
    deal: Deal
    seed: int
    """The seed of every random event after the deal. See `chance`."""
    started: int = 0
    """The time of the first move in seconds since 1970, or 0 if no move has been made."""
    clock: int = field(default=0, init=False)
    """The time that the game's clock has reached, which may be later than the last entry."""
    entries: list[Entry] = field(default_factory=list, init=False)
    path: list[Sample] = field(default_factory=list, init=False)
    """The path of the pointer, which a replay shows."""

    def __post_init__(self) -> None:
        self.rules = replace(self.rules, safe_start=self.rules.safe_start and self.deal.mines_may_move)
        self.game = Game(self.rules, self.deal.field())
        """The game as it stands after the last entry."""
        self._checkpoints = [self.game.copy()]
        self._checkpoint_spacing = _FIRST_CHECKPOINT_SPACING

    @property
    def scorable(self) -> bool:
        """True if a win may enter a score table of 1993: the rules are ranked, the deal is random, and no help came."""
        dealt_by_pure_chance = self.deal.origin is Origin.CHANCE and self.deal.luck is Luck.AS_DEALT
        return self.rules.ranked and dealt_by_pure_chance and not self.game.helped

    @property
    def awaits_mines(self) -> bool:
        """True until the first click has brought the real mines, on a field that is dealt around that click."""
        return self.deal.laid_at_first_click and not self.game.field.opened

    @property
    def extent(self) -> Extent:
        return Extent(len(self.entries), len(self.path), self.clock)

    def add(self, entry: Entry) -> None:
        """Apply an entry to the game, and append it to the record.

        Raises `ImpossibleEntryError`, and changes nothing, if the entry cannot happen at this point.
        """
        if not self._deal_allows(entry):
            raise ImpossibleEntryError("the way in which the field was dealt does not allow it")
        self.game.apply(entry)
        self.entries.append(entry)
        if self.game.over:
            self.clock = entry.time
        else:
            self.clock = max(self.clock, entry.time)
        if len(self.entries) % self._checkpoint_spacing == 0:
            self._add_checkpoint()

    def _deal_allows(self, entry: Entry) -> bool:
        """Return whether the entry lays the mines only where the deal lets it, and always where the deal needs it."""
        if not self.awaits_mines:
            return entry.mines is None or self.deal.luck is Luck.FAIR
        if entry.action is Action.OPEN:
            return entry.mines is not None and self.game.grid.holds(entry.square) and entry.square not in entry.mines
        return entry.action not in _NEEDING_REAL_MINES

    def _add_checkpoint(self) -> None:
        """Keep a copy of the present game. When there are too many checkpoints, drop every second checkpoint."""
        self._checkpoints.append(self.game.copy())
        if len(self._checkpoints) > _MAX_CHECKPOINTS:
            self._checkpoints = self._checkpoints[::2]
            self._checkpoint_spacing *= 2

    def add_sample(self, sample: Sample) -> None:
        """Append a position to the pointer's path, unless the path is full or the last sample is too recent."""
        if len(self.path) >= MOST_SAMPLES:
            return
        if self.path and sample.time < self.path[-1].time + SAMPLE_TIME:
            return
        self.path.append(sample)

    def game_after(self, count: int) -> Game:
        """Return a new `Game` as it stood after the first `count` entries."""
        checkpoint_index = count // self._checkpoint_spacing
        game = self._checkpoints[checkpoint_index].copy()
        game.rules = self.rules  # The options may have changed since the checkpoint was made.
        already_applied = checkpoint_index * self._checkpoint_spacing
        for entry in self.entries[already_applied:count]:
            game.apply(entry)
        return game

    def cut(self, count: int, time: int) -> "Record":
        """Return a new record that has only the first `count` entries, and whose clock and path end at `time`."""
        shorter = copy.copy(self)
        shorter.entries = self.entries[:count]
        shorter.game = self.game_after(count)
        shorter.clock = time
        shorter.path = [sample for sample in self.path if sample.time <= time]
        last_checkpoint = count // self._checkpoint_spacing
        shorter._checkpoints = self._checkpoints[: last_checkpoint + 1]
        return shorter

    def change_options(self, options: Rules) -> None:
        """Copy from `options` the rules that a player may change during a game.

        This changes the rules without an entry in the record, so the record knows only their latest values. Replaying
        is not affected. These options only decide which entry a click becomes, and that entry is what is recorded.
        `Game._allows` does not check them, and what an entry does to the field does not depend on them.

        A game can stop being ranked at any time, but it can become ranked only before its first move.
        """
        may_be_ranked = self.rules.ranked or not self.started
        self.rules = replace(
            self.rules,
            ranked=options.ranked and may_be_ranked,
            doubts=options.doubts,
            chords=options.chords,
            click_chords=options.click_chords,
            mark_chords=options.mark_chords,
            safe_start=options.safe_start and self.deal.mines_may_move,
        )
        self.game.rules = self.rules

    def chance(self, purpose: Action) -> Random:
        """Return the random generator for the next entry whose action is `purpose`.

        The generator depends only on the record's seed and on how many such entries there are so far. So all that is
        drawn from it, such as when a hazard is due, follows from the record, even after an undo or a resume.
        """
        earlier_entries = [entry for entry in self.entries if entry.action is purpose]
        return Random(f"{self.seed} {purpose.name} {len(earlier_entries)}")

    def deal_to_play_again(self) -> Deal:
        """Return this game's deal for another try, on mines that stay where they are.

        Mines that were laid again, or that a safe start moved, keep their last places. A field that was dealt around
        the first click starts with that square open, unless that would leave nothing to do.
        """
        deal = self.deal._replace(origin=Origin.PLAYED_BEFORE, mines=mines_without_jumps(self.deal, self.entries))
        if deal.luck is Luck.FAIR:
            return deal._replace(luck=Luck.AS_DEALT)
        if deal.laid_at_first_click and not self.awaits_mines:
            first_click = next(entry for entry in self.entries if entry.action is Action.OPEN)
            deal = deal._replace(start=first_click.square, laid_at_first_click=False)
            return deal._replace(start=None) if deal.field().is_cleared else deal
        return deal


def mines_without_jumps(deal: Deal, entries: Iterable[Entry]) -> SquareSet:
    """Return the mines as they would lie after these entries if none had jumped."""
    mines = deal.mines.copy()
    for entry in entries:
        if entry.mines is not None:
            mines = entry.mines.copy()
        # If mines had jumped before the safe start, its move may not fit the deal, and is left out.
        elif entry.action is Action.SAFE_START and entry.square in mines and entry.target not in mines:
            mines.discard(entry.square)
            mines.add(entry.target)
    return mines
