"""The Color Editor, in which the player mixes each of the 16 colours from levels of red, green and blue.

The screen is drawn in *pens*, which are indices in the palette. While the editor is open, the game shows the whole
screen through the editor's `palette`, so every change can be seen at once.
"""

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

_PEN_NAMES = list(STANDARD)
_PEN_COUNT = len(STANDARD)
_CHANNEL_NAMES = ("Red", "Green", "Blue")
_SWATCH_SIZE = Size(32, 34)
_LEVEL_DIGITS = 2
_SLIDER_WIDTH = 20 + 5 * BRIGHTEST
_SLIDER_PAGE = 10
"""The number of levels by which a click beside a slider's knob moves it."""
_SAMPLE_MENU = [MenuItem("Menu", checked=True), MenuItem("Chosen"), MenuItem("Dimmed", enabled=False)]


class _SampleMenu(Widget):
    """A picture of an open menu, whose second item is chosen."""

    def __init__(self) -> None:
        width, height = lay_out_list_at(_SAMPLE_MENU, Point(0, 0)).box.size
        super().__init__(Size(width + style.SHADOW, height + style.SHADOW))

    def paint(self, canvas: Canvas) -> None:
        paint_list(canvas, lay_out_list_at(_SAMPLE_MENU, self.box.origin), current=1)


class _SampleButton(Widget):
    """The picture of a button, which takes no input."""

    def __init__(self, text: str, *, pressed: bool = False) -> None:
        self._button = PushButton(text)
        self._button.pressed = pressed
        super().__init__(self._button.size)

    def paint(self, canvas: Canvas) -> None:
        self._button.place(self.box)
        self._button.paint(canvas)


def _preview(values_3d: bool) -> Widget:
    """Return samples to judge the colours by: every square of every exterior, a menu, and two buttons."""
    squares = Column(*[_row_of_squares(exterior, values_3d) for exterior in Exterior], gap=4)
    buttons = Column(_SampleButton("Button"), _SampleButton("Pressed", pressed=True), gap=6)
    return well(Row(squares, _SampleMenu(), buttons, gap=12))


def _row_of_squares(exterior: Exterior, values_3d: bool) -> Widget:
    tiles = tileset(exterior, SMALL_SIDE, values_3d)
    every_tile = range(max(Tile) + 1)  # The numbers 0 to 8 come before the members of `Tile`.
    return Row(*[SpriteView(tiles.sample(tile)) for tile in every_tile])


class _Swatches(Control):
    """A row of the 16 colours. A click or an arrow key chooses the pen to edit."""

    focusable = True

    def __init__(self, on_change: Callback) -> None:
        super().__init__(Size(_PEN_COUNT * _SWATCH_SIZE.width, _SWATCH_SIZE.height))
        self.chosen = style.BLUE
        self._on_change = on_change

    def box_of(self, pen: int) -> Box:
        width, height = _SWATCH_SIZE
        return Box(self.box.x + pen * width, self.box.y, width, height)

    def press(self, event: ButtonDown, now: int) -> None:
        self._choose((event.point.x - self.box.x) // _SWATCH_SIZE.width)

    def key(self, event: KeyDown) -> bool:
        """Choose the next pen for Right or Down, and the previous pen for Left or Up, going round at the ends."""
        if event.key not in ARROWS:
            return False
        across, down = ARROWS[event.key]
        self._choose((self.chosen + across + down) % _PEN_COUNT)
        return True

    def paint(self, canvas: Canvas) -> None:
        for pen in range(_PEN_COUNT):
            style.paint_sunken(canvas, self.box_of(pen).inset(4, 4), pen)
        chosen_box = self.box_of(self.chosen)
        canvas.outline(chosen_box, style.BLACK, 2, 2)
        canvas.outline(chosen_box.inset(2, 2), style.WHITE)
        if self.focused:
            style.paint_focus_dots(canvas, chosen_box, style.WHITE)

    def _choose(self, pen: int) -> None:
        self.chosen = pen
        self._on_change()


class _LevelBox(TextBox):
    """A box for typing a level. A click selects all its digits, so that typing replaces them."""

    def __init__(self, level: BoundedValue) -> None:
        super().__init__("", _LEVEL_DIGITS, is_digit)
        self.on_change = lambda: level.move_to(self.typed_level)

    @property
    def typed_level(self) -> int:
        """The number in the box, which may be too high. An empty box counts as 0."""
        return int(self.text) if self.text else 0

    def press(self, event: ButtonDown, now: int) -> None:
        self.set_text(self.text, selected=True)


class _Channel:
    """The controls for red, green or blue. Two arrows, a slider and a box for typing all change the same level."""

    def __init__(self, on_change: Callback) -> None:
        self._on_change = on_change
        self.level = BoundedValue(BRIGHTEST, _SLIDER_PAGE, on_change=self._on_level_moved)
        self.less = ArrowButton(self.level, -1)
        self.more = ArrowButton(self.level, 1)
        self.slider = ScrollBar(_SLIDER_WIDTH, self.level)
        self.value = _LevelBox(self.level)

    def show(self, level: int) -> None:
        """Set the controls to a level, without reporting a change."""
        self.level.value = level
        self.value.set_text(str(level), selected=True)

    def _on_level_moved(self) -> None:
        # A box that already agrees is left alone. To set its text would select a number that is only half typed.
        if self.value.typed_level != self.level.value:
            self.show(self.level.value)
        self._on_change()


class ColourEditor(Dialog):
    """The dialog that edits a palette.

    As in the 1993 game, Default brings back the colours that the program started with, and a click on Default with the
    right button turns all colours grey. Standard brings back the built-in colours.
    """

    def __init__(
        self, desktop: Desktop, palette: Palette, at_start: Palette, values_3d: bool, keep: Callable[[Palette], None]
    ) -> None:
        """`at_start` is the palette that the program started with. OK calls `keep` with the edited palette."""
        self.palette = palette
        self._palette_at_start = at_start
        self.swatches = _Swatches(self._show_chosen_colour)
        self.channels = [_Channel(self._store_mixed_colour) for _ in _CHANNEL_NAMES]
        self._pen_label = label("", align=Align.CENTRE, letters=30)
        channel_rows = [
            (label(name), Row(channel.less, channel.slider, channel.more), channel.value)
            for name, channel in zip(_CHANNEL_NAMES, self.channels, strict=True)
        ]
        answers: dict[str, Callback] = {
            "OK": desktop.closing(lambda: keep(self.palette)),
            "Default": self._on_default_clicked,
            "Standard": lambda: self._use_palette(DEFAULT),
            "Cancel": desktop.close,
        }
        super().__init__(
            "Color Editor",
            _preview(values_3d),
            Column(self.swatches, self._pen_label, gap=4),
            Table(channel_rows, (Align.END, Align.START, Align.START), Size(10, 6)),
            label("For grey scale, press G or click Default with the mark button.", style.BLUE),
            answers=answers,
            keys={"g": self._turn_grey},
        )
        self._default_button = next(button for button in self.buttons if button.label == "Default")
        self._default_button.buttons = (MouseButton.LEFT, MouseButton.RIGHT)
        self._show_chosen_colour()

    def _on_default_clicked(self) -> None:
        if self._default_button.by_right_button:
            self._turn_grey()
        else:
            self._use_palette(self._palette_at_start)

    def _turn_grey(self) -> None:
        self._use_palette(greyed(self.palette))

    def _use_palette(self, palette: Palette) -> None:
        self.palette = palette
        self._show_chosen_colour()

    def _show_chosen_colour(self) -> None:
        """Set the label and the three channels to the colour of the chosen pen."""
        pen = self.swatches.chosen
        self._pen_label.text = f"Color {pen + 1}: {_PEN_NAMES[pen]}"
        for channel, level in zip(self.channels, self.palette[pen], strict=True):
            channel.show(level)

    def _store_mixed_colour(self) -> None:
        """Give the chosen pen the colour that the three channels show."""
        red, green, blue = self.channels
        colours = list(self.palette)
        colours[self.swatches.chosen] = (red.level.value, green.level.value, blue.level.value)
        self.palette = tuple(colours)
