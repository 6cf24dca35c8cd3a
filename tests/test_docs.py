"""The docs' commands run, and their links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.desktop import ROOT, need_programs
from tests.pages import PAGES

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
GAME = re.compile(r"^(minerva|retro-minefield(?= -|$)).*", re.MULTILINE)


@each_page
def test_commands(page, tmp_path):
    """A command that would open a window writes a screenshot instead."""
    need_programs("sh", "make")
    for folder in ("data", "tools"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    scripts = Path(sys.executable).parent
    environment = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    text = page.read_text()
    for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL):
        if not shutil.which("minerva", path=scripts):
            pytest.skip("needs the package installed, as `make test` does")
        script = GAME.sub(r"\g<0> --screenshot shot.png", block)
        result = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, check=False)
        assert result.returncode == 0, result.stderr
    for command in re.findall(r"(?:`|^    )(make [^`\n]*)", text, re.MULTILINE):
        planned = subprocess.run(f"{command} --dry-run", shell=True, cwd=ROOT, capture_output=True, check=False)
        assert planned.returncode == 0, planned.stderr


@each_page
def test_links(page):
    for link in re.findall(r"\]\(([^)]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], link


def test_the_architecture_page_lists_every_folder_of_the_package():
    listed = re.findall(r"^\| \d+ \| `(\w+)/`", (ROOT / "docs" / "architecture.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(path.parent.name for path in (ROOT / "retro_minefield").glob("*/__init__.py"))
