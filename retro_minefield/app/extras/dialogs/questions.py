"""The three questions of Ways to Play: the field, the luck and the mouse.

Each question has its `controls`, its `answer` as it stands, and a sentence that explains that answer. It calls
`on_change` whenever the player changes the answer.
"""

from enum import Enum
from typing import Any

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.luck import Grade, Luck
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.registry import GAMES
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Row

_DIGITS = 6
_CLASSIC_NAMES = {setup: name for name, setup in CLASSIC.items()}

_LUCK_LABELS = {Luck.AS_DEALT: "As dealt", Luck.NO_GUESS: "No guessing", Luck.FAIR: "Fair"}
_GRADE_LABELS: dict[Grade | None, str] = {None: "Any", Grade.EASY: "Easy", Grade.MEDIUM: "Medium", Grade.HARD: "Hard"}
_LUCK_EXPLANATIONS = {
    Luck.AS_DEALT: "The mines lie where chance puts them. You may have to guess, and a guess may lose.",
    Luck.NO_GUESS: "You never have to guess. Logic alone clears the field.",
    Luck.EASY: "You never have to guess. One number at a time is always enough.",
    Luck.MEDIUM: "You never have to guess, but you must sometimes compare two numbers.",
    Luck.HARD: "You never have to guess, but you must follow a chain of numbers, or count the mines.",
    Luck.FAIR: "If you must guess, your guess is safe. If you guess while a safe move exists, you lose.",
}

_MOUSE_LABELS = {
    MouseStyle.AS_IN_1993: "As in 1993",
    MouseStyle.MODERN: "Modern",
    MouseStyle.CHORDS: "Chords",
    MouseStyle.NO_DOUBTS: "No ?",
    MouseStyle.CHORDS_AND_NO_DOUBTS: "Chords, no ?",
}
_MOUSE_EXPLANATIONS = {
    MouseStyle.MODERN: "Click a number whose mines are marked, and its other neighbours open (a chord). No ? marks.",
    MouseStyle.CHORDS: "Both buttons, or the middle button, open around a number whose mines are marked.",
    MouseStyle.NO_DOUBTS: "A second right click takes a mark off. There are no ? marks.",
    MouseStyle.CHORDS_AND_NO_DOUBTS: "Both buttons, or the middle button, open around a number. No ? marks.",
}


class _OtherField(Enum):
    """The answers about the field that are not one of the three classic sizes."""

    OWN_LEVELS = "own levels"
    OWN_SIZE = "own size"


class FieldQuestion:
    """A row of fields to choose from, and three number boxes. The row and the boxes follow each other."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[Any], on_change: Callback) -> None:
        self._app = app
        self._on_change = on_change
        labels: dict[Setup | _OtherField, str] = {_OtherField.OWN_LEVELS: "1993 levels"}
        labels.update({setup: str(setup.grid) for setup in CLASSIC.values()})
        labels[_OtherField.OWN_SIZE] = "Your size"
        classic = app.memory.classic
        self._row = widgets.choice(labels, _choice_for(_numbers_of(classic)) if classic else _OtherField.OWN_LEVELS)
        self._row.on_change = self._fill_boxes
        numbers = _numbers_of(classic) if classic else self._numbers_of_own_level()
        self._boxes = [widgets.number_box(number, _DIGITS) for number in numbers]
        for box in self._boxes:
            box.on_change = self._follow_boxes
        columns, rows, mines = self._boxes
        size = [columns, widgets.label("x"), rows, widgets.label("with"), mines, widgets.label("mines")]
        self.controls: list[Widget] = [self._row, Row(*size, gap=widgets.gap.width // 2)]

    @property
    def is_classic(self) -> bool:
        return self._row.value is not _OtherField.OWN_LEVELS

    def answer(self) -> Setup | None:
        """Return the classic field, or None for the game's own levels. Raise `ValueError` for impossible numbers."""
        if not self.is_classic:
            return None
        setup = Setup(*self._typed_numbers())
        largest = self._app.largest_field
        if largest and (setup.columns > largest.columns or setup.rows > largest.rows):
            raise ValueError(f"The largest field that the screen holds is {largest}.")
        return setup

    def explanation(self) -> str:
        chosen = self._row.value
        if isinstance(chosen, Setup):
            return f"Classic {_CLASSIC_NAMES[chosen]}. Open every safe square to win."
        if chosen is _OtherField.OWN_SIZE:
            return "Type a size. Open every safe square to win."
        return f"{GAMES[self._app.game_id].title}'s own levels, with its own rules."

    def _typed_numbers(self) -> list[int]:
        return [int(box.text or 0) for box in self._boxes]

    def _numbers_of_own_level(self) -> list[int]:
        spec = self._app.spec_for(None)
        return [*spec.grid, spec.mine_count]

    def _fill_boxes(self) -> None:
        chosen = self._row.value
        if chosen is not _OtherField.OWN_SIZE:
            numbers = _numbers_of(chosen) if isinstance(chosen, Setup) else self._numbers_of_own_level()
            for box, number in zip(self._boxes, numbers, strict=True):
                box.set_text(str(number))
        self._on_change()

    def _follow_boxes(self) -> None:
        self._row.value = _choice_for(self._typed_numbers())
        self._on_change()


class LuckQuestion:
    """A row of the three kinds of luck, and a row of grades, which is enabled only for No guessing."""

    def __init__(self, luck: Luck, widgets: WidgetFactory[Any], on_change: Callback) -> None:
        self._on_change = on_change
        self._kind = widgets.choice(_LUCK_LABELS, Luck.NO_GUESS if luck.no_guess else luck)
        self._kind.on_change = self._follow_kind
        self._grade = widgets.choice(_GRADE_LABELS, luck.grade)
        self._grade.on_change = on_change
        self._grade.enabled = luck.no_guess
        grades = Row(widgets.label("How hard:"), self._grade, gap=widgets.gap.width)
        self.controls: list[Widget] = [self._kind, grades]

    def answer(self) -> Luck:
        if self._kind.value is Luck.NO_GUESS:
            return Luck.without_guessing(self._grade.value)
        return self._kind.value

    def explanation(self) -> str:
        return _LUCK_EXPLANATIONS[self.answer()]

    def _follow_kind(self) -> None:
        self._grade.enabled = self._kind.value is Luck.NO_GUESS
        self._on_change()


class MouseQuestion:
    """A row with the mouse of 1993 and the modern mouse, and with the style in use if that is neither of them."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[Any], on_change: Callback) -> None:
        self._on_change = on_change
        self._explanations = {**_MOUSE_EXPLANATIONS, MouseStyle.AS_IN_1993: app.mouse_of_1993}
        in_use = app.memory.mouse
        offered = (MouseStyle.AS_IN_1993, MouseStyle.MODERN, in_use)
        self._row = widgets.choice({style: _MOUSE_LABELS[style] for style in offered}, in_use)
        self._row.on_change = self._follow_player
        self._takes_suggestions = in_use is MouseStyle.AS_IN_1993 and app.memory.classic is None
        self.controls: list[Widget] = [self._row]

    def answer(self) -> MouseStyle:
        return self._row.value

    def explanation(self) -> str:
        return self._explanations[self.answer()]

    def suggest(self, style: MouseStyle) -> None:
        """Choose this style, unless the player has already made a choice, in this dialog or in an earlier one."""
        if self._takes_suggestions:
            self._row.value = style

    def _follow_player(self) -> None:
        self._takes_suggestions = False
        self._on_change()


def _numbers_of(setup: Setup) -> list[int]:
    return [setup.columns, setup.rows, setup.mines]


def _choice_for(numbers: list[int]) -> Setup | _OtherField:
    """Return the classic size that has these columns, rows and mines, if there is one."""
    for setup in CLASSIC.values():
        if _numbers_of(setup) == numbers:
            return setup
    return _OtherField.OWN_SIZE
