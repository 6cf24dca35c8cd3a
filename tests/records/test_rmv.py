"""Reading Viennasweeper's RMV replays, and refusing MVF and RAWVF by name.

`test_exchange.py` has the tests that all the formats share.
"""

import json
import subprocess
import sys

import ms_toollib
import pytest

from retro_minefield.boards import recording
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.measures import measures_of
from retro_minefield.files.errors import FormatError
from retro_minefield.records.exchange import load_replay
from tools.monkey.rmvfiles import LEFT_DOWN, LEFT_UP, MOVE, RIGHT_DOWN, RIGHT_UP, TINY_EVENTS, rmv

each_version = pytest.mark.parametrize("version", [1, 2])
any_name = pytest.mark.parametrize("name", ["game.rmv", "game.evf", "game.avf", "game.replay", "game.mvf", "game"])

FIRST_CLICK = (0, LEFT_UP, 8, 8)
RAW_NEW_TIMESTAMP = bytes(5)
RAW_SMALL_MOVE = bytes([28, 1, 0])
RAW_PRESSED_SQUARE = bytes([9, 0, 0])
TINY_BOARD_HEAD = bytes([5, 4, 0, 4, 3, 0])
"""The columns, the rows, the number of mines and the first mine, as the sample files hold them."""

PEER_SCRIPT = """
import json, sys, ms_toollib
video = ms_toollib.RmvVideo(sys.argv[1])
video.parse(), video.analyse()
video.current_time = 1e9
print(json.dumps([video.is_completed, video.bbbv, video.cl, video.rtime_ms]))
"""


@pytest.fixture
def load(tmp_path):
    """Return a function that loads bytes as a replay file."""

    def load_bytes(data, name="game.rmv"):
        (tmp_path / name).write_bytes(data)
        return load_replay(tmp_path / name, "minerva")

    return load_bytes


@any_name
def test_an_rmv_is_known_by_its_content(load, name):
    assert load(rmv(version=1), name).game.won


@pytest.mark.parametrize("flags", [[], [(0, 3), (4, 3)]])
def test_ms_toollib_reads_the_same_game(load, tmp_path, flags):
    assert ms_toollib.RmvVideo  # This skips the test where the package is missing.
    game = load(rmv(version=1, flags=flags)).game
    command = [sys.executable, "-c", PEER_SCRIPT, tmp_path / "game.rmv"]
    peer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert peer == [game.won, measures_of(game).bbbv, game.clicks, game.time]


@each_version
def test_a_flag_from_before_the_start_stands_and_lets_a_chord_open(load, version):
    chord = [(100, LEFT_DOWN, 40, 24), (110, RIGHT_DOWN, 40, 24), (200, LEFT_UP, 40, 24)]
    record = load(rmv([FIRST_CLICK, *chord], version=version, flags=[(3, 0)]))
    assert record.entries == [
        Entry(0, Action.FLAG, (3, 0)),
        Entry(0, Action.OPEN, (0, 0)),
        Entry(200, Action.OPEN_AROUND, (2, 1)),
    ]


def test_a_first_press_that_was_recorded_is_not_added_again(load):
    with_press = rmv([(0, LEFT_DOWN, 8, 8), *TINY_EVENTS], version=2)
    assert load(with_press).entries == load(rmv(version=2)).entries


def test_larger_squares_give_the_same_moves(load):
    assert load(rmv(version=2, square_pixels=40)).entries == load(rmv(version=2)).entries


def test_a_click_left_of_the_field_opens_nothing(load):
    outside = [(100, LEFT_DOWN, -4, 56), (200, LEFT_UP, -4, 56)]
    record = load(rmv([FIRST_CLICK, *outside], version=1))
    assert [entry.action for entry in record.entries] == [Action.OPEN, Action.IDLE_CLICK]


@pytest.mark.parametrize(("question_marks", "doubts"), [(True, [(3, 0)]), (False, [])])
def test_a_second_right_click_makes_a_question_mark_only_if_they_are_on(load, question_marks, doubts):
    right_click = [(100, RIGHT_DOWN, 56, 8), (100, RIGHT_UP, 56, 8)]
    record = load(rmv([FIRST_CLICK, *right_click * 2], version=1, question_marks=question_marks))
    assert list(record.game.field.doubts) == doubts


@each_version
@pytest.mark.parametrize("name", ["Jörg".encode("latin-1"), "扫雷".encode("gbk"), b"\x81\xff" * 100, b"#1 :-)", b""])
def test_the_players_name_does_not_matter(load, version, name):
    assert load(rmv(version=version, name=name)).entries == load(rmv(version=version)).entries


def test_an_old_kind_of_event_is_passed_over_in_silence(load, caplog):
    assert load(rmv(version=1, raw_events=RAW_NEW_TIMESTAMP)).game.won
    assert not caplog.records


@pytest.mark.parametrize("raw_event", [RAW_NEW_TIMESTAMP, RAW_SMALL_MOVE, RAW_PRESSED_SQUARE])
def test_reading_stops_at_the_limit_for_every_kind_of_event(load, monkeypatch, raw_event):
    monkeypatch.setattr(recording, "MOST_EVENTS", 100)
    damage_that_is_never_reached = b"\xff"
    with pytest.raises(FormatError, match="limit of 100 events"):
        load(rmv(version=2, raw_events=raw_event * 100 + damage_that_is_never_reached))


@pytest.mark.parametrize("name", ["game.rmv", "game.replay"])
def test_a_file_past_the_limit_is_refused_whatever_its_suffix(load, name):
    with pytest.raises(FormatError, match="limit of 8 MB"):
        load(rmv(version=1) + bytes(recording.MAX_BYTES), name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (rmv(version=3), "version 3 of RMV"),
        (rmv(version=1)[:20], "cut short"),
        (rmv(version=1)[:200], "cut short"),
        (rmv(version=2, square_pixels=0), "squares of 0 pixels"),
        (rmv(version=2, flags=[(5, 0)]), "flag at x=5, y=0 lies outside"),
        (rmv(version=2, raw_events=b"\xff"), "an event that we do not know"),
        (rmv(version=2).replace(TINY_BOARD_HEAD, bytes([0, 4, 0, 4, 3, 0])), "field of 0x4"),
        (rmv(version=2).replace(TINY_BOARD_HEAD, bytes([5, 4, 0, 4, 9, 0])), "mine at x=9, y=0 lies outside"),
        (rmv([(0, MOVE, 8, 8)], version=2), "no move"),
        (b"Some words", "nor RMV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_rmv_is_refused_with_its_cause(load, data, cause):
    with pytest.raises(FormatError, match=cause):
        load(data)


@any_name
@pytest.mark.parametrize(
    ("data", "format_name"),
    [
        (b"\x11\x4d" + bytes(100), "an MVF"),
        (b"RawVF_Version: Rev5\nWidth: 8\n", "a RAWVF"),
        ("\r\nRAWVF_VERSION: Rev5\r\n".encode("utf-16"), "a RAWVF"),
        (("RawVF_Version: Rev5\nPlayer: " + "é" * 999).encode("utf-8-sig"), "a RAWVF"),
    ],
    ids=["mvf", "rawvf", "rawvf-utf-16", "rawvf-with-a-mark"],
)
def test_mvf_and_rawvf_are_refused_by_name_with_the_formats_that_are_read(load, name, data, format_name):
    with pytest.raises(FormatError, match=f"it is {format_name} replay.*; use a .replay, .evf, .avf or .rmv file"):
        load(data, name)


def test_an_old_mvf_without_a_signature_is_named_by_its_suffix(load):
    with pytest.raises(FormatError, match="an MVF replay"):
        load(bytes([8, 8, 0, 10]), "game.MVF")


def test_the_package_is_imported_only_for_an_rmv():
    script = "import sys, retro_minefield.commands.playing; sys.exit('sweeping_view' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
