"""Minefield's rules: the game is won by marking, not by opening."""

from dataclasses import replace

from retro_minefield.app.settings import SharedSettings
from retro_minefield.field.rules import Chord, Rules, standard_rules
from retro_minefield.field.setup import Setup
from retro_minefield.referee.dealer import GameSpec

RULES = Rules("minefield", won_by_marking=True, doubts=True)


def order_for(setup: Setup, switches: SharedSettings, *, classic: bool, has_table: bool, safe_start: bool) -> GameSpec:
    rules = replace(standard_rules("minefield"), safe_start=True) if classic else replace(RULES, safe_start=safe_start)
    rules = replace(
        rules,
        ranked=has_table and not classic and not (switches.skips_doubts or switches.chords),
        doubts=not switches.skips_doubts,
        chords=Chord.OPEN if switches.chords else Chord.NOTHING,
        countdown=setup.countdown,
    )
    return GameSpec(rules, setup.grid, setup.mines)
