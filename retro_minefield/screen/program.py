"""What a game is to its host: events and the time go in, a picture comes out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from PIL import Image

from retro_minefield.screen.events import Event, WindowShape
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.viewport import Zoom

Colour = tuple[int, int, int]


SEE_THROUGH = 255
"""The pen through which a frame's `behind` shows."""


class Frame(NamedTuple):
    pens: Image.Image
    palette: Sequence[Colour]
    monitor: bool = False
    """Whether to show it as a monitor of the time did."""
    zoom: Zoom | None = None
    behind: "Frame | None" = None

    def same_as(self, other: "Frame") -> bool:
        return (self[1:], self.pens.size, self.pens.tobytes()) == (other[1:], other.pens.size, other.pens.tobytes())

    def picture(self) -> Image.Image:
        picture = self.pens.copy()
        picture.putpalette([channel for colour in self.palette for channel in colour])
        if self.behind:
            picture.info["transparency"] = SEE_THROUGH
        return picture


class Beep(NamedTuple):
    pitches: tuple[int, ...]


class Warp(NamedTuple):
    """Move the real pointer, if the system allows it."""

    point: Point


class SwitchGame:
    pass


class Copy(NamedTuple):
    text: str


class AskForPaste:
    """The host answers with `Pasted`."""


Request = Beep | Warp | SwitchGame | Copy | AskForPaste


class Program(Protocol):
    """Times are milliseconds of a monotonic clock."""

    @property
    def title(self) -> str: ...

    @property
    def display_size(self) -> Size:
        """The picture on a monitor of square pixels, at scale 1."""

    @property
    def window_shape(self) -> WindowShape:
        """As the player last left it."""

    def icon(self) -> Image.Image: ...

    @property
    def finished(self) -> bool: ...

    @property
    def requests(self) -> list[Request]:
        """The host empties this list."""

    def handle(self, event: Event, now: int) -> None: ...

    def tick(self, now: int) -> None:
        """Let whatever is due by now happen."""

    def wake_at(self) -> int | None:
        """When the program next changes without an event."""

    def frame(self) -> Frame:
        """As of the last event or tick. Drawing changes nothing."""


def earliest(times: Iterable[int | None]) -> int | None:
    return min((time for time in times if time is not None), default=None)
