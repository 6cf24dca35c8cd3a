"""Tests of what the examples, the coach and the review say: plain words, true pages, and every named sign drawn."""

import ast
import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

import retro_minefield
from retro_minefield.field.counts import Bound
from retro_minefield.field.grid import Grid
from retro_minefield.field.highlights import Counted, Highlight, Reduced, kind_of
from retro_minefield.field.work import finish
from retro_minefield.files.bundled import DATA
from retro_minefield.school.advice import Advice
from retro_minefield.school.coach import Coach
from retro_minefield.school.diagrams import game_on
from retro_minefield.school.examples import examples
from retro_minefield.school.verdicts import judge
from retro_minefield.solver.layouts import layouts

BANNED = re.compile(
    r"that you opened was one|other's own|the denser the likelier|Overlooked:|Slowest on|The pattern is|\b[1-8]s\b"
)

SIGN_OF_WORDS = {
    r"\bdotted\b|\btriangle\.": {Highlight.PART},
    r"\bstriped\b": {Highlight.REST},
    r"\btick(s|ed)?\b|Tick:": {Highlight.SAFE},
    r"four corners": {Highlight.POINTED},
    r"marks? (is|was|were) wrong": {Highlight.WRONG_MARK},
    r"\b[Tt]his [1-8]\b|\bth(is|ese) numbers?\b": {Highlight.EVIDENCE},
}
"""Words that name a sign, with the signs that the page must then draw."""


def strings_in(path):
    """Return the strings of a Python file, without its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]


def game_with_wrong_marks(seed):
    """Return a game with some squares open, some right marks, and a few wrong marks beside the numbers."""
    rng = Random(seed)
    squares = list(Grid(8, 8).squares())
    mines = rng.sample(squares, 12)
    game = game_on({square: "*" if square in mines else "#" for square in squares})
    field = game.field
    for square in rng.sample([square for square in squares if square not in mines], 7):
        if square not in field.opened:
            field.open(square)
    for square in squares:
        is_beside_a_number = any(neighbour in field.opened for neighbour in game.grid.neighbours(square))
        chance_of_a_mark = 0.5 if square in mines else seed % 4 * 0.04
        if square not in field.opened and is_beside_a_number and rng.random() < chance_of_a_mark:
            field.flags.add(square)
    return game


@cache
def advice_on_random_games():
    """Return many games, each with the pages of its hint and of the verdicts on opening a few unproved squares."""
    cases = []
    for seed in range(150):
        game = game_with_wrong_marks(seed)
        coach = Coach(game, (4, 4))
        pages = list(finish(coach.hint()).pages)
        unproved = sorted(coach.position.covered - coach.odds.safe - coach.position.marks)
        for square in unproved[:2]:
            pages += judge(coach, square).pages
        cases.append((game, Advice(pages).with_signs_explained().pages))
    return cases


def signs_drawn(page, marks):
    """Return the signs that a page puts on the field. A safe square that is marked is drawn as a wrong mark."""
    return {
        Highlight.WRONG_MARK if highlight is Highlight.SAFE and square in marks else kind_of(highlight)
        for square, highlight in page.highlights.items()
    }


def assert_named_signs_are_drawn(page, marks):
    for words, signs in SIGN_OF_WORDS.items():
        if re.search(words, page.text):
            assert signs <= signs_drawn(page, marks), page.text


def test_no_text_has_a_phrase_that_players_did_not_understand():
    texts = [text for path in Path(retro_minefield.__file__).parent.rglob("*.py") for text in strings_in(path)]
    for name in ("patterns.toml", "course.toml"):
        texts += [line for line in (DATA / name).read_text("utf-8").splitlines() if not line.startswith("#")]
    texts += [page.text for _game, pages in advice_on_random_games() for page in pages]
    assert [text for text in texts if BANNED.search(text)] == []


def test_every_pattern_has_a_short_name_of_its_own():
    names = [example.name for example in examples().values()]
    assert len(set(names)) == len(names)
    assert max(len(name) for name in names) <= 22
    assert examples()["1-2-1"].title == "Row of three (1-2-1)"
    assert examples()["chain"].title == "Short chain"


@pytest.mark.parametrize("pattern", examples())
def test_every_page_of_an_example_draws_what_it_names_and_is_true_of_every_layout(pattern):
    example = examples()[pattern]
    position = example.position
    possible = list(layouts(position))
    for page in [example.first_page, *example.written_steps, example.pages()[-1]]:
        assert_named_signs_are_drawn(page, position.marks)
        for sign in set(page.highlights.values()):
            squares = {square for square, highlight in page.highlights.items() if highlight == sign}
            counts = {len(squares & layout) for layout in possible}
            if sign is Highlight.SAFE:
                assert counts == {0}
            elif sign is Highlight.MINE:
                assert counts == {len(squares)}
            elif isinstance(sign, Counted):
                assert sign.count.bound is Bound.AT_MOST or min(counts) >= sign.count.mines
                assert sign.count.bound is Bound.AT_LEAST or max(counts) <= sign.count.mines


def test_every_sign_that_the_coach_names_is_drawn():
    for game, pages in advice_on_random_games():
        for page in pages:
            assert_named_signs_are_drawn(page, game.field.flags)


def test_with_wrong_marks_on_the_field_no_page_calls_a_mine_safe():
    for game, pages in advice_on_random_games():
        for page in pages:
            called_safe = [
                square for square, sign in page.highlights.items() if sign in (Highlight.SAFE, Highlight.WRONG_MARK)
            ]
            assert not any(square in game.field.mines for square in called_safe), page.text


def test_a_wrong_mark_is_shown_at_once_and_never_passes_for_a_mine_of_a_number():
    wrong_marks_shown = 0
    for game, pages in advice_on_random_games():
        coach = Coach(game, (4, 4))
        wrong_marks = coach.position.marks & coach.odds.safe
        if not wrong_marks:
            continue
        wrong_marks_shown += 1
        assert "Remove it" in pages[0].text
        assert pages[0].highlights.keys() <= wrong_marks
        for page in pages:
            assert not any(example.rule in page.text for example in examples().values())
            numbers = page.highlights.keys() & coach.position.numbers.keys()
            beside_numbers = {square for number in numbers for square in game.grid.neighbours(number)}
            assert wrong_marks & beside_numbers <= page.highlights.keys()
            assert re.search("wrong marks?|marks? (is|are) wrong", page.text) or not wrong_marks & beside_numbers
    assert wrong_marks_shown > 30


def test_a_rule_says_how_the_marks_turn_the_numbers_on_the_field_into_its_own():
    example = examples()["1-2-2-1"]
    proof = example.proof()
    assert example.rule_for(proof) == example.rule
    hidden = proof._replace(clues=tuple(clue._replace(number=clue.number + 2) for clue in proof.clues))
    assert example.rule_for(hidden).startswith(
        "Without their marked mines, the numbers 3, 4, 4, 3 count as 1, 2, 2, 1."
    )


def test_the_rule_of_a_hidden_pattern_is_shown_with_the_reduced_numbers():
    rule_page = examples()["1-2R"].pages()[-1]
    assert rule_page.highlights[2, 1] == Reduced(1)
    assert rule_page.highlights[3, 1] == Reduced(2)
