"""Squares, mines, the flood fill and the clock: what every minesweeper has."""
