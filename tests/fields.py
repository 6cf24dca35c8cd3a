"""Small fields that many tests share. In each, `*` is a mine, and spaces part the rows."""

WALL = ".... ..*. ..*. ..*. ...."
"""Three mines in a column. The blank upper left corner opens to the numbers 1 2 3 2 1 beside them."""
