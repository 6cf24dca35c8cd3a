"""What a challenge takes from a game, how either game plays it, and the codes of the games in the history."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.entries import Action
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Win
from retro_minefield.field.rules import Chord, Hazard
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.files.errors import FormatError
from retro_minefield.minefield.levels import Level
from retro_minefield.records import history as history_module
from retro_minefield.records.challenge import challenge_of, start_of
from retro_minefield.records.codes import find_code, write_code
from retro_minefield.records.filedcodes import codes_of
from retro_minefield.records.history import History
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.records.sharing import record_showing
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.position import position_from
from tests.driver import play_at_random
from tests.fields import WALL
from tests.records.filling import file_game

BEGINNER = CLASSIC["Beginner"]
KINDS_OF_GAME = [
    ("minefield", {}),
    ("minefield", {"level": Level.CUSTOM, "custom": Setup(6, 6, 20, 600), "safe_start": True}),
    ("minefield", {"classic": BEGINNER, "luck": Luck.MEDIUM}),
    ("minefield", {"classic": BEGINNER, "luck": Luck.FAIR}),
    ("minerva", {}),
    ("minerva", {"hazards": tuple(Hazard)}),
    ("minerva", {"luck": Luck.FAIR, "hazards": (Hazard.ROCKS,)}),
]
each_kind = pytest.mark.parametrize(("game", "options"), KINDS_OF_GAME)
each_receiver = pytest.mark.parametrize("receiver", ["minefield", "minerva"])


def take_challenge(play, record):
    """Start the game of a record's code, and return the remarks."""
    start = start_of(find_code(write_code(challenge_of(record))), play.referee.spec.rules)
    play.referee.begin(start.record)
    play.frame()
    return start.remarks


def play_to_the_end(play, seed=1):
    play.click((4, 4))
    play.wait(500)
    play_at_random(play, Random(seed))


def filed_codes(home):
    history = History(home)
    kinds = {kind.id: kind for kind in history.kinds()}
    return codes_of(history, [(game, kinds[game.kind]) for game in history.all_games()])


@each_kind
@each_receiver
def test_either_game_plays_the_senders_field_to_the_senders_goal(request, game, options, receiver):
    sender = request.getfixturevalue(game)(read_only=True, **options)
    play_to_the_end(sender)
    play = request.getfixturevalue(receiver)(read_only=True)
    take_challenge(play, sender.record)
    assert play.game.field.mines == sender.record.deal_to_play_again().mines
    assert play.record.deal.luck is sender.record.deal.luck
    assert play.game.rules.won_by_marking == sender.game.rules.won_by_marking
    assert play.game.rules.classic == sender.game.rules.classic
    assert not play.record.scorable
    play_at_random(play, Random(2))
    assert read_replay(write_replay(play.record)).entries == play.record.entries


def test_the_first_square_that_the_sender_opened_is_open_although_a_mine_lay_there(minefield, minerva):
    sender = minefield(seed=1, classic=BEGINNER)
    mine = sender.game.field.mines.nth(3)
    sender.click(mine)
    play = minerva()
    take_challenge(play, sender.record)
    assert mine in play.game.field.opened
    assert play.game.field.opened == sender.game.field.opened
    assert play.game.field.mines == sender.game.field.mines


def test_a_first_click_that_lost_gives_no_start(minefield):
    sender = minefield(WALL)
    sender.click(sender.game.field.mines.nth(0))
    assert challenge_of(sender.record).start is None


def test_a_start_that_would_win_by_itself_stays_covered(minerva):
    sender = minerva("... ... ..*")
    sender.click((0, 0))
    play = minerva()
    take_challenge(play, sender.record)
    play.click((0, 0))
    assert play.game.won


def test_only_a_win_has_a_time_and_it_says_whether_help_was_used(minefield):
    play = minefield(WALL)
    assert challenge_of(play.record).win is None
    play.win(2500)
    assert challenge_of(play.record).win == Win(2500, helped=False)
    helped = minefield(WALL)
    helped.referee.enter(Action.COACH)
    helped.win(2500)
    assert challenge_of(helped.record).win == Win(2500, helped=True)


def test_the_time_includes_the_penalty_for_a_hint(minerva):
    play = minerva(seed=1)
    play.referee.enter(Action.HINT)
    for square in play.safe_squares():
        play.referee.click(Click.OPEN, square)
    assert challenge_of(play.record).win.milliseconds == 10_000


@pytest.mark.parametrize("luck", [Luck.AS_DEALT, Luck.NO_GUESS])
def test_there_is_no_challenge_while_the_first_click_can_change_the_mines(minefield, luck):
    with pytest.raises(FormatError, match="your first click decides"):
        challenge_of(minefield(classic=BEGINNER, luck=luck).record)


def test_a_position_is_no_challenge():
    with pytest.raises(FormatError, match="a position has no code"):
        challenge_of(record_showing(position_from(["1#", "##"], 1), "minerva"))


def test_minerva_gets_the_hazards_with_the_mines_as_they_lay_before_any_jumped(minerva):
    sender = minerva(seed=1, hazards=tuple(Hazard))
    sender.mark(sender.game.field.mines.nth(0))
    sender.wait(60_000)
    assert sender.game.field.mines != sender.record.deal.mines
    play = minerva()
    assert take_challenge(play, sender.record) == []
    assert play.record.rules.hazards == tuple(Hazard)
    assert play.record.deal == sender.record.deal._replace(origin=play.record.deal.origin)


def test_minefield_leaves_out_the_hazards_and_says_so(minefield, minerva):
    play = minefield()
    remarks = take_challenge(play, minerva(hazards=tuple(Hazard)).record)
    assert remarks == ["Minefield has no hazards, so they are left out.", "To win, open every safe square."]
    assert not play.game.field.rocks
    assert not play.game.field.unreadable


def test_only_minefield_keeps_the_countdown(minefield, minerva):
    sender = minefield(level=Level.CUSTOM, custom=Setup(9, 9, 10, 60))
    sender.click(sender.safe_squares()[0])
    in_minefield = minefield()
    assert take_challenge(in_minefield, sender.record) == []
    assert in_minefield.record.rules.countdown == 60
    in_minerva = minerva()
    remarks = take_challenge(in_minerva, sender.record)
    assert remarks == ["Minerva has no countdown, so it is left out.", "To win, mark every mine."]
    assert in_minerva.record.rules.countdown is None


def test_the_receivers_choice_of_mouse_applies(minefield):
    play = minefield(mouse=MouseStyle.MODERN)
    take_challenge(play, minefield(WALL).record)
    assert play.record.rules.chords is Chord.OPEN
    assert not play.record.rules.doubts


def test_minerva_gives_no_hint_when_only_the_marking_is_left(minefield, minerva):
    play = minerva()
    take_challenge(play, minefield(WALL).record)
    for square in play.safe_squares():
        play.click(square)
    play.key("f2")
    play.wait(60_000)
    assert play.game.penalty == 0
    for mine in play.game.field.mines:
        play.mark(mine)
    assert play.game.won


@each_kind
def test_the_history_gives_the_code_that_the_game_itself_gave(request, home, game, options):
    expected = []
    for seed in range(3):
        play = request.getfixturevalue(game)(**options)
        play_to_the_end(play, seed)
        expected.append(write_code(challenge_of(play.record)))
    assert list(filed_codes(home).values()) == expected


def test_a_huge_or_a_damaged_game_has_no_code_and_the_others_keep_theirs(home, monkeypatch):
    monkeypatch.setattr(history_module, "_REPLAYS_AT_ONCE", 2)
    file_game(home, "minefield", 1000, setup=replace(BEGINNER, columns=600))
    for milliseconds in range(2, 7):
        file_game(home, "minefield", milliseconds, helped=True)
    with closing(sqlite3.connect(History(home).path)) as database, database:
        database.execute("UPDATE records SET replay = x'00' WHERE id = 3")
        database.execute("UPDATE records SET replay = 7 WHERE id = 4")
    wins = {game_id: find_code(code).win for game_id, code in filed_codes(home).items()}
    assert wins == {2: Win(2, True), 5: Win(5, True), 6: Win(6, True)}
