"""A widget toolkit that looks and behaves like a DOS program of 1993, on a 640x480 VGA screen with 16 colours.

Start at `desktop.py`, which puts the other modules together.
"""
