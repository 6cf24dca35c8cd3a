"""The Workbench screen: its bar, icons and pointer, one program's window, and requesters over it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from retro_minefield.amiga.icon import Icon
from retro_minefield.amiga.look import COMPLEMENT, POINTER_PENS, SYSTEM_FONT, Gadget, Look
from retro_minefield.amiga.menus import MenuVisit
from retro_minefield.amiga.modes import Mode
from retro_minefield.amiga.systemrequester import system_requester
from retro_minefield.amiga.window import Window
from retro_minefield.screen.canvas import Canvas, Memo
from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.desk import Desk
from retro_minefield.screen.events import ButtonDown, Event, KeyDown, MouseButton
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.kit import Kit
from retro_minefield.screen.menus import Item, named_key, shortcut_command
from retro_minefield.screen.program import Frame, Request, earliest
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.layout import Column
from retro_minefield.screen.widgets.panel import Panel, receiver

FLASH_TIME = 200


class Workbench(Desk[Window]):
    window: Window
    """The program's own."""

    def __init__(self, look: Look, mode: Mode, menus: Callable[[], Sequence[Item]], requests: list[Request]) -> None:
        super().__init__(mode.size, requests)
        self.look, self.mode, self._menus = look, mode, menus
        self.titles: Sequence[str] = [""]
        """The bar shows the first that fits."""
        self.busy = False
        self.traps_right_button = False
        """Intuition's RMBTRAP: off the screen bar the window gets the right button, and shortcuts are dead."""
        self.note: Window | None = None
        self.visit: MenuVisit | None = None
        self.front_screen: Frame | None = None
        """Covers the Workbench until a click or a key."""
        self.icons: Sequence[Icon] = ()
        self.window = Window(look, "", Widget(Size(0, 0)))
        self._backdrop = Panel(Widget(Size(0, 0)))
        self._sent_back, self._background = False, Memo()
        self._under_menus: Canvas | None = None
        self._flash_ends: int | None = None

    @property
    def room(self) -> Box:
        return Box(0, 0, *self.mode.size).within(Margins(0, self.look.bar_height, 0, 0))

    @property
    def active(self) -> Window:
        return self.dialogs[-1] if self.dialogs else self.window

    @property
    def game_is_hidden(self) -> bool:
        return any(window.hides_others for window in self.dialogs)

    @property
    def pointer(self) -> Point | None:
        return self.cursor.point if self.mouse.point or self.cursor.steered else None

    @property
    def menu_is_open(self) -> bool:
        return self.visit is not None

    def close_menu(self) -> None:
        self.visit = None

    def panels_under_dialogs(self) -> list[Panel]:
        return [*(window.panel for window in reversed(self._visible_windows())), self._backdrop]

    def place(self, dialog: Window) -> None:
        dialog.room, dialog.on_depth = self.room, self._change_depth
        dialog.place(self.room.centred(dialog.size).kept_inside(self.room))

    def question(self, title: str, text: str, answers: Mapping[str, Command]) -> Window:
        return system_requester(self.look, self.room.size, title, text, answers)

    def open_built(self, build: Callable[[Kit[Window]], Window]) -> None:
        """In the built-in font if the system font makes it too large, as programs of the time did."""
        from retro_minefield.amiga.kit import AmigaKit

        window = build(AmigaKit(self.look, self.mode))
        fits = window.size.fits(self.room.size)
        self.open(window if fits else build(AmigaKit(type(self.look)(bundled_font(SYSTEM_FONT)), self.mode)))

    def change_look(self, look: Look, mode: Mode) -> None:
        if mode is not self.mode:
            self.cursor, self.mouse.point = Cursor(mode.size), None
        self.look, self.mode, self.note = look, mode, None

    def set_icons(self, icons: Sequence[Icon]) -> None:
        self.icons = icons
        column = Column(*icons, gap=8)
        column.place(Box(self.room.right - column.size.width - 6, self.room.y + 6, *column.size))
        self._backdrop = Panel(column)

    def set_window(self, window: Window) -> None:
        self.window = self._in_place_of(self.window, window)
        self._update_activity()

    def set_note(self, window: Window, box: Box) -> None:
        window.room = self.room
        window.place(box)
        self.note = window

    def replace_active(self, window: Window) -> None:
        self.dialogs[-1] = self._in_place_of(self.active, window)
        self._update_activity()

    def open(self, dialog: Window) -> None:
        super().open(dialog)
        self._update_activity()

    def close(self) -> None:
        super().close()
        self.front_screen = None
        self._update_activity()

    def flash(self, now: int) -> None:
        self._flash_ends = now + FLASH_TIME

    def handle(self, raw: Event, now: int) -> None:
        event = self.at_cursor(raw)
        if event is None or self._run_shortcut(event):
            return
        if self.front_screen:
            self.front_screen = None if isinstance(event, ButtonDown | KeyDown) else self.front_screen
        elif self.visit:
            self._continue_visit(self.visit, event)
        elif isinstance(event, ButtonDown) and self._opens_menus(event):
            self._begin_visit(held=event.button is MouseButton.RIGHT).hover(event.point)
        elif event == KeyDown("f10") and self.idle and not self.holding:
            self._begin_visit(held=False).path = [0, 0]
        else:
            self._deliver(event, now)

    def tick(self, now: int) -> None:
        if self._flash_ends is not None and now >= self._flash_ends:
            self._flash_ends = None
        super().tick(now)

    def wake_at(self) -> int | None:
        return earliest([self._flash_ends, super().wake_at()])

    def frame(self) -> Frame:
        if self.front_screen:
            return self.front_screen
        if self.visit and self._under_menus:
            # Intuition lets nothing draw while menus show, so a clock on the screen stands still.
            canvas = self._under_menus.copy()
            self.visit.paint(canvas)
        else:
            canvas = self._paint_scene()
        if self.pointer:
            self._paint_pointer(canvas, self.pointer)
        background, *others = self.look.palette
        if self._flash_ends is not None:
            red, green, blue = background
            background = (255 - red, 255 - green, 255 - blue)
        return Frame(canvas.image, [background, *others])

    def _in_place_of(self, old: Window, window: Window) -> Window:
        """A window of the same size as the old one stays where the player left that."""
        self.place(window)
        if (old.size, old.room) == (window.size, window.room):
            window.place(old.box)
        return window

    def _visible_windows(self) -> list[Window]:
        """From the back."""
        windows = [window for window in (self.window, self.note, *self.dialogs) if window]
        windows = windows[max((index for index, window in enumerate(windows) if window.hides_others), default=0) :]
        return windows[-1:] + windows[:-1] if self._sent_back and self.dialogs else windows

    def _update_activity(self) -> None:
        self._sent_back = False
        for window in (self.window, *self.dialogs):
            window.active = window is self.active

    def _change_depth(self, gadget: Gadget) -> None:
        self._sent_back = not self._sent_back if gadget is Gadget.DEPTH else gadget is Gadget.BACK

    def _on_bar(self) -> bool:
        return self.pointer is not None and self.pointer.y < self.look.bar_height

    def _menus_in_reach(self) -> bool:
        return not self.dialogs and (bool(self.visit) or self._on_bar() or not self.traps_right_button)

    def _opens_menus(self, event: ButtonDown) -> bool:
        if self.holding or event.button is MouseButton.MIDDLE or not self._menus_in_reach():
            return False
        return event.button is MouseButton.RIGHT or self._on_bar()

    def _run_shortcut(self, event: Event) -> bool:
        """A function key is no Amiga shortcut, so it works wherever the pointer is."""
        if not isinstance(event, KeyDown):
            return False
        if not (not self.dialogs if len(event.key) > 1 else event.ctrl and self._menus_in_reach()):
            return False
        command = shortcut_command(self._menus(), named_key(event))
        if command:
            self.visit = None
            command()
        return command is not None

    def _begin_visit(self, *, held: bool) -> MenuVisit:
        self._under_menus = self._paint_scene()
        self.visit = MenuVisit(self.look, self.mode.size, self._menus(), held=held)
        return self.visit

    def _continue_visit(self, visit: MenuVisit, event: Event) -> None:
        visit.handle(event)
        if visit.over:
            self.visit = None
            # One choice can disable the next, or open a requester that the rest must not go behind.
            for title, index in visit.chosen:
                item = self._menus()[title].items[index]
                if item.enabled and item.command and self.idle:
                    item.command()

    def _deliver(self, event: Event, now: int) -> None:
        if isinstance(event, ButtonDown):
            for icon in self.icons:
                if not icon.box.holds(event.point):
                    icon.selected_at = None
            covering = self._visible_windows()[1:] if self._sent_back and self.dialogs else []
            if any(window.box.holds(event.point) for window in covering):
                # A click on a waiting window brings back the requester that it waits for.
                self._sent_back = False
                return
        receiver(self.panels, event).handle(event, self.pointer, now)

    def _paint_scene(self) -> Canvas:
        canvas = Canvas(self.mode.size)
        shows = (self.look, self.titles, self.game_is_hidden, [(icon, icon.selected_at) for icon in self.icons])
        self._background.paint(canvas, canvas.box, shows, self._paint_background)
        for window in self._visible_windows():
            window.paint(canvas)
        for window in self._visible_windows():
            if window.outline:
                canvas.remap_outline(window.outline, COMPLEMENT, side=2)
        return canvas

    def _paint_background(self, canvas: Canvas) -> None:
        room = self.look.screen_title_room(self.mode.size.width)
        title = next((title for title in self.titles if self.look.font.width(title) <= room), self.titles[-1])
        self.look.paint_screen_bar(canvas, self.look.font.shortened(title, room))
        if not self.game_is_hidden:
            self._backdrop.root.paint(canvas)

    def _paint_pointer(self, canvas: Canvas, point: Point) -> None:
        """The pointer is a low-resolution sprite, so it covers as much of the picture in every mode."""
        zoom_x, zoom_y = self.mode.zoom_x, self.mode.zoom_y
        at = Point(point.x - self.look.hot_spot.x * zoom_x, point.y - self.look.hot_spot.y * zoom_y)
        canvas.stamp(_pointer(self.look.sheet, "busy pointer" if self.busy else "pointer", self.mode), at)


@cache
def _pointer(sheet: str, name: str, mode: Mode) -> Sprite:
    return sprite(enlarged(art(sheet)[name], 2 * mode.zoom_x, mode.zoom_y), POINTER_PENS)
