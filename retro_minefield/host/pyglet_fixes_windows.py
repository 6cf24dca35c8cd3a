"""Mends pyglet's bugs on Windows."""

from retro_minefield.host.pyglet_fixes import PygletFixes


class WindowsFixes(PygletFixes):
    # Bug: mouse events count rows from 1 here, and from 0 on every other platform.
    mouse_y_of_bottom_row = 1
