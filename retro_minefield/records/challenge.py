"""A challenge is a game that one player passes to another. `codes.py` writes it as one line.

It holds what makes two games the same race: the field, how it is won, and where it starts. It does not hold how the
sender likes to click. Chords, `?` marks and what the end of a game shows are each player's own choice.

- **The start.** The mines of a challenge never move away from a first click. So the square that the sender opened
  first is open from the start.
- **Jumping mines.** A challenge has the mines as they lay before any had jumped. They jump again for the receiver, but
  to other squares, because they follow the player's cursor.
- **Fair.** A challenge has the mines as they lay last, and is Fair too. So the receiver is never killed by a guess that
  was needed, and gets other mines only by guessing otherwise than the sender did.
- **The other game.** Both games can be won by either goal, so the sender's goal is kept. A game that cannot show
  hazards or a countdown plays without them. `start_of` has a remark for each of these.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Deal, Origin, Record, Win, mines_without_jumps
from retro_minefield.field.rules import Hazard, Rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.registry import GAMES

_OPENINGS = (Action.OPEN, Action.SAFE_START)
_NOT_LAID_YET = "there is no code yet, because your first click decides where the mines lie"


class RuleSet(Enum):
    """Whose rules decide how a game is won, and how far a blank area opens."""

    MARKING = auto()
    """Minefield's own rules: mark every mine."""
    OPENING = auto()
    """Minerva's own rules: open every safe square."""
    CLASSIC = auto()
    """The rules of other minesweepers: open every safe square, and a blank area stops opening at a flag."""


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """All that is needed to play another player's game."""

    rule_set: RuleSet
    hazards: frozenset[Hazard]
    countdown: int | None
    """The time limit in seconds, or None for no limit."""
    luck: Luck
    mines: SquareSet
    rocks: SquareSet
    unreadable: SquareSet
    """The squares on which the mine detector fails."""
    start: Square | None
    """The safe square that is open from the start, or None if the sender opened none."""
    win: Win | None
    """None unless the sender won."""

    @property
    def grid(self) -> Grid:
        return self.mines.grid


class ChallengeStart(NamedTuple):
    """A challenge, made ready for one of the games."""

    record: Record
    """The game before its first move, for `Referee.begin`."""
    remarks: list[str]
    """Sentences for the player, on what this game leaves out and on a goal that is not the player's usual one."""


def challenge_of(record: Record) -> Challenge:
    """Return the challenge to play this game, which need not be over. Raise `FormatError` if it has no mines yet."""
    game = record.game
    if record.deal.opened is not None:
        raise FormatError("a position has no code, because its mines are not known")
    if game.next_is_sure_to_be_safe and not game.over:
        raise FormatError(_NOT_LAID_YET)
    win = Win(game.time + game.penalty, game.helped) if game.won else None
    return challenge_from(record.rules, record.deal, record.entries, win)


def challenge_from(rules: Rules, deal: Deal, entries: Sequence[Entry], win: Win | None) -> Challenge:
    """Do what `challenge_of` does, from the parts of a record.

    Only two entries matter: the first that opens a square, and the last that brings new mines.
    """
    first_opened = next((entry.square for entry in entries if entry.action in _OPENINGS), None)
    if deal.laid_at_first_click and first_opened is None:
        raise FormatError(_NOT_LAID_YET)
    mines = mines_without_jumps(deal, entries)
    start = deal.start or first_opened
    return Challenge(
        rule_set=_rule_set_of(rules),
        hazards=frozenset(rules.hazards),
        countdown=rules.countdown,
        luck=deal.luck,
        mines=mines,
        rocks=deal.rocks,
        unreadable=deal.unreadable,
        start=None if start is None or start in mines else start,
        win=win,
    )


def _rule_set_of(rules: Rules) -> RuleSet:
    if rules.won_by_marking:
        return RuleSet.MARKING
    return RuleSet.CLASSIC if rules.classic else RuleSet.OPENING


def start_of(challenge: Challenge, own_rules: Rules) -> ChallengeStart:
    """Make a challenge ready to be played. `own_rules` are the receiver's, which give the game and the options."""
    game = GAMES[own_rules.game]
    remarks = []
    if challenge.hazards and not game.has_hazards:
        nothing = SquareSet(challenge.grid)
        challenge = replace(challenge, hazards=frozenset(), rocks=nothing, unreadable=nothing)
        remarks.append(f"{game.title} has no hazards, so they are left out.")
    if challenge.countdown is not None and not game.has_countdown:
        challenge = replace(challenge, countdown=None)
        remarks.append(f"{game.title} has no countdown, so it is left out.")
    rules = rules_for(challenge, own_rules)
    if rules.won_by_marking != own_rules.won_by_marking:
        remarks.append("To win, mark every mine." if rules.won_by_marking else "To win, open every safe square.")

    # The seed follows from the mines, so that the hazards strike at the same times for all who take the challenge.
    seed = zlib.crc32(bytes(challenge.mines))
    return ChallengeStart(Record(rules, _deal_for(challenge), seed), remarks)


def rules_for(challenge: Challenge, own_rules: Rules) -> Rules:
    """Return the rules of a challenge, with the game and the options of `own_rules`."""
    return replace(
        own_rules,
        ranked=False,
        safe_start=False,
        won_by_marking=challenge.rule_set is RuleSet.MARKING,
        classic=challenge.rule_set is RuleSet.CLASSIC,
        countdown=challenge.countdown,
        hazards=tuple(hazard for hazard in Hazard if hazard in challenge.hazards),
    )


def _deal_for(challenge: Challenge) -> Deal:
    """Return the field of a challenge. Its start is left covered if opening it would win the game by itself."""
    deal = Deal(Origin.CODE, challenge.mines, challenge.rocks, challenge.unreadable, challenge.start, challenge.luck)
    deal = deal._replace(to_beat=challenge.win)
    if challenge.rule_set is not RuleSet.MARKING and deal.field().is_cleared:
        return deal._replace(start=None)
    return deal
