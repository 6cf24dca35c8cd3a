"""Menus: what they hold, how a key finds its item, and how a menu bar behaves.

Every command has an id, which is usually a member of an enum. A menu *layout* gives each item its label, its shortcut
and the id of its command. The program supplies the commands by those ids, so a label can be reworded freely. Each
toolkit subclasses `MenuBar` to say where the parts lie, and paints them.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from retro_minefield.screen.events import ARROWS, KeyDown
from retro_minefield.screen.geometry import Box, Point
from retro_minefield.screen.widgets.base import Callback

CommandId = Hashable


class MenuCommand(NamedTuple):
    """A command as it stands at this moment: what it does, and how its menu item looks."""

    run: Callback
    enabled: bool = True
    checked: bool | None = None


MenuCommands = Mapping[CommandId, MenuCommand]


class MenuItem(NamedTuple):
    """A title in the bar, an item that opens a submenu, or an item that runs a command.

    A layout leaves `run` empty. `with_commands` fills that in, together with `enabled` and `checked`.
    """

    label: str
    command_id: CommandId = None
    shortcut: str = ""
    """The key as the menu shows it, such as `N`, `F4` or `Shift+F6`."""
    items: Sequence["MenuItem"] = ()
    letter: str = ""
    """The letter that picks the item in an open menu, if that is not the first free letter of its label."""
    run: Callback | None = None
    enabled: bool = True
    checked: bool | None = None
    """Whether the checkmark is drawn. None means that the item leaves no room for one."""


SEPARATOR = MenuItem("", enabled=False)


def with_commands(layout: Sequence[MenuItem], commands: MenuCommands) -> list[MenuItem]:
    """Return the layout with each item's command, and that command's present state, filled in."""

    def filled(item: MenuItem) -> MenuItem:
        if item is SEPARATOR:
            return item
        if item.items:
            return item._replace(items=with_commands(item.items, commands))
        command = commands[item.command_id]
        checked = item.checked if command.checked is None else command.checked
        return item._replace(run=command.run, enabled=command.enabled, checked=checked)

    return [filled(item) for item in layout]


def all_items(items: Sequence[MenuItem]) -> Iterator[MenuItem]:
    """Yield these items and everything in their submenus."""
    for item in items:
        yield item
        yield from all_items(item.items)


def shortcut_keys(items: Sequence[MenuItem]) -> set[str]:
    """Return the shortcuts of these items and of their submenus, in lower case."""
    return {item.shortcut.lower() for item in all_items(items) if item.shortcut}


def key_name(event: KeyDown, keys_in_use: Container[str]) -> str:
    """Name a key press as shortcuts do. Shift counts only if the key has a Shift form among the keys in use.

    >>> key_name(KeyDown("f6", shift=True), {"f6", "shift+f6"})
    'shift+f6'
    >>> key_name(KeyDown("f8", shift=True), {"f8"})
    'f8'
    """
    shifted = f"shift+{event.key}"
    return shifted if event.shift and shifted in keys_in_use else event.key


def shortcut_command(items: Sequence[MenuItem], key: str | KeyDown) -> Callback | None:
    """Return the command of the enabled item that has this shortcut, if there is one."""
    name = key_name(key, shortcut_keys(items)) if isinstance(key, KeyDown) else key
    for item in all_items(items):
        if item.enabled and item.shortcut and item.shortcut.lower() == name.lower():
            return item.run
    return None


class MenuList(NamedTuple):
    """The bar, or one open list, laid out on the screen."""

    items: Sequence[MenuItem]
    box: Box
    rows: Sequence[Box]
    """The box of each item."""


def stacked(corner: Point, width: int, heights: Sequence[int]) -> list[Box]:
    """Return boxes of these heights, one below the other."""
    tops = accumulate(heights, initial=corner.y)
    return [Box(corner.x, top, width, height) for top, height in zip(tops, heights, strict=False)]


class MenuBar(ABC):
    """Keeps track of which menu is open and which item is highlighted, as the pointer and the arrow keys move."""

    def __init__(self, titles: Sequence[MenuItem]) -> None:
        self.titles = titles
        self.path: list[int] = []
        """The index of the highlighted title, then of the item in its list, then of the item in a submenu."""

    @abstractmethod
    def lay_out_bar(self) -> MenuList: ...

    @abstractmethod
    def lay_out_list(self, items: Sequence[MenuItem], parent: Box, *, submenu: bool) -> MenuList:
        """Place a list. `parent` is the box of the title or the item that opened it."""

    def lists(self) -> list[MenuList]:
        """Return the bar, and then every list that is open."""
        lists = [self.lay_out_bar()]
        for depth, index in enumerate(self.path):
            parent = lists[depth]
            if items := parent.items[index].items:
                lists.append(self.lay_out_list(items, parent.rows[index], submenu=depth > 0))
        return lists

    @property
    def current(self) -> MenuItem | None:
        """The highlighted item that is deepest in the open lists."""
        item = None
        items = self.titles
        for index in self.path:
            item = items[index]
            items = item.items
        return item

    @property
    def command(self) -> Callback | None:
        """The command of the highlighted item, unless that item only opens a list."""
        return self.current.run if self.current else None

    def covers(self, point: Point) -> bool:
        """Tell whether the point lies on a title or on an open list."""
        bar, *open_lists = self.lists()
        boxes = [*bar.rows, *(menu.box for menu in open_lists)]
        return any(box.holds(point) for box in boxes)

    def hover(self, point: Point) -> None:
        """Highlight what is under the pointer. Lists stay open when the pointer strays, with no item highlighted."""
        lists = self.lists()
        for depth in reversed(range(len(lists))):
            menu = lists[depth]
            if menu.box.holds(point):
                hit = [index for index, row in enumerate(menu.rows) if row.holds(point) and menu.items[index].enabled]
                self.path = self.path[:depth] + hit
                return
        self.path = self.path[: len(lists) - 1]

    def steer(self, key: str) -> None:
        """Move the highlight as this arrow key asks."""
        across, down = ARROWS[key]
        depth = len(self.path) - 1
        if not self.path:
            self.path = [0]
        elif down:
            self._step(max(1, depth), down)
        elif across > 0 and depth > 0 and self.current and self.current.items:
            self._step(depth + 1, 1)  # Enter the submenu.
        elif across < 0 and depth > 1:
            self.path.pop()  # Leave the submenu.
        else:
            self._move_along_bar(across)

    def _move_along_bar(self, step: int) -> None:
        """Open the next menu (+1) or the previous menu (-1), and highlight its first item.

        An item with a submenu is not highlighted, because the next Right would enter it and leave the bar.
        """
        self._step(0, step)
        self._step(1, 1)
        if self.current and self.current.items:
            self.path = self.path[:1]

    def _step(self, depth: int, step: int) -> None:
        """Highlight the next enabled item (+1) or the previous one (-1) of a list, going round at the ends."""
        enabled = [index for index, item in enumerate(self.lists()[depth].items) if item.enabled]
        if not enabled:
            return
        if depth < len(self.path):
            target = (enabled.index(self.path[depth]) + step) % len(enabled)
        else:
            target = 0 if step > 0 else -1
        self.path = [*self.path[:depth], enabled[target]]
