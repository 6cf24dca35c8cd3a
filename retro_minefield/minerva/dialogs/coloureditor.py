"""The Color Editor. Every change shows at once, because it is only a change of the palette."""

from collections.abc import Callable

from retro_minefield.field.field import Tile
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import ArrowButton, PushButton, ScrollBar, TextBox, label, well
from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.looks.dos.menubar import lay_out_list_at, paint_list
from retro_minefield.minerva.palette import BRIGHTEST, DEFAULT, STANDARD, Palette, greyed
from retro_minefield.minerva.settings import Exterior
from retro_minefield.minerva.tiles import SMALL_SIDE, tileset
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ARROWS, ButtonDown, KeyDown, MouseButton
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.menus import MenuItem
from retro_minefield.screen.widgets.base import Callback, Control, Widget
from retro_minefield.screen.widgets.label import SpriteView
from retro_minefield.screen.widgets.layout import Align, Column, Row, Table
from retro_minefield.screen.widgets.slider import BoundedValue
from retro_minefield.screen.widgets.textfield import is_digit

_SWATCH = Size(32, 34)
_TRACK_STEP = 10
_SAMPLE_MENU = [MenuItem("Menu", checked=True), MenuItem("Chosen"), MenuItem("Dimmed", enabled=False)]


class _SampleMenu(Widget):
    def __init__(self) -> None:
        width, height = lay_out_list_at(_SAMPLE_MENU, Point(0, 0)).box.size
        super().__init__(Size(width + style.SHADOW, height + style.SHADOW))

    def paint(self, canvas: Canvas) -> None:
        paint_list(canvas, lay_out_list_at(_SAMPLE_MENU, self.box.origin), current=1)


def _samples(values_3d: bool) -> Widget:
    rows = [
        Row(*(SpriteView(tileset(exterior, SMALL_SIDE, values_3d).sample(tile)) for tile in range(max(Tile) + 1)))
        for exterior in Exterior
    ]
    up, down = PushButton("Button"), PushButton("Pressed")
    up.enabled, down.enabled, down.pressed = False, False, True
    return well(Row(Column(*rows, gap=4), _SampleMenu(), Column(up, down, gap=6), gap=12))


class _Swatches(Control):
    focusable = True

    def __init__(self, on_change: Callback) -> None:
        super().__init__(Size(len(STANDARD) * _SWATCH.width, _SWATCH.height))
        self.chosen, self._on_change = style.BLUE, on_change

    def box_of(self, pen: int) -> Box:
        return Box(self.box.x + pen * _SWATCH.width, self.box.y, *_SWATCH)

    def press(self, event: ButtonDown, now: int) -> None:
        self._choose((event.point.x - self.box.x) // _SWATCH.width)

    def key(self, event: KeyDown) -> bool:
        if event.key in ARROWS:
            self._choose((self.chosen + sum(ARROWS[event.key])) % len(STANDARD))
        return event.key in ARROWS

    def _choose(self, pen: int) -> None:
        self.chosen = pen
        self._on_change()

    def paint(self, canvas: Canvas) -> None:
        for pen in range(len(STANDARD)):
            style.paint_sunken(canvas, self.box_of(pen).inset(4, 4), pen)
        box = self.box_of(self.chosen)
        canvas.outline(box, style.BLACK, 2, 2)
        canvas.outline(box.inset(2, 2), style.WHITE)
        if self.focused:
            style.paint_focus_dots(canvas, box, style.WHITE)


class _ValueBox(TextBox):
    """Whenever it is entered its value is selected, so that typing replaces it."""

    def __init__(self, span: BoundedValue) -> None:
        super().__init__("", 2, is_digit)
        self.on_change = lambda: span.move_to(int(self.text or 0))

    def press(self, event: ButtonDown, now: int) -> None:
        self.set_text(self.text, selected=True)


class _Channel:
    def __init__(self, on_change: Callback) -> None:
        self._on_change = on_change
        self.span = BoundedValue(BRIGHTEST, _TRACK_STEP, on_change=self._moved)
        self.less, self.more = ArrowButton(self.span, -1), ArrowButton(self.span, 1)
        self.slider = ScrollBar(20 + 5 * BRIGHTEST, self.span)
        self.value = _ValueBox(self.span)

    def show(self, level: int) -> None:
        self.span.value = level
        self.value.set_text(str(level), selected=True)

    def _moved(self) -> None:
        if int(self.value.text or 0) != self.span.value:
            self.show(self.span.value)
        self._on_change()


class ColourEditor(Dialog):
    def __init__(
        self, desktop: Desktop, palette: Palette, at_start: Palette, values_3d: bool, keep: Callable[[Palette], None]
    ) -> None:
        self.palette, self._at_start = palette, at_start
        self.swatches = _Swatches(self._show_colour)
        self.channels = [_Channel(self._mix) for _ in "RGB"]
        self._name = label("", align=Align.CENTRE, letters=30)
        rows = [
            (label(name), Row(channel.less, channel.slider, channel.more), channel.value)
            for name, channel in zip(("Red", "Green", "Blue"), self.channels, strict=True)
        ]
        super().__init__(
            "Color Editor",
            _samples(values_3d),
            Column(self.swatches, self._name, gap=4),
            Table(rows, (Align.END, Align.START, Align.START), Size(10, 6)),
            label("For grey scale, press G or click Default with the mark button.", style.BLUE),
            answers={
                "OK": desktop.closing(lambda: keep(self.palette)),
                "Default": self._default,
                "Standard": lambda: self._use(DEFAULT),
                "Cancel": desktop.close,
            },
            keys={"g": self._turn_grey},
        )
        self._default_button = self.buttons[1]
        self._default_button.buttons = (MouseButton.LEFT, MouseButton.RIGHT)
        self._show_colour()

    def _default(self) -> None:
        if self._default_button.by_right_button:
            self._turn_grey()
        else:
            self._use(self._at_start)

    def _turn_grey(self) -> None:
        self._use(greyed(self.palette))

    def _use(self, palette: Palette) -> None:
        self.palette = palette
        self._show_colour()

    def _show_colour(self) -> None:
        pen = self.swatches.chosen
        self._name.text = f"Color {pen + 1}: {list(STANDARD)[pen]}"
        for channel, level in zip(self.channels, self.palette[pen], strict=True):
            channel.show(level)

    def _mix(self) -> None:
        pen, (red, green, blue) = self.swatches.chosen, (channel.span.value for channel in self.channels)
        self.palette = (*self.palette[:pen], (red, green, blue), *self.palette[pen + 1 :])
