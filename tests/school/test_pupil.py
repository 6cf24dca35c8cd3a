"""How far the course takes a program that knows only its rules."""

from retro_minefield.field.luck import Grade
from tools.bench.course import pupil_clears, pupils_share
from tools.bench.pupil import CORE, Skill


def test_what_the_course_teaches_clears_no_guess_expert_and_nearly_all_of_ordinary_expert():
    seeds = range(8)
    assert all(pupil_clears(seed) for seed in seeds)
    total_by_pupil = 0
    total_by_solver = 0
    for seed in seeds:
        by_pupil, by_solver = pupils_share(seed)
        total_by_pupil += by_pupil
        total_by_solver += by_solver
    assert total_by_pupil / (total_by_pupil + total_by_solver) >= 0.99


def test_the_core_alone_clears_medium_expert_and_single_numbers_do_not():
    for seed in range(3):
        assert pupil_clears(seed, CORE, Grade.MEDIUM)
        assert not pupil_clears(seed, {Skill.ONE_NUMBER}, Grade.MEDIUM)
