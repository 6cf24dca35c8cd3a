"""Showing a note on the Workbench, the Amiga's desktop.

A *note* is what the coach, the last game or a replay puts beside the field. Unlike a dialog, it lets the player go on
playing. Most notes are small windows. A note that is only a *strip*, a row of controls, has no frame.
"""

from functools import partial

from retro_minefield.app.note import Note, WidgetBuilder
from retro_minefield.app.noteplacer import NotePlacer, NoteStyle, Scene
from retro_minefield.looks.amiga.gadgets import TextButton, label
from retro_minefield.looks.amiga.look import Scrollers
from retro_minefield.looks.amiga.widgets import AmigaWidgets
from retro_minefield.looks.amiga.window import BorderlessWindow, Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.gamewindow import GameWindow
from retro_minefield.screen.geometry import Size, margins
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Align, Column, Padded, in_rows

_LINE_IN_LETTERS = 64
_NARROWEST_STRIP_IN_LETTERS = 60
_FRAME_ALLOWANCE = 24
"""The width of the screen that is kept free for a note's frame and margins."""
_PADDING = margins(6, 3)
_BUTTON_GAP = Size(4, 2)


class NoteWindows:
    """Shows one note after another on the Workbench."""

    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._placer = NotePlacer[Window]()

    def show(self, note: Note | None, game_window: GameWindow, close: Callback) -> None:
        """Replace the note on the screen with `note`, or only remove it if `note` is None."""
        workbench = self._workbench
        old_window = workbench.note
        workbench.set_note(None)
        if note is None:
            self._placer.forget()
            return
        if note.strip:
            self._placer.forget()
            _show_strip(workbench, note.title, note.strip)
            return
        old_box = old_window.box if old_window else None
        icons = [icon.box for icon in workbench.icons]
        scene = Scene(workbench.room, game_window.field, game_window.box, workbench.pointer, game_window.header, icons)
        build = partial(note_window, workbench, note, close)
        window = self._placer.place(note, build, _note_style(workbench), scene, old_box)
        workbench.set_note(window, window.box)


def _note_style(workbench: Workbench) -> NoteStyle:
    look = workbench.look
    widest_text = min(workbench.room.width - _FRAME_ALLOWANCE, look.font.width("n" * _LINE_IN_LETTERS))
    empty_note = look.borders(Scrollers()).around(_PADDING.around(Size(0, 0)))
    return NoteStyle(widest_text, look.font.width("n"), trim=empty_note.width, buttons_at_bottom=True)


def note_window(workbench: Workbench, note: Note, close: Callback, text_width: int | None = None) -> Window:
    """Return a window with the note's text, figure and buttons, from top to bottom. By default it is at its widest."""
    look = workbench.look
    style = _note_style(workbench)
    width = text_width or style.widest_text
    # A note with several pages takes the full width, so that turning a page does not resize the window.
    parts: list[Widget] = [label(look, note.wrapped_text(look.font, width), min_width=width if note.pages else 0)]
    if note.figure:
        parts.append(note.figure(_widget_factory(workbench), width))
    if note.buttons:
        buttons = [TextButton(look, name, command, letters=len(name)) for name, command in note.buttons.items()]
        parts.append(in_rows(buttons, width, _BUTTON_GAP))
    title = note.title_within(look.font, width + style.trim - look.narrowest_window("", closable=True))
    if not note.title.startswith(title):
        # The title bar would cut the title short, so the title stands above the text.
        title = ""
        parts.insert(0, label(look, note.title_within(look.font, width), heading=True))
    return Window(look, title, Padded(Column(*parts, gap=4, align=Align.START), _PADDING), close=close)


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
