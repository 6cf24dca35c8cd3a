import pytest
from hypothesis import HealthCheck, settings

from tests.desktop import Desktop, need_programs
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--redraw", action="store_true", help="write the golden pictures instead of checking them")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RETRO_MINEFIELD_HOME", str(folder))
    return folder


@pytest.fixture
def minefield(home):
    return lambda *arguments, **options: MinefieldDriver(home, *arguments, **options)


@pytest.fixture
def minerva(home):
    return lambda *arguments, **options: MinervaDriver(home, *arguments, **options)


@pytest.fixture
def desktop(tmp_path):
    """Opens virtual displays, and closes them and their programs after the test."""
    need_programs("Xvfb", "xdotool")
    opened = []

    def open_desktop(*arguments, **options):
        opened.append(Desktop(tmp_path, *arguments, **options))
        return opened[-1]

    yield open_desktop
    for one in opened:
        one.close()
