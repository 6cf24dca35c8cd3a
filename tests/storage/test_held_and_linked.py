"""Files that another program holds, and files that are links or pipes."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Timer
from types import SimpleNamespace

import pytest

from retro_minefield.files import disk
from retro_minefield.files.disk import CLI_TIMEOUT, write_file
from retro_minefield.minerva.palette import DEFAULT
from retro_minefield.storage import document, savequeue

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and FIFOs")


@contextmanager
def held(path, *, may_read):
    """As on Windows, where it is real: an open file cannot be replaced, and unless it is shared cannot be read."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, int(may_read), 0, _winapi.OPEN_EXISTING, 0, 0)
        yield
        _winapi.CloseHandle(handle)
        return

    holding = True

    def refusing(method):
        def guarded(*arguments, **options):
            if holding and path in arguments:
                raise PermissionError(13, "Permission denied")
            return method(*arguments, **options)

        return guarded

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refusing(Path.replace))
        if not may_read:
            patch.setattr(Path, "open", refusing(Path.open))
        yield
        holding = False


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))


@contextmanager
def let_go_soon(hold):
    with ExitStack() as stack:
        stack.enter_context(hold)
        (timer := Timer(0.2, stack.close)).start()
        yield
        timer.join()


def names(play):
    return [entry.name for entry in play.app.files.scores.value.entries]


def test_scores_that_are_held_for_a_moment_at_the_start_are_waited_for(minerva, home, windows):
    minerva().set_record("Aino", 5)
    with let_go_soon(held(home / "minerva.hof", may_read=False)):
        assert names(minerva()) == ["Aino"]


def test_scores_that_stay_held_are_left_alone_and_added_to_later(minerva, home, windows, monkeypatch):
    monkeypatch.setattr(document, "CLI_TIMEOUT", 0)
    minerva().set_record("Aino", 5)
    with held(home / "minerva.hof", may_read=False):
        play = minerva()
        assert "left as it is" in play.words
        play.key("return")
    play.set_record("Eino", 6)
    assert names(minerva()) == ["Aino", "Eino"]
    assert not list(home.glob("*.kept-*"))


@pytest.mark.parametrize("may_read", [True, False])
def test_a_save_of_a_held_file_is_tried_again_without_a_word(minerva, home, windows, may_read):
    play = minerva()
    play.set_record("Aino", 5)
    with held(home / "minerva.hof", may_read=may_read):
        play.key("n")
        play.win(400)
        play.type("Eino")
        play.key("return")
    play.wait(1000)
    assert "Cannot write" not in play.words
    assert names(minerva()) == ["Eino", "Aino"]
    assert not [*home.glob("*.kept-*"), *home.glob(".*.tmp")]


def test_what_is_still_unsaved_at_the_end_is_named(minerva, home, windows, monkeypatch, capsys):
    monkeypatch.setattr(savequeue, "_LOCK_PATIENCE", 100)
    play = minerva()
    play.key("m")
    with held(home / "minerva.def", may_read=True):
        play.key("l")
        play.app.quit()
    assert "minerva.def: another program is holding it" in capsys.readouterr().err


def test_a_held_palette_is_not_taken_for_a_damaged_one(minerva, home, windows):
    play = minerva()
    play.app.files.save_palette(DEFAULT)
    with held(home / "minerva.pal", may_read=False):
        play.app.files.save_palette(DEFAULT[::-1])
    play.wait(1000)
    assert minerva().app.files.palette == DEFAULT[::-1]
    assert not list(home.glob("*.kept-*"))


def test_a_command_waits_for_its_output_file(tmp_path, windows):
    (path := tmp_path / "out").write_bytes(b"old")
    with let_go_soon(held(path, may_read=True)):
        write_file(path, b"new", CLI_TIMEOUT)
    assert path.read_bytes() == b"new"


@needs_links
@pytest.mark.parametrize("content", [None, '{"version": 1}', "damaged"])
def test_settings_in_a_dotfiles_folder_stay_linked(minerva, home, tmp_path, content):
    home.mkdir()
    (home / "minerva.def").symlink_to("../dotfile")
    if content:
        (tmp_path / "dotfile").write_text(content)
    play = minerva()
    play.desktop.dismiss_dialogs()
    play.key("l")
    assert (home / "minerva.def").is_symlink()
    assert "large" in (tmp_path / "dotfile").read_text()
    assert [path.read_text() for path in tmp_path.glob("dotfile.kept-*")] == ["damaged"] * (content == "damaged")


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
    (link := tmp_path / "link").symlink_to("link")
    with pytest.raises(OSError, match="symbolic links"):
        write_file(link, b"")
    assert link.is_symlink()


@pytest.mark.skipif(sys.platform == "win32", reason="has no such permissions")
def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "file").touch(0o600)
    write_file(path, b"new")
    assert path.stat().st_mode & 0o777 == 0o600
