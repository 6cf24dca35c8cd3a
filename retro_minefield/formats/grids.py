"""A rectangle of squares out of text as people pass it round, whether it turns out to be a board or a position.

Whatever the spelling, a square comes out as one sign: a digit, or one of those below.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from retro_minefield.formats.files import FormatError, numbered_lines
from retro_minefield.formats.plurals import amount

COVERED, MARKED, MINE, BLANK = "#", "X", "*", "."
PLAIN = "wbu"
"""White, black and blue squares, which may be covered or blank."""

_MOST_LINES, _LONGEST_CAPTION, _LONGEST_SPELT_OUT = 25_000, 1000, 2**20
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SHORT_CODES = {name: str(number) for number, name in enumerate(_NUMBERS)} | {
    "bomb": "*",
    "boom": "*",
    "triangular_flag_on_post": "X",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
}
_SHORT_CODE = re.compile(f":({'|'.join(_SHORT_CODES)}):", re.IGNORECASE)
_UNSEEN = dict.fromkeys(map(ord, "\ufe0f\u20e3\u200b`")) | {0x2026: "...", 0xA0: " "}
_SPELLINGS = {COVERED: "#?Hh", MARKED: "XxFf🚩", MINE: "*Mm💣💥", BLANK: ".-", "w": "⬜", "b": "⬛", "u": "🟦"}
_SIGNS = {ord(spelling): sign for sign, spellings in _SPELLINGS.items() for spelling in spellings}
_STRAY = re.compile(f"[^{re.escape(''.join(_SPELLINGS.values()))}0-8 \t|,;]")
_RULE = re.compile(r"\+[-+=]+\+|\|( *:?-{2,}:? *\|)+")
_SIZE = re.compile(r"(\d{1,9}) ?[xX×] ?(\d{1,9})(?:[xX/](\d{1,9}))?")  # noqa: RUF001
_COUNT = re.compile(
    r"(?<![\w,.])(\d{1,9}) mines?\b(?! (?:left|remain|to go))|\bmines ?[:=] ?(\d{1,9})\b(?! left)", re.IGNORECASE
)
_LEGEND = "use * for a mine, # for covered, X for marked, and . or 0 to 8 for open"


class Grid(NamedTuple):
    rows: list[str]
    lines: list[int]
    """Where each row stands in the text."""
    mines: int | None
    """If a caption or a heading gives their count."""
    remarks: list[str]
    """On how it was read, where that is not plain."""

    def place(self, x: int, y: int) -> str:
        return f"line {self.lines[y]}, square {x + 1}"

    def around(self, x: int, y: int) -> str:
        """The square and its neighbours."""
        return "".join(row[max(0, x - 1) : x + 2] for row in self.rows[max(0, y - 1) : y + 2])

    @property
    def shows_every_mine(self) -> bool:
        return sum(row.count(MINE) + row.count(MARKED) for row in self.rows) == self.mines

    def holds(self, signs: str) -> bool:
        return any(sign in row for row in self.rows for sign in signs)


def read_grid(text: str) -> Grid:
    r"""
    >>> read_grid("Help, 2 mines\n| ? | F |\n| 1 |   |")[:3]
    (['#X', '1.'], [2, 3], 2)
    """
    if text.count("\n") > _MOST_LINES:
        raise FormatError(f"too many rows; the limit is {_MOST_LINES:,} lines, blank ones included")
    whole = text.split("\n")
    lines = {number: _spelt_plainly(whole[number - 1]) for number, _ in numbered_lines(text)}
    lines = {number: line for number, line in lines.items() if line.strip() and not _RULE.fullmatch(line.strip())}
    if not lines:
        raise FormatError("the file is empty")
    if grid := _mine_file(lines):
        return grid
    captions = _take_captions(lines)
    rows = {number: _row(number, line) for number, line in lines.items()}
    counts = [int(match[1] or match[2]) for caption in captions for match in _COUNT.finditer(caption)]
    counts += [int(size[3]) for caption in captions if (size := _SIZE.search(caption)) and size[3]]
    mines = counts[0] if len(set(counts)) == 1 else None
    of_spaces = [line for line in whole[min(rows) : max(rows)] if line.isspace()]
    if spaced := _with_spaces_for_blanks(rows, has_rows_of_them=0 < len(of_spaces) < len(rows) - 1):
        return spaced._replace(mines=mines)
    rows = {number: "".join(row.split()) for number, row in rows.items()}
    remarks = _check_gaps(list(rows), whole)
    return _rectangle(Grid(list(rows.values()), list(rows), mines, remarks))


def _spelt_plainly(line: str) -> str:
    if len(line) > _LONGEST_SPELT_OUT:
        return line
    line = re.sub(r"^\s*(```\w*\s*$|(> ?)+)", "", line.strip("\x1a\ufeff"))
    line = _SHORT_CODE.sub(lambda match: _SHORT_CODES[match[1].lower()], line).translate(_UNSEEN)
    return re.sub(r"\|\|(.)\|\|", r"\1", line) if re.fullmatch(r"(\|\|[^| ]\|\||[^|])*", line) else line


def _mine_file(lines: dict[int, str]) -> Grid | None:
    """JSMinesweeper's: `COLUMNSxROWSxMINES`, and then the rows, in which `?` is a mine that has been shown."""
    (first, heading), *rest = ((number, line.strip()) for number, line in lines.items())
    size = _SIZE.fullmatch(heading)
    if not (size and size[3] and rest and all(re.fullmatch(r"[0-8A-Za-z?]+", line) for _, line in rest)):
        return None
    columns, rows, mines = map(int, size.groups())
    if (columns, rows) != (len(rest[0][1]), len(rest)):
        if len(heading) == len(rest[0][1]) and not any("H" in line.upper() for _, line in rest):
            return None  # A row such as 1X2X1.
        raise FormatError(f"line {first} says {columns}x{rows}, but {len(rest[0][1])}x{len(rest)} squares follow")
    signs = [re.sub("[^0-8F*]", COVERED, re.sub("[?M]", MINE, line.upper())).replace("F", MARKED) for _, line in rest]
    return _rectangle(Grid(signs, [number for number, _ in rest], mines, []))


def _take_captions(lines: dict[int, str]) -> list[str]:
    """Words above and below the rows. A line that may as well be a row with a slip in it stays, to be complained of."""
    numbers, captions = list(lines), []
    for end, inwards in ((0, 1), (-1, -1)):
        while len(numbers) > 1:
            number, line, beside = numbers[end], lines[numbers[end]].strip(), lines[numbers[end + inwards]].strip()
            strays = _STRAY.findall(line[:_LONGEST_CAPTION])
            wordy = (
                re.search(r"[^\W\d]{2}", line[:_LONGEST_CAPTION])
                and 3 * len(strays) > min(len(line), _LONGEST_CAPTION) // 2
            )
            apart = len("".join(line.split())) != len("".join(beside.split())) or number + inwards not in lines
            if not (
                apart
                and (wordy or len(strays) == len(line) or _SIZE.fullmatch(line))
                and (strays or len(line) != len(beside))
            ):
                break
            captions.append(lines.pop(numbers.pop(end)))
    return captions


def _row(number: int, line: str) -> str:
    """Spaces are kept, as they may be blanks. Between bars or commas, an empty place is one."""
    if stray := _STRAY.search(line):
        raise FormatError(f"line {number}: {stray[0].upper()!r} is not a square; {_LEGEND}")
    if any(separator in line for separator in "|,;"):
        inner = line.strip(" \t")
        cells = re.split("[|,;]", inner[1:-1] if inner[0] == inner[-1] == "|" else inner)
        line = "".join("".join(cell.split()) or BLANK for cell in cells)
    return line.translate(_SIGNS)


def _with_spaces_for_blanks(rows: dict[int, str], *, has_rows_of_them: bool) -> Grid | None:
    """Unless the spaces only part the squares, which they do if blanks are written in another way or gaps are even."""
    lines = {number: row.expandtabs(2).rstrip() for number, row in rows.items()}
    if any(sign in row for row in lines.values() for sign in f"0{BLANK}{PLAIN}"):
        return None
    if not has_rows_of_them and not any(" " in row for row in lines.values()):
        return None
    is_rectangle = len({len("".join(row.split())) for row in lines.values()}) == 1
    if is_rectangle and not has_rows_of_them and all(_is_evenly_spaced(row) for row in lines.values()):
        return None
    indent = min(len(row) - len(row.lstrip()) for row in lines.values())
    pitch = 1 if any(row[indent + 1 :: 2].strip() for row in lines.values()) else 2
    numbers, width = range(min(lines), max(lines) + 1), max(map(len, lines.values()))
    if len(numbers) * width > _LONGEST_SPELT_OUT:
        return None
    filled = [lines.get(number, "").ljust(width)[indent::pitch].replace(" ", BLANK) for number in numbers]
    grid = Grid(filled, list(numbers), None, ["spaces are read as blanks"])
    if not (place := blank_out_of_place(grid, BLANK)):
        return grid
    if is_rectangle:
        return None
    raise FormatError(
        f"the rows differ in length, and the spaces cannot be blanks: that at {place} touches more than numbers"
    )


def _is_evenly_spaced(row: str) -> bool:
    return len({gap[0] for gap in re.finditer(r"(?<=\S) *(?=\S)", row)}) <= 1


def blank_out_of_place(grid: Grid, blank: str) -> str | None:
    """A blank opens all around it, so it touches only numbers and other blanks."""
    for y, row in enumerate(grid.rows):
        for x, sign in enumerate(row):
            if sign == blank and grid.around(x, y).strip(f"012345678{BLANK}{blank}"):
                return grid.place(x, y)
    return None


def _check_gaps(numbers: list[int], whole: list[str]) -> list[str]:
    """A blank line after every row is double spacing. Any other starts a second board."""
    gaps = [
        below
        for above, below in pairwise(numbers)
        if not all(_RULE.fullmatch(line.strip()) for line in whole[above : below - 1])
    ]
    if 0 < len(gaps) < len(numbers) - 1:
        raise FormatError(f"line {gaps[0]}: a second board starts after the blank line; keep one in a file")
    return [f"the {len(numbers)} lines with blank lines between them are read as the rows of one field"] * bool(gaps)


def _rectangle(grid: Grid) -> Grid:
    for number, row in zip(grid.lines, grid.rows, strict=True):
        if len(row) != len(grid.rows[0]):
            raise FormatError(
                f"line {number}: {amount(len(row), 'square')}, where the first row has {len(grid.rows[0])}"
            )
    return grid
