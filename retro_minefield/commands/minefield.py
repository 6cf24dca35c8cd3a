"""The command `retro-minefield`, which plays the Amiga game."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from retro_minefield.app.profile import Profile
from retro_minefield.commands.arguments import CommandError, Parser, pair
from retro_minefield.commands.playing import (
    add_common_options,
    board_mines,
    check_given_field,
    dealer_for,
    run_game,
    shared_overrides,
)
from retro_minefield.field.setup import Setup
from retro_minefield.files import onefile
from retro_minefield.fonts.search import load_game_font
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.gamefont import load_fitted_font
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.original import OriginalFiles
from retro_minefield.storage.folder import SaveError, home_folder

_FIELD_OPTIONS = ("level", "custom", "mines", "countdown")
_EPILOG = """\
other commands, each with its own --help:
  retro-minefield minerva           play the DOS game
  retro-minefield history           show your finished games, or export one
  retro-minefield review            judge every opening of a replay
  retro-minefield launcher          add both games to your menu of applications
  retro-minefield analyse           show what a position proves, and its odds
  retro-minefield deal              print boards, which can be free of guesses
  retro-minefield convert-font      turn Amiga fonts into atlases, TTF, WOFF2 or BDF, and back
  retro-minefield convert-picture   turn IFF pictures into PNG
"""
if onefile.is_running():
    _EPILOG += "  retro-minefield licences          show the licences of all that is in this program\n"


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        check_given_field(options, {f"--{name}": getattr(options, name) for name in _FIELD_OPTIONS}, Minefield)
        prefs = _prefs_overrides(options)
        shared = shared_overrides(options)
    except ValueError as error:
        parser.error(str(error))
    return parser.run(lambda: _play(parser, options, prefs, shared))


def _parser() -> Parser:
    parser = Parser("retro-minefield", "Play Minefield, the Amiga minesweeper of 1993.", _EPILOG)
    add = parser.add_argument
    add("--scheme", type=str.lower, choices=[scheme.name.lower() for scheme in Scheme], help="grey or blue")
    add("--mode", type=str.lower, choices=[mode.name.lower() for mode in ScreenMode], help="the screen mode")
    levels = [level.name.lower() for level in Level if level is not Level.CUSTOM]
    add("--level", type=str.lower, choices=levels, help="a preset field")
    add("--custom", type=pair, metavar="COLSxROWS", help="a field of this size; needs --mines")
    add("--mines", type=int, metavar="N", help="the mines of a custom field")
    add("--countdown", type=int, metavar="SECONDS", help="the time allowed for a custom field")
    add("--system-font", type=Path, metavar="PATH", help="an Amiga font, BDF or atlas for menus and requesters")
    add("--game-font", type=Path, metavar="PATH", help="a font for the numbers, marks and counters")
    add("--original", type=Path, metavar="PATH", help="use the font and picture of your copy of the 1993 game")
    tutorial_or_school = parser.add_mutually_exclusive_group().add_argument
    tutorial_or_school("--tutorial", action="store_true", help="start with the tutorial, as F1 does")
    tutorial_or_school("--school", action="store_true", help="start with the school, a course of short lessons")
    add("--chords", action="store_true", help="both buttons, or the middle one, open around a number")
    add("--coloured-numbers", action="store_true", help="give each number a colour of its own")
    add_common_options(parser)
    return parser


def _prefs_overrides(options: Namespace) -> dict[str, Any]:
    """Return the preferences that the options choose for this run. Raise `ValueError` if the options disagree."""
    field_options = [f"--{name}" for name in ("level", "custom", "board") if getattr(options, name)]
    if len(field_options) > 1:
        raise ValueError(f"{' and '.join(field_options)} each choose the field; give only one")
    prefs: dict[str, Any] = {}
    if options.scheme:
        prefs["scheme"] = Scheme[options.scheme.upper()]
    if options.mode:
        prefs["mode"] = ScreenMode[options.mode.upper()]
    if options.level:
        prefs["level"] = Level[options.level.upper()]
    if options.system_font:
        prefs["system_font"] = str(options.system_font.absolute())
    if options.game_font:
        prefs["game_font"] = str(options.game_font.absolute())
    if options.custom:
        if options.mines is None:
            raise ValueError("--custom needs --mines N")
        columns, rows = options.custom
        prefs["level"] = Level.CUSTOM
        prefs["custom"] = Setup(columns, rows, options.mines, options.countdown)
    elif options.mines is not None or options.countdown is not None:
        raise ValueError("--mines and --countdown go with --custom COLSxROWS")
    return prefs


def _play(parser: Parser, options: Namespace, prefs: dict[str, Any], shared: dict[str, Any]) -> int:
    if options.coloured_numbers:
        shared["coloured_numbers"] = True
    # A screenshot writes nothing else, except that `--original` is a request to save.
    profile = Profile(home_folder(), shared, read_only=bool(options.screenshot and not options.original))
    return run_game(profile, lambda: _start(parser, options, profile, prefs), options)


def _start(parser: Parser, options: Namespace, profile: Profile, prefs: dict[str, Any]) -> Minefield:
    if options.system_font:
        load_game_font(options.system_font)  # A mistyped path is better answered here than in a requester.
    if options.game_font:
        load_fitted_font(options.game_font)
    board = board_mines(options.board, Minefield, parser.complain) if options.board else None
    if options.original:
        try:
            OriginalFiles(profile.path).import_from(options.original, parser.complain)
        except SaveError as error:
            raise CommandError(error) from None
    game = Minefield(profile, dealer_for(options, profile, board), prefs)
    if options.chords:
        profile.settings.override_game(game.game_id, mouse=game.memory.mouse.with_chords())
    if options.original:
        if not options.game_font:
            # A game font from an earlier run would hide the font that has just been asked for.
            game.files.use_prefs(replace(game.prefs, game_font=None))
        game.switch_to_original()
    if options.tutorial:
        game.open_tutorial()
    elif options.school:
        game.school.open()
    return game
