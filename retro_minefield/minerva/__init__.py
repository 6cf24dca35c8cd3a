"""Minerva, the DOS game."""
