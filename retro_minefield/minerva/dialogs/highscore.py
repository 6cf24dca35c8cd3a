"""The twelve boards, and the dialog that asks for a name to put on one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from retro_minefield.field.rules import Hazard
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import RadioGroup, TextBox, label
from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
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

_LINE = 18
_LEGEND = "Hazards: R)ocks D)etector T)eleport J)umping"


class TopTens:
    def __init__(self, desktop: Desktop, files: MinervaFiles) -> None:
        self._desktop, self._files = desktop, files

    def open(self, category: Category, newest: TopTenEntry | None = None) -> None:
        self._desktop.open(HighScore(self._desktop, lambda: self._files.scores.value, category, newest, self._reset))

    def enter(self, category: Category, seconds: int, hazards: tuple[Hazard, ...]) -> None:
        """The score is saved at once, and the name may follow."""
        files, scores = self._files, self._files.scores.value
        entry = TopTenEntry(*category, seconds, scores.last_name[:NAME_LENGTH], hazards)

        def rename(name: str) -> None:
            files.change_scores(lambda scores: scores.with_name(entry, name))
            self.open(category, replace(entry, name=name))

        if place := scores.place_for(category, seconds):
            files.change_scores(lambda scores: scores.with_entry(entry))
            self._desktop.open(NameDialog(self._desktop, seconds, place, scores.last_name, rename))

    def ask_to_reset_all(self) -> None:
        erase = partial(self._files.change_scores, lambda scores: replace(scores, entries=()))
        self._desktop.ask("Reset", "Erase all twelve Top 10 boards?", {"Erase": erase, "Cancel": nothing})

    def _reset(self, category: Category) -> None:
        self._files.change_scores(lambda scores: scores.without(category))


def _line(place: str, name: str, seconds: str, hazards: str) -> str:
    return f"{place:>3} {name[:NAME_LENGTH]:<{NAME_LENGTH}} {seconds[:9]:>6}  {hazards:<7}"


class _TopTen(Widget):
    def __init__(self, entries: Callable[[], list[TopTenEntry]], newest: TopTenEntry | None) -> None:
        super().__init__(Size(style.font().width(_line("", "", "", "")) + 28, (PLACES + 1) * _LINE + 14))
        self._entries, self._newest = entries, newest

    @property
    def highlighted(self) -> int | None:
        entries = self._entries()
        return entries.index(self._newest) if self._newest in entries else None

    @property
    def lines(self) -> list[str]:
        lines = [
            _line(
                f"{place}.", entry.name, str(entry.seconds), "".join(h.value[0] for h in Hazard if h in entry.hazards)
            )
            for place, entry in enumerate(self._entries(), 1)
        ]
        return lines + [_line(f"{place + 1}.", "." * NAME_LENGTH, "-", "") for place in range(len(lines), PLACES)]

    def paint(self, canvas: Canvas) -> None:
        style.paint_sunken(canvas, self.box, style.BLACK, 2)
        row = Box(self.box.x + 4, self.box.y + 5, self.box.width - 8, _LINE)
        canvas.text(style.font(), _line("", "Name", "Time", "Hazards"), row.moved(4, 1).origin, style.LIGHT_GREEN)
        filled, highlighted = len(self._entries()), self.highlighted
        for index, line in enumerate(self.lines):
            box = row.moved(0, 4 + (index + 1) * _LINE)
            pen = style.YELLOW if index == highlighted else style.WHITE if index < filled else style.DARK_GREY
            if index == highlighted:
                canvas.fill(box, style.BLUE)
            canvas.text(style.font(), line, box.moved(4, 2).origin, pen)


class HighScore(Dialog):
    def __init__(
        self,
        desktop: Desktop,
        scores: Callable[[], Scores],
        category: Category,
        newest: TopTenEntry | None,
        reset: Callable[[Category], None],
    ) -> None:
        self._desktop, self._reset = desktop, reset
        self.sizes = RadioGroup("Size", {size: title(size) for size in FieldSize}, category[0])
        self.levels = RadioGroup("Level", {level: title(level) for level in MinervaLevel}, category[1])
        self.table = _TopTen(lambda: scores().top(self.category), newest)
        keys: dict[str, Callback] = dict.fromkeys(("escape", "insert", "space"), desktop.close)
        keys |= {initial(size): partial(self.sizes.choose, size) for size in FieldSize}
        keys |= {initial(level): partial(self.levels.choose, level) for level in MinervaLevel}
        groups = Column(self.sizes, self.levels, gap=12)
        groups.stretches = False
        content = Row(groups, Column(self.table, label(_LEGEND, style.BLUE), gap=6), gap=14, align=Align.START)
        super().__init__("High Score", content, answers={"OK": desktop.close, "Reset": self._ask_to_reset}, keys=keys)

    @property
    def category(self) -> Category:
        return self.sizes.value, self.levels.value

    def _ask_to_reset(self) -> None:
        size, level = self.category
        question = f"Erase the Top 10 of {title(size)}, {title(level)}?"
        self._desktop.ask("Reset", question, {"Erase": partial(self._reset, self.category), "Cancel": nothing})


class NameDialog(Dialog):
    """A step anywhere but in the name accepts it, and so does every other way of closing the dialog."""

    def __init__(self, desktop: Desktop, seconds: int, place: int, name: str, record: Callable[[str], None]) -> None:
        self.name = TextBox("", NAME_LENGTH)
        self.name.set_text(name[:NAME_LENGTH], selected=True)
        accept = desktop.closing(lambda: record(self.name.text.strip() or name))
        news = f"Field cleared in {amount(seconds, 'second')}!\nYou are number {place} in the Top 10."
        cup = SpriteView(sprite(art("minerva/logo")["cup"]))
        super().__init__(
            "Congratulations",
            Row(cup, label(news), gap=12),
            Row(label("Name:"), self.name, gap=8),
            answers={"OK": accept},
        )
        self.tree.fallback_control = Button(style.SCREEN, accept)
        self.tree.keys["insert"] = accept
