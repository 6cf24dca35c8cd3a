"""Works out what the open numbers prove. The solver sees what the player sees, never the mines.

Everything starts from a `Position` (`position.py`). From there:

- `odds.py` gives the chance of a mine under each square, with the help of `counting.py`.
- `prover.py` says why a square is certain, and `deductions.py` breaks that proof into small steps.
- `guessing.py` chooses a square when no square is safe.

`noguess.py` makes fields that need no guess. It has a faster and weaker solver of its own, in `sweep.py`, and moves
mines with `repairs.py`. `grades.py` says how hard such a field is. Only these four files are given the mines.
"""
