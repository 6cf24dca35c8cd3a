"""Builds the widgets of a note in Minerva's style.

A *note* is a small box of text and buttons beside the field, in which the coach, a review or the results speak. It does
not keep the player from playing. A note may instead be a *strip*: a single row of controls, such as those of a replay.
"""

from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.note import Note, WidgetBuilder, place_for_note
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import SmallButton, label
from retro_minefield.looks.dos.desktop import ROOM
from retro_minefield.looks.dos.menubar import BAR
from retro_minefield.looks.dos.widgets import DosWidgets
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, margins
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Column, Padded, Row
from retro_minefield.screen.widgets.tree import WidgetTree

_TEXT_WIDTH = 576
_STRIP_MARGINS = Margins(2, 0, 2, 1)
_STRIP_CONTENT_WIDTH = BAR.width - _STRIP_MARGINS.left - _STRIP_MARGINS.right
_FIELD_CLEARANCE = 8
"""The pixels around the field's squares that a strip must leave free, so that the field's frame shows."""


def note_panel(note: Note, field: FieldView, close: Callback) -> WidgetTree:
    """Return the widgets of the note, placed where they hide as little of the field as they can."""
    if note.strip:
        return WidgetTree(_placed_strip(note.strip, field))
    panel = Padded(_content(note, close), margins(10, 6), _paint_background)
    room = ROOM.inset(style.SHADOW, 2)
    panel.place(place_for_note(panel.size, room, field.box, note.boxes_to_avoid(field)))
    return WidgetTree(panel)


def _placed_strip(build_controls: WidgetBuilder, field: FieldView) -> Widget:
    """Return a strip along the bottom of the screen, or over the menu bar if the field leaves no room at the bottom."""
    controls = build_controls(DosWidgets(), _STRIP_CONTENT_WIDTH)
    strip = Padded(controls, _STRIP_MARGINS, style.paint_raised)
    at_bottom = BAR._replace(y=ROOM.bottom - BAR.height)
    would_cover_field = at_bottom.overlap(field.box.inset(-_FIELD_CLEARANCE, -_FIELD_CLEARANCE))
    strip.place(BAR if would_cover_field else at_bottom)
    return strip


def _content(note: Note, close: Callback) -> Widget:
    """Return a column of the title with the buttons, the text, and the figure if the note has a figure."""
    commands = {**note.buttons, "Close": close}
    buttons = [SmallButton(caption, command) for caption, command in commands.items()]
    heading = Row(label(note.title, style.BLUE), Row(*buttons, gap=2), gap=16, spread=True)

    text = label(note.wrapped_text(style.font(), _TEXT_WIDTH))
    if note.pages:
        # The full width keeps the buttons in the same place on every page.
        text.size = text.size._replace(width=_TEXT_WIDTH)

    parts: list[Widget] = [heading, text]
    if note.figure:
        parts.append(note.figure(DosWidgets(), _TEXT_WIDTH))
    return Column(*parts, gap=4)


def _paint_background(canvas: Canvas, box: Box) -> None:
    style.paint_floating(canvas, box, depth=2)
