"""The school's window, which shows either the list of lessons or one page of a lesson or a drill."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from retro_minefield.app.fieldview import DiagramMaker, FieldView, FieldViewState
from retro_minefield.app.profile import Profile
from retro_minefield.field.grid import Square
from retro_minefield.school.course import Lesson, lessons
from retro_minefield.school.drills import LARGEST_SIDE
from retro_minefield.school.exercises import Drill
from retro_minefield.school.lessonrun import LessonRun
from retro_minefield.school.progress import FILE_NAME, Progress
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.dialoghost import D, DialogHost
from retro_minefield.screen.events import ARROWS
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget, chain_callbacks
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Row
from retro_minefield.screen.widgets.listbox import Line, ListColumn

_TITLE = "School"
_COLUMNS = [ListColumn("", 2), ListColumn("", 23, Align.START), ListColumn("", 27, Align.START), ListColumn("", 11)]
"""A lesson's number, its title, what it covers, and how much of that the player knows."""
_WELCOME = "From the first rule to clearing Expert. Each lesson shows,\nand then lets you try. Click one to begin."
_MOST_LETTERS_ON_A_LINE = 42
_FRAME_WIDTH = 44
"""The dialog's borders and gaps take this many pixels of the width."""
_NEXT_BUTTON = 1


def start_lesson_run(profile: Profile, seed: int | None) -> LessonRun:
    """Read the player's progress, and return a run through the course that saves further progress."""
    progress = profile.open_document(FILE_NAME, Progress())
    return LessonRun(progress, lambda: profile.saves.run(progress.save), Random(seed))


class SchoolWindow:
    """Builds the school's dialog from a `LessonRun`. After each step it replaces the dialog with a new one."""

    def __init__(self, ui: DialogHost[Any], run: LessonRun, diagram: DiagramMaker, leave: Callback) -> None:
        self._ui = ui
        self._run = run
        self._diagram = diagram
        self._leave = leave

    def contents(self, widgets: WidgetFactory[D]) -> D:
        """Build the list of lessons."""
        run = self._run
        course = lessons()

        def learn() -> None:
            run.open_lesson(course[table.selected or 0])

        def drill() -> None:
            learn()
            run.drill(run.lesson.patterns)

        def choose(index: int) -> None:
            show_lesson()

        show_lesson = self._then_show_page(learn)
        show_drill = self._then_show_page(drill)
        table, table_with_scroller = widgets.list_box(_COLUMNS, len(course), choose)
        lines = [self._line_of(lesson) for lesson in course]
        suggested = run.suggested_lesson().number - 1
        table.show(len(lines), lambda indices: [lines[index] for index in indices], selected=suggested)
        answers = {"Learn": show_lesson, "Drill": show_drill, "Close": self._leave}
        dialog = widgets.dialog(_TITLE, widgets.label(_WELCOME), table_with_scroller, answers=answers, hides_game=True)
        dialog.tree.keys["d"] = show_drill
        return dialog

    def page(self, widgets: WidgetFactory[D]) -> D:
        """Build the current page: a heading, a small field, and text beside the field."""
        run = self._run
        slide = run.slide
        view, framed_view = self._diagram(FieldViewState(slide.game, slide.page.highlights), self._click)
        diagram = _with_room_for_any_diagram(view, framed_view)
        text = _text_column(widgets, slide.page.text, diagram.size.width)
        body = Row(diagram, text, gap=widgets.gap.width)
        title = slide.heading if run.exercise else f"Lesson {run.lesson.number}: {slide.heading}"
        heading = widgets.label(widgets.font.shortened(title, body.size.width), heading=True)
        content = Column(heading, body, gap=widgets.gap.height)
        buttons, keys = self._buttons_and_keys(view)
        dialog = widgets.dialog(_TITLE, content, answers=buttons, default=_NEXT_BUTTON, hides_game=True)
        dialog.tree.keys |= keys
        dialog.tree.set_focus(None)
        return dialog

    def _line_of(self, lesson: Lesson) -> Line:
        known = f"{self._run.count_known_patterns(lesson)}/{len(lesson.patterns)} known"
        return Line((str(lesson.number), lesson.title, lesson.covers, known), stands_out=self._run.is_finished(lesson))

    def _buttons_and_keys(self, view: FieldView) -> tuple[dict[str, Callback], dict[str, Callback]]:
        back = self._then_show_page(self._run.back)
        forward = self._then_show_page(self._run.forward)
        third_label, third_step = self._third_button()
        third = self._then_show_page(third_step)
        contents = partial(self._show, self.contents)
        buttons: dict[str, Callback] = {
            "Back": back,
            "Next": forward,
            third_label: third,
            "Lessons": contents,
            "Close": self._leave,
        }
        keys: dict[str, Callback] = {
            "pageup": back,
            "backspace": back,
            "pagedown": forward,
            third_label[0].lower(): third,
            "s": contents,
        }
        if self._run.is_trying:
            keys |= self._keys_for_playing(view)
        else:
            keys |= {"left": back, "right": forward, "space": forward}
        return buttons, keys

    def _third_button(self) -> tuple[str, Callback]:
        """Return the label and the step of the button that changes from page to page."""
        run = self._run
        if lesson := run.next_lesson:
            return f"Lesson {lesson.number}", partial(run.open_lesson, lesson)
        if isinstance(run.exercise, Drill) and run.is_trying and not run.exercise.asks_for_guess:
            return "Nothing", run.declare_nothing
        return "Try it", run.try_it

    def _keys_for_playing(self, view: FieldView) -> dict[str, Callback]:
        """Return the keys that move the pointer over a drill's field, and that open and mark its squares."""
        ui = self._ui

        def move(arrow: Point) -> None:
            ui.move_cursor(view.aim_beside(ui.pointer or view.box.centre, arrow))

        def press(click: Click) -> None:
            view.click_at(click, ui.pointer)

        clicks = {"return": Click.OPEN, "insert": Click.OPEN, "delete": Click.MARK, "space": view.space_click}
        keys: dict[str, Callback] = {key: partial(move, arrow) for key, arrow in ARROWS.items()}
        keys |= {key: partial(press, click) for key, click in clicks.items()}
        return keys

    def _click(self, click: Click, square: Square | None) -> None:
        if square:
            self._run.move(square, as_mine=click is Click.MARK)
            self._show(self.page)

    def _then_show_page(self, step: Callback) -> Callback:
        return chain_callbacks(step, partial(self._show, self.page))

    def _show(self, build: Callable[[WidgetFactory[Any]], Any]) -> None:
        self._ui.replace(self._ui.build_dialog(build))


def _with_room_for_any_diagram(view: FieldView, framed_view: Widget) -> Widget:
    """Pad a diagram to the size of the largest, so that the window keeps its size from page to page."""
    grid = view.state.game.grid
    width = framed_view.size.width + (LARGEST_SIDE - grid.columns) * view.tile.width
    height = framed_view.size.height + (LARGEST_SIDE - grid.rows) * view.tile.height
    padded = MinimumSize(framed_view, Size(width, height))
    padded.stretches = False
    return padded


def _text_column(widgets: WidgetFactory[Any], text: str, diagram_width: int) -> Widget:
    """Wrap a page's text, with room for the longest text, so that the window keeps its size from page to page."""
    font = widgets.font
    width = min(font.width("n" * _MOST_LETTERS_ON_A_LINE), widgets.room.width - diagram_width - _FRAME_WIDTH)
    longest_text = max((lesson.opening for lesson in lessons()), key=len)
    most_lines = len(font.wrap(longest_text, width)) + 1
    label = widgets.label("\n".join(font.wrap(text, width)))
    label.stretches = True
    return MinimumSize(label, Size(width, most_lines * (font.height + 1)))
