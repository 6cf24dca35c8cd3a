"""Ports of two minesweepers of 1993. The commands are public; no module here is."""

__version__ = "1.0.0"
