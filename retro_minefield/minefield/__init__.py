"""Minefield, the Amiga game. Start reading at app.py, which joins the other modules together."""
