"""The game's window: the two counters and the face, over the field."""

from collections.abc import Callable

from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.field.clock import SECOND
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import Grid
from retro_minefield.looks.amiga.gadgets import RaisedButton
from retro_minefield.looks.amiga.look import ACCENT, Scrollers
from retro_minefield.looks.amiga.window import Window
from retro_minefield.minefield.fieldview import MinefieldView, framed
from retro_minefield.minefield.tiles import Face, MinefieldTiles
from retro_minefield.screen.canvas import Canvas, PaintCache
from retro_minefield.screen.geometry import Box, Margins, Size, margins
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Column, Padded, Row

_FACE_BUTTON = Size(40, 19)
_MARGINS = margins(4, 2)
_GAP = 2
_ALARM_SECONDS = 10
_STRIPES = tuple(("########........" * 2)[2 * row :][:16] for row in range(8))


class Counter(Widget):
    def __init__(
        self, tiles: MinefieldTiles, digits: int, value: Callable[[], int], lit: Callable[[], bool] = bool
    ) -> None:
        self._lit = lit
        self._tiles, self._digits, self._value, self._memo = tiles, digits, value, PaintCache()
        self._digit_width = max(tiles.lettering(digit).width for digit in "-0123456789")
        padding = tiles.squares.zoomed(Size(12, 4))
        super().__init__(Size(digits * self._digit_width + padding.width, tiles.lettering("0").height + padding.height))

    @property
    def text(self) -> str:
        return f"{min(self._value(), 10**self._digits - 1):0{self._digits}}"

    def paint(self, canvas: Canvas) -> None:
        self._memo.paint(canvas, self.box, (self.text, self._lit()), self._paint_digits)

    def _paint_digits(self, canvas: Canvas) -> None:
        look = self._tiles.look
        paper, ink = (look.heading, look.dark) if self._lit() else (look.dark, look.heading)
        canvas.fill(self.box, paper)
        look.recess_box(canvas, self.box, *self._tiles.edge)
        cell = self.box.centred(Size(self._digits * self._digit_width, self.box.height))._replace(
            width=self._digit_width
        )
        for index, digit in enumerate(self.text):
            lettering = self._tiles.lettering(digit)
            canvas.ink(lettering, cell.moved(index * cell.width, 0).centred(Size(*lettering.size)).origin, ink)


class Fuse(Widget):
    """Burns down with a countdown, in the gap above the field."""

    stretches = True

    def __init__(self, field: MinefieldView) -> None:
        super().__init__(Size(0, _GAP))
        self._field = field

    def paint(self, canvas: Canvas) -> None:
        sight, look = self._field.state, self._field.tiles.look
        if countdown := sight.game.rules.countdown:
            left = self.box._replace(width=self.box.width * _seconds_shown(sight) // countdown)
            canvas.fill(left, ACCENT)
            if left.width:
                canvas.fill(Box(max(left.x, left.right - 6), left.y, min(6, left.width), left.height), look.light)


class FaceButton(RaisedButton):
    def __init__(self, field: MinefieldView, command: Callback) -> None:
        super().__init__(field.tiles.look, field.tiles.squares.zoomed(_FACE_BUTTON), command)
        self._field, self.edge, self._memo = field, field.tiles.edge, PaintCache()

    @property
    def face(self) -> Face:
        if self.pressed or self._field.sunk or last_seconds(self._field.state):
            return Face.PRESSED
        return {None: Face.SMILING, Outcome.WON: Face.SUNGLASSES, Outcome.LOST: Face.GLUM}[
            self._field.state.game.outcome
        ]

    def paint(self, canvas: Canvas) -> None:
        self._memo.paint(canvas, self.box, (self.face, self.pressed), super().paint)

    def paint_face(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._field.tiles.face(self.face), self.box)


class GameWindow(Window):
    def __init__(
        self,
        tiles: MinefieldTiles,
        room: Size,
        sight: FieldViewState,
        click: ClickCommand,
        new_game: Callback,
        close: Callback,
    ) -> None:
        look, game = tiles.look, sight.game
        if game.rules.classic and _shown(tiles, room, game.grid).columns < game.grid.columns:
            tiles = tiles.narrowed()
        self.field = field = MinefieldView(tiles, sight, _shown(tiles, room, game.grid), click)
        self.face = FaceButton(field, new_game)
        mines = len(game.field.mines)
        digits = max(4, len(str(mines)), len(str(mines - game.grid.area)))
        self.counter = Counter(tiles, digits, lambda: field.state.game.mines_left)
        self.timer = Counter(
            tiles, min(digits, 5), lambda: _seconds_shown(field.state), lambda: _alarm_is_lit(field.state)
        )
        as_wide_as_counter = Margins(self.counter.size.width - self.timer.size.width, 0, 0, 0)
        timer = Padded(self.timer, as_wide_as_counter, stretches=False)
        self.fuse = Fuse(field)
        content = Column(Row(self.counter, self.face, timer, gap=8, spread=True), self.fuse, framed(self.field))
        super().__init__(
            look, "Minefield", Padded(content, _MARGINS), close=close, across=self.field.across, down=self.field.down
        )

    @property
    def header(self) -> list[Box]:
        return [part.box for part in (self.counter, self.face, self.timer)]

    def paint_inside(self, canvas: Canvas) -> None:
        super().paint_inside(canvas)
        if last_seconds(self.field.state):
            stripes = _STRIPES[::-1] if _alarm_is_lit(self.field.state) else _STRIPES
            for edge in self.field.box.inset(-_MARGINS.left - 2, -_MARGINS.top - 1).rim(
                _MARGINS.left + 2, _MARGINS.top + 1
            ):
                canvas.fill(edge, self.look.heading)
                canvas.pattern(edge, self.look.dark, stripes, self.box.origin)


def last_seconds(sight: FieldViewState) -> int:
    """How many are left of a countdown that is about to run out, or else 0."""
    running = sight.game.rules.countdown and sight.game.moves and not sight.game.over
    return _seconds_shown(sight) if running and _seconds_shown(sight) <= _ALARM_SECONDS else 0


def _alarm_is_lit(sight: FieldViewState) -> bool:
    return bool(last_seconds(sight)) and last_seconds(sight) % 2 == 0


def _seconds_shown(sight: FieldViewState) -> int:
    seconds, countdown = sight.time // SECOND, sight.game.rules.countdown
    return seconds if countdown is None else max(0, countdown - seconds)


def largest_field(tiles: MinefieldTiles, room: Size, scrollers: Scrollers = Scrollers()) -> Grid:
    header = tiles.squares.zoomed(_FACE_BUTTON).height + _GAP
    empty = tiles.look.borders(scrollers).around(_MARGINS.around(Size(2 * tiles.edge.x, 2 * tiles.edge.y + header)))
    return Grid(
        max(1, (room.width - empty.width) // tiles.size.width),
        max(1, (room.height - empty.height) // tiles.size.height),
    )


def _shown(tiles: MinefieldTiles, room: Size, grid: Grid) -> Grid:
    """A scroller takes room, which can call for the other one."""
    scrollers = Scrollers()
    while True:
        columns, rows = largest_field(tiles, room, scrollers)
        needed = Scrollers(grid.columns > columns, grid.rows > rows)
        if needed == scrollers:
            return Grid(min(grid.columns, columns), min(grid.rows, rows))
        scrollers = needed
