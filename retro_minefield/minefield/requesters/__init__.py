"""Minefield's own requesters, which is the Amiga's word for dialogs."""
