"""The tutorial's window, which is read like a book.

The tutorial teaches with four *figures*: small example fields, each solved in a few *steps*. Its pages are, in order:

1. the rules;
2. the *sheet*, which shows all four figures and is where the tutorial usually opens;
3. for each figure, an introduction, a page for each step, and a conclusion;
4. an invitation to the School, which has the harder lessons.

The button "Try it" replaces the page with a *practice*, in which the player solves the figure with real clicks.
"""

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
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Padded, Row

_LINE_IN_LETTERS = 68
_FRAME_ALLOWANCE = 56
"""The width of the screen that is kept free for the window's frame and the margins around the text."""
_TEXT_PANEL_ALLOWANCE = 8
"""The height that is kept free for the frame around a text."""
_TALLEST_FIGURE = FIGURES[2]

_SHEET_HEADING = "The four figures"
_SHEET_HEADING_WITHOUT_TEXT = "Click a figure, or start with Rules"
"""The heading gives the instructions when a tall font leaves no room for the sheet's text."""
_SHEET_TEXT = "Click a figure, or Next, to go through it step by step. New to the game? Start with Rules."
_LAST_HEADING = "There is more to learn"
_LAST_TEXT = (
    "One number at a time takes you a long way, but in a game of Expert it runs out again and again.\n\n"
    "The School goes on from here, in ten lessons with drills. Press School, or find it in the Extras menu."
)


class TutorialPage(NamedTuple):
    """A page of the tutorial. Its body is built afresh each time the page is shown."""

    heading: str
    build_body: Callable[[], Widget]
    figure: Figure | None = None
    """The figure that the page explains, if any."""


class Tutorial:
    """Keeps track of the current page, and builds a new `window` whenever what it shows changes.

    The caller opens the first `window`, which shows the figure named `figure_name`, or else the sheet. `leave` must
    close the tutorial, and `to_school` must close it and open the School. `show_original` shows the picture of the 1993
    game, and is None unless the player has imported that picture.
    """

    def __init__(
        self,
        workbench: Workbench,
        tiles: MinefieldTiles,
        leave: Callback,
        to_school: Callback,
        show_original: Callback | None = None,
        figure_name: str = "",
    ) -> None:
        self._workbench = workbench
        self._look = workbench.look
        self._sheet_tiles = tiles
        self._leave = leave
        self._to_school = to_school
        self._show_original = show_original
        self.practice: Practice | None = None
        """The practice that is shown in place of the current page, if any."""
        self._text_width = min(workbench.room.width - _FRAME_ALLOWANCE, self._look.font.width("n" * _LINE_IN_LETTERS))
        self._lesson_line_count = self._count_longest_lesson()

        # What fits on a page depends on the font and the screen. A window with one empty page shows how much height
        # the frame, the heading and the buttons take. The rest of the screen is left for the body of a page.
        self._body_size = Size(0, 0)
        self._pages = [TutorialPage("", lambda: Widget(Size(0, 0)))]
        self._page_index = 0
        max_body_height = workbench.room.height - self._build_window().size.height

        self._lesson_tiles = tiles.magnified(2)
        if self._figure_body(_TALLEST_FIGURE, 0).size.height > max_body_height:
            self._lesson_tiles = tiles

        self._pages = self._rules_pages(max_body_height)
        self._sheet_index = len(self._pages)
        self._pages.append(self._sheet_page(max_body_height))
        for figure in FIGURES:
            self._pages += self._figure_pages(figure)
        self._pages.append(TutorialPage(_LAST_HEADING, partial(self._wrapped_text_panel, _LAST_TEXT)))

        # Every page gets the room of the largest page, so that the buttons stay under the pointer.
        sizes = [page.build_body().size for page in self._pages]
        self._body_size = Size(max(size.width for size in sizes), max(size.height for size in sizes))
        self._page_index = self._opening_page_index(figure_name)
        self.window = self._build_window()

    @property
    def _page(self) -> TutorialPage:
        return self._pages[self._page_index]

    # Making the list of pages

    def _count_longest_lesson(self) -> int:
        """Return the most lines that the text under a figure can take, including the replies during a practice."""
        texts = [LONGEST_REPLY]
        for figure in FIGURES:
            texts += figure.texts
        return max(len(self._wrap(text)) for text in texts)

    def _rules_pages(self, max_body_height: int) -> list[TutorialPage]:
        """Return the pages of the rules. A section that is too long for one page continues under the same heading."""
        line_height = self._look.font.height + 1
        lines_per_page = max(1, (max_body_height - _TEXT_PANEL_ALLOWANCE) // line_height)
        pages = []
        for heading, section in RULES.items():
            lines = self._wrap(section)
            for start in range(0, len(lines), lines_per_page):
                text = "\n".join(lines[start : start + lines_per_page]).strip()
                pages.append(TutorialPage(heading, partial(self._text_panel, text)))
        return pages

    def _sheet_page(self, max_body_height: int) -> TutorialPage:
        if self._sheet_with_text().size.height <= max_body_height:
            return TutorialPage(_SHEET_HEADING, self._sheet_with_text)
        return TutorialPage(_SHEET_HEADING_WITHOUT_TEXT, self._sheet)

    def _figure_pages(self, figure: Figure) -> list[TutorialPage]:
        page_count = len(figure.texts)
        pages = []
        for index in range(page_count):
            heading = f"{figure.caption}  ({index + 1}/{page_count})"
            pages.append(TutorialPage(heading, partial(self._figure_body, figure, index), figure))
        return pages

    def _opening_page_index(self, figure_name: str) -> int:
        """Return the index of the named figure's first page, or of the sheet if no figure has that name."""
        for index, page in enumerate(self._pages):
            if page.figure and page.figure.name == figure_name:
                return index
        return self._sheet_index

    # Building the body of a page

    def _sheet(self) -> Widget:
        return sheet(self._sheet_tiles, self._text_width, self._go_to_figure)

    def _sheet_with_text(self) -> Widget:
        return Column(self._sheet(), self._wrapped_text_panel(_SHEET_TEXT), gap=6)

    def _figure_body(self, figure: Figure, index: int) -> Widget:
        """Return the body of a figure's page. Page 0 is the introduction, and page 1 highlights the first step."""
        steps_done = max(0, index - 1)
        shows_a_step = 0 < index <= len(figure.steps)
        highlights = figure.steps[steps_done].highlights() if shows_a_step else {}

        def on_click(click: Click, square: Square | None) -> None:
            """Turn the page if the player makes the move that the step shows."""
            claim = Highlight.MINE if click is Click.MARK else Highlight.SAFE
            if square and highlights.get(square) is claim:
                self._go_forward()

        state = FieldViewState(figure.game(steps_done), highlights)
        return self._lesson_body(state, on_click, figure.texts[index])

    def _practice_body(self, practice: Practice) -> Widget:
        def on_click(click: Click, square: Square | None) -> None:
            if square:
                practice.move(square, as_mine=click is Click.MARK)
            self._redraw()

        # The practice of a figure always has exactly one page.
        [(text, highlights)] = practice.pages
        return self._lesson_body(FieldViewState(practice.game, highlights), on_click, text)

    def _lesson_body(self, state: FieldViewState, on_click: ClickCommand, text: str) -> Widget:
        """Return a field above a text. Blank lines give the text the same height on every page."""
        view = MinefieldView(self._lesson_tiles, state, click=on_click)
        lines = self._wrap(text)
        lines += [""] * (self._lesson_line_count - len(lines))
        return Column(figure_stage(view), self._text_panel("\n".join(lines)), gap=6)

    def _wrap(self, text: str) -> list[str]:
        return self._look.font.wrap(text, self._text_width)

    def _wrapped_text_panel(self, text: str) -> Widget:
        return self._text_panel("\n".join(self._wrap(text)))

    def _text_panel(self, text: str) -> Widget:
        """Return a recessed box around a text that is already broken into lines."""
        text_label = label(self._look, text, min_width=self._text_width)
        return well(self._look, text_label, Align.START)

    # Building the window

    def _build_window(self) -> Window:
        look = self._look
        page = self._page
        if self.practice and page.figure:
            heading = f"{page.figure.caption}  (try it)"
            body = self._practice_body(self.practice)
        else:
            heading = page.heading
            body = page.build_body()
        heading_label = label(look, look.font.shortened(heading, self._text_width), heading=True)
        content = Column(heading_label, MinimumSize(body, self._body_size), self._buttons(), gap=5)
        window = Window(
            look, "Minefield tutorial", Padded(content, margins(8, 4)), close=self._leave, keys=self._keys()
        )
        window.hides_others = True
        return window

    def _buttons(self) -> Row:
        look = self._look
        return Row(
            TextButton(look, "Rules", self._go_to_rules),
            TextButton(look, "Sheet", self._go_to_sheet),
            self._action_button(),
            TextButton(look, "Back", self._go_back if self._page_index > 0 else None),
            TextButton(look, "Next", self._go_forward),
            TextButton(look, "Close", self._leave),
            gap=4,
            spread=True,
        )

    def _action_button(self) -> TextButton:
        """Return the one button whose label and purpose depend on the page."""
        if self._page is self._pages[-1]:
            return TextButton(self._look, "School", self._to_school)
        if self._show_original and not self._page.figure:
            return TextButton(self._look, "Picture", self._show_original)
        return TextButton(self._look, "Try it", self._start_practice)

    def _keys(self) -> dict[str, Callback]:
        keys: dict[str, Callback] = {
            "left": self._go_back,
            "backspace": self._go_back,
            "pageup": self._go_back,
            "right": self._go_forward,
            "return": self._go_forward,
            "pagedown": self._go_forward,
            "r": self._go_to_rules,
            "s": self._go_to_sheet,
            "t": self._start_practice,
            "space": self._on_space,
            "escape": self._leave,
        }
        for figure in FIGURES:
            keys[str(figure.number)] = partial(self._go_to_figure, figure)
        return keys

    def _redraw(self) -> None:
        self.window = self._build_window()
        self._workbench.replace(self.window)

    # Moving between pages

    def _go_to(self, page_index: int) -> None:
        """Show a page, which ends any practice."""
        self._page_index = page_index
        self.practice = None
        self._redraw()

    def _go_to_rules(self) -> None:
        self._go_to(0)

    def _go_to_sheet(self) -> None:
        self._go_to(self._sheet_index)

    def _go_to_figure(self, figure: Figure) -> None:
        self._go_to(self._page_indices_of(figure)[0])

    def _go_back(self) -> None:
        """Show the previous page. From a practice, return to the page on which the practice began."""
        if self.practice:
            self._go_to(self._page_index)
        else:
            self._go_to(max(0, self._page_index - 1))

    def _go_forward(self) -> None:
        """Show the next page, or the School after the last page. From a practice, skip the figure's remaining pages."""
        page = self._page
        if page is self._pages[-1]:
            self._to_school()
        elif self.practice and page.figure:
            self._go_to(self._page_indices_of(page.figure)[-1] + 1)
        else:
            self._go_to(self._page_index + 1)

    def _page_indices_of(self, figure: Figure) -> list[int]:
        return [index for index, page in enumerate(self._pages) if page.figure == figure]

    def _start_practice(self) -> None:
        """Let the player solve the page's figure. From a page without a figure, go to the first figure."""
        figure = self._page.figure
        if figure is None:
            figure = FIGURES[0]
            self._go_to_figure(figure)
        self.practice = Practice(figure)
        self._redraw()

    def _on_space(self) -> None:
        """Mark the square under the pointer during a practice, as Space does in a game. Otherwise turn the page."""
        if not self.practice:
            self._go_forward()
            return
        [view] = [widget for widget in self.window.walk() if isinstance(widget, MinefieldView)]
        view.click_at(Click.MARK, self._workbench.pointer)
