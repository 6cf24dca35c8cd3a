"""The dialogs that only give information: Icons, Keys, Story and Credits. Each function returns a dialog to open."""

from typing import NamedTuple

from retro_minefield import __version__
from retro_minefield.field.field import Tile
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import label, well
from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.minerva.settings import Settings
from retro_minefield.minerva.tiles import BLANK, LARGE_SIDE, tileset
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.label import SpriteView
from retro_minefield.screen.widgets.layout import Align, Row, Table


class _LegendItem(NamedTuple):
    """A picture of a square, and what it means."""

    tile: int
    meaning: str
    rubble: bool = False
    """True for a rock that has been opened."""


_LEGEND_ROWS = [
    (_LegendItem(Tile.COVERED, "Unopened square"), _LegendItem(BLANK, "No mine nearby")),
    (_LegendItem(Tile.FLAG, "Flag: no stepping"), _LegendItem(Tile.DOUBT, "Second flag: a doubt")),
    (_LegendItem(Tile.MINE, "Mine"), _LegendItem(Tile.FATAL, "The mine that got you")),
    (_LegendItem(Tile.WRONG_FLAG, "Wrong flag"), _LegendItem(Tile.UNREADABLE, "The detector failed")),
    (_LegendItem(Tile.ROCK, "Rock: always safe"), _LegendItem(2, "Rock: no SuperClick", rubble=True)),
]
_LEFT_COLUMN_LETTERS = 19
_NUMBERS = range(1, 9)

_KEYS = {
    "Return Space Insert": "Step",
    "Delete + - * /": "Mark (so does Ctrl+click)",
    "Arrows": "Move; with Shift, also off the field",
    "Home PgUp End PgDn": "Corners of the field; Shift: of the screen",
    "Ctrl+Left Ctrl+Right": "Lock the step or the mark button down",
    "N F3": "New game",
    "S M L": "Small, medium, large",
    "E D H I": "Easy, difficult, hard, impossible",
    "P": "Pause",
    "F1 F2 F7": "These keys, hint, High Score",
    "F4 F5 F6": "Explain a move, odds, what went wrong",
    "F8 F9 Shift+F6": "Last game, replay, review",
    "F12 Shift+F12": "Undo, redo",
    "F11 Alt+Enter": "Full screen",
    "Alt+letter F10": "Open a menu; a letter picks its item",
    "Tab Return Esc": "In a dialog: next, accept, cancel",
}

_STORY = """\
The war in Bosnia is over, but nobody remembers
where the mines are. The United Nations needs
someone to find them, and picks a civil servant
from behind a desk: you.

You ask about equipment. The money has run out,
they say, and they hand you two old boots.

So you cover your ears, shut your eyes, and put
one foot in front of the other. A wrong step
earns you a very small pension. A right step
earns you another step.

Your boss wishes you luck, from far away."""


def icons(desktop: Desktop, settings: Settings) -> Dialog:
    """Return the dialog that explains each picture that a square can show, drawn as the player's settings draw it."""
    tiles = tileset(settings.exterior, LARGE_SIDE, settings.values_3d)

    def cells(item: _LegendItem, letters: int = 0) -> list[Widget]:
        picture = SpriteView(tiles.sample(item.tile, rubble=item.rubble))
        return [picture, label(item.meaning, letters=letters)]

    rows = [cells(left, _LEFT_COLUMN_LETTERS) + cells(right) for left, right in _LEGEND_ROWS]
    legend = Table(rows, [Align.START] * 4, Size(10, 8))
    number_pictures = [SpriteView(tiles.sample(number)) for number in _NUMBERS]
    numbers = Row(*number_pictures, label(" Mines in the 8 neighbours"), gap=2)
    return Dialog("Icons", well(legend), well(numbers), answers={"OK": desktop.close})


def keys(desktop: Desktop) -> Dialog:
    """Return the dialog that lists the keys and what they do."""
    rows = [(label(key, style.BLUE), label(meaning)) for key, meaning in _KEYS.items()]
    table = Table(rows, (Align.END, Align.START), Size(16, 2))
    return Dialog("Keys", well(table), answers={"OK": desktop.close})


def story(desktop: Desktop) -> Dialog:
    """Return the dialog that retells the story from the game's manual."""
    boot = SpriteView(sprite(art("minerva/logo")["boot"]))
    aim = label("Step on every safe square. You need not mark the mines.", style.BLUE)
    return Dialog("Story", well(Row(boot, label(_STORY), gap=16)), aim, answers={"OK": desktop.close})


def credits(desktop: Desktop) -> Dialog:
    """Return the dialog that names the author of the 1993 game, and says that this is an unofficial port."""
    pictures = art("minerva/logo")
    logo = SpriteView(sprite(pictures["logo"]))
    boot = SpriteView(sprite(pictures["boot"]))
    author = label("Minerva 1.0e was written by\nJouni Miettunen in Oulu,\nFinland, in 1993.", style.BLUE)
    postcardware = "It was postcardware: its only price was\na picture postcard for the author."
    about_the_port = (
        f"This is Retro Minefield {__version__}, an unofficial\n"
        "port made from the game's manual. Its font\n"
        "and pictures are recreations."
    )
    return Dialog(
        "Credits",
        logo,
        well(Row(boot, author, gap=16)),
        label(postcardware, align=Align.CENTRE),
        label(about_the_port, align=Align.CENTRE),
        answers={"OK": desktop.close},
    )
