"""The shape of the course, and the truth of what its pages draw, checked against every layout of mines."""

import pytest

from retro_minefield.field.highlights import Highlight
from retro_minefield.school.course import lessons, rounds
from retro_minefield.school.examples import examples
from retro_minefield.school.slides import slides_of_round
from retro_minefield.solver.position import position_of
from tests.brute_force import layouts


def slides(the_round):
    return slides_of_round(the_round, won_by_marking=True)


def test_at_most_three_pages_come_before_the_learner_acts():
    pages_in_a_row = 0
    for each in rounds():
        pages_in_a_row += len(slides(each))
        assert pages_in_a_row <= 3, each.id
        assert len(each.drills) in (0, 3)
        if each.drills or each.figure:
            pages_in_a_row = 0


def test_the_core_has_at_most_60_pages_and_comes_first():
    core = [lesson for lesson in lessons() if not lesson.is_optional]
    assert core == lessons()[: len(core)]
    closing_pages = len(core)
    assert closing_pages + sum(len(slides(each)) for lesson in core for each in lesson.rounds) <= 60


def test_every_pattern_is_drilled_and_each_game_needs_only_patterns_of_its_own_lesson():
    assert lessons()[-1].patterns_taught == examples().keys()
    for lesson in lessons():
        assert set(lesson.game_needs) <= {pattern for each in lesson.rounds for pattern in each.drills}


def test_the_rule_for_pairs_comes_before_its_cases_and_counting_and_guessing_before_the_corners():
    order = [each.id for each in rounds()]
    assert len(set(order)) == len(order)
    for earlier, later in [
        ("pair-rule", "equal-numbers"),
        ("counting", "one-three-one"),
        ("fifty-fifty", "pair-at-a-corner"),
    ]:
        assert order.index(earlier) < order.index(later)


@pytest.mark.parametrize("the_round", [each for each in rounds() if each.pages], ids=lambda each: each.id)
def test_what_a_page_draws_holds_in_every_layout(the_round):
    for table, slide in zip(the_round.pages, slides(the_round), strict=True):
        field = slide.game.field
        total = None if slide.mine_counter is None else len(field.mines)
        possible = list(layouts(position_of(field.grid, field.tiles, total)))

        def drawn_as(highlight, slide=slide):
            return {square for square, shown in slide.page.highlights.items() if shown is highlight}

        for mines in possible:
            assert drawn_as(Highlight.MINE) <= mines
            assert not drawn_as(Highlight.SAFE) & mines
        if supposed := drawn_as(Highlight.SUPPOSED):
            assert supposed in possible
        for group in ("dotted", "striped"):
            if count := table.get(f"{group}_count"):
                squares = {(int(name[3]) - 1, int(name[1]) - 1) for name in table[group].split()}
                assert {len(squares & mines) for mines in possible} == {int(count[-1])}
