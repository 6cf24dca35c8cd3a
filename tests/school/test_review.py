"""Tests of the review, which judges each move of a finished game as proved, a guess or a blunder."""

import itertools
import json
from pathlib import Path
from random import Random

import pytest

from retro_minefield.app.extras.job import ProgressBar
from retro_minefield.app.extras.panels.review import start_review
from retro_minefield.app.extras.panels.timeline import TimeLine
from retro_minefield.commands.main import main
from retro_minefield.field.entries import Action
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.settings import FieldSize
from retro_minefield.records.replayfile import write_replay
from retro_minefield.school.coach import Coach
from retro_minefield.school.examples import title_of
from retro_minefield.school.review import Review, Verdict
from retro_minefield.school.verdicts import judge
from retro_minefield.solver.odds import settle, work_out_odds
from retro_minefield.solver.position import position_of
from tests.app.coaching import opened
from tests.driver import play_at_random

ONE_TWO_ONE = "..... ..... ..... .*.*. ....* *...."
"""A field whose blank top opens to a 1-2-1 pattern. `*` is a mine, and spaces part the rows."""

IMPORTED_REPLAY = Path(__file__).parents[1] / "records/samples/tiny-v4.evf"


def verdict_by_the_odds(game, square):
    """Return the verdict that opening a square deserves, worked out without the review."""
    odds = work_out_odds(position_of(game.grid, game.field.tiles, len(game.field.mines)))
    if square in odds.safe or game.next_is_sure_to_be_safe:
        return Verdict.PROVED
    if square in odds.mines:
        return Verdict.BLUNDER
    if odds.safe:
        return Verdict.NEEDLESS_GUESS
    return Verdict.FORCED_GUESS


def first_game_with_moves(record, moves):
    """Return the earliest state of a recorded game in which so many moves have been made."""
    games = (record.game_after(count) for count in itertools.count())
    return next(game for game in games if game.moves == moves)


@pytest.mark.parametrize("seed", range(12))
def test_every_verdict_is_what_the_odds_say_of_the_field_at_that_moment(minefield, minerva, seed):
    if seed % 3 == 0:
        play = minefield(seed=seed)
    elif seed % 3 == 1:
        play = minerva(seed=seed, hazards=())
    else:
        play = minerva(seed=seed, hazards=(Hazard.ROCKS, Hazard.DETECTOR, Hazard.JUMPING_MINES))
    play_at_random(play, Random(seed))
    record = play.record
    actions = [entry.action for entry in record.entries]
    hinted = Action.HINT in actions
    games = [record.game_after(count) for count in range(len(record.entries))]
    game_by_moves = {game.moves: game for game in games}

    judgements = Review(record).finish().judgements

    assert len(judgements) >= actions.count(Action.OPEN) > 0
    for judgement in judgements:
        expected = verdict_by_the_odds(game_by_moves[judgement.moves_before], judgement.square)
        assert judgement.verdict is expected or (hinted and judgement.verdict is Verdict.PROVED)


def test_a_square_that_minervas_hint_found_counts_as_proved(minerva):
    play = minerva(seed=3)
    play.key("f2")
    play.wait(30_000)
    play.key("return")
    (judgement,) = Review(play.record).finish().judgements
    assert verdict_by_the_odds(play.record.game_after(0), judgement.square) is not Verdict.PROVED
    assert judgement.verdict is Verdict.PROVED


def lose_after_a_slow_pattern_and_a_needless_guess(start_game):
    """Take four seconds over the 1-2-1, guess needlessly, step on a provable mine, and return the driver."""
    play = opened(start_game, ONE_TWO_ONE)
    play.mark((0, 5))
    play.wait(4000)
    play.click((2, 3))
    play.click((2, 5))
    play.click((1, 3))
    play.wait(1000)
    return play


def test_in_the_window_it_goes_from_mistake_to_mistake(either):
    play = lose_after_a_slow_pattern_and_a_needless_guess(either)
    play.key("shift+f6")
    play.wait(10)
    assert "No need to guess: 1\nSure mines hit: 1" in play.app.panels.note.text
    assert 'You needed 4.000 s for "Row of three (1-2-1)"' in play.app.panels.note.text
    play.key("left")
    assert play.field.state.highlights == {(1, 3): Highlight.OPENED_MINE}
    assert not play.field.state.game.over
    play.key("down")
    assert Highlight.EVIDENCE in play.field.state.highlights.values()
    play.key("left")
    assert "you did not need to guess" in play.app.panels.note.text
    play.key("left")
    (time_line,) = [widget for widget in play.note.walk() if isinstance(widget, TimeLine)]
    play.click(time_line)
    assert play.app.panels.note.title.startswith("Review  ")
    play.key("escape")
    assert play.note is None
    assert play.field.state.game.over


@pytest.mark.parametrize(("keys", "square"), [([], (2, 5)), (["left", "left"], (2, 5)), (["left"], (1, 3))])
def test_practise_asks_the_school_for_the_position_before_a_mistake(either, monkeypatch, keys, square):
    play = lose_after_a_slow_pattern_and_a_needless_guess(either)
    puzzles = []

    def note_puzzle(game, square, pattern):
        puzzles.append((square, game.can_open(square), bool(pattern)))

    monkeypatch.setattr(play.app.school, "puzzle", note_puzzle)
    play.key("shift+f6")
    play.wait(10)
    play.key(*keys)
    play.click(play.note_button("Practise"))
    assert puzzles == [(square, True, True)]


def test_after_a_game_with_no_mistake_practise_drills_the_slowest_pattern(either, monkeypatch):
    play = opened(either, ONE_TWO_ONE)
    play.mark((0, 5))
    play.wait(4000)
    play.click((2, 3))
    drilled = []
    monkeypatch.setattr(play.app.school, "drill", drilled.extend)
    start_review(play.app, play.record)
    play.wait(10)
    play.click(play.note_button("Practise"))
    assert drilled == ["1-2-1"]


def test_at_a_guess_that_had_to_be_made_practise_opens_the_drills_of_guessing(minefield):
    play = lose_after_a_slow_pattern_and_a_needless_guess(minefield)
    play.key("shift+f6")
    play.wait(10)
    play.key("right")
    assert "you had to guess" in play.app.panels.note.text
    play.click(play.note_button("Practise"))
    assert "Drill" in play.top.title
    assert "guess" in play.words


def test_a_blind_click_that_only_the_counter_proves_is_not_timed_as_a_pattern(minefield):
    play = opened(minefield, "..*... ..*... ..*... ......")
    play.wait(4000)
    play.click((5, 0))
    review = Review(play.record).finish()
    assert review.judgements[-1].verdict is Verdict.PROVED
    assert not review.slowest


def test_a_long_review_shows_its_progress_and_can_be_called_off(minerva):
    play = minerva(seed=2, size=FieldSize.LARGE)
    play.win()
    start_review(play.app, play.record)
    play.app.tick(play.now)
    assert any(isinstance(widget, ProgressBar) for widget in play.app.ui.note.root.walk())
    assert play.app.wake_at() == play.now
    play.key("escape")
    assert play.app.panels.note is None
    assert play.app.panels.wake_at() is None


def test_the_command_prints_the_mistakes(minefield, tmp_path, capsys):
    play = lose_after_a_slow_pattern_and_a_needless_guess(minefield)
    path = tmp_path / "game.replay"
    path.write_bytes(write_replay(play.record))
    assert main(["review", str(path)]) == 0
    assert "r4c2     You could have known that you would open a mine. You missed the" in capsys.readouterr().out


def test_the_command_judges_an_imported_replay_whose_first_square_is_safe_by_the_rules(capsys):
    assert main(["review", str(IMPORTED_REPLAY), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert list(answer) == ["columns", "rows", "mines", "bbbv", "won", "milliseconds", "moves"]
    first_move = answer["moves"][0]
    assert list(first_move) == ["milliseconds", "square", "verdict"]
    assert first_move["verdict"] == "proved"


def test_the_window_and_the_summary_name_the_same_simplest_overlooked_pattern(minerva):
    for seed in range(8):
        play = minerva(seed=seed)
        play.win()
        for judgement in Review(play.record).finish().guesses:
            game = first_game_with_moves(play.record, judgement.moves_before)
            coach = Coach(game, judgement.square)
            first_page = judge(coach, judgement.square).pages[0]
            assert title_of(judgement.pattern) in first_page.text
            safe_by_single_numbers = settle(coach.odds.clues).safe
            assert judgement.pattern in ("B1", "B2") or not safe_by_single_numbers


def test_a_hint_that_is_called_off_proves_nothing(minerva):
    play = minerva(seed=3)
    play.key("f2", "escape")
    assert Action.HINT_FOUND not in [entry.action for entry in play.record.entries]
