"""The dialogs that only tell: Icons, Keys and Credits."""

from retro_minefield import __version__
from retro_minefield.field.field import Tile
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import label, well
from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.minerva.settings import Settings
from retro_minefield.minerva.tiles import LARGE_SIDE, tileset
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.label import SpriteView
from retro_minefield.screen.widgets.layout import Align, Row, Table

_ICONS = [
    (Tile.COVERED, "Unopened square", 0, "No mine nearby"),
    (Tile.FLAG, "Flag: no stepping", Tile.DOUBT, "Second flag: a doubt"),
    (Tile.MINE, "Mine", Tile.FATAL, "The mine that got you"),
    (Tile.WRONG_FLAG, "Wrong flag", Tile.UNREADABLE, "The detector failed"),
]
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
    "F8 F9 Shift+F6": "Results, replay, review",
    "F12 Shift+F12": "Undo, redo",
    "F11 Alt+Enter": "Full screen",
    "Alt+letter F10": "Open a menu; a letter picks its item",
    "Tab Return Esc": "In a dialog: next, accept, cancel",
}


def icons(desktop: Desktop, settings: Settings) -> Dialog:
    tiles = tileset(settings.exterior, LARGE_SIDE, settings.values_3d)
    rows: list[list[Widget]] = [
        [SpriteView(tiles.sample(one)), label(first, letters=19), SpriteView(tiles.sample(other)), label(second)]
        for one, first, other, second in _ICONS
    ]
    rock, rubble = SpriteView(tiles.sample(Tile.ROCK)), SpriteView(tiles.sample(2, rubble=True))
    rows.append([rock, label("Rock: always safe"), rubble, label("Rock: no SuperClick")])
    numbers = Row(
        *(SpriteView(tiles.sample(number)) for number in range(1, 9)), label(" Mines in the 8 neighbours"), gap=2
    )
    return Dialog(
        "Icons", well(Table(rows, [Align.START] * 4, Size(10, 8))), well(numbers), answers={"OK": desktop.close}
    )


def keys(desktop: Desktop) -> Dialog:
    rows = [(label(key, style.BLUE), label(meaning)) for key, meaning in _KEYS.items()]
    return Dialog("Keys", well(Table(rows, (Align.END, Align.START), Size(16, 2))), answers={"OK": desktop.close})


def credits(desktop: Desktop) -> Dialog:
    logo, boot = (SpriteView(sprite(art("minerva/logo")[name])) for name in ("logo", "boot"))
    author = label("Minerva 1.0e was written by\nJouni Miettunen in Oulu,\nFinland, in 1993.", style.BLUE)
    port = (
        f"This is Retro Minefield {__version__}, an unofficial\n"
        "port made from the game's manual. Its font\n"
        "and pictures are recreations."
    )
    parts = logo, well(Row(boot, author, gap=16)), label(port, align=Align.CENTRE)
    return Dialog("Credits", *parts, answers={"OK": desktop.close})
