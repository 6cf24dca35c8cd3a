"""Tests of reading boards and positions in the many forms in which people pass them round.

A board shows where every mine is. A position is a field as its player sees it, with `#` for a covered square and `X`
for a marked square. MBF is a binary board format, and a Tatham ID is a game of Simon Tatham's Mines as one line.
"""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.boards.board import MineMap, read_board, write_board
from retro_minefield.boards.position import read_position
from retro_minefield.files.errors import FormatError

BOARD = MineMap(3, 2, b"100001")
"""Three columns and two rows, with mines in the upper left and lower right corners."""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text", ["*..\n..*", "*..\r\n..*\r\n\x1a", "*..\r..*\r", "\n\n*..  \n\n..*\t\n\n", "* . .\n. . *\n"]
)
def test_a_board_reads_the_same_however_it_was_saved(text, encoding):
    assert read_board(text.encode(encoding)).mines == BOARD


def test_an_mbf_file_is_read():
    width_and_height = [3, 2]
    mine_count = [0, 2]
    mine_squares = [0, 0, 2, 1]
    assert read_board(bytes(width_and_height + mine_count + mine_squares)).mines == BOARD


def test_an_mbf_whose_size_looks_like_text():
    # The width and height read as "*.", and the square of the only mine reads as a tab and a newline.
    mines = read_board(b"*.\x00\x01\t\n").mines
    assert mines.columns == ord("*")
    assert mines.rows == ord(".")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"*..\n.o.", "line 2: 'O' is not a square"),
        (b"\n*..\n..", "line 3: 2 squares, where the first row has 3"),
        (b"*.\n..\n\n.*\n..", "line 4: a second board"),
        (b"*21\n121", "line 1, square 2: a 2, but the count of mines around it is 1"),
        (b"##\n11", "a position with covered squares"),
        (b"9x9n10#12345", "open a square, and then copy the ID"),
        (b"9x9:r10,u,0123abc", "open a square, and then copy the ID"),
        (b"4x3:0,2,u8200", "needs 3 hexadecimal digits, not 4"),
        (b"4x3:0,2,u820\n4x3:0,2,u410", "2 Mines IDs; keep one"),
        (b"4x3:4,2,u820", "starts at x=4, y=2, outside"),
        (b"Seed: 9x9n10#12345", "open a square, and then copy the ID"),
        (b"Help me out\n5x2x1\nHHHHH\nthank you", "line 2 says 5x2, but 5x1 squares follow"),
        (b"3x2x1\nHHH", "line 1 says 3x2, but 3x1 squares follow"),
        (bytes([3, 2, 0, 1, 3, 0]), "x=3, y=0 lies outside"),
        (bytes([3, 2, 0, 2, 1, 1, 1, 1]), "listed twice"),
        (bytes([3, 2, 0, 2, 1, 1]), "neither a text board nor a whole MBF"),
    ],
)
def test_a_bad_board_names_the_place_and_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_board(data)


CASES = Path(__file__).with_name("cases")
POSITION_ROWS = ["#####", "##X##", "12321", "00000"]


@pytest.mark.parametrize("wrap", ["{}", "Beat this!\n```text\n{}\n```\nTook me 3 seconds.", "30 seconds or less:\n{}"])
@pytest.mark.parametrize("name", ["board-numbered.txt", "board-spoilers.txt", "board-tatham.txt", "board.txt"])
def test_a_board_as_people_pass_it_round(name, wrap):
    text = wrap.format((CASES / name).read_text("utf-8").strip())
    assert write_board(read_board(text.encode()).mines) == "*...\n..*.\n....\n"


@pytest.mark.parametrize(
    "text",
    [
        "💣⬜⬜\n⬜⬜💥",
        "X 2 1\n1 2 x",
        "||💣|| ||2️⃣|| 1️⃣\n1️⃣ ||2️⃣|| ||💣||",
        "|| :bomb: || || :two: || || :one: ||\n|| :one: || || :two: || || :bomb: ||",
        ">!*!<|>!2!<|>!1!<\n:-:|:-:|:-:\n>!1!<|>!2!<|>!*!<",
        "\\*..\n..\\*",
        "ID:3x2:1,0,u84",
        "*,,\n,,*",
        "+---+---+---+\n| * |   |   |\n+---+---+---+\n|   |   | * |\n+---+---+---+",
        "> *--\n> --*",
        "3x2x2\nMHH\n12F",
        "https://example.org/mines.html#3x2%3A1%2C0%2Cu84",
    ],
)
def test_every_spelling_of_a_board(text):
    assert read_board(text.encode()).mines == BOARD


def test_a_masked_tatham_id_is_its_unmasked_twin_and_says_where_to_start():
    masked = read_board(b"9x9:7,8,mc0d6254bc6da9d1f40490")
    assert masked == read_board(b"9x9:7,8,u24001100200082a008000")
    assert masked.mines.digits.count(b"1") == 10
    assert masked.remarks == ["it is meant to be started at row 9, column 8"]


def test_a_board_with_fewer_mines_than_its_caption_says_gets_a_remark():
    assert read_board(b"3 mines\n*..\n..*").remarks == ["it speaks of 3 mines, but shows 2"]
    assert read_board(b"2 mines\n*..\n..*").remarks == []


def test_one_row_boards_with_blank_lines_between_are_read_as_one_with_a_remark():
    board = read_board(b"*..\n\n..*\n")
    assert board.mines == BOARD
    assert "read as the rows of one field" in board.remarks[0]


@pytest.mark.parametrize(
    ("name", "mines"), [("wall-question-marks.txt", None), ("wall-emoji.txt", None), ("wall.mine", 4)]
)
def test_a_position_as_people_pass_it_round(name, mines):
    grid = read_position((CASES / name).read_bytes())
    assert grid.rows == POSITION_ROWS
    assert grid.mines == mines


@pytest.mark.parametrize("wrap", ["Help me out\n{}", "{}\nthanks", "Stuck\n```\n{}\n```\nAny ideas?"])
def test_a_mine_file_among_words_keeps_its_heading(wrap):
    text = wrap.format("5x4x4\nH?HHH\nHHFHH\n12321\n00000")
    grid = read_position(text.encode())
    assert grid.rows == POSITION_ROWS
    assert grid.mines == 4


@pytest.mark.parametrize(
    "text",
    [
        "Help!\n{}",
        "Stuck here\n-----\n{}",
        "Stuck here\n----------\n\n{}",
        "5x4x4\n{}",
        "Times 1:23,5,2\n{}",
        "```HHHHH\nHHFHH\n12321\n00000```",
        "Report,,,,\n,,,,\n?,?,?,?,?\n?,?,F,?,?\n1,2,3,2,1\n0,0,0,0,0\n,,,,",
        "?,?,?,?,?,\n?,?,F,?,?,\n1,2,3,2,1,\n0,0,0,0,0,",
        "?|?|?|?|?|\n?|?|F|?|?|\n1|2|3|2|1|\n0|0|0|0|0|",
        '"?","?","?","?","?"\n"?","?","F","?","?"\n1,2,3,2,1\n0,0,0,0,0',
        "┌─────┐\n│#####│\n│##X##│\n│12321│\n│.....│\n└─────┘",
    ],
)
def test_what_surrounds_a_position_neither_adds_squares_nor_takes_any(text):
    surrounded = text.format("\n".join(POSITION_ROWS))
    assert read_position(surrounded.encode()).rows == POSITION_ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#1  1#\n#1  1#", "#1001# #1001#"),
        ("# 1     1 #\n# 1     1 #", "#1001# #1001#"),
        ("|#1  1#|\n|#1  1#|", "#1001# #1001#"),
        ("| # # # |\n| 1 2 1 |\n|       |", "### 121 000"),
        ("| # 1 1 # |\n| # 1 1 # |", "#11# #11#"),
        (" 1#\n12#\n###", "01# 12# ###"),
        ("#1\n11\n  \n11\n#1", "#1 11 00 11 #1"),
        ("# 1 1 #\n# 1 1 #", "#11# #11#"),
        ("## ##\n11 11", "#### 1111"),
        ("  #1\n #1", "#1 #1"),
        ("#1.. ..1#", "#100001#"),
        ("1x2x1\n11211", "1X2X1 11211"),
        ("|H|1| |\n|-|-|-|", "#10 000"),
        ("| ? | 1 |\n|---|---|\n| ? | 1 |", "#1 #1"),
        ("⬜⬜\n1️⃣1️⃣\n0️⃣0️⃣", "## 11 00"),
    ],
)
def test_spaces_part_the_squares_or_are_blanks_as_the_text_shows(text, rows):
    assert read_position(text.encode()).rows == rows.split()


@pytest.mark.parametrize(
    ("caption", "mines"),
    [
        ("Expert, 99 mines", 99),
        ("Mines: 4", 4),
        ("5x4/4 help", 4),
        ("3 mines left", None),
        ("Any ideas?", None),
        ("Remaining mines: 3", None),
        ("Only 3 mines are left", None),
        ("I have flagged 1 mine", None),
        ("99 mines, 3 left", 99),
        ("Mines: 1,000", 1000),
    ],
)
def test_a_caption_may_give_the_count_of_mines(caption, mines):
    text = "\n".join([caption, *POSITION_ROWS])
    grid = read_position(text.encode())
    assert grid.rows == POSITION_ROWS
    assert grid.mines == mines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# #1\n####1", "the spaces cannot be blanks"),
        ("🟦🟦\n1️⃣1️⃣\n⬜⬜", "not clear which of the plain squares"),
        ("*1\n11", "a board that shows its mines"),
        ("####  <- this row\n1111", "line 1: 'this' is a word"),
        ("|    |", "no squares"),
        ("oo#\n111", "line 1: 'O' is not a square"),
        ("##\nwhat now\n11", "line 2: 'what' is a word"),
    ],
)
def test_an_ambiguous_position_names_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_position(text.encode())


@given(st.text("#X*.012 \n\n|,;?HF-:x`>⬜🟦💣u9+", max_size=40))
def test_any_text_is_read_as_a_rectangle_or_refused(text):
    with suppress(FormatError):
        rows = read_position(text.encode()).rows
        assert re.fullmatch(r"[0-8#X]+", "".join(rows))
        assert len({len(row) for row in rows}) == 1
    with suppress(FormatError):
        mines = read_board(text.encode()).mines
        assert len(mines.digits) == mines.columns * mines.rows > 0


@pytest.mark.parametrize("text", [b"...\n.*.\n---\n", b".,.,.,\n.,*,.,\n"])
def test_an_edge_that_might_be_squares_is_skipped_with_a_remark(text):
    board = read_board(text)
    assert board.mines.columns == 3
    assert board.mines.rows == 2
    assert board.remarks == ["dashes or commas at the edge are not read as squares"]
