"""Minerva, a port of the DOS minesweeper of 1993. Start reading at `app.py`, which joins the parts.

The code uses the words of the game's manual. To *step* on a square is to open it, and to *mark* it is to flag it. A
*SuperClick* is a click on an open number that acts on all its neighbours. An *exterior* is a set of pictures for the
field, and a *hazard* is an optional twist on the rules.
"""
