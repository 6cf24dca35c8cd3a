"""Kills a process while it saves, and checks that every file is then whole.

The child process, which is this module run as a program, saves the scores, settings and palette of Minerva and the
preferences of Minefield over and over. What it saves depends on the number of the turn, so a file that mixes two
turns can be recognised.
"""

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
_COPIES_OF_EACH_SCORE = 10
"""This many copies fill a table of the ten best times."""
_PALETTE_COLOURS = 16
_VGA_LEVELS = 64


def _fail(message: str) -> None:
    raise AssertionError(message)


def _open_prefs(home: Path) -> Document[SavedPrefs]:
    """Open Minefield's preferences in such a way that any message about the file is a failure."""
    return Document(home / FILE_NAME, SavedPrefs(), _fail)


def _scores(turn: int) -> Scores:
    """Return full score tables in which every time, and the last name entered, is the number of the turn."""
    entries = tuple(TopTenEntry(size, level, turn, "A") for size in FieldSize for level in MinervaLevel)
    return Scores(entries * _COPIES_OF_EACH_SCORE, str(turn))


def _save_all(files: MinervaFiles, prefs: Document[SavedPrefs], turn: int) -> None:
    files.change_scores(lambda _: _scores(turn))
    files.change_settings({"sound": turn % 2 == 1})
    level = turn % _VGA_LEVELS
    grey = (level, level, level)
    files.save_palette((grey,) * _PALETTE_COLOURS)
    prefs.edit(lambda stored: replace(stored, last_name=str(turn)))
    prefs.save()


def save_until_killed(home: Path, events: int) -> None:
    """Save every file once, and then go on saving for that many operations on files."""
    files = MinervaFiles(PlayerFolder(home))
    prefs = _open_prefs(home)
    _save_all(files, prefs, 0)
    countdown = Countdown(events)
    countdown.start()
    for turn in count(1):
        _save_all(files, prefs, turn)
        countdown.count_event()


def _check_files_are_whole(home: Path) -> None:
    """Check that every file can be read without complaint, and holds what a single turn wrote."""
    folder = PlayerFolder(home, read_only=True)
    files = MinervaFiles(folder)
    assert not folder.notices.waiting
    scores = files.scores.value
    assert scores == _scores(turn=int(scores.last_name))
    assert len(set(files.palette_at_start)) == 1
    assert _open_prefs(home).value.last_name.isdigit()


def kill_during_saves(home: Path, times: int, seed: int) -> int:
    """Kill a saving process that many times, and check the files after each kill.

    Return how many kills fell between the opening of a new file and its renaming. Each leaves a temporary file.
    """
    rng = Random(seed)
    for _ in range(times):
        events = rng.randrange(_MOST_EVENTS)
        saver = subprocess.run([sys.executable, "-m", __name__, home, str(events)], cwd=_ROOT, check=False)
        assert saver.returncode == KILLED, "the saver ended before it was killed"
        _check_files_are_whole(home)
    return len(list(home.glob(".*.tmp")))


if __name__ == "__main__":
    save_until_killed(Path(sys.argv[1]), int(sys.argv[2]))
