"""The History window: its words, its two orders, its chart, and its buttons."""

import pytest

from retro_minefield.app.extras.dialogs.chart import Chart
from retro_minefield.app.extras.dialogs.history import open_history
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Origin
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.records.history import History
from retro_minefield.records.kindnames import descriptions, way_names
from retro_minefield.records.totals import GameKind
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.listbox import ListBox
from tests.fields import WALL
from tests.layout import assert_tidy
from tests.records.filling import file_game

BY_TIME = "By time: top ten"


def with_history(play, home, *times, **options):
    """File a win for each time in seconds, or a loss for a negative time, and open the History."""
    for seconds in times:
        file_game(home, play.app.game_id, 1000 * abs(seconds), won=seconds > 0, **options)
    play.menu("Extras", "History...")
    return play


def rows_in(list_box):
    return [[cell.strip() for cell in line.cells] for line in list_box.lines.values()]


def kind_rows(play):
    return rows_in(play.widgets(ListBox)[0])


def game_rows(play):
    """Return the result or the place, and the time, of each game in view."""
    return [row[:2] for row in rows_in(play.widgets(ListBox)[1])]


def chosen_row(play):
    games = play.widgets(ListBox)[1]
    return list(games.lines[games.selected].cells[:2])


def enabled_buttons(play):
    return {button.label for button in play.widgets(Button) if button.label and button.enabled}


def assert_window_is_tidy(play):
    assert_tidy(getattr(play.top, "content", play.top), Size(*play.frame().pens.size))


def test_the_games_are_listed_newest_first_with_their_totals_and_a_plot_of_the_wins(either, home):
    play = with_history(either(), home, *range(20, 8, -1), -3)
    assert kind_rows(play) == [["Classic Beginner", "Normal play", "12 of 13", "9.000"]]
    assert game_rows(play)[:2] == [["lost", "3.000"], ["won", "9.000"]]
    assert "9x9 with 10 mines." in play.words
    assert "92% of 13 0, best 12" in play.words
    (chart,) = play.widgets(Chart)
    assert [win.milliseconds // 1000 for win in chart.wins] == list(range(20, 8, -1))


def test_by_time_the_top_ten_fill_the_list_and_the_slower_wins_follow(either, home):
    play = with_history(either(), home, 12, -1, *range(2, 12))
    play.click(BY_TIME)
    assert game_rows(play)[:3] == [["1st", "2.000"], ["2nd", "3.000"], ["3rd", "4.000"]]
    assert game_rows(play)[-1] == chosen_row(play) == ["10th", "11.000"]
    play.click(play.widgets(ListBox)[1])
    play.key("end")
    assert chosen_row(play) == ["11th", "12.000"]
    play.key("left")
    assert game_rows(play)[0] == ["won", "11.000"]


def test_a_place_that_no_win_has_taken_cannot_be_watched(either, home):
    play = with_history(either(), home, -5)
    play.key("right", "return")
    assert game_rows(play)[0] == ["1st", "-"]
    assert enabled_buttons(play) == {"By date", BY_TIME, "Calendar...", "Open file...", "Clear...", "Close"}
    play.key("left")
    assert "Watch" in enabled_buttons(play)


def test_a_new_win_is_shown_in_its_top_ten(either):
    play = either(WALL)
    praises = {5000: "Your first win!", 4000: "Your best time!", 4500: "2nd place!"}
    for milliseconds, praise in praises.items():
        play.key("f3")
        play.win(milliseconds)
        open_history(play.app, top_ten_of=play.app.profile.filing.last_filed)
        assert f"{praise} 4x5, 3 mines cleared in {milliseconds / 1000:.3f} seconds." in play.words
        assert chosen_row(play)[1] == f"{milliseconds / 1000:.3f}"
        play.key("escape")


def test_the_top_ten_of_a_game_is_found_after_another_window_has_filed_more(either, home):
    play = either(WALL)
    play.win(5000)
    for luck in Luck:
        file_game(home, play.app.game_id, 1000, luck=luck)
    open_history(play.app, top_ten_of=play.app.profile.filing.last_filed)
    assert kind_rows(play)[-1][0] == "4x5, 3 mines"
    assert chosen_row(play) == ["1st", "5.000"]


@pytest.mark.parametrize(
    ("options", "field", "way"),
    [
        ({"setup": CLASSIC["Intermediate"], "luck": Luck.FAIR}, "Classic Intermediate", "Fair luck"),
        ({"luck": Luck.MEDIUM, "helped": True}, "Classic Beginner", "With help, no guessing (medium)"),
        ({"setup": Setup(9, 9, 11)}, "9x9, 11 mines", "Classic rules"),
        ({"classic": False, "origin": Origin.SEED}, "9x9, 10 mines", "Not a random field"),
    ],
)
def test_a_kind_is_named_in_a_players_words(either, home, options, field, way):
    play = with_history(either(), home, 5, **options)
    assert kind_rows(play)[0][:2] == [field, way]


def test_a_long_way_of_playing_is_counted_in_the_list_and_spelled_out_below(minerva, home):
    play = with_history(minerva(), home, 5, helped=True, origin=Origin.FILE, hazards=tuple(Hazard))
    assert kind_rows(play)[0][1] == "With help and 5 more"
    assert "With help, not a random field, faulty detector, rocks, teleport, jumping mines." in play.words


def test_a_word_that_a_later_release_has_stored_is_shown_as_it_is():
    kind = GameKind(1, "minerva", 10, 10, 18, "helped, blindfold")
    assert way_names(kind)[0] == "With help, blindfold"
    assert descriptions(kind)[0].startswith("10x10 with 18 mines. With help, blindfold. You had help")


def assert_nothing_is_cut_off(play, home):
    """Show the longest names and a time of more than a day, in both orders."""
    options = {"helped": True, "luck": Luck.MEDIUM, "origin": Origin.SEED, "countdown": 9999}
    file_game(home, play.app.game_id, 123_456_789, setup=CLASSIC["Intermediate"], luck=Luck.MEDIUM)
    with_history(play, home, 1, setup=Setup(250, 100, 10_000), **options)
    for _ in range(2):
        for list_box in play.widgets(ListBox):
            letter_width = list_box.font.width("0")
            for cells in ([column.title for column in list_box.columns], *rows_in(list_box)):
                for cell, column in zip(cells, list_box.columns, strict=True):
                    assert list_box.font.width(cell) <= column.letters * letter_width
                    assert "..." not in cell
        assert_window_is_tidy(play)
        play.key("down", "right")
    assert game_rows(play)[0] == ["won", "123456.7"]


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("mode", ScreenMode)
def test_nothing_is_cut_off_in_minefield(minefield, home, scheme, mode):
    assert_nothing_is_cut_off(minefield(scheme=scheme, mode=mode), home)


def test_nothing_is_cut_off_in_minerva(minerva, home):
    assert_nothing_is_cut_off(minerva(), home)


def test_the_mark_on_the_plot_follows_the_chosen_game(either, home):
    play = with_history(either(), home, 30, -5, 10, 20)
    (chart,) = play.widgets(Chart)
    box = chart.box
    pictures = set()
    play.click(play.widgets(ListBox)[1].line_box(0))
    for milliseconds in (20_000, 10_000, 5000, 30_000):
        assert chart.chosen.milliseconds == milliseconds
        pictures.add(play.frame().pens.crop((box.x, box.y, box.right, box.bottom)).tobytes())
        play.key("down")
    assert len(pictures) == 4


@pytest.mark.parametrize("button", ["Watch", "Review"])
def test_closing_a_replay_or_a_review_returns_to_the_history_as_it_was(either, home, button):
    play = either()
    for seconds in range(1, 14):
        file_game(home, play.app.game_id, 1000 * seconds)
    with_history(play, home, 50, helped=True)
    play.key("down", "right")
    play.click(play.widgets(ListBox)[1])
    play.key("end", "up")
    before = (kind_rows(play), game_rows(play), chosen_row(play), play.words)
    play.click(button)
    play.wait(500)
    assert not play.app.ui.dialogs
    assert play.referee.replay.record.game.time == 12_000
    play.key("escape")
    assert (kind_rows(play), game_rows(play), chosen_row(play), play.words) == before
    play.key("up")
    assert chosen_row(play) == ["11th", "11.000"]


def test_taking_over_a_replay_does_not_return_to_the_history(either, home):
    play = with_history(either(), home, 5)
    play.click("Watch")
    play.key("insert", "escape")
    assert play.referee.is_playing
    assert not play.app.ui.dialogs


def test_any_game_can_be_watched_while_the_one_in_progress_waits(either, home):
    play = either(WALL)
    play.mark((2, 1))
    with_history(play, home, 20)
    play.key("return")
    play.wait(60_000)
    assert play.referee.shown_game.won
    assert play.referee.time_shown == 20_000
    play.key("escape", "escape")
    play.wait(1000)
    assert list(play.field.state.game.field.flags) == [(2, 1)]
    assert play.referee.time_shown == 1000


def test_an_empty_history_disables_its_buttons_and_return_closes_it(either, home):
    play = with_history(either(), home)
    assert "Every game that you finish" in play.words
    assert enabled_buttons(play) == {"Calendar...", "Open file...", "Close"}
    assert_window_is_tidy(play)
    play.key("down", "right", "space", "return")
    assert not play.app.ui.dialogs


def test_a_game_can_be_played_again_exported_and_erased(either, home):
    play = either()
    play.win()
    play.app.ui.dismiss_dialogs()
    mines = play.game.field.mines
    play.key("f3")
    play.menu("Extras", "History...")
    play.click("Retry")
    assert play.game.field.mines == mines
    assert play.moves == []
    assert not play.record.scorable
    play.menu("Extras", "History...")
    for name in ("Replay", "EVF", "Board", "MBF"):
        play.click("Export...")
        play.click(name)
        assert "Saved as" in play.words
        play.key("return")
    assert {path.suffix for path in (home / "exports").iterdir()} == {".replay", ".evf", ".txt", ".mbf"}
    for answer, games_left in (("Cancel", 1), ("Erase", 0)):
        play.click("Clear...")
        play.click(answer)
        assert len(History(home).all_games()) == games_left
    assert enabled_buttons(play) == {"Calendar...", "Open file...", "Close"}
