"""On a classic field with no guessing, the first click can be anywhere, and the mines are laid around it."""

from random import Random

import pytest

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import ImpossibleEntryError
from retro_minefield.field.luck import Luck
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.minerva.menus import MinervaCommand
from retro_minefield.records.exchange import export, load_replay
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.referee.firstclick import mines_around
from retro_minefield.school.review import Review
from retro_minefield.screen.events import Pasted, WindowEvent
from retro_minefield.screen.program import Copy
from retro_minefield.solver.grades import grade_of
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of

BEGINNER = CLASSIC["Beginner"]
EXPERT = CLASSIC["Expert"]


@pytest.fixture
def slow_deals(monkeypatch):
    """Make every deal around a first click take at least fifty slices."""

    def slowly(start, record):
        yield from [0] * 50
        return (yield from mines_around(start, record))

    monkeypatch.setattr("retro_minefield.referee.referee.mines_around", slowly)


def open_first(play, square):
    play.click(square)
    while play.referee.is_laying_mines:
        play.wait(1)


def provably_safe(game):
    return sorted(work_out_odds(position_of(game.grid, game.field.tiles, len(game.field.mines))).safe)


@pytest.mark.parametrize("luck", [Luck.NO_GUESS, Luck.EASY, Luck.MEDIUM, Luck.HARD])
def test_the_first_click_opens_an_area_from_which_the_field_has_its_grade(either, luck):
    play = either(luck=luck, classic=EXPERT)
    assert not play.game.field.opened
    square = Random(luck.name).choice(list(EXPERT.grid.squares()))
    open_first(play, square)
    assert play.game.tile(square) == 0
    grade = grade_of(play.game.field.mines, square)
    assert grade is not None
    assert luck.grade in (None, grade)
    assert [(entry.time, entry.action) for entry in play.record.entries] == [(0, Action.OPEN)]
    assert play.referee.clock.running


def test_a_whole_game_can_be_reviewed_exported_and_played_again_from_its_start(either, tmp_path):
    play = either(luck=Luck.NO_GUESS, classic=BEGINNER)
    open_first(play, (4, 5))
    while not play.game.over:
        play.click(provably_safe(play.game)[0])
    record = play.record
    assert record.game.won
    assert read_replay(write_replay(record)) == record
    assert Review(record).finish().guesses == []
    (tmp_path / "game.evf").write_bytes(export(record, ".evf").data)
    assert load_replay(tmp_path / "game.evf", "minerva").game.won

    play.referee.deal_again(record)
    assert play.game.field.mines == record.game.field.mines
    assert play.game.field.opened == record.game_after(1).field.opened


def test_marks_from_before_the_first_click_survive_it_and_a_resume(either):
    play = either(luck=Luck.NO_GUESS, classic=BEGINNER)
    play.mark((0, 0))
    play.send(WindowEvent.CLOSED)
    play = either(luck=Luck.AS_DEALT)
    play.app.resume()
    play.frame()
    open_first(play, (7, 7))
    assert play.game.tile((7, 7)) == 0
    assert list(play.game.field.flags) == [(0, 0)]
    assert grade_of(play.game.field.mines, (7, 7))


def test_undoing_the_first_click_covers_the_field_and_redo_brings_the_same_field(minerva):
    play = minerva(luck=Luck.NO_GUESS, classic=BEGINNER)
    open_first(play, (4, 4))
    mines = play.game.field.mines
    play.referee.enter(Action.HINT_FOUND, play.safe_squares()[0])
    play.referee.undo()
    assert play.record.awaits_mines
    play.referee.redo()
    assert play.game.field.mines == mines
    play.referee.undo()
    open_first(play, (8, 0))
    assert play.game.tile((8, 0)) == 0
    assert read_replay(write_replay(play.record)) == play.record


def test_a_slow_deal_shows_its_note_late_does_not_count_as_time_and_can_be_called_off(either, slow_deals):
    play = either(luck=Luck.HARD, classic=EXPERT)
    play.click((15, 8))
    assert play.referee.is_laying_mines
    assert play.note is None
    play.now += 300
    assert play.note is not None
    play.key("escape")
    assert play.referee.is_playing
    assert play.referee.dealer.luck is Luck.HARD
    assert play.record.entries == []
    open_first(play, (15, 8))
    assert play.moves[0].time == 0


def test_clicks_made_while_the_mines_are_laid_are_kept_unless_they_could_do_harm(either, slow_deals):
    def start():
        play = either(luck=Luck.NO_GUESS, classic=EXPERT, read_only=True)
        play.referee.record.seed = 1
        return play

    twin = start()
    open_first(twin, (15, 8))
    safe = provably_safe(twin.game)[0]
    marked_mine, clicked_mine, *_ = twin.game.field.mines

    play = start()
    play.click((15, 8))
    play.click(clicked_mine)
    play.mark(marked_mine)
    play.click(safe)
    play.click((15, 8))
    assert play.referee.is_laying_mines
    while play.referee.is_laying_mines:
        play.wait(1)
    assert not play.game.over
    assert safe in play.game.field.opened
    assert list(play.game.field.flags) == [marked_mine]
    assert play.game.clicks == 5


def test_a_field_with_few_mines_is_not_won_by_its_first_click(minefield):
    play = minefield(luck=Luck.NO_GUESS, classic=Setup(9, 9, 2))
    for _ in range(10):
        open_first(play, (4, 4))
        assert not play.game.over
        play.referee.deal()
        play.frame()


def test_if_no_field_can_be_made_around_the_click_the_player_is_told(minefield):
    play = minefield(luck=Luck.NO_GUESS, classic=Setup(3, 3, 2))
    open_first(play, (1, 1))
    play.frame()
    assert "cannot be made" in play.words
    assert play.record.deal.luck is Luck.AS_DEALT


def test_there_is_no_board_to_copy_and_no_hint_before_the_first_click(minerva):
    play = minerva(luck=Luck.NO_GUESS, classic=BEGINNER)
    assert not play.app.commands()[MinervaCommand.HINT].enabled
    play.menu("Extras", "Share...")
    play.click("Copy Board")
    assert "no board yet" in play.words
    assert not any(isinstance(request, Copy) for request in play.app.requests)


@pytest.mark.parametrize("action", [Action.OPEN, Action.HINT_FOUND])
def test_a_record_refuses_to_use_the_mines_that_only_hold_the_place(minefield, action):
    play = minefield(luck=Luck.NO_GUESS, classic=BEGINNER)
    with pytest.raises(ImpossibleEntryError):
        play.record.add(Entry(0, action, play.safe_squares()[0]))


@pytest.mark.parametrize("options", [{"seed": 1}, {"hazards": (Hazard.ROCKS,)}])
def test_a_field_from_a_seed_or_with_rocks_shows_its_own_start(minerva, options):
    play = minerva(luck=Luck.NO_GUESS, classic=BEGINNER, **options)
    play.referee.finish_dealing()
    assert play.game.tile((0, 0)) == 0


@pytest.mark.parametrize(("board", "needs_no_guess"), [("..*.\n....\n....\n*...", True), ("...*..\n.....*", False)])
def test_a_pasted_board_opens_its_corner_only_if_it_can_be_cleared_from_there(minefield, board, needs_no_guess):
    play = minefield(luck=Luck.NO_GUESS, classic=BEGINNER)
    play.send(Pasted(board))
    assert play.record.deal.no_guess == needs_no_guess
    assert bool(play.game.field.opened) == needs_no_guess


def test_the_coach_recommends_no_corner_since_any_first_square_opens_an_area(either):
    play = either(luck=Luck.NO_GUESS, classic=BEGINNER)
    play.key("f4")
    assert play.app.panels.note.text.endswith("Start wherever you like.")
    assert not play.field.state.highlights
