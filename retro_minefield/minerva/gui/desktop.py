"""The screen: the game's own widgets, the menu bar, dialogs over them, and the cursor."""

from collections.abc import Callable, Mapping, Sequence

from PIL import Image

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import label
from retro_minefield.minerva.gui.dialog import Dialog
from retro_minefield.minerva.gui.kit import DosKit
from retro_minefield.minerva.gui.menubar import BAR, PullDownMenus
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.desk import Desk
from retro_minefield.screen.events import Event, KeyDown, Typed
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.kit import Kit
from retro_minefield.screen.menus import Item, named_key, shortcut_command
from retro_minefield.screen.program import Request
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.panel import Panel, receiver

ROOM = Box(0, 0, *style.SCREEN).within(Margins(0, BAR.bottom, 0, 0))
_MESSAGE_SIZE = Size(440, 18 * 17)


class Desktop(Desk[Dialog]):
    def __init__(self, layout: Sequence[Item], menus: Callable[[], Sequence[Item]], requests: list[Request]) -> None:
        super().__init__(style.SCREEN, requests)
        self.menus = PullDownMenus(layout)
        self.main = Panel(Widget(style.SCREEN))
        self.note: Panel | None = None
        self._current_menus = menus

    @property
    def pointer(self) -> Point:
        return self.cursor.point

    @property
    def menu_is_open(self) -> bool:
        return bool(self.menus.path)

    def close_menu(self) -> None:
        self.menus.path = []

    def panels_under_dialogs(self) -> list[Panel]:
        return [self.note, self.main] if self.note else [self.main]

    def place(self, dialog: Dialog) -> None:
        dialog.place(ROOM.centred(dialog.size))

    def question(self, title: str, text: str, answers: Mapping[str, Command]) -> Dialog:
        font = style.font()
        lines = font.wrap(text, _MESSAGE_SIZE.width, most_lines=_MESSAGE_SIZE.height // (font.height + 1))
        return Dialog(title, Padded(label("\n".join(lines)), Margins(12, 4, 12, 4)), answers=answers, default=-1)

    def show(self, widgets: Sequence[Widget]) -> None:
        self.main.let_go()
        self.main = Panel(Widget(style.SCREEN, widgets))

    def built(self, build: Callable[[Kit[Dialog]], Dialog]) -> Dialog:
        return build(DosKit())

    def run_shortcut(self, event: Event) -> bool:
        """A letter goes by the character typed, whatever the keyboard's layout."""
        match event:
            case Typed():
                command = shortcut_command(self._current_menus(), event.shortcut)
            case KeyDown(key) if len(key) > 1:
                command = shortcut_command(self._current_menus(), "p" if key == "pause" else named_key(event))
            case _:
                command = None
        if command:
            command()
        return command is not None

    def handle(self, event: Event, now: int) -> None:
        on_note = not isinstance(event, KeyDown | Typed) and self.note and self.note.root.box.holds(self.pointer)
        for_menus = self.menu_is_open or not (self.dialogs or self.holding or on_note)
        if for_menus and (command := self.menus.handle(event, self._current_menus)):
            command()
        else:
            receiver(self.panels, event).handle(event, self.cursor.point, now)

    def tick(self, now: int) -> None:
        super().tick(now)
        if self.menu_is_open:
            self.menus.titles = self._current_menus()

    def picture(self, additions: Sequence[Widget]) -> Image.Image:
        """`additions` take no input, and lie over the game and the menu bar."""
        canvas = Canvas(style.SCREEN, None)
        self.main.root.paint(canvas)
        self.menus.paint_bar(canvas)
        for widget in additions:
            widget.paint(canvas)
        if self.note and not any(dialog.hides_note for dialog in self.dialogs):
            self.note.root.paint(canvas)
            if self.menu_is_open:
                self.menus.paint_bar(canvas)
        self.menus.paint_lists(canvas)
        for dialog in self.dialogs:
            dialog.paint(canvas)
        if self.cursor.visible:
            style.paint_cursor(canvas, self.cursor.point, mirrored=self.mouse.swapped)
        return canvas.image
