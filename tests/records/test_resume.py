"""Unfinished games: they are saved during play, and Extras > Resume brings them back, whatever ended them."""

import pytest
from filelock import FileLock

from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.hazards import HazardSchedule
from retro_minefield.records.history import History
from retro_minefield.records.unfinished import MOST_KEPT
from retro_minefield.screen.events import WindowEvent
from tests.storage.full_disk import no_room_beyond
from tests.storage.scores import top_ten_names


def begin(play, milliseconds=3000, marks=1):
    """Open a safe square, mark some mines, let time pass, and return the record of the unfinished game."""
    play.click(play.safe_squares()[0])
    for rank in range(marks):
        play.mark(play.game.field.mines.nth(rank))
    play.wait(milliseconds)
    return play.record


def kill(play):
    """End the game as the system would: its files are closed, and the game is told nothing."""
    play.app.games.close()


def assert_same_field(play, record):
    """Check that the game on the screen has the mines, open squares and flags of the recorded game."""
    field = play.game.field
    recorded = record.game.field
    assert field.mines == recorded.mines
    assert field.opened == recorded.opened
    assert field.flags == recorded.flags


def test_the_offer_to_resume_still_tells_a_newcomer_where_minefields_menus_are(minefield):
    first = minefield()
    begin(first, 12_345)
    first.send(WindowEvent.CLOSED)
    assert minefield().caption == "Unfinished game: see Extras > Resume   Menus: right button up here"


def test_a_start_shows_a_fresh_field_and_offers_resume_which_brings_the_game_back(either):
    first = either()
    record = begin(first, 12_345)
    first.send(WindowEvent.CLOSED)
    play = either()
    assert play.moves == []
    assert "Extras > Resume" in play.caption
    play.menu("Extras", "Resume")
    play.wait(5000)
    assert_same_field(play, record)
    assert play.referee.time_shown == 12_345
    assert not play.record.scorable
    assert "off the score" in play.caption


@pytest.mark.parametrize("milliseconds", [1000, 1499, 2999, 7400])
def test_a_killed_game_is_at_most_a_second_behind(either, milliseconds):
    first = either()
    record = begin(first, milliseconds)
    kill(first)
    play = either()
    play.app.resume()
    assert_same_field(play, record)
    assert milliseconds - 1000 <= play.referee.time_shown <= milliseconds


def test_hazards_come_back_with_their_places_and_their_times(minerva):
    first = minerva(hazards=tuple(Hazard))
    record = begin(first, 21_000)
    first.send(WindowEvent.CLOSED)
    play = minerva()
    play.app.resume()
    assert play.record.deal == record.deal
    assert play.record.rules.hazards == tuple(Hazard)
    assert_same_field(play, record)
    assert HazardSchedule(play.record).due == HazardSchedule(record).due


@pytest.mark.parametrize("read_only", [False, True])
def test_a_game_wiped_by_a_stray_key_can_be_had_back(minerva, read_only):
    play = minerva(read_only=read_only)
    record = begin(play, 60_000)
    play.key("d")
    assert "Extras > Resume" in play.caption
    play.menu("Extras", "Resume")
    assert_same_field(play, record)
    assert play.status.level_pane.label == "Easy"


def test_resuming_again_goes_to_the_game_just_left_and_then_to_older_ones(either):
    play = either()
    records = []
    for _ in range(3):
        play.key("f3")
        records.append(begin(play))
    seeds = []
    for _ in range(4):
        play.menu("Extras", "Resume")
        seeds.append(play.record.seed)
    assert seeds[:3] == [records[index].seed for index in (1, 2, 0)]


def test_quick_restarts_do_not_push_out_a_long_game(either, home):
    play = either()
    long_game = begin(play, 300_000)
    for _ in range(2 * MOST_KEPT):
        play.key("f3")
        begin(play, 100)
    seeds = set()
    for _ in range(MOST_KEPT + 1):
        play.menu("Extras", "Resume")
        seeds.add(play.record.seed)
    assert long_game.seed in seeds
    assert len(list((home / "unfinished").iterdir())) <= MOST_KEPT + 1


def test_two_windows_neither_take_nor_overwrite_each_others_games(either):
    first_window = either()
    first_game = begin(first_window)
    second_window = either()
    assert not second_window.app.games.can_resume
    second_game = begin(second_window)
    first_window.send(WindowEvent.CLOSED)
    second_window.send(WindowEvent.CLOSED)

    reopened = [either(), either()]
    for play in reopened:
        play.app.resume()
    assert {play.record.seed for play in reopened} == {first_game.seed, second_game.seed}


def test_a_finished_game_leaves_nothing_to_resume(either, home):
    play = either()
    begin(play)
    play.lose()
    assert not either().app.games.can_resume
    assert list((home / "unfinished").iterdir()) == []


def test_a_half_written_last_line_is_dropped_and_a_damaged_file_is_kept_aside(either, home):
    play = either()
    record = begin(play)
    play.send(WindowEvent.CLOSED)
    (path,) = (home / "unfinished").iterdir()
    path.write_bytes(path.read_bytes() + b"open 99")
    play = either()
    play.app.resume()
    assert_same_field(play, record)
    play.send(WindowEvent.CLOSED)
    (path,) = (home / "unfinished").iterdir()
    path.write_text("oops\n")
    play = either()
    play.menu("Extras", "Resume")
    assert "kept as" in play.words
    assert [path.read_text() for path in (home / "unfinished").iterdir()] == ["oops\n"]


def test_a_score_is_saved_at_the_win_under_the_last_name_and_renamed_by_the_answer(minefield, minerva):
    def names():
        scores = (*minefield().app.files.saved.scores, *minerva().app.files.scores.value.entries)
        return [score.name for score in scores]

    games = (minefield(), minerva())
    nine_seconds = (9000, 9)  # Minefield's driver takes milliseconds, and Minerva's takes seconds.
    for play, time in zip(games, nine_seconds, strict=True):
        play.set_record("Ada", time)
        play.key("f3")
        play.win(5000)
    assert names() == ["Ada"] * 4
    for play in games:
        play.type("Bo")
        play.key("return")
    assert names() == ["Bo", "Ada"] * 2


@pytest.mark.parametrize(("game", "options"), [("minefield", {"save_enable": False}), ("minerva", {"read_only": True})])
def test_when_saving_is_off_nothing_is_written(request, home, game, options):
    play = request.getfixturevalue(game)(**options)
    begin(play)
    play.key("f3", "f5")
    play.win()
    play.app.ui.dismiss_dialogs()
    play.menu("Extras", "History...")
    play.send(WindowEvent.CLOSED)
    assert not home.exists()


def test_a_full_disk_is_told_once_and_the_game_is_filed_when_there_is_room_again(either, home):
    play = either(seed=1)
    told = []

    def read_and_dismiss_dialogs():
        told.extend(dialog.title for dialog in play.app.ui.dialogs)
        play.app.ui.dismiss_dialogs()

    with no_room_beyond(20):
        begin(play)
        read_and_dismiss_dialogs()
        play.wait(9000)
        read_and_dismiss_dialogs()
        play.lose()
        read_and_dismiss_dialogs()
        play.wait(9000)
        read_and_dismiss_dialogs()
    play.wait(60_000)
    assert len(told) == 1
    assert len(History(home).all_games()) == 1


def test_a_held_lock_stops_nothing_is_told_once_and_the_score_is_saved_when_it_is_free(minerva, home, monkeypatch):
    home.mkdir()
    play = minerva()
    with FileLock(home / ".lock"):
        monkeypatch.setattr("time.sleep", lambda seconds: pytest.fail("it waited"))
        play.set_record("Aino", 5)
        assert play.desktop.idle
        play.wait(20_000)
        assert len(play.desktop.dialogs) == 1
        assert "another window" in play.words
    play.wait(20_000)
    assert top_ten_names(minerva()) == ["Aino"]


def test_a_game_that_could_not_be_written_still_comes_back_whole_after_a_stray_key(minerva):
    play = minerva()
    record = begin(play)
    with no_room_beyond(20):
        play.mark(play.game.field.mines.nth(1))
        play.wait(2000)
        play.key("return", "f3")
    play.app.resume()
    assert_same_field(play, record)


def test_the_clock_of_a_resumed_game_waits_through_a_pause(minerva):
    play = minerva()
    begin(play)
    play.key("f3")
    play.app.resume()
    play.key("p", "p")
    assert not play.referee.clock.running
