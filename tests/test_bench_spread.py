"""How the benchmark merges several runs into one table."""

from tools.bench.report import Measurement
from tools.bench.spread import merged_row


def test_a_single_run_is_shown_as_it_is():
    run = Measurement("Start on 30x16", "317 ms", "bare 157 ms", "1.7 times", met=False)
    assert merged_row([run]) == "| Start on 30x16 | 317 ms | bare 157 ms | 1.7 times | **missed** |"


def test_a_figure_that_varies_is_shown_as_its_median_and_its_range():
    runs = [Measurement("Deal", f"{time} ms for 1,000", "", "2 s", met=True) for time in ("101", "1,200", "99.5")]
    assert merged_row(runs) == "| Deal | 101 (99.5 to 1,200) ms for 1,000 |  | 2 s | met |"


def test_a_target_that_only_some_runs_miss_counts_as_missed():
    runs = [Measurement("Deal", "1 s", met=met) for met in (True, False, True)]
    assert merged_row(runs).endswith("| **missed** in 1 of 3 runs |")


def test_texts_that_differ_in_their_words_are_all_shown():
    runs = [Measurement(work, "1 s") for work in ("A wall", "A lattice", "A wall")]
    assert merged_row(runs).startswith("| A wall / A lattice | 1 s |")
