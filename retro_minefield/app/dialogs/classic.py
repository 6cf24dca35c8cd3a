"""Choosing a field to play by the rules of the classic game."""

from collections.abc import Callable
from typing import Any, Generic

from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.screen.dialoghost import D, DialogHost
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Align, Row
from retro_minefield.screen.widgets.listbox import Line, ListColumn

_COLUMNS = [ListColumn("Classic", 12, Align.START), ListColumn("Field", 7), ListColumn("Mines", 7)]
_RULES = "Open every safe square to win.\nThe first is always safe.\nOr type a field of your own:"


class ClassicDialog(Generic[D]):
    def __init__(
        self,
        kit: WidgetFactory[D],
        desk: DialogHost[Any],
        last: Setup | None,
        largest: Grid | None,
        play: Callable[[Setup], None],
    ) -> None:
        self._desk, self._largest, self._play = desk, largest, play
        self._setups, start = list(CLASSIC.values()), last or next(iter(CLASSIC.values()))
        self.list, whole_list = kit.list_box(_COLUMNS, len(CLASSIC), self._choose)
        lines = [Line((name, str(setup.grid), str(setup.mines))) for name, setup in CLASSIC.items()]
        self.list.show(len(lines), lambda indices: [lines[index] for index in indices])
        self.boxes = [kit.number_box(value, 6) for value in (start.columns, start.rows, start.mines)]
        for box in self.boxes:
            box.on_change = self._follow_boxes
        self._follow_boxes()
        columns, rows, mines = self.boxes
        own = Row(columns, kit.label("x"), rows, kit.label("with"), mines, gap=kit.gap.width // 2)
        answers = {"Play": self._accept, "Cancel": desk.close}
        self.dialog = kit.dialog("Classic fields", whole_list, kit.label(_RULES), own, answers=answers)

    @property
    def _numbers(self) -> list[int]:
        return [int(box.text or 0) for box in self.boxes]

    def _choose(self, index: int) -> None:
        setup = self._setups[index]
        for box, value in zip(self.boxes, (setup.columns, setup.rows, setup.mines), strict=True):
            box.set_text(str(value))

    def _follow_boxes(self) -> None:
        same = (index for index, setup in enumerate(self._setups) if [*setup.grid, setup.mines] == self._numbers)
        self.list.selected = next(same, None)

    def _accept(self) -> None:
        try:
            setup = Setup(*self._numbers)
            if self._largest and not self._largest.holds((setup.columns - 1, setup.rows - 1)):
                raise ValueError(f"The largest field that the screen holds is {self._largest}.")
        except ValueError as error:
            self._desk.tell("Classic fields", str(error))
        else:
            self._desk.close()
            self._play(setup)
