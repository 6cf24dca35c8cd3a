import json
from random import Random

import pytest

from retro_minefield.commands.main import main
from retro_minefield.field.highlights import Highlight
from retro_minefield.school import drills
from retro_minefield.school.course import examples, lessons
from retro_minefield.school.diagrams import grid_of
from retro_minefield.school.exercises import Drill, drill_for
from retro_minefield.school.progress import Progress
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.prover import Prover
from tests.brute_force import layouts
from tests.solver.positions import position_in
from tools.bench.school import pupil_clears, pupils_share

NAMES = (
    "B1,B2,1-1,1-2,1-2C,1-1R,1-2R,1-2-1,1-2-1R,1-2-2-1,1-1+,1-2+,1-2C+,H1,H2,H3,T1,T2,T3,T4,T5,"
    "1-3-1 corner,2-2-2 corner,1>2<1,T-pattern,Dependency chain,Mine counting,Combinations"
)
PROVED = [name for name in examples() if name not in drills.GUESSING_PATTERNS]


def rows_of(position):
    def sign(square):
        return "X" if square in position.marks else str(position.numbers.get(square, "#"))

    return ["".join(sign((x, y)) for x in range(position.grid.columns)) for y in range(position.grid.rows)]


def orientations(rows):
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield from (rows, rows[::-1])


def test_ten_lessons_teach_all_28_patterns_and_guessing():
    assert (len(lessons()), len(NAMES.split(","))) == (10, 28)
    assert set(examples()) == {*NAMES.split(","), "two numbers", "chain", "50/50", "Guessing"}


@pytest.mark.parametrize("name", PROVED)
def test_analyse_names_each_pattern_in_every_orientation(name, tmp_path, capsys):
    example = examples()[name]
    mines = sum(sign in "*X" for sign in example.diagram().values()) + len(
        example.position.covered.difference(*(clue.squares for clue in example.position.clues()))
    ) // 2 * (example.position.mines is None)
    for rows in orientations(rows_of(example.position)):
        (tmp_path / "position").write_text("\n".join(rows))
        assert main(["analyse", str(tmp_path / "position"), "--mines", str(mines), "--json"]) == 0
        named = [move for move in json.loads(capsys.readouterr().out)["moves"] if move["pattern"] == name]
        assert sum(len(move["squares"]) for move in named) >= len(example.proof().squares)
        assert all(move["steps"] for move in named)


@pytest.mark.parametrize("name", PROVED)
def test_an_example_needs_its_pattern_and_nothing_simpler_and_points_at_its_numbers(name):
    example = examples()[name]
    proof = example.proof()
    assert set(proof.numbers) == set(example.numbers)
    assert example.position.marks <= work_out_odds(example.position).mines
    verdicts = {
        square: look for square, look in example.pages()[-1].highlights.items() if look is not Highlight.EVIDENCE
    }
    assert (
        verdicts.items()
        >= (dict.fromkeys(proof.safe, Highlight.SAFE) | dict.fromkeys(proof.mines, Highlight.MINE)).items()
    )


def test_the_figures_in_the_lesson_on_guessing_are_true():
    example = examples()["Guessing"]
    possible = layouts(example.position)
    drill = Drill(example, example.diagram())
    drill.move((0, 1), as_mine=False)
    assert drill.right, "the square that the lesson takes is the best"
    counts = [sum(square in layout for layout in possible) for square in [(1, 0), (1, 1), (4, 0), (0, 2), (0, 1)]]
    assert (len(possible), counts) == (45, [21, 21, 6, 6, 3])


def test_a_drill_on_the_fifty_fifty_has_other_squares_that_are_wrong():
    example = examples()["50/50"]
    for diagram in (example.diagram(), drills.fresh_diagram(example, Random(1))):
        verdicts = []
        for square in (square for square, sign in diagram.items() if sign in "#*"):
            drill = Drill(example, diagram)
            drill.move(square, as_mine=False)
            verdicts.append(drill.right)
        assert (drill.prover.moves(), sum(verdicts) % 2, set(verdicts)) == (set(), 0, {False, True})


@pytest.mark.parametrize("name", PROVED)
def test_drills_are_fresh_hold_the_pattern_and_are_solved_by_it(name):
    example, seen = examples()[name], set()
    for seed in range(6):
        diagram = drills.fresh_diagram(example, Random(seed))
        seen.add(tuple(sorted(diagram.items())))
        drill = Drill(example, diagram)
        found = drill.pattern_proofs
        assert max(grid_of(diagram)) <= drills.LARGEST_SIDE
        for proof in found if name in drills.PIECEMEAL_PATTERNS else found[:1]:
            for square in sorted(proof.squares):
                drill.move(square, as_mine=square in proof.mines)
        assert drill.right
        assert set(drill.game.field.opened) == set(drill.position.numbers), "no new number gives the rest away"
    assert len(seen) >= 5


def test_near_misses_are_mixed_in_and_saying_nothing_is_right_only_there():
    outcomes = []
    for seed in range(30):
        drill = drill_for(examples()["1-2C"], Random(seed))
        drill.declare_nothing()
        assert drill.right == (not drill.prover.moves())
        outcomes.append(drill.right)
    assert 3 <= sum(outcomes) <= 14


@pytest.mark.parametrize("name", ["1-1", "H1", "Combinations"])
@pytest.mark.parametrize("as_mine", [False, True])
def test_a_guess_is_wrong_even_if_lucky_and_is_shown_a_layout_that_defeats_it(name, as_mine):
    example = examples()[name]
    diagram = drills.fresh_diagram(example, Random(1))
    position = drills.position_for(example, diagram)
    for square in position.covered - position.marks - Prover(position, work_out_odds(position)).moves():
        drill = Drill(example, diagram)
        drill.move(square, as_mine=as_mine)
        ((_, shown),) = drill.pages
        layout = position.marks | {at for at, look in shown.items() if look is not Highlight.SAFE}
        assert (drill.right, square in layout) == (False, not as_mine)
        assert all(len(layout & clue.squares) == clue.number for clue in position.clues())
        assert position.mines in (None, len(layout))


@pytest.mark.parametrize(("mines", "as_mine", "left"), [(3, False, "three"), (5, True, "four")])
def test_a_drill_on_counting_goes_on_saying_how_many_mines_are_left(mines, as_mine, left):
    example = examples()["Mine counting"]._replace(position=position_in("1###2 #####", mines))
    drill = Drill(example, example.diagram())
    drill.move((2, 0), as_mine=as_mine)
    assert drill.pages[0].text == f"There are {left} mines left.\n\nRight. The pattern proves more."


def test_a_move_against_a_proof_is_shown_the_proof():
    drill = Drill(example := examples()["1-1"], example.diagram())
    drill.move((2, 0), as_mine=True)
    assert (drill.right, [page.text[:10] for page in drill.pages]) == (
        False,
        ["No, that s", "This 1 has", "This 1 nee"],
    )


def test_a_guess_is_judged_by_what_it_wins_and_not_by_how_safe_it_is():
    position = position_in("#11# #### 1###", 3)
    diagram = examples()["Guessing"]._replace(position=position).diagram()
    for square, right, words in [((0, 0), True, "wins 7 of the 9"), ((1, 1), False, "wins 6 of the 9")]:
        drill = Drill(examples()["Guessing"], diagram)
        drill.move(square, as_mine=False)
        assert (drill.right, words in drill.pages[0].text) == (right, True)


def test_a_missed_pattern_comes_back_sooner_than_one_that_was_right():
    patterns, progress, order = ["H1", "H2", "H3"], Progress(), []
    for _ in range(12):
        order.append(progress.next_pattern(patterns))
        progress = progress.after(order[-1], right=order[-1] != "H2")
    assert order[:4] == ["H1", "H2", "H3", "H2"]
    assert order.count("H2") > order.count("H1")


def test_a_pattern_of_an_earlier_lesson_is_mixed_in_when_it_is_due():
    progress, order = Progress().after("1-1", right=False), []
    for _ in range(6):
        order.append(progress.next_pattern(["H1"], earlier=["B1", "1-1"]))
        progress = progress.after(order[-1], right=True)
    assert set(order) == {"H1", "1-1"}


def test_what_the_course_teaches_clears_no_guess_expert_and_nearly_all_of_ordinary_expert():
    assert all(map(pupil_clears, range(8)))
    by_pupil, by_solver = map(sum, zip(*map(pupils_share, range(8)), strict=True))
    assert by_pupil / (by_pupil + by_solver) >= 0.99


def test_a_near_miss_neither_adds_to_a_streak_nor_ends_it():
    progress = Progress().after("1-1", right=True)
    progress = progress.after("1-1", right=True, near_miss=True)
    assert progress.skill("1-1").right == 2
    assert not progress.skill("1-1").is_known
    progress = progress.after("1-1", right=True)
    assert progress.skill("1-1").is_known
