"""The text of the tutorial's first pages, by their headings. A blank line separates paragraphs."""

RULES = {
    "The rules and the controls": """\
Mines are hidden in the field. Mark every one, and nothing else, to win.

The LEFT button opens a square. A number counts the mines in the eight squares around it. A blank has none, so it \
opens its neighbours too. Open a mine, and the game is over; but the first square is never one.

The RIGHT button marks a square X, then ? for a doubt, then clears it. Ctrl+click and Space do the same. \
You cannot win while a ? remains.

The left counter shows the mines still to find, and the right one the time. Press the face for a new game.

For the menus, hold the right button over the bar at the top of the screen, or click that bar. During a \
game their Ctrl shortcuts work only while the pointer is up there.""",
    "When you are stuck": """\
F4 asks the coach. The first press shows where to look, the second names the pattern, and the third proves it. \
F5 shows the odds, and after a loss F6 says what went wrong.

The numbers that the coach speaks of change colour. Dots and stripes show groups of squares whose mines it has \
counted. A tick is safe, a mine is a mine, and ? is a guess.

After a game F8 gives its 3BV: the fewest clicks that would open every safe square. It tells an easy field from a \
hard one, and 3BV/s is your speed.

The School, in the Extras menu, goes on from these figures to all that Expert needs.""",
}
