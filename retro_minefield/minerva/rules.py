"""Minerva's rules: the game is won by opening every safe square."""

from typing import Self

from retro_minefield.field.clock import SECOND
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.game import Action, Game, Move
from retro_minefield.field.grid import Square
from retro_minefield.minerva.settings import Hazard, SuperClick


class MinervaGame(Game):
    def __init__(self, field: Field, hazards: tuple[Hazard, ...] = ()) -> None:
        super().__init__(field)
        self.hazards = hazards

    def on(self, field: Field) -> Self:
        return type(self)(field, self.hazards)

    @property
    def mines_left(self) -> int:
        return len(self.field.mines) - len(self.field.flags)

    @property
    def safe_squares_left(self) -> int:
        return self.grid.area - len(self.field.mines) - len(self.field.opened)

    @property
    def hint_seconds(self) -> int:
        return self.grid.area // 10

    def can_step_on(self, square: Square) -> bool:
        return square not in self.field.opened and square not in self.field.flags

    def step_move(self, square: Square, superclick: SuperClick) -> Move | None:
        """What a step there would do, if anything."""
        if self.can_step_on(square):
            return Move(Action.OPEN, square)
        field = self.field
        if (
            superclick is SuperClick.NONE
            or square in field.flags
            or square in field.rocks
            or square in field.unreadable
        ):
            return None
        number, reach = field.number(square), self.superclick_reach(square)
        flags = sum(neighbour in field.flags for neighbour in self.grid.neighbours(square))
        if reach and number == flags:
            return Move(Action.OPEN_AROUND, square)
        if reach and number == flags + len(reach) and superclick is SuperClick.MARK_AND_STEP:
            return Move(Action.FLAG_AROUND, square)
        return None

    def mark_move(self, square: Square, *, two_flags: bool) -> Move | None:
        if square in self.field.opened or square in self.field.rocks:
            return None
        return Move(Action.MARK if two_flags or square in self.field.doubts else Action.FLAG, square)

    def superclick_reach(self, square: Square) -> list[Square]:
        """The neighbours that a SuperClick acts on. Rocks repel it."""
        around = self.grid.neighbours(square)
        return [neighbour for neighbour in around if self.can_step_on(neighbour) and neighbour not in self.field.rocks]

    def tiles(self, x: int, rows: range) -> list[int]:
        """Whether it is won or lost, the end of a game reveals the whole field."""
        tiles = super().tiles(x, rows)
        if not (self.over and self.revealing):
            return tiles
        mines, hidden = self.field.mines.column(x), (Tile.COVERED, Tile.DOUBT, Tile.ROCK)
        return [
            tile if tile not in hidden else Tile.MINE if mines >> y & 1 else number
            for y, tile, number in zip(rows, tiles, self.field.numbers(x, rows), strict=True)
        ]

    def _perform(self, move: Move) -> None:
        field = self.field
        match move.action:
            case Action.OPEN:
                self._step_on([move.square])
            case Action.OPEN_AROUND:
                self._step_on(self.superclick_reach(move.square))
            case Action.FLAG:
                (field.flags.discard if move.square in field.flags else field.flags.add)(move.square)
            case Action.FLAG_AROUND:
                for square in self.superclick_reach(move.square):
                    field.doubts.discard(square)
                    field.flags.add(square)
            case Action.HINT:
                self.penalty += self.hint_seconds * SECOND
            case _:
                super()._perform(move)

    def _step_on(self, squares: list[Square]) -> None:
        """A mine among them ends the game before any other is opened, so a loss shows what the player saw."""
        for square in [square for square in squares if square in self.field.mines][:1] or squares:
            self._open(square, sparing_doubts=False)

    def _is_won(self) -> bool:
        return not self.safe_squares_left
