"""Our own `.replay`: a record as lines of text. `docs/files.md` has the format.

Lines can be added as a game goes on, which is how an unfinished game is kept.
"""

import base64
import binascii
import json
import re
import zlib
from dataclasses import dataclass

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import ImpossibleEntryError
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.record import Deal, Extent, Origin, Record, Sample
from retro_minefield.field.rules import Hazard, Rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import MEGABYTE, FormatError, prefix_errors, too_large
from retro_minefield.files.text import decode_text, numbered_lines
from retro_minefield.storage.typedjson import from_json, parse_json, to_json

VERSION = 1
MAX_BYTES = 32 * MEGABYTE
MOST_LINES = 750_000
END = "end\n"
_TITLE = "retro-minefield replay"
_GZIP, _GZIP_MAGIC = 16 + zlib.MAX_WBITS, b"\x1f\x8b"
_LONGEST_SIDE, _MOST_SQUARES = 256, 10_000_000
_LATEST_TIME, _LATEST_DATE, _FARTHEST = 10**12, 2**35, 2**31
_LINE = re.compile(r"([a-z_]+)((?:\s+-?[0-9]{1,13}){0,5})")
_ACTIONS = {action.name.lower(): action for action in Action}


@dataclass(frozen=True)
class _Head:
    rules: Rules
    columns: int
    rows: int
    origin: Origin
    corner_open: bool
    no_guess: bool
    seed: int
    started: int
    mines: str
    rocks: str = ""
    unreadable: str = ""


def head_lines(record: Record) -> str:
    deal = record.deal
    bitmaps = (base64.b64encode(bytes(s)).decode() if s else "" for s in (deal.mines, deal.rocks, deal.unreadable))
    head = _Head(
        record.rules,
        *deal.mines.grid,
        deal.origin,
        deal.corner_open,
        deal.no_guess,
        record.seed,
        record.started,
        *bitmaps,
    )
    return f"{_TITLE} {VERSION}\n{json.dumps(to_json(head))}\n"


def lines_since(record: Record, done: Extent) -> str:
    lines = []
    last = record.path[done.samples - 1] if done.samples else Sample(0, 0, 0)
    for sample in record.path[done.samples :]:
        lines.append(f"p {sample.time - last.time} {sample.x - last.x} {sample.y - last.y}\n")
        last = sample
    for time, action, square, target in record.entries[done.entries :]:
        numbers = (time, *square, *target) if target != CORNER else (time, *square)
        lines.append(f"{action.name.lower()} {' '.join(map(str, numbers))}\n")
    if not record.game.over and record.clock != done.clock:
        lines.append(f"clock {record.clock}\n")
    return "".join(lines)


def write_replay(record: Record) -> bytes:
    text = head_lines(record) + lines_since(record, Extent()) + END
    check_size(len(text), text.count("\n"))
    return zlib.compress(text.encode(), 9 if len(text) < MEGABYTE // 4 else 1, _GZIP)


def check_size(length: int, lines: int) -> None:
    if length > MAX_BYTES:
        raise too_large(MAX_BYTES)
    if lines > MOST_LINES:
        raise FormatError(f"longer than the limit of {MOST_LINES:,} lines")


def read_replay(data: bytes, *, may_break_off: bool = False) -> Record:
    """A file that was being written when its game's process ended `may_break_off` anywhere after its head."""
    text = decode_text(_unpacked(data) if data.startswith(_GZIP_MAGIC) else data)
    check_size(len(text), text.count("\n"))
    lines = numbered_lines(text[: text.rfind("\n") + 1] if may_break_off else text)
    title = re.fullmatch(rf"{_TITLE} ([0-9]{{1,9}})", " ".join(lines[0][1][:99].lower().split()) if lines else "")
    if not title:
        raise FormatError("it is not a replay of Retro Minefield's; EVF and AVF files need the suffix .evf or .avf")
    if int(title[1]) > VERSION:
        raise FormatError(f"a newer release wrote it (format {title[1]}; this one reads {VERSION})")
    whole = lines[-1][1].lower() == END.strip()
    if len(lines) < 2 + whole or not (whole or may_break_off):
        raise FormatError("it is cut short")
    head = parse_json("\n" * (lines[1][0] - 1) + lines[1][1])
    with prefix_errors(f"line {lines[1][0]}"):
        record = _record_from(from_json(_Head, head))
    for number, line in lines[2 : len(lines) - whole]:
        try:
            _add_line(record, line)
        except (FormatError, ImpossibleEntryError) as error:
            raise FormatError(f"line {number}, {line[:40]!r}: {error}") from None
    return record


def _unpacked(data: bytes) -> bytes:
    unpacker = zlib.decompressobj(_GZIP)
    try:
        text = unpacker.decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise FormatError("it is damaged") from None
    if len(text) > MAX_BYTES:
        raise FormatError(f"unpacked, it is {too_large(MAX_BYTES)}")
    if not unpacker.eof:
        raise FormatError("it is cut short")
    return text


def _record_from(head: _Head) -> Record:
    grid, rules = Grid(head.columns, head.rows), head.rules
    if rules.game not in ("minefield", "minerva") or (rules.hazards and rules.game != "minerva"):
        raise FormatError(f"no game called {rules.game[:20]!r} has these rules")
    widest = _LONGEST_SIDE if rules.game == "minerva" else _MOST_SQUARES // max(1, grid.rows)
    if not (1 <= grid.rows <= _LONGEST_SIDE and 1 <= grid.columns <= widest):
        raise FormatError(f"a field of {str(grid)[:40]} is beyond the limits")
    if not (0 <= head.started < _LATEST_DATE and 0 <= head.seed < 2**63 and 0 < (rules.countdown or 1) < 10**6):
        raise FormatError("its date, seed or countdown is not possible")
    try:
        mines, rocks, unreadable = (
            SquareSet.from_bytes(grid, base64.b64decode(bitmap, validate=True)) if bitmap else SquareSet(grid)
            for bitmap in (head.mines, head.rocks, head.unreadable)
        )
    except (ValueError, binascii.Error):
        raise FormatError(f"its squares do not make a field of {grid}") from None
    if not 0 < len(mines) < grid.area or rocks - mines != rocks or (head.corner_open and CORNER in mines):
        raise FormatError("its mines cannot lie like that")
    if (rocks and Hazard.ROCKS not in rules.hazards) or (unreadable and Hazard.DETECTOR not in rules.hazards):
        raise FormatError("its field has a hazard that its rules do not")
    deal = Deal(head.origin, mines, rocks, unreadable, head.corner_open, head.no_guess)
    return Record(rules, deal, head.seed, head.started)


def _add_line(record: Record, line: str) -> None:
    match = _LINE.fullmatch(line.lower())
    word, numbers = (match[1], [int(number) for number in match[2].split()]) if match else ("", [])
    if not numbers or not 0 <= numbers[0] < _LATEST_TIME:
        raise FormatError("a line needs a word, a time, and up to four whole numbers")
    match word, numbers:
        case "p", [later, right, down] if max(abs(right), abs(down)) < _FARTHEST:
            time, x, y = record.path[-1] if record.path else (0, 0, 0)
            record.path.append(Sample(time + later, x + right, y + down))
        case "clock", [time]:
            record.clock = max(record.clock, time)
        case _, [time, x, y] if word in _ACTIONS:
            record.add(Entry(time, _ACTIONS[word], (x, y)))
        case _, [time, x, y, to_x, to_y] if word in _ACTIONS:
            record.add(Entry(time, _ACTIONS[word], (x, y), (to_x, to_y)))
        case _:
            raise FormatError("no line has that form")
