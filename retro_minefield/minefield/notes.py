"""Showing a note on the Workbench, the Amiga's desktop.

A *note* is what the coach, the last game or a replay puts beside the field. Unlike a dialog, it lets the player go on
playing. Most notes are small windows. A note that is only a *strip*, a row of controls, has no frame.
"""

from retro_minefield.app.note import Note, WidgetBuilder, place_for_note
from retro_minefield.looks.amiga.gadgets import button_row, label
from retro_minefield.looks.amiga.widgets import AmigaWidgets
from retro_minefield.looks.amiga.window import BorderlessWindow, Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.gamewindow import GameWindow
from retro_minefield.screen.geometry import margins
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Column, Padded

_LINE_IN_LETTERS = 64
_NARROWEST_STRIP_IN_LETTERS = 60
_FRAME_ALLOWANCE = 24
"""The width of the screen that is kept free for a note's frame and margins."""


def show_note(workbench: Workbench, note: Note | None, game_window: GameWindow, close: Callback) -> None:
    """Replace the note on the screen with `note`, or only remove it if `note` is None."""
    previous_window = workbench.note
    workbench.set_note(None)
    if note is None:
        return
    if note.strip:
        _show_strip(workbench, note.title, note.strip)
        return

    window = note_window(workbench, note, close)
    highlights = note.boxes_to_avoid(game_window.field)
    if previous_window and previous_window.size == window.size and not highlights:
        # There is nothing new to keep clear of, so the note stays where it was, or where the player dragged it.
        box = previous_window.box
    else:
        box = place_for_note(window.size, workbench.room, game_window.field.box, highlights, game_window.header)
    workbench.set_note(window, box)


def note_window(workbench: Workbench, note: Note, close: Callback) -> Window:
    """Return a window with the note's text, figure and buttons, from top to bottom."""
    look = workbench.look
    width = min(workbench.room.width - _FRAME_ALLOWANCE, look.font.width("n" * _LINE_IN_LETTERS))
    parts: list[Widget] = []
    if note.text:
        # A note with several pages takes the full width, so that turning a page does not resize the window.
        min_width = width if note.pages else 0
        parts.append(label(look, note.wrapped_text(look.font, width), min_width=min_width))
    if note.figure:
        parts.append(note.figure(_widget_factory(workbench), width))
    if note.buttons:
        parts.append(button_row(look, note.buttons))
    padding = margins(6, 3) if note.text else margins(6, 1)
    return Window(look, note.title, Padded(Column(*parts, gap=4), padding), close=close)


def _show_strip(workbench: Workbench, title: str, build_strip: WidgetBuilder) -> None:
    """Show a strip just below the game's window, or just above the window if there is no room below."""
    room = workbench.room
    game_box = workbench.window.box
    narrowest = _NARROWEST_STRIP_IN_LETTERS * workbench.look.font.width("0")
    width = min(room.width, max(game_box.width, narrowest))
    strip = BorderlessWindow(workbench.look, title, build_strip(_widget_factory(workbench), width))

    box = game_box.centred(strip.size)._replace(y=game_box.bottom + 1)
    if box.bottom > room.bottom:
        box = box._replace(y=game_box.y - strip.size.height)
    workbench.set_note(strip, box.kept_inside(room))


def _widget_factory(workbench: Workbench) -> WidgetFactory[Window]:
    return AmigaWidgets(workbench.look, workbench.mode)
