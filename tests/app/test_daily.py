"""The daily field in the window: its rules, the first try, the line to share, and the calendar."""

import json
from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from retro_minefield.app.extras.dialogs.calendarweeks import Weeks
from retro_minefield.field.game import Outcome
from retro_minefield.field.luck import Luck
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import Setup
from retro_minefield.files.errors import FormatError
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.records.days import Days, FirstTry
from retro_minefield.records.history import History
from retro_minefield.records.kindnames import way_names
from retro_minefield.records.replayfile import END, head_lines, read_replay, write_replay
from retro_minefield.referee.dailyfield import daily_deal
from retro_minefield.screen.events import Dropped, WindowEvent
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Copy
from tests.driver import set_date
from tests.layout import assert_tidy, inside

MONDAY = date(2027, 1, 4)
TUESDAY = date(2027, 1, 5)
WEDNESDAY = date(2027, 1, 6)
SUNDAY = date(2027, 1, 10)
DOES_NOT_COUNT = "Today's field: this try does not count"


def on_daily(play, day=MONDAY):
    set_date(play, day)
    play.menu("Extras", "Today's Field")
    return play


def make_a_move(play):
    play.mark(next(mine for mine in play.game.field.mines if mine not in play.game.field.flags))


def clear(play, milliseconds=5000):
    make_a_move(play)
    play.wait(milliseconds)
    for square in play.safe_squares():
        if square not in play.game.field.opened:
            play.click(square)
    assert play.game.won
    play.wait(1000)


def copied_line(play):
    """Press the button of the note after a game, and return what it has copied."""
    play.click(play.note_button("Copy result"))
    (line,) = (request.text for request in play.app.requests if isinstance(request, Copy))
    assert "This line is copied" in play.words
    assert line in play.words
    return line


def saved(home):
    """Return the days in the file, by their dates."""
    return {first["day"]: first for first in json.loads((home / "daily.json").read_text())["tries"]}


def open_calendar(play):
    play.menu("Extras", "History...")
    play.click("Calendar...")
    (weeks,) = play.widgets(Weeks)
    return weeks


def test_both_games_play_the_same_field_by_the_same_rules_whatever_is_set(minefield, minerva):
    amiga = on_daily(minefield(level=Level.CUSTOM, custom=Setup(9, 9, 9, countdown=2), luck=Luck.FAIR))
    dos = on_daily(minerva(hazards=tuple(Hazard)))
    for play in (amiga, dos):
        rules = play.record.rules
        assert play.record.deal == daily_deal(MONDAY)
        assert (rules.classic, rules.won_by_marking, rules.hazards, rules.countdown) == (True, False, (), None)
        assert play.caption == "Today's field: your first try counts"


def test_it_changes_no_setting_enters_no_score_table_and_is_followed_by_an_ordinary_game(either, home):
    play = either()
    usual = (play.game.grid, play.record.rules)
    clear(on_daily(play))
    assert play.caption == "Today's field: 5.000 s"
    assert not play.app.ui.dialogs
    play.key("f3")
    assert (play.game.grid, play.record.rules, play.record.deal.day) == (*usual, None)
    files = {path.name for path in home.iterdir() if path.is_file()}
    assert files - {".lock"} == {"daily.json", "history.sqlite"}


def test_a_change_of_luck_in_another_window_leaves_the_field(minefield, minerva):
    play = on_daily(minefield())
    minerva().app.profile.settings.change(luck=Luck.FAIR)
    play.send(WindowEvent.SHOWN)
    assert play.record.deal.day == MONDAY


@pytest.mark.parametrize("mode", ScreenMode)
@pytest.mark.parametrize("scheme", Scheme)
def test_the_largest_field_fits_minefields_screen(minefield, mode, scheme):
    play = on_daily(minefield(mode=mode, scheme=scheme), SUNDAY)
    assert all(inside(play.field.box_of(square), play.field.box) for square in play.game.grid.squares())


def test_the_largest_field_fits_minervas_screen(minerva):
    play = on_daily(minerva(), SUNDAY)
    assert all(inside(play.field.box_of(square), play.field.box) for square in play.game.grid.squares())


@pytest.mark.parametrize("zoom", [False, True])
def test_one_button_copies_the_date_and_the_time(either, zoom):
    play = on_daily(either(zoom=zoom))
    clear(play, 83_120)
    assert copied_line(play) == "Retro Minefield, daily field of 2027-01-04: cleared in 83.120 s"


def test_the_history_has_the_date_and_lists_later_tries_apart(either, home):
    play = either()
    clear(on_daily(play))
    clear(on_daily(play))
    history = History(home)
    assert [history.record(game.id).deal.day for game in history.all_games()] == [MONDAY, MONDAY]
    ways = [kind.way for kind in history.kinds()]
    assert ways == ["classic, no-guess, easy, known, daily", "classic, no-guess, easy, daily"]
    assert way_names(history.kinds()[1]) == ["Daily field (easy)", "Daily field (easy), ..."]


def test_a_look_at_the_field_is_no_try(either):
    play = on_daily(either())
    play.key("f3")
    clear(on_daily(play))
    assert copied_line(play).endswith("cleared in 5.000 s")


@pytest.mark.parametrize("again", ["Retry", "Undo", "menu"])
def test_a_loss_stays_the_result(either, again):
    play = on_daily(either())
    make_a_move(play)
    play.wait(2000)
    play.lose()
    play.wait(1000)
    if again == "Retry":
        play.click(play.note_button("Retry"))
    else:
        play.menu("Extras", "Undo" if again == "Undo" else "Today's Field")
    assert play.caption == DOES_NOT_COUNT
    clear(play)
    assert play.caption == DOES_NOT_COUNT
    assert copied_line(play).endswith("lost after 2.000 s")


def test_the_last_game_still_counts_after_another_look_at_the_field(either):
    play = on_daily(either())
    clear(play)
    on_daily(play).key("f8")
    assert "Your run: 1 day." in play.app.panels.note.text


def test_a_try_in_one_game_is_the_first_try_in_the_other_too(minefield, minerva):
    clear(on_daily(minefield()))
    assert on_daily(minerva()).caption == DOES_NOT_COUNT


def test_choosing_the_field_during_the_try_goes_on_with_it(either):
    play = on_daily(either())
    make_a_move(play)
    record = play.record
    assert on_daily(play).record is record
    assert play.caption == "Today's field"


def test_a_try_that_was_given_up_comes_back_with_help(either):
    play = on_daily(either())
    make_a_move(play)
    play.wait(3000)
    play.key("f3")
    make_a_move(play)
    on_daily(play)
    assert play.caption == "Today's field, with help"
    clear(play)
    assert copied_line(play).endswith("cleared in 8.000 s, with help")


def test_a_try_that_is_resumed_on_another_day_is_still_its_own_days(either):
    first_window = on_daily(either())
    make_a_move(first_window)
    first_window.send(WindowEvent.CLOSED)
    play = either()
    set_date(play, TUESDAY)
    play.menu("Extras", "Resume")
    assert play.caption == "Field of 2027-01-04, with help"
    clear(play)
    assert copied_line(play).endswith("2027-01-04: cleared in 5.000 s, with help")


def test_a_try_that_waits_in_the_other_game_is_pointed_out(minefield, minerva):
    dos = on_daily(minerva())
    make_a_move(dos)
    dos.send(WindowEvent.CLOSED)
    play = on_daily(minefield())
    assert "You began it in Minerva" in play.words
    play.click("Play")
    assert play.caption == DOES_NOT_COUNT


def test_of_two_windows_the_first_to_move_counts_and_the_other_is_help(minefield, minerva):
    first = on_daily(minefield())
    second = on_daily(minerva())
    make_a_move(first)
    clear(second, 1000)
    assert second.caption == DOES_NOT_COUNT
    clear(first)
    assert copied_line(first).endswith("cleared in 5.000 s, with help")


@pytest.mark.parametrize("key", ["f4", "f5", "f12"])
def test_help_is_named(either, key):
    play = on_daily(either())
    make_a_move(play)
    play.key(key, "escape")
    clear(play)
    assert copied_line(play).endswith(", with help")


def test_minervas_hint_is_help_because_minefield_has_none(minerva, home):
    play = on_daily(minerva())
    play.key("f2", "escape")
    assert saved(home)["2027-01-04"]["helped"]


def test_the_player_is_asked_before_help(either):
    play = on_daily(either(asks_before_help=True))
    play.key("f4")
    assert "as a game with help" in play.words


def test_help_before_the_first_move_is_not_forgotten(minefield, minerva):
    peeking = on_daily(minefield())
    peeking.menu("Extras", "Share...")
    peeking.click("Copy Board")
    peeking.send(WindowEvent.CLOSED)
    play = on_daily(minerva())
    assert play.game.helped
    clear(play)
    assert copied_line(play).endswith(", with help")


def test_a_friends_replay_of_the_field_is_help(either, tmp_path):
    friend = on_daily(either(read_only=True))
    clear(friend)
    path = tmp_path / "friend.replay"
    path.write_bytes(write_replay(friend.record))
    play = either()
    play.send(Dropped(path))
    play.wait(100)
    assert "counts as with help" in play.words
    play.key("return", "escape")
    assert on_daily(play).caption == "Today's field, with help"


def test_a_replay_with_an_impossible_day_is_refused(either):
    text = head_lines(on_daily(either()).record).replace("2027-01-04", "2027-13-04") + END
    with pytest.raises(FormatError, match="line 2: day: '2027-13-04' is not a date"):
        read_replay(text.encode())


def test_clearing_the_history_gives_no_second_first_try(either):
    play = on_daily(either())
    clear(play)
    play.menu("Extras", "History...")
    play.click("Clear...")
    play.click("Erase")
    play.key("escape")
    assert on_daily(play).caption == DOES_NOT_COUNT


def test_a_game_that_is_begun_before_midnight_counts_for_that_day(either):
    play = on_daily(either())
    set_date(play, MONDAY, time(23, 59, 59))
    make_a_move(play)
    set_date(play, TUESDAY, time(0, 1))
    clear(play)
    assert copied_line(play).endswith("2027-01-04: cleared in 5.000 s")
    assert play.app.profile.days.value.run(TUESDAY) == 1


def test_with_saving_off_nothing_is_written_and_the_window_still_knows_the_try(either, home):
    play = on_daily(either(read_only=True))
    clear(play)
    assert on_daily(play).caption == DOES_NOT_COUNT
    play.send(WindowEvent.CLOSED)
    assert not home.exists()


def test_with_save_enable_off_nothing_is_written(minefield, home):
    play = on_daily(minefield(save_enable=False))
    clear(play)
    play.send(WindowEvent.CLOSED)
    assert not home.exists()


def test_a_damaged_file_is_kept_aside(either, home):
    home.mkdir()
    (home / "daily.json").write_text('{"version": 1, "tries": [{"day": "Monday"}]}')
    play = on_daily(either())
    assert "'Monday' is not a date" in play.words
    assert (home / "daily.json.kept-1").exists()


def test_a_click_on_an_earlier_day_plays_it_late_and_mends_no_run(either):
    play = either()
    clear(on_daily(play, MONDAY))
    clear(on_daily(play, WEDNESDAY))
    play.click(open_calendar(play).box_of(TUESDAY))
    assert play.caption == "Field of 2027-01-05, late"
    clear(play)
    assert copied_line(play).endswith("2027-01-05: cleared in 5.000 s, late")
    play.key("escape")
    open_calendar(play)
    assert "Your run: 1 day. Longest: 1 day." in play.words


def test_days_to_come_cannot_be_played(either):
    play = either()
    set_date(play, MONDAY)
    weeks = open_calendar(play)
    play.click(weeks.box_of(TUESDAY))
    play.key("right", "down", "pagedown")
    assert weeks.chosen == MONDAY
    assert play.record.deal.day is None


@pytest.mark.parametrize("key", ["return", "space"])
def test_the_calendar_works_with_keys_alone(either, key):
    play = either()
    set_date(play, WEDNESDAY)
    play.menu("Extras", "History...")
    for _ in play.app.ui.dialogs[-1].tree.controls():
        if getattr(play.app.ui.dialogs[-1].tree.focus, "label", "") != "Calendar...":
            play.key("tab")
    play.key("space", "pageup", "up", "left")
    assert "Tuesday 2026-11-24: easy, 16x16 with 42 mines. First try: not played yet." in play.words
    play.key(key)
    assert play.record.deal.day == date(2026, 11, 24)
    assert not play.app.ui.dialogs


def test_the_calendar_copies_the_result_of_the_chosen_day(either):
    play = on_daily(either())
    clear(play)
    set_date(play, TUESDAY)
    open_calendar(play)
    assert_tidy(getattr(play.top, "content", play.top), Size(*play.frame().pens.size))
    assert not play.button("Copy result").enabled
    play.key("left")
    play.click("Copy result")
    assert "daily field of 2027-01-04: cleared in 5.000 s" in play.words


@pytest.mark.parametrize(
    ("week", "run", "longest"),
    [("www", 3, 3), ("ww.", 2, 2), ("wwu", 2, 2), ("wwx", 0, 2), ("w..", 0, 1), ("wwLw", 1, 2), ("whw", 3, 3)],
)
def test_the_run_counts_the_days_in_a_row_that_were_cleared_in_time(week, run, longest):
    """The last letter is today. A day is won, helped, Late, unfinished, lost (x) or not played (.)."""
    won = FirstTry(MONDAY, "game", outcome=Outcome.WON)
    tries = {
        "w": won,
        "h": replace(won, helped=True),
        "L": replace(won, late=True),
        "u": replace(won, outcome=None),
        "x": replace(won, outcome=Outcome.LOST),
        ".": FirstTry(MONDAY),
    }
    days = Days(tuple(replace(tries[letter], day=MONDAY + timedelta(index)) for index, letter in enumerate(week)))
    assert (days.run(days.tries[-1].day), days.longest_run) == (run, longest)
