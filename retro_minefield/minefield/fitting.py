"""Chooses squares with which a field from outside fits on the screen.

The game's own levels keep the squares that the preferences ask for, and scroll as they did in 1993.
"""

from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Deal, Origin
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.gamewindow import largest_field
from retro_minefield.minefield.tiles import MinefieldTiles, tileset
from retro_minefield.screen.geometry import Size


def is_from_outside(deal: Deal, own_grid: Grid) -> bool:
    """Tell whether the player did not choose this field's size. `own_grid` is the size that the player did choose."""
    if deal.origin is Origin.PLAYED_BEFORE:
        return deal.mines.grid != own_grid
    return deal.origin in (Origin.FILE, Origin.CODE, Origin.DAILY)


def tiles_that_fit(wanted: MinefieldTiles, room: Size, grid: Grid) -> MinefieldTiles:
    """Return the largest tiles, up to the wanted size, with which the whole grid fits in `room`.

    If even the smallest tiles need scroll bars, return the wanted tiles.
    """
    for mode in reversed(ScreenMode):
        if not mode.size.fits(wanted.squares.size):
            continue
        wide = tileset(wanted.look, wanted.font, mode, coloured=wanted.coloured)
        if _fits(wide, room, grid):
            return wide
        if _fits(wide.narrowed(), room, grid):
            return wide.narrowed()
    return wanted


def _fits(tiles: MinefieldTiles, room: Size, grid: Grid) -> bool:
    largest = largest_field(tiles, room)
    return grid.columns <= largest.columns and grid.rows <= largest.rows
