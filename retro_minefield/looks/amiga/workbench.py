"""Workbench, the Amiga's desktop: it holds the windows, routes input to them, and paints the whole screen.

- The *screen bar* is the title bar along the top. The right mouse button turns it into the menus.
- Amiga *screens* lie in front of each other. Dragging the bar slides this screen down to reveal the screen behind.
- A *requester* is a modal dialog, a *drawer* is the window of a folder, and a *gadget* is a widget.
- A *note* is a small window of help or results beside the game, which does not stop play.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from retro_minefield.looks.amiga.drawer import Drawer
from retro_minefield.looks.amiga.icon import Icon, IconField, place_cutting_no_icon
from retro_minefield.looks.amiga.layers import Layers
from retro_minefield.looks.amiga.look import BACKGROUND, COMPLEMENT, SYSTEM_FONT, Look, TitleGadget
from retro_minefield.looks.amiga.menus import OpenMenu
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.pointer import paint_pointer
from retro_minefield.looks.amiga.screenbar import ScreenBar
from retro_minefield.looks.amiga.systemrequester import system_requester
from retro_minefield.looks.amiga.widgets import AmigaWidgets
from retro_minefield.looks.amiga.window import Window
from retro_minefield.screen.canvas import Canvas, PaintCache
from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, KeyDown, MouseButton, PointerMoved
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.menus import MenuItem, shortcut_command
from retro_minefield.screen.program import SEE_THROUGH, Colour, Frame, earliest
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget, nothing
from retro_minefield.screen.widgets.tree import WidgetTree, tree_for_event

FLASH_TIME = 200
"""How long a flash of the screen lasts, in milliseconds."""
DEAD_SHORTCUT_TIME = 4000
"""How long a shortcut that could not work is remembered, in milliseconds."""


class Workbench(DialogHost[Window]):
    """The screen of one program: its window, perhaps a note and a drawer, icons behind them, and requesters in front.

    The base class keeps the stack of requesters, as `dialogs`. `menus` returns the menus in their present state.
    `to_back` puts this screen behind the other screen.
    """

    def __init__(
        self,
        look: Look,
        mode: ScreenMode,
        menus: Callable[[], Sequence[MenuItem]],
        to_back: Callback = nothing,
    ) -> None:
        super().__init__(mode.size)
        self.look = look
        self.mode = mode
        self.titles: Sequence[str] = [""]
        """The candidates for the screen bar's text. The bar shows the first that fits."""
        self.busy = False
        """True while the pointer is to show that the program is working."""
        self.traps_right_button = False
        """The Amiga's RMBTRAP: below the screen bar, the window gets the right button and letter shortcuts are off."""
        self.dead_shortcut: str | None = None
        """The letter of a shortcut that has just failed because of that trap. The program may explain it."""
        self.hides_icons = False
        """True while the icons on the backdrop are put away."""
        self.window = Window(look, "", Widget(Size(0, 0)))
        """The program's main window, which is empty until `set_window`."""
        self.note: Window | None = None
        self.drawer: Drawer | None = None
        self.open_menu: OpenMenu | None = None
        """The menus, while they are open."""
        self.front_screen: Frame | None = None
        """A picture that covers the whole Workbench until a click or a key."""

        self._current_menus = menus
        self._to_back = to_back
        self._layers = Layers(self.window, self.dialogs)
        self._bare_backdrop = WidgetTree(Widget(Size(0, 0)))
        self._backdrop = self._bare_backdrop
        self._backdrop_icons: Sequence[Icon] = ()
        self._background_cache = PaintCache()
        self._scene_under_menus: Canvas | None = None
        self._flash_ends_at: int | None = None
        self._forget_shortcut_at: int | None = None
        self._make_bar()

    @property
    def room(self) -> Box:
        """The area for windows and icons, which is the screen below its bar."""
        return Box(0, 0, *self.mode.size).within(Margins(left=0, top=self.look.bar_height, right=0, bottom=0))

    @property
    def top_window(self) -> Window:
        """The newest requester, or the main window if no requester is open."""
        return self.dialogs[-1] if self.dialogs else self.window

    @property
    def game_is_hidden(self) -> bool:
        return any(requester.hides_others for requester in self.dialogs)

    @property
    def screen_offset(self) -> int:
        """How many rows of pixels the screen has been dragged down."""
        return self.bar.screen_offset

    @property
    def pointer(self) -> Point | None:
        """The pointer's position from the corner of the screen, which may be dragged down. None if there is none."""
        if not self.mouse.point and not self.cursor.steered:
            return None
        return self._display_to_screen(self.cursor.point)

    @property
    def pointer_on_window(self) -> Point | None:
        """The pointer's position, or None if the drawer lies between the pointer and the main window."""
        pointer = self.pointer
        if pointer and self.drawer and self._layers.window_at(pointer) is self.drawer:
            return None
        return pointer

    @property
    def icons(self) -> list[Icon]:
        """The icons on the backdrop, and then the icons in the open drawer."""
        icons = [] if self.hides_icons else list(self._backdrop_icons)
        if self.drawer:
            icons.extend(child for child in self.drawer.content.children if isinstance(child, Icon))
        return icons

    def change_look(self, look: Look, mode: ScreenMode) -> None:
        """Switch to another release, font or resolution. The caller must then set a new main window and icons."""
        if mode is not self.mode:
            self.cursor = Cursor(mode.size)
            self.mouse.point = None
        self.look = look
        self.mode = mode
        self.set_note(None)
        self.close_drawer()
        self._make_bar()

    def _make_bar(self) -> None:
        self.bar = ScreenBar(self.look, self.mode.size, self._open_menus_by_click, self._send_screen_back)
        self._bar_tree = WidgetTree(self.bar)

    # Windows and icons

    def set_icons(self, field: IconField) -> None:
        """Put icons on the backdrop, behind all windows."""
        field.place(self.room)
        field.is_covered = lambda point: self._layers.window_at(point) is not None
        self._backdrop_icons = field.icons
        self._backdrop = WidgetTree(field)

    def set_window(self, window: Window, *, spares_icons: bool = False) -> None:
        """Replace the main window. With `spares_icons`, a window that needs a new place does not cut an icon."""
        self._place_instead_of(self.window, window)
        if spares_icons and not _can_take_place_of(self.window, window):
            window.place(place_cutting_no_icon(window.box, self._backdrop_icons, self.room))
        self._layers.replace(self.window, window)
        self.window = window
        self._update_active_window()

    def set_note(self, window: Window | None, box: Box | None = None) -> None:
        """Show a window as the note, at `box`, in place of any earlier note. None removes the note."""
        self._layers.replace(self.note, window)
        if window and box:
            self.place(window)
            window.place(box.kept_inside(self.room))
        self.note = window

    def open_drawer(self, drawer: Drawer, box: Box | None) -> None:
        """Open a drawer where the player left it, which is `box`, or with None at the upper left."""
        self._layers.replace(self.drawer, drawer)
        self.place(drawer)
        drawer.open_in(self.room, box)
        self.drawer = drawer
        self._update_active_window(drawer)

    def close_drawer(self) -> None:
        self._layers.replace(self.drawer, None)
        self.drawer = None
        self._update_active_window()

    def bring_to_front(self, window: Window) -> None:
        self._layers.change_depth(window, TitleGadget.FRONT)
        self._update_active_window(window)

    def place(self, dialog: Window) -> None:
        """Centre a window or a requester on the screen, and connect its drag bar and depth gadgets."""
        dialog.room = self.room
        dialog.on_depth = partial(self._layers.change_depth, dialog)
        dialog.place(self.room.centred(dialog.size).kept_inside(self.room))

    def _place_instead_of(self, old: Window, new: Window) -> None:
        """Put the new window where the player left the old window if their sizes match, and otherwise centre it."""
        self.place(new)
        if _can_take_place_of(old, new):
            new.place(old.box)

    def _update_active_window(self, clicked: Window | None = None) -> None:
        """Mark one window as active, and bring back a requester that was sent behind the windows.

        The drawer is active only after it is `clicked` or opened. A note is part of the game, and is never dimmed.
        """
        self._layers.requester_is_behind = False
        drawer_was_clicked = clicked is not None and clicked is self.drawer
        active = self.drawer if drawer_was_clicked and not self.dialogs else self.top_window
        for window in (self.window, self.drawer, *self.dialogs):
            if window:
                window.active = window is active

    # Requesters

    def question(self, title: str, text: str, answers: Mapping[str, Callback]) -> Window:
        """Return a message box with a button for each answer."""
        return system_requester(self.look, self.room.size, title, text, answers)

    def build_dialog(self, build: Callable[[WidgetFactory[Window]], Window]) -> Window:
        """Return the requester that `build` makes from Amiga gadgets.

        If the player's font makes it too large, it is built again in the built-in font, as programs of the time did.
        """
        window = build(AmigaWidgets(self.look, self.mode))
        if window.size.fits(self.room.size):
            return window
        look_class = type(self.look)
        look_with_built_in_font = look_class(bundled_font(SYSTEM_FONT), self.mode)
        return build(AmigaWidgets(look_with_built_in_font, self.mode))

    def open(self, dialog: Window) -> None:
        """Open a requester, and slide the screen up so that the requester is in view."""
        super().open(dialog)
        self.bar.raise_screen()
        self._update_active_window()

    def replace(self, dialog: Window) -> None:
        """Replace the newest requester."""
        self._place_instead_of(self.top_window, dialog)
        self.dialogs[-1] = dialog
        self._update_active_window()

    def close(self) -> None:
        """Close the newest requester, and any picture that covers the Workbench."""
        super().close()
        self.front_screen = None
        self._update_active_window()

    # Input

    def handle(self, raw: Event, now: int) -> None:
        """Give an event to the first that wants it: a shortcut, a covering picture, the menus, or a window."""
        event = self.translate_event(raw)
        if event is None or self._run_shortcut(event, now):
            return
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            event = event._replace(point=self._display_to_screen(event.point))

        if self.front_screen:
            if isinstance(event, ButtonDown | KeyDown):
                self.front_screen = None
        elif self.open_menu:
            self._handle_in_menus(self.open_menu, event)
        elif isinstance(event, ButtonDown) and event.point.y < 0 and not self.holding:
            self._send_screen_back()  # The click is above this screen, on the screen behind.
        elif isinstance(event, ButtonDown) and self._press_opens_menus(event):
            self._open_menus(held=True).hover(event.point)
        elif event == KeyDown("escape") and self.drawer and self.idle:
            self.close_drawer()
        elif event == KeyDown("f10") and self.idle and not self.holding:
            self.bar.raise_screen()
            self._open_menus(held=False).path = [0, 0]  # The first item of the first menu.
        else:
            self._handle_in_windows(event, now)

    def trees_under_dialogs(self) -> list[WidgetTree]:
        """Return the widget trees that take input while no requester is open, from front to back."""
        window_trees = [window.tree for window in reversed(self._layers.visible())]
        backdrop = self._bare_backdrop if self.hides_icons else self._backdrop
        return [*window_trees, self._bar_tree, backdrop]

    def move_cursor(self, point: Point) -> None:
        """Move the pointer to a point of the screen, allowing for how far the screen is dragged down."""
        super().move_cursor(Point(point.x, point.y + self.screen_offset))

    def _display_to_screen(self, point: Point) -> Point:
        return Point(point.x, point.y - self.screen_offset)

    def _send_screen_back(self) -> None:
        self.bar.raise_screen()
        self._to_back()

    def _handle_in_windows(self, event: Event, now: int) -> None:
        if isinstance(event, ButtonDown):
            for icon in self.icons:
                if not icon.is_at(event.point):
                    icon.selected = False
            if not self.dialogs:
                self._update_active_window(self._layers.window_at(event.point))
            elif self._is_in_front_of_requester(event.point):
                # A click on a waiting window brings back the requester that the window waits for.
                self._layers.requester_is_behind = False
                return
        tree_for_event(self.trees, event).handle(event, self.pointer, now)

    def _is_in_front_of_requester(self, point: Point) -> bool:
        """Return whether the point is on a window that the newest requester has been sent behind."""
        if not self._layers.requester_is_behind:
            return False
        _requester, *windows_in_front = self._layers.visible()
        return any(window.box.holds(point) for window in windows_in_front)

    # Menus

    @property
    def menu_is_open(self) -> bool:
        return self.open_menu is not None

    def close_menu(self) -> None:
        self.open_menu = None

    def _menus_are_available(self) -> bool:
        """Return whether the right button and the letter shortcuts go to the menus at this moment."""
        if self.dialogs:
            return False
        pointer_is_on_bar = self.pointer is not None and self.pointer.y < self.look.bar_height
        return self.menu_is_open or pointer_is_on_bar or not self.traps_right_button

    def _press_opens_menus(self, event: ButtonDown) -> bool:
        return event.button is MouseButton.RIGHT and not self.holding and self._menus_are_available()

    def _run_shortcut(self, event: Event, now: int) -> bool:
        """Run the menu command whose shortcut the event is, if that is allowed. Return whether there is such a command.

        A letter needs Ctrl, which stands in for the Amiga key, and works only while the menus are available. A named
        key such as F4 is no Amiga shortcut, so it works wherever the pointer is.
        """
        if not isinstance(event, KeyDown) or self.dialogs:
            return False
        is_named_key = len(event.key) > 1
        if not (is_named_key or event.ctrl):
            return False
        command = shortcut_command(self._current_menus(), event)
        if command is None:
            return False
        if is_named_key or self._menus_are_available():
            self._forget_dead_shortcut()
            self.close_menu()
            command()
        else:
            self.dead_shortcut = event.key
            self._forget_shortcut_at = now + DEAD_SHORTCUT_TIME
        return True

    def _forget_dead_shortcut(self) -> None:
        self.dead_shortcut = None
        self._forget_shortcut_at = None

    def _open_menus(self, *, held: bool) -> OpenMenu:
        self._forget_dead_shortcut()
        self._scene_under_menus = self._paint_scene()
        self.open_menu = OpenMenu(self.look, self.mode.size, self._current_menus(), held=held)
        return self.open_menu

    def _open_menus_by_click(self) -> None:
        self._open_menus(held=False).hover(self.pointer or Point(0, 0))

    def _handle_in_menus(self, menus: OpenMenu, event: Event) -> None:
        """Give the event to the open menus. If that closes them, run the items that the player chose."""
        menus.handle(event)
        if not menus.is_closed:
            return
        self.close_menu()
        # Each item is looked up afresh. One choice can disable the next, or open a requester that must come first.
        for title_index, item_index in menus.chosen:
            item = self._current_menus()[title_index].items[item_index]
            if item.enabled and item.run and self.idle:
                item.run()

    # Time and painting

    def flash(self, now: int) -> None:
        """Invert the background colour for a moment, which is the Amiga's form of a beep."""
        self._flash_ends_at = now + FLASH_TIME

    def tick(self, now: int) -> None:
        if self._flash_ends_at is not None and now >= self._flash_ends_at:
            self._flash_ends_at = None
        if self._forget_shortcut_at is not None and now >= self._forget_shortcut_at:
            self._forget_dead_shortcut()
        super().tick(now)

    def wake_at(self) -> int | None:
        """Return the time at which `tick` next has work to do, if there is such a time."""
        return earliest([self._flash_ends_at, self._forget_shortcut_at, super().wake_at()])

    def frame(self) -> Frame:
        """Return the picture of the whole display, with its palette."""
        if self.front_screen:
            return self.front_screen
        if self.open_menu and self._scene_under_menus:
            # The Amiga lets nothing draw while the menus are open, so a clock on the screen stands still.
            canvas = self._scene_under_menus.copy()
            self.open_menu.paint(canvas)
        else:
            canvas = self._paint_scene()
        if self.screen_offset:
            display = Canvas(self.mode.size, SEE_THROUGH)
            display.image.paste(canvas.image, (0, self.screen_offset))
            canvas = display
        if self.pointer:
            paint_pointer(canvas, self.cursor.point, self.look, self.mode, busy=self.busy)
        return Frame(canvas.image, self._palette())

    def _palette(self) -> list[Colour]:
        palette = [*self.look.palette, *self.look.further_colours]
        if self._flash_ends_at is not None:
            red, green, blue = palette[BACKGROUND]
            palette[BACKGROUND] = (255 - red, 255 - green, 255 - blue)
        return palette

    def _paint_scene(self) -> Canvas:
        """Return a new canvas with everything on it except the menus and the pointer."""
        canvas = Canvas(self.mode.size, pen=None)
        windows = self._layers.visible()
        back_window, *other_windows = windows
        icons = self.icons

        # The background seldom changes, so it is painted again only when something in this key has changed.
        icon_states = [(icon, icon.box, icon.selected) for icon in icons]
        cache_key = (self.look, self.titles, self.game_is_hidden, icon_states, back_window.chrome)
        self._background_cache.paint(canvas, canvas.box, cache_key, partial(self._paint_background, back_window))

        self.bar.paint(canvas)
        back_window.paint_inside(canvas)
        for window in other_windows:
            window.paint(canvas)
        for icon in icons:
            if icon.dragged_to:
                icon.paint_picture(canvas, icon.dragged_to)
        for window in windows:
            if window.outline:
                canvas.remap_outline(window.outline, COMPLEMENT, side=2)
        return canvas

    def _paint_background(self, back_window: Window, canvas: Canvas) -> None:
        """Paint the backdrop with its icons, the screen bar, and the empty frame of the window at the back."""
        canvas.fill(canvas.box, BACKGROUND)
        self.look.paint_screen_bar(canvas, self._title_that_fits())
        if not (self.game_is_hidden or self.hides_icons):
            self._backdrop.root.paint(canvas)
        back_window.paint_frame(canvas)

    def _title_that_fits(self) -> str:
        """Return the first of `titles` that fits in the screen bar, or else the last title cut short."""
        width = self.look.screen_title_room(self.mode.size.width)
        for title in self.titles:
            if self.look.font.width(title) <= width:
                return title
        return self.look.font.shortened(self.titles[-1], width)


def _can_take_place_of(old: Window, new: Window) -> bool:
    return old.size == new.size and old.room == new.room
