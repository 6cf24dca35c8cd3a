"""Two windows on one folder keep the history, the score tables and the unfinished games as the model says."""

from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.records.twowindows.actions import TwoWindows

QUICK_RUNS = 12
STEPS_IN_A_RUN = 50


def test_two_windows_keep_true_records_whatever_the_player_does(request):
    """`make monkey` asks for many more runs. Only then is a failure worth the minutes that it takes to shorten it."""
    long_runs = request.config.getoption("--model-runs")
    phases = [Phase.generate, Phase.shrink] if long_runs else [Phase.generate]
    options = settings(max_examples=long_runs or QUICK_RUNS, stateful_step_count=STEPS_IN_A_RUN, phases=phases)
    run_state_machine_as_test(TwoWindows, settings=options)
