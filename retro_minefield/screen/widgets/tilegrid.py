from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.widgets.base import Control
from retro_minefield.screen.widgets.slider import Span

Cell = tuple[int, int]


class TileGrid(Control):
    """A view of whole tiles, from a grid that may be far larger."""

    def __init__(self, tile: Size, total: Cell, shown: Cell | None = None) -> None:
        columns, rows = shown or total
        super().__init__(Size(columns * tile.width, rows * tile.height))
        self.tile = tile
        self.across, self.down = Span(total[0] - columns, columns), Span(total[1] - rows, rows)

    @property
    def columns(self) -> range:
        return range(self.across.value, self.across.value + self.across.page)

    @property
    def rows(self) -> range:
        return range(self.down.value, self.down.value + self.down.page)

    def cell_at(self, point: Point | None) -> Cell | None:
        return self.nearest_cell(point) if point and self.box.holds(point) else None

    def nearest_cell(self, point: Point) -> Cell:
        inside = Box(*point, 1, 1).kept_inside(self.box)
        column, row = (inside.x - self.box.x) // self.tile.width, (inside.y - self.box.y) // self.tile.height
        return self.columns[column], self.rows[row]

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def box_of(self, cell: Cell) -> Box:
        column, row = cell[0] - self.across.value, cell[1] - self.down.value
        return Box(self.box.x + column * self.tile.width, self.box.y + row * self.tile.height, *self.tile)

    def paint_cell(self, canvas: Canvas, cell: Cell, pixels: bytes) -> None:
        canvas.tiles(self.box_of(cell).origin, self.tile, [[pixels]])

    def centre_on(self, cell: Cell) -> None:
        for span, position in zip((self.across, self.down), cell, strict=True):
            span.move_to(position - span.page // 2)
