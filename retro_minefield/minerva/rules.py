"""Minerva's rules: the corner is open from the start, and the game is won by opening every safe square."""

from dataclasses import replace

from retro_minefield.field.rules import Chord, Rules, standard_rules
from retro_minefield.field.setup import Setup
from retro_minefield.minerva.settings import Settings, SuperClick
from retro_minefield.referee.dealer import GameSpec
from retro_minefield.registry import MINERVA

_OWN_RULES = Rules(MINERVA.id, ranked=True)
_CLASSIC_RULES = replace(standard_rules(MINERVA.id), safe_start=True)
_CHORDS = {
    SuperClick.NONE: Chord.NOTHING,
    SuperClick.STEP_ONLY: Chord.OPEN,
    SuperClick.MARK_AND_STEP: Chord.OPEN_OR_FLAG,
}
"""SuperClick is Minerva's name for a chord: a click on an open number that acts on all its neighbours."""


def spec_for(settings: Settings, classic: Setup | None) -> GameSpec:
    """Return the kind of game to deal. A classic field is played by the rules of the usual minesweeper."""
    rules = replace(
        _CLASSIC_RULES if classic else _OWN_RULES,
        reveals_all=True,
        doubts=settings.two_flags,
        chords=_CHORDS[settings.superclick],
        click_chords=True,
        hazards=settings.hazards,
    )
    if classic:
        return GameSpec(rules, classic.grid, classic.mines)
    grid = settings.size.value
    return GameSpec(rules, grid, settings.level.mines_on(grid), corner_open=True)
