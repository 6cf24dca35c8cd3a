"""One game as a value: its rules, its deal, and all that happened. Everything else about it follows from those."""

import copy
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER
from retro_minefield.field.rules import Rules
from retro_minefield.field.squareset import SquareSet

STEPS_IN_A_SQUARE = 16
"""The pointer's place is kept in these, so that it means the same at every size of square."""
SAMPLE_TIME = 50
MOST_SAMPLES = 200_000
_FIRST_SPACING, _MOST_CHECKPOINTS = 16, 64


class Origin(Enum):
    CHANCE = auto()
    SEED = auto()
    FILE = auto()
    PLAYED_BEFORE = auto()


class Deal(NamedTuple):
    origin: Origin
    mines: SquareSet
    rocks: SquareSet
    unreadable: SquareSet
    """Where the detector fails."""
    corner_open: bool = False
    no_guess: bool = False

    @property
    def mines_may_move(self) -> bool:
        """For a safe start. A field that is known, or proven to need no guess, must stay as it is."""
        return self.origin in (Origin.CHANCE, Origin.SEED) and not self.no_guess

    def field(self) -> Field:
        """As it lies before the first move."""
        laid = Field(self.mines)
        laid.rocks, laid.unreadable = self.rocks, self.unreadable
        if self.corner_open:
            laid.open(CORNER)
        return laid


class Sample(NamedTuple):
    """Where the pointer was, from the field's upper left."""

    time: int
    x: int
    y: int


class Extent(NamedTuple):
    """How far a record has got."""

    entries: int = 0
    samples: int = 0
    clock: int = 0


@dataclass
class Record:
    rules: Rules
    deal: Deal
    seed: int
    """Of every chance after the deal: see `chance`."""
    started: int = 0
    """When the first move was made, in seconds since 1970."""
    clock: int = field(default=0, init=False)
    """How far the game's clock has run."""
    entries: list[Entry] = field(default_factory=list, init=False)
    path: list[Sample] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.rules = replace(self.rules, safe_start=self.rules.safe_start and self.deal.mines_may_move)
        self.game = Game(self.rules, self.deal.field())
        """After the last entry."""
        # A copy shares all but a short list with its original, and there are never many.
        self._checkpoints, self._spacing = [self.game.copy()], _FIRST_SPACING

    @property
    def scorable(self) -> bool:
        """Whether a win may enter a score table of 1993."""
        unknown = self.deal.origin is Origin.CHANCE and not self.deal.no_guess
        return self.rules.ranked and unknown and not self.game.helped

    @property
    def extent(self) -> Extent:
        return Extent(len(self.entries), len(self.path), self.clock)

    def add(self, entry: Entry) -> None:
        """Raises `ImpossibleEntryError`."""
        self.game.apply(entry)
        self.entries.append(entry)
        self.clock = entry.time if self.game.over else max(self.clock, entry.time)
        if len(self.entries) % self._spacing == 0:
            self._checkpoints.append(self.game.copy())
            if len(self._checkpoints) > _MOST_CHECKPOINTS:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing

    def add_sample(self, sample: Sample) -> None:
        """Unless it comes too soon after the last."""
        if len(self.path) < MOST_SAMPLES and (not self.path or sample.time >= self.path[-1].time + SAMPLE_TIME):
            self.path.append(sample)

    def game_after(self, count: int) -> Game:
        """After that many entries."""
        index = count // self._spacing
        game = self._checkpoints[index].copy()
        game.rules = self.rules
        for entry in self.entries[index * self._spacing : count]:
            game.apply(entry)
        return game

    def cut(self, count: int, time: int) -> "Record":
        """Another record, with only the first `count` entries, whose clock stands at `time`."""
        shorter = copy.copy(self)
        shorter.entries, shorter.game, shorter.clock = self.entries[:count], self.game_after(count), time
        shorter.path = [sample for sample in self.path if sample.time <= time]
        shorter._checkpoints = self._checkpoints[: count // self._spacing + 1]
        return shorter

    def change_options(self, options: Rules) -> None:
        """Takes over those of the rules that a player may change during a game."""
        rules = self.rules
        self.rules = self.game.rules = replace(
            rules,
            ranked=options.ranked and (rules.ranked or not self.started),
            doubts=options.doubts,
            chords=options.chords,
            click_chords=options.click_chords,
            safe_start=options.safe_start and self.deal.mines_may_move,
        )

    def chance(self, purpose: Action) -> Random:
        """The dice for the next entry of that kind. They follow from the record, and so does when a hazard is due."""
        return Random(f"{self.seed} {purpose.name} {sum(entry.action is purpose for entry in self.entries)}")

    def deal_to_play_again(self) -> Deal:
        """With the mine that a safe start moved in its new place."""
        mines = self.deal.mines.copy()
        for _, _, source, target in (entry for entry in self.entries if entry.action is Action.SAFE_START):
            if source in mines and target not in mines:  # Unless mines had jumped by then.
                mines.discard(source)
                mines.add(target)
        return self.deal._replace(origin=Origin.PLAYED_BEFORE, mines=mines)
