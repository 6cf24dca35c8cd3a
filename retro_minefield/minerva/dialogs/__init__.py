"""Minerva's dialogs. Each is given what it shows, and says what the player chose."""
