"""The Workbench screen: its bar, icons and pointer, one program's window, and requesters over it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from retro_minefield.amiga.icon import Icon, IconField
from retro_minefield.amiga.kit import AmigaKit
from retro_minefield.amiga.layers import Layers
from retro_minefield.amiga.look import BACKGROUND, COMPLEMENT, SYSTEM_FONT, Gadget, Look
from retro_minefield.amiga.menus import MenuVisit
from retro_minefield.amiga.modes import Mode
from retro_minefield.amiga.pointer import paint_pointer
from retro_minefield.amiga.screenbar import ScreenBar
from retro_minefield.amiga.systemrequester import system_requester
from retro_minefield.amiga.window import Window
from retro_minefield.screen.canvas import Canvas, Memo
from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.desk import Desk
from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, KeyDown, MouseButton, PointerMoved
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.kit import Kit
from retro_minefield.screen.menus import Item, named_key, shortcut_command
from retro_minefield.screen.program import SEE_THROUGH, Frame, Request, earliest
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgets.base import Command, Widget, nothing
from retro_minefield.screen.widgets.panel import Panel, receiver

FLASH_TIME = 200


class Workbench(Desk[Window]):
    def __init__(
        self,
        look: Look,
        mode: Mode,
        menus: Callable[[], Sequence[Item]],
        requests: list[Request],
        to_back: Command = nothing,
    ) -> None:
        """`to_back` puts the screen behind another."""
        super().__init__(mode.size, requests)
        self.look, self.mode, self._menus = look, mode, menus
        self.titles: Sequence[str] = [""]
        """The bar shows the first that fits."""
        self.busy = False
        self.traps_right_button = False
        """Intuition's RMBTRAP: off the screen bar the window gets the right button, and shortcuts are dead."""
        self.window = Window(look, "", Widget(Size(0, 0)))
        """The program's own."""
        self.note: Window | None = None
        self.drawer: Window | None = None
        self._layers = Layers(self.window, self.dialogs)
        self.visit: MenuVisit | None = None
        self.front_screen: Frame | None = None
        """Covers the Workbench until a click or a key."""
        self._backdrop = Panel(Widget(Size(0, 0)))
        self._screen_icons: Sequence[Icon] = ()
        self._to_back = to_back
        self._make_bar()
        self._background = Memo()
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
        """On the screen, which may have been dragged down."""
        x, y = self.cursor.point
        return Point(x, y - self.drop) if self.mouse.point or self.cursor.steered else None

    @property
    def drop(self) -> int:
        return self.bar.area.drop

    @property
    def icons(self) -> list[Icon]:
        in_drawer = self.drawer.content.children if self.drawer else ()
        return [*self._screen_icons, *(icon for icon in in_drawer if isinstance(icon, Icon))]

    @property
    def pointer_on_window(self) -> Point | None:
        """Unless the drawer is in the way."""
        return (
            None
            if self.pointer and self.drawer and self._layers.window_at(self.pointer) is self.drawer
            else self.pointer
        )

    @property
    def menu_is_open(self) -> bool:
        return self.visit is not None

    def close_menu(self) -> None:
        self.visit = None

    def panels_under_dialogs(self) -> list[Panel]:
        return [*(window.panel for window in reversed(self._layers.visible())), self._bar_panel, self._backdrop]

    def place(self, dialog: Window) -> None:
        dialog.room, dialog.on_depth = self.room, partial(self._layers.change_depth, dialog)
        dialog.place(self.room.centred(dialog.size).kept_inside(self.room))

    def question(self, title: str, text: str, answers: Mapping[str, Command]) -> Window:
        return system_requester(self.look, self.room.size, title, text, answers)

    def built(self, build: Callable[[Kit[Window]], Window]) -> Window:
        """In the built-in font if the system font makes it too large, as programs of the time did."""
        window = build(AmigaKit(self.look, self.mode))
        fits = window.size.fits(self.room.size)
        return window if fits else build(AmigaKit(type(self.look)(bundled_font(SYSTEM_FONT)), self.mode))

    def change_look(self, look: Look, mode: Mode) -> None:
        if mode is not self.mode:
            self.cursor, self.mouse.point = Cursor(mode.size), None
        self.look, self.mode = look, mode
        self.set_note(None)
        self.close_drawer()
        self._make_bar()

    def move_cursor(self, point: Point) -> None:
        super().move_cursor(Point(point.x, point.y + self.drop))

    def set_icons(self, field: IconField) -> None:
        field.place(self.room)
        field.is_covered = lambda point: self._layers.window_at(point) is not None
        self._screen_icons, self._backdrop = field.icons, Panel(field)

    def set_window(self, window: Window) -> None:
        self._layers.replace(self.window, self._in_place_of(self.window, window))
        self.window = window
        self._update_activity()

    def set_note(self, window: Window | None, box: Box | None = None) -> None:
        self.note = self._swap(self.note, window, box)

    def open_drawer(self, window: Window) -> None:
        self.drawer = self._swap(self.drawer, window, Box(self.room.x + 16, self.room.y + 8, *window.size))
        self._update_activity(window)

    def close_drawer(self) -> None:
        self.drawer = self._swap(self.drawer, None, None)
        self._update_activity()

    def bring_to_front(self, window: Window) -> None:
        self._layers.change_depth(window, Gadget.FRONT)
        self._update_activity(window)

    def replace(self, dialog: Window) -> None:
        self.dialogs[-1] = self._in_place_of(self.active, dialog)
        self._update_activity()

    def open(self, dialog: Window) -> None:
        super().open(dialog)
        self.bar.area.drop = 0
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
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            event = event._replace(point=Point(event.point.x, event.point.y - self.drop))
        if self.front_screen:
            self.front_screen = None if isinstance(event, ButtonDown | KeyDown) else self.front_screen
        elif self.visit:
            self._continue_visit(self.visit, event)
        elif isinstance(event, ButtonDown) and event.point.y < 0 and not self.holding:
            self._send_screen_back()
        elif isinstance(event, ButtonDown) and self._opens_menus(event):
            self._begin_visit(held=True).hover(event.point)
        elif event == KeyDown("escape") and self.drawer and self.idle:
            self.close_drawer()
        elif event == KeyDown("f10") and self.idle and not self.holding:
            self.bar.area.drop = 0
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
        if self.drop:
            canvas, screen = Canvas(self.mode.size, SEE_THROUGH), canvas
            canvas.image.paste(screen.image, (0, self.drop))
        if self.pointer:
            paint_pointer(canvas, self.cursor.point, self.look, self.mode, busy=self.busy)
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

    def _swap(self, old: Window | None, new: Window | None, box: Box | None) -> Window | None:
        self._layers.replace(old, new)
        if new and box:
            self.place(new)
            new.place(box.kept_inside(self.room))
        return new

    def _update_activity(self, clicked: Window | None = None) -> None:
        """A note is part of the game, and looks as active as that."""
        self._layers.requester_is_behind = False
        active = self.drawer if clicked and clicked is self.drawer and not self.dialogs else self.active
        for window in (self.window, self.drawer, *self.dialogs):
            if window:
                window.active = window is active

    def _make_bar(self) -> None:
        self.bar = ScreenBar(self.look, self.mode.size, self._bar_clicked, self._send_screen_back)
        self._bar_panel = Panel(self.bar)

    def _bar_clicked(self) -> None:
        self._begin_visit(held=False).hover(self.pointer or Point(0, 0))

    def _send_screen_back(self) -> None:
        self.bar.area.drop = 0
        self._to_back()

    def _on_bar(self) -> bool:
        return self.pointer is not None and self.pointer.y < self.look.bar_height

    def _menus_in_reach(self) -> bool:
        return not self.dialogs and (bool(self.visit) or self._on_bar() or not self.traps_right_button)

    def _opens_menus(self, event: ButtonDown) -> bool:
        return event.button is MouseButton.RIGHT and not self.holding and self._menus_in_reach()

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
                icon.selected &= icon.box.holds(event.point)
            if not self.dialogs:
                self._update_activity(self._layers.window_at(event.point))
            covering = self._layers.visible()[1:] if self._layers.requester_is_behind and self.dialogs else []
            if any(window.box.holds(event.point) for window in covering):
                # A click on a waiting window brings back the requester that it waits for.
                self._layers.requester_is_behind = False
                return
        receiver(self.panels, event).handle(event, self.pointer, now)

    def _paint_scene(self) -> Canvas:
        canvas, (back, *others) = Canvas(self.mode.size, None), self._layers.visible()
        icons = [(icon, icon.box, icon.selected) for icon in self.icons]
        shows = (self.look, self.titles, self.game_is_hidden, icons, back.chrome)
        self._background.paint(canvas, canvas.box, shows, partial(self._paint_background, back))
        self.bar.paint(canvas)
        back.paint_inside(canvas)
        for window in others:
            window.paint(canvas)
        for icon in self.icons:
            if icon.dragged_to:
                icon.paint_picture(canvas, icon.dragged_to)
        for window in self._layers.visible():
            if window.outline:
                canvas.remap_outline(window.outline, COMPLEMENT, side=2)
        return canvas

    def _paint_background(self, back: Window, canvas: Canvas) -> None:
        canvas.fill(canvas.box, BACKGROUND)
        room = self.look.screen_title_room(self.mode.size.width)
        title = next((title for title in self.titles if self.look.font.width(title) <= room), self.titles[-1])
        self.look.paint_screen_bar(canvas, self.look.font.shortened(title, room))
        if not self.game_is_hidden:
            self._backdrop.root.paint(canvas)
        back.paint_frame(canvas)
