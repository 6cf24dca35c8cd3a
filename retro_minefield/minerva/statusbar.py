"""The status bar at the top of the screen, and the hazard lamps at the end of the menu bar below it.

From left to right the status bar shows the size, the mines left, a message, the time and the level. A *pane* is a
sunken box of text that is also a button. A *gauge* is an icon with a number. A *pen* is an index in the palette.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Hazard
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.menubar import BAR
from retro_minefield.minerva.settings import FieldSize, MinervaLevel, title
from retro_minefield.screen.canvas import Canvas, PaintCache
from retro_minefield.screen.events import MouseButton
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Padded, Row

# These measurements are in pixels.
_HEIGHT = 20
_CHOICE_PANE_WIDTH = 92
_GAUGE_WIDTH = 60
_GAUGE_ICON_WIDTH = 22
_GAP = 4
_MARGINS = Margins(4, 3, 4, 3)
_LAMP_PADDING = 6

_MOST_SECONDS_SHOWN = 9999
_HAZARDS_WITH_LAMPS = (Hazard.TELEPORT, Hazard.JUMPING_MINES)

ChoiceTurner = Callable[[int], None]
"""A function that chooses the next size or level when it is given 1, and the previous when it is given -1."""


class Status(NamedTuple):
    """What the status bar shows, from left to right."""

    size: str = ""
    mines: int = 0
    message: str = ""
    seconds: int = 0
    level: str = ""


def size_and_level_labels(record: Record) -> tuple[str, str]:
    """Return the labels of the size pane and of the level pane for a game, such as "Small" and "Easy".

    A field that is not one of Minerva's twelve shows its columns and rows instead, and where it came from.
    """
    grid = record.game.grid
    if record.deal.origin is Origin.CODE:
        return str(grid), "Code"
    if record.rules.classic:
        return str(grid), "Classic"
    if record.deal.origin is not Origin.FILE:
        for size, level in product(FieldSize, MinervaLevel):
            if size.value == grid and level.mines_on(grid) == len(record.deal.mines):
                return title(size), title(level)
    return str(grid), "Board file"


class _Pane(Button):
    """A sunken box of text that runs a command when it is clicked."""

    def __init__(self, width: int, command: Callback) -> None:
        super().__init__(Size(width, _HEIGHT), command)

    def paint(self, canvas: Canvas) -> None:
        paper = style.DARK_GREY if self.pressed else style.GREY
        ink = style.WHITE if self.pressed else style.BLACK
        style.paint_sunken(canvas, self.box, paper)
        text = style.font().shortened(self.label, self.box.width - 4)
        canvas.text_centred(style.font(), text, self.box.moved(0, 1), ink)


class _ChoicePane(_Pane):
    """The pane of the size or the level. The left button turns it to the next choice, and the right to the previous."""

    buttons = (MouseButton.LEFT, MouseButton.RIGHT)

    def __init__(self, turn: ChoiceTurner) -> None:
        super().__init__(_CHOICE_PANE_WIDTH, lambda: turn(-1 if self.by_right_button else 1))


class _Gauge(Widget):
    """A black box with an icon on the left and a number on the right."""

    def __init__(self, icon_name: str, pen: int) -> None:
        super().__init__(Size(_GAUGE_WIDTH, _HEIGHT))
        self._icon = sprite(art("minerva/logo")[icon_name])
        self._pen = pen
        self.value = 0

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, style.BLACK)
        canvas.stamp_centred(self._icon, self.box._replace(width=_GAUGE_ICON_WIDTH))
        text = str(self.value)
        left = self.box.right - _GAP - style.font().width(text)
        canvas.text(style.font(), text, Point(left, self.box.y + 3), self._pen)


def mine_gauge(mines: int) -> _Gauge:
    """Return the gauge of the mines that are left."""
    gauge = _Gauge("mine", style.YELLOW)
    gauge.value = mines
    return gauge


class HazardLamps(Widget):
    """The red lamps at the right end of the menu bar, which name the hazards that cannot be seen in the field."""

    def __init__(self, hazards: Sequence[Hazard]) -> None:
        super().__init__(BAR.size)
        self.names = [hazard.value for hazard in _HAZARDS_WITH_LAMPS if hazard in hazards]

    def paint(self, canvas: Canvas) -> None:
        left = BAR.right
        for name in reversed(self.names):
            width = style.font().width(name) + 2 * _LAMP_PADDING
            left -= width + _GAP
            lamp = Box(left, BAR.y + 1, width, BAR.height - 3)
            style.paint_sunken(canvas, lamp, style.RED)
            canvas.text_centred(style.font(), name, lamp.moved(0, 1), style.YELLOW)


class StatusBar(Padded):
    """The bar above the menu bar. A click changes the size or the level, and a click on the message starts a game."""

    def __init__(self, turn_size: ChoiceTurner, turn_level: ChoiceTurner, new_game: Callback) -> None:
        self.size_pane = _ChoicePane(turn_size)
        self.mines = mine_gauge(0)
        self.message_pane = _Pane(0, new_game)
        """The pane of the message, which takes all the width that is left."""
        self.message_pane.stretches = True
        self.time = _Gauge("clock", style.LIGHT_GREEN)
        self.level_pane = _ChoicePane(turn_level)
        row = Row(self.size_pane, self.mines, self.message_pane, self.time, self.level_pane, gap=_GAP)
        super().__init__(row, _MARGINS)
        self.place(Box(0, 0, BAR.width, BAR.y))

        self._background_cache = PaintCache()
        self._parts_with_caches = [(part, PaintCache()) for part in row.children]

    def paint(self, canvas: Canvas) -> None:
        self._background_cache.paint(canvas, self.box, None, self._paint_bare_bar)
        for part, cache in self._parts_with_caches:
            # The cache's key is a copy of all the part's attributes, so any change makes the part paint itself again.
            cache.paint(canvas, part.box, vars(part).copy(), part.paint)

    def show(self, status: Status) -> None:
        self.size_pane.label = status.size
        self.message_pane.label = status.message
        self.level_pane.label = status.level
        self.mines.value = status.mines
        self.time.value = min(status.seconds, _MOST_SECONDS_SHOWN)

    def _paint_bare_bar(self, canvas: Canvas) -> None:
        style.paint_raised(canvas, self.box)
