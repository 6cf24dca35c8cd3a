"""`retro-minefield history`: the finished games of both Minefield and Minerva."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from retro_minefield.commands.arguments import Parser, whole_number_between, write_output
from retro_minefield.field.clock import date_text, seconds_text
from retro_minefield.field.measures import two_places
from retro_minefield.files.errors import prefix_errors
from retro_minefield.records.exchange import EXPORT_SUFFIXES, export
from retro_minefield.records.history import TOTALS, FiledGame, GameKind, History, totals_of
from retro_minefield.storage.folder import home_folder

_NEWEST_SHOWN = 20
_GAME_TITLES = ("ID", "Game", "Field", "Way", "Played", "Result", "Seconds", "3BV", "3BV/s", "Clicks", "IOE")


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield history", "Show your finished games of Minefield and Minerva, or export one.")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--json", action="store_true", help="print every game as JSON, oldest first")
    either("--export", type=whole_number_between(1, 2**62), metavar="ID", help="write that game to the file of -o")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=f"ending in {', '.join(EXPORT_SUFFIXES)}")
    options = parser.parse_args(arguments)
    if bool(options.export) != bool(options.output):
        parser.error("--export ID and -o FILE go together")
    if options.output and options.output.suffix.lower() not in EXPORT_SUFFIXES:
        parser.error(f"the suffix of {options.output} chooses the format; use {', '.join(EXPORT_SUFFIXES)}")
    return parser.run(lambda: _run(parser, options))


def _run(parser: Parser, options: Namespace) -> int:
    history = History(home_folder(), wait_seconds=3)
    if options.export:
        record = history.record(options.export)
        with prefix_errors(f"game {options.export}"):
            data, remark = export(record, options.output.suffix.lower())
        write_output(options.output, data)
        if remark:
            parser.complain(remark)
        return 0
    games = history.all_games()
    kinds = {kind.id: kind for kind in history.kinds()}
    pairs = [(game, kinds[game.kind]) for game in games if game.kind in kinds]
    if options.json:
        print(json.dumps({"games": [_as_json(*pair) for pair in pairs]}))
    else:
        print("\n".join(_as_text(list(kinds.values()), pairs)) if pairs else "No game has been finished yet.")
    return 0


def _as_json(game: FiledGame, kind: GameKind) -> dict[str, object]:
    return {
        "id": game.id,
        "game": kind.game,
        "columns": kind.columns,
        "rows": kind.rows,
        "mines": kind.mines,
        "won": game.won,
        "milliseconds": game.milliseconds,
        "bbbv": game.bbbv,
        "clicks": game.clicks,
        "way": kind.way.split(", ") if kind.way else [],
        "finished": datetime.fromtimestamp(game.finished, UTC).isoformat(),
    }


def _as_text(kinds: Sequence[GameKind], games: Sequence[tuple[FiledGame, GameKind]]) -> Iterator[str]:
    yield from _table([("Game", *TOTALS), *([kind.game, *totals_of(kind)] for kind in kinds)], range(3))
    yield "\nStreak is wins in a row, now and at most. 3BV/s is the best, and IOE is over all wins.\n"
    yield from _table([_GAME_TITLES, *(_cells(*pair) for pair in games[-_NEWEST_SHOWN:])], range(1, 6))
    if len(games) > _NEWEST_SHOWN:
        yield f"\nThese are the last {_NEWEST_SHOWN} of {len(games):,} games; --json lists them all."


def _cells(game: FiledGame, kind: GameKind) -> list[str]:
    measures = game.measures
    result = (date_text(game.finished), "won" if game.won else "lost", seconds_text(game.milliseconds))
    figures = (str(game.bbbv or "-"), two_places(measures.rate), str(game.clicks), two_places(measures.efficiency))
    return [str(game.id), kind.game, *totals_of(kind)[:2], *result, *figures]


def _table(rows: Sequence[Sequence[str]], words: range) -> Iterator[str]:
    """The columns of `words` stand to the left, and the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join((str.ljust if x in words else str.rjust)(cell, widths[x]) for x, cell in enumerate(row))
