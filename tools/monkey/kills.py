"""Kills a process while it saves, and checks that every file is then whole."""

import subprocess
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from retro_minefield.minefield.prefs import FILE_NAME, SavedPrefs
from retro_minefield.minerva.files import MinervaFiles
from retro_minefield.minerva.scores import Scores, TopTenEntry
from retro_minefield.minerva.settings import FieldSize, MinervaLevel
from retro_minefield.storage.document import Document
from retro_minefield.storage.playerfolder import PlayerFolder
from tools.monkey.dying import KILLED, Countdown

_ROOT = Path(__file__).resolve().parents[2]
_MOST_EVENTS = 100
"""This many operations on files are enough to save every file again."""


def _complain(message: str) -> None:
    raise AssertionError(message)


def _scores(turn: int) -> Scores:
    return Scores(
        tuple(TopTenEntry(size, level, turn, "A") for size in FieldSize for level in MinervaLevel) * 10, str(turn)
    )


def _save_all(files: MinervaFiles, profile: Document[SavedPrefs], turn: int) -> None:
    files.change_scores(lambda _: _scores(turn))
    files.change_settings({"sound": bool(turn % 2)})
    files.save_palette(((turn % 64,) * 3,) * 16)
    profile.edit(lambda stored: replace(stored, last_name=str(turn)))
    profile.save()


def save_until_killed(home: Path, events: int) -> None:
    """Saves every file once, and then goes on saving for that many operations on files."""
    files, profile = (
        MinervaFiles(PlayerFolder(home)),
        Document(home / FILE_NAME, SavedPrefs(), _complain),
    )
    _save_all(files, profile, 0)
    countdown = Countdown(events)
    countdown.start()
    for turn in count(1):
        _save_all(files, profile, turn)
        countdown.count_event()


def kill_during_saves(home: Path, times: int, seed: int) -> int:
    """Returns how many of the kills fell between the opening of a new file and its renaming."""
    rng = Random(seed)
    for _ in range(times):
        events = rng.randrange(_MOST_EVENTS)
        saver = subprocess.run([sys.executable, "-m", __name__, home, str(events)], cwd=_ROOT, check=False)
        assert saver.returncode == KILLED, "the saver ended before it was killed"
        folder = PlayerFolder(home, read_only=True)
        files = MinervaFiles(folder)
        assert not folder.notices.waiting
        assert files.scores.value == _scores(int(files.scores.value.last_name))
        assert len(set(files.palette_at_start)) == 1
        assert Document(home / FILE_NAME, SavedPrefs(), _complain).value.last_name.isdigit()
    return len(list(home.glob(".*.tmp")))


if __name__ == "__main__":
    save_until_killed(Path(sys.argv[1]), int(sys.argv[2]))
