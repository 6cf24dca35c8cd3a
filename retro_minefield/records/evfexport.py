"""Between our records and other programs' recordings, which hold only a mouse playing the standard rules."""

from dataclasses import replace
from heapq import merge

from retro_minefield.boards import evf
from retro_minefield.boards.board import MineMap
from retro_minefield.boards.recording import MOST_EVENTS, SQUARE_PIXELS, MouseAction, MouseEvent, Recording
from retro_minefield.field.clock import seconds_text
from retro_minefield.field.entries import PLAYERS_MOVES, Action, Entry
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Chord, standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.threebv import three_bv
from retro_minefield.files.errors import FormatError
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import LEFT, MIDDLE, RIGHT, Click, ClickTracker

_PRESSES = {MouseAction.LEFT_DOWN: LEFT, MouseAction.RIGHT_DOWN: RIGHT, MouseAction.MIDDLE_DOWN: MIDDLE}
_RELEASES = {MouseAction.LEFT_UP: LEFT, MouseAction.RIGHT_UP: RIGHT}
_CHANGES = {MouseAction.LEFT_CHANGES: LEFT, MouseAction.RIGHT_CHANGES: RIGHT, MouseAction.MIDDLE_CHANGES: MIDDLE}
_STROKES = {
    Action.OPEN: (MouseAction.LEFT_DOWN, MouseAction.LEFT_UP),
    Action.FLAG: (MouseAction.RIGHT_DOWN, MouseAction.RIGHT_UP),
    Action.OPEN_AROUND: (MouseAction.MIDDLE_DOWN, MouseAction.MIDDLE_UP),
}
_LONGEST_TIME = 2**32 - 1


def played_through(recording: Recording, game: str) -> Record:
    grid = Grid(recording.mines.columns, recording.mines.rows)
    mines = SquareSet.from_digits(grid, recording.mines.digits)
    if not 0 < len(mines) < grid.area:
        raise FormatError("its field needs at least one mine and one safe square")
    rules = replace(standard_rules(game), doubts=recording.has_question_marks)
    referee, buttons = Referee(Dealer(board=mines), GameSpec(rules, grid, len(mines))), ClickTracker()
    buttons.chords, first_opening = True, 0
    for time, kind, x, y in recording.events:
        # Their clock starts with the first square opened, where ours would start with a flag.
        first_opening = first_opening if referee.game.field.opened else time
        referee.tick(max(referee.now, time - first_opening))
        square = (
            (x // SQUARE_PIXELS, y // SQUARE_PIXELS) if grid.holds((x // SQUARE_PIXELS, y // SQUARE_PIXELS)) else None
        )
        if square:
            referee.follow_pointer(x, y)
        if click := _click_of(kind, buttons):
            referee.click(click, square)
        if referee.game.over:
            break
    return referee.record


def _click_of(kind: MouseAction, buttons: ClickTracker) -> Click | None:
    if kind in _PRESSES:
        return buttons.press(_PRESSES[kind])
    if kind in _RELEASES:
        return buttons.release(_RELEASES[kind])
    if kind in _CHANGES:
        return (buttons.release if _CHANGES[kind] in buttons.down else buttons.press)(_CHANGES[kind])
    if kind is MouseAction.BOTH_DOWN:
        buttons.down |= {LEFT, RIGHT}
    return {MouseAction.EARLIER_FLAG: Click.MARK, MouseAction.MIDDLE_UP: Click.CHORD}.get(kind)


class _Imitator:
    """Plays the standard game, and clicks whatever brings that to where ours stands."""

    def __init__(self, mines: SquareSet) -> None:
        self.game = Game(standard_rules(""), Field(mines))
        self.events: list[MouseEvent] = []
        self.start = 0
        """When it opened its first square, by our clock."""
        self.has_flagged = False

    def follow(self, ours: Game, entry: Entry) -> None:
        theirs, time = self.game.field, entry.time
        if not (ours.field.opened or ours.over):
            return
        if entry.action is Action.OPEN_AROUND and self.game.chord_action(entry.square, Chord.OPEN):
            self.click(time, Action.OPEN_AROUND, entry.square)
        for square in [*(ours.field.flags - theirs.flags), *(theirs.flags - ours.field.flags)]:
            if square not in theirs.opened:
                self.click(time, Action.FLAG, square)
        first = [entry.square] if entry.square in ours.field.opened else []
        self.open(time, [*first, *(ours.field.opened - theirs.opened), *([ours.fatal] if ours.fatal else [])])

    def open(self, time: int, squares: list[Square]) -> None:
        for square in squares:
            if self.game.can_open(square):
                self.click(time, Action.OPEN, square)

    def click(self, time: int, action: Action, square: Square) -> None:
        if self.game.over:
            return
        begun = bool(self.game.field.opened)
        self.start = self.start if begun else time
        self.has_flagged |= action is Action.FLAG
        kinds = (MouseAction.EARLIER_FLAG,) if action is Action.FLAG and not begun else _STROKES[action]
        x, y = (SQUARE_PIXELS * index + SQUARE_PIXELS // 2 for index in square)
        self.events += [MouseEvent(time - self.start, kind, x, y) for kind in kinds]
        idle = action is Action.OPEN and not self.game.can_open(square)
        self.game.apply(Entry(time - self.start, Action.IDLE_CLICK if idle else action, square))

    def waste_click(self, time: int) -> None:
        """On the open square nearest to the last event, so that the count of clicks comes out as ours."""
        if opened := self.game.field.opened:
            last = (self.events[-1].x // SQUARE_PIXELS, self.events[-1].y // SQUARE_PIXELS)
            near = (square for square in (last, *opened.grid.neighbours(last)) if square in opened)
            self.click(time, Action.OPEN, next(near, None) or next(iter(opened)))


def as_evf(record: Record) -> tuple[bytes, str]:
    """The file, and how it differs from the game."""
    _check_that_evf_can_hold(record)
    mines, ours = record.game.field.mines, record.game_after(0)
    imitator = _Imitator(mines)
    imitator.follow(ours, Entry(0, Action.OPEN, CORNER))
    for entry, wasted in zip(record.entries, _wasted(record.entries), strict=True):
        ours.apply(entry)
        if entry.action in PLAYERS_MOVES:
            imitator.follow(ours, entry)
        elif wasted:
            imitator.waste_click(entry.time)
    theirs, clicks = imitator.game, imitator.game.clicks
    if ours.won:
        imitator.open(ours.time, list(~mines - theirs.field.opened))
    if theirs.outcome is not ours.outcome or not imitator.events:
        raise FormatError("EVF cannot hold this game: by the standard rules it would not end as it did")
    events = _with_pointer(record, imitator)
    if len(events) > MOST_EVENTS:
        raise FormatError(f"this game has more than the limit of {MOST_EVENTS:,} events for EVF")
    summary = evf.Summary.WON * ours.won | evf.Summary.NO_FLAGS * (not imitator.has_flagged)
    summary |= evf.Summary.FAIR * (not (ours.helped or ours.penalty))
    mode = evf.NO_GUESS if record.deal.no_guess else evf.STANDARD
    mode = mode if record.deal.origin is Origin.CHANCE else evf.SEEN_BEFORE
    claims = evf.Claims(evf.Summary(summary), mode, three_bv(mines), theirs.time, record.started)
    closing = theirs.clicks - clicks
    remark = (
        f"This game was won by its marks. So that other programs see it won, {closing:,} closing"
        f" {'click opens' if closing == 1 else 'clicks open'} the safe squares that were left."
    )
    if not closing:
        shorter = (
            f"By the standard rules it lasts {seconds_text(theirs.time)} s, from the first square opened to the last."
        )
        remark = shorter * (theirs.time != ours.time + ours.penalty)
    return evf.write_evf(Recording(MineMap(*mines.grid, mines.digits()), events), claims), remark


def _check_that_evf_can_hold(record: Record) -> None:
    actions, grid = {entry.action for entry in record.entries}, record.game.grid
    obstacles = {
        f"a field of {grid}; its limit is {evf.LONGEST_SIDE} squares a side": max(grid) > evf.LONGEST_SIDE,
        "mines that jump": Action.MOVE_MINE in actions,
        "rocks": bool(record.deal.rocks),
        "a detector that fails": bool(record.deal.unreadable),
        "a game that was lost to the countdown": Action.TIME_UP in actions,
        "a game of more than 49 days": record.game.time > _LONGEST_TIME,
    }
    for obstacle, present in obstacles.items():
        if present:
            raise FormatError(f"EVF cannot hold {obstacle}; a .replay file holds everything")


def _wasted(entries: list[Entry]) -> list[bool]:
    """For each entry, whether it is a click that did nothing and still counts."""
    wasted, idle = [False] * len(entries), []
    for index, entry in enumerate(entries):
        if entry.action is Action.IDLE_CLICK:
            wasted[index] = True
            idle.append(index)
        elif entry.action is Action.HALF_CHORD and idle:
            wasted[idle.pop()] = False
    return wasted


def _with_pointer(record: Record, imitator: _Imitator) -> list[MouseEvent]:
    columns, rows = grid = record.game.grid
    off_the_field = (columns * SQUARE_PIXELS, rows * SQUARE_PIXELS)
    moves = (
        MouseEvent(
            time - imitator.start,
            MouseAction.MOVE,
            *((x, y) if grid.holds((x // SQUARE_PIXELS, y // SQUARE_PIXELS)) else off_the_field),
        )
        for time, x, y in record.path
        if 0 < time - imitator.start < imitator.game.time
    )
    return list(merge(imitator.events, moves, key=lambda event: event.time))
