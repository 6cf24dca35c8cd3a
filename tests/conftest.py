"""The fixtures and options that all tests share. They keep tests repeatable, and away from the player's files."""

import random
import sys
from contextlib import ExitStack, closing
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from tests.desktop import ROOT, Desktop, lacking, need_programs
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver
from tools.display import virtual_display

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class MissingPeer:
    """Stands in for a package that gives independent answers. A test is skipped at the point where it uses one."""

    def __init__(self, package):
        self._package = package

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        lacking(f"needs {self._package}")


# ms_toollib does not load under Wine, and monobit cannot be installed on every Python without a C compiler.
for peer in ("monobit", "ms_toollib"):
    if not find_spec(peer):
        sys.modules[peer] = MissingPeer(peer)


def pytest_addoption(parser):
    parser.addoption("--redraw", action="store_true", help="write the golden pictures instead of checking them")
    parser.addoption("--model-seeds", type=int, help="play two windows against the model from this many seeds")


def pytest_runtest_setup(item):
    if item.get_closest_marker("lha") and not find_spec("pylhasa"):
        lacking("needs pylhasa")


@pytest.fixture(scope="session", autouse=True)
def deprecations_fail_subprocesses():
    """Makes deprecation warnings errors in the modules that run mostly in subprocesses, beyond pytest's filters.

    PYTHONWARNINGS takes no patterns, and a filter for every module of the package would slow each start down.
    """
    filters = [
        f"error::{category}:retro_minefield.{folder}.{path.stem}"
        for folder in ("commands", "host")
        for path in sorted((ROOT / "retro_minefield" / folder).glob("*.py"))
        for category in ("DeprecationWarning", "PendingDeprecationWarning")
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONWARNINGS", ",".join(filters), prepend=",")
        yield


@pytest.fixture(autouse=True)
def same_chances():
    """Seeds the generator that the drivers deal from, so a test that names no seed always gets the same fields."""
    random.seed(1993)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A temporary player's folder, because no test may touch the real player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RETRO_MINEFIELD_HOME", str(folder))
    yield folder
    # A command turns an unexpected exception into a report and one line. No test may overlook that.
    for report in folder.glob("crashes/crash-*.txt"):
        pytest.fail(report.read_text())


@pytest.fixture
def minefield(home):
    """A function that starts Minefield without a window, and returns its driver."""
    return lambda *arguments, **options: MinefieldDriver(home, *arguments, **options)


@pytest.fixture
def minerva(home):
    """A function that starts Minerva without a window, and returns its driver."""
    return lambda *arguments, **options: MinervaDriver(home, *arguments, **options)


@pytest.fixture
def desktop(tmp_path):
    """Opens virtual displays, and closes them and their programs after the test."""
    need_programs("Xvfb", "xdotool")
    with ExitStack() as stack:

        def open_desktop(size="800x600"):
            display = stack.enter_context(virtual_display(size))
            return stack.enter_context(closing(Desktop(tmp_path, display)))

        yield open_desktop


@pytest.fixture(params=["minefield", "minerva"])
def either(request):
    """Runs the test twice: once as the `minefield` fixture, and once as the `minerva` fixture."""
    return request.getfixturevalue(request.param)
