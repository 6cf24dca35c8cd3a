"""The tutorial's window. Its pages run: the rules, the sheet, each figure step by step, and the way to the school."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.looks.amiga.gadgets import TextButton, label, well
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.fieldview import MinefieldView
from retro_minefield.minefield.tiles import MinefieldTiles
from retro_minefield.minefield.tutorial.rules import RULES
from retro_minefield.minefield.tutorial.sheet import figure_stage, sheet
from retro_minefield.school.exercises import LONGEST_REPLY, Practice
from retro_minefield.school.figures import FIGURES, Figure
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.geometry import Size, margins
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Padded, Row

_LINE_IN_LETTERS = 68
_SHEET_HEADING = "Click a figure, or start with Rules"
"""For when a tall font leaves no room for the text."""
_SHEET_TEXT = "Click a figure, or Next, to go through it step by step. New to the game? Start with Rules."
_LAST_HEADING = "There is more to learn"
_LAST_TEXT = (
    "One number at a time takes you a long way, but in a game of Expert it runs out again and again.\n\n"
    "The School goes on from here, in ten lessons with drills. Press School, or find it in the Extras menu."
)


class TutorialPage(NamedTuple):
    heading: str
    body: Callable[[], Widget]
    figure: Figure | None = None


class Tutorial:
    def __init__(
        self,
        bench: Workbench,
        tiles: MinefieldTiles,
        leave: Callback,
        to_school: Callback,
        show_original: Callback | None = None,
        figure_name: str = "",
    ) -> None:
        self._bench, self._look, self._tiles = bench, bench.look, tiles
        self._leave, self._to_school, self._show_original = leave, to_school, show_original
        self.practice: Practice | None = None
        font = self._look.font
        self._text_width = min(bench.room.width - 56, font.width("n" * _LINE_IN_LETTERS))
        self._text_lines = max(
            len(font.wrap(text, self._text_width)) for figure in FIGURES for text in (*figure.texts, LONGEST_REPLY)
        )
        self._stage = Size(0, 0)
        self._pages, self._index = [TutorialPage("", lambda: Widget(self._stage))], 0
        most_height = bench.room.height - self._build().size.height

        self._large_tiles = tiles.magnified(2)
        if self._step_body(FIGURES[2], 0).size.height > most_height:
            self._large_tiles = tiles
        explained = self._sheet_body(explained=True).size.height <= most_height
        heading = "The four figures" if explained else _SHEET_HEADING
        sheet_page = TutorialPage(heading, partial(self._sheet_body, explained=explained))
        steps = [page for figure in FIGURES for page in self._steps(figure)]
        self._pages = [
            *self._rules(most_height),
            sheet_page,
            *steps,
            TutorialPage(_LAST_HEADING, partial(self._paragraphs, _LAST_TEXT)),
        ]
        self._sheet_index = self._pages.index(sheet_page)
        named = (index for index, page in enumerate(self._pages) if page.figure and page.figure.name == figure_name)
        self._index = next(named, self._sheet_index)
        sizes = [page.body().size for page in self._pages]
        self._stage = Size(max(size.width for size in sizes), max(size.height for size in sizes))
        self.window = self._build()

    def _rules(self, most_height: int) -> list[TutorialPage]:
        font = self._look.font
        count, pages = max(1, (most_height - 8) // (font.height + 1)), list[TutorialPage]()
        for heading, words in RULES.items():
            lines = font.wrap(words, self._text_width)
            texts = ["\n".join(lines[start : start + count]).strip() for start in range(0, len(lines), count)]
            pages += [TutorialPage(heading, partial(self._panel, text)) for text in texts]
        return pages

    def _paragraphs(self, text: str) -> Widget:
        return self._panel("\n".join(self._look.font.wrap(text, self._text_width)))

    def _steps(self, figure: Figure) -> list[TutorialPage]:
        total = len(figure.texts)
        return [
            TutorialPage(f"{figure.caption}  ({index + 1}/{total})", partial(self._step_body, figure, index), figure)
            for index in range(total)
        ]

    def _sheet_body(self, *, explained: bool) -> Widget:
        figures = sheet(self._tiles, self._text_width, self._go_to_figure)
        return Column(figures, self._paragraphs(_SHEET_TEXT), gap=6) if explained else figures

    def _step_body(self, figure: Figure, index: int) -> Widget:
        highlights = figure.steps[index - 1].highlights() if 0 < index <= len(figure.steps) else {}

        def follow(click: Click, square: Square | None) -> None:
            """Making the move that a step shows is as good as pressing Next."""
            if square and highlights.get(square) is (Highlight.MINE if click is Click.MARK else Highlight.SAFE):
                self._turn(1)

        sight = FieldViewState(figure.game(max(0, index - 1)), highlights)
        return self._lesson(MinefieldView(self._large_tiles, sight, click=follow), figure.texts[index])

    def _practice_body(self, practice: Practice) -> Widget:
        def make(click: Click, square: Square | None) -> None:
            if square:
                practice.move(square, as_mine=click is Click.MARK)
            self._redraw()

        ((text, highlights),) = practice.pages
        return self._lesson(
            MinefieldView(self._large_tiles, FieldViewState(practice.game, highlights), click=make), text
        )

    def _lesson(self, view: MinefieldView, text: str) -> Widget:
        lines = self._look.font.wrap(text, self._text_width)
        lines += [""] * (self._text_lines - len(lines))
        return Column(figure_stage(view), self._panel("\n".join(lines)), gap=6)

    def _panel(self, text: str) -> Widget:
        words = label(self._look, text, min_width=self._text_width)
        return well(self._look, words, Align.START)

    def _build(self) -> Window:
        look, page = self._look, self._pages[self._index]
        heading = f"{page.figure.caption}  (try it)" if page.figure and self.practice else page.heading
        body = self._practice_body(self.practice) if self.practice else page.body()
        back, onward = partial(self._turn, -1), partial(self._turn, 1)
        rules, figures = partial(self._go_to, 0), lambda: self._go_to(self._sheet_index)
        third = TextButton(look, "Try it", self._try_it)
        if page is self._pages[-1]:
            third = TextButton(look, "School", self._to_school)
        elif self._show_original and not page.figure:
            third = TextButton(look, "Picture", self._show_original)
        buttons = Row(
            TextButton(look, "Rules", rules),
            TextButton(look, "Sheet", figures),
            third,
            TextButton(look, "Back", back, enabled=self._index > 0),
            TextButton(look, "Next", onward),
            TextButton(look, "Close", self._leave),
            gap=4,
            spread=True,
        )
        title = label(look, look.font.shortened(heading, self._text_width), heading=True)
        keys: dict[str, Callback] = {str(figure.number): partial(self._go_to_figure, figure) for figure in FIGURES}
        keys |= dict.fromkeys(("left", "backspace", "pageup"), back) | dict.fromkeys(
            ("right", "return", "pagedown"), onward
        )
        keys |= {"r": rules, "s": figures, "t": self._try_it, "space": self._space, "escape": self._leave}
        content = Padded(Column(title, MinimumSize(body, self._stage), buttons, gap=5), margins(8, 4))
        window = Window(look, "Minefield tutorial", content, close=self._leave, keys=keys)
        window.hides_others = True
        return window

    def _redraw(self) -> None:
        self.window = self._build()
        self._bench.replace(self.window)

    def _go_to(self, index: int) -> None:
        self._index, self.practice = index, None
        self._redraw()

    def _turn(self, pages: int) -> None:
        """From a practice, Back returns to the step that it began at, and Next goes to the next figure."""
        if self._index + pages == len(self._pages):
            self._to_school()
        elif not self.practice:
            self._go_to(max(0, self._index + pages))
        elif pages < 0:
            self._go_to(self._index)
        else:
            figures = [page.figure for page in self._pages]
            after = len(figures) - figures[::-1].index(figures[self._index])
            self._go_to(after)

    def _go_to_figure(self, figure: Figure) -> None:
        self._go_to([page.figure for page in self._pages].index(figure))

    def _try_it(self) -> None:
        figure = self._pages[self._index].figure
        if figure is None:
            self._go_to_figure(figure := FIGURES[0])
        self.practice = Practice(figure)
        self._redraw()

    def _space(self) -> None:
        """As in a game it marks the square under the pointer; outside a practice it turns the page."""
        if not self.practice:
            self._turn(1)
            return
        (view,) = (widget for widget in self.window.walk() if isinstance(widget, MinefieldView))
        view.click_at(Click.MARK, self._bench.pointer)
