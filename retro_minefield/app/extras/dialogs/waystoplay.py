"""The Ways to Play dialog: the one place in which a player chooses the field, the luck and the mouse."""

from typing import Generic

from retro_minefield.app.extras.dialogs.questions import FieldQuestion, LuckQuestion, MouseQuestion
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.setup import Setup
from retro_minefield.referee.dealer import why_not
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Table

_TITLE = "Ways to Play"
_FOOTNOTE = "Only the leftmost choices enter the score tables of 1993."
_LETTERS_IN_A_LINE = 56
_TWO_EMPTY_LINES = "\n"


def open_ways_to_play(app: AppInterface) -> None:
    app.ui.build_and_open(lambda widgets: WaysToPlayDialog(app, widgets).dialog)


class WaysToPlayDialog(Generic[D]):
    """Asks three questions, and explains the answer to each as it stands. Nothing changes until Play is pressed."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[D]) -> None:
        self._app = app
        self._field = FieldQuestion(app, widgets, self._follow_field)
        self._luck = LuckQuestion(app.profile.settings.value.luck, widgets, self._explain)
        self._mouse = MouseQuestion(app, widgets, self._explain)
        self._field_text = widgets.label("", letters=_LETTERS_IN_A_LINE)
        self._luck_text = widgets.label(_TWO_EMPTY_LINES, letters=_LETTERS_IN_A_LINE)
        self._mouse_text = widgets.label(_TWO_EMPTY_LINES, letters=_LETTERS_IN_A_LINE)
        self._explain()

        def row(name: str, *parts: Widget) -> list[Widget]:
            heading = MinimumSize(widgets.label(name, heading=True), Size(0, parts[0].size.height))
            heading.stretches = False
            return [heading, Column(*parts, gap=widgets.gap.height // 2, align=Align.START)]

        rows = [
            row("Field", *self._field.controls, self._field_text),
            row("Luck", *self._luck.controls, self._luck_text),
            row("Mouse", *self._mouse.controls, self._mouse_text),
        ]
        gap = Size(2 * widgets.gap.width, 2 * widgets.gap.height)
        table = Table(rows, (Align.END, Align.START), gap, vertical=Align.START)
        footnote = widgets.label(_FOOTNOTE, heading=True)
        self.dialog = widgets.dialog(_TITLE, table, footnote, answers={"Play": self._accept, "Cancel": app.ui.close})

    def _follow_field(self) -> None:
        self._mouse.suggest(MouseStyle.MODERN if self._field.is_classic else MouseStyle.AS_IN_1993)
        self._explain()

    def _explain(self) -> None:
        """Bring the three explanations up to date. If an answer cannot be played, its line says why instead."""
        field_text = self._field.explanation()
        luck_text = self._luck.explanation()
        try:
            luck_text = self._why_not_this_luck(self._field.answer()) or luck_text
        except ValueError as error:
            field_text = str(error)
        self._field_text.fill_with(field_text)
        self._luck_text.fill_with(luck_text)
        self._mouse_text.fill_with(self._mouse.explanation())

    def _why_not_this_luck(self, classic: Setup | None) -> str:
        return why_not(self._luck.answer(), self._app.spec_for(classic))

    def _accept(self) -> None:
        ui = self._app.ui
        try:
            classic = self._field.answer()
        except ValueError as error:
            ui.tell(_TITLE, str(error))
            return
        if reason := self._why_not_this_luck(classic):
            ui.tell(_TITLE, reason)
            return
        ui.close()
        self._play(classic)

    def _play(self, classic: Setup | None) -> None:
        """Start a new game. A game under way goes on instead, if its field and its luck are still the chosen ones.

        Only what the player changed is saved, so that an option of the command line is not saved with it.
        """
        app = self._app
        settings = app.profile.settings
        luck = self._luck.answer()
        is_same_kind = classic == app.memory.classic and luck is settings.value.luck
        is_under_way = app.referee.record.started and not app.referee.game.over
        if self._mouse.answer() is not app.memory.mouse:
            settings.change_game(app.game_id, mouse=self._mouse.answer())
        if luck is not settings.value.luck:
            settings.change(luck=luck)
        if not (is_same_kind and is_under_way):
            app.play_field(classic)
