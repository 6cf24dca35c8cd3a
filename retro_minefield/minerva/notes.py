"""The notes of the Extras, in Minerva's look."""

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import SmallButton, label
from retro_minefield.minerva.gui.desktop import ROOM
from retro_minefield.minerva.gui.menubar import BAR
from retro_minefield.screen.geometry import Box, margins
from retro_minefield.screen.widgets.base import Command
from retro_minefield.screen.widgets.layout import Column, Padded, Row
from retro_minefield.screen.widgets.panel import Panel
from retro_minefield.shell.fieldview import FieldView
from retro_minefield.shell.note import Note, place_for_note

_TEXT_WIDTH = 576


def note_panel(note: Note, field: FieldView, close: Command) -> Panel:
    buttons = Row(*(SmallButton(text, command) for text, command in {**note.answers, "Close": close}.items()), gap=2)
    if not note.text:
        # Bare buttons go in the menu bar, where they hide nothing even of the large field.
        buttons.place(Box(BAR.right - buttons.size.width - 2, BAR.y, *buttons.size))
        return Panel(buttons)
    title = label(note.title, style.BLUE)
    text = label("\n".join(style.font().wrap(note.text, _TEXT_WIDTH)))
    content = Column(Row(title, buttons, gap=16, spread=True), text, gap=4)
    box = Padded(content, margins(10, 6), lambda canvas, box: style.floating(canvas, box, 2))
    box.place(
        place_for_note(
            box.size, ROOM.inset(style.SHADOW, 2), field.box, [field.box_of(square) for square in note.highlights]
        )
    )
    return Panel(box)
