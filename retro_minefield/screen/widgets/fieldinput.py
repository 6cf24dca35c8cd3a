"""The field as a control, for both games: which squares are in view, and what the mouse does to them."""

from collections.abc import Callable

from retro_minefield.screen.buttons import Buttons, Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, Event, KeyDown, MouseButton, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Control
from retro_minefield.screen.widgets.slider import Span

Cell = tuple[int, int]
ClickCommand = Callable[[Click, Cell | None], object]
"""There is no cell when the button was let go off the field."""
_WHEEL_STEP = 3


class FieldInput(Control):
    """It shows whole tiles, from a grid that may be far larger. Without a command it is only a picture."""

    buttons = tuple(MouseButton)
    takes_buttons_together = True

    def __init__(self, tile: Size, total: Cell, shown: Cell | None, click: ClickCommand | None) -> None:
        columns, rows = shown or total
        super().__init__(Size(columns * tile.width, rows * tile.height))
        self.tile, self.mouse_buttons, self._command = tile, Buttons(), click
        self.enabled = click is not None
        self.across, self.down = Span(total[0] - columns, columns), Span(total[1] - rows, rows)
        self._pointer: Point | None = None

    @property
    def aimed_at(self) -> Cell | None:
        return self.cell_at(self._pointer) if self.mouse_buttons.aiming else None

    @property
    def columns(self) -> range:
        return range(self.across.value, self.across.value + self.across.page)

    @property
    def rows(self) -> range:
        return range(self.down.value, self.down.value + self.down.page)

    def cell_at(self, point: Point | None) -> Cell | None:
        return self.nearest_cell(point) if point and self.box.holds(point) else None

    def nearest_cell(self, point: Point) -> Cell:
        column = clamp((point.x - self.box.x) // self.tile.width, 0, self.across.page - 1)
        row = clamp((point.y - self.box.y) // self.tile.height, 0, self.down.page - 1)
        return self.across.value + column, self.down.value + row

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

    def place_of(self, point: Point, steps: int) -> Point:
        """From the corner of the whole grid, in so many steps to a cell."""
        x = (point.x - self.box.x) * steps // self.tile.width + self.across.value * steps
        return Point(x, (point.y - self.box.y) * steps // self.tile.height + self.down.value * steps)

    def point_at(self, place: tuple[int, int], steps: int) -> Point:
        """The reverse of `place_of`."""
        corner = self.box_of((0, 0))
        return Point(corner.x + place[0] * self.tile.width // steps, corner.y + place[1] * self.tile.height // steps)

    def aim(self, cell: Cell) -> Point:
        """Scrolls the cell into view, and says where a pointer stands on it without hiding its number."""
        for span, position in zip((self.across, self.down), cell, strict=True):
            span.move_to(clamp(span.value, position - span.page + 1, position))
        box = self.box_of(cell)
        return Point(box.x + box.width * 2 // 3, box.y + box.height * 2 // 3)

    def aim_beside(self, point: Point, arrow: Point) -> Point:
        """At the next cell that way; or, from off the field, at the nearest."""
        if not (cell := self.cell_at(point)):
            return self.aim(
                self.nearest_cell(Point(point.x + arrow.x * self.tile.width, point.y + arrow.y * self.tile.height))
            )
        last = (span.maximum + span.page - 1 for span in (self.across, self.down))
        x, y = (clamp(here + step, 0, end) for here, step, end in zip(cell, arrow, last, strict=True))
        return self.aim((x, y))

    def scroll_like(self, other: "FieldInput") -> None:
        self.across.move_to(other.across.value)
        self.down.move_to(other.down.value)

    def scroll(self, event: Event) -> bool:
        """Whether it was an event that scrolls."""
        match event:
            case KeyDown(key, shift=True) if key in ARROWS:
                for span, step in zip((self.across, self.down), ARROWS[key], strict=True):
                    span.move_by(step * span.page)
            case Wheel(x, y):
                self.across.move_by(_WHEEL_STEP * (x if self.down.maximum else x + y))
                self.down.move_by(_WHEEL_STEP * y)
            case _:
                return False
        return True

    def click_at(self, click: Click, point: Point | None) -> None:
        """As a key does."""
        if self.enabled and self.box.holds(point):
            self._click(click, point)

    def press(self, event: ButtonDown, now: int) -> None:
        self._pointer = event.point
        self._click(self.mouse_buttons.press(event.button), event.point)

    def drag(self, point: Point) -> None:
        self._pointer = point

    def release(self, event: ButtonUp, now: int) -> None:
        self._click(self.mouse_buttons.release(event.button), event.point)

    def cancel(self) -> None:
        self.mouse_buttons.let_go()

    def _click(self, click: Click | None, point: Point | None) -> None:
        if click and self._command:
            self._command(click, self.cell_at(point))
