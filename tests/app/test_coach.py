"""The coach (F4), which explains the next move in a note and highlights the squares that the note speaks of."""

import pytest

from retro_minefield.app.extras.actions import extras_commands
from retro_minefield.app.extras.display import extras_caption
from retro_minefield.field.field import Tile
from retro_minefield.field.game import Outcome
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.settings import FieldSize, Hazard
from retro_minefield.school.signs import explanations
from tests.app.coaching import opened, read_advice
from tests.fields import WALL


def test_every_extra_is_off_until_chosen(either):
    app = either().app
    assert app.panels.note is None
    assert app.field.state.odds is None
    assert extras_caption(app) == ""
    assert not any(command.checked for command in extras_commands(app).values())


def test_the_coach_shows_where_to_look_then_names_the_pattern_and_then_proves_it(either):
    play = opened(either, WALL)
    play.menu("Extras", "Explain a Move")
    place = play.note.box
    assert play.app.panels.note.text == "Look at this number. Press F4 for more help."
    assert play.field.state.highlights == {(1, 2): Highlight.EVIDENCE}
    play.key("f4")
    assert 'pattern is called "Just enough squares (B1)"' in play.app.panels.note.text
    assert play.field.state.highlights == {(1, 2): Highlight.EVIDENCE}
    play.key("shift+f4", "f4")
    play.click(play.note_button("More"))
    assert play.app.panels.note.text.startswith("This 3 ")
    assert play.note.box == place
    assert play.field.state.highlights == {
        (1, 2): Highlight.EVIDENCE,
        (2, 1): Highlight.MINE,
        (2, 2): Highlight.MINE,
        (2, 3): Highlight.MINE,
    }
    assert not any(play.note.box.overlap(play.field.box_of(square)) for square in play.field.state.highlights)
    play.mark((2, 1))
    play.frame()
    assert play.note is None
    assert play.field.state.highlights == {}


@pytest.mark.parametrize(
    ("board", "marked_rows", "figure"),
    [("... ... ..* ... ...", [], 1), (".... ..*. ..*. ..*. ...*", [1, 2, 3], 2), (WALL, [2], 3), (WALL, [], 4)],
)
def test_minefield_names_the_figure_with_the_same_pattern(minefield, board, marked_rows, figure):
    play = opened(minefield, board)
    for y in marked_rows:
        play.mark((2, y))
    assert f"in Fig. {figure}." in read_advice(play)
    play.key("f1")
    assert play.top.title.startswith(f"Fig. {figure}: ")


def test_the_coach_points_out_a_provably_wrong_mark_first(either):
    play = opened(either, WALL)
    play.mark((2, 0))
    play.key("f4")
    assert play.app.panels.note.text.startswith("This square is safe, so your mark is wrong. Remove it")
    assert play.field.state.highlights == {(2, 0): Highlight.WRONG_MARK}


def test_with_nothing_certain_the_coach_gives_the_best_guess_and_says_why(either):
    play = opened(either, "...*.. .....*")
    assert "Its chance is 50/50, so guess now." in read_advice(play)
    assert [(x, highlight) for (x, _), highlight in play.field.state.highlights.items()] == [(3, Highlight.GUESS)]


def test_a_sign_is_explained_once_on_the_first_page_that_draws_it(either):
    play = opened(either, WALL)
    play.key("f4")
    explained = ["Highlighted number: look at it."]  # The first page says so in its own words.
    for text, highlights in play.app.panels.note.pages:
        new_lines = text.splitlines()[2:]
        assert new_lines == [line for line in explanations(highlights) if line not in explained]
        explained += new_lines
    assert len(explained) >= 2


def test_before_a_safe_start_any_square_is_safe(minefield):
    assert "never a mine" in read_advice(minefield())
    assert "10.0%" in read_advice(minefield(safe_start=False))


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.slow)])
def test_following_the_coach_wins_a_no_guess_field_which_is_not_scored(either, seed):
    play = either(seed=seed, no_guess=True, scored=True)
    play.wait(100)
    assert not play.record.scorable, "even before the coach has said a word"
    while not play.game.over:
        assert "guess" not in read_advice(play)
        for square, highlight in dict(play.field.state.highlights).items():
            if play.game.over or square in play.game.field.opened:
                continue
            if highlight is Highlight.MINE and square not in play.game.field.flags:
                play.mark(square)
            elif highlight is Highlight.SAFE:
                play.click(square)
    assert play.game.outcome is Outcome.WON
    assert not play.app.ui.dialogs, "no name is asked for"


@pytest.mark.parametrize("keys", [["f4", "escape"], ["f5", "f5"]])
def test_a_coached_game_stays_off_the_score_tables(either, keys):
    play = either()
    play.click(play.safe_squares()[0])
    assert play.record.scorable
    for key in keys:
        play.key(key)
        play.frame()
    assert not play.record.scorable


def test_a_game_that_is_played_with_the_odds_left_on_stays_off_the_score_tables(either):
    play = either()
    play.key("f5", "f3")
    play.click(play.safe_squares()[0])
    play.key("f5")
    assert not play.record.scorable


def test_on_a_huge_field_the_coach_says_what_it_left_out_and_calls_no_estimate_exact(minefield):
    play = minefield(seed=1, level=Level.CUSTOM, custom=Setup(5000, 100, 200_000))
    play.click((5, 5))
    assert "estimated" in read_advice(play)
    assert "safer" not in read_advice(play)
    assert "only around the pointer" in read_advice(play)
    play.key("escape", "f5")
    play.move((15, 9))
    assert play.caption.startswith("About 40.0%")


def test_a_teleport_leaves_the_advice_standing(minerva):
    play = minerva(WALL, hazards=(Hazard.TELEPORT,))
    play.mark((2, 1))
    play.key("f4")
    play.wait(30_000)
    assert len(play.moves) > 1
    assert play.note


@pytest.mark.parametrize("scored", [False, True])
def test_a_win_that_is_not_scored_says_so(either, scored):
    play = either(seed=1, scored=scored)
    play.win()
    play.app.ui.dismiss_dialogs()
    play.wait(2000)
    assert play.game.won
    says_not_scored = "not a random field" in play.caption
    assert says_not_scored != scored


def test_a_note_makes_way_for_the_keyboards_cursor(minerva):
    play = minerva(seed=1, size=FieldSize.LARGE)
    play.key("f4", "pagedown", "delete")
    assert list(play.game.field.flags) == [(33, 22)]


def test_one_key_goes_from_a_named_pattern_to_its_lesson_and_escape_returns(either):
    play = opened(either, "..... ..... ..... .*.*. .....")
    assert 'the pattern "Row of three (1-2-1)"' in read_advice(play)
    play.key("f1")
    assert play.top.title.startswith("Row of three (1-2-1)")
    assert not play.referee.clock.running
    play.key("escape")
    assert play.app.panels.note.topic == "1-2-1"


def test_in_minefield_the_coach_sees_a_question_mark_that_is_in_the_way(minefield):
    play = opened(minefield, WALL)
    for square in [(2, 2), (2, 2)]:
        play.mark(square)
    assert "Your ? is in the way" in read_advice(play)
    for square in [(2, 2), (2, 2), (3, 4), (3, 4), (2, 1), (2, 3)]:
        play.mark(square)
    assert "Every mine is marked, but you cannot win while a ? is on the field" in read_advice(play)
    assert list(play.field.state.highlights) == [(3, 4)]


def test_no_highlight_has_the_colour_of_a_mark(minefield):
    field = minefield().field
    mark_pixels = field.tiles.pixels[Tile.FLAG]
    mark_colour = max(mark_pixels, key=mark_pixels.count)
    highlights = [highlight for highlight in Highlight if highlight is not Highlight.OPENED_MINE]
    tiles = [field.tile_with_sign((0, 0), Tile.COVERED, highlight) for highlight in highlights]
    assert not any(mark_colour in pixels for pixels in tiles)
    assert len(set(tiles)) == len(tiles)
