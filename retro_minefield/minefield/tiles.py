"""The pictures of squares and faces, at each square size."""

from enum import Enum
from functools import cache, lru_cache

from PIL import Image

from retro_minefield.app.shading import GROUP_PATTERNS, SHADES, Shade, small_figure
from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Highlight
from retro_minefield.looks.amiga.look import ACCENT, BACKGROUND, TEXT, Look
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite
from retro_minefield.screen.text import ScreenFont

GAME_FONT = "Minefield-11"
_SQUARE, _NARROW_SQUARE = Size(22, 11), Size(20, 11)
_PICTURES = {Tile.MINE: "mine", Tile.FATAL: "cross", Tile.WRONG_FLAG: "wrong"}


class Face(Enum):
    SMILING = "smiling"
    PRESSED = "pressed"
    GLUM = "glum"
    SUNGLASSES = "sunglasses"


class MinefieldTiles:
    def __init__(
        self, look: Look, font: ScreenFont, squares: ScreenMode, magnification: int = 1, *, narrow: bool = False
    ) -> None:
        self.look, self.font, self.squares = look, font, squares
        self._unmagnified = squares.zoomed(_NARROW_SQUARE if narrow else _SQUARE)
        self.size = Size(*(length * magnification for length in self._unmagnified))
        self.edge = Point(2 * squares.zoom_x, squares.zoom_y)
        """How thick a bevel is, at the sides and at the top."""
        self.lettering = cache(self._lettering)
        self.highlighted = cache(self._highlighted)
        self.shaded = cache(self._shaded)
        self.pixels = [self._finish(self.draw(tile)) for tile in range(Tile.WRONG_FLAG + 1)]
        self.sunk = self._finish(self._sunk())

    def magnified(self, times: int) -> "MinefieldTiles":
        return tileset(self.look, self.font, self.squares, times)

    def narrowed(self) -> "MinefieldTiles":
        """Thirty of these fit across the screen."""
        return tileset(self.look, self.font, self.squares, narrow=True)

    @property
    def replay_pointer(self) -> Sprite:
        return self.look.picture(
            enlarged(art("amiga/symbols")["replay pointer"], self.squares.zoom_x, self.squares.zoom_y)
        )

    def face(self, face: Face) -> Sprite:
        return self._art("faces", face.value)

    def draw(self, tile: int, paper: int | None = None) -> Canvas:
        """`paper` replaces the square's own background."""
        if paper is None:
            paper = ACCENT if tile in (Tile.FLAG, Tile.FATAL) else BACKGROUND
        canvas = Canvas(self._unmagnified, paper)
        ink = {BACKGROUND: TEXT, self.look.dark: self.look.light}.get(paper, self.look.dark)
        if tile in (Tile.COVERED, Tile.FLAG, Tile.DOUBT):
            self.look.raise_box(canvas, canvas.box, *self.edge)
            if tile != Tile.COVERED:
                self._sign(canvas, "X" if tile == Tile.FLAG else "?", ink)
        elif tile in _PICTURES:
            canvas.stamp_centred(self._art("squares", _PICTURES[Tile(tile)]), canvas.box)
        elif tile:
            self._sign(canvas, str(tile), ink)
        else:
            canvas.fill(canvas.box.centred(Size(*self.edge)), self.look.dark if paper == BACKGROUND else ink)
        return canvas

    def _highlighted(self, tile: int, highlight: Highlight) -> bytes:
        look, zoom = self.look, (self.squares.zoom_x, self.squares.zoom_y)
        if highlight is Highlight.WRONG:
            tile = Tile.WRONG_FLAG if tile == Tile.FLAG else Tile.FATAL
        elif tile == Tile.DOUBT and highlight is not Highlight.EVIDENCE:
            tile = Tile.COVERED
        if highlight in GROUP_PATTERNS:
            canvas = self.draw(tile, look.light if highlight is Highlight.PART and tile == Tile.COVERED else None)
            pattern = tuple(enlarged(GROUP_PATTERNS[highlight], 2 * zoom[0], zoom[1]))
            canvas.pattern(
                canvas.box.inset(*self.edge), look.dark if highlight is Highlight.PART else look.light, pattern
            )
            return self._finish(canvas)
        canvas = self.draw(
            tile,
            look.dark
            if highlight is Highlight.EVIDENCE
            else None
            if tile == Tile.FATAL or highlight is Highlight.SUPPOSED
            else look.light,
        )
        if tile == Tile.COVERED and highlight is Highlight.GUESS:
            self._sign(canvas, "?", look.dark)
        elif tile == Tile.COVERED and highlight in (Highlight.MINE, Highlight.SUPPOSED):
            canvas.stamp_centred(self._art("squares", "mine"), canvas.box)
        elif tile == Tile.COVERED and highlight is Highlight.SAFE:
            canvas.stamp_centred(sprite(enlarged(art("amiga/symbols")["tick"], *zoom), {"1": look.dark}), canvas.box)
        canvas.outline(canvas.box, look.dark, zoom[0], 1)
        return self._finish(canvas)

    def _shaded(self, shade: Shade) -> bytes:
        canvas, zoom_x, zoom_y = self.draw(Tile.COVERED), self.squares.zoom_x, self.squares.zoom_y
        pen = self.look.dark if self.look.dark == TEXT else ACCENT
        if shade.percent:
            canvas.stamp_centred(small_figure(shade.percent, pen, 2 * zoom_x, zoom_y), canvas.box)
        else:
            canvas.pattern(canvas.box.inset(*self.edge), pen, tuple(enlarged(SHADES[shade.density], zoom_x, zoom_y)))
        return self._finish(canvas)

    def _finish(self, canvas: Canvas) -> bytes:
        return canvas.image.resize(self.size, Image.Resampling.NEAREST).tobytes()

    def _art(self, sheet: str, name: str) -> Sprite:
        return self.look.picture(art(f"minefield/{sheet}")[f"{name} {self.squares.name.lower()}"])

    def _sunk(self) -> Canvas:
        canvas = Canvas(self._unmagnified)
        self.look.recess_box(canvas, canvas.box, *self.edge)
        return canvas

    def _lettering(self, text: str) -> Image.Image:
        """Emboldened as an Amiga does it, by drawing twice, and enlarged with the squares."""
        plain = self.font.render(text)
        bold = Image.new("1", (plain.width + 1, plain.height))
        for x in (0, 1) if plain.width else ():
            bold.paste(255, (x, 0), plain)
        return bold.resize(self.squares.zoomed(Size(*bold.size)), Image.Resampling.NEAREST)

    def _sign(self, canvas: Canvas, character: str, pen: int) -> None:
        lettering = self._lettering(character)
        ink = lettering.crop(lettering.getbbox())
        canvas.ink(ink, canvas.box.centred(Size(*ink.size)).origin, pen)


tileset = lru_cache(maxsize=6)(MinefieldTiles)
