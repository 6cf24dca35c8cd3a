"""The notes of the Extras, in Minerva's look."""

from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.note import Note, place_for_note
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import SmallButton, label
from retro_minefield.looks.dos.desktop import ROOM
from retro_minefield.looks.dos.menubar import BAR
from retro_minefield.looks.dos.widgets import DosWidgets
from retro_minefield.screen.geometry import Margins, margins
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Column, Padded, Row
from retro_minefield.screen.widgets.tree import WidgetTree

_TEXT_WIDTH = 576


def note_panel(note: Note, field: FieldView, close: Callback) -> WidgetTree:
    if note.strip:
        strip = Padded(note.strip(DosWidgets(), BAR.width - 4), Margins(2, 0, 2, 1), style.paint_raised)
        # It takes the menu bar's place if the field leaves it no room.
        below = BAR._replace(y=ROOM.bottom - BAR.height)
        strip.place(BAR if below.overlap(field.box.inset(-8, -8)) else below)
        return WidgetTree(strip)
    buttons = Row(*(SmallButton(text, command) for text, command in {**note.buttons, "Close": close}.items()), gap=2)
    title = label(note.title, style.BLUE)
    text = label(note.wrapped_text(style.font(), _TEXT_WIDTH))
    text.size = text.size._replace(width=_TEXT_WIDTH) if note.pages else text.size
    figure = [note.figure(DosWidgets(), _TEXT_WIDTH)] if note.figure else []
    content = Column(Row(title, buttons, gap=16, spread=True), text, *figure, gap=4)
    box = Padded(content, margins(10, 6), lambda canvas, box: style.paint_floating(canvas, box, 2))
    box.place(place_for_note(box.size, ROOM.inset(style.SHADOW, 2), field.box, note.boxes_to_avoid(field)))
    return WidgetTree(box)
