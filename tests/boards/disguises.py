"""Makes random fields, and writes them as other people would: in many alphabets, and with many surroundings.

A field is a list of rows. A board has `*` and digits. A position has `#`, `X` and digits.
"""

import json
from string import ascii_uppercase
from typing import NamedTuple


def around(rows, x, y):
    """Return the places of a square and of its neighbours."""
    columns = range(max(0, x - 1), min(len(rows[0]), x + 2))
    return [(column, row) for column in columns for row in range(max(0, y - 1), min(len(rows), y + 2))]


def count_around(rows, x, y, signs):
    return sum(rows[row][column] in signs for column, row in around(rows, x, y))


def random_board(random, width, height):
    places = [(x, y) for x in range(width) for y in range(height)]
    mines = random.sample(places, random.randint(1, max(1, len(places) // 4)))
    bare = [["*" if (x, y) in mines else "." for x in range(width)] for y in range(height)]
    return [
        "".join("*" if (x, y) in mines else str(count_around(bare, x, y, "*")) for x in range(width))
        for y in range(height)
    ]


def random_position(random, board):
    """Open a few safe squares of a board, with the flood from each blank, and mark some of the mines."""
    safe = [(x, y) for y, row in enumerate(board) for x, sign in enumerate(row) if sign != "*"]
    waiting = random.choices(safe, k=random.randint(1, 6))
    opened = set()
    while waiting:
        x, y = waiting.pop()
        if (x, y) not in opened and board[y][x] == "0":
            waiting += around(board, x, y)
        opened.add((x, y))
    share_marked = random.choice([0, 0.3, 1])

    def sign(x, y):
        if (x, y) in opened:
            return board[y][x]
        return "X" if board[y][x] == "*" and random.random() < share_marked else "#"

    return ["".join(sign(x, y) for x in range(len(board[0]))) for y in range(len(board))]


class Hand(NamedTuple):
    """How one person writes the squares, in one of the reader's alphabets."""

    alphabet: str
    words: dict

    @property
    def writes_boards(self):
        return "*" in self.words

    def cells(self, field):
        return [[self.words.get(sign, sign) for sign in row] for row in field]


def bare_board(alphabet, mine, safe):
    return Hand(alphabet, {"*": mine} | dict.fromkeys("012345678", safe))


def numbered_board(alphabet, mine, blank):
    return Hand(alphabet, {"*": mine, "0": blank})


def position(alphabet, covered, marked, blank):
    return Hand(alphabet, {"#": covered, "X": marked, "0": blank})


HANDS = [
    bare_board("own", "*", "."),
    bare_board("own", "x", "-"),
    bare_board("own", "M", ""),
    bare_board("own", "💣", "⬜"),
    numbered_board("own", "*", "0"),
    numbered_board("own", "X", "."),
    numbered_board("own", "*", " "),
    position("own", "#", "X", "."),
    position("own", "?", "F", "-"),
    position("own", "H", "f", "0"),
    position("own", "#", "F", " "),
    position("own", "?", "🚩", ""),
    bare_board("letters", "M", "E"),
    bare_board("letters", "x", "o"),
    numbered_board("letters", "M", "B"),
    bare_board("bombs", "B", "."),
    bare_board("bombs", "@", "_"),
    numbered_board("bombs", "-1", "0"),
    numbered_board("bombs", "9", "0"),
    numbered_board("bombs", "B", "E"),
    bare_board("safe crosses", "M", "X"),
    bare_board("bits", "1", "0"),
    bare_board("bits", "*", "0"),
    bare_board("bits", "-1", "0"),
    bare_board("bits", "true", "false"),
    bare_board("bits", "True", "False"),
    bare_board("hashes", "#", "."),
    position("covers", "x", "!", "0"),
    position("covers", "X", "F", "."),
    position("covers", "*", "F", "0"),
    position("covers", "#", "!", "_"),
    position("covers", "-1", "-2", "0"),
    position("covers", "9", "F", "0"),
    position("covers", "null", "F", "0"),
    position("covers", "o", "⚑", " "),
    position("blocks", "■", "X", "□"),
    position("blocks", "█", "F", "·"),
    position("dashes", "-", "F", "0"),
    position("dashes", "_", "!", "."),
    position("dashes", "", "F", "0"),
    position("dots", ".", "F", "0"),
    position("dots", ".", "X", "-"),
    position("dots", ".", "F", " "),
    position("covered letters", "E", "F", "B"),
]


def joined(separator, left="", right=""):
    return lambda cells: "\n".join(left + separator.join(row) + right for row in cells)


def aligned(cells):
    width = max(len(cell) for row in cells for cell in row)
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in cells)


def table_rows(cells):
    return ["| " + " | ".join(cell.ljust(1) for cell in row) + " |" for row in cells]


def markdown(cells):
    first, *rest = table_rows(cells)
    return "\n".join([first, "|---" * len(cells[0]) + "|", *rest])


def ruled_table(cells):
    rule = "+---" * len(cells[0]) + "+"
    return "\n".join([rule, *(f"{row}\n{rule}" for row in table_rows(cells))])


def dashed_table(cells):
    return f"\n{'----' * len(cells[0])}\n".join(table_rows(cells))


def box(cells):
    rule = "+" + "-" * len(cells[0]) + "+"
    return "\n".join([rule, joined("", "|", "|")(cells), rule])


def double_box(cells):
    rule = "═" * (2 * len(cells[0]) + 1)
    return "\n".join([f"╔{rule}╗", joined(" ", "║ ", " ║")(cells), f"╚{rule}╝"])


def values(cells):
    """Return the cells as a program would hold them: numbers, truth values and strings."""

    def value(cell):
        is_json = cell.lstrip("-").isdigit() or cell.lower() in ("true", "false", "null")
        return json.loads(cell.lower()) if is_json else cell

    return [[value(cell) for cell in row] for row in cells]


def numpy(cells):
    return "[[" + aligned(cells).replace("\n", "]\n [") + "]]"


def from_one(count):
    return [str(index + 1) for index in range(count)]


def from_zero(count):
    return [str(index) for index in range(count)]


def letters(count):
    return [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)][:count]


def upwards(count):
    return from_one(count)[::-1]


def labelled(layout, *, top=None, bottom=None, left=None, right=None, corner="", after=""):
    """Return a layout that has labels on some sides. Each side is a function that counts."""

    def write(cells):
        width, height = len(cells[0]), len(cells)
        rows = [list(row) for row in cells]
        for y, row in enumerate(rows):
            row[:0] = [left(height)[y] + after] if left else []
            row += [right(height)[y]] if right else []
        before = [corner] if left else []
        behind = [""] if right else []
        above = [before + top(width) + behind] if top else []
        below = [before + bottom(width) + behind] if bottom else []
        return layout(above + rows + below)

    return write


def behind_a_bar(cells):
    heading = "     " + " ".join(letters(len(cells[0])))
    rows = [f"{y + 1:2} | {' '.join(row)}" for y, row in enumerate(cells)]
    return "\n".join([heading, "---+" + "--" * len(cells[0]), *rows])


def under(heading, layout):
    return lambda cells: heading.format(width=len(cells[0]), height=len(cells)) + "\n" + layout(cells)


GLUED_LAYOUTS = {
    "glued": joined(""),
    "box": box,
    "double box": double_box,
    "double spaced": lambda cells: joined("")(cells).replace("\n", "\n\n"),
    "brackets": joined("][", "[", "]"),
    "spoilers": joined("||||", "||", "||"),
    "strings": lambda cells: json.dumps(["".join(row) for row in cells]),
    "size first": under("{height} {width}", joined("")),
    "count first": under("3", joined("")),
}
"""The layouts that need one character for each square."""
SPACED_LAYOUTS = {
    "spaced": aligned,
    "numpy": numpy,
    "size and spaces": under("{width} {height} 3", aligned),
    "labels from 0": labelled(aligned, top=from_zero, left=from_zero),
    "labels all round": labelled(aligned, top=letters, bottom=letters, left=from_one, right=from_one),
    "chess labels": labelled(aligned, bottom=letters, left=upwards),
    "column labels": labelled(aligned, top=from_one),
    "row labels": labelled(aligned, left=from_one, after=":"),
    "letters on the right": labelled(aligned, right=letters),
    "labels behind a bar": behind_a_bar,
}
"""The layouts that cannot show an empty cell."""
CELL_LAYOUTS = {
    "csv": joined(","),
    "quoted csv": joined('";"', '"', '"'),
    "tsv": joined("\t"),
    "labelled csv": labelled(joined(","), top=from_zero, left=from_zero),
    "labelled tsv": labelled(joined("\t"), top=letters, left=from_one),
    "markdown": markdown,
    "labelled markdown": labelled(markdown, top=from_one, left=letters, corner="r/c"),
    "ruled table": ruled_table,
    "dashed table": dashed_table,
    "json": lambda cells: json.dumps(values(cells)),
    "indented json": lambda cells: json.dumps({"name": "test", "board": values(cells)}, indent=2),
    "python": lambda cells: f"board = {values(cells)!r}",
    "printed rows": lambda cells: "\n".join(repr(row) for row in cells),
    "c": lambda cells: "int field[][] = {\n" + joined("', '", "  {'", "'},")(cells) + "\n};",
}
LAYOUTS = GLUED_LAYOUTS | SPACED_LAYOUTS | CELL_LAYOUTS

WRAPPINGS = {
    "bare": lambda text: text,
    "chat": lambda text: f"Stuck here, any ideas?\n```text\n{text}\n```\nThanks a lot",
    "count before": lambda text: f"Mines: 3\n{text}",
    "count after": lambda text: f"{text}\n\n3 mines",
    "mail": lambda text: "On Monday you wrote:\n> " + text.replace("\n", "\n> "),
    "forum": lambda text: f"[code]{text}[/code]",
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
}


def can_write(hand, layout, cells):
    """Return whether a layout keeps all the squares that a hand has written."""
    if layout == "tsv" and "1" not in hand.words:
        # Tabs that only leave whole columns empty are taken for white space.
        rows = [row for row in cells if any(word.strip() for word in row)]
        filled = [{bool(word.strip()) for word in column} for column in zip(*rows, strict=True)]
        return {True, False} in filled or (len(rows) == len(cells) and {False} not in filled)
    if layout in CELL_LAYOUTS:
        return True
    lengths = {len(word) for word in hand.words.values()}
    if 0 in lengths or (layout in GLUED_LAYOUTS and lengths != {1}):
        return False
    if " " not in hand.words.values():
        return True
    # Spaces show as blanks only where they are uneven, and are lost at the edge of a text.
    edges = [cells[0], cells[-1], [row[0] for row in cells], [row[-1] for row in cells]]
    return layout in ("glued", "spaced", "box", "brackets", "strings") and not any(" " in edge for edge in edges)
