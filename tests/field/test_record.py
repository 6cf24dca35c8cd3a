"""Tests of the record of a game: the list of timed entries from which every state of the game can be replayed."""

import tracemalloc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import ImpossibleEntryError
from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Record
from retro_minefield.field.rules import Hazard, Rules
from retro_minefield.field.setup import Setup
from retro_minefield.field.work import finish
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.hazards import HazardSchedule
from retro_minefield.referee.dealer import Dealer, GameSpec
from tests.driver import mines_in, play_at_random
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver


def snapshot(game):
    """Return a copy of everything about a game that a replay must reproduce."""
    field = game.field
    return {
        "mines": set(field.mines),
        "opened": set(field.opened),
        "flags": set(field.flags),
        "doubts": set(field.doubts),
        "rocks": set(field.rocks),
        "outcome": game.outcome,
        "fatal": game.fatal,
        "time": game.time,
        "moves": game.moves,
        "clicks": game.clicks,
        "penalty": game.penalty,
        "helped": game.helped,
    }


def assert_record_replays_to_every_state(play, seed):
    """Play at random, and assert that a copy of the record reaches each state of the game, in any order."""
    record = play.record
    snapshots = [snapshot(play.game)]
    add = record.add

    def add_and_take_snapshot(entry):
        add(entry)
        snapshots.append(snapshot(record.game))

    record.add = add_and_take_snapshot
    play_at_random(play, Random(seed))

    copy = Record(record.rules, record.deal, record.seed)
    for entry in record.entries:
        copy.add(entry)
    shuffled_counts = Random(seed).sample(range(len(snapshots)), len(snapshots))
    for count in shuffled_counts:
        assert snapshot(copy.game_after(count)) == snapshots[count]
    assert copy.game.over


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.none() | st.integers(1, 40))
def test_a_record_of_minefield_replays_to_the_same_state_at_every_entry(home, seed, countdown):
    play = MinefieldDriver(home, seed=seed, level=Level.CUSTOM, custom=Setup(8, 7, 14, countdown), read_only=True)
    assert_record_replays_to_every_state(play, seed)


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.booleans())
def test_a_record_of_minerva_with_every_hazard_replays_to_the_same_state_at_every_entry(home, seed, two_flags):
    play = MinervaDriver(home, seed=seed, hazards=tuple(Hazard), two_flags=two_flags, read_only=True)
    assert_record_replays_to_every_state(play, seed)


def record_on(picture, **rules):
    """Return the empty record of a Minerva game on a picture, in which `*` is a mine and spaces part the rows."""
    mines = mines_in(picture)
    spec = GameSpec(Rules("minerva", **rules), mines.grid, len(mines))
    return finish(Dealer(board=mines).deal(spec))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (Entry(5, Action.OPEN, (2, 0)), "before"),
        (Entry(20, Action.OPEN, (4, 0)), "outside"),
        (Entry(20, Action.OPEN, (-1, 0)), "outside"),
        (Entry(20, Action.OPEN, (1, 0)), "do not allow"),
        (Entry(20, Action.FLAG, (1, 0)), "do not allow"),
        (Entry(20, Action.OPEN_AROUND, (1, 0)), "do not allow"),
        (Entry(20, Action.SAFE_START, (0, 0), (2, 0)), "do not allow"),
        (Entry(20, Action.MOVE_MINE, (0, 0), (1, 0)), "do not allow"),
        (Entry(20, Action.MOVE_MINE, (2, 0), (2, 1)), "do not allow"),
        (Entry(20, Action.TELEPORT, (2, 0)), "do not allow"),
        (Entry(20, Action.TIME_UP), "do not allow"),
    ],
)
def test_an_impossible_entry_is_refused_and_changes_nothing(entry, cause):
    record = record_on("*... ...*", hazards=(Hazard.JUMPING_MINES,))
    record.add(Entry(10, Action.OPEN, (1, 0)))
    before = snapshot(record.game)
    with pytest.raises(ImpossibleEntryError, match=cause):
        record.add(entry)
    assert snapshot(record.game) == before
    assert len(record.entries) == 1


def test_nothing_follows_the_end():
    record = record_on("*..")
    record.add(Entry(0, Action.OPEN, (0, 0)))
    with pytest.raises(ImpossibleEntryError, match="over"):
        record.add(Entry(0, Action.IDLE_CLICK))


def test_any_entry_of_a_long_record_can_be_reached():
    record = record_on("*" * 50 + ".")
    for turn in range(3000):
        record.add(Entry(turn, Action.FLAG, (turn % 50, 0)))
    # The entries put up 50 flags, take them all down, and begin again.
    flags_after = {0: 0, 1: 1, 1049: 49, 2075: 25, 3000: 0}
    for count, flags in flags_after.items():
        assert len(record.game_after(count).field.flags) == flags


def test_two_states_with_as_many_entries_have_different_revisions():
    first = record_on("**..")
    second = record_on("**..")
    first.add(Entry(0, Action.FLAG, (0, 0)))
    second.add(Entry(0, Action.FLAG, (1, 0)))
    revisions = {first.game.revision, second.game.revision, first.game_after(0).revision}
    assert len(revisions) == 3


def test_the_record_of_a_huge_field_does_not_copy_it_for_each_move():
    record = finish(Dealer(1).deal(GameSpec(Rules("minefield"), Grid(100_000, 100), 10_000)))
    tracemalloc.start()
    for turn in range(2000):
        record.add(Entry(turn, Action.FLAG, (turn, 5)))
    grown, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    one_bit_for_each_square = 10_000_000 // 8
    assert grown < 8 * one_bit_for_each_square


def test_when_the_next_hazard_is_due_follows_from_the_record(minerva):
    play = minerva(hazards=(Hazard.TELEPORT,))
    play.mark((9, 9))
    for strikes in (1, 2, 3):
        due = HazardSchedule(play.record).due
        play.wait(due - play.referee.time_shown)
        assert len(play.moves) == 1 + strikes
        assert play.moves[-1].time == due
