"""Minerva's rules: the corner is cleared, and the game is won by opening every safe square."""

from retro_minefield.field.rules import Chord, Rules
from retro_minefield.minerva.settings import Settings, SuperClick
from retro_minefield.referee.dealer import Order

_CHORDS = {
    SuperClick.NONE: Chord.NOTHING,
    SuperClick.STEP_ONLY: Chord.OPEN,
    SuperClick.MARK_AND_STEP: Chord.OPEN_OR_FLAG,
}


def order_for(settings: Settings) -> Order:
    chords, grid = _CHORDS[settings.superclick], settings.size.value
    rules = Rules("minerva", reveals_all=True, doubts=settings.two_flags, chords=chords, hazards=settings.hazards)
    return Order(rules, grid, settings.level.mines_on(grid), corner_open=True)
