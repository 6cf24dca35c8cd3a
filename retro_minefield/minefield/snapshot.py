"""`workbench.json`: where the player has left the icons and the drawer. The Amiga called such a record a *snapshot*.

This is not part of `minefield.prefs`, because saving that file also writes preferences that were only meant for one
run. The fields of the dataclasses are the keys of the JSON, so renaming a field changes the file's format.
"""

from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, field, replace

from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.screen.geometry import Box, Point, clamp
from retro_minefield.storage.playerfolder import PlayerFolder

FILE_NAME = "workbench.json"

_FINEST = ScreenMode.SHRL.size


@dataclass(frozen=True)
class IconPlace:
    x: int
    y: int

    def on_finest_screen(self) -> Point:
        """Return the place as a point. A place that no screen has, from an edited file, moves to the nearest edge."""
        return Point(clamp(self.x, 0, _FINEST.width), clamp(self.y, 0, _FINEST.height))


@dataclass(frozen=True)
class WindowPlace:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Snapshot:
    """The whole content of the file. Icons are listed by their names in lower case, and only if they were moved."""

    desktop_icons: dict[str, IconPlace] = field(default_factory=dict)
    """Places on the desktop are in pixels of Super-hi-res-laced, and are scaled to the mode in use."""
    drawer_icons: dict[str, IconPlace] = field(default_factory=dict)
    """Places in the drawer are not scaled, and nor is its window, because an icon has as many pixels in every mode."""
    drawer: WindowPlace | None = None


class SnapshotFile:
    """Remembers the places, and saves each change at once if Save enable is on."""

    def __init__(self, folder: PlayerFolder) -> None:
        self._saves = folder.saves
        self._document = folder.open_document(FILE_NAME, Snapshot())

    def desktop_icons(self, names: Iterable[str], mode: ScreenMode) -> dict[str, Point]:
        """Return the places of those of the named icons that were moved on the desktop, in pixels of the mode."""
        scale = _finest_pixels_per_pixel(mode)
        places = _look_up(self._document.value.desktop_icons, names)
        return {name: Point(x // scale.x, y // scale.y) for name, (x, y) in places.items()}

    def move_desktop_icon(self, mode: ScreenMode, name: str, point: Point) -> None:
        scale = _finest_pixels_per_pixel(mode)
        moved = {name.lower(): IconPlace(point.x * scale.x, point.y * scale.y)}
        self._change(lambda saved: replace(saved, desktop_icons=saved.desktop_icons | moved))

    def drawer_icons(self, names: Iterable[str]) -> dict[str, Point]:
        """Return the places of those of the named icons that were moved in the drawer."""
        return _look_up(self._document.value.drawer_icons, names)

    def move_drawer_icon(self, name: str, point: Point) -> None:
        moved = {name.lower(): IconPlace(*point)}
        self._change(lambda saved: replace(saved, drawer_icons=saved.drawer_icons | moved))

    @property
    def drawer_box(self) -> Box | None:
        """The box that the player last gave the drawer's window, if any. It may not fit the present screen."""
        place = self._document.value.drawer
        return Box(*astuple(place)) if place else None

    def move_drawer(self, box: Box) -> None:
        self._change(lambda saved: replace(saved, drawer=WindowPlace(*box)))

    def _change(self, change: Callable[[Snapshot], Snapshot]) -> None:
        self._document.edit(change)
        self._saves.run(self._document.save)


def _look_up(places: dict[str, IconPlace], names: Iterable[str]) -> dict[str, Point]:
    return {name: places[name.lower()].on_finest_screen() for name in names if name.lower() in places}


def _finest_pixels_per_pixel(mode: ScreenMode) -> Point:
    return Point(_FINEST.width // mode.size.width, _FINEST.height // mode.size.height)
