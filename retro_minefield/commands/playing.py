"""The options that both games take, and the running of a game."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from retro_minefield import __version__
from retro_minefield.app.app import App
from retro_minefield.boards.board import MAX_BYTES, read_board
from retro_minefield.commands.arguments import (
    CommandError,
    Parser,
    read_input,
    seed,
    whole_number_between,
    write_output,
)
from retro_minefield.commands.crashes import crash_notice, report_crash
from retro_minefield.commands.switchboard import GameSwitcher
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.files.png import png_bytes
from retro_minefield.host.launch import DisplayError, play
from retro_minefield.records.exchange import load_replay
from retro_minefield.referee.dealer import mines_of
from retro_minefield.storage.crashes import take_unseen_crash_report
from retro_minefield.storage.folder import home_folder

_LARGEST_SCALE = 12


def add_common_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--seed", type=seed, metavar="N", help="deal the same fields for the same N")
    given_or_proven = parser.add_mutually_exclusive_group().add_argument
    given_or_proven(
        "--board", type=Path, metavar="FILE", help="play the field in a board file, or - for standard input"
    )
    given_or_proven("--no-guess", action="store_true", help="deal only fields that can be solved without a guess")
    resumed_or_replayed = parser.add_mutually_exclusive_group().add_argument
    resumed_or_replayed("--resume", action="store_true", help="go on with the last unfinished game")
    resumed_or_replayed("--replay", type=Path, metavar="FILE", help="watch a .replay, .evf or .avf file")
    add(
        "--scale",
        type=whole_number_between(1, _LARGEST_SCALE),
        metavar="N",
        help="window size (default: as you left it)",
    )
    add("--monitor", type=str.lower, choices=("sharp", "crt"), help="crisp pixels, or the scan lines of the time")
    add("--fullscreen", action="store_true", help="start on the full screen; F11 switches")
    add("--screenshot", type=Path, metavar="FILE.png", help="write the first frame and exit, with no window")
    add("--version", action="version", version=f"%(prog)s {__version__}", help="show the version")


def common_overrides(options: Namespace) -> dict[str, Any]:
    return {"monitor": options.monitor == "crt"} if options.monitor else {}


def board_mines(path: Path, game: "type[App]", remark: Callable[[str], None]) -> SquareSet:
    with prefix_errors(path):
        board = read_board(read_input(path, MAX_BYTES))
        game.check_board(mines := mines_of(board.mines))
    for text in board.remarks:
        remark(f"{path}: {text}")
    return mines


def run_game(start: Callable[[], App], options: Namespace, *, read_only: bool = False) -> int:
    """Start a game, show it until it ends, and return the exit status. A crash costs the player nothing."""
    home = home_folder()
    read_only = read_only or bool(options.screenshot)
    switchboard = None
    try:
        switchboard = GameSwitcher(start(), home, options.seed, common_overrides(options), read_only=read_only)
        _prepare(switchboard, options)
        if options.screenshot:
            return _take_screenshot(switchboard, options.screenshot)
        return _play_in_window(switchboard, options)
    except Exception as error:
        if switchboard:
            switchboard.rescue()
        if isinstance(error, CommandError | FormatError):
            raise
        writes = switchboard.front.games.writes if switchboard else not read_only
        raise report_crash(error, home, writes=writes) from None


def _prepare(switchboard: GameSwitcher, options: Namespace) -> None:
    app = switchboard.front
    if options.replay:
        switchboard.watch(load_replay(options.replay, app.title.lower()))
    if options.resume:
        app.resume()


def _take_screenshot(switchboard: GameSwitcher, path: Path) -> int:
    switchboard.front.referee.finish_dealing()
    switchboard.tick(0)
    write_output(path, png_bytes(switchboard.frame().picture()))
    return 0


def _play_in_window(switchboard: GameSwitcher, options: Namespace) -> int:
    app = switchboard.front
    if app.games.writes and (report := take_unseen_crash_report(home_folder())):
        app.clerk.tell(crash_notice(report))
    try:
        return play(switchboard, options.scale, options.fullscreen)
    except DisplayError as error:
        raise CommandError(f"{error}; --screenshot FILE.png works without a window") from None
