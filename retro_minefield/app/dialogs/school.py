"""The school's window: the list of lessons, and a page of a lesson or a drill."""

from collections.abc import Callable
from functools import partial
from typing import Any

from retro_minefield.app.fieldview import DiagramMaker, FieldView, FieldViewState
from retro_minefield.field.grid import Grid, Square
from retro_minefield.school.course import lessons
from retro_minefield.school.drills import LARGEST_SIDE
from retro_minefield.school.exercises import Drill
from retro_minefield.school.lessonrun import LessonRun
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.dialoghost import D, DialogHost
from retro_minefield.screen.events import ARROWS
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, chain_callbacks
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Row
from retro_minefield.screen.widgets.listbox import Line, ListColumn

TITLE = "School"
_COLUMNS = [ListColumn("", 2), ListColumn("", 23, Align.START), ListColumn("", 27, Align.START), ListColumn("", 11)]
_WELCOME = "From the first rule to clearing Expert. Each lesson shows,\nand then lets you try. Click one to begin."
_MOST_LETTERS, _FRAME_WIDTH = 42, 44


class SchoolWindow:
    def __init__(self, desk: DialogHost[Any], visit: LessonRun, diagram: DiagramMaker, leave: Callback) -> None:
        self._desk, self._visit, self._diagram, self._leave = desk, visit, diagram, leave

    def contents(self, kit: WidgetFactory[D]) -> D:
        visit, course = self._visit, lessons()

        def learn() -> None:
            visit.open_lesson(course[table.selected or 0])

        def drill() -> None:
            learn()
            visit.drill(visit.lesson.patterns)

        def choose(index: int) -> None:
            self._then(learn)()

        table, whole = kit.list_box(_COLUMNS, len(course), choose)
        lines = [
            Line(
                (
                    str(lesson.number),
                    lesson.title,
                    lesson.covers,
                    f"{visit.count_known_patterns(lesson)}/{len(lesson.patterns)} known",
                ),
                visit.is_finished(lesson),
            )
            for lesson in course
        ]
        table.show(len(lines), lambda indices: [lines[index] for index in indices], visit.suggested_lesson().number - 1)
        answers = {"Learn": self._then(learn), "Drill": self._then(drill), "Close": self._leave}
        dialog = kit.dialog(TITLE, kit.label(_WELCOME), whole, answers=answers, hides_game=True)
        dialog.tree.keys["d"] = answers["Drill"]
        return dialog

    def page(self, kit: WidgetFactory[D]) -> D:
        visit, font = self._visit, kit.font
        _, heading, game, (text, highlights) = visit.slide
        view, framed = self._diagram(FieldViewState(game, highlights), self._click)
        spare = Grid(*(LARGEST_SIDE - length for length in game.grid))
        stage = MinimumSize(
            framed,
            Size(
                framed.size.width + spare.columns * view.tile.width, framed.size.height + spare.rows * view.tile.height
            ),
        )
        stage.stretches = False
        width = min(font.width("n" * _MOST_LETTERS), kit.room.width - stage.size.width - _FRAME_WIDTH)
        lines = font.wrap(text, width)
        # Every page has room for the longest text, so that the window keeps its size.
        most = len(font.wrap(max((lesson.opening for lesson in lessons()), key=len), width)) + 1
        label = kit.label("\n".join(lines))
        label.stretches = True
        words = MinimumSize(label, Size(width, most * (font.height + 1)))
        title = f"Lesson {visit.lesson.number}: {heading}" if not visit.exercise else heading
        answers, keys = self._commands(view)
        body = Row(stage, words, gap=kit.gap.width)
        head = kit.label(font.shortened(title, body.size.width), heading=True)
        dialog = kit.dialog(TITLE, Column(head, body, gap=kit.gap.height), answers=answers, default=1, hides_game=True)
        dialog.tree.keys |= keys
        dialog.tree.set_focus(None)
        return dialog

    def _commands(self, view: FieldView) -> tuple[dict[str, Callback], dict[str, Callback]]:
        visit, desk = self._visit, self._desk
        back, onward = self._then(visit.back), self._then(visit.forward)
        if lesson := visit.next_lesson:
            name, third = f"Lesson {lesson.number}", self._then(partial(visit.open_lesson, lesson))
        elif isinstance(visit.exercise, Drill) and visit.is_trying and not visit.exercise.asks_for_guess:
            name, third = "Nothing", self._then(visit.declare_nothing)
        else:
            name, third = "Try it", self._then(visit.try_it)
        contents = partial(self._show, self.contents)
        answers: dict[str, Callback] = {
            "Back": back,
            "Next": onward,
            name: third,
            "Lessons": contents,
            "Close": self._leave,
        }
        keys: dict[str, Callback] = {
            "pageup": back,
            "backspace": back,
            "pagedown": onward,
            name[0].lower(): third,
            "s": contents,
        }
        if not visit.is_trying:
            return answers, keys | {"left": back, "right": onward, "space": onward}
        for key, arrow in ARROWS.items():
            keys[key] = partial(
                lambda arrow: desk.move_cursor(view.aim_beside(desk.pointer or view.box.centre, arrow)), arrow
            )
        for key, click in {
            "return": Click.OPEN,
            "insert": Click.OPEN,
            "delete": Click.MARK,
            "space": view.space_click,
        }.items():
            keys[key] = partial(lambda click: view.click_at(click, desk.pointer), click)
        return answers, keys

    def _click(self, click: Click, square: Square | None) -> None:
        if square:
            self._then(partial(self._visit.move, square, as_mine=click is Click.MARK))()

    def _then(self, command: Callback) -> Callback:
        return chain_callbacks(command, partial(self._show, self.page))

    def _show(self, build: Callable[[WidgetFactory[Any]], Any]) -> None:
        self._desk.replace(self._desk.build_dialog(build))
