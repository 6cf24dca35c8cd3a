import pytest

from retro_minefield.app.extras.actions import extras_commands
from retro_minefield.app.extras.display import extras_caption
from retro_minefield.field.field import Tile
from retro_minefield.field.game import Outcome
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.tiles import Face
from retro_minefield.minerva.settings import FieldSize, Hazard
from tests.driver import LEFT, RIGHT
from tests.fields import WALL


def opened(start, board):
    play = start(board)
    if not play.game.field.opened:
        play.click((0, 0))
    return play


def advice(play, key="f4"):
    """All of it, turned to its last page."""
    play.key(key)
    while play.app.panels.wake_at():
        play.wait(1)
    texts = [play.app.panels.note.text]
    for _ in play.app.panels.note.pages[1:]:
        play.key(key)
        texts.append(play.app.panels.note.text)
    play.frame()
    return " ".join(texts)


def test_everything_is_off_until_chosen(either):
    app = either().app
    assert app.panels.note is None
    assert app.field.state.odds is None
    assert extras_caption(app) == ""
    assert not any(command.checked for command in extras_commands(app).values())


def test_it_shows_where_to_look_then_names_the_pattern_and_then_proves_it(either):
    play = opened(either, WALL)
    play.menu("Extras", "Explain a Move")
    place = play.note.box
    assert (play.app.panels.note.text, play.field.state.highlights) == (
        "Look at this number. F4 says more.",
        {(1, 2): Highlight.EVIDENCE},
    )
    play.key("f4")
    assert ("The pattern is B1" in play.app.panels.note.text, play.field.state.highlights) == (
        True,
        {(1, 2): Highlight.EVIDENCE},
    )
    play.key("shift+f4", "f4")
    play.click(play.note_button("More"))
    assert (play.app.panels.note.text, play.note.box) == (
        "This 3 touches just three covered squares, so all are mines.",
        place,
    )
    assert play.field.state.highlights == {
        (1, 2): Highlight.EVIDENCE,
        (2, 1): Highlight.MINE,
        (2, 2): Highlight.MINE,
        (2, 3): Highlight.MINE,
    }
    assert not any(play.note.box.overlap(play.field.box_of(square)) for square in play.field.state.highlights)
    play.mark((2, 1))
    play.frame()
    assert (play.note, play.field.state.highlights) == (None, {})


@pytest.mark.parametrize(
    ("board", "marks", "figure"),
    [("... ... ..* ... ...", [], 1), (".... ..*. ..*. ..*. ...*", [1, 2, 3], 2), (WALL, [2], 3), (WALL, [], 4)],
)
def test_minefield_names_the_figure_with_the_same_pattern(minefield, board, marks, figure):
    play = opened(minefield, board)
    for y in marks:
        play.mark((2, y))
    assert f"Fig. {figure} " in advice(play)
    play.key("f1")
    assert play.top.title == "Minefield tutorial"
    assert play.words.startswith(f"Fig. {figure}: ")


def test_it_points_out_a_provably_wrong_mark_first(either):
    play = opened(either, WALL)
    play.mark((2, 0))
    assert advice(play).startswith("A mark is wrong")
    assert play.field.state.highlights[2, 0] is Highlight.SAFE


def test_with_nothing_certain_it_gives_the_best_guess_and_says_why(either):
    play = opened(either, "...*.. .....*")
    assert "you must guess. This 50/50 will never be settled, so take it now." in advice(play)
    assert [(x, highlight) for (x, _), highlight in play.field.state.highlights.items()] == [(3, Highlight.GUESS)]


def test_before_a_safe_start_any_square_is_safe(minefield):
    assert "never a mine" in advice(minefield())
    assert "10.0%" in advice(minefield(safe_start=False))


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.slow)])
def test_following_it_wins_a_no_guess_field_which_is_not_scored(either, seed):
    play = either(seed=seed, no_guess=True, scored=True)
    play.wait(100)
    assert not play.record.scorable, "even before the coach has said a word"
    while not play.game.over:
        assert "guess" not in advice(play)
        for square, highlight in dict(play.field.state.highlights).items():
            if (
                highlight in (Highlight.SAFE, Highlight.MINE)
                and square not in play.game.field.opened
                and not play.game.over
            ):
                play.click(square, RIGHT if highlight is Highlight.MINE else LEFT)
    assert play.game.outcome is Outcome.WON
    assert not play.app.ui.dialogs, "no name is asked for"


@pytest.mark.parametrize("keys", [["f4", "escape"], ["f5", "f5"], ["f5", "ctrl+n", "n", "f5"]])
def test_a_coached_game_stays_off_the_score_tables(either, keys):
    play = either()
    assert play.record.scorable
    for key in keys:
        play.key(key)
        play.frame()
    assert not play.record.scorable


def test_odds_shade_the_squares_and_give_the_figure_under_the_pointer(either):
    play = opened(either, "...*.. .....*")
    plain = play.frame().pens
    play.key("f5")
    for square, figure in [((3, 0), "50.0%"), ((5, 1), "25.0%"), ((0, 0), "point at")]:
        play.move(square)
        assert figure in play.caption
    shaded = play.frame().pens

    def change(square):
        box = play.field.box_of(square).edges
        return sum(a != b for a, b in zip(plain.crop(box).tobytes(), shaded.crop(box).tobytes(), strict=True))

    assert change((3, 1)) > 0
    assert change((5, 0)) > 0
    assert shaded.crop(play.field.box_of((3, 1)).edges) != shaded.crop(play.field.box_of((5, 0)).edges)


def test_on_a_huge_field_it_says_what_it_left_out_and_calls_no_estimate_exact(minefield):
    play = minefield(seed=1, level=Level.CUSTOM, custom=Setup(5000, 100, 200_000))
    play.click((5, 5))
    assert "estimated" in advice(play)
    assert "safer" not in advice(play)
    assert "only around the pointer" in advice(play)
    play.key("escape", "f5")
    play.move((15, 9))
    assert play.caption.startswith("About 40.0%")


@pytest.mark.parametrize(
    ("board", "fatal", "verdict"),
    [
        (WALL, (2, 2), "That mine could be proved. The pattern is B1"),
        ("...* ..*. ..*. ..*. ....", (3, 0), "a needless guess, where the chance of a mine was 20.0%"),
        ("...* ....", (3, 0), "a forced guess, where the chance of a mine was 50.0%. No square was safer"),
        ("...*.. .....*", (3, 0), "a forced guess, where the chance of a mine was 50.0%. The safest square had 25.0%"),
    ],
)
def test_what_went_wrong_judges_the_fatal_square_as_the_player_saw_it(either, board, fatal, verdict):
    play = opened(either, board)
    play.click(fatal)
    assert verdict in advice(play, "f6")
    assert play.field.state.tile(fatal) == Tile.COVERED
    assert (Highlight.SAFE in play.field.state.highlights.values()) == ("needless" in verdict)
    play.click((3, 1))
    play.key("escape")
    play.frame()
    assert play.field.state.tile(fatal) == Tile.FATAL


def test_when_time_ran_out_no_square_is_blamed(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(5, 5, 5, countdown=1))
    play.mark((0, 0))
    play.wait(1000)
    assert "time ran out" in advice(play, "f6")
    assert play.app.window.face.face is Face.GLUM


def test_the_odds_of_the_first_square_follow_safe_start(minefield):
    play = minefield()
    play.key("f5")
    play.move((3, 3))
    assert ("always safe" in play.caption, play.field.state.odds) == (True, None)
    play.shortcut("p")
    play.click("Safe start")
    play.click("Use")
    play.move((3, 3))
    assert "10.0%" in play.caption


def test_a_death_by_superclick_is_put_down_to_the_flag(minerva):
    play = minerva(WALL)
    play.mark((2, 0))
    play.click((1, 0))
    assert "Opening around it hit one. That mine could be proved." in advice(play, "f6")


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
    assert any(words in play.caption for words in ("(not scored)", "not for the Top 10")) != scored


def test_a_note_makes_way_for_the_keyboards_cursor(minerva):
    play = minerva(seed=1, size=FieldSize.LARGE)
    play.key("f4", "pagedown", "delete")
    assert list(play.game.field.flags) == [(33, 22)]


def test_what_went_wrong_points_out_the_wrong_mark_that_caused_the_loss(either):
    play = opened(either, WALL)
    play.mark((2, 0))
    play.click((2, 1))
    play.key("f6")
    assert play.app.panels.note.text.startswith(
        "A mark was wrong, as the field now shows, so this 1 seemed to have all its mines"
    )
    assert play.field.state.highlights == {(2, 0): Highlight.WRONG, (1, 0): Highlight.EVIDENCE, (2, 1): Highlight.WRONG}


def test_one_key_goes_from_a_named_pattern_to_its_lesson_and_escape_returns(either):
    play = opened(either, "..... ..... ..... .*.*. .....")
    assert "The pattern is 1-2-1 " in advice(play)
    play.key("f1")
    assert "Lesson 4: 1-2-1 (1/" in play.words
    assert not play.referee.clock.running
    play.key("escape")
    assert play.app.panels.note.topic == "1-2-1"


def test_in_minefield_it_sees_a_question_mark_that_is_in_the_way(minefield):
    play = opened(minefield, WALL)
    for square in [(2, 2), (2, 2)]:
        play.mark(square)
    assert "Your ? is in the way" in advice(play)
    for square in [(2, 2), (2, 2), (3, 4), (3, 4), (2, 1), (2, 3)]:
        play.mark(square)
    assert "Every mine is marked, but you cannot win while a ? remains" in advice(play)
    assert list(play.field.state.highlights) == [(3, 4)]


def test_no_highlight_has_the_colour_of_a_mark(minefield):
    field = minefield().field
    paper = max(mark := field.tiles.pixels[Tile.FLAG], key=mark.count)
    looks = [field.tile_with_sign((0, 0), Tile.COVERED, look) for look in Highlight if look is not Highlight.WRONG]
    assert not any(paper in pixels for pixels in looks)
    assert len(set(looks)) == len(looks)


def test_the_odds_come_with_a_legend_and_are_written_out_beside_the_numbers(either):
    play = opened(either, "...*.. .....*")
    play.key("f5")
    assert "chance of a mine, in percent" in play.app.panels.note.text
    assert (play.field.odds_sign((3, 0)).percent, play.field.odds_sign((5, 1)).percent) == (50, None)


def test_a_player_who_is_stuck_is_told_of_the_coach_for_a_while(either):
    play = opened(either, WALL)
    play.mark((2, 1))
    told = []
    for _ in range(3):
        play.wait(11_000)
        told.append("F4" in play.caption)
    assert told == [False, True, False]
