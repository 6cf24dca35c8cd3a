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
from retro_minefield.minerva.hazards import Strikes
from retro_minefield.referee.dealer import Dealer, GameSpec
from tests.driver import mines_in, play_at_random
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver


def state(game):
    field = game.field
    squares = [set(squares) for squares in (field.mines, field.opened, field.flags, field.doubts, field.rocks)]
    return squares, game.outcome, game.fatal, game.time, game.moves, game.clicks, game.penalty, game.helped


def assert_record_replays_to_every_state(play, seed):
    record, seen = play.record, [state(play.game)]

    def add_and_look(entry, add=record.add):
        add(entry)
        seen.append(state(record.game))

    record.add = add_and_look
    play_at_random(play, Random(seed))
    copy = Record(record.rules, record.deal, record.seed)
    for entry in record.entries:
        copy.add(entry)
    counts = Random(seed).sample(range(len(seen)), len(seen))
    assert [state(copy.game_after(count)) for count in counts] == [seen[count] for count in counts]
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
    mines = mines_in(picture)
    return finish(Dealer(board=mines).deal(GameSpec(Rules("minerva", **rules), mines.grid, len(mines))))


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
    before = state(record.game)
    with pytest.raises(ImpossibleEntryError, match=cause):
        record.add(entry)
    assert (state(record.game), len(record.entries)) == (before, 1)


def test_nothing_follows_the_end():
    record = record_on("*..")
    record.add(Entry(0, Action.OPEN, (0, 0)))
    with pytest.raises(ImpossibleEntryError, match="over"):
        record.add(Entry(0, Action.IDLE_CLICK))


def test_any_entry_of_a_long_record_can_be_reached():
    record = record_on("*" * 50 + ".")
    for turn in range(3000):
        record.add(Entry(turn, Action.FLAG, (turn % 50, 0)))
    assert [len(record.game_after(count).field.flags) for count in (0, 1, 1049, 2075, 3000)] == [0, 1, 49, 25, 0]


def test_two_states_with_as_many_entries_have_different_revisions():
    one, other = record_on("**.."), record_on("**..")
    one.add(Entry(0, Action.FLAG, (0, 0)))
    other.add(Entry(0, Action.FLAG, (1, 0)))
    assert len({one.game.revision, other.game.revision, one.game_after(0).revision}) == 3


def test_the_record_of_a_huge_field_does_not_copy_it_for_each_move():
    record = finish(Dealer(1).deal(GameSpec(Rules("minefield"), Grid(100_000, 100), 10_000)))
    tracemalloc.start()
    for turn in range(2000):
        record.add(Entry(turn, Action.FLAG, (turn, 5)))
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    one_bit_for_each_square = 10_000_000 // 8
    assert grown < 8 * one_bit_for_each_square


def test_when_the_next_hazard_is_due_follows_from_the_record(minerva):
    play = minerva(hazards=(Hazard.TELEPORT,))
    play.mark((9, 9))
    for strikes in (1, 2, 3):
        due = Strikes(play.record).due
        play.wait(due - play.referee.time_shown)
        assert (len(play.moves), play.moves[-1].time) == (1 + strikes, due)
