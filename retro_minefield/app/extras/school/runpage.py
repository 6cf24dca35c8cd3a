"""The page of the school's window that shows one step of a run, with its buttons and keys."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from retro_minefield.app.extras.school.host import SchoolHost
from retro_minefield.app.extras.school.slideview import SlideView
from retro_minefield.app.fieldview import FieldView
from retro_minefield.field.grid import Square
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.lessonrun import LessonRun, Reading, Step
from retro_minefield.school.signs import explanations
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.events import ARROWS
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget, chain_callbacks, nothing
from retro_minefield.screen.widgets.layout import Column, MinimumSize, Row

_NEXT_BUTTON = 2
_DOUBLE_CLICK_TIME = 350
"""For this many milliseconds, a new exercise takes no answer, and Next takes no second click."""


class Exits(NamedTuple):
    """The ways from this page to the other pages of the window."""

    redraw: Callback
    up_label: str
    up: Callback
    """Leave the run: for the page that opened it, or for the run that it interrupts."""
    show_more: Callback
    explain: Callable[[str], object]
    close: Callback


class _Tool(NamedTuple):
    """A small button under the slide. Without a command it is disabled."""

    label: str
    command: Callback | None
    keys: tuple[str, ...]


class RunPage:
    """Builds the dialog for a run as it stands. `signs_met` has the step at which each sign was first explained."""

    def __init__(self, host: SchoolHost, run: LessonRun, exits: Exits, signs_met: dict[str, Step]) -> None:
        self.run = run
        self._host = host
        self._exits = exits
        self._signs_met = signs_met
        self._step: Step | None = None
        self._step_shown_at = 0
        self._next_clicked_at = -_DOUBLE_CLICK_TIME
        self._field: FieldView | None = None

    def build(self, widgets: WidgetFactory[D]) -> D:
        run = self.run
        is_new_step = run.step is not self._step
        if is_new_step:
            self._step = run.step
            self._step_shown_at = self._host.referee.now
        slide_view = SlideView(widgets, self._host, run.slide, self._legend(), self._click)
        self._scroll(slide_view.field, is_new_step=is_new_step)
        tools = self._tools()
        content = Column(slide_view, _row_of(tools, widgets), gap=widgets.gap.height // 2)

        back = self._then_redraw(run.back) if run.can_go_back else None
        forward = self._then_redraw(run.forward) if run.can_go_forward else None
        on_next = partial(self._click_next, forward) if forward else None
        answers = {self._exits.up_label: self._exits.up, "Back": back, "Next": on_next, "Close": self._exits.close}
        dialog = widgets.dialog(run.step.heading, content, answers=answers, default=_NEXT_BUTTON, hides_game=True)
        dialog.tree.keys |= self._keys(back or nothing, forward or nothing)
        dialog.tree.keys |= {key: tool.command for tool in tools if tool.command for key in tool.keys}
        dialog.tree.set_focus(None)
        return dialog

    def _legend(self) -> list[str]:
        """Return the sentences for the signs that the learner has not met before this step."""
        step = self.run.step
        sentences = explanations(self.run.slide.page.highlights)
        return [sentence for sentence in sentences if self._signs_met.setdefault(sentence, step) is step]

    def _scroll(self, field: FieldView | None, *, is_new_step: bool) -> None:
        """Keep a large field scrolled as it was, unless that would hide what the page points at."""
        exercise = self.run.exercise
        if field and self._field and not is_new_step:
            field.scroll_like(self._field)
        elif field and exercise and exercise.centre:
            field.centre_on(exercise.centre)
        if field:
            field.bring_into_view(field.state.highlights)
        self._field = field

    def _tools(self) -> list[_Tool]:
        run = self.run
        show_more = self._exits.show_more if run.further_slides else None
        if isinstance(run.step, Reading):
            return [_Tool(run.step.more_label, show_more, ("w",))] if show_more else []
        exercise = run.exercise
        assert exercise

        def while_open(act: Callable[[], object]) -> Callback | None:
            return None if exercise.is_over else partial(self._answer, lambda _: act())

        tools = [
            _Tool("Hint", while_open(exercise.hint), ("h", "f4")),
            _Tool("Show me", while_open(exercise.show_me), ("m",)),
            _Tool("Try again", partial(self._answer, lambda _: exercise.try_again()), ("a",)),
            _Tool("Why?", show_more, ("w",)),
        ]
        if exercise.offers_nothing:
            tools.append(_Tool("Nothing is certain", while_open(exercise.declare_nothing), ("n",)))
        return tools

    def _keys(self, back: Callback, forward: Callback) -> dict[str, Callback]:
        exercise = self.run.exercise
        keys: dict[str, Callback] = {
            "pageup": back,
            "backspace": back,
            "pagedown": forward,
            "s": self._exits.up,
            "t": self._then_redraw(self.run.skip_to_exercise),
        }
        if exercise:
            keys["f1"] = partial(self._explain, exercise)
        if exercise and not exercise.is_over and self._field:
            return keys | self._keys_for_playing(self._field)
        return keys | {"left": back, "right": forward, "space": forward}

    def _keys_for_playing(self, field: FieldView) -> dict[str, Callback]:
        """Return the keys that move the pointer over an exercise's field, and that open and mark its squares."""
        ui = self._host.ui

        def move(arrow: Point) -> None:
            ui.move_cursor(field.aim_beside(ui.pointer or field.box.centre, arrow))

        def press(click: Click) -> None:
            field.click_at(click, ui.pointer)

        clicks = {"return": Click.OPEN, "insert": Click.OPEN, "delete": Click.MARK, "space": field.space_click}
        keys: dict[str, Callback] = {key: partial(move, arrow) for key, arrow in ARROWS.items()}
        return keys | {key: partial(press, click) for key, click in clicks.items()}

    def _explain(self, exercise: Exercise) -> None:
        """Show the page on the exercise's pattern. An exercise that hides its pattern takes a hint first."""
        if not (exercise.topic or exercise.is_over):
            self._answer(lambda _: exercise.hint())
        if exercise.topic:
            self._exits.explain(exercise.topic)

    @property
    def _is_double_click(self) -> bool:
        return self.run.exercise is not None and self._host.referee.now < self._step_shown_at + _DOUBLE_CLICK_TIME

    def _click_next(self, forward: Callback) -> None:
        """Go forward, unless this is the second half of a double click, which would skip a page unseen."""
        now = self._host.referee.now
        if now >= self._next_clicked_at + _DOUBLE_CLICK_TIME:
            self._next_clicked_at = now
            forward()

    def _click(self, click: Click, square: Square | None) -> None:
        if square and not self._is_double_click:
            self.run.move(square, as_mine=click is Click.MARK)
            self._exits.redraw()

    def _answer(self, act: Callable[[Exercise], object]) -> None:
        if not self._is_double_click:
            self.run.answer(act)
            self._exits.redraw()

    def _then_redraw(self, step: Callback) -> Callback:
        return chain_callbacks(step, self._exits.redraw)


def _row_of(tools: list[_Tool], widgets: WidgetFactory[Any]) -> Widget:
    """Return the tools as buttons. A row without tools is as tall as any other."""
    height = widgets.small_button("", None, letters=1).size.height
    buttons = [widgets.small_button(tool.label, tool.command, letters=len(tool.label)) for tool in tools]
    row = Row(*buttons, gap=widgets.gap.width) if buttons else Widget(Size(0, 0))
    return MinimumSize(row, Size(0, height))
