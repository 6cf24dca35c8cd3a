"""The school's window, which is also the tutorial's. It shows one of four kinds of page, and goes between them.

The pages are the contents, the sheet of figures, the sheet of patterns, and a step of a run. After each action the
window replaces its dialog with a new one.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from retro_minefield.app.extras.school.contents import Contents
from retro_minefield.app.extras.school.host import SchoolHost
from retro_minefield.app.extras.school.runpage import Exits, RunPage
from retro_minefield.app.extras.school.sheets import figure_sheet, in_pages, pattern_rows
from retro_minefield.app.extras.school.slideview import body_size
from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.school.course import RULES_ROUND, round_of_figure
from retro_minefield.school.figures import FIGURES, Figure
from retro_minefield.school.lessonrun import LessonRun, Step
from retro_minefield.school.planner import Planner, readings
from retro_minefield.school.progress import Place
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import MinimumSize

PageBuilder = Callable[[WidgetFactory[Any]], Any]

_TITLE = "School"
_TUTORIAL_TITLE = "Tutorial"
_FIGURES_HEADING = "The four figures"
_FIGURES_TEXT = "Click a figure, or press Next. New to the game? Start with Rules."
_FIGURES_TEXT_LATER = "Continue goes back to the page where you stopped."


class SchoolWindow:
    """One visit to the school. `close` ends the visit. The first page that is shown opens the dialog."""

    def __init__(self, host: SchoolHost, planner: Planner, signs_met: dict[str, Step], close: Callback) -> None:
        self._host = host
        self._planner = planner
        self._signs_met = signs_met
        self._close = close
        self._is_open = False
        self.run: LessonRun | None = None
        """The run on the screen, or None on another page."""

    # The pages

    def show_contents(self) -> None:
        self._show(self._contents_page)

    def show_figures(self) -> None:
        self._show(self._figures_page)

    def show_patterns(self, page_index: int = 0) -> None:
        self._show(partial(self._patterns_page, page_index))

    def show_run(self, run: LessonRun, up_label: str, up: Callback, *, at_end: Callback | None = None) -> None:
        """Show a run. The button `up_label` leaves it by calling `up`. So does its end, unless `at_end` is given."""

        def redraw() -> None:
            if not run.is_finished:
                self._show(page.build, run)
            elif run.following:
                self._show_course(run.following())
            else:
                (at_end or up)()

        def interrupt_with(other: LessonRun) -> None:
            self.show_run(other, "Return", redraw)

        def show_more() -> None:
            interrupt_with(LessonRun(readings("In full", run.further_slides)))

        def explain(topic: str) -> None:
            interrupt_with(self._planner.explanation(topic))

        page = RunPage(self._host, run, Exits(redraw, up_label, up, show_more, explain, self._close), self._signs_met)
        redraw()

    def show_aside(self, run: LessonRun) -> None:
        """Show a run that was opened from the game, and return to the game at its end."""
        self.show_run(run, "Lessons", self.show_contents, at_end=self._close)

    def _show_course(self, run: LessonRun) -> None:
        self.show_run(run, "Lessons", self.show_contents)

    def _show_place(self, place: Place) -> None:
        self._show_course(self._planner.course_from(place))

    def _show_tutorial(self, round_id: str) -> None:
        self.show_run(self._planner.tutorial_from(round_id), "Figures", self.show_figures)

    def _show_figure(self, figure: Figure) -> None:
        self._show_tutorial(round_of_figure(figure).id)

    def _show(self, build: PageBuilder, run: LessonRun | None = None) -> None:
        ui = self._host.ui
        self.run = run
        dialog = ui.build_dialog(build)
        if self._is_open:
            ui.replace(dialog)
        else:
            ui.open(dialog)
        self._is_open = True

    # Building the pages

    def _contents_page(self, widgets: WidgetFactory[D]) -> D:
        learner = self._planner.learner
        contents = Contents(widgets, learner, self._show_place)

        def practise() -> None:
            self._show_course(self._planner.todays_practice())

        answers: dict[str, Callback | None] = {
            "Continue": lambda: self._show_place(contents.chosen_place),
            "Today's practice": practise if learner.skills or learner.puzzles_due() else None,
            "Figures": self.show_figures,
            "Patterns": self.show_patterns,
            "Close": self._close,
        }
        dialog = widgets.dialog(_TITLE, contents, answers=answers, hides_game=True)
        dialog.tree.keys |= {
            label[0].lower(): command for label, command in answers.items() if command and label != "Close"
        }
        return dialog

    def _figures_page(self, widgets: WidgetFactory[D]) -> D:
        first_figure = partial(self._show_figure, FIGURES[0])
        rules = partial(self._show_tutorial, RULES_ROUND)
        answers: dict[str, Callback] = {"Lessons": self.show_contents, "Rules": rules, "Next": first_figure}
        place = self._planner.learner.place_after_a_start()
        if place:
            answers["Continue"] = partial(self._show_place, place)
        if self._host.show_own_picture:
            answers["Picture"] = self._host.show_own_picture
        answers["Close"] = self._close
        heading = widgets.label(_FIGURES_HEADING, heading=True)
        sheet = figure_sheet(widgets, partial(self._small_picture, widgets), self._show_figure)
        parts = [heading, sheet, widgets.label(_FIGURES_TEXT_LATER if place else _FIGURES_TEXT)]
        dialog = widgets.dialog(_TUTORIAL_TITLE, *parts, answers=answers, default=2, hides_game=True)
        dialog.tree.keys |= {"r": rules, "left": rules, "right": first_figure, "pagedown": first_figure}
        dialog.tree.keys |= {str(figure.number): partial(self._show_figure, figure) for figure in FIGURES}
        return dialog

    def _patterns_page(self, page_index: int, widgets: WidgetFactory[D]) -> D:
        def look_up(pattern: str) -> None:
            self.show_run(self._planner.topic(pattern), "Patterns", partial(self.show_patterns, page_index))

        size = body_size(widgets, self._host)
        size = size._replace(height=size.height + widgets.font.height + widgets.gap.height)
        rows = pattern_rows(widgets, partial(self._small_picture, widgets), look_up, size.width)
        pages = in_pages(rows, size.height, gap=widgets.gap.height)
        page_index = min(page_index, len(pages) - 1)
        heading = f"Click a pattern. Page {page_index + 1} of {len(pages)}"
        back = partial(self.show_patterns, page_index - 1) if page_index > 0 else None
        forward = partial(self.show_patterns, page_index + 1) if page_index + 1 < len(pages) else None
        answers = {"Lessons": self.show_contents, "Back": back, "Next": forward, "Close": self._close}
        page = MinimumSize(pages[page_index], size)
        dialog = widgets.dialog(heading, page, answers=answers, default=2, hides_game=True)
        keys = {"left": back, "pageup": back, "right": forward, "pagedown": forward, "s": self.show_contents}
        dialog.tree.keys |= {key: command for key, command in keys.items() if command}
        return dialog

    def _small_picture(self, widgets: WidgetFactory[Any], state: FieldViewState) -> Widget:
        _view, picture = self._host.diagram(state, None, widgets.room)
        return picture
