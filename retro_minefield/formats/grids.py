"""A rectangle of squares out of text as people pass it round, whether it turns out to be a board or a position.

Whatever the spelling, a square comes out as one sign: a digit, or one of those below.
"""

import re
from itertools import dropwhile, pairwise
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
_UNSEEN = dict.fromkeys(map(ord, '\ufe0f\u20e3\u200b`"\\')) | {0x2026: "...", 0xA0: " ", 0x2502: "|"}
_SPELLINGS = {COVERED: "#?Hh", MARKED: "XxFf🚩", MINE: "*Mm💣💥", BLANK: ".-", "w": "⬜", "b": "⬛", "u": "🟦"}
_SIGNS = {ord(spelling): sign for sign, spellings in _SPELLINGS.items() for spelling in spellings}
_STRAY = re.compile(f"[^{re.escape(''.join(_SPELLINGS.values()))}0-8 \t|,;]")
_RULE = re.compile(r"\+[-+=]+\+|\|( *:?-{2,}:? *\|)+|(?=.*:-)[-:| ]+|[\u2500-\u257f]+")
_FILLER = re.compile(r"-{3,}|[,;]+")
_FENCE = re.compile(r"^\s*(```(?![0-8hxfm]+\s*$)\w*\s*$|(>(?!!) ?)+)", re.IGNORECASE)
_SPOILER = re.compile(r"\|\| ?([^| ]) ?\|\|")
_SIZE = re.compile(r"(\d{1,9}) ?[xX×] ?(\d{1,9})(?:[xX/](\d{1,9}))?")  # noqa: RUF001
_FIGURE = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
_COUNT = re.compile(rf"(?<![\w,.]){_FIGURE} mines?\b|\bmines ?[:=] ?{_FIGURE}\b", re.IGNORECASE)
_ONLY_SOME = re.compile(r"\b(left|remain\w*|to go|flagged|marked|found|around|next to|touch\w*)\b", re.IGNORECASE)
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
    mines = _count_in(_take_captions(lines))
    kept = _without_fillers(lines)
    rows = {number: _row(number, line) for number, line in kept.items()}
    if not any(map(str.strip, rows.values())):
        raise FormatError("it holds no squares")
    of_spaces = [line for line in whole[min(rows) : max(rows)] if line.isspace()]
    has_rows_of_them = 0 < len(of_spaces) < len(rows) - 1 or any(map(str.isspace, rows.values()))
    if spaced := _with_spaces_for_blanks(rows, has_rows_of_them=has_rows_of_them):
        return spaced._replace(mines=mines)
    rows = {number: "".join(row.split()) for number, row in rows.items()}
    remarks = _check_gaps(list(rows), whole)
    remarks += ["dashes or commas at the edge are not read as squares"] * (kept != lines)
    return _rectangle(Grid(list(rows.values()), list(rows), mines, remarks))


def _spelt_plainly(line: str) -> str:
    if len(line) > _LONGEST_SPELT_OUT:
        return line
    line = _FENCE.sub("", line.strip("\x1a\ufeff"))
    line = _SHORT_CODE.sub(lambda match: _SHORT_CODES[match[1].lower()], line).translate(_UNSEEN)
    line = re.sub(">!(.)!<", r"\1", line)
    unwrapped = _SPOILER.sub(r"\1", line)
    return line if "|" in unwrapped else unwrapped


def _mine_file(lines: dict[int, str]) -> Grid | None:
    """JSMinesweeper's: `COLUMNSxROWSxMINES`, and then the rows, in which `?` is a mine that has been shown."""
    stripped = ((number, line.strip()) for number, line in lines.items())
    rest = list(dropwhile(lambda entry: _STRAY.search(entry[1]) and not _SIZE.fullmatch(entry[1]), stripped))
    first, heading = rest.pop(0) if rest else (0, "")
    size = _SIZE.fullmatch(heading)
    if not (size and size[3]):
        return None
    while len(rest) > 1 and _is_caption(rest[-1][1], rest[0][1], is_set_off=rest[-1][0] - 1 not in lines):
        rest.pop()
    if not (rest and all(re.fullmatch(r"[0-8A-Za-z?]+", line) for _, line in rest)):
        return None
    columns, rows, mines = map(int, size.groups())
    if (columns, rows) != (len(rest[0][1]), len(rest)):
        if len(heading) == len(rest[0][1]) and not any("H" in line.upper() for _, line in rest):
            return None  # A row such as 1X2X1.
        raise FormatError(f"line {first} says {columns}x{rows}, but {len(rest[0][1])}x{len(rest)} squares follow")
    signs = [re.sub("[^0-8F*]", COVERED, re.sub("[?M]", MINE, line.upper())).replace("F", MARKED) for _, line in rest]
    return _rectangle(Grid(signs, [number for number, _ in rest], mines, []))


def _take_captions(lines: dict[int, str]) -> list[str]:
    numbers, captions = list(lines), []
    for end, inwards in ((0, 1), (-1, -1)):
        while len(numbers) > 1:
            number, beside = numbers[end], lines[numbers[end + inwards]].strip()
            if not _is_caption(lines[number].strip(), beside, is_set_off=number + inwards not in lines):
                break
            captions.append(lines.pop(numbers.pop(end)))
    return captions


def _is_caption(line: str, beside: str, *, is_set_off: bool) -> bool:
    """Not if it may as well be a row with a slip in it, or with a note after it. Those stay, to be complained of."""
    start = line[:_LONGEST_CAPTION]
    strays = _STRAY.findall(start)
    apart = is_set_off or len("".join(line.split())) != len("".join(beside.split()))
    if size := _SIZE.fullmatch(line):
        is_heading = size[3] and int(size[1]) == len(beside) and line[0] > "3"  # No corner shows more than 3.
        return bool(is_heading) or (apart and bool(strays or len(line) != len(beside)))
    row, after = line[: len(beside)], line[len(beside) :]
    if len(row) > 3 and after[:1].isspace() and not (is_set_off or _STRAY.search(row) or _SIZE.match(row)):
        return False
    has_word = bool(re.search(r"[^\W\d]{2}", start))
    if has_word and 2 * len(strays) > len(start) and len(set(filter(str.isalpha, strays))) >= 3:
        return True
    return apart and ((has_word and 3 * len(strays) > len(start) // 2) or len(strays) == len(line))


def _count_in(captions: list[str]) -> int | None:
    clauses = [clause for caption in captions for clause in re.split(r"[,;.!?] |[()|]", caption)]
    found = [match for clause in clauses if not _ONLY_SOME.search(clause) for match in _COUNT.finditer(clause)]
    counts = {int((match[1] or match[2]).replace(",", "")) for match in found}
    counts |= {int(size[3]) for caption in captions if (size := _SIZE.search(caption)) and size[3]}
    return counts.pop() if len(counts) == 1 else None


def _without_fillers(lines: dict[int, str]) -> dict[int, str]:
    """An underline, a spreadsheet's empty rows, or a comma that closes each row, where those are not the blanks."""
    if any("0" in line or BLANK in line for line in lines.values()):
        full = [number for number, line in lines.items() if not _FILLER.fullmatch(line.strip())]
        lines = {number: line for number, line in lines.items() if full[0] <= number <= full[-1]}
    rows = [line.strip() for line in lines.values()]
    if all(row[-1] in ",;|" and row[0] not in ",;|" and not re.search(r"[,;] *[,;]", row) for row in rows):
        return {number: row[:-1] for number, row in zip(lines, rows, strict=True)}
    return lines


def _row(number: int, line: str) -> str:
    """Spaces are kept, as they may be blanks. Between bars or commas, an empty place is one."""
    if stray := _STRAY.search(line):
        raise FormatError(f"line {number}: {stray[0].upper()!r} is not a square; {_LEGEND}")
    if any(separator in line for separator in "|,;"):
        inner = line.strip(" \t")
        cells = re.split("[|,;]", inner[1:-1] if inner[0] == inner[-1] == "|" else inner)
        is_only_framed = len(cells) == 1 and (cells[0].strip() or len(cells[0]) > 3)
        line = cells[0] if is_only_framed else "".join("".join(cell.split()) or BLANK for cell in cells)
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
    indent = min(len(row) - len(row.lstrip()) for row in lines.values() if row)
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
