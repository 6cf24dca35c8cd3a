"""Kills a process while it saves, and checks that every file is then whole."""

import subprocess
import sys
import time
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from retro_minefield.minefield.prefs import FILE_NAME, Profile
from retro_minefield.minerva.files import Files
from retro_minefield.minerva.scores import Entry, Scores
from retro_minefield.minerva.settings import FieldSize, Level
from retro_minefield.storage.clerk import Clerk
from retro_minefield.storage.document import Document

_ROOT = Path(__file__).resolve().parents[2]


def _complain(message: str) -> None:
    raise AssertionError(message)


def _scores(turn: int) -> Scores:
    return Scores(tuple(Entry(size, level, turn, "A") for size in FieldSize for level in Level) * 10, str(turn))


def _save_all(files: Files, profile: Document[Profile], turn: int) -> None:
    files.change_scores(lambda _: _scores(turn))
    files.change_settings({"sound": bool(turn % 2)})
    files.save_palette(((turn % 64,) * 3,) * 16)
    profile.edit(lambda stored: replace(stored, last_name=str(turn)))
    profile.save()


def save_for_ever(home: Path) -> None:
    files, profile = Files(home, Clerk(), read_only=False), Document(home / FILE_NAME, Profile(), _complain)
    for turn in count():
        _save_all(files, profile, turn)
        if not turn:
            print(flush=True)


def kill_during_saves(home: Path, times: int, seed: int) -> int:
    """Returns how many of the kills fell between the opening of a new file and its renaming."""
    rng = Random(seed)
    for _ in range(times):
        with subprocess.Popen([sys.executable, "-m", __name__, home], cwd=_ROOT, stdout=subprocess.PIPE) as saver:
            assert saver.stdout
            assert saver.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            saver.kill()
        files = Files(home, clerk := Clerk(), read_only=True)
        assert not clerk.messages
        assert files.scores.value == _scores(int(files.scores.value.last_name))
        assert len(set(files.palette_at_start)) == 1
        assert Document(home / FILE_NAME, Profile(), _complain).value.last_name.isdigit()
    return len(list(home.glob(".*.tmp")))


if __name__ == "__main__":
    save_for_ever(Path(sys.argv[1]))
