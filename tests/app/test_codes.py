"""Codes in the window: copying one, playing one, the time to beat, and the code of a daily field."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from retro_minefield.app.extras.codewords import race_label
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Origin, Record, Win
from retro_minefield.field.rules import Hazard, standard_rules
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.minefield.levels import Level
from retro_minefield.records.challenge import RuleSet, challenge_of, start_of
from retro_minefield.records.codes import TIME_LIMIT, find_code, write_code
from retro_minefield.records.history import History
from retro_minefield.records.replayfile import END, head_lines, read_replay, write_replay
from retro_minefield.records.sharing import board_text
from retro_minefield.referee.dailyfield import daily_deal
from retro_minefield.screen.events import Dropped, Pasted, WindowEvent
from retro_minefield.screen.program import Copy
from tests.app.test_daily import clear, make_a_move
from tests.app.test_sharing import copy_with_button
from tests.driver import mines_in, set_date
from tests.records.test_codes import challenge_on

MINES = mines_in("..*. ..*. .... *..*")
MONDAY = date(2027, 1, 4)
LETTERS_IN_MINERVAS_BAR = 39


def code_of(mines=MINES, **parts):
    return write_code(challenge_on(mines, **{"rule_set": RuleSet.CLASSIC, **parts}))


def paste(play, text):
    play.send(Pasted(text))
    play.app.ui.dismiss_dialogs()
    return play


def copies(play):
    return [request.text for request in play.app.requests if isinstance(request, Copy)]


def daily_record(day=MONDAY):
    return Record(standard_rules("minerva"), daily_deal(day), seed=0)


def daily_code(day=MONDAY):
    return write_code(replace(challenge_of(daily_record(day)), win=Win(9000, helped=False)))


def first_try(play, day=MONDAY):
    return play.app.profile.days.value.of(day)


# Copying


def test_return_in_share_copies_the_code_of_a_win_with_its_time(either):
    play = either(seed=1)
    play.win(2500)
    play.app.ui.dismiss_dialogs()
    play.menu("Extras", "Share...")
    play.key("return")
    (code,) = copies(play)
    assert find_code(code) == challenge_of(play.record)
    assert find_code(code).win == Win(2500, helped=False)
    assert code in play.words


@pytest.mark.parametrize("thing", ["Code", "Board", "Position"])
def test_every_copy_says_that_it_has_copied(either, thing):
    play = either(seed=1)
    play.click(play.safe_squares()[0])
    assert copy_with_button(play, f"Copy {thing}")
    assert f"The {thing.lower()} is copied." in play.words


def test_the_code_of_a_game_in_progress_is_help_and_is_asked_about(either):
    play = either(seed=1, scored=True, asks_before_help=True)
    play.click(play.safe_squares()[0])
    for answer, is_copied in (("Cancel", False), ("Go on", True)):
        play.menu("Extras", "Share...")
        play.click("Copy Code")
        play.click(answer)
        assert bool(copies(play)) is is_copied
        assert play.game.helped is is_copied


def test_last_game_and_the_history_copy_the_finished_game_and_help_no_other(either):
    play = either(seed=1)
    play.lose()
    code = write_code(challenge_of(play.record))
    play.key("f3", "f8")
    play.click(play.note_button("Copy code"))
    play.key("return")
    play.menu("Extras", "History...")
    play.click("Copy code")
    assert copies(play) == [code, code]
    assert not play.game.helped


@pytest.mark.parametrize(
    ("options", "pasted", "cause"),
    [
        ({}, "", "your first click decides where the mines lie"),
        ({}, "3x2x2\nHHH\nF21", "A position has no code"),
        ({"level": Level.CUSTOM, "custom": Setup(300, 3, 9), "safe_start": False}, "", "the limit is 5,000 squares"),
    ],
)
def test_a_game_without_a_code_says_why_and_costs_nothing(minefield, options, pasted, cause):
    play = minefield(asks_before_help=True, **options)
    if pasted:
        play.send(Pasted(pasted))
    play.menu("Extras", "Share...")
    play.click("Copy Code")
    assert cause in play.words
    assert not copies(play)
    assert not play.game.helped


# Playing


def test_a_code_in_a_message_brings_back_the_field_the_start_and_the_rules(either, minefield):
    sender = minefield(classic=CLASSIC["Expert"], no_guess=True)
    sender.click((20, 9))
    sender.wait(1000)
    code = copy_with_button(sender, "Copy Code").lower()
    play = paste(either(), f"Beat this:\n> {code[:40]}\n> {code[40:]}, see you!")
    assert play.game.field.mines == sender.game.field.mines
    assert play.game.field.opened == sender.game.field.opened
    assert play.record.rules.classic
    assert play.record.deal.no_guess
    assert play.caption == "A code, with no time to beat"


def test_a_dropped_text_file_with_a_code_is_played(either, tmp_path):
    (tmp_path / "mail.txt").write_text(f"Hello\r\n{code_of()}\r\n", "utf-16")
    play = either()
    play.send(Dropped(tmp_path / "mail.txt"))
    assert play.game.field.mines == MINES


def test_what_this_game_leaves_out_is_told(minefield):
    play = minefield()
    play.send(Pasted(code_of(hazards=frozenset({Hazard.TELEPORT}))))
    assert "Minefield has no hazards, so they are left out. To win, open every safe square." in play.words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (code_of()[:-3], "The clipboard: the code is cut short"),
        (code_of()[:12] + code_of()[13:], "The clipboard: the code has a wrong or a missing character"),
        (f"{code_of()} or {code_of(start=(0, 0))}", "2 different codes"),
    ],
)
def test_a_damaged_code_is_named_and_leaves_the_game_alone(either, text, cause):
    play = either()
    record = play.record
    play.send(Pasted(text))
    assert cause in play.words
    assert play.record is record


def test_minerva_sends_a_code_that_is_too_large_to_minefield(minerva):
    play = minerva()
    record = play.record
    play.send(Pasted(code_of(SquareSet.first(Grid(35, 9), 9))))
    assert "the code holds a board of 35x9, but Minerva shows at most 34x23; Minefield can play it." in play.words
    assert play.record is record


def test_a_code_changes_no_setting_and_enters_no_table_of_unseen_fields(either, minerva, home):
    play = either(luck=Luck.FAIR)
    before = (play.app.profile.settings.value, play.referee.spec)
    paste(play, write_code(challenge_of(minerva(seed=1).record)))
    clear(play)
    assert not play.app.ui.dialogs
    assert not play.record.scorable
    assert [kind.way_words for kind in History(home).kinds()] == [["known"]]
    assert (play.app.profile.settings.value, play.referee.spec) == before
    play.key("f3")
    assert (play.record.deal.origin, play.record.deal.luck) == (Origin.CHANCE, Luck.FAIR)


# The time to beat


def test_the_time_to_beat_stays_in_the_bar_during_play_and_after_a_resume(either):
    play = paste(either(), code_of(win=Win(83_120, helped=True)))
    assert play.caption == "Time to beat: 83.120 s, with help"
    make_a_move(play)
    play.wait(3000)
    assert play.caption == "Time to beat: 83.120 s, with help"
    play.send(WindowEvent.CLOSED)
    later = either()
    later.menu("Extras", "Resume")
    assert later.caption == "Time to beat: 83.120 s, with help"


def test_the_time_to_beat_stands_beside_the_live_rate(either):
    play = paste(either(live_rate=True), code_of(win=Win(83_120, helped=False)))
    make_a_move(play)
    assert play.caption.startswith("3BV/s")
    assert play.caption.endswith("Time to beat: 83.120 s")


@pytest.mark.parametrize(
    ("to_beat", "helped", "caption", "result"),
    [
        (Win(6250, False), False, "You were faster by 1.250 s", "6.250 s. You were faster by 1.250 s."),
        (Win(4999, False), False, "The sender was faster by 0.001 s", "The sender was faster by 0.001 s."),
        (Win(5000, False), False, "It is a tie", "The sender won in 5.000 s. It is a tie."),
        (Win(6000, False), True, "You were faster, but had help", "You were faster by 1.000 s. You had help."),
        (Win(4000, False), True, "The sender was faster; you had help", "faster by 1.000 s. You had help."),
        (Win(4000, True), False, "The sender was faster, but had help", "The sender won in 4.000 s, with help."),
        (Win(6000, True), False, "You were faster; the sender had help", "with help. You were faster by 1.000 s."),
        (Win(5000, True), True, "It is a tie; both had help", "with help. It is a tie. You had help."),
    ],
)
def test_the_end_says_who_was_faster(either, to_beat, helped, caption, result):
    play = paste(either(), code_of(rule_set=RuleSet.OPENING, win=to_beat))
    if helped:
        play.referee.enter(Action.COACH)
    clear(play, 5000)
    assert play.caption == caption
    assert result in play.app.panels.note.text


def test_a_loss_names_the_senders_time_and_a_retry_is_told_from_a_first_try(either):
    play = paste(either(), code_of(win=Win(6000, helped=False)))
    play.lose()
    play.wait(1000)
    assert play.caption == "You lost. The sender took 6.000 s"
    play.click(play.note_button("Retry"))
    clear(play, 5000)
    assert play.caption == "You were faster; not your 1st try"
    assert "This was not your first try." in play.app.panels.note.text


@pytest.mark.parametrize("origin", [Origin.CODE, Origin.PLAYED_BEFORE])
@pytest.mark.parametrize("rule_set", RuleSet)
@pytest.mark.parametrize("time", [0, TIME_LIMIT - 1])
def test_the_longest_words_fit_minervas_bar(origin, rule_set, time):
    record = start_of(challenge_on(MINES, rule_set=rule_set), standard_rules("minerva")).record
    record.deal = record.deal._replace(origin=origin)
    wins = [Win(milliseconds, helped) for milliseconds in (0, TIME_LIMIT - 1) for helped in (False, True)]
    for square in ~MINES:
        if square not in record.game.field.opened:
            record.add(Entry(time, Action.OPEN, square))
        assert max(len(race_label(record, win)) for win in wins) <= LETTERS_IN_MINERVAS_BAR


def test_a_replay_keeps_the_time_to_beat_and_refuses_an_impossible_one():
    record = start_of(challenge_on(MINES, win=Win(6000, True)), standard_rules("minerva")).record
    assert read_replay(write_replay(record)).deal.to_beat == Win(6000, True)
    with pytest.raises(FormatError, match="time to beat"):
        read_replay((head_lines(record).replace("6000", "-1") + END).encode())


# The daily field


@pytest.mark.parametrize("days_later", [0, 7])
def test_the_code_of_a_daily_field_is_that_days_first_try(either, days_later):
    play = either()
    set_date(play, MONDAY + timedelta(days_later))
    play.send(Pasted(daily_code()))
    assert "This code is the daily field of 2027-01-04." in play.words
    play.key("return")
    assert play.caption == "Time to beat: 9.000 s"
    clear(play, 5000)
    assert play.caption == "You were faster by 4.000 s"
    first = first_try(play)
    assert (first.milliseconds, first.helped, first.late) == (5000, False, days_later > 0)


def test_the_code_of_a_daily_field_goes_on_with_a_first_try_and_is_an_ordinary_code_after_it(either):
    play = either()
    set_date(play, MONDAY)
    play.menu("Extras", "Today's Field")
    make_a_move(play)
    record = play.record
    assert paste(play, daily_code()).record is record
    play.click(next(mine for mine in play.game.field.mines if mine not in play.game.field.flags))
    result = first_try(play)
    assert paste(play, daily_code()).record.deal.origin is Origin.CODE
    clear(play)
    assert first_try(play) == result


def test_the_code_of_tomorrows_field_must_wait(either):
    play = either()
    set_date(play, MONDAY - timedelta(1))
    record = play.record
    play.send(Pasted(daily_code()))
    assert "keep it, and play it on that day" in play.words
    assert play.record is record


@pytest.mark.parametrize("days_later", [-1, 0, 3])
def test_the_board_of_a_daily_field_is_help_for_its_first_try(either, days_later):
    play = either()
    set_date(play, MONDAY + timedelta(days_later))
    play.send(Pasted(board_text(daily_record())))
    assert "Your first try at that field counts as with help." in play.words
    assert first_try(play).helped


def test_a_replay_of_a_daily_field_is_help_even_if_it_does_not_name_its_day(minerva, tmp_path):
    record = start_of(find_code(daily_code()), standard_rules("minerva")).record
    record.add(Entry(0, Action.OPEN, next(iter(record.deal.mines))))
    (tmp_path / "game.replay").write_bytes(write_replay(record))
    play = minerva()
    set_date(play, MONDAY)
    play.send(Dropped(tmp_path / "game.replay"))
    assert first_try(play).helped
