"""The game's window: a header with the mine counter, the face and the timer, above the field.

A Custom game may have a *countdown*, a time limit in seconds. The timer then counts down, and a *fuse* above the field
burns away. In the last seconds an *alarm* flashes the timer and a striped border around the field.

The widgets here keep no copy of the game. Each time they paint, they read the state of the field's view.
"""

from collections.abc import Callable

from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.field.clock import SECOND
from retro_minefield.field.game import Game, Outcome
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

_FACE_BUTTON_SIZE = Size(40, 19)
_MARGINS = margins(4, 2)
_FUSE_HEIGHT = 2
_SPARK_WIDTH = 6

_COUNTER_PADDING = Size(12, 4)
_COUNTER_CHARACTERS = "-0123456789"
FEWEST_COUNTER_DIGITS = 4
_MOST_TIMER_DIGITS = 5

_ALARM_SECONDS = 10
_ALARM_BORDER = margins(_MARGINS.left + 2, _MARGINS.top + 1)
"""The alarm's border covers the window's margin and the bevel around the field."""
_ALARM_STRIPES = (
    "########........",
    "######........##",
    "####........####",
    "##........######",
    "........########",
    "......########..",
    "....########....",
    "..########......",
)


class Counter(Widget):
    """A number in a recessed box, padded with zeros to a fixed count of digits.

    `value` is called for the number to show. While `is_lit` returns true, the digits and the background swap colours.
    """

    def __init__(
        self,
        tiles: MinefieldTiles,
        digits: int,
        value: Callable[[], int],
        is_lit: Callable[[], bool] = lambda: False,
    ) -> None:
        self._tiles = tiles
        self._digits = digits
        self._value = value
        self._is_lit = is_lit
        self._paint_cache = PaintCache()
        # The font may be proportional. Giving every digit the widest width keeps the number from shifting about.
        self._digit_width = max(tiles.lettering(character).width for character in _COUNTER_CHARACTERS)
        padding = tiles.squares.zoomed(_COUNTER_PADDING)
        width = digits * self._digit_width + padding.width
        height = tiles.lettering("0").height + padding.height
        super().__init__(Size(width, height))

    @property
    def text(self) -> str:
        """The digits that are shown. A number that is too large shows as all nines."""
        largest = 10**self._digits - 1
        return str(min(self._value(), largest)).zfill(self._digits)

    def paint(self, canvas: Canvas) -> None:
        self._paint_cache.paint(canvas, self.box, (self.text, self._is_lit()), self._paint_digits)

    def _paint_digits(self, canvas: Canvas) -> None:
        look = self._tiles.look
        if self._is_lit():
            background_pen = look.heading
            digit_pen = look.dark
        else:
            background_pen = look.dark
            digit_pen = look.heading
        canvas.fill(self.box, background_pen)
        look.recess_box(canvas, self.box, *self._tiles.edge)

        all_digits = self.box.centred(Size(self._digits * self._digit_width, self.box.height))
        cell = all_digits._replace(width=self._digit_width)
        for digit in self.text:
            lettering = self._tiles.lettering(digit)
            canvas.ink(lettering, cell.centred(Size(*lettering.size)).origin, digit_pen)
            cell = cell.moved(self._digit_width, 0)


class Fuse(Widget):
    """A line above the field that shortens as the countdown runs. Without a countdown it is an empty gap."""

    stretches = True

    def __init__(self, field: MinefieldView) -> None:
        super().__init__(Size(0, _FUSE_HEIGHT))
        self._field = field

    def paint(self, canvas: Canvas) -> None:
        state = self._field.state
        countdown = state.game.rules.countdown
        if not countdown:
            return
        unburnt = self.box._replace(width=self.box.width * _seconds_on_timer(state) // countdown)
        canvas.fill(unburnt, ACCENT)
        if unburnt.width:
            spark_width = min(_SPARK_WIDTH, unburnt.width)
            spark = unburnt._replace(x=unburnt.right - spark_width, width=spark_width)
            canvas.fill(spark, self._field.tiles.look.light)


class FaceButton(RaisedButton):
    """The button that starts a new game. Its face shows how the game is going."""

    def __init__(self, field: MinefieldView, command: Callback) -> None:
        tiles = field.tiles
        super().__init__(tiles.look, tiles.squares.zoomed(_FACE_BUTTON_SIZE), command)
        self.edge = tiles.edge
        self._field = field
        self._paint_cache = PaintCache()

    @property
    def face(self) -> Face:
        state = self._field.state
        if self.pressed or self._field.sunk or alarm_seconds_left(state):
            return Face.PRESSED
        if state.game.outcome is Outcome.WON:
            return Face.SUNGLASSES
        if state.game.outcome is Outcome.LOST:
            return Face.GLUM
        return Face.SMILING

    def paint(self, canvas: Canvas) -> None:
        self._paint_cache.paint(canvas, self.box, (self.face, self.pressed), super().paint)

    def paint_face(self, canvas: Canvas) -> None:
        canvas.stamp_centred(self._field.tiles.face(self.face), self.box)


class GameWindow(Window):
    """The window in which the game is played. It gets scroll bars if the whole field does not fit in `room`."""

    def __init__(
        self,
        tiles: MinefieldTiles,
        room: Size,
        state: FieldViewState,
        click: ClickCommand,
        new_game: Callback,
        close: Callback,
    ) -> None:
        game = state.game
        is_too_wide = _visible_grid(tiles, room, game.grid).columns < game.grid.columns
        if game.rules.classic and is_too_wide:
            # The classic Expert field has 30 columns, which fit on the screen only with narrower squares.
            tiles = tiles.narrowed()

        field = MinefieldView(tiles, state, _visible_grid(tiles, room, game.grid), click)
        counter_digits = _mine_counter_digits(game)
        self.field = field
        self.face = FaceButton(field, new_game)
        self.counter = Counter(tiles, counter_digits, value=lambda: field.state.game.mines_left)
        self.timer = Counter(
            tiles,
            min(counter_digits, _MOST_TIMER_DIGITS),
            value=lambda: _seconds_on_timer(field.state),
            is_lit=lambda: _alarm_is_lit(field.state),
        )
        self.fuse = Fuse(field)

        content = Padded(Column(self._header_row(), self.fuse, framed(field)), _MARGINS)
        super().__init__(tiles.look, "Minefield", content, close=close, across=field.across, down=field.down)

    @property
    def header(self) -> list[Box]:
        """The boxes of the mine counter, the face and the timer."""
        return [self.counter.box, self.face.box, self.timer.box]

    def paint_inside(self, canvas: Canvas) -> None:
        super().paint_inside(canvas)
        if alarm_seconds_left(self.field.state):
            self._paint_alarm_border(canvas)

    def _header_row(self) -> Row:
        # The timer is padded to the width of the mine counter, so that the face stays in the middle.
        extra_width = self.counter.size.width - self.timer.size.width
        padded_timer = Padded(self.timer, Margins(left=extra_width, top=0, right=0, bottom=0), stretches=False)
        return Row(self.counter, self.face, padded_timer, gap=8, spread=True)

    def _paint_alarm_border(self, canvas: Canvas) -> None:
        """Paint warning stripes around the field. Their slant reverses every second."""
        stripes = _ALARM_STRIPES[::-1] if _alarm_is_lit(self.field.state) else _ALARM_STRIPES
        outside = self.field.box.inset(-_ALARM_BORDER.left, -_ALARM_BORDER.top)
        for edge in outside.rim(_ALARM_BORDER.left, _ALARM_BORDER.top):
            canvas.fill(edge, self.look.heading)
            canvas.pattern(edge, self.look.dark, stripes, self.box.origin)


def _mine_counter_digits(game: Game) -> int:
    """Return how many characters the mine counter needs. It counts down past zero if too many squares are marked."""
    highest = len(game.field.mines)
    lowest = highest - game.grid.area
    return max(FEWEST_COUNTER_DIGITS, len(str(highest)), len(str(lowest)))


def alarm_seconds_left(state: FieldViewState) -> int:
    """Return the seconds that are left while the alarm is on. At any other time, return 0."""
    game = state.game
    is_counting_down = game.rules.countdown and game.moves and not game.over
    if not is_counting_down:
        return 0
    seconds_left = _seconds_on_timer(state)
    return seconds_left if seconds_left <= _ALARM_SECONDS else 0


def _alarm_is_lit(state: FieldViewState) -> bool:
    """Return whether the alarm is on and in the bright half of its flashing, which is every even second."""
    seconds_left = alarm_seconds_left(state)
    return seconds_left > 0 and seconds_left % 2 == 0


def _seconds_on_timer(state: FieldViewState) -> int:
    """Return the whole seconds that have been played or, with a countdown, the seconds that are left."""
    played = state.time // SECOND
    countdown = state.game.rules.countdown
    if countdown is None:
        return played
    return max(0, countdown - played)


def largest_field(tiles: MinefieldTiles, room: Size, scrollers: Scrollers = Scrollers()) -> Grid:
    """Return the largest grid that a game window with these scroll bars can show in `room`. It is at least 1x1."""
    header_height = tiles.squares.zoomed(_FACE_BUTTON_SIZE).height + _FUSE_HEIGHT
    header_and_bevel = Size(2 * tiles.edge.x, 2 * tiles.edge.y + header_height)
    empty_window = tiles.look.borders(scrollers).around(_MARGINS.around(header_and_bevel))
    columns = (room.width - empty_window.width) // tiles.size.width
    rows = (room.height - empty_window.height) // tiles.size.height
    return Grid(max(1, columns), max(1, rows))


def _visible_grid(tiles: MinefieldTiles, room: Size, grid: Grid) -> Grid:
    """Return how many columns and rows of `grid` are in view at once.

    A scroll bar takes room from the field, which can make the other scroll bar necessary too. So the measuring is
    repeated until the scroll bars that were allowed for are the scroll bars that are needed.
    """
    scrollers = Scrollers()
    while True:
        largest = largest_field(tiles, room, scrollers)
        needed = Scrollers(horizontal=grid.columns > largest.columns, vertical=grid.rows > largest.rows)
        if needed == scrollers:
            return Grid(min(grid.columns, largest.columns), min(grid.rows, largest.rows))
        scrollers = needed
