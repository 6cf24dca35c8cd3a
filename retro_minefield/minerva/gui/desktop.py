"""The screen: the game's own widgets, the menu bar, dialogs over them, and the cursor."""

from collections.abc import Callable, Mapping, Sequence

from PIL import Image

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import label
from retro_minefield.minerva.gui.cursor import Cursor
from retro_minefield.minerva.gui.dialog import Dialog
from retro_minefield.minerva.gui.menubar import BAR, PullDownMenus
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.desk import Desk
from retro_minefield.screen.events import Event, KeyDown, Typed
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.menus import Item, shortcut_command
from retro_minefield.screen.program import Request, Warp
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.panel import Panel, receiver

ROOM = Box(0, 0, *style.SCREEN).within(Margins(0, BAR.bottom, 0, 0))
_MESSAGE_SIZE = Size(440, 18 * 17)


class Desktop(Desk[Dialog]):
    def __init__(self, layout: Sequence[Item], menus: Callable[[], Sequence[Item]], requests: list[Request]) -> None:
        super().__init__()
        self.cursor = Cursor()
        self.menus = PullDownMenus(layout)
        self.main = Panel(Widget(style.SCREEN))
        self.note: Panel | None = None
        self._current_menus, self._requests = menus, requests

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

    def move_cursor(self, point: Point) -> None:
        self.cursor.move_to(point)
        self._requests.append(Warp(self.cursor.point))

    def at_cursor(self, event: Event) -> Event | None:
        """A mouse event as the game should see it: for the hand in use, and where the cursor is."""
        swapped = self.mouse.translate(event)
        return swapped and self.cursor.translate(swapped)

    def run_shortcut(self, event: Event) -> bool:
        """A letter goes by the character typed, whatever the keyboard's layout."""
        match event:
            case Typed(key):
                command = shortcut_command(self._current_menus(), key)
            case KeyDown(key) if len(key) > 1:
                command = shortcut_command(self._current_menus(), "p" if key == "pause" else key)
            case _:
                command = None
        if command:
            command()
        return command is not None

    def handle(self, event: Event, now: int) -> None:
        if not self.dialogs and not self.holding and (command := self.menus.handle(event, self._current_menus)):
            command()
        else:
            receiver(self.panels, event).handle(event, self.cursor.point, now)

    def tick(self, now: int) -> None:
        super().tick(now)
        if self.menu_is_open:
            self.menus.titles = self._current_menus()

    def picture(self) -> Image.Image:
        canvas = Canvas(style.SCREEN)
        self.main.root.paint(canvas)
        self.menus.paint_bar(canvas)
        if self.note:
            self.note.root.paint(canvas)
        self.menus.paint_lists(canvas)
        for dialog in self.dialogs:
            dialog.paint(canvas)
        self.cursor.paint(canvas, mirrored=self.mouse.swapped)
        return canvas.image
