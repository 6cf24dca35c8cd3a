"""Saving when things go wrong: a full disk, a read-only folder, a damaged file, a second window or an odd name."""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.minerva.scores import Scores
from retro_minefield.screen.text import PRINTABLE
from retro_minefield.storage.document import Document
from retro_minefield.storage.folder import SaveError
from tests.layout import assert_tidy
from tests.minerva.driver import MinervaDriver
from tests.storage.full_disk import no_room_beyond
from tests.storage.scores import top_ten_names

NOBODY = 65534
"""The id of the user who has no rights."""
LONGEST_NAME = 24


def save_with_name(path, name):
    """Save a score file whose last player has this name, and return its document."""
    document = Document(path, Scores(), pytest.fail)
    document.edit(lambda scores: replace(scores, last_name=name))
    document.save()
    return document


def test_a_full_disk_leaves_the_old_file_and_the_change_is_saved_later(home):
    document = save_with_name(home / "scores", "old")
    document.edit(lambda scores: replace(scores, last_name="new"))
    with no_room_beyond(20), pytest.raises(SaveError, match="Cannot write"):
        document.save()
    assert Document(home / "scores", Scores(), pytest.fail).value.last_name == "old"
    assert not list(home.glob("*.tmp"))
    document.save()
    assert Document(home / "scores", Scores(), pytest.fail).value.last_name == "new"


@pytest.mark.skipif(sys.platform == "win32", reason="has no such permissions")
def test_a_read_only_folder_is_read_and_saving_says_why_it_cannot():
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "scores")
        user = os.geteuid()
        save_with_name(path, "old")
        path.parent.chmod(0o555)
        os.seteuid(user or NOBODY)  # Permissions do not stop root.
        try:
            with pytest.raises(SaveError, match="permission denied"):
                save_with_name(path, "new")
            assert Document(path, Scores(), pytest.fail).value.last_name == "old"
        finally:
            os.seteuid(user)


def test_a_window_that_holds_the_lock_for_ever_does_not_hang_another(home):
    home.mkdir()
    with FileLock(home / ".lock"), pytest.raises(SaveError, match="another window"):
        save_with_name(home / "scores", "new")


def test_a_file_damaged_during_play_is_kept_aside_and_the_scores_survive(minerva, home):
    play = minerva()
    play.set_record("Aino", 5)
    (home / "minerva.hof").write_text("oops")
    play.set_record("Eino", 6)
    assert top_ten_names(minerva()) == ["Aino", "Eino"]
    assert (home / "minerva.hof.kept-1").read_text() == "oops"


def test_two_minerva_windows_keep_each_others_records_and_settings(minerva):
    first = minerva()
    second = minerva()
    first.set_record("One", 6)
    second.set_record("Other", 5)
    first.key("m")
    second.key("h")
    app = minerva().app
    assert [entry.name for entry in app.files.scores.value.entries] == ["Other", "One"]
    assert app.settings.size == first.app.settings.size
    assert app.settings.level == second.app.settings.level


@given(st.text(st.sampled_from(PRINTABLE) | st.characters(), max_size=30))
def test_any_name_is_stored_as_the_box_showed_it_and_breaks_no_table(tmp_path_factory, typed):
    home = tmp_path_factory.mktemp("home")
    play = MinervaDriver(home, "..*. .... *... ....", scored=True)
    play.win()
    play.type(typed)
    printable = "".join(filter(str.isprintable, typed))
    allowed = printable.lstrip(" ")[:LONGEST_NAME].strip()
    play.key("return")
    assert_tidy(play.top, play.app.display_size)
    assert top_ten_names(MinervaDriver(home))[0] == (allowed or "Jouni Miettunen")


def test_scores_survive_a_damaged_file_and_a_full_disk_together(minerva, home):
    play = minerva()
    play.set_record("Aino", 5)
    (home / "minerva.hof").write_text("oops")
    with no_room_beyond(20):
        play.key("n")
        play.win(400)
        play.type("Eino")
        play.key("return")
    play.desktop.dismiss_dialogs()
    play.set_record("Onni", 7)
    assert top_ten_names(minerva()) == ["Eino", "Aino", "Onni"]


@pytest.mark.parametrize("name", ["a\0b", "\ud800"], ids=["null", "surrogate"])
def test_an_impossible_font_name_in_the_prefs_does_not_stop_the_game(minefield, name):
    if name == "\ud800" and os.name == "nt":
        pytest.skip("Windows allows half of a surrogate pair in a file name")
    assert "not a possible file name" in minefield(system_font=name).words
