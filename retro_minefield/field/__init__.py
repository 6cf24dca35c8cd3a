"""Squares, mines, moves and the record of a game: what every minesweeper has."""
