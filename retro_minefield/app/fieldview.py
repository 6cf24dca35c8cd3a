"""What a field shows. Each game draws that with its own tiles."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from retro_minefield.app.shading import Sign, shade_of
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.field.record import STEPS_IN_A_SQUARE
from retro_minefield.field.rules import Chord
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand, FieldInput
from retro_minefield.solver.odds import Odds

_HIGHLIGHTS_KEPT_IN_VIEW = 9


class FieldViewState(NamedTuple):
    game: Game
    highlights: Highlights = {}  # noqa: RUF012
    odds: "Odds | None" = None
    time: int = 0
    revealing: bool = True
    """Whether the end of the game shows what lay hidden."""
    paused: bool = False
    pointer: tuple[int, int] | None = None
    """Of the game that is being replayed."""

    def tiles(self, x: int, rows: range) -> list[int]:
        return self.game.tiles(x, rows) if self.revealing else self.game.field.tiles(x, rows)

    def tile(self, square: Square) -> int:
        x, y = square
        return self.tiles(x, range(y, y + 1))[0]


class FieldView(FieldInput, ABC):
    space_click: Click
    """What the space bar does in this game."""

    def __init__(self, sight: FieldViewState, tile: Size, shown: Grid | None, click: ClickCommand | None) -> None:
        super().__init__(tile, sight.game.grid, shown, click)
        self.state = FieldViewState(sight.game)
        self._squares = Canvas(self.size)
        self._drawn_for: tuple[object, int] = (None, 0)
        self._drawn: list[object] = []
        self._at_numbers: set[Square] = set()
        self._take_up(sight)

    @abstractmethod
    def column_pixels(self, x: int) -> list[bytes]: ...

    @abstractmethod
    def tile_with_sign(self, square: Square, tile: int, sign: Sign) -> bytes:
        """With a highlight of the coach's, or a shade of the odds."""

    def odds_sign(self, square: Square) -> Sign | None:
        """None for a square that was not looked at."""
        odds = self.state.odds
        if not odds or (chance := odds.chances.get(square)) is None:
            return None
        if square in odds.safe or square in odds.mines:
            return Highlight.MINE if chance else Highlight.SAFE
        return shade_of(chance, written=square in self._at_numbers)

    @property
    def sunk(self) -> list[Square]:
        """The squares that letting go would open."""
        game, square = self.state.game, self.aimed_at
        if square is None:
            return []
        on_number = square in game.field.opened and game.rules.click_chords and game.rules.chords is not Chord.NOTHING
        around = game.chord_targets(square) if on_number or self.mouse_buttons.aiming is Click.CHORD else []
        return [square] * game.can_open(square) + around

    @property
    def replayed_pointer(self) -> Point | None:
        point = self.state.pointer and self.from_grid_position(self.state.pointer, STEPS_IN_A_SQUARE)
        return point if self.box.holds(point) else None

    def show(self, sight: FieldViewState) -> None:
        """Scrolls to new highlights."""
        first = list(sight.highlights)[:_HIGHLIGHTS_KEPT_IN_VIEW]
        if sight.highlights != self.state.highlights and not all(map(self.shows, first)):
            self.centre_on(first[0])
        if sight.game.fatal and not self.state.game.fatal and not self.shows(sight.game.fatal):
            self.centre_on(sight.game.fatal)
        self._take_up(sight)

    def _take_up(self, sight: FieldViewState) -> None:
        if sight.odds and sight.odds is not self.state.odds:
            self._at_numbers = set[Square]().union(*(clue.squares for clue in sight.odds.clues))
        self.state, self.mouse_buttons.chords = sight, sight.game.rules.chords is not Chord.NOTHING

    def paint_squares(self, canvas: Canvas) -> None:
        """Only the columns that have changed are drawn anew."""
        sight, game = self.state, self.state.game
        view = (self.rows, self.columns, game.outcome, game.fatal, sight.revealing, sight.paused, sight.odds)
        if (view, game.revision) != self._drawn_for:
            drawn = self._drawn if view == self._drawn_for[0] else [None] * len(self.columns)
            self._drawn_for, self._drawn = (view, game.revision), list(game.field.column_states(self.columns))
            for index, x in enumerate(self.columns):
                if drawn[index] != self._drawn[index]:
                    self._squares.tiles(Point(index * self.tile.width, 0), self.tile, [self.column_pixels(x)])
        canvas.image.paste(self._squares.image, self.box.origin)


DiagramMaker = Callable[[FieldViewState, ClickCommand], tuple[FieldView, Widget]]
"""Makes a small field for a lesson: the view, and the whole of it with its frame."""
