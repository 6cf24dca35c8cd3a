"""A row that shares its line with words is refused, and never dropped as a caption."""

import pytest

from retro_minefield.boards.board import read_board
from retro_minefield.files.errors import FormatError


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ann: ..*...\n......\n.*....", "line 1: 'ann' is a word"),
        ("[12:30] Bob: ..*...\n......\n.*....", "line 1"),
        ("..*...\n......\nann: .*....", "line 3: 'ann' is a word"),
        ("..*...\n......\n.*.... good luck", "line 3: 'good' is a word"),
    ],
)
def test_a_row_with_words_beside_it_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_board(text.encode())


@pytest.mark.parametrize("caption", ["ann: try this", "Game: 123456", "Level: Expert"])
def test_a_caption_with_a_colon_is_still_a_caption(caption):
    rows = "..*...\n......\n.*...."
    assert read_board(f"{caption}\n{rows}".encode()) == read_board(rows.encode())
