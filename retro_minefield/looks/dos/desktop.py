"""The whole DOS screen: the game's own widgets, the menu bar, the dialogs over them, and the mouse cursor.

A *note* is a small box of help or results over the game, which does not stop play. A `WidgetTree` is a tree of widgets
that takes input.
"""

from collections.abc import Callable, Mapping, Sequence

from PIL import Image

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import label
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.looks.dos.menubar import BAR, PullDownMenus
from retro_minefield.looks.dos.widgets import DosWidgets
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.events import Event, KeyDown, Typed
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.menus import MenuItem, shortcut_command
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.tree import WidgetTree, tree_for_event

ROOM = Box(0, 0, *style.SCREEN).within(Margins(left=0, top=BAR.bottom, right=0, bottom=0))
"""The area for the game and its dialogs, which is the screen below the menu bar."""

_MAX_MESSAGE_SIZE = Size(440, 306)
"""The most space that the text of a message box may take, which is 18 lines."""


class Desktop(DialogHost[Dialog]):
    """Routes input to the menus, the dialogs, the note or the game, and paints them all.

    The base class keeps the stack of modal `dialogs`. `layout` lists the menus and their items, and `menus` returns
    the same items with their present commands and checkmarks.
    """

    def __init__(self, layout: Sequence[MenuItem], menus: Callable[[], Sequence[MenuItem]]) -> None:
        super().__init__(style.SCREEN)
        self.menus = PullDownMenus(layout)
        self.main = WidgetTree(Widget(style.SCREEN))
        """The game's own widgets, of which there are none until `show`."""
        self.note: WidgetTree | None = None
        self._current_menus = menus

    @property
    def pointer(self) -> Point:
        return self.cursor.point

    @property
    def menu_is_open(self) -> bool:
        return self.menus.is_open

    def close_menu(self) -> None:
        self.menus.close()

    def show(self, widgets: Sequence[Widget]) -> None:
        """Replace the game's widgets, and cancel any press that is held on the old widgets."""
        self.main.cancel_press()
        self.main = WidgetTree(Widget(style.SCREEN, widgets))

    def trees_under_dialogs(self) -> list[WidgetTree]:
        """Return the widget trees that take input while no dialog is open, from front to back."""
        return [self.note, self.main] if self.note else [self.main]

    def place(self, dialog: Dialog) -> None:
        dialog.place(ROOM.centred(dialog.size))

    def question(self, title: str, text: str, answers: Mapping[str, Callback]) -> Dialog:
        """Return a message box with a button for each answer. The last answer is the default."""
        font = style.font()
        max_lines = _MAX_MESSAGE_SIZE.height // (font.height + 1)
        lines = font.wrap(text, _MAX_MESSAGE_SIZE.width, most_lines=max_lines)
        message = Padded(label("\n".join(lines)), margins(12, 4))
        return Dialog(title, message, answers=answers, default=-1)

    def build_dialog(self, build: Callable[[WidgetFactory[Dialog]], Dialog]) -> Dialog:
        """Return the dialog that `build` makes from DOS controls."""
        return build(DosWidgets())

    def run_shortcut(self, event: Event) -> bool:
        """Run the menu command whose shortcut the event is, and return whether there was such a command.

        A letter is matched by the character that was typed, so it works on any keyboard layout. Other keys are matched
        by name, and the Pause key counts as P.
        """
        shortcut: str | KeyDown
        match event:
            case Typed():
                shortcut = event.shortcut
            case KeyDown("pause"):
                shortcut = "p"
            case KeyDown(key) if len(key) > 1:
                shortcut = event
            case _:
                return False
        command = shortcut_command(self._current_menus(), shortcut)
        if command is None:
            return False
        command()
        return True

    def handle(self, event: Event, now: int) -> None:
        """Offer the event to the menus if they can take input, and otherwise give it to a dialog or to the game."""
        if self._menus_come_first(event):
            command = self.menus.handle(event, self._current_menus)
            if command is not None:
                command()
                return
        tree_for_event(self.trees, event).handle(event, self.cursor.point, now)

    def _menus_come_first(self, event: Event) -> bool:
        if self.menu_is_open:
            return True
        if self.dialogs or self.holding:
            return False
        # A note can lie over the menu bar, and then the mouse belongs to the note.
        pointer_is_on_note = self.note is not None and self.note.root.box.holds(self.pointer)
        return isinstance(event, KeyDown | Typed) or not pointer_is_on_note

    def tick(self, now: int) -> None:
        """Let time pass. The game goes on under an open menu, so the menu's items are kept up to date."""
        super().tick(now)
        if self.menu_is_open:
            self.menus.titles = self._current_menus()

    def picture(self, additions: Sequence[Widget]) -> Image.Image:
        """Return the whole screen as an image of palette indices.

        `additions` are widgets that take no input. They are painted over the game and the menu bar.
        """
        canvas = Canvas(style.SCREEN, pen=None)
        self.main.root.paint(canvas)
        self.menus.paint_bar(canvas)
        for widget in additions:
            widget.paint(canvas)
        if self.note and not any(dialog.hides_note for dialog in self.dialogs):
            self.note.root.paint(canvas)
            if self.menu_is_open:
                self.menus.paint_bar(canvas)  # The note may have covered the bar.
        self.menus.paint_lists(canvas)
        for dialog in self.dialogs:
            dialog.paint(canvas)
        if self.cursor.visible:
            style.paint_cursor(canvas, self.cursor.point, mirrored=self.mouse.swapped)
        return canvas.image
