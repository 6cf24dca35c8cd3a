"""Minefield's rules: the game is won by marking every mine, and not by opening every safe square."""

from dataclasses import replace

from retro_minefield.field.rules import Chord, Rules, standard_rules
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import PRESETS
from retro_minefield.minefield.prefs import Prefs
from retro_minefield.referee.dealer import GameSpec
from retro_minefield.registry import MINEFIELD

RULES = Rules(MINEFIELD.id, won_by_marking=True, doubts=True)


def spec_for(setup: Setup, prefs: Prefs, *, is_classic: bool) -> GameSpec:
    """Return the kind of game to deal on a field. A classic field is played by the rules of the usual minesweeper."""
    if is_classic:
        rules = replace(standard_rules(MINEFIELD.id), safe_start=True, doubts=True, chords=Chord.NOTHING)
    else:
        rules = replace(RULES, safe_start=prefs.safe_start, ranked=prefs.level in PRESETS)
    return GameSpec(replace(rules, countdown=setup.countdown), setup.grid, setup.mines)
