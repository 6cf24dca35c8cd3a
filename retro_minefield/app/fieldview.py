"""The widget that shows a field. It decides what each square shows, and each game draws that with its own tiles."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from retro_minefield.app.counttags import TagStyle, tag_picture, tags_of
from retro_minefield.app.shading import Sign, chance_sign
from retro_minefield.field.field import Tile
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Counted, Highlight, Highlights, Reduced
from retro_minefield.field.record import STEPS_IN_A_SQUARE
from retro_minefield.field.rules import Chord
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.widgets.fieldinput import ClickCommand, FieldInput
from retro_minefield.solver.odds import Odds

_HIGHLIGHTS_KEPT_IN_VIEW = 9


class FieldViewState(NamedTuple):
    """All that a field view shows at one moment."""

    game: Game
    highlights: Highlights = {}  # noqa: RUF012 (it is never changed)
    """The squares that the coach, a lesson or a replay points at."""
    odds: Odds | None = None
    time: int = 0
    """The milliseconds on the timer."""
    revealing: bool = True
    """False hides what the end of a game uncovers, so that the field looks as it did before the last click."""
    paused: bool = False
    pointer: tuple[int, int] | None = None
    """Where the pointer of a replayed game is, in sixteenths of a square."""

    def tiles(self, x: int, rows: range) -> list[int]:
        """Return the `Tile` or the number that each of these squares of a column shows."""
        return self.game.tiles(x, rows) if self.revealing else self.game.field.tiles(x, rows)

    def tile(self, square: Square) -> int:
        """Return what one square shows. The end of a game does not uncover a square that has to bear a tick."""
        x, y = square
        tiles = self.game.field.tiles if self.highlights.get(square) is Highlight.SAFE else self.tiles
        return tiles(x, range(y, y + 1))[0]

    def sign(self, square: Square) -> Highlight | Reduced:
        """Return what to draw on a highlighted square. A count is left out, because it is drawn once for its group."""
        highlight = self.highlights[square]
        if isinstance(highlight, Counted):
            return highlight.group
        if highlight is Highlight.SAFE and self.tile(square) == Tile.FLAG:
            return Highlight.WRONG_MARK
        return highlight


class FieldView(FieldInput, ABC):
    """Shows a `FieldViewState`. Its base class scrolls, and turns the mouse's buttons into clicks on squares.

    A subclass supplies the pixels of the squares, and calls `paint_squares` from its `paint`.
    """

    space_click: Click
    """What the space bar does to the square under the pointer, in this game."""

    def __init__(self, state: FieldViewState, tile: Size, shown: Grid | None, click: ClickCommand | None) -> None:
        """`shown` is how many squares are in view, or None for all. Without `click` the view is only a picture."""
        super().__init__(tile, state.game.grid, shown, click)
        self.state = FieldViewState(state.game)
        self._squares = Canvas(self.size)
        """The squares as they were last drawn."""
        self._drawn_view: object = None
        self._drawn_revision: int | None = None
        self._drawn_columns: list[object] = []
        self._beside_numbers: set[Square] = set()
        """The covered squares that touch a number. Their odds are written out."""
        self._set_state(state)

    @abstractmethod
    def column_pixels(self, x: int) -> list[bytes]:
        """Return the pixels of each square of this column that is in view, from the top."""

    @abstractmethod
    def tile_with_sign(self, square: Square, tile: int, sign: Sign) -> bytes:
        """Return the pixels of a square that bears one of the coach's highlights, or the chance of a mine."""

    def odds_sign(self, square: Square) -> Sign | None:
        """Return how the odds look on a square, or None if they are off or have nothing to say about that square.

        The squares that touch no number all have the same chance. They get no sign, so that the others stand out.
        """
        odds = self.state.odds
        if not odds or square not in odds.chances:
            return None
        if square in odds.safe:
            return Highlight.SAFE
        if square in odds.mines:
            return Highlight.MINE
        return chance_sign(odds.chances[square]) if square in self._beside_numbers else None

    def right_button_chords(self, cell: Square) -> bool:
        game = self.state.game
        return game.rules.mark_chords and cell in game.field.opened

    @property
    def sunk(self) -> list[Square]:
        """The squares that look pressed, because releasing the mouse's button would open them."""
        game = self.state.game
        square = self.aimed_at
        if square is None:
            return []
        pressed = [square] if game.can_open(square) else []
        left_button_chords = game.rules.click_chords and game.rules.chords is not Chord.NOTHING
        if self.mouse_buttons.aiming is Click.CHORD or (left_button_chords and square in game.field.opened):
            pressed += game.chord_targets(square)
        return pressed

    @property
    def replayed_pointer(self) -> Point | None:
        """Where to draw the pointer of a replayed game, while that pointer is on the part of the field in view."""
        if self.state.pointer is None:
            return None
        point = self.from_grid_position(self.state.pointer, STEPS_IN_A_SQUARE)
        return point if self.box.holds(point) else None

    def show(self, state: FieldViewState) -> None:
        """Show another state. The view scrolls to new highlights, and to a mine that has just been opened."""
        if state.highlights != self.state.highlights:
            self.bring_into_view(state.highlights)
        fatal = state.game.fatal
        if fatal and not self.state.game.fatal and not self.shows(fatal):
            self.centre_on(fatal)
        self._set_state(state)

    def bring_into_view(self, highlights: Highlights) -> None:
        """Scroll to the first of these squares, unless they are in view already."""
        highlighted = list(highlights)[:_HIGHLIGHTS_KEPT_IN_VIEW]
        if not all(map(self.shows, highlighted)):
            self.centre_on(highlighted[0])

    def paint_squares(self, canvas: Canvas) -> None:
        """Paint all the squares in view. Only the columns that have changed since the last time are drawn again."""
        state = self.state
        game = state.game
        view = (self.rows, self.columns, game.outcome, game.fatal, state.revealing, state.paused, state.odds)
        is_same_view = view == self._drawn_view
        if not is_same_view or game.revision != self._drawn_revision:
            columns: list[object] = list(game.field.column_states(self.columns))
            for index, x in enumerate(self.columns):
                if not is_same_view or columns[index] != self._drawn_columns[index]:
                    self._squares.tiles(Point(index * self.tile.width, 0), self.tile, [self.column_pixels(x)])
            self._drawn_view = view
            self._drawn_revision = game.revision
            self._drawn_columns = columns
        canvas.image.paste(self._squares.image, self.box.origin)

    def paint_counts(self, canvas: Canvas, style: TagStyle) -> None:
        """Paint the count of each highlighted group that has a count. Call this after painting the highlights."""
        for tag in tags_of(self.state.highlights, self.shows):
            picture = tag_picture(tag.mines, tag.style_from(style), is_wide=tag.is_wide)
            place = self.box_of(tag.first).union(self.box_of(tag.second)).centred(picture.size)
            canvas.stamp(picture, place.kept_inside(self.box).origin)

    def _set_state(self, state: FieldViewState) -> None:
        if state.odds and state.odds is not self.state.odds:
            self._beside_numbers = {square for clue in state.odds.clues for square in clue.squares}
        self.state = state
        self.mouse_buttons.chords = state.game.rules.chords is not Chord.NOTHING


def squares_that_fit(grid: Grid, tile: Size, room: Size) -> Grid:
    """Return how many columns and rows of a field can be in view in this room."""
    return Grid(min(grid.columns, room.width // tile.width), min(grid.rows, room.height // tile.height))
