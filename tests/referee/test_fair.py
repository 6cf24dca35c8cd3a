"""Fair games as the referee plays them: the rule, and a record that stays whole while its mines are laid again."""

from dataclasses import replace
from random import Random

import pytest

from retro_minefield.field.chance import scatter
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import ImpossibleEntryError
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import Hazard, standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import finish
from retro_minefield.records.exchange import export, load_replay
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.events import MoveLeftToLuck
from retro_minefield.referee.referee import Referee
from retro_minefield.school.coach import Coach
from retro_minefield.school.fairloss import FairLoss
from retro_minefield.school.review import Review, Verdict
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tests.driver import mines_in
from tests.fields import WALL
from tools.bench.players import peer_odds

RULES = replace(standard_rules("minerva"), safe_start=True)
FIFTY_FIFTY = "...*.. .....*"
"""From the corner, one of the two squares in column 3 is a mine, and nothing is provably safe."""
ONE_IS_SAFE = "...* ..*. ..*. ..*. ...."
"""From the corner, (2, 0) is provably safe, (2, 2) is provably a mine, and column 3 is unknown."""


def fair_game(board, seed=0, rocks=()):
    """Return a referee in a Fair game on the pictured mines, with the corner open."""
    mines = mines_in(board)
    grid = mines.grid
    rules = replace(RULES, hazards=(Hazard.ROCKS,) if rocks else ())
    referee = Referee(Dealer(0), GameSpec(rules, grid, len(mines)), lambda: 1)
    deal = Deal(Origin.CHANCE, mines, SquareSet(grid, rocks), SquareSet(grid), start=(0, 0), luck=Luck.FAIR)
    referee.begin(Record(rules, deal, seed))
    return referee


def dealt_game(seed):
    return Referee(Dealer(luck=Luck.FAIR, chance=Random(seed)), GameSpec(RULES, Grid(9, 9), 20), lambda: 1)


def tangled_record():
    """Return a Fair game whose open squares form a lattice, which is far too hard to count."""
    grid = Grid(24, 16)
    lattice = [(x, y) for x, y in grid.squares() if x % 2 and y % 2]
    mines = scatter(grid, 120, Random(1), avoiding=lattice)
    nothing = SquareSet(grid)
    deal = Deal(Origin.CHANCE, mines, nothing, nothing, luck=Luck.FAIR, opened=SquareSet(grid, lattice))
    return Record(RULES, deal, seed=0)


def position_in_play(game):
    return position_of(game.grid, game.field.tiles, len(game.field.mines))


def play_soundly(referee, rng):
    """Open safe squares while there are any, and otherwise any square that may be safe, until the game is over."""
    while not referee.game.over:
        position = position_in_play(referee.game)
        odds = work_out_odds(position)
        referee.tick(referee.now + 100)
        referee.click(Click.OPEN, rng.choice(sorted(odds.safe or position.covered - odds.mines)))


def last_verdict(referee):
    return Review(referee.record).finish().judgements[-1].verdict


@pytest.mark.parametrize(("square", "mines_move"), [((3, 0), True), ((3, 1), False), ((5, 1), True), ((4, 0), False)])
def test_a_forced_guess_is_safe_and_the_mines_move_only_if_they_must(square, mines_move):
    referee = fair_game(FIFTY_FIFTY)
    referee.click(Click.OPEN, square)
    assert square in referee.game.field.opened
    assert (referee.record.entries[-1].mines is not None) == mines_move
    assert last_verdict(referee) is Verdict.FORCED_GUESS


@pytest.mark.parametrize("row", range(5))
def test_a_needless_guess_hits_a_mine(row):
    referee = fair_game(ONE_IS_SAFE)
    referee.click(Click.OPEN, (3, row))
    assert referee.game.fatal == (3, row)
    assert last_verdict(referee) is Verdict.NEEDLESS_GUESS


def test_a_mine_that_can_be_proved_stays_a_mine_even_when_nothing_is_safe():
    referee = fair_game("..*.. ..*.*")
    referee.click(Click.OPEN, (2, 0))
    assert referee.game.fatal == (2, 0)
    assert FairLoss(referee.record).summary() == ("You could have known that your square was a mine.", {})


def test_a_mark_on_the_safe_square_does_not_excuse_a_guess():
    referee = fair_game(ONE_IS_SAFE)
    for square in work_out_odds(position_in_play(referee.game)).safe:
        referee.click(Click.MARK, square)
    referee.click(Click.OPEN, (3, 4))
    assert referee.game.fatal == (3, 4)


def test_a_covered_rock_is_a_safe_square_and_never_gets_a_mine():
    for seed in range(10):
        referee = fair_game(FIFTY_FIFTY, seed, rocks=[(5, 0)])
        referee.click(Click.OPEN, (4, 0))
        assert referee.game.fatal == (4, 0)
        assert (5, 0) not in referee.game.field.mines


def test_a_square_that_the_hint_has_shown_stays_safe_and_makes_a_guess_needless():
    for seed in range(10):
        referee = fair_game(FIFTY_FIFTY, seed)
        referee.enter(Action.HINT_FOUND, (5, 0))
        assert finish(Coach(referee.game, (0, 0)).hint()).pages[0].highlights.keys() == {(5, 0)}
        referee.click(Click.OPEN, (3, 1))
        assert referee.game.fatal == (3, 1)
        assert (5, 0) not in referee.game.field.mines
    loss = FairLoss(referee.record)
    assert loss.summary().highlights.keys() == {(5, 0)}
    assert "Your hint had shown" in loss.reasons().pages[0].text
    assert last_verdict(referee) is Verdict.NEEDLESS_GUESS


def test_a_chord_on_a_guessed_mark_is_safe_if_a_guess_was_needed():
    referee = fair_game(FIFTY_FIFTY)
    referee.click(Click.MARK, (3, 1))
    referee.click(Click.CHORD, (2, 0))
    assert (3, 0) in referee.game.field.opened
    assert (3, 1) in referee.game.field.mines


def chord(referee, number, marks):
    for square in marks:
        referee.click(Click.MARK, square)
    assert referee.click(Click.CHORD, number) is Action.OPEN_AROUND


def test_a_chord_on_guessed_marks_hits_a_mine_if_a_square_was_safe_and_the_review_names_that_mine():
    fatal_squares = set()
    for seed in range(20):
        referee = fair_game("...*. ..**. ..... .*...", seed)
        chord(referee, (1, 2), marks=[(1, 3), (2, 1)])
        (judgement,) = Review(referee.record).finish().judgements
        assert judgement.square == referee.game.fatal
        fatal_squares.add(referee.game.fatal)
    assert len(fatal_squares) > 1


def test_a_chord_whose_marks_cannot_all_be_right_is_a_mistake_and_not_bad_luck():
    referee = fair_game("..... ...*. *.**. .*...")
    chord(referee, (2, 1), marks=[(1, 2), (2, 2), (3, 2)])
    loss = FairLoss(referee.record)
    assert loss.summary().text == "Your marks could not all be right."
    assert "opened around this number was a mine" in loss.reasons().pages[-1].text
    assert last_verdict(referee) is Verdict.BLUNDER


def test_a_move_past_the_work_limit_leaves_the_mines_alone_and_is_reported():
    referee = dealt_game(1)
    referee.begin(tangled_record())
    mines = referee.game.field.mines.copy()
    odds = work_out_odds(position_in_play(referee.game))
    guess = next(mine for mine in mines if mine not in odds.mines)
    referee.click(Click.OPEN, guess)
    assert referee.game.field.mines == mines
    assert any(isinstance(event, MoveLeftToLuck) for event in referee.events)
    assert "luck decided" in FairLoss(referee.record).summary().text


@pytest.mark.parametrize("seed", [1, 2, 3, 5])
def test_sound_play_always_wins_and_the_record_survives_every_way_out(seed, tmp_path):
    referee = dealt_game(seed)
    play_soundly(referee, Random(seed))
    record = referee.record
    assert record.game.won
    assert not record.scorable
    assert any(entry.mines for entry in record.entries)
    assert read_replay(write_replay(record)) == record
    assert {judgement.verdict for judgement in Review(record).finish().guesses} == {Verdict.FORCED_GUESS}

    (tmp_path / "game.evf").write_bytes(export(record, ".evf").data)
    from_evf = load_replay(tmp_path / "game.evf", "minerva")
    assert from_evf.game.won
    assert from_evf.deal.mines == record.game.field.mines

    again = record.deal_to_play_again()
    assert again.mines == record.game.field.mines
    assert again.luck is Luck.AS_DEALT


def test_ms_toollib_agrees_with_the_outcome_of_every_random_click():
    outcomes = set()
    for seed in range(40):
        rng = Random(seed)
        referee = dealt_game(seed)
        referee.click(Click.OPEN, (4, 4))
        while not referee.game.over:
            position = position_in_play(referee.game)
            rows = peer_odds(position)
            chances = {(x, y): round(rows[y][x], 9) for x, y in sorted(position.covered)}
            safe = [square for square, chance in chances.items() if chance == 0]
            square = rng.choice(safe if safe and rng.random() < 0.9 else list(chances))
            must_lose = chances[square] == 1 or bool(safe and square not in safe)
            referee.click(Click.OPEN, square)
            assert (referee.game.fatal == square) == must_lose
            outcomes.add((must_lose, bool(safe)))
    assert outcomes >= {(True, True), (False, True), (False, False)}


def test_undo_takes_back_the_new_mines_and_redo_brings_the_same_ones_again():
    referee = fair_game(FIFTY_FIFTY)
    referee.click(Click.OPEN, (3, 0))
    laid_again = referee.game.field.mines
    referee.undo()
    assert referee.game.field.mines == mines_in(FIFTY_FIFTY)
    referee.redo()
    assert referee.game.field.mines == laid_again
    assert read_replay(write_replay(referee.record)) == referee.record


def test_a_move_cannot_be_redone_once_a_hint_has_shown_more():
    referee = fair_game(FIFTY_FIFTY)
    referee.click(Click.OPEN, (3, 0))
    referee.undo()
    referee.enter(Action.HINT_FOUND, (3, 1))
    assert not referee.can_redo


@pytest.mark.parametrize(
    ("action", "board"),
    [
        pytest.param(Action.OPEN, "...*** ......", id="another number of mines"),
        pytest.param(Action.OPEN, "....*. .....*", id="a number changes"),
        pytest.param(Action.OPEN, "*..*.. ......", id="on an open square"),
        pytest.param(Action.OPEN, "...*.* ......", id="on a rock"),
        pytest.param(Action.OPEN, "...**. ......", id="on the hint's square"),
        pytest.param(Action.OPEN, "...*... .....*.", id="another size"),
        pytest.param(Action.FLAG, FIFTY_FIFTY, id="with a move that opens nothing"),
    ],
)
def test_mines_that_contradict_what_was_shown_are_refused(action, board):
    record = fair_game(FIFTY_FIFTY, rocks=[(5, 0)]).record
    record.add(Entry(0, Action.HINT_FOUND, (4, 0)))
    with pytest.raises(ImpossibleEntryError, match="do not fit"):
        record.add(Entry(0, action, (4, 1), mines=mines_in(board)))
    assert record.game.field.mines == mines_in(FIFTY_FIFTY)


def test_only_a_fair_game_can_lay_its_mines_again():
    record = finish(Dealer(board=mines_in(WALL), luck=Luck.FAIR).deal(GameSpec(RULES, Grid(1, 1), 1)))
    assert record.deal.luck is Luck.AS_DEALT
    with pytest.raises(ImpossibleEntryError, match="dealt"):
        record.add(Entry(0, Action.OPEN, (0, 0), mines=mines_in(WALL)))
