"""What must be true of a running game, whatever events it has been sent. Each check raises AssertionError."""

from collections.abc import Iterable
from random import Random

from retro_minefield.field.game import Game, Outcome
from retro_minefield.field.record import Record
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.referee.referee import Referee
from retro_minefield.school.fairloss import is_fair_loss
from retro_minefield.school.review import Review, Verdict
from retro_minefield.screen.program import SEE_THROUGH
from retro_minefield.screen.widgets.tree import WidgetTree

_PIXEL_STEP = 97
"""The distance between the pixels that are checked, for speed. It is prime so as not to follow a column."""
_LARGEST_CHECKED_AREA = 3000
"""The most squares for which the checks that visit every square are fast enough."""
_NUMBERS_TO_CHECK = 5


def check_nothing_is_held(trees: Iterable[WidgetTree]) -> None:
    """Check that no widget behaves as if a mouse button were still down."""
    for tree in trees:
        assert not tree.holding
        assert not any(getattr(control, "pressed", False) for control in tree.controls())


def check_frame(app: Minefield | Minerva, now: int) -> None:
    """Draw a frame. Check that its pens (colour numbers) are in its palette, and that no wake-up is in the past."""
    frame = app.frame()
    wake_time = app.wake_at()
    pens = set(frame.pens.tobytes()[::_PIXEL_STEP])
    if app.shows_screen_behind:
        pens.discard(SEE_THROUGH)
    assert max(pens) < len(frame.palette)
    assert wake_time is None or wake_time >= now


def check_rules(referee: Referee, rng: Random) -> None:
    """Check that no mine has come or gone, and that the game and its clock stop exactly when the rules say so."""
    game = referee.game
    assert len(game.field.mines) == len(referee.record.deal.mines)
    if game.outcome is not Outcome.LOST:
        assert game.over == _is_solved(game)
    if game.over:
        assert not referee.clock.running
    if game.grid.area <= _LARGEST_CHECKED_AREA:
        _check_squares(game, rng)


def check_luck(record: Record) -> None:
    """Check that a finished game with mines laid during play can be saved, and that luck kept its promise."""
    assert read_replay(write_replay(record)) == record
    if record.deal.laid_at_first_click and not record.awaits_mines:
        first_click = next(entry for entry in record.entries if entry.mines)
        assert record.game.field.number(first_click.square) == 0
    if is_fair_loss(record):
        last_judgement = Review(record).finish().judgements[-1]
        assert last_judgement.verdict in (Verdict.NEEDLESS_GUESS, Verdict.BLUNDER)


def _is_solved(game: Game) -> bool:
    field = game.field
    if game.rules.won_by_marking:
        return field.flags == field.mines and not field.doubts
    safe_squares = ~field.mines
    return field.opened == safe_squares


def _check_squares(game: Game, rng: Random) -> None:
    """Check that no square is in two states at once, and that a few open squares show the right number."""
    field = game.field
    mines = set(field.mines)
    opened = set(field.opened)
    flags = set(field.flags)
    doubts = set(field.doubts)  # The squares with a question mark.
    assert opened.isdisjoint(mines | flags | doubts)
    assert flags.isdisjoint(doubts)
    assert mines.isdisjoint(field.rocks)
    for square in rng.sample(sorted(opened), min(len(opened), _NUMBERS_TO_CHECK)):
        if square not in field.unreadable:
            mines_around = mines.intersection(game.grid.neighbours(square))
            assert game.tile(square) == len(mines_around)
