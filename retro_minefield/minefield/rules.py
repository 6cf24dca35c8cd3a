"""Minefield's rules: the game is won by marking, not by opening."""

from retro_minefield.field.rules import Rules

RULES = Rules("minefield", won_by_marking=True, doubts=True)
