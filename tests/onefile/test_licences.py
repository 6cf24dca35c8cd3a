"""How the build of the one-file program finds the licence of each file."""

import json
import sys
from pathlib import Path

import PIL
import pytest

from tests.desktop import ROOT, need_programs
from tools.app.licences import UnknownLicenceError, licences_text


def titles_in(text):
    return [line.strip() for line in text.split("\n\n")[1].splitlines()]


def test_our_own_licence_comes_first_and_each_package_is_listed_once():
    pillow = Path(PIL.__file__)
    text = licences_text([pillow, pillow.with_name("Image.py"), Path(json.__file__), ROOT / "data" / "manual.txt"])
    assert [title.split()[0].lower() for title in titles_in(text)] == ["retro", "pillow", "python"]
    assert (ROOT / "LICENSE").read_text().strip() in text
    assert "Secret Labs" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


@pytest.mark.skipif(sys.platform != "linux", reason="asks Debian's package manager")
def test_a_debian_file_brings_the_common_licences_that_its_copyright_file_only_points_to():
    need_programs("dpkg-query")
    text = licences_text([Path("/usr/bin/dpkg-query")])
    assert titles_in(text)[1].startswith("dpkg ")
    assert "TERMS AND CONDITIONS FOR COPYING, DISTRIBUTION AND MODIFICATION" in text


def test_a_file_that_no_package_owns_stops_the_build(tmp_path):
    with pytest.raises(UnknownLicenceError, match="libstray"):
        licences_text([tmp_path / "libstray.so"])
