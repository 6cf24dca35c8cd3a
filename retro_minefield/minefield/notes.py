"""The Extras on the Workbench."""

from retro_minefield.app.note import Note, place_for_note
from retro_minefield.looks.amiga.gadgets import button_row, label
from retro_minefield.looks.amiga.widgets import AmigaWidgets
from retro_minefield.looks.amiga.window import BorderlessWindow, Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.gamewindow import GameWindow
from retro_minefield.screen.geometry import margins
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Column, Padded

_LINE_IN_LETTERS, _STRIP_IN_LETTERS = 64, 60


def show_note(bench: Workbench, note: Note | None, game: GameWindow, close: Callback) -> None:
    old, field = bench.note, game.field
    bench.set_note(None)
    if note and note.strip:
        width = min(bench.room.width, max(bench.window.box.width, _STRIP_IN_LETTERS * bench.look.font.width("0")))
        strip = BorderlessWindow(bench.look, note.title, note.strip(_kit(bench), width))
        below = bench.window.box.centred(strip.size)._replace(y=bench.window.box.bottom + 1)
        above = below._replace(y=bench.window.box.y - strip.size.height)
        bench.set_note(strip, (below if below.bottom <= bench.room.bottom else above).kept_inside(bench.room))
    elif note:
        window = note_window(bench, note, close)
        highlights = note.boxes_to_avoid(field)
        stays = old and not highlights and old.size == window.size
        bench.set_note(
            window,
            old.box if old and stays else place_for_note(window.size, bench.room, field.box, highlights, game.header),
        )


def note_window(bench: Workbench, note: Note, close: Callback) -> Window:
    look, parts = bench.look, list[Widget]()
    width = min(bench.room.width - 24, look.font.width("n" * _LINE_IN_LETTERS))
    if note.text:
        parts.append(label(look, note.wrapped_text(look.font, width), min_width=width * bool(note.pages)))
    if note.figure:
        parts.append(note.figure(_kit(bench), width))
    if note.buttons:
        parts.append(button_row(look, note.buttons))
    return Window(look, note.title, Padded(Column(*parts, gap=4), margins(6, 3 if note.text else 1)), close=close)


def _kit(bench: Workbench) -> WidgetFactory[Window]:
    return AmigaWidgets(bench.look, bench.mode)
