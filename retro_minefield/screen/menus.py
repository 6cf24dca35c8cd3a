"""How a menu bar behaves. A game's look says where its parts lie, and paints them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from retro_minefield.screen.events import ARROWS, KeyDown
from retro_minefield.screen.geometry import Box, Point
from retro_minefield.screen.widgets.base import Callback


class MenuItem(NamedTuple):
    """A menu's title, an item that opens a submenu, or an item with a command."""

    label: str
    shortcut: str = ""
    command: Callback | None = None
    checked: bool | None = None
    """None for an item that never has a checkmark."""
    enabled: bool = True
    items: Sequence["MenuItem"] = ()
    letter: str = ""
    """The letter that picks it in an open menu, if not the obvious one."""


SEPARATOR = MenuItem("", enabled=False)


class MenuCommand(NamedTuple):
    """A command as it stands at the moment."""

    command: Callback
    enabled: bool = True
    checked: bool | None = None


MenuCommands = Mapping[str, MenuCommand]
"""By the labels of their items."""


def with_offers(layout: Sequence[MenuItem], offers: MenuCommands) -> list[MenuItem]:
    """A layout says only which items there are. This gives each its command and its state."""

    def filled(item: MenuItem) -> MenuItem:
        if item.items:
            return item._replace(items=with_offers(item.items, offers))
        command, enabled, checked = offers[item.label]
        return item._replace(command=command, enabled=enabled, checked=item.checked if checked is None else checked)

    return [item if item is SEPARATOR else filled(item) for item in layout]


class MenuList(NamedTuple):
    items: Sequence[MenuItem]
    box: Box
    rows: Sequence[Box]


def shortcut_command(items: Sequence[MenuItem], key: str) -> Callback | None:
    for item in items:
        if key and item.enabled and item.shortcut.lower() == key.lower():
            return item.command
        if command := shortcut_command(item.items, key):
            return command
    return None


def named_key(event: KeyDown) -> str:
    """As the shortcut of an item gives it."""
    return "shift+" * (event.shift and event.key in ("f4", "f6", "f12")) + event.key


def stacked(corner: Point, width: int, heights: Sequence[int]) -> list[Box]:
    tops = accumulate(heights, initial=corner.y)
    return [Box(corner.x, top, width, height) for top, height in zip(tops, heights, strict=False)]


class MenuBar(ABC):
    """`path` is the index chosen in the bar, then in its list, then in a submenu."""

    def __init__(self, titles: Sequence[MenuItem]) -> None:
        self.titles = titles
        self.path: list[int] = []

    @abstractmethod
    def lay_out_bar(self) -> MenuList: ...

    @abstractmethod
    def lay_out_list(self, items: Sequence[MenuItem], parent: Box, *, submenu: bool) -> MenuList: ...

    def lists(self) -> list[MenuList]:
        """The bar, and then every list that is open."""
        lists = [self.lay_out_bar()]
        for depth, index in enumerate(self.path):
            if items := lists[depth].items[index].items:
                lists.append(self.lay_out_list(items, lists[depth].rows[index], submenu=depth > 0))
        return lists

    @property
    def current(self) -> MenuItem | None:
        item, items = None, self.titles
        for index in self.path:
            item = items[index]
            items = item.items
        return item

    @property
    def command(self) -> Callback | None:
        return self.current.command if self.current else None

    def covers(self, point: Point) -> bool:
        bar, *lists = self.lists()
        return any(box.holds(point) for box in (*bar.rows, *(menu.box for menu in lists)))

    def hover(self, point: Point) -> None:
        """Lists stay open when the pointer strays from them, but then nothing in them is chosen."""
        lists = self.lists()
        for depth, (items, box, rows) in reversed(list(enumerate(lists))):
            if box.holds(point):
                hit = [index for index, row in enumerate(rows) if row.holds(point) and items[index].enabled]
                self.path = self.path[:depth] + hit
                return
        self.path = self.path[: len(lists) - 1]

    def steer(self, key: str) -> None:
        """Move by an arrow key."""
        across, down = ARROWS[key]
        if not self.path:
            self.path = [0]
        elif down:
            self._step(max(1, len(self.path) - 1), down)
        elif across > 0 and len(self.path) > 1 and self.current and self.current.items:
            self._step(len(self.path), 1)
        elif across < 0 and len(self.path) > 2:
            self.path.pop()
        else:
            self._step(0, across)
            self._step(1, 1)

    def _step(self, depth: int, step: int) -> None:
        items = self.lists()[depth].items
        if enabled := [index for index, item in enumerate(items) if item.enabled]:
            here = enabled.index(self.path[depth]) if depth < len(self.path) else min(0, -step)
            self.path = [*self.path[:depth], enabled[(here + step) % len(enabled)]]
