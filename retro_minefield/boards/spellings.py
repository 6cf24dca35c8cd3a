"""The many ways in which people spell the squares of a minefield in text, and the markup that they put around them.

Text is pasted from chat programs, forums and spreadsheets. `remove_markup` leaves a single character for each square,
and `to_signs` then replaces that character with the square's sign: the one spelling that the other modules use.
"""

import re

from retro_minefield.boards.grids import BLACK, BLANK, BLUE, COVERED, MARKED, MINE, WHITE
from retro_minefield.files.text import BYTE_ORDER_MARK, DOS_END_OF_FILE

_MAX_MARKED_UP_LENGTH = 2**20
"""The longest line that is searched for markup."""

_SPELLINGS_OF_SIGN = {
    COVERED: "#?Hh",
    MARKED: "XxFf🚩",
    MINE: "*Mm💣💥",
    BLANK: ".-",
    WHITE: "⬜",
    BLACK: "⬛",
    BLUE: "🟦",
}
_TO_SIGNS = str.maketrans({spelling: sign for sign, spellings in _SPELLINGS_OF_SIGN.items() for spelling in spellings})
_ALL_SPELLINGS = "".join(_SPELLINGS_OF_SIGN.values())

STRAY = re.compile(f"[^{re.escape(_ALL_SPELLINGS)}0-8 \t|,;]")
"""A character that has no place in a row, because it is neither a square nor a separator between squares."""

_EMOJI_CODES = {
    "zero": "0",
    "one": "1",
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
    "bomb": "*",
    "boom": "*",
    "triangular_flag_on_post": "X",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
}
"""The names that chat programs write between colons in place of an emoji, as in `:bomb:`."""
_EMOJI_CODE = re.compile(f":({'|'.join(_EMOJI_CODES)}):", re.IGNORECASE)

_SIMPLIFY_CHARACTERS = str.maketrans(
    {
        # These two follow a digit to make it an emoji.
        "\N{VARIATION SELECTOR-16}": "",
        "\N{COMBINING ENCLOSING KEYCAP}": "",
        # These quote or escape a square.
        "`": "",
        '"': "",
        "\\": "",
        # These are put in by word processors, web pages and programs that draw tables.
        "\N{ZERO WIDTH SPACE}": "",
        "\N{HORIZONTAL ELLIPSIS}": "...",
        "\N{NO-BREAK SPACE}": " ",
        "\N{BOX DRAWINGS LIGHT VERTICAL}": "|",
    }
)

_FENCE_OR_QUOTE = re.compile(
    r"""
    ^\s*(
        ```(?![0-8hxfm]+\s*$)\w*\s*$  # A Markdown code fence and its language, unless that word is a row of squares.
      | (>(?!!)[ ]?)+                 # The marks of a quotation. With an exclamation mark, > starts a spoiler.
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REDDIT_SPOILER = re.compile(">!(.)!<")
_DISCORD_SPOILER = re.compile(r"\|\| ?([^| ]) ?\|\|")


def remove_markup(line: str) -> str:
    """Return a line without its code fences, quotation marks, emoji codes and spoiler tags.

    >>> remove_markup("> ||:one:||||:bomb:||")
    '1*'
    """
    if len(line) > _MAX_MARKED_UP_LENGTH:
        return line
    line = line.strip(DOS_END_OF_FILE + BYTE_ORDER_MARK)
    line = _FENCE_OR_QUOTE.sub("", line)
    line = _EMOJI_CODE.sub(lambda code: _EMOJI_CODES[code[1].lower()], line)
    line = line.translate(_SIMPLIFY_CHARACTERS)
    line = _REDDIT_SPOILER.sub(r"\1", line)
    # If any bar is left over, the double bars were not spoilers but the empty cells of a table.
    without_spoilers = _DISCORD_SPOILER.sub(r"\1", line)
    return line if "|" in without_spoilers else without_spoilers


def to_signs(squares: str) -> str:
    """Replace each spelling of a square with its sign. Digits and spaces stay as they are.

    >>> to_signs("?F-1")
    '#X.1'
    """
    return squares.translate(_TO_SIGNS)
