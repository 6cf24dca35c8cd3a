"""`write_file` respects what is already at its path: a pipe, a symbolic link, or a file's permissions."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from retro_minefield.files.disk import write_file

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and FIFOs")


@needs_links
@pytest.mark.parametrize("name", ["pipe", "link"])
def test_a_pipe_is_written_into(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    with ThreadPoolExecutor() as pool:
        reading = pool.submit((tmp_path / "pipe").read_bytes)
        write_file(tmp_path / name, b"picture")
    assert reading.result() == b"picture"
    assert (tmp_path / "pipe").is_fifo()
    assert (tmp_path / "link").is_symlink()


@needs_links
def test_a_circle_of_links_is_an_error_and_stays(tmp_path):
    link = tmp_path / "link"
    link.symlink_to("link")
    with pytest.raises(OSError, match="symbolic links"):
        write_file(link, b"")
    assert link.is_symlink()


@pytest.mark.skipif(sys.platform == "win32", reason="has no such permissions")
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "file"
    path.touch(0o600)
    write_file(path, b"new")
    assert (path.stat().st_mode & 0o777) == 0o600
