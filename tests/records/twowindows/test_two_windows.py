"""Two windows on one folder keep the history, the score tables and the unfinished games as the model says."""

from tests.records.twowindows.actions import TwoWindows, search_for_faults

QUICK_SEEDS = 1


def test_two_windows_keep_true_records_whatever_the_player_does(request):
    """`make monkey` asks for many more seeds. Only then is a failure worth the minutes that it takes to shorten it."""
    many_seeds = request.config.getoption("--model-seeds")
    search_for_faults(TwoWindows, seeds=many_seeds or QUICK_SEEDS, steps=50, shorten=bool(many_seeds))
