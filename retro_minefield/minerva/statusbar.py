"""The status bar: size, mines left, a message, time, level."""

from collections.abc import Callable, Sequence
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

_HEIGHT = 20
_LONGEST_TIME = 9999


class Status(NamedTuple):
    size: str = ""
    mines: int = 0
    message: str = ""
    seconds: int = 0
    level: str = ""


def field_names(record: Record) -> tuple[str, str]:
    """For the panes of the size and the level."""
    grid, mines = record.game.grid, len(record.deal.mines)
    if record.rules.classic:
        return str(grid), "Classic"
    named = (
        (size, level)
        for size in FieldSize
        if size.value == grid
        for level in MinervaLevel
        if level.mines_on(grid) == mines
    )
    if record.deal.origin is not Origin.FILE and (category := next(named, None)):
        return title(category[0]), title(category[1])
    return str(grid), "Board file"


class _Pane(Button):
    def __init__(self, width: int, command: Callback) -> None:
        super().__init__(Size(width, _HEIGHT), command)

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, style.DARK_GREY if self.pressed else style.GREY)
        text = style.font().shortened(self.label, self.box.width - 4)
        canvas.text_centred(style.font(), text, self.box.moved(0, 1), style.WHITE if self.pressed else style.BLACK)


class _Dial(_Pane):
    """A step turns it forwards, and a mark backwards."""

    buttons = (MouseButton.LEFT, MouseButton.RIGHT)

    def __init__(self, turn: Callable[[int], None]) -> None:
        super().__init__(92, lambda: turn(-1 if self.by_right_button else 1))


class _Gauge(Widget):
    def __init__(self, icon: str, pen: int) -> None:
        super().__init__(Size(60, _HEIGHT))
        self._icon, self._pen = sprite(art("minerva/logo")[icon]), pen
        self.value = 0

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, style.BLACK)
        canvas.stamp_centred(self._icon, self.box._replace(width=22))
        text = str(self.value)
        canvas.text(style.font(), text, Point(self.box.right - 4 - style.font().width(text), self.box.y + 3), self._pen)


class Warnings(Widget):
    """Lamps at the end of the menu bar, for the hazards that cannot be seen in the field."""

    def __init__(self, hazards: Sequence[Hazard]) -> None:
        super().__init__(BAR.size)
        self.names = [hazard.value for hazard in (Hazard.TELEPORT, Hazard.JUMPING_MINES) if hazard in hazards]

    def paint(self, canvas: Canvas) -> None:
        right = BAR.right
        for name in reversed(self.names):
            width = style.font().width(name) + 12
            right -= width + 4
            style.paint_sunken(canvas, lamp := Box(right, BAR.y + 1, width, BAR.height - 3), style.RED)
            canvas.text_centred(style.font(), name, lamp.moved(0, 1), style.YELLOW)


class StatusBar(Padded):
    def __init__(self, turn_size: Callable[[int], None], turn_level: Callable[[int], None], new_game: Callback) -> None:
        self.size_pane, self.level_pane, self.middle = _Dial(turn_size), _Dial(turn_level), _Pane(0, new_game)
        self.middle.stretches = True
        self.mines, self.time = _Gauge("mine", style.YELLOW), _Gauge("clock", style.LIGHT_GREEN)
        self._twins = _Gauge("mine", style.YELLOW), _Gauge("clock", style.LIGHT_GREEN)
        row = Row(self.size_pane, self.mines, self.middle, self.time, self.level_pane, gap=4)
        super().__init__(row, Margins(4, 3, 4, 3))
        self.place(Box(0, 0, BAR.width, BAR.y))
        self._memo = PaintCache()
        self._panes = [(pane, PaintCache()) for pane in row.children]

    def paint(self, canvas: Canvas) -> None:
        self._memo.paint(canvas, self.box, None, lambda canvas: style.paint_raised(canvas, self.box))
        for pane, memo in self._panes:
            memo.paint(canvas, pane.box, vars(pane).copy(), pane.paint)

    def counters_above(self, field: Box) -> Widget:
        """The two gauges again, for when the picture is zoomed to the field."""
        row = Padded(Row(*self._twins, gap=4, spread=True), Margins(4, 3, 4, 3), style.paint_raised)
        width = max(field.width, row.size.width)
        row.place(Box(field.centre.x - width // 2, field.y - row.size.height, width, row.size.height))
        return row

    def show(self, status: Status) -> None:
        self.size_pane.label, self.middle.label, self.level_pane.label = status.size, status.message, status.level
        for mines, time in ((self.mines, self.time), self._twins):
            mines.value, time.value = status.mines, min(status.seconds, _LONGEST_TIME)
