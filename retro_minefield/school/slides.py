"""Slides: a field with a page of text, which is what the school's window shows at one moment."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_minefield.boards.position import read_position
from retro_minefield.field.game import Game
from retro_minefield.school.course import PageTable, Round
from retro_minefield.school.diagrams import diagram_of, game_on
from retro_minefield.school.examples import examples
from retro_minefield.school.figures import Figure
from retro_minefield.school.page import Page
from retro_minefield.school.pagefile import parse_page, unwrap
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.position import Position, position_from

_WON_BY_MARKING = "In this game you win when you have marked every mine, and nothing else."
_WON_BY_OPENING = "In this game you win when you have opened every safe square."


class Slide(NamedTuple):
    game: Game | None
    """The field, or None for a slide that is only text."""
    page: Page
    mine_counter: int | None = None
    """The mines that are not marked yet, if the slide shows the counter."""


def text_slide(text: str) -> Slide:
    return Slide(None, Page(text, {}))


def slides_of_round(the_round: Round, *, won_by_marking: bool) -> list[Slide]:
    """Return the few slides that come before the learner acts."""
    if the_round.figure:
        every_slide = _slides_of_figure(the_round.figure)
        return [every_slide[number - 1] for number in the_round.figure_pages]
    if not the_round.pages:
        return summary_of_example(the_round.drills[0])
    to_win = _WON_BY_MARKING if won_by_marking else _WON_BY_OPENING
    return _parse_slides([{**table, "text": table["text"].format(to_win=to_win)} for table in the_round.pages])


def further_slides_of_round(the_round: Round) -> list[Slide]:
    """Return the slides for a learner who asks for more: all the steps of a figure, or the full proof of an example."""
    if the_round.figure:
        return _slides_of_figure(the_round.figure)
    if the_round.more:
        return _parse_slides(the_round.more)
    shows_example = not the_round.pages or "example" in the_round.pages[0]
    return slides_of_example(the_round.drills[0]) if shows_example else []


def slides_of_example(pattern: str) -> list[Slide]:
    """Return a pattern's whole example: where to look, every step, and the rule."""
    example = examples()[pattern]
    return [_slide_on(example.position, page) for page in example.pages()]


def summary_of_example(pattern: str) -> list[Slide]:
    """Return the first and the last slide of a pattern's example: where to look, and the rule with its answer."""
    first, *_steps, last = slides_of_example(pattern)
    return [first, last]


def _slides_of_figure(figure: Figure) -> list[Slide]:
    return [Slide(game, page) for game, page in figure.pages()]


def _parse_slides(tables: Sequence[PageTable]) -> list[Slide]:
    slides = []
    position = None
    for table in tables:
        if "example" in table:
            position = examples()[table["example"]].position
        elif "picture" in table:
            position = position_from(read_position(table["picture"].encode()).rows, table.get("counter"))
        if position:
            slides.append(_slide_on(position, parse_page(table, position)))
        else:
            slides.append(text_slide(unwrap(table["text"])))
    return slides


def _slide_on(position: Position, page: Page) -> Slide:
    game = game_on(diagram_of(position, next(layouts(position))))
    mine_counter = None if position.mines is None else position.mines - len(position.marks)
    return Slide(game, page, mine_counter)
