"""The command `minerva`, which plays the DOS game and takes its DOS flags."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from retro_minefield.app.profile import Profile
from retro_minefield.commands.arguments import Parser
from retro_minefield.commands.main import minerva
from retro_minefield.commands.playing import (
    add_common_options,
    board_mines,
    check_given_field,
    dealer_for,
    run_game,
    shared_overrides,
)
from retro_minefield.minerva.app import Minerva
from retro_minefield.minerva.play import has_mine_in_corner
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, Settings, initial, title
from retro_minefield.storage.folder import home_folder

_EPILOG = "Flags combine, as in -lhS. They override the saved settings for one run."


def main(arguments: Sequence[str], prog: str = "minerva") -> int:
    parser = _parser(prog)
    options = parser.parse_args(arguments)
    try:
        field_flags = {f"-{initial(choice)}": choice for choice in (options.size, options.level) if choice}
        check_given_field(options, field_flags, Minerva)
        shared = shared_overrides(options)
    except ValueError as error:
        parser.error(str(error))
    return parser.run(lambda: _play(parser, options, shared))


def _parser(prog: str) -> Parser:
    """Return Minerva's parser. Its short flag for help is `-?`, because in DOS `-h` meant Hard."""
    parser = Parser(prog, "Play Minerva, the DOS minesweeper of 1993.", _EPILOG, help_flag="-?")

    def flag(letter: str, setting: str, value: object, meaning: str) -> None:
        parser.add_argument(f"-{letter}", dest=setting, action="store_const", const=value, help=meaning)

    for size in FieldSize:
        flag(initial(size), "size", size, f"{size.name.lower()} field, {size.value}")
    for level in MinervaLevel:
        flag(initial(level), "level", level, f"{level.name.lower()}, {level.value}%% mines")
    for exterior in Exterior:
        flag(exterior.name[0], "exterior", exterior, f"{title(exterior)} exterior")
    flag("3", "values_3d", True, "3D numbers")
    flag("L", "left_handed", True, "left-handed mouse")
    flag("q", "sound", False, "quiet")
    flag("f", "read_only", True, "write no files")
    flag("o", "old_mouse", True, "leave the mouse's sensitivity alone, as this port always does")
    add_common_options(parser)
    return parser


def _play(parser: Parser, options: Namespace, shared: dict[str, Any]) -> int:
    if options.read_only:
        # From here on, Python and the graphics driver write no caches either.
        sys.dont_write_bytecode = True
        os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")
    profile = Profile(home_folder(), shared, read_only=bool(options.read_only or options.screenshot))
    return run_game(profile, lambda: _start(parser, options, profile), options)


def _start(parser: Parser, options: Namespace, profile: Profile) -> Minerva:
    given = {setting.name: getattr(options, setting.name, None) for setting in fields(Settings)}
    overrides = {name: value for name, value in given.items() if value is not None}
    board = board_mines(options.board, Minerva, parser.complain) if options.board else None
    game = Minerva(profile, dealer_for(options, profile, board), overrides)
    if game.files.palette_problem:
        parser.complain(game.files.palette_problem)
    if has_mine_in_corner(game.referee.record):
        parser.complain(f"{options.board}: there is a mine in the upper left corner, so the corner is not cleared")
    return game


if __name__ == "__main__":
    raise SystemExit(minerva())
