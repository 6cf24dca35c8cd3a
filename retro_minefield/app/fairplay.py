"""The one rule for what counts as help: anything that tells the player about the mines of a game in progress.

That is the coach, the odds, undo, resume, Copy Code and Copy Board. It is also a position or a replay from outside,
even when that is opened in the other game or in another window. A helped game enters the history, but no score table
of 1993.
"""

from collections.abc import Sequence
from contextlib import suppress

from retro_minefield.field.entries import Action
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Chord
from retro_minefield.files.errors import FormatError
from retro_minefield.records.gamestore import GameStore
from retro_minefield.records.shown import ShownField, ShownLog
from retro_minefield.records.unfinished import identities_in_play
from retro_minefield.referee.referee import Referee
from retro_minefield.storage.folder import SaveError
from retro_minefield.storage.playerfolder import PlayerFolder

_HELP_REASONS = {
    Action.COACH: "you had help",
    Action.ODDS: "you saw the odds",
    Action.UNDO: "you undid a move",
    Action.RESUME: "it was resumed",
}


class FairPlay:
    """Knows the games of one window, and enters help in each game that a field from outside helps with."""

    def __init__(self, folder: PlayerFolder) -> None:
        self._folder = folder
        self._log = ShownLog(folder.path)
        self._games: list[tuple[Referee, GameStore]] = []

    def watch_over(self, referee: Referee, store: GameStore) -> None:
        self._games.append((referee, store))

    def may_cost_a_score(self, shown: ShownField) -> bool:
        """Tell whether opening this field could keep a game, in this window or in another, off the score tables."""
        if any(map(has_score_at_stake, self._helped_by(shown))):
            return True
        return shown.is_position and self._is_played_elsewhere()

    def count_as_help(self, shown: ShownField) -> None:
        """Enter the help in every game that it concerns. Call this before the field is opened.

        Raise `FormatError` if a game is under way in another window, and that window cannot be told.
        """
        self.follow_other_windows()
        told_others = False
        if self._folder.writes:
            with suppress(SaveError):
                self._log.add(shown)
                told_others = True
        if shown.is_position and not told_others and self._is_played_elsewhere():
            raise FormatError("a game is under way in another window; finish or close that game first")
        self._enter_help([shown, *self._log.take_new()])

    def follow_other_windows(self) -> None:
        """Enter the help that other windows have given. Call this before each move."""
        self._enter_help(self._log.take_new())

    def _enter_help(self, fields: Sequence[ShownField]) -> None:
        for shown in fields:
            for referee in self._helped_by(shown):
                referee.enter(Action.COACH)

    def _helped_by(self, shown: ShownField) -> list[Referee]:
        """A game that cannot score is included too, so that the history does not list it as unhelped."""
        return [
            referee
            for referee, _ in self._games
            if not (referee.is_dealing or referee.game.over or referee.game.helped) and shown.helps_with(referee.record)
        ]

    def _is_played_elsewhere(self) -> bool:
        ours = {identity for _, store in self._games for identity in store.held_identities}
        return bool(identities_in_play(self._folder.path) - ours)


def has_score_at_stake(referee: Referee) -> bool:
    """Tell whether the player's game is still in play, and help would cost it something if it were won.

    A win without help, on a random field, enters a score table of 1993 or else a top ten of the history. The first
    try at a daily field is at stake too.
    """
    game = referee.game
    return referee.record.deal.is_new_to_player and not (game.helped or game.over)


def why_not_scored(record: Record) -> str:
    """Say why a win entered no score table. The words are short enough for Minerva's bar.

    A classic field needs no reason, because its wins have a top ten of their own in the history.
    """
    rules = record.rules
    if rules.classic:
        return ""
    if record.deal.origin is not Origin.CHANCE:
        return "not a random field"
    if record.deal.no_guess:
        return "a no-guess field"
    if record.deal.luck is Luck.FAIR:
        return "a Fair game"
    if not rules.ranked:
        has_modern_marking = rules.won_by_marking and (rules.chords is not Chord.NOTHING or not rules.doubts)
        return "not the 1993 rules" if has_modern_marking or rules.mark_chords else "no table for it"
    for entry in record.entries:
        if entry.action in _HELP_REASONS:
            return _HELP_REASONS[entry.action]
    return "not fast enough"
