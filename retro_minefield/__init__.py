"""Ports of two minesweepers of 1993. The commands are public, and so are `fonts` and `pictures`; nothing else is."""

__version__ = "1.1.0"
