"""The High Score dialog, and the dialog that asks a winner for a name.

Minerva keeps a Top 10 for each of its twelve *categories*. A category is a pair of a size and a level.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from retro_minefield.field.rules import Hazard
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import TextBox, label
from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.looks.dos.radio import RadioGroup
from retro_minefield.minerva.files import MinervaFiles
from retro_minefield.minerva.scores import NAME_LENGTH, PLACES, Category, Scores, TopTenEntry
from retro_minefield.minerva.settings import FieldSize, MinervaLevel, initial, title
from retro_minefield.plurals import amount
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Callback, Widget, nothing
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.label import SpriteView
from retro_minefield.screen.widgets.layout import Align, Column, Row

_LINE_HEIGHT = 18
_MOST_TIME_DIGITS = 9
_HAZARD_LEGEND = "Hazards: R)ocks D)etector T)eleport J)umping"
_CLOSING_KEYS = ("escape", "insert", "space")


class TopTens:
    """Opens the dialogs about the scores, and saves the changes that the player makes in them."""

    def __init__(self, desktop: Desktop, files: MinervaFiles) -> None:
        self._desktop = desktop
        self._files = files

    def open(self, category: Category, newest: TopTenEntry | None = None) -> None:
        """Open the High Score dialog at this category. The entry `newest` is highlighted."""
        self._files.scores.read_again()
        dialog = HighScore(self._desktop, self._current_scores, category, newest, self._reset)
        self._desktop.open(dialog)

    def enter(self, category: Category, seconds: int, hazards: tuple[Hazard, ...]) -> bool:
        """Add a win to its Top 10 and ask for a name, if the time is good enough. Return whether it is.

        The entry is saved at once under the last winner's name, so that it is not lost if no answer ever comes.
        """
        self._files.scores.read_again()  # Another window may have filled the table.
        scores = self._current_scores()
        size, level = category
        entry = TopTenEntry(size, level, seconds, scores.last_name[:NAME_LENGTH], hazards)
        place = scores.place_for(category, seconds)
        if place is None:
            return False
        self._files.change_scores(lambda stored: stored.with_entry(entry))
        dialog = NameDialog(self._desktop, seconds, place, scores.last_name, partial(self._rename_and_show, entry))
        self._desktop.open(dialog)
        return True

    def ask_to_reset_all(self) -> None:
        answers: dict[str, Callback] = {"Erase": self._reset_all, "Cancel": nothing}
        self._desktop.ask("Reset", "Erase all twelve Top 10 boards?", answers)

    def _current_scores(self) -> Scores:
        return self._files.scores.value

    def _rename_and_show(self, entry: TopTenEntry, name: str) -> None:
        self._files.change_scores(lambda stored: stored.with_name(entry, name))
        self.open(entry.category, replace(entry, name=name))

    def _reset(self, category: Category) -> None:
        self._files.change_scores(lambda stored: stored.without(category))

    def _reset_all(self) -> None:
        self._files.change_scores(lambda stored: replace(stored, entries=()))


def _format_line(place: str, name: str, seconds: str, hazards: str) -> str:
    """Return a line of the table, with each column padded to its width."""
    name = name[:NAME_LENGTH]
    seconds = seconds[:_MOST_TIME_DIGITS]
    return f"{place:>3} {name:<{NAME_LENGTH}} {seconds:>6}  {hazards:<7}"


def _hazard_initials(entry: TopTenEntry) -> str:
    """Return the first letters of the entry's hazards, in the order of the legend."""
    return "".join(hazard.value[0] for hazard in Hazard if hazard in entry.hazards)


class _TopTenTable(Widget):
    """A heading and ten lines of scores. It asks for its entries whenever it paints, so it is never out of date."""

    def __init__(self, get_entries: Callable[[], list[TopTenEntry]], newest: TopTenEntry | None) -> None:
        text_width = style.font().width(_format_line("", "", "", ""))
        text_height = (1 + PLACES) * _LINE_HEIGHT
        super().__init__(Size(text_width + 28, text_height + 14))
        self._get_entries = get_entries
        self._newest = newest

    @property
    def highlighted(self) -> int | None:
        """The index of the newest entry's line, or None if that entry is not in this table."""
        entries = self._get_entries()
        return entries.index(self._newest) if self._newest in entries else None

    @property
    def lines(self) -> list[str]:
        """The text of all ten places. An empty place has dots for a name."""
        entries = self._get_entries()
        lines = []
        for place, entry in enumerate(entries, start=1):
            lines.append(_format_line(f"{place}.", entry.name, str(entry.seconds), _hazard_initials(entry)))
        for place in range(len(entries) + 1, PLACES + 1):
            lines.append(_format_line(f"{place}.", "." * NAME_LENGTH, "-", ""))
        return lines

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, style.BLACK, depth=2)
        heading = _format_line("", "Name", "Time", "Hazards")
        heading_box = Box(self.box.x + 4, self.box.y + 5, self.box.width - 8, _LINE_HEIGHT)
        canvas.text(style.font(), heading, heading_box.moved(4, 1).origin, style.LIGHT_GREEN)

        first_line_box = heading_box.moved(0, _LINE_HEIGHT + 4)
        entry_count = len(self._get_entries())
        highlighted = self.highlighted
        for index, line in enumerate(self.lines):
            line_box = first_line_box.moved(0, index * _LINE_HEIGHT)
            if index == highlighted:
                canvas.fill(line_box, style.BLUE)
                pen = style.YELLOW
            elif index < entry_count:
                pen = style.WHITE
            else:
                pen = style.DARK_GREY
            canvas.text(style.font(), line, line_box.moved(4, 2).origin, pen)


class HighScore(Dialog):
    """Shows one Top 10 at a time. Its radio buttons, or the first letters of their labels, choose the category."""

    def __init__(
        self,
        desktop: Desktop,
        get_scores: Callable[[], Scores],
        category: Category,
        newest: TopTenEntry | None,
        reset: Callable[[Category], None],
    ) -> None:
        """The entry `newest` is highlighted. `reset` is called to erase a Top 10, after the player has confirmed it."""
        self._desktop = desktop
        self._reset = reset
        first_size, first_level = category
        self.sizes = RadioGroup("Size", {size: title(size) for size in FieldSize}, first_size)
        self.levels = RadioGroup("Level", {level: title(level) for level in MinervaLevel}, first_level)
        self.table = _TopTenTable(lambda: get_scores().top(self.category), newest)

        choices = Column(self.sizes, self.levels, gap=12)
        choices.stretches = False
        table_with_legend = Column(self.table, label(_HAZARD_LEGEND, style.BLUE), gap=6)
        super().__init__(
            "High Score",
            Row(choices, table_with_legend, gap=14, align=Align.START),
            answers={"OK": desktop.close, "Reset": self._ask_to_reset},
            keys=self._key_commands(),
        )

    @property
    def category(self) -> Category:
        """The category whose Top 10 is shown."""
        return self.sizes.value, self.levels.value

    def _key_commands(self) -> dict[str, Callback]:
        commands: dict[str, Callback] = dict.fromkeys(_CLOSING_KEYS, self._desktop.close)
        for size in FieldSize:
            commands[initial(size)] = partial(self.sizes.choose, size)
        for level in MinervaLevel:
            commands[initial(level)] = partial(self.levels.choose, level)
        return commands

    def _ask_to_reset(self) -> None:
        size, level = self.category
        question = f"Erase the Top 10 of {title(size)}, {title(level)}?"
        self._desktop.ask("Reset", question, {"Erase": partial(self._reset, self.category), "Cancel": nothing})


class NameDialog(Dialog):
    """Congratulates a winner and asks for a name.

    It cannot be cancelled. A click anywhere outside the name accepts the name, and so does every other way of closing.
    """

    def __init__(
        self, desktop: Desktop, seconds: int, place: int, offered_name: str, save_name: Callable[[str], None]
    ) -> None:
        self.name = TextBox("", NAME_LENGTH)
        self.name.set_text(offered_name[:NAME_LENGTH], selected=True)

        def save_typed_name() -> None:
            typed_name = self.name.text.strip()
            save_name(typed_name or offered_name)

        accept = desktop.closing(save_typed_name)
        message = f"Field cleared in {amount(seconds, 'second')}!\nYou are number {place} in the Top 10."
        cup = SpriteView(sprite(art("minerva/logo")["cup"]))
        super().__init__(
            "Congratulations",
            Row(cup, label(message), gap=12),
            Row(label("Name:"), self.name, gap=8),
            answers={"OK": accept},
        )
        # An invisible button as large as the screen takes every click that misses the dialog's own controls.
        self.tree.fallback_control = Button(style.SCREEN, accept)
        self.tree.keys["insert"] = accept
