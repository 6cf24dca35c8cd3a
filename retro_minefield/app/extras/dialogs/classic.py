"""The Classic Fields dialog, which starts a game by the rules of the usual minesweeper."""

from typing import Generic

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Align, Row
from retro_minefield.screen.widgets.listbox import Line, ListColumn

_TITLE = "Classic fields"
_COLUMNS = [ListColumn("Classic", 12, Align.START), ListColumn("Field", 7), ListColumn("Mines", 7)]
_RULES = "Open every safe square to win.\nThe first is always safe.\nOr type a field of your own:"
_PRESETS = list(CLASSIC.values())
_DIGITS = 6


def open_classic_dialog(app: AppInterface) -> None:
    app.ui.build_and_open(lambda widgets: ClassicDialog(app, widgets).dialog)


class ClassicDialog(Generic[D]):
    """A list of the three usual fields, and three number boxes. The list and the boxes follow each other."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[D]) -> None:
        self._app = app
        self.list, list_with_scroller = widgets.list_box(_COLUMNS, len(CLASSIC), self._fill_boxes)
        lines = [Line((name, str(setup.grid), str(setup.mines))) for name, setup in CLASSIC.items()]
        self.list.show(len(lines), lambda indices: [lines[index] for index in indices])
        start = app.memory.classic or _PRESETS[0]
        self.boxes = [widgets.number_box(number, _DIGITS) for number in _numbers_of(start)]
        for box in self.boxes:
            box.on_change = self._select_matching_preset
        self._select_matching_preset()
        columns, rows, mines = self.boxes
        own_field = Row(columns, widgets.label("x"), rows, widgets.label("with"), mines, gap=widgets.gap.width // 2)
        answers = {"Play": self._accept, "Cancel": app.ui.close}
        self.dialog = widgets.dialog(_TITLE, list_with_scroller, widgets.label(_RULES), own_field, answers=answers)

    @property
    def _typed_numbers(self) -> list[int]:
        return [int(box.text or 0) for box in self.boxes]

    def _fill_boxes(self, preset_index: int) -> None:
        for box, number in zip(self.boxes, _numbers_of(_PRESETS[preset_index]), strict=True):
            box.set_text(str(number))

    def _select_matching_preset(self) -> None:
        matching = [index for index, preset in enumerate(_PRESETS) if _numbers_of(preset) == self._typed_numbers]
        self.list.selected = matching[0] if matching else None

    def _accept(self) -> None:
        largest = self._app.largest_field
        try:
            setup = Setup(*self._typed_numbers)
            if largest and (setup.columns > largest.columns or setup.rows > largest.rows):
                raise ValueError(f"The largest field that the screen holds is {largest}.")
        except ValueError as error:
            self._app.ui.tell(_TITLE, str(error))
            return
        self._app.ui.close()
        self._app.play_field(setup)


def _numbers_of(setup: Setup) -> list[int]:
    return [setup.columns, setup.rows, setup.mines]
