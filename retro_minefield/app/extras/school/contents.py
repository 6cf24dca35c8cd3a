"""The school's first page: where to continue, today's practice, and the list of lessons and rounds."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from retro_minefield.plurals import amount
from retro_minefield.school.course import Lesson, lesson_with, lessons
from retro_minefield.school.learner import Learner
from retro_minefield.school.progress import Place
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Align, Column
from retro_minefield.screen.widgets.listbox import Line, ListColumn

_COLUMNS = [ListColumn("", 46, Align.START), ListColumn("", 12)]
_LINES_IN_VIEW = 13
_WELCOME = "Five short lessons take you from the rules to Expert."
_GAME_TITLE = "A real game"


class _Entry(NamedTuple):
    line: Line
    place: Place
    """The place that a click on the line opens."""


class Contents(Column):
    """A few sentences on what to do next, above a list in which a click opens a lesson or a round."""

    def __init__(self, widgets: WidgetFactory[Any], learner: Learner, open_place: Callable[[Place], None]) -> None:
        self._entries = [entry for lesson in lessons() for entry in _entries_of(lesson, learner)]
        self._to_continue = learner.place_to_continue()
        self._list, list_with_scroller = widgets.list_box(
            _COLUMNS, _LINES_IN_VIEW, lambda index: open_place(self._entries[index].place)
        )
        self._suggested = self._index_of(self._to_continue) if self._to_continue else 0
        self._list.show(len(self._entries), self._lines_at, selected=self._suggested)
        self._list.top.move_to(self._suggested - _LINES_IN_VIEW // 2)
        advice = widgets.label(f"{_next_in_course(learner)}\n{_todays_practice(learner)}")
        super().__init__(advice, list_with_scroller, gap=widgets.gap.height, align=Align.START)

    @property
    def chosen_place(self) -> Place:
        """The place at which the learner stopped, unless the keys have chosen another line."""
        if self._to_continue and self._list.selected == self._suggested:
            return self._to_continue
        return self._entries[self._list.selected or 0].place

    def _lines_at(self, indices: range) -> list[Line]:
        return [self._entries[index].line for index in indices]

    def _index_of(self, place: Place) -> int:
        """Return the line of a round or a game. The line of its lesson may lead there too, and comes before it."""
        return max(index for index, entry in enumerate(self._entries) if entry.place.part == place.part)


def _entries_of(lesson: Lesson, learner: Learner) -> Iterator[_Entry]:
    title = f"Lesson {lesson.number}: {lesson.title}"
    if lesson.is_optional:
        title += " (optional)"
    state = "complete" if learner.has_done(lesson.game_id) else ""
    yield _Entry(Line((title, state), stands_out=True), learner.first_to_do(lesson))
    titles = [*(each.title for each in lesson.rounds), _GAME_TITLE]
    for part_id, part_title in zip(lesson.part_ids, titles, strict=True):
        yield _Entry(Line((f"   {part_title}", "done" if learner.has_done(part_id) else "")), Place(part_id))


def _next_in_course(learner: Learner) -> str:
    place = learner.place_to_continue()
    if place is None:
        return "You have done every lesson."
    if not learner.place_after_a_start():
        return _WELCOME
    lesson = lesson_with(place.part)
    return f"Continue goes on with lesson {lesson.number}: {lesson.title}."


def _todays_practice(learner: Learner) -> str:
    due = len(learner.patterns_due()) + len(learner.puzzles_due())
    if not (due or learner.skills):
        return "Press Continue, or click a line."
    met = len(learner.skills)
    known = sum(skill.is_known for skill in learner.skills)
    tally = f"You have met {amount(met, 'pattern')}."
    tally += f" You found {known} with no name given." if known else " Practice makes them stay."
    if due:
        return f"Today's practice has {amount(due, 'drill')}.\n{tally}"
    return f"Nothing is due today, but you can practise early.\n{tally}"
