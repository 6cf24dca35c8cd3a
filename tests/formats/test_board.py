import pytest

from retro_minefield.formats.board import MineMap, read_board
from retro_minefield.formats.files import FormatError

BOARD = MineMap(3, 2, b"100001")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text", ["*..\n..*", "*..\r\n..*\r\n\x1a", "*..\r..*\r", "\n\n*..  \n\n..*\t\n\n", "* . .\n. . *\n"]
)
def test_a_board_reads_the_same_however_it_was_saved(text, encoding):
    assert read_board(text.encode(encoding)) == BOARD


def test_mbf():
    assert read_board(bytes([3, 2, 0, 2, 0, 0, 2, 1])) == BOARD


def test_an_mbf_whose_size_looks_like_text():
    assert read_board(b"*.\x00\x01*\n".replace(b"*\n", b"\x09\x0a"))[:2] == (42, 46)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"*..\n.o.", "line 2: 'O' is not a square"),
        (b"\n*..\n..", "line 3: 2 squares, where the first row has 3"),
        (b"*.\n..\n\n.*\n..", "line 4: a second board"),
        (bytes([3, 2, 0, 1, 3, 0]), "x=3, y=0 lies outside"),
        (bytes([3, 2, 0, 2, 1, 1, 1, 1]), "listed twice"),
        (bytes([3, 2, 0, 2, 1, 1]), "neither a text board nor a whole MBF"),
    ],
)
def test_a_bad_board_names_the_place_and_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_board(data)
