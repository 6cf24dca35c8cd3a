"""What the referee reports. The app passes each event to the parts that beep, score and save."""

from typing import NamedTuple

from retro_minefield.field.entries import Entry
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Record


class GameBegan(NamedTuple):
    """A record has become the player's game: a new deal, a resumed game, or a game with moves taken back."""

    record: Record
    is_same_game: bool = False
    """True if this is still the game in progress, with a move taken back."""


class PlayContinued:
    """The game takes moves again, after a pause or after the player looked at something else."""


class GameEnded(NamedTuple):
    """The game has been won or lost."""

    record: Record


class LuckGivenUp(NamedTuple):
    """The field could not be dealt with this luck. The dealer deals ordinary fields from now on."""

    luck: Luck
    reason: str = ""
    """A sentence for the player. It is empty if the player cancelled the search."""


class DealCancelled:
    """The player has cancelled the deal of a huge field. The app must choose another kind of game."""


class MoveLeftToLuck:
    """A move of a Fair game was too hard to judge, so the mines were left where they lay."""


GameEvent = GameBegan | PlayContinued | Entry | GameEnded | MoveLeftToLuck | LuckGivenUp | DealCancelled
"""An `Entry` reports that it has been added to the record."""
