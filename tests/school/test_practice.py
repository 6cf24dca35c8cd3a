"""Tests of the practice of the four figures."""

import pytest

from retro_minefield.school.figures import FIGURES
from retro_minefield.school.practice import Practice
from tests.school.exercising import certainties, moves_on, seen

each_figure = pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.name)
each_way_to_win = pytest.mark.parametrize("won_by_marking", [True, False])


@each_figure
@each_way_to_win
@pytest.mark.parametrize("prefers_mines", [True, False])
def test_practice_is_finished_by_marking_or_by_opening_and_says_truly_what_wins(figure, won_by_marking, prefers_mines):
    practice = Practice(figure, won_by_marking)
    while not practice.is_over:
        certain = certainties(seen(practice))
        square = max(sorted(certain), key=lambda square: certain[square] == prefers_mines)
        practice.move(square, as_mine=certain[square])
    assert practice.is_clean
    text = practice.pages[0].text
    assert ("marked, and that wins" in text) == won_by_marking
    assert ("open, and that wins" in text) == (not won_by_marking and practice.game.field.is_cleared)


@each_figure
@each_way_to_win
def test_show_me_shows_a_move_and_then_makes_it_until_the_end(figure, won_by_marking):
    practice = Practice(figure, won_by_marking)
    start = seen(practice)
    practice.show_me()
    assert seen(practice) == start
    while not practice.is_over:
        before = seen(practice)
        assert moves_on(practice.pages).items() & certainties(before).items()
        practice.show_me()
        assert seen(practice) != before
    practice.try_again()
    assert seen(practice) == start
    assert not practice.is_over
    assert not practice.is_clean


@each_figure
def test_a_wrong_move_is_explained_and_not_made(figure):
    practice = Practice(figure, won_by_marking=True)
    start = seen(practice)
    certain = certainties(start)
    for square in start.covered - start.marks:
        practice.move(square, as_mine=not certain.get(square))
        assert practice.pages[0].text.startswith("No, that square" if square in certain else "That was a guess")
        assert seen(practice) == start
        assert not practice.is_over


def test_a_hint_points_at_a_number_and_a_click_on_a_number_is_no_mistake():
    practice = Practice(FIGURES[1], won_by_marking=False)
    practice.move((4, 3), as_mine=False)
    assert practice.is_clean
    practice.hint()
    (number,) = practice.pages[0].highlights
    assert number in seen(practice).numbers
    assert not practice.is_clean
