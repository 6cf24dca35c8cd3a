"""Checks that what is on the screen is neither clipped nor overlapping."""

from itertools import combinations

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size

PAPER = 200
"""A pen that no widget paints with."""
MARGIN = 60
"""The pixels beyond the screen in which stray painting is still noticed."""


def inside(inner, outer):
    return outer.x <= inner.x and outer.y <= inner.y and inner.right <= outer.right and inner.bottom <= outer.bottom


def assert_tidy(content, screen):
    """Check that every widget has the room that it asked for, paints only there, and shares it with no sibling."""
    canvas = Canvas(Size(screen.width + MARGIN, screen.height + MARGIN), PAPER)
    blank = canvas.image.tobytes()
    for widget in content.walk():
        assert widget.size.fits(widget.box.size), widget
        assert all(inside(child.box, widget.box) for child in widget.children), widget
        for child, sibling in combinations(widget.children, 2):
            assert not child.box.overlap(sibling.box), widget
        if not widget.children:
            widget.paint(canvas)
            canvas.fill(widget.box, PAPER)
            # The comparison is made first, or a failure would print both pictures byte by byte.
            stayed_inside = canvas.image.tobytes() == blank
            assert stayed_inside, widget
    assert inside(content.box, Box(0, 0, *screen))
