"""Minerva's own dialogs. Each is given what it shows, and reports the player's choice through a callback."""
