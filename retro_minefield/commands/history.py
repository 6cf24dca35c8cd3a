"""The command `retro-minefield history`, which lists the finished games or exports one of them."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from retro_minefield.commands.arguments import Parser, whole_number_between, write_output
from retro_minefield.field.clock import date_text, seconds_text
from retro_minefield.field.measures import two_places
from retro_minefield.files.disk import CLI_TIMEOUT
from retro_minefield.files.errors import prefix_errors
from retro_minefield.records.exchange import EXPORT_SUFFIXES, export
from retro_minefield.records.filedcodes import codes_of
from retro_minefield.records.history import FiledGame, History
from retro_minefield.records.kindnames import field_names, way_names
from retro_minefield.records.totals import GameKind
from retro_minefield.storage.folder import home_folder

_NEWEST_SHOWN = 20
_LARGEST_ID = 2**62
_NAME_TITLES = ("Game", "Field", "Way of playing")
_KIND_TITLES = (*_NAME_TITLES, "Games", "Wins", "In a row", "Most in a row", "Fastest", "Best 3BV/s", "Efficiency")
_GAME_TITLES = ("ID", *_NAME_TITLES, "Played", "Result", "Seconds", "3BV", "3BV/s", "Clicks", "Efficiency")
_COLUMNS_OF_WORDS = {*_NAME_TITLES, "Played", "Result"}
"""These columns are aligned to the left. The others hold figures, and are aligned to the right."""


def main(arguments: Sequence[str]) -> int:
    suffixes = ", ".join(EXPORT_SUFFIXES)
    parser = Parser("retro-minefield history", "Show your finished games of Minefield and Minerva, or export one.")
    json_or_export = parser.add_mutually_exclusive_group().add_argument
    json_or_export("--json", action="store_true", help="print every game as JSON, oldest first")
    json_or_export(
        "--export", type=whole_number_between(1, _LARGEST_ID), metavar="ID", help="write that game to the file of -o"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=f"ending in {suffixes}")
    options = parser.parse_args(arguments)
    if bool(options.export) != bool(options.output):
        parser.error("--export ID and -o FILE go together")
    if options.output and options.output.suffix.lower() not in EXPORT_SUFFIXES:
        parser.error(f"the suffix of {options.output} chooses the format; use {suffixes}")
    return parser.run(lambda: _run(parser, options))


def _run(parser: Parser, options: Namespace) -> int:
    history = History(home_folder(), timeout=CLI_TIMEOUT)
    if options.export:
        _export(parser, history, options.export, options.output)
        return 0
    all_games = history.all_games()
    kinds = {kind.id: kind for kind in history.kinds()}
    # Another window may have cleared some games between the two reads.
    games = [(game, kinds[game.kind]) for game in all_games if game.kind in kinds]
    if options.json:
        codes = codes_of(history, games)
        finished = [_as_json(game, kind, codes.get(game.id)) for game, kind in games if not game.given_up]
        abandoned = [_as_json(game, kind, codes.get(game.id)) for game, kind in games if game.given_up]
        print(json.dumps({"games": finished, "abandoned": abandoned}))
    elif games:
        print("\n".join(_as_text(list(kinds.values()), games)))
    else:
        print("No game has been finished yet.")
    return 0


def _export(parser: Parser, history: History, game_id: int, path: Path) -> None:
    record = history.record(game_id)
    with prefix_errors(f"game {game_id}"):
        exported = export(record, path.suffix.lower())
    write_output(path, exported.data)
    if exported.remark:
        parser.complain(exported.remark)


def _as_json(game: FiledGame, kind: GameKind, code: str | None) -> dict[str, object]:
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
        "way": kind.way_words,
        "finished": datetime.fromtimestamp(game.finished, UTC).isoformat(),
        "code": code,
    }


def _as_text(kinds: Sequence[GameKind], games: Sequence[tuple[FiledGame, GameKind]]) -> Iterator[str]:
    """Yield a table of the totals of each kind, and a table of the newest games."""
    yield from _table(_KIND_TITLES, [_totals_of(kind) for kind in kinds])
    yield "\n3BV is the fewest clicks that clear a field. Efficiency is the 3BV for each click that you made."
    yield "A game is listed as quit if you left it unfinished and started a new game. It counts as not won.\n"
    yield from _table(_GAME_TITLES, [_row_of(game, kind) for game, kind in games[-_NEWEST_SHOWN:]])
    if len(games) > _NEWEST_SHOWN:
        yield f"\nThese are the last {_NEWEST_SHOWN} of {len(games):,} games; --json lists them all."


def _name_of(kind: GameKind) -> list[str]:
    return [kind.game, field_names(kind)[0], way_names(kind)[0]]


def _totals_of(kind: GameKind) -> list[str]:
    return [
        *_name_of(kind),
        str(kind.games),
        str(kind.wins),
        str(kind.streak),
        str(kind.longest_streak),
        "-" if kind.best_time is None else seconds_text(kind.best_time),
        two_places(kind.best_rate),
        two_places(kind.efficiency),
    ]


def _row_of(game: FiledGame, kind: GameKind) -> list[str]:
    return [
        str(game.id),
        *_name_of(kind),
        date_text(game.finished),
        game.outcome_text,
        seconds_text(game.milliseconds),
        str(game.bbbv or "-"),
        two_places(game.measures.rate),
        str(game.clicks),
        two_places(game.measures.efficiency),
    ]


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    lines = [titles, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = [
            cell.ljust(width) if title in _COLUMNS_OF_WORDS else cell.rjust(width)
            for cell, title, width in zip(line, titles, widths, strict=True)
        ]
        yield "  ".join(cells)
