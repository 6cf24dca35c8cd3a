"""Our own `.replay` format: a record as lines of text. `docs/files.md` describes it.

A title line and a line of JSON, the *head*, give the rules and the deal. Then comes a line for each entry and for each
place of the pointer, and last the line `end`. Lines can be appended as a game goes on, which is how an unfinished game
is saved.

Version 1 differs only in its head, and is still read.
"""

import base64
import gzip
import json
import re
from dataclasses import dataclass, fields
from datetime import date
from typing import NamedTuple

from retro_minefield.archives.unpacking import gunzip, is_gzip
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import ImpossibleEntryError
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Deal, Extent, Origin, Record, Sample, Win
from retro_minefield.field.rules import Hazard, Rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import MEGABYTE, FormatError, prefix_errors, too_large
from retro_minefield.files.text import decode_text, numbered_lines
from retro_minefield.referee.dealer import GameSpec, can_start_anywhere, why_not
from retro_minefield.registry import GAMES
from retro_minefield.storage.typedjson import from_json, parse_json, to_json

VERSION = 2
MAX_BYTES = 32 * MEGABYTE
MOST_LINES = 750_000
END = "end\n"

_TITLE = "retro-minefield replay"
_TITLE_LINE = re.compile(rf"{_TITLE} ([0-9]{{1,9}})")
_LONGEST_TITLE_LINE = 99
_BODY_LINE = re.compile(r"(?P<word>[a-z_]+)(?P<numbers>(?:\s+-?[0-9]{1,13}){0,5})(?:\s+mines\s+(?P<mines>\w+))?")
_OPENING_LINE = re.compile(r"\n((?:open|safe_start) .*)")
_ACTIONS = {action.name.lower(): action for action in Action}
_LARGEST_PACKED_TIGHTLY = MEGABYTE // 4
"""A longer replay is packed in the quickest way, so that the end of a huge game does not stall the window."""

# These limits keep a damaged or hostile file from costing memory, or from overflowing a date.
_MOST_ROWS = 256
_MOST_SQUARES = 10_000_000
_LATEST_TIME = 10**12
_LATEST_DATE = 2**35
_LARGEST_SEED = 2**63
_LONGEST_COUNTDOWN = 10**6
_FARTHEST_POINTER_STEP = 2**31


@dataclass(frozen=True, kw_only=True)
class _CommonHead:
    """What the head has in every version. The last three fields are bitmaps in Base64, or empty for no squares."""

    rules: Rules
    columns: int
    rows: int
    origin: Origin
    seed: int
    started: int
    mines: str
    rocks: str = ""
    unreadable: str = ""


@dataclass(frozen=True, kw_only=True)
class _Head(_CommonHead):
    """The second line of a file."""

    luck: Luck
    start: tuple[int, ...] | None
    laid_at_first_click: bool = False
    day: date | None = None
    to_beat: Win | None = None


@dataclass(frozen=True, kw_only=True)
class _HeadOfVersion1(_CommonHead):
    corner_open: bool
    no_guess: bool

    def upgraded(self) -> _Head:
        common = {field.name: getattr(self, field.name) for field in fields(_CommonHead)}
        luck = Luck.NO_GUESS if self.no_guess else Luck.AS_DEALT
        return _Head(**common, luck=luck, start=CORNER if self.corner_open else None)


class _Line(NamedTuple):
    """The parts of a line of the body."""

    word: str
    numbers: list[int]
    mines: SquareSet | None


class Outline(NamedTuple):
    """The parts of a record that tell where its mines lay and where it began."""

    rules: Rules
    deal: Deal
    entries: list[Entry]
    """The first entry that opens a square and the last that brings new mines, as far as there are any."""


def write_replay(record: Record) -> bytes:
    """Return a whole replay file, packed with gzip. Raise `FormatError` if the game is too long for one."""
    text = head_lines(record) + lines_since(record, Extent()) + END
    check_size(len(text), text.count("\n"))
    level = 9 if len(text) < _LARGEST_PACKED_TIGHTLY else 1
    return gzip.compress(text.encode(), level, mtime=0)


def head_lines(record: Record) -> str:
    """Return the first two lines of a record's file."""
    deal = record.deal
    head = _Head(
        rules=record.rules,
        columns=deal.mines.grid.columns,
        rows=deal.mines.grid.rows,
        origin=deal.origin,
        luck=deal.luck,
        start=deal.start,
        laid_at_first_click=deal.laid_at_first_click,
        day=deal.day,
        to_beat=deal.to_beat,
        seed=record.seed,
        started=record.started,
        mines=_encode_squares(deal.mines),
        rocks=_encode_squares(deal.rocks),
        unreadable=_encode_squares(deal.unreadable),
    )
    return f"{_TITLE} {VERSION}\n{json.dumps(to_json(head))}\n"


def lines_since(record: Record, written: Extent) -> str:
    """Return the lines for all that the record has gained since it had this extent."""
    lines = []
    last = record.path[written.samples - 1] if written.samples else Sample(0, 0, 0)
    for sample in record.path[written.samples :]:
        lines.append(f"p {sample.time - last.time} {sample.x - last.x} {sample.y - last.y}\n")
        last = sample
    lines += map(_entry_line, record.entries[written.entries :])
    if not record.game.over and record.clock != written.clock:
        lines.append(f"clock {record.clock}\n")
    return "".join(lines)


def _entry_line(entry: Entry) -> str:
    words = [entry.action.name.lower(), entry.time, *entry.square]
    if entry.target != CORNER:
        words += entry.target
    if entry.mines is not None:
        words += ["mines", bytes(entry.mines).hex()]
    return " ".join(map(str, words)) + "\n"


def check_size(length: int, lines: int) -> None:
    """Raise `FormatError` if a replay of this many bytes and lines is past the limits."""
    if length > MAX_BYTES:
        raise too_large(MAX_BYTES)
    if lines > MOST_LINES:
        raise FormatError(f"longer than the limit of {MOST_LINES:,} lines")


def read_replay(data: bytes, *, may_break_off: bool = False) -> Record:
    """Return the record in a replay file, packed or not. Raise `FormatError`, which names the line if it can.

    The file of an unfinished game `may_break_off` anywhere after its head, even in the middle of a line.
    """
    text = _unpacked_text(data)
    check_size(len(text), text.count("\n"))
    if may_break_off:
        text = text[: text.rfind("\n") + 1]
    lines = numbered_lines(text)
    version = _read_title(lines[0][1] if lines else "")
    has_end = lines[-1][1].lower() == END.strip()
    if has_end:
        lines.pop()
    if len(lines) < 2 or not (has_end or may_break_off):
        raise FormatError("it is cut short")
    head, deal = _read_head(*lines[1], version)
    record = Record(head.rules, deal, head.seed, head.started)
    for number, line in lines[2:]:
        try:
            _add_line(record, line)
        except (FormatError, ImpossibleEntryError) as error:
            raise FormatError(f"line {number}, {line[:40]!r}: {error}") from None
    return record


def read_outline(data: bytes) -> Outline:
    """Return the outline of a replay that `write_replay` wrote, or raise `FormatError`.

    This is far quicker than `read_replay`, because it reads only four lines and does not play the game.
    """
    title, _, rest = _unpacked_text(data).partition("\n")
    head_line, _, _ = rest.partition("\n")
    head, deal = _read_head(2, head_line, _read_title(title))
    lines = []
    if first_opening := _OPENING_LINE.search(rest):
        lines.append(first_opening[1])
    if (last_mines := rest.rfind(" mines ")) != -1:
        line_start = rest.rfind("\n", 0, last_mines) + 1
        lines.append(rest[line_start:].partition("\n")[0])

    grid = deal.mines.grid
    entries = [_entry_from(_split_line(line, grid)) for line in lines]
    if not all(grid.holds(entry.square) and grid.holds(entry.target) for entry in entries):
        raise FormatError(f"a square lies outside the field of {grid}")
    return Outline(head.rules, deal, entries)


def _unpacked_text(data: bytes) -> str:
    return decode_text(gunzip(data, MAX_BYTES) if is_gzip(data) else data)


def _read_title(line: str) -> int:
    """Return the version of the format that the first line states."""
    words = line[:_LONGEST_TITLE_LINE].lower().split()
    title = _TITLE_LINE.fullmatch(" ".join(words))
    if not title:
        raise FormatError("it is not a replay of Retro Minefield's, nor RMV; EVF and AVF need the suffix .evf or .avf")
    if int(title[1]) > VERSION:
        raise FormatError(f"a newer release wrote it (format {title[1]}; this one reads {VERSION})")
    return int(title[1])


def _read_head(line_number: int, line: str, version: int) -> tuple[_Head, Deal]:
    """Return the head, and the deal that it describes. Blank lines in front make a JSON error name the right line."""
    parsed = parse_json("\n" * (line_number - 1) + line)
    with prefix_errors(f"line {line_number}"):
        head: _Head = from_json(_HeadOfVersion1, parsed).upgraded() if version <= 1 else from_json(_Head, parsed)
        _check_limits(head)
        deal = _deal_from(head)
        _check_luck(head.rules, deal)
        return head, deal


def _check_limits(head: _Head) -> None:
    rules = head.rules
    game = GAMES.get(rules.game)
    if game is None or (rules.hazards and not game.has_hazards):
        raise FormatError(f"no game called {rules.game[:20]!r} has these rules")
    most_columns = game.most_replay_columns or _MOST_SQUARES // max(1, head.rows)
    if not (1 <= head.rows <= _MOST_ROWS and 1 <= head.columns <= most_columns):
        raise FormatError(f"a field of {str(Grid(head.columns, head.rows))[:40]} is beyond the limits")
    countdown = rules.countdown or 1
    if not (0 <= head.started < _LATEST_DATE and 0 <= head.seed < _LARGEST_SEED and 0 < countdown < _LONGEST_COUNTDOWN):
        raise FormatError("its date, seed or countdown is not possible")
    if head.to_beat and not 0 <= head.to_beat.milliseconds < _LATEST_TIME:
        raise FormatError("its time to beat is not possible")


def _check_luck(rules: Rules, deal: Deal) -> None:
    """Refuse a way of laying the mines that the game never uses on such a field, and could not go on with."""
    spec = GameSpec(rules, deal.mines.grid, len(deal.mines), corner_open=deal.start is not None)
    if deal.luck is Luck.FAIR and why_not(Luck.FAIR, spec):
        raise FormatError("such a game cannot be Fair")
    if deal.laid_at_first_click and not can_start_anywhere(deal.luck, spec):
        raise FormatError("the mines of such a game cannot be laid at the first click")


def _start_from(head: _Head, grid: Grid) -> Square | None:
    match head.start:
        case None:
            return None
        case (x, y) if grid.holds((x, y)):
            return x, y
    raise FormatError(f"its start is not a column and a row of a field of {grid}")


def _deal_from(head: _Head) -> Deal:
    grid = Grid(head.columns, head.rows)
    mines = _decode_squares(head.mines, grid)
    rocks = _decode_squares(head.rocks, grid)
    unreadable = _decode_squares(head.unreadable, grid)
    start = _start_from(head, grid)
    has_rock_on_mine = rocks - mines != rocks
    if not 0 < len(mines) < grid.area or has_rock_on_mine or (start is not None and start in mines):
        raise FormatError("its mines cannot lie like that")
    hazards = head.rules.hazards
    if (rocks and Hazard.ROCKS not in hazards) or (unreadable and Hazard.DETECTOR not in hazards):
        raise FormatError("its field has a hazard that its rules do not")
    deal = Deal(head.origin, mines, rocks, unreadable, start, head.luck, head.laid_at_first_click)
    return deal._replace(day=head.day, to_beat=head.to_beat)


def _encode_squares(squares: SquareSet) -> str:
    return base64.b64encode(bytes(squares)).decode() if squares else ""


def _decode_squares(bitmap: str, grid: Grid) -> SquareSet:
    if not bitmap:
        return SquareSet(grid)
    try:
        return SquareSet.from_bytes(grid, base64.b64decode(bitmap, validate=True))
    except ValueError:
        raise FormatError(f"its squares do not make a field of {grid}") from None


def _decode_new_mines(digits: str, grid: Grid) -> SquareSet:
    """Read the mines on an entry's line. They are hexadecimal, because such a line may be in any letter case."""
    try:
        return SquareSet.from_bytes(grid, bytes.fromhex(digits))
    except ValueError:
        raise FormatError(f"its mines do not make a field of {grid}") from None


def _add_line(record: Record, line: str) -> None:
    """Add what one line of the body says: a place of the pointer, the clock's reading, or an entry."""
    parts = _split_line(line, record.game.grid)
    match parts:
        case "p", [later, right, down], None if max(abs(right), abs(down)) < _FARTHEST_POINTER_STEP:
            last = record.path[-1] if record.path else Sample(0, 0, 0)
            record.path.append(Sample(last.time + later, last.x + right, last.y + down))
        case "clock", [time], None:
            record.clock = max(record.clock, time)
        case _:
            record.add(_entry_from(parts))


def _split_line(line: str, grid: Grid) -> _Line:
    parts = _BODY_LINE.fullmatch(line.lower())
    numbers = [int(number) for number in parts["numbers"].split()] if parts else []
    if not parts or not numbers or not 0 <= numbers[0] < _LATEST_TIME:
        raise FormatError("a line needs a word, a time, and up to four whole numbers")
    mines = _decode_new_mines(parts["mines"], grid) if parts["mines"] else None
    return _Line(parts["word"], numbers, mines)


def _entry_from(parts: _Line) -> Entry:
    match parts:
        case word, [time, x, y], mines if word in _ACTIONS:
            return Entry(time, _ACTIONS[word], (x, y), mines=mines)
        case word, [time, x, y, target_x, target_y], None if word in _ACTIONS:
            return Entry(time, _ACTIONS[word], (x, y), (target_x, target_y))
    raise FormatError("no line has that form")
