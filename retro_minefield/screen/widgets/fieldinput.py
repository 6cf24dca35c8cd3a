"""The minefield as a control, for every game: which squares are in view, and what the mouse does to them.

A "cell" is a square's column and row in the whole grid, however the view is scrolled. A "point" is a pixel of the
screen. A "tile" is the picture of one cell. Subclasses draw the tiles.
"""

from collections.abc import Callable

from retro_minefield.screen.buttons import Click, ClickTracker
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, Event, KeyDown, MouseButton, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Control
from retro_minefield.screen.widgets.slider import BoundedValue

Cell = tuple[int, int]

ClickCommand = Callable[[Click, Cell | None], object]
"""A function that is told of each click. The cell is None if the click was made off the field."""

_CELLS_PER_WHEEL_NOTCH = 3


class FieldInput(Control):
    """A view of a grid that may be far larger than the screen. It scrolls by whole cells, and reports clicks."""

    buttons = tuple(MouseButton)
    takes_buttons_together = True

    def __init__(self, tile: Size, total: Cell, shown: Cell | None, click: ClickCommand | None) -> None:
        """Make a view of a grid of `total` columns and rows, of which `shown` are in view, or all if that is None.

        `click` is called for each click. Without it the field is only a picture, and takes no input.
        """
        total_columns, total_rows = total
        shown_columns, shown_rows = shown or total
        super().__init__(Size(shown_columns * tile.width, shown_rows * tile.height))
        self.tile = tile
        self.mouse_buttons = ClickTracker()
        self.enabled = click is not None
        self.across = BoundedValue(maximum=total_columns - shown_columns, page=shown_columns)
        """The horizontal scrolling: `value` is the first column in view, and `page` is how many are in view."""
        self.down = BoundedValue(maximum=total_rows - shown_rows, page=shown_rows)
        """The vertical scrolling: `value` is the first row in view, and `page` is how many are in view."""
        self._click_callback = click
        self._drag_point: Point | None = None

    # Between cells and points

    @property
    def columns(self) -> range:
        """The columns that are in view."""
        return range(self.across.value, self.across.value + self.across.page)

    @property
    def rows(self) -> range:
        """The rows that are in view."""
        return range(self.down.value, self.down.value + self.down.page)

    def shows(self, cell: Cell) -> bool:
        """Return whether the cell is in view."""
        column, row = cell
        return column in self.columns and row in self.rows

    def cell_at(self, point: Point | None) -> Cell | None:
        """Return the cell under a point, or None if the point is off the field."""
        if point is None or not self.box.holds(point):
            return None
        return self.nearest_cell(point)

    def nearest_cell(self, point: Point) -> Cell:
        """Return the cell in view that is nearest to a point, which may be off the field."""
        column_in_view = clamp((point.x - self.box.x) // self.tile.width, 0, self.across.page - 1)
        row_in_view = clamp((point.y - self.box.y) // self.tile.height, 0, self.down.page - 1)
        return self.across.value + column_in_view, self.down.value + row_in_view

    def box_of(self, cell: Cell) -> Box:
        """Return a cell's place on the screen. For a cell that is out of view, the place lies outside the control."""
        column, row = cell
        x = self.box.x + (column - self.across.value) * self.tile.width
        y = self.box.y + (row - self.down.value) * self.tile.height
        return Box(x, y, self.tile.width, self.tile.height)

    def to_grid_position(self, point: Point, steps: int) -> Point:
        """Return a point as a position from the corner of the whole grid, in units of which a cell has `steps`.

        Such a position does not depend on the scrolling or on the size of the tiles, so a replay can keep it.
        """
        x_in_view = (point.x - self.box.x) * steps // self.tile.width
        y_in_view = (point.y - self.box.y) * steps // self.tile.height
        return Point(self.across.value * steps + x_in_view, self.down.value * steps + y_in_view)

    def from_grid_position(self, place: tuple[int, int], steps: int) -> Point:
        """Return the point on the screen for a position that `to_grid_position` gave."""
        x, y = place
        first_cell = self.box_of((0, 0))
        return Point(first_cell.x + x * self.tile.width // steps, first_cell.y + y * self.tile.height // steps)

    def paint_cell(self, canvas: Canvas, cell: Cell, pixels: bytes) -> None:
        """Draw one tile, given as its pixels row after row, in a cell's place."""
        canvas.tiles(self.box_of(cell).origin, self.tile, [[pixels]])

    # Scrolling

    def centre_on(self, cell: Cell) -> None:
        """Scroll so that the cell is as near the middle of the view as it can be."""
        column, row = cell
        self.across.move_to(column - self.across.page // 2)
        self.down.move_to(row - self.down.page // 2)

    def aim(self, cell: Cell) -> Point:
        """Scroll the cell into view, and return a point on it where the pointer does not hide its number."""
        column, row = cell
        self.across.bring_into_view(column)
        self.down.bring_into_view(row)
        box = self.box_of(cell)
        return Point(box.x + box.width * 2 // 3, box.y + box.height * 2 // 3)

    def aim_beside(self, point: Point, arrow: Point) -> Point:
        """Do as `aim` does for the cell next to `point`, in the direction of `arrow`. It stops at the grid's edge.

        If the step starts off the field, it ends on the nearest cell in view.
        """
        cell = self.cell_at(point)
        if cell is None:
            after_step = Point(point.x + arrow.x * self.tile.width, point.y + arrow.y * self.tile.height)
            return self.aim(self.nearest_cell(after_step))

        column, row = cell
        last_column = self.across.maximum + self.across.page - 1
        last_row = self.down.maximum + self.down.page - 1
        next_cell = (clamp(column + arrow.x, 0, last_column), clamp(row + arrow.y, 0, last_row))
        return self.aim(next_cell)

    def scroll_like(self, other: "FieldInput") -> None:
        """Scroll to the same first column and first row as another view."""
        self.across.move_to(other.across.value)
        self.down.move_to(other.down.value)

    def scroll(self, event: Event) -> bool:
        """Scroll for the wheel, or by a page for Shift with an arrow key. Return whether the event was one of those."""
        match event:
            case KeyDown(key, shift=True) if key in ARROWS:
                direction = ARROWS[key]
                self.across.move_by(direction.x * self.across.page)
                self.down.move_by(direction.y * self.down.page)
            case Wheel(notches_right, notches_down):
                if self.down.maximum == 0:
                    # All the rows are in view, so an ordinary wheel scrolls sideways instead.
                    notches_right += notches_down
                self.across.move_by(notches_right * _CELLS_PER_WHEEL_NOTCH)
                self.down.move_by(notches_down * _CELLS_PER_WHEEL_NOTCH)
            case _:
                return False
        return True

    def wheel(self, event: Wheel) -> None:
        self.scroll(event)

    # Clicks

    @property
    def aimed_at(self) -> Cell | None:
        """The cell that would be clicked if the player released the mouse button now, if any."""
        if self.mouse_buttons.aiming is None:
            return None
        return self.cell_at(self._drag_point)

    def click_at(self, click: Click, point: Point | None) -> None:
        """Make a click without the mouse's buttons, as a key does. A point off the field is ignored."""
        if self.enabled and self.box.holds(point):
            self._report_click(click, point)

    def right_button_chords(self, cell: Cell) -> bool:
        """Return whether the right button makes a chord on this cell, in place of a mark."""
        return False

    def press(self, event: ButtonDown, now: int) -> None:
        self._drag_point = event.point
        cell = self.cell_at(event.point)
        right_chords = cell is not None and self.right_button_chords(cell)
        self._report_click(self.mouse_buttons.press(event.button, right_chords=right_chords), event.point)

    def drag(self, point: Point) -> None:
        self._drag_point = point

    def release(self, event: ButtonUp, now: int) -> None:
        self._report_click(self.mouse_buttons.release(event.button), event.point)

    def cancel(self) -> None:
        self.mouse_buttons.cancel_press()

    def _report_click(self, click: Click | None, point: Point | None) -> None:
        if click and self._click_callback:
            self._click_callback(click, self.cell_at(point))
