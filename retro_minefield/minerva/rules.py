"""Minerva's rules: the corner is cleared, and the game is won by opening every safe square."""

from dataclasses import replace

from retro_minefield.field.rules import Chord, Rules, standard_rules
from retro_minefield.field.setup import Setup
from retro_minefield.minerva.settings import Settings, SuperClick
from retro_minefield.referee.dealer import GameSpec

_CHORDS = {
    SuperClick.NONE: Chord.NOTHING,
    SuperClick.STEP_ONLY: Chord.OPEN,
    SuperClick.MARK_AND_STEP: Chord.OPEN_OR_FLAG,
}


def order_for(settings: Settings, classic: Setup | None) -> GameSpec:
    own = Rules("minerva", ranked=True)
    rules = replace(
        replace(standard_rules("minerva"), safe_start=True) if classic else own,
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
