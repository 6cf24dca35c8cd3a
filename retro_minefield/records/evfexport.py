"""Exports one of our games as EVF, the replay format that other minesweepers read.

EVF holds only a mouse that plays by the standard rules, and our games have other rules. So an *imitator* plays a
standard game beside ours, and makes whatever clicks keep its field the same as ours. If our mines were laid again
during the game, it plays on the last ones, which fit everything that was opened before.
"""

from collections.abc import Iterator, Sequence
from heapq import merge

from retro_minefield.boards import evf
from retro_minefield.boards.recording import MOST_EVENTS, SQUARE_PIXELS, MouseAction, MouseEvent, Recording
from retro_minefield.field.clock import seconds_text
from retro_minefield.field.entries import PLAYERS_MOVES, Action, Entry
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Chord, standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.threebv import three_bv
from retro_minefield.files.errors import FormatError
from retro_minefield.records.sharing import mine_map_of

_MOUSE_EVENTS = {
    Action.OPEN: (MouseAction.LEFT_DOWN, MouseAction.LEFT_UP),
    Action.FLAG: (MouseAction.RIGHT_DOWN, MouseAction.RIGHT_UP),
    Action.OPEN_AROUND: (MouseAction.MIDDLE_DOWN, MouseAction.MIDDLE_UP),
}
_LONGEST_TIME = 2**32 - 1


class _Imitator:
    """Plays a standard game on the same mines, and collects the mouse events of its clicks."""

    def __init__(self, mines: SquareSet) -> None:
        self.game = Game(standard_rules(""), Field(mines))
        self.events: list[MouseEvent] = []
        self.start = 0
        """When the first square was opened, by our clock. The standard clock starts then."""
        self.has_flagged = False

    def follow(self, ours: Game, entry: Entry) -> None:
        """Catch up with our game, in which this entry has just been made."""
        if not (ours.field.opened or ours.over):
            return
        standard = self.game.field
        if entry.action is Action.OPEN_AROUND and self.game.chord_action(entry.square, Chord.OPEN):
            self._click(entry.time, Action.OPEN_AROUND, entry.square)
        for square in [*(ours.field.flags - standard.flags), *(standard.flags - ours.field.flags)]:
            if square not in standard.opened:
                self._click(entry.time, Action.FLAG, square)
        # The square that was clicked goes first, because its flood opens most of the others.
        to_open = [entry.square] if entry.square in ours.field.opened else []
        to_open += ours.field.opened - standard.opened
        if ours.fatal:
            to_open.append(ours.fatal)
        self.open(entry.time, to_open)

    def open(self, time: int, squares: list[Square]) -> None:
        """Click each of these squares that is still covered when its turn comes."""
        for square in squares:
            if self.game.can_open(square):
                self._click(time, Action.OPEN, square)

    def waste_click(self, time: int) -> None:
        """Click an open square near the last click, so that the count of clicks comes out the same as ours."""
        opened = self.game.field.opened
        if not opened:
            return
        last = (self.events[-1].x // SQUARE_PIXELS, self.events[-1].y // SQUARE_PIXELS)
        nearby = [square for square in (last, *opened.grid.neighbours(last)) if square in opened]
        self._click(time, Action.OPEN, nearby[0] if nearby else next(iter(opened)))

    def _click(self, time: int, action: Action, square: Square) -> None:
        if self.game.over:
            return
        has_begun = bool(self.game.field.opened)
        if not has_begun:
            self.start = time
        kinds: Sequence[MouseAction] = _MOUSE_EVENTS[action]
        if action is Action.FLAG:
            self.has_flagged = True
            if not has_begun:
                kinds = [MouseAction.EARLIER_FLAG]
        column, row = square
        x = SQUARE_PIXELS * column + SQUARE_PIXELS // 2
        y = SQUARE_PIXELS * row + SQUARE_PIXELS // 2
        self.events += [MouseEvent(time - self.start, kind, x, y) for kind in kinds]
        if action is Action.OPEN and not self.game.can_open(square):
            action = Action.IDLE_CLICK
        self.game.apply(Entry(time - self.start, action, square))


def as_evf(record: Record) -> tuple[bytes, str]:
    """Return the EVF file, and a remark on how it differs from the game. Raise `FormatError` if EVF cannot hold it."""
    _check_that_evf_can_hold(record)
    ours = record.game
    mines = ours.field.mines
    imitator = _imitate(record)
    clicks_before_closing = imitator.game.clicks
    if ours.won:
        # A game that is won by its marks can have covered squares left, which the standard rules want opened.
        imitator.open(ours.time, list((~mines) - imitator.game.field.opened))
    if imitator.game.outcome is not ours.outcome or not imitator.events:
        raise FormatError("EVF cannot hold this game: by the standard rules it would not end as it did")
    events = list(merge(imitator.events, _pointer_moves(record, imitator), key=lambda event: event.time))
    if len(events) > MOST_EVENTS:
        raise FormatError(f"this game has more than the limit of {MOST_EVENTS:,} events for EVF")
    data = evf.write_evf(Recording(mine_map_of(mines), events), _claims(record, imitator))
    return data, _remark(ours, imitator.game, closing_clicks=imitator.game.clicks - clicks_before_closing)


def _check_that_evf_can_hold(record: Record) -> None:
    actions = {entry.action for entry in record.entries}
    grid = record.game.grid
    obstacles = {
        f"a field of {grid}; its limit is {evf.LONGEST_SIDE} squares a side": max(grid) > evf.LONGEST_SIDE,
        "mines that jump": Action.MOVE_MINE in actions,
        "rocks": bool(record.deal.rocks),
        "a detector that fails": bool(record.deal.unreadable),
        "a game that was lost to the countdown": Action.TIME_UP in actions,
        "a game of more than 49 days": record.game.time > _LONGEST_TIME,
    }
    for obstacle, is_present in obstacles.items():
        if is_present:
            raise FormatError(f"EVF cannot hold {obstacle}; a .replay file holds everything")


def _imitate(record: Record) -> _Imitator:
    """Play through the record, with an imitator following every move."""
    ours = record.game_after(0)
    imitator = _Imitator(record.game.field.mines)
    if record.deal.start is not None:
        imitator.follow(ours, Entry(0, Action.OPEN, record.deal.start))
    wasted = _wasted_clicks(record.entries)
    for index, entry in enumerate(record.entries):
        ours.apply(entry)
        if entry.action in PLAYERS_MOVES:
            imitator.follow(ours, entry)
        elif index in wasted:
            imitator.waste_click(entry.time)
    return imitator


def _wasted_clicks(entries: list[Entry]) -> set[int]:
    """Return the indices of the clicks that did nothing and still count. The first half of a chord does not count."""
    idle_clicks = []
    for index, entry in enumerate(entries):
        if entry.action is Action.IDLE_CLICK:
            idle_clicks.append(index)
        elif entry.action is Action.HALF_CHORD and idle_clicks:
            idle_clicks.pop()
    return set(idle_clicks)


def _pointer_moves(record: Record, imitator: _Imitator) -> Iterator[MouseEvent]:
    """Yield the pointer's path while the standard clock runs. EVF has one place for everywhere off the field."""
    grid = record.game.grid
    for sample in record.path:
        time = sample.time - imitator.start
        if not 0 < time < imitator.game.time:
            continue
        if grid.holds((sample.x // SQUARE_PIXELS, sample.y // SQUARE_PIXELS)):
            yield MouseEvent(time, MouseAction.MOVE, sample.x, sample.y)
        else:
            yield MouseEvent(time, MouseAction.MOVE, grid.columns * SQUARE_PIXELS, grid.rows * SQUARE_PIXELS)


def _claims(record: Record, imitator: _Imitator) -> evf.Claims:
    """Return what the file's header says about the game."""
    game = record.game
    summary = evf.Summary(0)
    if game.won:
        summary |= evf.Summary.WON
    if not imitator.has_flagged:
        summary |= evf.Summary.NO_FLAGS
    if game.won and not (game.helped or game.penalty):
        summary |= evf.Summary.FAIR
    if record.deal.origin is not Origin.CHANCE:
        mode = evf.SEEN_BEFORE
    elif record.deal.no_guess:
        mode = evf.NO_GUESS
    elif record.deal.luck is Luck.FAIR:
        mode = evf.FORCED_GUESSES_ARE_SAFE
    else:
        mode = evf.STANDARD
    return evf.Claims(summary, mode, three_bv(game.field.mines), imitator.game.time, record.started)


def _remark(ours: Game, standard: Game, closing_clicks: int) -> str:
    if closing_clicks:
        verb = "click opens" if closing_clicks == 1 else "clicks open"
        return (
            f"This game was won by its marks. So that other programs see it won, {closing_clicks:,} closing"
            f" {verb} the safe squares that were left."
        )
    if standard.time != ours.time + ours.penalty:
        seconds = seconds_text(standard.time)
        return f"By the standard rules it lasts {seconds} s, from the first square opened to the last."
    return ""
