"""What the commands of all games share: their common options, and the running of a game."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from retro_minefield import __version__
from retro_minefield.app.app import App
from retro_minefield.app.extras.codeplay import check_code, play_code
from retro_minefield.app.profile import Profile
from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.boards.board import MAX_BYTES, read_board
from retro_minefield.commands.arguments import (
    CommandError,
    Parser,
    read_input,
    seed,
    whole_number_between,
    write_output,
)
from retro_minefield.commands.codeoption import add_code_option
from retro_minefield.commands.crashes import crash_notice, report_crash
from retro_minefield.field.clock import local_day, seconds_since_1970
from retro_minefield.field.luck import Grade, Luck
from retro_minefield.field.record import Deal, Origin
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.files.png import png_bytes
from retro_minefield.host.launch import DisplayError, play
from retro_minefield.records.exchange import load_replay
from retro_minefield.records.sharing import mines_of
from retro_minefield.records.shown import ShownField
from retro_minefield.referee.dailyfield import daily_deal, day_of_field
from retro_minefield.referee.dealer import Dealer
from retro_minefield.storage.crashes import take_unseen_crash_report

_LARGEST_SCALE = 12
_FIELD_OPTIONS = ("daily", "code", "seed", "board", "no-guess", "fair", "grade", "resume", "replay")
_GIVEN_FIELDS = {"--daily": "the field that is the same for everyone", "--code": "the sender's field and rules"}


def add_common_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--daily", action="store_true", help="start on today's field, which is the same for everyone")
    add_code_option(parser, "play the game of a code that a friend has sent")
    add("--seed", type=seed, metavar="N", help="deal the same fields for the same N")
    board_or_luck = parser.add_mutually_exclusive_group().add_argument
    board_or_luck("--board", type=Path, metavar="FILE", help="play the field in a board file, or - for standard input")
    board_or_luck("--no-guess", action="store_true", help="deal only fields that can be solved without a guess")
    board_or_luck("--fair", action="store_true", help="a forced guess is always safe, and a needless guess never is")
    grades = [grade.name.lower() for grade in Grade]
    add("--grade", type=str.lower, choices=grades, help="deal no-guess fields that are this hard")
    resume_or_replay = parser.add_mutually_exclusive_group().add_argument
    resume_or_replay("--resume", action="store_true", help="go on with the last unfinished game")
    resume_or_replay("--replay", type=Path, metavar="FILE", help="watch a .replay, .evf, .avf or .rmv file")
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


def check_given_field(options: Namespace, own_field_options: Mapping[str, object], app_class: type[App]) -> None:
    """Raise `ValueError` if `--daily` or `--code` comes with another choice of field, or the code cannot be played.

    `own_field_options` has the values of such options that only this game has, by their names on the command line.
    """
    common = {f"--{name}": getattr(options, name.replace("-", "_")) for name in _FIELD_OPTIONS}
    values = {**own_field_options, **common}
    given = [name for name, value in values.items() if value is not None and value is not False]
    for option, field in _GIVEN_FIELDS.items():
        others = [name for name in given if name != option]
        if option in given and others:
            raise ValueError(f"{option} plays {field}, and does not go with {others[0]}")
    if options.code:
        try:
            check_code(options.code, app_class.check_board, local_day(seconds_since_1970()))
        except FormatError as error:
            raise ValueError(str(error)) from None


def dealer_for(options: Namespace, profile: Profile, board: SquareSet | None) -> Dealer:
    """Return the dealer that the options ask for."""
    return Dealer(options.seed, board, first_deal=_first_deal(options, profile.today()))


def _first_deal(options: Namespace, today: date) -> Deal | None:
    """Return the field that a game is built on, until `run_game` starts the game of `--daily` or `--code`.

    To deal a random field first could take long, or turn the player's luck off.
    """
    if not options.code:
        return daily_deal(today) if options.daily else None
    mines = options.code.mines
    if day := day_of_field(mines, today):
        return daily_deal(day)
    no_squares = SquareSet(mines.grid)
    return Deal(Origin.CODE, mines, rocks=no_squares, unreadable=no_squares)


def shared_overrides(options: Namespace) -> dict[str, Any]:
    """Return the shared settings that the common options choose for this run.

    Raise `ValueError` if the options disagree.
    """
    overrides: dict[str, Any] = {}
    if options.monitor:
        overrides["monitor"] = options.monitor == "crt"
    if options.grade:
        if options.fair or options.board:
            raise ValueError("--grade is for no-guess fields, and does not go with --fair or --board")
        overrides["luck"] = Luck.without_guessing(Grade[options.grade.upper()])
    elif options.no_guess:
        overrides["luck"] = Luck.NO_GUESS
    elif options.fair:
        overrides["luck"] = Luck.FAIR
    return overrides


def board_mines(path: Path, app_class: type[App], remark: Callable[[str], None]) -> SquareSet:
    """Read the board file of `--board`. Raise `FormatError` if it cannot be read, or this game cannot play it."""
    with prefix_errors(path):
        board = read_board(read_input(path, MAX_BYTES))
        mines = mines_of(board.mines)
        app_class.check_board(mines)
    for text in board.remarks:
        remark(f"{path}: {text}")
    return mines


def run_game(profile: Profile, start: Callable[[], App], options: Namespace) -> int:
    """Start a game, show it until it ends, and return the exit status. A crash costs the player nothing."""
    switcher = None
    try:
        switcher = GameSwitcher(start(), options.seed)
        if board := switcher.front.referee.dealer.board:
            switcher.front.daily.count_as_help(board)
        if options.replay:
            replay = load_replay(options.replay, switcher.front.game_id)
            profile.fair_play.count_as_help(ShownField.replay(replay))
            switcher.front.daily.count_as_help(replay.deal.mines)
            switcher.start_with_replay(replay)
        if options.resume:
            switcher.front.resume()
        if options.daily:
            switcher.front.daily.play_today()
        if options.code:
            play_code(switcher.front, options.code)
        if options.screenshot:
            return _take_screenshot(switcher, options.screenshot)
        return _play_in_window(switcher, profile, options)
    except Exception as error:
        if switcher:
            switcher.rescue()
        if isinstance(error, CommandError | FormatError):
            raise
        raise report_crash(error, profile.path, writes=profile.writes) from None


def _take_screenshot(switcher: GameSwitcher, path: Path) -> int:
    switcher.front.referee.finish_dealing()
    switcher.tick(0)
    write_output(path, png_bytes(switcher.frame().picture()))
    return 0


def _play_in_window(switcher: GameSwitcher, profile: Profile, options: Namespace) -> int:
    if profile.writes and (report := take_unseen_crash_report(profile.path)):
        profile.notices.add(crash_notice(report))
    try:
        return play(switcher, options.scale, options.fullscreen)
    except DisplayError as error:
        raise CommandError(f"{error}; --screenshot FILE.png works without a window") from None
