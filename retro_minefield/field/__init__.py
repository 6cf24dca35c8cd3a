"""What every minesweeper has: squares, mines, rules, moves, and the record of a game.

Nothing here draws or touches a file. The main types build on each other:

- A `SquareSet` is a set of the squares of a `Grid`.
- A `Field` holds the sets of mines, opened squares and marks.
- A `Game` is a field under some `Rules`. It changes by applying one `Entry`, such as a move, at a time.
- A `Record` holds how a game began and all its entries, so it can rebuild the game at any point.
"""
