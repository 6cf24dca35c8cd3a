"""The icons of Workbench, the Amiga's desktop. A click selects an icon, a drag moves it, and a double click opens it.

Colours are given as *pens*, which are indices into the screen's palette.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

from retro_minefield.looks.amiga.look import BACKGROUND, COMPLEMENT, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import sprite
from retro_minefield.screen.widgets.base import Callback, Control, Widget

_DOUBLE_CLICK_MS = 600
_LONG_AGO = -_DOUBLE_CLICK_MS
"""The time of a click that is too old to be the first half of a double click."""
_ICON_CLEARANCE = 4
_DRAG_THRESHOLD = 3
"""A press that moves no more than this many pixels is a click, not a drag."""


class Icon(Control):
    """A picture with a name under it. A double click runs `command`.

    `rows` is the picture as text, with one character to a pixel. The icon does not move itself: at the end of a drag
    it calls `on_drop`, and the `IconField` that holds the icon decides.
    """

    def __init__(self, look: Look, rows: list[str], name: str, command: Callback) -> None:
        self._look = look
        self.name = name
        self._command = command
        self._normal_picture = look.picture(rows)
        # A selected icon is inverted: the art's dark ("1") and light ("2") swap, as do accent ("3") and background.
        inverted_pens = {"1": look.light, "2": look.dark, "3": BACKGROUND, ".": COMPLEMENT[BACKGROUND]}
        self._selected_picture = sprite(rows, inverted_pens)
        self._frame_size = look.icon_frame.around(self._normal_picture.size)
        width = max(self._frame_size.width, look.font.width(name))
        height = self._frame_size.height + 1 + look.font.height
        super().__init__(Size(width, height))

        self.selected = False
        self.area = self.box
        """The part of the screen in which the icon can be seen. A window's frame may cut the icon off."""
        self.dragged_to: Box | None = None
        """Where the icon would land, while it is being dragged."""
        self.on_drop: Callable[[Icon, Box], None] = lambda icon, box: None
        self._press_point = Point(0, 0)
        self._last_click_time = _LONG_AGO

    def is_at(self, point: Point | None) -> bool:
        return super().is_at(point) and self.area.holds(point)

    def press(self, event: ButtonDown, now: int) -> None:
        self._press_point = event.point
        is_double_click = self.selected and now - self._last_click_time <= _DOUBLE_CLICK_MS
        if is_double_click:
            self.selected = False
            self._command()
        else:
            self.selected = True
            self._last_click_time = now

    def drag(self, point: Point) -> None:
        dx = point.x - self._press_point.x
        dy = point.y - self._press_point.y
        is_dragging = self.dragged_to is not None or max(abs(dx), abs(dy)) > _DRAG_THRESHOLD
        if self.selected and is_dragging:
            self.dragged_to = self.box.moved(dx, dy)
            self._last_click_time = _LONG_AGO

    def release(self, event: ButtonUp, now: int) -> None:
        if self.dragged_to:
            self.on_drop(self, self.dragged_to)
        self.cancel()

    def cancel(self) -> None:
        self.dragged_to = None

    def paint(self, canvas: Canvas) -> None:
        font = self._look.font
        self.paint_picture(canvas, self.box)
        name_box = self.box._replace(y=self.box.bottom - font.height, height=font.height)
        canvas.text_centred(font, self.name, name_box, TEXT)

    def paint_picture(self, canvas: Canvas, box: Box) -> None:
        """Paint the icon without its name, at the top of `box`."""
        frame = box._replace(height=self._frame_size.height).centred(self._frame_size)
        has_frame = any(margin > 0 for margin in self._look.icon_frame)
        if has_frame:
            paint_bevel = self._look.recess_box if self.selected else self._look.raise_box
            paint_bevel(canvas, frame, side=1)
        canvas.stamp_centred(self._selected_picture if self.selected else self._normal_picture, frame)


class IconField(Widget):
    """An area, on the desktop or in a window, whose icons stay where the player drops them.

    `homes` has each icon's first position, from the corner of the area. `places` has the positions of the icons that
    the player has moved, by name. `on_move` is told the name and the new position of each icon that is dropped.
    """

    stretches = True

    def __init__(
        self,
        size: Size,
        icons: Sequence[Icon],
        homes: Sequence[Point],
        places: Mapping[str, Point],
        on_move: Callable[[str, Point], None],
    ) -> None:
        super().__init__(size, icons)
        self.icons = icons
        self._homes = dict(zip(icons, homes, strict=True))
        self._positions = {icon: places.get(icon.name, home) for icon, home in self._homes.items()}
        self._on_move = on_move
        self.is_covered: Callable[[Point], bool] = lambda point: False
        """Tells whether a window hides a point of the area."""
        for icon in icons:
            icon.on_drop = self._drop_icon

    @property
    def surface(self) -> Box:
        """The box that the icons are laid out in. In a subclass that scrolls, it is larger than what is in view."""
        return self.box

    def place(self, box: Box) -> None:
        super().place(box)
        self._place_icons()

    def _place_icons(self) -> None:
        for icon, position in self._positions.items():
            icon.place(self._box_at(icon, position))
            icon.area = self.box

    def _box_at(self, icon: Icon, position: Point) -> Box:
        return Box(*self.surface.origin, *icon.size).moved(*position).kept_inside(self.surface)

    def send_hidden_icons_home(self) -> None:
        """Put each icon that lies under a window or another icon back at its first position, if that is in view."""
        for icon, home in self._homes.items():
            if self._is_hidden(icon, icon.box) and not self._is_hidden(icon, self._box_at(icon, home)):
                self._positions[icon] = home
                self._place_icons()

    def _is_hidden(self, icon: Icon, box: Box) -> bool:
        others = [other for other in self.icons if other is not icon]
        return self.is_covered(box.centre) or any(other.box.holds(box.centre) for other in others)

    def _drop_icon(self, icon: Icon, box: Box) -> None:
        """Move the icon to `box`. An icon dropped outside the area, or onto a window, stays where it was."""
        if not self.box.holds(box.centre) or self.is_covered(box.centre):
            return
        in_view = box.kept_inside(self.box)
        self._positions[icon] = Point(in_view.x - self.surface.x, in_view.y - self.surface.y)
        self.place(self.box)
        self._on_move(icon.name, self._positions[icon])


def place_cutting_no_icon(window: Box, icons: Sequence[Icon], room: Box) -> Box:
    """Return a place for a window at which it hides each icon wholly or not at all.

    The window stays where it is if it can. Otherwise it goes beside the icons, over them, or below them.
    """
    if not icons:
        return window
    bounds = reduce(Box.union, (icon.box for icon in icons))
    beside = window._replace(x=bounds.x - _ICON_CLEARANCE - window.width)
    over = window._replace(x=max(window.x, bounds.right - window.width), y=room.y)
    below = window._replace(y=bounds.bottom + _ICON_CLEARANCE)
    for place in (window, beside, over, below):
        box = place.kept_inside(room)
        if all(box.overlap(icon.box) in (0, icon.box.width * icon.box.height) for icon in icons):
            return box
    return window
