"""The menu bar, which is always in sight, and its pull-down lists."""

from collections.abc import Callable, Sequence

from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.controls import symbol
from retro_minefield.minerva.gui.style import BLACK, BLUE, DARK_GREY, WHITE
from retro_minefield.screen.canvas import Canvas, Memo
from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, Event, KeyDown, PointerMoved, Typed, WindowEvent
from retro_minefield.screen.geometry import Box, Point
from retro_minefield.screen.menus import SEPARATOR, Item, MenuBar, MenuList, stacked
from retro_minefield.screen.widgets.base import Command, nothing

BAR = Box(0, 26, style.SCREEN.width, 22)
_LINE, _SEPARATOR_LINE, _INDENT = 20, 8, 20


class PullDownMenus(MenuBar):
    def __init__(self, layout: Sequence[Item]) -> None:
        super().__init__(layout)
        self.autodrop = False
        self._dropped, self._memo = False, Memo()

    def handle(self, event: Event, current: Callable[[], Sequence[Item]]) -> Command | None:
        """What the player chose; `nothing` if the event was only used up; None if it was not for the menus."""
        if not self.path:
            if not isinstance(event, PointerMoved | ButtonDown | ButtonUp) or BAR.holds(event.point):
                self.titles = current()
                self._open_for(event)
            return nothing if self.path else None
        match event:
            case PointerMoved(point) | ButtonDown(_, point) if self.covers(point):
                self.hover(point)
            case PointerMoved(point) if self._dropped:
                self.path = []
            case PointerMoved(point) if not BAR.holds(point):
                self.hover(point)
            case ButtonUp(_, point) if self.covers(point) and self.command:
                return self._choose()
            case ButtonDown() | WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self.path = []
            case KeyDown(_, alt=True):
                self._open_for(event)
            case KeyDown("escape"):
                self.path = self.path[:2] if len(self.path) > 2 else []
            case KeyDown("return" | "space" | "insert"):
                return self._choose()
            case KeyDown(key) if key in ARROWS:
                self.steer(key)
            case Typed() if event.shortcut:
                return self._pick(event.shortcut)
        return nothing

    def _open_for(self, event: Event) -> None:
        self._dropped = isinstance(event, PointerMoved)
        match event:
            case ButtonDown(_, point) if self.covers(point):
                self.hover(point)
            case PointerMoved(point) if self.autodrop and self.covers(point):
                self.hover(point)
            case KeyDown(key, alt=alt) if key == "f10" or (alt and key in access_letters(self.titles)):
                self.path = [access_letters(self.titles).index(key) if alt and key != "f10" else 0]
                self.steer("down")

    def _pick(self, letter: str) -> Command:
        depth = max(1, len(self.path) - 1)
        items = self.lists()[depth].items
        for index, item_letter in enumerate(access_letters(items)):
            if item_letter == letter and items[index].enabled:
                self.path = [*self.path[:depth], index]
                return self._choose()
        return nothing

    def _choose(self) -> Command:
        if command := self.command:
            self.path = []
            return command
        self.steer("right" if len(self.path) > 1 else "down")
        return nothing

    def lay_out_bar(self) -> MenuList:
        rows, x = [], BAR.x + 4
        for title in self.titles:
            rows.append(Box(x, BAR.y + 1, style.font().width(title.label) + 20, BAR.height - 3))
            x = rows[-1].right
        return MenuList(self.titles, BAR, rows)

    def lay_out_list(self, items: Sequence[Item], parent: Box, *, submenu: bool) -> MenuList:
        corner = Point(parent.right, parent.y - 3) if submenu else Point(parent.x, parent.bottom)
        return list_at(items, corner)

    def paint_bar(self, canvas: Canvas) -> None:
        self._memo.paint(canvas, BAR, self.path[:1], self._paint_titles)

    def _paint_titles(self, canvas: Canvas) -> None:
        style.raised(canvas, BAR._replace(height=BAR.height - 1))
        canvas.fill(Box(BAR.x, BAR.bottom - 1, BAR.width, 1), BLACK)
        _paint_items(canvas, self.lay_out_bar(), self.path[0] if self.path else None, indent=10)

    def paint_lists(self, canvas: Canvas) -> None:
        for depth, menu in enumerate(self.lists()[1:], 1):
            paint_list(canvas, menu, self.path[depth] if depth < len(self.path) else None)


def list_at(items: Sequence[Item], corner: Point) -> MenuList:
    width = max(style.font().width(f"{item.label}  {item.shortcut}") for item in items) + _INDENT + 8
    rows = stacked(
        Point(corner.x + 3, corner.y + 3), width, [_SEPARATOR_LINE if item is SEPARATOR else _LINE for item in items]
    )
    return MenuList(items, Box(*corner, width + 6, rows[-1].bottom + 3 - corner.y), rows)


def paint_list(canvas: Canvas, menu: MenuList, current: int | None) -> None:
    style.floating(canvas, menu.box)
    _paint_items(canvas, menu, current, _INDENT)


def access_letters(items: Sequence[Item]) -> list[str]:
    """
    >>> access_letters([Item("New Game"), Item("Next"), Item("Hazards", letter="z"), Item("Nine Lives")])
    ['n', 'e', 'z', 'l']
    """
    letters = [item.letter for item in items]
    for initials_only in (True, False):
        for index, item in enumerate(items):
            text = item.label.lower()
            candidates = [word[0] for word in text.split()] if initials_only else text
            free = (letter for letter in candidates if letter.isalpha() and letter not in letters)
            letters[index] = letters[index] or next(free, "")
    return letters


def _paint_items(canvas: Canvas, menu: MenuList, current: int | None, indent: int) -> None:
    font = style.font()
    for index, (item, row, letter) in enumerate(zip(menu.items, menu.rows, access_letters(menu.items), strict=True)):
        if item is SEPARATOR:
            style.sunken(canvas, row.inset(2, 3))
            continue
        pen = WHITE if index == current else BLACK if item.enabled else DARK_GREY
        if index == current:
            canvas.fill(row, BLUE)
        x, y, text = row.x + indent, row.y + 2, item.label.lower()
        canvas.text(font, item.label, Point(x, y), pen)
        canvas.text(font, item.shortcut, Point(row.right - 6 - font.width(item.shortcut), y), pen)
        if letter:
            before = f" {text}".find(f" {letter}") if f" {letter}" in f" {text}" else text.find(letter)
            canvas.fill(Box(x + font.width(text[:before]), y + 13, font.width(letter) - 1, 1), pen)
        if item.checked:
            canvas.stamp_centred(symbol("tick", pen), row._replace(width=indent))
        if item.items and menu.box is not BAR:
            canvas.stamp_centred(symbol("right", pen), Box(row.right - 16, row.y, 16, row.height))
