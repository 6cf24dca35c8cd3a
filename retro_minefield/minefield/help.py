"""Minefield's own pages of help, which follow the rules in the tutorial. A blank line separates paragraphs."""

HELP_TEXTS = (
    """\
The left counter shows the mines that are not marked yet. The right counter shows the time. Press the face for a \
new game.

A second right click may turn the X into a ?, which means "not sure". A third click clears it. You \
cannot win by marking while a ? remains.

Your first square is safe, unless the game has already opened a corner for you.""",
    """\
For the menus, click the bar at the top of the screen, or hold the right button over it. During a game, their Ctrl \
shortcuts work only while the pointer is on that bar.

You can also play with the keys. The arrows move, and Return opens. Space and Delete mark, and so does Ctrl+click.""",
)
