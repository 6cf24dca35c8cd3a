"""Exporting games and reading replays: our own `.replay` files, and the EVF, AVF and RMV files of other programs.

The package ms_toollib gives an independent reading of the EVF files that we write. `bbbv` is a board's 3BV.
"""

import gzip
import json
import struct
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.boards import recording
from retro_minefield.boards.board import read_board
from retro_minefield.field.measures import Measures, measures_of
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import Setup
from retro_minefield.files.errors import FormatError
from retro_minefield.minefield.levels import Level
from retro_minefield.records.exchange import export, load_replay
from retro_minefield.records.replayfile import read_replay, write_replay
from tests.driver import mines_in, play_at_random
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver
from tools.monkey.fuzz import SAMPLES, TINY_EVENTS, avf, fuzz_replays
from tools.monkey.rmvfiles import BYTES_AFTER_THE_EVENTS

FOREIGN_SAMPLES = [name for name in SAMPLES if name.startswith("tiny")]
TINY = "...*. ..... ..... *.*.*"
"""The board of the sample replays."""

AVF_MOVE = 1
AVF_RIGHT_PRESS = 9
AVF_SHIFT_CLICK = 11
AVF_RIGHT_RELEASE = 17

PEER_SCRIPT = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path)
    video.parse(), video.analyse()
    video.current_time = 1e9
    print(json.dumps([video.is_completed, video.bbbv, video.bbbv_solved, video.cl, video.rtime_ms]))
"""


class PeerReading(NamedTuple):
    """What ms_toollib finds in an EVF file."""

    won: bool
    bbbv: int
    solved: int
    clicks: int
    milliseconds: int


def read_with_peer(*paths):
    """Return ms_toollib's reading of each file. It runs in a subprocess, since it aborts on a file that it dislikes."""
    assert ms_toollib.EvfVideo  # This skips the test where the package is missing.
    result = subprocess.run([sys.executable, "-c", PEER_SCRIPT, *paths], capture_output=True, text=True, check=True)
    return [PeerReading(*json.loads(line)) for line in result.stdout.splitlines()]


@pytest.fixture
def load(tmp_path):
    """Return a function that loads bytes as a replay file with the given suffix."""

    def load_bytes(data, suffix):
        (tmp_path / f"game{suffix}").write_bytes(data)
        return load_replay(tmp_path / f"game{suffix}", "minerva")

    return load_bytes


@pytest.mark.parametrize("name", FOREIGN_SAMPLES)
def test_another_programs_replay_gives_its_game_and_its_measures(load, name):
    record = load(SAMPLES[name](), Path(name).suffix.upper())
    assert record.deal.mines == mines_in(TINY)
    assert record.game.won
    assert not record.scorable
    assert measures_of(record.game) == Measures(milliseconds=2000, clicks=6, bbbv=8, solved=8)


def test_question_marks_in_an_avf_are_ordinary_covered_squares(load):
    right_click = [(0, AVF_RIGHT_PRESS, 56, 56), (0, AVF_RIGHT_RELEASE, 56, 56)]
    marks = right_click * 2
    assert load(avf([*marks, *TINY_EVENTS], question_marks=True), ".avf").game.won


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_our_own_replay_holds_everything(home, seed):
    play = MinervaDriver(home, seed=seed, hazards=tuple(Hazard), two_flags=True, read_only=True)
    play_at_random(play, Random(seed))
    assert read_replay(write_replay(play.record)) == play.record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_unpacked_and_saved_by_an_editor_reads_the_same(encoding):
    packed = SAMPLES["ours.replay"]()
    text = "\n" + gzip.decompress(packed).decode().replace("\n", " \r\n") + "\x1a"
    assert read_replay(text.encode(encoding)) == read_replay(packed)


@pytest.mark.parametrize("count", [8, pytest.param(40, marks=pytest.mark.slow)])
def test_ms_toollib_agrees_with_every_evf_that_we_write(home, tmp_path, count):
    variants = [
        (MinefieldDriver, {"mouse": MouseStyle.CHORDS}),
        (MinefieldDriver, {"classic": Setup(9, 9, 10)}),
        (MinervaDriver, {"two_flags": True}),
        (MinervaDriver, {}),
    ]
    games = []
    paths = []
    for seed in range(count):
        driver_class, options = variants[seed % len(variants)]
        play = driver_class(home, seed=seed, read_only=True, **options)
        play_at_random(play, Random(seed))
        try:
            data = export(play.record, ".evf").data
        except FormatError:
            # The only game that may be refused has every safe square open and yet is not won.
            assert play.game.safe_squares_left == 0
            assert not play.game.won
            continue
        path = tmp_path / f"{seed}.evf"
        path.write_bytes(data)
        paths.append(path)
        games.append(play.game)
    assert len(games) > count * 7 // 8

    for game, path, peer in zip(games, paths, read_with_peer(*paths), strict=True):
        reloaded = load_replay(path, "minerva").game
        assert peer.won == game.won, path
        assert peer.bbbv == measures_of(game).bbbv, path
        assert reloaded.won == peer.won, path
        assert reloaded.clicks == peer.clicks, path
        assert reloaded.time == peer.milliseconds, path
        if peer.won:
            assert peer.solved == peer.bbbv


def test_a_classic_game_keeps_its_clicks_and_its_time_in_evf(minefield, tmp_path):
    play = minefield(seed=1, classic=Setup(9, 9, 10))
    for square in play.safe_squares():
        play.click(square)
        play.wait(300)
    (tmp_path / "a.evf").write_bytes(export(play.record, ".evf").data)
    (peer,) = read_with_peer(tmp_path / "a.evf")
    assert peer.clicks == play.game.clicks
    assert peer.milliseconds == play.game.time


def test_a_win_by_marks_gets_closing_clicks_and_says_so(minefield, tmp_path):
    play = minefield(TINY)
    play.win()
    data, remark = export(play.record, ".evf")
    (tmp_path / "a.evf").write_bytes(data)
    (peer,) = read_with_peer(tmp_path / "a.evf")
    assert peer.won
    assert peer.bbbv == 8
    assert peer.solved == 8
    assert "closing clicks" in remark


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("minerva", {"hazards": (Hazard.JUMPING_MINES,)}, "mines that jump"),
        ("minerva", {"hazards": (Hazard.ROCKS,)}, "rocks"),
        ("minerva", {"hazards": (Hazard.DETECTOR,)}, "detector"),
        ("minefield", {"level": Level.CUSTOM, "custom": Setup(256, 2, 99)}, "255 squares a side"),
        ("minefield", {"level": Level.CUSTOM, "custom": Setup(9, 9, 30, 5)}, "countdown"),
    ],
)
def test_what_evf_cannot_hold_is_refused_with_the_reason(request, game, options, cause):
    play = request.getfixturevalue(game)(seed=1, **options)
    square = (1, 1) if game == "minefield" else play.game.field.mines.nth(0)
    play.mark(square)
    play.wait(30_000)
    with pytest.raises(FormatError, match=cause):
        export(play.record, ".evf")


@pytest.mark.parametrize("suffix", [".txt", ".mbf"])
def test_a_board_is_exported_as_one_that_can_be_read(minefield, suffix):
    exported = export(minefield(TINY).record, suffix)
    assert read_board(exported.data).mines.digits == mines_in(TINY).digits()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_replay_that_is_cut_anywhere_is_refused(load, name):
    whole = SAMPLES[name]()
    needed = len(whole)
    # What follows the events of an AVF or an RMV file is not needed.
    if name.endswith(".avf"):
        needed = whole.index(b"cs=")
    if name.endswith(".rmv"):
        needed -= BYTES_AFTER_THE_EVENTS
    for length in range(needed):
        with pytest.raises(FormatError):
            load(whole[:length], Path(name).suffix)


def evf_with_mine_count(count):
    """Return the sample EVF file with another number of mines in its header."""
    mine_count_offset = 8
    data = bytearray(SAMPLES["tiny-v4.evf"]())
    struct.pack_into(">H", data, mine_count_offset, count)
    return bytes(data)


def edited(old, new):
    """Return the sample of our own format, unpacked, with the first `old` replaced by `new`."""
    text = gzip.decompress(SAMPLES["ours.replay"]()).decode()
    assert old in text
    return text.replace(old, new, 1).encode()


@pytest.mark.parametrize(
    ("make_data", "suffix", "cause"),
    [
        (lambda: edited("replay 2", "replay 3"), ".replay", "newer release"),
        (lambda: edited("end\n", ""), ".replay", "cut short"),
        (lambda: edited("end\n", "open 9999 0 0\nend\n"), ".replay", "already over"),
        (lambda: edited("open 0 0 0", "open 0 7 0"), ".replay", "outside the field"),
        (lambda: edited('"columns": 5', '"columns": 99999999999'), ".replay", "beyond the limits"),
        (lambda: edited('"rows": 4', '"rows": 9'), ".replay", "do not make a field"),
        (lambda: edited("end\n", "p 0 0 0\n" * 750_000 + "end\n"), ".replay", "750,000 lines"),
        (lambda: gzip.compress(b" " * 2**26, 1), ".replay", "32 MB"),
        (lambda: SAMPLES["tiny-v4.evf"](), ".bin", "suffix .evf"),
        (lambda: b"\5" + SAMPLES["tiny-v4.evf"]()[1:], ".evf", "version 5"),
        (lambda: evf_with_mine_count(11), ".evf", "recursive"),
        (lambda: avf([(0, AVF_SHIFT_CLICK, 8, 8)]), ".avf", "Shift"),
        (lambda: avf([(0, AVF_MOVE, 8, 8)]), ".avf", "no move"),
    ],
)
def test_a_bad_replay_is_refused_with_its_cause(load, make_data, suffix, cause):
    with pytest.raises(FormatError, match=cause):
        load(make_data(), suffix)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("fair", '"fair"', '"as_dealt"', "line 5.* dealt"),
        ("fair", "80846400", "80846402", "line 5.* do not fit"),
        ("fair", "80846400", "808464", "line 5.* do not make a field"),
        ("fair", "80846400", "8084640z", "line 5.* do not make a field"),
        ("fair", "open 200", "flag 200", "line 5.* do not fit"),
        ("fair", '"hazards": []', '"hazards": ["detector"]', "cannot be Fair"),
        ("fair", "[0, 0]", "[6, 0]", "its start"),
        ("fair", "[0, 0]", "[0]", "its start"),
        ("first-click", " mines c100040200", "", "line 4.* dealt"),
        ("first-click", "open 400 4 3", "open 400 99 3", "line 4"),
        ("first-click", "open 1000 2 1", "open 1000 2 1 mines c100040200", "line 6.* dealt"),
        ("first-click", '"medium"', '"as_dealt"', "cannot be laid at the first click"),
    ],
)
def test_a_replay_that_lays_mines_as_no_game_could_is_refused(name, old, new, cause):
    text = (Path(__file__).parents[1] / "storage" / "samples" / "replay-2" / f"{name}.replay").read_text()
    with pytest.raises(FormatError, match=cause):
        read_replay(text.replace(old, new).encode())


@pytest.mark.parametrize("name", FOREIGN_SAMPLES)
def test_too_many_events_are_refused(load, name, monkeypatch):
    monkeypatch.setattr(recording, "MOST_EVENTS", 10)
    with pytest.raises(FormatError, match="limit of 10 events"):
        load(SAMPLES[name](), Path(name).suffix)


@pytest.mark.parametrize("rounds", [200, pytest.param(2000, marks=pytest.mark.slow)])
def test_a_damaged_replay_is_refused_or_can_be_watched(tmp_path, rounds):
    assert 0 < fuzz_replays(tmp_path, rounds, seed=1) < rounds
