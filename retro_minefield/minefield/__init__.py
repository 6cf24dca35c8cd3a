"""Minefield, the Amiga game."""
