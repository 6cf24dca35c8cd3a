"""The package, installed where the checkout cannot be seen."""

import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.desktop import ROOT, as_shown, lacking, need_programs
from tests.fonts.builders import lha, zipped

pytestmark = pytest.mark.window


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(folder):
    """Build a wheel in the folder, and return its path."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    need_programs("git")
    if not (ROOT / ".git").exists():
        lacking("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def install(source, folder):
    """Install the package in a new environment, and return the folder of its commands.

    The environment borrows the libraries of the running Python, so that no network is needed.
    """
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed", "--no-cache-dir"]
    run(folder / "bin" / "python", "-m", "pip", "install", *options, source)
    return folder / "bin"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_commands_work(source, desktop, minefield, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    screen = desktop()
    del screen.environment["PYTHONPATH"]
    commands = install(source(tmp_path / "dist"), tmp_path / "venv")
    where = "from retro_minefield.files.bundled import DATA; print(DATA)"
    data = Path(run(commands / "python", "-c", where, cwd=tmp_path).strip())
    assert data.is_relative_to(tmp_path)
    assert files_in(data) == files_in(ROOT / "data")

    # The same game without a window gives the expected picture. The window shows each of its rows twice.
    twin = minefield(seed=1)
    twin.click((5, 5))
    screen.start("--seed", 1, command=[commands / "retro-minefield"])
    screen.click(twin.point.x, 2 * twin.point.y)
    x, y, right, bottom = twin.field.box.edges
    screen.wait_for_picture(as_shown(twin), (x, 2 * y, right, 2 * bottom))

    run(commands / "minerva", "-lS", "--screenshot", "minerva.png", cwd=tmp_path)
    assert (tmp_path / "minerva.png").exists()
    run(commands / "retro-minefield", "convert-font", data / "fonts" / "Minefield.font", "-o", tmp_path)
    assert (tmp_path / "Minefield-11.png").exists()
    run(commands / "retro-minefield", "convert-picture", data / "pics" / "Minefield.pic", "-o", tmp_path / "a.png")
    pack = lha if find_spec("pylhasa") else zipped
    (tmp_path / "old").write_bytes(pack({"Fonts/Minefield/11": (data / "fonts" / "System" / "8").read_bytes()}))
    options = ["--tutorial", "--original", "old", "--system-font", "Minefield-11.fnt", "--screenshot", "b.png"]
    run(commands / "retro-minefield", *options, cwd=tmp_path)
    assert (tmp_path / "a.png").exists()
    assert (tmp_path / "b.png").exists()
