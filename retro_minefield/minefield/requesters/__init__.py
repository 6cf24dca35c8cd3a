"""Minefield's own requesters. Each is given what it shows, and says what the player chose."""
