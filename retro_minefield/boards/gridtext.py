"""Reads a minefield from text as people pass it round: in chat, on forums, or out of a spreadsheet or a program.

Reading takes two steps:

1. `surroundings` takes off all that is not a square, and leaves a rectangle of symbols.
2. `gridreadings` chooses, from the table in `alphabets`, what those symbols stand for.

Where the result rests on a guess, it carries a remark that tells the user so.
"""

from retro_minefield.boards.gridfaults import Kind
from retro_minefield.boards.gridlines import content_lines
from retro_minefield.boards.gridreadings import choose_reading
from retro_minefield.boards.grids import TextGrid
from retro_minefield.boards.minefile import read_mine_file
from retro_minefield.boards.surroundings import cut_out_squares
from retro_minefield.files.errors import FormatError


def read_grid(text: str, wanted: Kind | None = None) -> TextGrid:
    r"""Return the signs of the squares in a text, or raise `FormatError` if it does not hold one clear field.

    `wanted` is the kind of field that the user asked for. It settles a text that could be a board or a position.

    >>> grid = read_grid("Help, 2 mines\n| ? | F |\n| 1 |   |")
    >>> grid.rows, grid.mines
    (['#X', '1.'], 2)
    """
    lines = content_lines(text)
    if not lines:
        raise FormatError("the file is empty")
    return read_mine_file(lines) or choose_reading(cut_out_squares(lines), wanted)
