"""Intuition's menus, which exist only during a visit."""

from collections.abc import Sequence

from retro_minefield.amiga.look import BACKGROUND, COMPLEMENT, GHOST, TEXT, Look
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
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.menus import SEPARATOR, Item, MenuBar, MenuList, stacked
from retro_minefield.screen.sprite import art, sprite

_CHECK_ROOM = 19
_KEY_ROOM = 27
_SEPARATOR_HEIGHT = 6


class MenuVisit(MenuBar):
    """Lasts while the right button is `held`; or, begun by a plain click, until the next one."""

    def __init__(self, look: Look, screen: Size, titles: Sequence[Item], *, held: bool) -> None:
        super().__init__(titles)
        self._look, self._font, self._screen = look, look.font, Box(0, 0, *screen)
        self._held = held
        self._line_height = look.bar_height - 2
        self.chosen: list[list[int]] = []
        """The paths of the items."""
        self.over = False

    def handle(self, event: Event) -> None:
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            self.hover(event.point)
        match event:
            case ButtonDown(MouseButton.RIGHT):
                self._held = True
            case ButtonDown(MouseButton.LEFT) if self._held:
                self._choose()
            case ButtonDown(MouseButton.LEFT, point):
                self.over = not self.covers(point)
            case ButtonUp(MouseButton.RIGHT):
                self._choose()
                self.over = True
            case ButtonUp(MouseButton.LEFT) | KeyDown("return") if not self._held and self.command:
                self._choose()
                self.over = True
            case KeyDown(key) if key in ARROWS:
                self.steer(key)
            case KeyDown("escape") | WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self.chosen, self.over = [], True

    def _choose(self) -> None:
        if self.command and self.path not in self.chosen:
            self.chosen.append(self.path.copy())

    def lay_out_bar(self) -> MenuList:
        rows, x = [], 3
        for title in self.titles:
            rows.append(Box(x, 0, self._font.width(title.label) + 8, self._line_height))
            x = rows[-1].right + 8
        # Each title answers down to the last row of the bar, though its highlight stops short of that.
        reach = [row._replace(height=self._look.bar_height) for row in rows]
        return MenuList(self.titles, self._screen._replace(height=self._look.bar_height), reach)

    def lay_out_list(self, items: Sequence[Item], parent: Box, *, submenu: bool) -> MenuList:
        heights = [_SEPARATOR_HEIGHT if item is SEPARATOR else self._line_height for item in items]
        if self._line_height + sum(heights) + 4 > self._screen.height:
            heights = [self._line_height * (item is not SEPARATOR) for item in items]
        width = max(parent.width, *(self._item_width(item) for item in items))
        box = Box(parent.x, self._line_height, width + 8, sum(heights) + 4)
        box = box._replace(x=box.kept_inside(self._screen).x)
        return MenuList(items, box, stacked(box.moved(4, 2).origin, width, heights))

    def extent(self) -> Size:
        """The screen that would hold the bar and each of its lists."""
        bar = self.lay_out_bar()
        lists = [
            self.lay_out_list(title.items, row, submenu=False).box
            for title, row in zip(bar.items, bar.rows, strict=True)
        ]
        return Size(max(bar.rows[-1].right, *(box.width for box in lists)), max(box.bottom for box in lists))

    def paint(self, canvas: Canvas) -> None:
        bar, *lists = self.lists()
        self._look.paint_screen_bar(canvas, "")
        canvas.fill(bar.box._replace(height=bar.box.height - 1), TEXT)
        for index, (title, row) in enumerate(zip(bar.items, bar.rows, strict=True)):
            canvas.text(self._font, title.label, row.moved(4, 1).origin, BACKGROUND)
            if self.path[:1] == [index]:
                canvas.remap(row._replace(height=self._line_height), COMPLEMENT)
        for items, box, rows in lists:
            canvas.fill(box, TEXT)
            canvas.outline(box, BACKGROUND, side=2)
            for item, row in zip(items, rows, strict=True):
                self._paint_item(canvas, item, row)
                if item is self.current:
                    canvas.remap(row, COMPLEMENT)

    def _indent(self, item: Item) -> int:
        return self._look.menu_text_indent + _CHECK_ROOM * (item.checked is not None)

    def _item_width(self, item: Item) -> int:
        key = 12 + max(_KEY_ROOM + self._letter_width(), self._font.width(item.shortcut)) if item.shortcut else 2
        return self._indent(item) + self._font.width(item.label) + key

    def _letter_width(self) -> int:
        return max(
            self._font.width(item.shortcut) for title in self.titles for item in title.items if len(item.shortcut) == 1
        )

    def _paint_item(self, canvas: Canvas, item: Item, row: Box) -> None:
        if item is SEPARATOR:
            canvas.fill(row.inset(2, 2), BACKGROUND)
        canvas.text(self._font, item.label, row.moved(self._indent(item), 1).origin, BACKGROUND)
        symbols, middle = art("amiga/symbols"), row.y + 1 + (row.height - 9) // 2
        if item.checked:
            canvas.stamp(sprite(symbols["tick"], {"1": BACKGROUND}), Point(row.x + 3, middle))
        if len(item.shortcut) > 1:
            canvas.text(
                self._font, item.shortcut, Point(row.right - 2 - self._font.width(item.shortcut), row.y + 1), BACKGROUND
            )
        elif item.shortcut:
            letter = row.right - 2 - self._letter_width()
            canvas.stamp(sprite(symbols["amiga key"]), Point(letter - _KEY_ROOM + 2, middle))
            canvas.text(self._font, item.shortcut, Point(letter, row.y + 1), BACKGROUND)
        if not item.enabled:
            canvas.pattern(row, TEXT, GHOST, Point(0, 0))
