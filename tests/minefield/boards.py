"""Small fields that Minefield's tests share. In each, `*` is a mine, and spaces part the rows."""

TWO_CORNERS = "*... .... .... ...*"
"""Four rows of four squares, with mines at the upper left and the lower right."""
