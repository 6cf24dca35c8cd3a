"""Tests of the drills and their bank of fields. A near miss is a drill that resembles a pattern but proves nothing."""

from random import Random

import pytest

from retro_minefield.field.highlights import Counted, Highlight
from retro_minefield.school.diagrams import diagram_of, orientations, parse_diagram, picture_of
from retro_minefield.school.drill import Stage, drill_for
from retro_minefield.school.drillbank import GUESSING_PATTERNS, NEAR_MISS, banked, position_for
from retro_minefield.school.examples import examples
from retro_minefield.school.guessdrill import SafestSquareDrill
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.odds import work_out_odds
from tests.brute_force import layouts
from tests.school.exercising import certainties, fits, moves_on, seen, squares_with
from tests.solver.positions import position_in
from tools.drills import bank
from tools.drills.standards import appearance, is_good_drill

PROVABLE_PATTERNS = [pattern for pattern in examples() if pattern not in GUESSING_PATTERNS]
PAIR_PATTERNS = ["1-1", "1-2", "1-2C", "1-1R", "1-2R", "1-1+", "1-2+", "1-2C+", "H1", "H2", "H3", "T1", "two numbers"]
LONGEST_TEXT = 330


def answer_of(drill):
    """Return the moves that Show me gives, and begin the drill again."""
    drill.show_me()
    moves = {square: is_mine for square, is_mine in moves_on(drill.pages).items() if square not in seen(drill).marks}
    drill.try_again()
    return moves


def test_a_diagram_has_eight_orientations():
    pictures = {picture_of(turned) for turned in orientations(parse_diagram(".#* X##"))}
    assert len(pictures) == 8
    assert {".#* X##", "*#. ##X", ".X ## *#"} <= pictures


@pytest.mark.parametrize("pattern", examples())
def test_the_bank_has_several_different_fields_for_each_stage_and_all_meet_the_standards(pattern):
    for stage in Stage:
        diagrams = banked(pattern, stage.value)
        assert len({appearance(diagram) for diagram in diagrams}) == len(diagrams) >= 2
        assert all(is_good_drill(pattern, stage, diagram) for diagram in diagrams), "run `make assets`"


def test_the_search_finds_fields_for_every_shelf(monkeypatch):
    monkeypatch.setattr(bank, "_WALKS", 12)
    monkeypatch.setattr(bank, "_MOST_GAMES", dict.fromkeys(Stage, 60))
    rng = Random(0)
    bare = bank.bare_fields("1-1", [], rng)
    assert bare
    assert bank.varied_fields("1-1", [], rng)
    assert bank.near_misses("1-1", bare, rng)
    assert bank.played_fields(Stage.REAL, rng)["B2"]


@pytest.mark.parametrize("pattern", ["B1", "1-2C", "1-2", "1-1", "1-1+", "1-2-1"])
def test_the_first_drills_are_tiny_with_no_marks_and_small_numbers(pattern):
    for diagram in banked(pattern, Stage.BARE.value):
        position = position_for(pattern, diagram)
        assert position.grid.area <= 25
        assert not position.marks
        assert max(position.numbers.values()) <= 2


@pytest.mark.parametrize("stage", Stage)
@pytest.mark.parametrize("pattern", PROVABLE_PATTERNS)
def test_a_drill_ends_with_the_last_move_of_its_answer_and_then_gives_its_rule(pattern, stage):
    drill = drill_for(pattern, stage, Random(0))
    start = seen(drill)
    answer = answer_of(drill)
    assert answer.items() <= certainties(start).items()
    for square, is_mine in answer.items():
        assert not drill.is_over
        assert seen(drill).numbers == start.numbers, "no new number gives the rest away"
        drill.move(square, as_mine=is_mine)
        assert drill.is_over or (square in drill.game.field.flags) == is_mine
    assert drill.is_over
    (page,) = drill.pages
    assert page.text.startswith(f"Well done!\n\n{examples()[pattern].title}")
    assert page.text.endswith(examples()[pattern].rule)
    assert len(page.text) <= LONGEST_TEXT
    assert drill.proof


@pytest.mark.parametrize("seed", range(12))
def test_a_drill_on_enough_mines_wants_the_safe_squares_of_every_satisfied_number(seed):
    drill = drill_for("B2", Stage.REAL, Random(seed))
    position = seen(drill)
    satisfied = [square for square in position.numbers if fits(set(), position, [square])]
    safe = {square for number in satisfied for square in position.grid.neighbours(number)}
    for square in sorted(safe & position.covered - position.marks):
        assert not drill.is_over
        drill.move(square, as_mine=False)
    assert drill.is_over
    assert drill.is_clean


@pytest.mark.parametrize("stage", Stage)
@pytest.mark.parametrize("pattern", ["B1", "B2", "1-2C", "1-2R", "H1", "chain", "Mine counting", "Combinations"])
def test_every_click_is_judged_as_brute_force_does_and_a_wrong_move_is_shown_the_right_one(pattern, stage):
    drill = drill_for(pattern, stage, Random(1))
    position = seen(drill)
    certain = certainties(position)
    for square in position.covered - position.marks:
        for as_mine in (False, True):
            drill.try_again()
            assert seen(drill) == position
            drill.move(square, as_mine=as_mine)
            verdict, *answer = drill.pages
            assert all(len(page.text) <= LONGEST_TEXT for page in drill.pages)
            if certain.get(square) == as_mine:
                assert verdict.text.startswith(("Right", "Well done"))
                continue
            assert verdict.text.startswith("No, that square" if square in certain else "That was a guess")
            assert drill.is_over
            assert not drill.is_clean
            assert drill.proof
            assert moves_on(answer[:1]).items() & certain.items()
            if "could lie" in verdict.text:
                mines = squares_with(verdict, Highlight.SUPPOSED, Highlight.OPENED_MINE)
                assert (square in mines) != as_mine
                assert fits(mines, position, squares_with(verdict, Highlight.EVIDENCE) or position.numbers)
                assert len(mines) <= 8


def test_a_click_that_can_do_nothing_is_no_mistake():
    drill = drill_for("B2", Stage.REAL, Random(0))
    position = seen(drill)
    for square in [*position.numbers, *position.marks]:
        drill.move(square, as_mine=False)
        drill.move(square, as_mine=True)
    drill.declare_nothing()
    assert drill.is_clean
    assert not drill.is_over
    assert seen(drill) == position


def test_hints_say_where_to_look_and_then_more():
    drill = drill_for("1-2C", Stage.BARE, Random(0))
    texts = set()
    for _ in range(3):
        drill.hint()
        texts.add(drill.pages[0].text)
        assert len(squares_with(drill.pages[0], Highlight.EVIDENCE)) == 2
        assert not moves_on(drill.pages)
    assert len(texts) == 3
    assert not drill.is_clean
    assert squares_with(drill.pages[0], Highlight.POINTED) == answer_of(drill).keys()


@pytest.mark.parametrize("pattern", ["chain", "Mine counting"])
@pytest.mark.parametrize("stage", [Stage.BARE, Stage.VARIED])
def test_the_second_hint_of_a_long_proof_shows_the_group_to_start_with(pattern, stage):
    drill = drill_for(pattern, stage, Random(0))
    drill.hint()
    drill.hint()
    assert any(isinstance(highlight, Counted) for highlight in drill.pages[0].highlights.values())
    assert not moves_on(drill.pages).keys() & drill.wanted


def test_the_counter_goes_down_with_each_mark():
    drills = (drill_for("B1", Stage.REAL, Random(seed), named=False) for seed in range(20))
    drill = next(drill for drill in drills if drill.mine_counter and len(answer_of(drill)) > 1)
    before = drill.mine_counter
    drill.move(min(answer_of(drill)), as_mine=True)
    assert drill.mine_counter == before - 1


@pytest.mark.parametrize("pattern", examples())
def test_an_unnamed_drill_keeps_its_pattern_to_itself_until_a_hint(pattern):
    drill = drill_for(pattern, Stage.REAL, Random(0), named=False)
    like_it = drill_for("50/50" if pattern in GUESSING_PATTERNS else "B1", Stage.BARE, Random(0), named=False)
    assert drill.pages == like_it.pages
    assert "nothing" not in drill.pages[0].text.lower()
    assert not drill.offers_nothing
    assert not drill.topic
    drill.hint()
    assert drill.topic == pattern


@pytest.mark.parametrize("pattern", PAIR_PATTERNS)
def test_a_near_miss_is_small_has_nothing_certain_and_shows_each_square_as_a_mine_and_as_safe(pattern):
    for diagram in banked(pattern, NEAR_MISS):
        position = position_for(pattern, diagram)
        assert len(position.numbers) <= 6
        assert not certainties(position)

    drill = drill_for(pattern, Stage.VARIED, Random(0), near_miss=True)
    ordinary = drill_for(pattern, Stage.VARIED, Random(0), offers_nothing=True)
    assert drill.pages == ordinary.pages
    position = seen(drill)
    drill.declare_nothing()
    assert drill.is_over
    assert drill.is_clean
    shown = [squares_with(page, Highlight.SUPPOSED) for page in drill.pages]
    assert all(fits(mines, position, position.numbers) for mines in shown)
    assert set.union(*shown) == {square for clue in position.clues() for square in clue.squares} - position.marks
    assert not set.intersection(*shown)

    ordinary.declare_nothing()
    assert not ordinary.is_clean
    assert moves_on(ordinary.pages[1:])


def test_a_pattern_with_no_look_alike_gets_an_ordinary_drill():
    drill = drill_for("B1", Stage.BARE, Random(0), near_miss=True)
    assert drill.offers_nothing
    assert certainties(seen(drill))


@pytest.mark.parametrize("stage", Stage)
@pytest.mark.parametrize("seed", range(3))
def test_a_fifty_fifty_may_be_opened_or_marked_and_any_other_guess_is_wrong(stage, seed):
    position = seen(drill_for("50/50", stage, Random(seed)))
    assert not certainties(position)
    pair = fifty_fifties(position.grid, work_out_odds(position))
    for square in position.covered - position.marks:
        for as_mine in (False, True):
            drill = drill_for("50/50", stage, Random(seed))
            drill.move(square, as_mine=as_mine)
            assert drill.is_over == (square in pair or not as_mine)
            assert drill.is_clean == (square in pair or as_mine)


@pytest.mark.parametrize("seed", range(6))
def test_a_bare_guess_is_right_on_the_safest_squares_and_is_told_its_true_chance(seed):
    position = seen(drill_for("Guessing", Stage.BARE, Random(seed)))
    possible = layouts(position)
    chances = {square: sum(square in mines for mines in possible) / len(possible) for square in position.covered}
    verdicts = set()
    for square in position.covered - position.marks:
        drill = drill_for("Guessing", Stage.BARE, Random(seed))
        drill.move(square, as_mine=False)
        assert f"is {chances[square]:.0%}." in drill.pages[0].text
        assert drill.is_clean or chances[square] > min(chances.values())
        assert all(len(page.text) <= LONGEST_TEXT for page in drill.pages)
        verdicts.add(drill.is_clean)
    assert verdicts == {False, True}


@pytest.mark.parametrize("square", [(0, 0), (1, 1)], ids=["wins most", "safest"])
def test_a_guess_is_right_if_it_is_the_safest_or_if_it_wins_most(square):
    position = position_in("#11# #### 1###", 3)
    drill = SafestSquareDrill(diagram_of(position, layouts(position)[0]), named=True)
    drill.move(square, as_mine=False)
    assert drill.is_over
    assert drill.is_clean
