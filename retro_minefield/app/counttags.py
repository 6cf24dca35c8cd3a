"""Writes a group's count of mines on the field, on a small tag that reads "=1", "MAX 1" or "MIN 1".

The count belongs to the whole group. So its tag lies across the line between two of the group's squares, where no open
number and no chance of a mine ever stands. Only a group that has no two squares side by side gets its tag on a square.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from retro_minefield.app.shading import figure_rows, side_by_side
from retro_minefield.field.counts import Bound, Count
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Counted, Highlights
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite


class TagStyle(NamedTuple):
    """How one game draws the tags. The zoom is from pixels that are twice as high as wide."""

    ink: int
    paper: int
    zoom_x: int
    zoom_y: int


class Tag(NamedTuple):
    """A count, and the two squares between which it is written. They are the same square if there is no such pair."""

    mines: Count
    first: Square
    second: Square

    @property
    def is_wide(self) -> bool:
        """True if the tag has the width of two squares to itself."""
        return self.first[0] != self.second[0]

    def style_from(self, style: TagStyle) -> TagStyle:
        """Return the style to draw in. On a single square the tag is smaller if it can be, so that the dots show."""
        if self.first != self.second or min(style.zoom_x, style.zoom_y) == 1:
            return style
        return style._replace(zoom_x=style.zoom_x // 2, zoom_y=style.zoom_y // 2)


def tags_of(highlights: Highlights, is_in_view: Callable[[Square], bool]) -> list[Tag]:
    """Return a tag for each counted group that is in view."""
    groups: dict[Counted, set[Square]] = defaultdict(set)
    for square, highlight in highlights.items():
        if isinstance(highlight, Counted) and is_in_view(square):
            groups[highlight].add(square)
    return [Tag(counted.count, *_place_in(squares)) for counted, squares in groups.items()]


def _place_in(group: Collection[Square]) -> tuple[Square, Square]:
    """Return the middle pair of the group's squares that are side by side, or else one above the other."""
    squares = sorted(group)
    for right, down in ((1, 0), (0, 1)):
        pairs = [((x, y), (x + right, y + down)) for x, y in squares if (x + right, y + down) in group]
        if pairs:
            return pairs[len(pairs) // 2]
    return squares[0], squares[0]


@lru_cache(maxsize=64)
def tag_picture(count: Count, style: TagStyle, *, is_wide: bool) -> Sprite:
    """Return the picture of a tag. A tag that is not wide has its word above its figure."""
    word = art("counts")[count.bound.value or "exactly"]
    figure = enlarged(figure_rows(count.mines), 2, 1)
    is_one_line = is_wide or count.bound is Bound.EXACTLY
    lines = side_by_side(word, figure, gap=2) if is_one_line else [*word, "", *figure]
    margin = 2 if count.bound is Bound.EXACTLY else 1
    width = max(len(line) for line in lines) + 2 * margin
    inside = [line.center(width, "-") for line in ["", *lines, ""]]
    framed = [f"1{row}1" for row in ["1" * width, *inside, "1" * width]]
    return sprite(enlarged(framed, style.zoom_x, style.zoom_y), {"1": style.ink, "-": style.paper})
