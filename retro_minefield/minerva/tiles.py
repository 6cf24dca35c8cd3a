"""The pictures of squares, put together from an exterior's art and the signs that all exteriors share."""

from functools import cache, lru_cache

from retro_minefield.app.shading import GROUP_PATTERNS, SHADES, Shade, Sign, small_figure
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.looks.dos.controls import symbol
from retro_minefield.looks.dos.style import BLACK, BLUE, RED, WHITE, YELLOW, font
from retro_minefield.minerva.settings import Exterior
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

SMALL_SIDE, LARGE_SIDE = 18, 26
_GROUNDS = "abcabcabcabd"
"""The variants of the ground, as often as each is used."""
_RAISED = (Tile.COVERED, Tile.FLAG, Tile.DOUBT, Tile.WRONG_FLAG, Tile.ROCK)
_SIGNS: dict[int, tuple[str, ...]] = {
    0: (),
    Tile.COVERED: (),
    Tile.FLAG: ("flag",),
    Tile.DOUBT: ("doubt",),
    Tile.MINE: ("mine",),
    Tile.FATAL: ("blast", "mine"),
    Tile.WRONG_FLAG: ("flag", "cross"),
    Tile.ROCK: ("rock",),
    Tile.UNREADABLE: ("unreadable",),
}


@lru_cache(maxsize=1024)
def ground_at(square: Square) -> str:
    """Scattered without a visible pattern, and the same in every game, so that it gives nothing away."""
    x, y = square
    return _GROUNDS[((x + 7) * (y + 13) * 2654435761 + x * 40503 >> 11) % len(_GROUNDS)]


class MinervaTiles:
    def __init__(self, exterior: Exterior, side: int, values_3d: bool) -> None:
        self.size = Size(side, side)
        self._pictures = art("minerva/signs") | art(f"minerva/{exterior.value}")
        self._style = "3d" if values_3d else "2d"
        self.pixels = cache(self._pixels)
        self.signed = cache(self._signed)

    def draw(self, tile: int, ground: str = "a", rubble: bool = False) -> Canvas:
        canvas, side = Canvas(self.size), self.size.width
        raised = tile in _RAISED
        base = f"covered {side} {ground}" if raised else f"open {side} {'ab'[ground in 'bd']}"
        signs = ["rubble"] * (rubble and not raised) + list(_SIGNS.get(tile, [f"{self._style} {tile}"]))
        for name in (base, *(f"{sign} {side}" for sign in signs)):
            canvas.stamp(sprite(self._pictures[name]), Point(0, 0))
        return canvas

    def sample(self, tile: int, *, rubble: bool = False) -> Sprite:
        canvas = self.draw(tile, rubble=rubble)
        return Sprite(canvas.image, Canvas(self.size, 255).image)

    def paint_backdrop(self, canvas: Canvas, box: Box) -> None:
        texture = sprite(self._pictures["backdrop"])
        for y in range(box.y, box.bottom, texture.size.height):
            for x in range(box.x, box.right, texture.size.width):
                canvas.image.paste(texture.pixels, (x, y))

    def _signed(self, tile: int, ground: str, sign: Sign) -> bytes:
        if sign is Highlight.WRONG:
            return self.pixels(Tile.WRONG_FLAG if tile == Tile.FLAG else Tile.FATAL, ground, False)
        canvas = self.draw(tile, ground)
        if isinstance(sign, Shade) and sign.percent:
            canvas.fill(canvas.box.centred(Size(16, 12)), WHITE)
            canvas.stamp_centred(small_figure(sign.percent, RED if sign.percent >= 50 else BLACK, 2, 2), canvas.box)
        elif isinstance(sign, Shade):
            canvas.fill(canvas.box.inset(4, 4), WHITE)
            canvas.pattern(canvas.box.inset(4, 4), RED, SHADES[sign.density])
        elif sign is Highlight.SUPPOSED:
            canvas.stamp(sprite(self._pictures[f"mine {self.size.width}"]), Point(0, 0))
        elif sign in GROUP_PATTERNS:
            canvas.fill(canvas.box.inset(2, 2), YELLOW if sign is Highlight.PART else WHITE)
            canvas.pattern(
                canvas.box.inset(2, 2),
                BLACK if sign is Highlight.PART else BLUE,
                tuple(enlarged(GROUP_PATTERNS[sign], 2, 2)),
            )
        elif tile in (Tile.COVERED, Tile.ROCK, Tile.DOUBT) and sign is not Highlight.EVIDENCE:
            canvas.fill(canvas.box.inset(2, 2), BLACK if sign is Highlight.MINE else WHITE)
            if sign is Highlight.GUESS:
                canvas.text_centred(font(), "?", canvas.box.moved(0, 1), BLACK)
            elif sign is Highlight.SAFE:
                canvas.stamp_centred(symbol("tick"), canvas.box)
            else:
                canvas.stamp(sprite(self._pictures[f"mine {self.size.width}"]), Point(0, 0))
        return canvas.image.tobytes()

    def _pixels(self, tile: int, ground: str, rubble: bool) -> bytes:
        return self.draw(tile, ground, rubble).image.tobytes()


tileset = cache(MinervaTiles)
