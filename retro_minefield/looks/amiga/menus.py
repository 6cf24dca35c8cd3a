"""Pull-down menus in the manner of Intuition, the Amiga's window system.

The Amiga has no permanent menu bar. While the right mouse button is held, the menu titles replace the title bar at
the top of the screen. A shortcut is a letter pressed with the *Amiga key*, whose logo is drawn beside the letter.
`TEXT` and `BACKGROUND` are *pens* (palette indices), and menus use them the other way round from windows.
"""

from collections.abc import Sequence

from retro_minefield.looks.amiga.look import BACKGROUND, COMPLEMENT, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import (
    ARROWS,
    ButtonDown,
    ButtonUp,
    Event,
    KeyDown,
    MouseButton,
    PointerMoved,
    WindowEvent,
)
from retro_minefield.screen.geometry import Box, Point, Size, margins
from retro_minefield.screen.menus import SEPARATOR, MenuBar, MenuItem, MenuList, stacked
from retro_minefield.screen.sprite import art, sprite

_FIRST_TITLE_X = 3
_TITLE_PADDING = 4
"""The space on each side of a title, inside its highlight."""
_TITLE_GAP = 8
_LIST_MARGINS = margins(4, 2)
_SEPARATOR_HEIGHT = 6
_CHECKMARK_WIDTH = 19
_AMIGA_KEY_WIDTH = 27
_SYMBOL_HEIGHT = 9
"""The height by which the checkmark and the Amiga key are centred in a row."""
_SHORTCUT_GAP = 10
"""The least space between an item's label and its shortcut."""
_ITEM_RIGHT_PADDING = 2


class OpenMenu(MenuBar):
    """The menus, from the moment they open until they close.

    Menus opened with the right button `held` close when it is released, and choose the item under the pointer. Until
    then, left clicks choose further items. Menus opened by a plain click or a key close on the next click.

    This class runs no commands. The owner passes it events until `is_closed`, and then runs the `chosen` items. The
    inherited `path` says what is highlighted: the index of a title, and then the index of an item in its list.
    """

    def __init__(self, look: Look, screen: Size, titles: Sequence[MenuItem], *, held: bool) -> None:
        super().__init__(titles)
        self._look = look
        self._font = look.font
        self._screen = Box(0, 0, *screen)
        self._right_button_held = held
        self._line_height = look.bar_height - 2
        self.chosen: list[list[int]] = []
        """The path of each item that the player has chosen, in order."""
        self.is_closed = False

    def handle(self, event: Event) -> None:
        """Move the highlight, choose an item or close the menus, as the event asks."""
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            self.hover(event.point)
        match event:
            case ButtonDown(MouseButton.RIGHT):
                self._right_button_held = True
            case ButtonDown(MouseButton.LEFT) if self._right_button_held:
                self._choose_highlighted()
            case ButtonDown(MouseButton.LEFT, point):
                self.is_closed = not self.covers(point)
            case ButtonUp(MouseButton.RIGHT):
                self._choose_highlighted()
                self.is_closed = True
            case ButtonUp(MouseButton.LEFT) | KeyDown("return") if not self._right_button_held and self.command:
                self._choose_highlighted()
                self.is_closed = True
            case KeyDown(key) if key in ARROWS:
                self.steer(key)
            case KeyDown("escape") | WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self.chosen = []
                self.is_closed = True

    def _choose_highlighted(self) -> None:
        if self.command and self.path not in self.chosen:
            self.chosen.append(self.path.copy())

    # Layout

    def lay_out_bar(self) -> MenuList:
        """Return the row of titles. Each title takes clicks over the bar's full height, which its highlight lacks."""
        bar_height = self._look.bar_height
        title_boxes = []
        x = _FIRST_TITLE_X
        for title in self.titles:
            width = self._font.width(title.label) + 2 * _TITLE_PADDING
            title_boxes.append(Box(x, 0, width, bar_height))
            x += width + _TITLE_GAP
        return MenuList(self.titles, self._screen._replace(height=bar_height), title_boxes)

    def lay_out_list(self, items: Sequence[MenuItem], parent: Box, *, submenu: bool) -> MenuList:
        """Return the list under the title at `parent`, moved left if need be to stay on the screen.

        These menus have no submenus, so `submenu` is ignored.
        """
        row_width = max(parent.width, *(self._item_width(item) for item in items))
        row_heights = self._row_heights(items, _SEPARATOR_HEIGHT)
        list_bottom = self._line_height + _LIST_MARGINS.top + sum(row_heights) + _LIST_MARGINS.bottom
        if list_bottom > self._screen.height:
            # In a tall font the list can be too long for the screen, and the separators give up their space.
            row_heights = self._row_heights(items, separator_height=0)

        size = _LIST_MARGINS.around(Size(row_width, sum(row_heights)))
        box = Box(parent.x, self._line_height, *size)
        box = box._replace(x=box.kept_inside(self._screen).x)
        rows = stacked(box.within(_LIST_MARGINS).origin, row_width, row_heights)
        return MenuList(items, box, rows)

    def extent(self) -> Size:
        """Return the size of the smallest screen that holds the row of titles and any one of the lists."""
        bar = self.lay_out_bar()
        width = bar.rows[-1].right
        height = 0
        for title, title_box in zip(bar.items, bar.rows, strict=True):
            list_box = self.lay_out_list(title.items, title_box, submenu=False).box
            width = max(width, list_box.width)
            height = max(height, list_box.bottom)
        return Size(width, height)

    def _row_heights(self, items: Sequence[MenuItem], separator_height: int) -> list[int]:
        return [separator_height if item is SEPARATOR else self._line_height for item in items]

    def _label_indent(self, item: MenuItem) -> int:
        """Return the space to the left of an item's label, which is larger if the item can have a checkmark."""
        if item.checked is None:
            return self._look.menu_text_indent
        return self._look.menu_text_indent + _CHECKMARK_WIDTH

    def _item_width(self, item: MenuItem) -> int:
        width = self._label_indent(item) + self._font.width(item.label) + _ITEM_RIGHT_PADDING
        if item.shortcut:
            shortcut_width = max(_AMIGA_KEY_WIDTH + self._shortcut_letter_width(), self._font.width(item.shortcut))
            width += _SHORTCUT_GAP + shortcut_width
        return width

    def _shortcut_letter_width(self) -> int:
        """Return the width of the widest one-letter shortcut in any menu, so that all the letters line up."""
        shortcuts = [item.shortcut for title in self.titles for item in title.items]
        return max(self._font.width(shortcut) for shortcut in shortcuts if len(shortcut) == 1)

    # Painting

    def paint(self, canvas: Canvas) -> None:
        bar, *open_lists = self.lists()
        self._paint_bar(canvas, bar)
        for menu in open_lists:
            self._paint_list(canvas, menu)

    def _paint_bar(self, canvas: Canvas, bar: MenuList) -> None:
        self._look.paint_screen_bar(canvas, "")
        canvas.fill(bar.box._replace(height=bar.box.height - 1), TEXT)
        for index, (title, title_box) in enumerate(zip(bar.items, bar.rows, strict=True)):
            canvas.text(self._font, title.label, title_box.moved(_TITLE_PADDING, 1).origin, BACKGROUND)
            if self.path and self.path[0] == index:
                canvas.remap(title_box._replace(height=self._line_height), COMPLEMENT)

    def _paint_list(self, canvas: Canvas, menu: MenuList) -> None:
        canvas.fill(menu.box, TEXT)
        canvas.outline(menu.box, BACKGROUND, side=2)
        for item, row in zip(menu.items, menu.rows, strict=True):
            self._paint_item(canvas, item, row)
            if item is self.current:
                canvas.remap(row, COMPLEMENT)

    def _paint_item(self, canvas: Canvas, item: MenuItem, row: Box) -> None:
        if item is SEPARATOR:
            canvas.fill(row.inset(2, 2), BACKGROUND)
        canvas.text(self._font, item.label, row.moved(self._label_indent(item), 1).origin, BACKGROUND)
        if item.checked:
            checkmark = sprite(art("amiga/symbols")["tick"], {"1": BACKGROUND})
            canvas.stamp(checkmark, Point(row.x + 3, _symbol_top(row)))
        if item.shortcut:
            self._paint_shortcut(canvas, item.shortcut, row)
        if not item.enabled:
            canvas.pattern(row, TEXT, self._look.ghost, origin=Point(0, 0))

    def _paint_shortcut(self, canvas: Canvas, shortcut: str, row: Box) -> None:
        """Paint, at the right end of the row, either the Amiga key and a letter, or the name of a key such as F4."""
        right = row.right - _ITEM_RIGHT_PADDING
        if len(shortcut) == 1:
            text_x = right - self._shortcut_letter_width()
            amiga_key = sprite(art("amiga/symbols")["amiga key"])
            canvas.stamp(amiga_key, Point(text_x - _AMIGA_KEY_WIDTH + 2, _symbol_top(row)))
        else:
            text_x = right - self._font.width(shortcut)
        canvas.text(self._font, shortcut, Point(text_x, row.y + 1), BACKGROUND)


def _symbol_top(row: Box) -> int:
    """Return the y at which a checkmark or an Amiga key is level with the row's text."""
    return row.y + 1 + (row.height - _SYMBOL_HEIGHT) // 2
