"""The interface between a game and its "host", which is the real window or a test.

Events and the time go into a `Program`, and a `Frame` comes out. For anything else, such as a sound, the program leaves
a `Request` for the host. So a game does not use the windowing library, and runs just as well without a display.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from PIL import Image

from retro_minefield.screen.events import Event, WindowShape
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.viewport import Zoom

Colour = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""

SEE_THROUGH = 255
"""The pen through which a frame's `behind` shows."""


class Frame(NamedTuple):
    """A picture of a game's screen, and how the host should show it."""

    pens: Image.Image
    """The picture, in which each pixel is a "pen": an index into `palette`."""
    palette: Sequence[Colour]
    monitor: bool = False
    """True if the host should imitate a monitor of the time."""
    zoom: Zoom | None = None
    """The part of the picture that should fill the window, if any."""
    behind: "Frame | None" = None
    """Another game's screen, which shows wherever this frame has the pen `SEE_THROUGH`."""

    def same_as(self, other: "Frame") -> bool:
        """Return whether the two frames look the same."""
        return (
            self.palette == other.palette
            and self.monitor == other.monitor
            and self.zoom == other.zoom
            and self.behind == other.behind
            and self.pens.size == other.pens.size
            and self.pens.tobytes() == other.pens.tobytes()
        )

    def picture(self) -> Image.Image:
        """Return the frame as an image with a palette. It is transparent where a frame behind it would show."""
        picture = self.pens.copy()
        picture.putpalette([channel for colour in self.palette for channel in colour])
        if self.behind:
            picture.info["transparency"] = SEE_THROUGH
        return picture


class Beep(NamedTuple):
    """A request to play short tones, one after another."""

    pitches: tuple[int, ...]
    """The frequency of each tone, in hertz."""


class Warp(NamedTuple):
    """A request to move the real pointer, if the system allows it."""

    point: Point


class Copy(NamedTuple):
    """A request to put text on the clipboard."""

    text: str


class AskForPaste:
    """A request for the text on the clipboard. The host answers with a `Pasted` event."""


Request = Beep | Warp | Copy | AskForPaste


class Program(Protocol):
    """A game, as its host sees it. All times are milliseconds of a monotonic clock."""

    @property
    def title(self) -> str:
        """The title of the real window."""

    @property
    def display_size(self) -> Size:
        """The size of the picture on a monitor of square pixels, at scale 1. A frame is stretched to this shape."""

    @property
    def window_shape(self) -> WindowShape:
        """The size and state of the real window, as the player last left it."""

    def icon(self) -> Image.Image:
        """Return the icon of the real window."""

    @property
    def finished(self) -> bool:
        """True once the program has quit, so that the host should close."""

    @property
    def requests(self) -> list[Request]:
        """What the program wants the host to do. The host carries the requests out, and empties the list."""

    def handle(self, event: Event, now: int) -> None:
        """Respond to one input event."""

    def tick(self, now: int) -> None:
        """Let whatever is due by now happen."""

    def wake_at(self) -> int | None:
        """Return the time at which the program next needs a `tick`, or None if it only waits for an event."""

    def frame(self) -> Frame:
        """Draw the screen as it stands after the last event or tick. Drawing does not change the program's state."""


def earliest(times: Iterable[int | None]) -> int | None:
    """Return the earliest of the times that are not None, or None if there is no such time."""
    return min((time for time in times if time is not None), default=None)
