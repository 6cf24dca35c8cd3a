"""Points, sizes and boxes, as immutable values.

They are in pixels, usually those of the emulated screen. `x` grows to the right and `y` downwards, from the upper left.
"""

from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def fits(self, room: "Size") -> bool:
        """Return whether this size is no wider and no taller than `room`."""
        return self.width <= room.width and self.height <= room.height


class Margins(NamedTuple):
    """The space on each side of something."""

    left: int
    top: int
    right: int
    bottom: int

    def around(self, size: Size) -> Size:
        """Return `size` with these margins added."""
        return Size(self.left + size.width + self.right, self.top + size.height + self.bottom)


def margins(x: int, y: int) -> Margins:
    """Return margins of `x` at the left and right, and `y` at the top and bottom."""
    return Margins(x, y, x, y)


class Box(NamedTuple):
    """A rectangle, given by its upper left corner and its size."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column beyond the box."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row below the box."""
        return self.y + self.height

    @property
    def origin(self) -> Point:
        """The upper left corner."""
        return Point(self.x, self.y)

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def edges(self) -> tuple[int, int, int, int]:
        """The box as Pillow wants it: left, top, right and bottom."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def holds(self, point: Point | None) -> bool:
        """Return whether the point lies inside the box. None lies inside no box."""
        if point is None:
            return False
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlap(self, other: "Box") -> int:
        """Return the area that the two boxes share, in pixels."""
        width = min(self.right, other.right) - max(self.x, other.x)
        height = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(0, width) * max(0, height)

    def cut_to(self, other: "Box") -> "Box":
        """Return the part of this box that lies in the other. The boxes must overlap."""
        x = max(self.x, other.x)
        y = max(self.y, other.y)
        return Box(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)

    def union(self, other: "Box") -> "Box":
        """Return the smallest box that holds both boxes."""
        x = min(self.x, other.x)
        y = min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def moved(self, x: int, y: int) -> "Box":
        """Return this box moved right by `x` and down by `y`."""
        return Box(self.x + x, self.y + y, self.width, self.height)

    def inset(self, x: int, y: int) -> "Box":
        """Return this box with `x` taken off its left and right, and `y` off its top and bottom."""
        return self.within(margins(x, y))

    def within(self, border: Margins) -> "Box":
        """Return the part of this box that lies inside the margins."""
        left, top, right, bottom = border
        return Box(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def rim(self, side: int, top: int) -> list["Box"]:
        """Return a border just inside this box, as four boxes that do not overlap.

        The left and right edges are `side` pixels thick, and the top and bottom edges are `top` pixels thick.
        """
        x, y, width, height = self
        side_height = height - 2 * top
        top_edge = Box(x, y, width, top)
        bottom_edge = Box(x, self.bottom - top, width, top)
        left_edge = Box(x, y + top, side, side_height)
        right_edge = Box(self.right - side, y + top, side, side_height)
        return [top_edge, bottom_edge, left_edge, right_edge]

    def centred(self, size: Size) -> "Box":
        """Return a box of `size` in the centre of this box."""
        x = self.x + (self.width - size.width) // 2
        y = self.y + (self.height - size.height) // 2
        return Box(x, y, size.width, size.height)

    def kept_inside(self, room: "Box") -> "Box":
        """Return this box, moved just enough to lie in `room`. A box that is too large sticks out right or below."""
        x = clamp(self.x, room.x, room.right - self.width)
        y = clamp(self.y, room.y, room.bottom - self.height)
        return Box(x, y, self.width, self.height)


def clamp(value: int, low: int, high: int) -> int:
    """Return the number from `low` to `high` that is nearest to `value`. If `high` is below `low`, return `low`."""
    return max(low, min(value, high))
