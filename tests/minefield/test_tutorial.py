"""The tutorial: its figures are checked against every possible layout of mines, and its window is used."""

import pytest

from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.profile import Profile
from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.levels import Level
from retro_minefield.referee.dealer import Dealer
from retro_minefield.school.figures import FIGURES
from retro_minefield.solver.position import position_of
from tests.brute_force import layouts
from tests.driver import LEFT, RIGHT
from tests.school.learning import click_next, in_school, on_page, solve

# For each figure, two pictures. The first is what the player sees: . a blank, # a covered square, X a mark.
# The second is what the numbers prove: m a mine, s safe, ? open to question, - already opened.
POSITIONS = [
    ("..... .111. .1#1. .111. .....", "----- ----- --m-- ----- -----"),
    ("####1 ##X21 #211. 11...", "??sm- ssm-- m---- -----"),
    ("122211 1X###1 23###2 1X###1 111111", "------ -mmsm- --s?s- -mssm- ------"),
    ("##### ##### 12321 .....", "????? smmms ----- -----"),
]
each_figure = pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.title)


def all_layouts(game):
    """Return every set of mines that agrees with what the player sees."""
    return layouts(position_of(game.grid, game.field.tiles, None))


def picture(grid, sign):
    """Return the grid as text, with the character `sign(square)` for each square, and spaces between the rows."""
    rows = []
    for y in range(grid.rows):
        rows.append("".join(sign((x, y)) for x in range(grid.columns)))
    return " ".join(rows)


def view(play):
    """Return the only field on the tutorial's page."""
    (only,) = play.widgets(FieldView)
    return only


@each_figure
def test_a_figure_shows_and_proves_what_the_manual_describes(figure):
    game = figure.game()
    possible = all_layouts(game)

    def proved(square):
        verdicts = {square in mines for mines in possible}
        if square in game.field.opened:
            return "-"
        if len(verdicts) > 1:
            return "?"
        is_mine = verdicts.pop()
        return "m" if is_mine else "s"

    shown = picture(game.grid, lambda square: ".12345678#X"[game.tile(square)])
    expected_shown, expected_proved = POSITIONS[figure.number - 1]
    assert shown == expected_shown
    assert picture(game.grid, proved) == expected_proved


@each_figure
def test_every_step_holds_in_every_layout_and_follows_from_its_own_numbers(figure):
    for index, step in enumerate(figure.steps):
        game = figure.game(index)
        flags = set(game.field.flags)
        proves_mines = step.verdict is Highlight.MINE
        for mines in all_layouts(game):
            assert flags <= mines
            for square in step.squares:
                assert (square in mines) == proves_mines
        proved = set()
        for at in step.numbers:
            number = game.tile(at)
            around = set(game.grid.neighbours(at))
            unopened = around - set(game.field.opened)
            assert str(number) in step.text
            if proves_mines:
                assert number == len(unopened)
            else:
                assert number == len(around & flags)
            proved |= unopened
        earlier_flags = flags - set(step.squares)
        assert set(step.squares) == proved - earlier_flags
    end = figure.game(len(figure.steps)).field
    assert end.flags == end.mines


def test_the_mine_counts_that_the_second_and_third_figures_mention_are_true():
    second = FIGURES[1].game()
    island = FIGURES[2].game(len(FIGURES[2].steps))
    assert min(len(mines.intersection(second.grid.neighbours((1, 1)))) for mines in all_layouts(second)) == 2
    assert [len(mines) for mines in all_layouts(island)] == [4 + 1]


@pytest.mark.parametrize("opening", [lambda play: play.key("f1"), lambda play: play.menu("Project", "Tutorial...")])
def test_it_opens_on_the_sheet_in_the_current_scheme(minefield, opening):
    play = minefield(scheme=Scheme.WB13)
    play.move((3, 3))
    opening(play)
    assert [shown.state.game.grid for shown in play.widgets(FieldView)] == [figure.game().grid for figure in FIGURES]
    assert play.frame().palette[0] == (0, 85, 170)


def test_f1_works_over_a_requester_and_returns_to_it(minefield):
    play = minefield()
    play.shortcut("c")
    play.key("f1", "f1", "escape")
    assert play.top.title == "Custom minefield"


def test_the_rules_begin_with_a_picture_and_leave_the_shortcuts_for_later(minefield):
    play = minefield()
    play.key("f1")
    play.click("Rules")
    assert view(play).state.highlights
    assert not any(word in on_page(play) for word in ("3BV", "Ctrl", "F4"))
    play.click("More help")
    pages = []
    while "In full" in on_page(play):
        pages.append(on_page(play))
        click_next(play)
    assert all(word in " ".join(pages) for word in ("Ctrl+click", "face", "menus", "first square", "F4 asks the coach"))
    assert "The rules" in on_page(play)


def test_steps_go_forwards_and_back_by_mouse_and_keys(minefield):
    play = minefield()
    play.key("f1")
    play.click(FIGURES[3].caption)
    click_next(play)
    first = on_page(play)
    assert view(play).state.highlights == FIGURES[3].steps[0].highlights()
    play.key("right")
    assert view(play).state.tile((2, 1)) == Tile.FLAG
    play.click("Back")
    assert on_page(play) == first
    assert view(play).state.tile((2, 1)) == Tile.COVERED


@each_figure
def test_next_leads_to_the_practice_which_real_clicks_solve(minefield, figure):
    play = minefield()
    play.key("f1", str(figure.number), *["pagedown"] * 10)
    assert f"{figure.caption}. Your turn" in on_page(play)
    assert not play.button("Next").enabled
    solve(play)
    click_next(play)
    assert ("Finding mines" if figure is FIGURES[-1] else f"Fig. {figure.number + 1}") in on_page(play)


@each_figure
def test_every_step_of_a_figure_is_there_for_whoever_asks(minefield, figure):
    play = minefield()
    play.key("f1", str(figure.number))
    play.click("All steps")
    for text in figure.texts:
        assert " ".join(text.split()) in on_page(play)
        click_next(play)
    assert figure.caption in on_page(play)


def test_leaving_returns_to_the_game_as_it_was(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(60, 40, 600, countdown=5))
    play.key("right", "down")
    play.click((5, 5))
    play.wait(1500)
    before = play.frame()
    play.key("f1", "2", "t")
    play.wait(60_000)
    play.key("escape")
    assert play.frame().same_as(before)
    assert play.referee.clock.elapsed(play.now + 1) == 1501


def test_making_the_move_that_a_step_shows_turns_the_page(minefield):
    play = minefield()
    play.key("f1", "1")
    play.click(view(play).box_of((2, 2)), LEFT)
    assert "Your turn" not in on_page(play)
    play.click(None, RIGHT)
    assert "Your turn" in on_page(play)


def test_a_warning_at_the_start_stands_in_front_of_the_tutorial(home):
    game = Minefield(Profile(home), Dealer(), {"system_font": "gone"})
    game.open_tutorial()
    game.tick(0)
    assert [window.title for window in game.ui.dialogs] == ["Tutorial", "Minefield"]


def test_figures_that_were_solved_in_the_tutorial_are_not_shown_again_in_the_school(minefield, minerva):
    play = minefield()
    play.key("f1")
    for figure in FIGURES:
        play.key(str(figure.number), "t")
        solve(play)
        play.click("Figures")
    later = in_school(minerva)
    later.click("Continue")
    assert "Finding mines" in on_page(later)
    later.click("Back")
    assert "Fig." not in on_page(later)
