"""The screen: the game's own widgets, the menu bar, dialogs over them, and the cursor."""

from collections.abc import Callable, Mapping, Sequence

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import label
from retro_minefield.minerva.gui.cursor import Cursor
from retro_minefield.minerva.gui.dialog import Dialog
from retro_minefield.minerva.gui.menubar import BAR, PullDownMenus
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import Event
from retro_minefield.screen.geometry import Box, Margins, Size
from retro_minefield.screen.menus import Item
from retro_minefield.screen.widgets.base import Command, Widget, in_turn, nothing
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.panel import Panel, receiver

ROOM = Box(0, 0, *style.SCREEN).within(Margins(0, BAR.bottom, 0, 0))
_MESSAGE_SIZE = Size(440, 18 * 17)


class Desktop:
    def __init__(self, menus: Callable[[], Sequence[Item]]) -> None:
        self.cursor = Cursor()
        self.menus = PullDownMenus()
        self.main = Panel(Widget(style.SCREEN))
        self.companion: Panel | None = None
        """A box that keeps the player from nothing."""
        self.dialogs: list[Dialog] = []
        self._titles = menus

    @property
    def idle(self) -> bool:
        """Whether neither a menu nor a dialog is open."""
        return not self.dialogs and not self.menus.path

    @property
    def panels(self) -> list[Panel]:
        """Those that take input, from the front."""
        if self.dialogs:
            return [self.dialogs[-1].panel]
        return [self.companion, self.main] if self.companion else [self.main]

    @property
    def holding(self) -> bool:
        return any(panel.holding for panel in self.panels)

    def open(self, dialog: Dialog) -> None:
        self.menus.path = []
        for panel in self.panels:
            panel.let_go()
        dialog.place(ROOM.centred(dialog.size))
        self.dialogs.append(dialog)

    def close(self) -> None:
        self.dialogs.pop()

    def closing(self, command: Command = nothing) -> Command:
        return in_turn(self.close, command)

    def dismiss_dialogs(self) -> None:
        while self.dialogs:
            self.dialogs[-1].panel.keys["escape"]()

    def ask(self, title: str, text: str, answers: Mapping[str, Command]) -> None:
        """The last answer is the harmless one, and the default."""
        font = style.font()
        lines = font.wrap(text, _MESSAGE_SIZE.width, most_lines=_MESSAGE_SIZE.height // (font.height + 1))
        commands = {answer: self.closing(command) for answer, command in answers.items()}
        self.open(Dialog(title, Padded(label("\n".join(lines)), Margins(12, 4, 12, 4)), answers=commands, default=-1))

    def tell(self, title: str, text: str) -> None:
        self.ask(title, text, {"OK": nothing})

    def handle(self, event: Event, now: int) -> None:
        if not self.dialogs and not self.holding:
            self.menus.titles = self._titles()
            if command := self.menus.handle(event):
                command()
                return
        receiver(self.panels, event).handle(event, self.cursor.point, now)

    def paint(self, canvas: Canvas) -> None:
        self.main.root.paint(canvas)
        self.menus.titles = self._titles()
        self.menus.paint_bar(canvas)
        if self.companion:
            self.companion.root.paint(canvas)
        self.menus.paint_lists(canvas)
        for dialog in self.dialogs:
            dialog.paint(canvas)
