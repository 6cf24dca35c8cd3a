"""Builds the widgets of a note in Minerva's style.

A *note* is a small box of text and buttons beside the field, in which the coach, a review or the results speak. It does
not keep the player from playing. A note may instead be a *strip*: a single row of controls, such as those of a replay.
"""

from functools import partial

from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.note import Note, WidgetBuilder
from retro_minefield.app.noteplacer import NotePlacer, NoteStyle, Scene
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import SmallButton, label
from retro_minefield.looks.dos.desktop import ROOM, Desktop
from retro_minefield.looks.dos.menubar import BAR
from retro_minefield.looks.dos.widgets import DosWidgets
from retro_minefield.minerva.fieldview import MinervaView
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Size, margins
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Align, Column, Padded, Row, in_rows
from retro_minefield.screen.widgets.tree import WidgetTree

_PADDING = margins(10, 6)
_STYLE = NoteStyle(widest_text=576, letter_width=8, trim=_PADDING.left + _PADDING.right, buttons_at_bottom=False)
_ROOM = ROOM.within(Margins(left=2, top=2, right=style.SHADOW, bottom=2))
_BUTTON_GAP = Size(2, 2)
_TITLE_GAP = 16
_LONGEST_TITLE = "Review  10/10  step 10/10"
_STRIP_MARGINS = Margins(2, 0, 2, 1)
_STRIP_CONTENT_WIDTH = BAR.width - _STRIP_MARGINS.left - _STRIP_MARGINS.right
_FIELD_CLEARANCE = 8
"""The pixels around the field's squares that a strip must leave free, so that the field's frame shows."""


class NoteBoxes:
    """Shows one note after another on the DOS screen."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._placer = NotePlacer[Widget]()

    def show(self, note: Note | None, field: MinervaView, close: Callback) -> None:
        """Replace the note on the screen with `note`, or only remove it if `note` is None."""
        desktop = self._desktop
        if note is None:
            self._placer.forget()
            desktop.note = None
        elif note.strip:
            self._placer.forget()
            desktop.note = WidgetTree(_placed_strip(note.strip, field))
        else:
            old_box = desktop.note.root.box if desktop.note else None
            scene = Scene(_ROOM, field, field.frame.inset(-style.SHADOW, -style.SHADOW), desktop.pointer)
            desktop.note = WidgetTree(self._placer.place(note, partial(_note_box, note, close), _STYLE, scene, old_box))


def _placed_strip(build_controls: WidgetBuilder, field: FieldView) -> Widget:
    """Return a strip along the bottom of the screen, or over the menu bar if the field leaves no room at the bottom."""
    controls = build_controls(DosWidgets(), _STRIP_CONTENT_WIDTH)
    strip = Padded(controls, _STRIP_MARGINS, style.paint_raised)
    at_bottom = BAR._replace(y=ROOM.bottom - BAR.height)
    would_cover_field = at_bottom.overlap(field.box.inset(-_FIELD_CLEARANCE, -_FIELD_CLEARANCE))
    strip.place(BAR if would_cover_field else at_bottom)
    return strip


def _note_box(note: Note, close: Callback, width: int) -> Widget:
    """Return a box with the title and the buttons, the text, and the figure if the note has a figure."""
    text = label(note.wrapped_text(style.font(), width))
    if note.pages:
        # The full width keeps the buttons in the same place on every page.
        text.size = text.size._replace(width=width)
    parts = [*_heading(note, close, width), text]
    if note.figure:
        parts.append(note.figure(DosWidgets(), width))
    return Padded(Column(*parts, gap=4, align=Align.START), _PADDING, _paint_background)


def _heading(note: Note, close: Callback, width: int) -> list[Widget]:
    """Return the title and the buttons: side by side if every page has room for that, or else in a column."""
    font = style.font()
    title = label(note.title_within(font, width), style.BLUE)
    buttons = [SmallButton(caption, command) for caption, command in {**note.buttons, "Close": close}.items()]
    button_row = Row(*buttons, gap=_BUTTON_GAP.width)
    title_room = font.width(_LONGEST_TITLE if note.pages and note.buttons else note.title) + _TITLE_GAP
    if title_room + button_row.size.width <= width:
        return [Row(title, button_row, gap=_TITLE_GAP, spread=True)]
    return [title, in_rows(buttons, width, _BUTTON_GAP)]


def _paint_background(canvas: Canvas, box: Box) -> None:
    style.paint_floating(canvas, box, depth=2)
