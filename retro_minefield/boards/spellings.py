"""Reduces the spelling of each square in a line to a single character, its symbol.

Text is pasted from chat programs, forums, spreadsheets and source code. There a square may be wrapped in markup, or be
a whole word. What a symbol means is not decided here, but by an alphabet.
"""

import json
import re

from retro_minefield.files.text import BYTE_ORDER_MARK, DOS_END_OF_FILE

MAX_DRESSED_LENGTH = 2**20
"""The longest line that is searched for markup, and the longest text that is searched for arrays and labels."""

SEPARATORS = "|,;"

SPACE = " "
"""The symbol of a space that is known to be a square."""

# These symbols stand in for squares that are not written as one character.
EMPTY = "␣"
MINUS_ONE = "⊖"
MINUS_TWO = "⊜"
TRUE = "✓"
FALSE = "✗"
NULL = "∅"
SYMBOL_OF_WORD = {"-1": MINUS_ONE, "-2": MINUS_TWO, "true": TRUE, "false": FALSE, "none": NULL, "null": NULL}
_WORD_OF_SYMBOL = {symbol: word for word, symbol in SYMBOL_OF_WORD.items()}

_WORD = re.compile("|".join(SYMBOL_OF_WORD), re.IGNORECASE | re.ASCII)
_POINT_AFTER_DIGIT = re.compile(r"(?<![^-,;\t])(\d)\.0++(?![^,;\t])")
"""A whole number as a spreadsheet may write it in a cell: `1.0`."""
_SPREADSHEET_CELLS = re.compile(r"\S[,;\t]\S")
_CELL = re.compile(rf"[^\s{SEPARATORS}]+")
_LABEL = re.compile(r"\w{1,3}[:.)]?")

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
        "\\": "",
        # These are put in by word processors, web pages and programs that draw tables.
        "\N{ZERO WIDTH SPACE}": "",
        "\N{HORIZONTAL ELLIPSIS}": "...",
        "\N{NO-BREAK SPACE}": " ",
        "\N{BOX DRAWINGS LIGHT VERTICAL}": "|",
        "\N{BOX DRAWINGS HEAVY VERTICAL}": "|",
        "\N{BOX DRAWINGS DOUBLE VERTICAL}": "|",
    }
)

_PLAIN_LINE = re.compile(r"[-A-Za-z0-9*#?.,; \t]*+")
_FENCE_OR_QUOTE = re.compile(
    r"""
    ^\s*(
        ```(?![0-8hxfm]+\s*$)\w*\s*$  # A Markdown code fence and its language, unless that word is a row of squares.
      | (>(?!!)[ ]?)+                 # The marks of a quotation. With an exclamation mark, > starts a spoiler.
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})++")
_CODE_TAG = re.compile(r"\[/?code\]|</?(code|pre)>", re.IGNORECASE)
_BRACKETED_SQUARES = re.compile(r"\[ ?[^][] ?\](?: ?\[ ?[^][] ?\])++")  # [1][ ][#]
_BRACKETS_BETWEEN_SQUARES = re.compile(r"\] ?\[|[][]")
_REDDIT_SPOILER = re.compile(">!(.)!<")
_DISCORD_SPOILER = re.compile(r"\|\| ?([^| ]) ?\|\|")


def remove_markup(line: str) -> str:
    """Return a line without its code fences, marks of quoted mail, emoji codes, and the tags around each square.

    >>> remove_markup("> ||:one:||||:bomb:||")
    '1*'
    """
    if len(line) > MAX_DRESSED_LENGTH or _PLAIN_LINE.fullmatch(line):
        return line
    line = line.strip(DOS_END_OF_FILE + BYTE_ORDER_MARK)
    line = _FENCE_OR_QUOTE.sub("", line)
    line = _CODE_TAG.sub("", line)
    line = _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), line)
    line = _EMOJI_CODE.sub(lambda code: _EMOJI_CODES[code[1].lower()], line)
    line = line.translate(_SIMPLIFY_CHARACTERS)
    line = _REDDIT_SPOILER.sub(r"\1", line)
    line = _BRACKETED_SQUARES.sub(lambda squares: _BRACKETS_BETWEEN_SQUARES.sub("|", squares[0]), line)
    # If any bar is left over, the double bars were not spoilers but the empty cells of a table.
    without_spoilers = _DISCORD_SPOILER.sub(r"\1", line)
    return line if "|" in without_spoilers else without_spoilers


def shorten_words(line: str) -> str:
    """Replace words such as `true` and `-1` with their symbols, if the line has one square in each of its cells.

    In any other line, `-1` is a dash and a 1. The first and the last cell may be labels, which keep their columns.

    >>> shorten_words("1,-1,1"), shorten_words("--1# -1##")
    ('1, ⊖,1', '--1# -1##')
    """
    if _SPREADSHEET_CELLS.search(line):
        line = _POINT_AFTER_DIGIT.sub(r"\1", line)
    if not _WORD.search(line):
        return line
    cells = _CELL.findall(line)
    squares = cells[1:-1] + [cell for cell in (cells[0], cells[-1]) if not _LABEL.fullmatch(cell)]
    if len(cells) == 1 or not all(is_one_square(cell) for cell in squares):
        return line
    return _WORD.sub(lambda word: SYMBOL_OF_WORD[word[0].lower()].rjust(len(word[0])), line)


def cells_of(line: str) -> list[str]:
    """Return what stands between the separators of a line, inside its frame, without the spaces around it."""
    inside = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in re.split(f"[{SEPARATORS}]", inside)]


def is_one_square(cell: str) -> bool:
    """Return whether the content of a cell is empty, a single character, or a word that stands for a square."""
    return len(cell) <= 1 or cell.lower() in SYMBOL_OF_WORD


def without_quotes(text: str) -> str:
    """Return a line without the double quotes that a spreadsheet may put around each cell."""
    return text.replace('"', "")


def without_spaces(text: str) -> str:
    return "".join(text.split())


def describe_symbol(symbol: str) -> str:
    """Return a symbol as the user wrote it, for a message."""
    if symbol in (EMPTY, SPACE):
        return "an empty square"
    return repr(_WORD_OF_SYMBOL.get(symbol, symbol.upper()))
