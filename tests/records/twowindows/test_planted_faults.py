"""The play against the model is worth trusting, because it finds each of these faults when the fault is planted."""

import time
from functools import partialmethod

import pytest
from hypothesis.stateful import RULE_MARKER

from retro_minefield.app.extras.odds import OddsOverlay
from retro_minefield.app.fairplay import FairPlay
from retro_minefield.field.entries import Action
from retro_minefield.records import gamestore, unfinished
from retro_minefield.records.filing import FilingQueue
from retro_minefield.records.gamestore import GameStore
from retro_minefield.records.history import History
from retro_minefield.storage.document import Document
from retro_minefield.storage.playerfolder import PlayerFolder
from tests.records.twowindows.actions import TwoWindows, search_for_faults

WRONG_HELP = "help was misjudged"
WRONG_HISTORY = "the history is wrong"
WRONG_UNFINISHED = "the unfinished games are wrong|another game was resumed"


def a_pasted_position_is_no_help(patch):
    patch.setattr(FairPlay, "count_as_help", lambda fair_play, shown: None)


def a_position_in_the_other_window_is_no_help(patch):
    patch.setattr(FairPlay, "follow_other_windows", lambda fair_play: None)


def odds_count_before_a_square_is_open(patch):
    def enter_as_help(odds):
        referee = odds._referee
        if odds._is_on_in_games and referee.is_playing and not referee.game.helped:
            referee.enter(Action.ODDS)

    patch.setattr(OddsOverlay, "_enter_as_help", enter_as_help)


def a_finished_game_is_known_by_its_fingerprint(patch):
    add = History.add
    filed = set()

    def add_unless_alike(history, result):
        record = result.record
        fingerprint = (history.path, record.seed, record.started, len(record.entries), record.game.time)
        if not record.game.over:
            return add(history, result)
        if fingerprint in filed:
            return None
        filing = add(history, result)
        filed.add(fingerprint)
        return filing

    patch.setattr(History, "add", add_unless_alike)


def given_up_games_are_not_counted(patch):
    patch.setattr(GameStore, "_give_up", lambda store, game: None)


def waiting_games_are_filed_in_reverse_order(patch):
    unfiled_games = FilingQueue._unfiled_games
    patch.setattr(FilingQueue, "_unfiled_games", lambda queue: unfiled_games(queue)[::-1])


def waiting_games_get_the_date_of_filing(patch):
    add = History.add
    patch.setattr(History, "add", lambda history, result: add(history, result._replace(date=int(time.time()))))


def journals_are_ordered_by_file_time(patch):
    left_journals = unfinished.left_journals

    def by_file_time(*arguments, **options):
        return sorted(left_journals(*arguments, **options), key=lambda left: -left.path.stat().st_mtime_ns)

    for module in (unfinished, gamestore):
        patch.setattr(module, "left_journals", by_file_time)


def places_are_judged_on_a_stale_table(patch):
    patch.setattr(Document, "read_again", lambda document: None)


def an_unsaved_game_is_never_tried_again(patch):
    leave = GameStore._leave_current_game

    def leave_and_forget(store):
        leave(store)
        for game in store._unsaved:
            game.stop_saving()

    patch.setattr(GameStore, "_leave_current_game", leave_and_forget)


def save_enable_is_ignored(patch):
    patch.setattr(PlayerFolder, "writes", property(lambda folder: not folder.read_only))


FAULTS = [
    (a_pasted_position_is_no_help, "play_a_little paste_a_position", WRONG_HELP),
    (a_position_in_the_other_window_is_no_help, "play_a_little paste_in_the_other_window", WRONG_HELP),
    (odds_count_before_a_square_is_open, "glance_at_the_odds play_a_little", WRONG_HELP),
    (a_finished_game_is_known_by_its_fingerprint, "lose take_over", WRONG_HISTORY),
    (given_up_games_are_not_counted, "play_a_little deal", WRONG_HISTORY),
    (waiting_games_are_filed_in_reverse_order, "take_or_release_the_lock lose", WRONG_HISTORY),
    (waiting_games_get_the_date_of_filing, "take_or_release_the_lock lose", WRONG_HISTORY),
    (journals_are_ordered_by_file_time, "leave_several_games set_the_clock resume", WRONG_UNFINISHED),
    (places_are_judged_on_a_stale_table, "compete_for_one_table", "the wrong place was promised"),
    (an_unsaved_game_is_never_tried_again, "fill_the_disk play_a_little deal", WRONG_UNFINISHED),
    (save_enable_is_ignored, "toggle_save_enable lose", "written with Save enable off"),
]
"""Each fault, with the rules that can bring it out, and the complaint that must follow."""


def machine_with_only(rule_names):
    """Return a `TwoWindows` that chooses only among these rules. Its other rules become plain methods."""
    rules = {name: member for name, member in vars(TwoWindows).items() if hasattr(member, RULE_MARKER)}
    assert set(rule_names) <= set(rules)
    plain_methods = {name: partialmethod(rule) for name, rule in rules.items() if name not in rule_names}
    return type("TwoWindows", (TwoWindows,), plain_methods)


@pytest.mark.slow
@pytest.mark.parametrize(("plant", "rule_names", "complaint"), FAULTS, ids=[fault[0].__name__ for fault in FAULTS])
def test_the_model_finds_a_planted_fault(plant, rule_names, complaint, monkeypatch):
    """Leaving out the other rules makes the search take seconds. It stops at the first failure."""
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        search_for_faults(machine_with_only(rule_names.split()), seeds=30, steps=12)
