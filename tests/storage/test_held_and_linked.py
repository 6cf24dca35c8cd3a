"""Saving files that another program holds open, and files that are symbolic links."""

import errno
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Timer
from types import SimpleNamespace

import pytest

from retro_minefield.files import disk
from retro_minefield.files.disk import CLI_TIMEOUT, write_file
from retro_minefield.minerva.palette import DEFAULT
from retro_minefield.storage import document, savequeue
from tests.storage.scores import top_ten_names


@contextmanager
def held(path, *, may_read):
    """Hold a file open as another program would on Windows: it cannot be replaced, and is read only if `may_read`.

    On Windows the file is really held. Elsewhere `Path` is patched to refuse it.
    """
    if sys.platform == "win32":
        import _winapi  # This module exists only on Windows.

        share_mode = 1 if may_read else 0  # 1 is FILE_SHARE_READ.
        handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, share_mode, 0, _winapi.OPEN_EXISTING, 0, 0)
        yield
        _winapi.CloseHandle(handle)
        return

    holding = True

    def refusing(method):
        def guarded(*arguments, **options):
            if holding and path in arguments:
                raise PermissionError(errno.EACCES, "Permission denied")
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
    """Make the code that reads and writes files retry as it does on Windows."""
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))


@contextmanager
def let_go_soon(hold):
    """Enter the context `hold`, and leave it from another thread a moment later."""
    with ExitStack() as stack:
        stack.enter_context(hold)
        timer = Timer(0.2, stack.close)
        timer.start()
        yield
        timer.join()


def test_scores_that_are_held_for_a_moment_at_the_start_are_waited_for(minerva, home, windows):
    minerva().set_record("Aino", 5)
    with let_go_soon(held(home / "minerva.hof", may_read=False)):
        assert top_ten_names(minerva()) == ["Aino"]


def test_scores_that_stay_held_are_left_alone_and_added_to_later(minerva, home, windows, monkeypatch):
    monkeypatch.setattr(document, "CLI_TIMEOUT", 0)
    minerva().set_record("Aino", 5)
    with held(home / "minerva.hof", may_read=False):
        play = minerva()
        assert "left as it is" in play.words
        play.key("return")
    play.set_record("Eino", 6)
    assert top_ten_names(minerva()) == ["Aino", "Eino"]
    assert not list(home.glob("*.kept-*"))


@pytest.mark.parametrize("may_read", [True, False])
def test_a_save_of_a_held_file_is_tried_again_without_a_message(minerva, home, windows, may_read):
    play = minerva()
    play.set_record("Aino", 5)
    with held(home / "minerva.hof", may_read=may_read):
        play.key("n")
        play.win(400)
        play.type("Eino")
        play.key("return")
    play.wait(1000)
    assert "Cannot write" not in play.words
    assert top_ten_names(minerva()) == ["Eino", "Aino"]
    assert not list(home.glob("*.kept-*"))
    assert not list(home.glob(".*.tmp"))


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
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with let_go_soon(held(path, may_read=True)):
        write_file(path, b"new", CLI_TIMEOUT)
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
@pytest.mark.parametrize(("content", "kept_aside"), [(None, []), ('{"version": 1}', []), ("damaged", ["damaged"])])
def test_settings_in_a_dotfiles_folder_stay_linked(minerva, home, tmp_path, content, kept_aside):
    home.mkdir()
    (home / "minerva.def").symlink_to("../dotfile")
    if content:
        (tmp_path / "dotfile").write_text(content)
    play = minerva()
    play.desktop.dismiss_dialogs()
    play.key("l")
    assert (home / "minerva.def").is_symlink()
    assert "large" in (tmp_path / "dotfile").read_text()
    assert [path.read_text() for path in tmp_path.glob("dotfile.kept-*")] == kept_aside
