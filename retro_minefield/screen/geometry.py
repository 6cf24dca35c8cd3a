"""Points, sizes and boxes, in pixels of the emulated screen, from its upper left."""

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
        return self.width <= room.width and self.height <= room.height


class Margins(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def around(self, size: Size) -> Size:
        return Size(self.left + size.width + self.right, self.top + size.height + self.bottom)


def margins(x: int, y: int) -> Margins:
    return Margins(x, y, x, y)


class Box(NamedTuple):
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
        return Point(self.x, self.y)

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    def holds(self, point: Point | None) -> bool:
        return point is not None and self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlap(self, other: "Box") -> int:
        """The area that they share."""
        width = min(self.right, other.right) - max(self.x, other.x)
        return max(0, width) * max(0, min(self.bottom, other.bottom) - max(self.y, other.y))

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def inset(self, x: int, y: int) -> "Box":
        return self.within(margins(x, y))

    def within(self, border: Margins) -> "Box":
        left, top, right, bottom = border
        return Box(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def rim(self, side: int, top: int) -> list["Box"]:
        """Four boxes that do not overlap."""
        x, y, width, height = self
        return [
            Box(x, y, width, top),
            Box(x, self.bottom - top, width, top),
            Box(x, y + top, side, height - 2 * top),
            Box(self.right - side, y + top, side, height - 2 * top),
        ]

    def centred(self, size: Size) -> "Box":
        return Box(self.x + (self.width - size.width) // 2, self.y + (self.height - size.height) // 2, *size)

    def kept_inside(self, room: "Box") -> "Box":
        x = clamp(self.x, room.x, room.right - self.width)
        return Box(x, clamp(self.y, room.y, room.bottom - self.height), *self.size)


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))
