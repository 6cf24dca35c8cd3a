"""The menu bar of the DOS interface, which is always in sight, and its pull-down lists.

Each title and item has an *access letter*, which is underlined. Alt with a title's letter opens that menu, and an
item's letter chooses that item. A *pen* is an index into the palette.
"""

from collections.abc import Callable, Iterable, Sequence

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import symbol
from retro_minefield.looks.dos.style import BLACK, BLUE, DARK_GREY, WHITE
from retro_minefield.screen.canvas import Canvas, PaintCache
from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, Event, KeyDown, PointerMoved, Typed, WindowEvent
from retro_minefield.screen.geometry import Box, Point, Size, margins
from retro_minefield.screen.menus import SEPARATOR, MenuBar, MenuItem, MenuList, stacked
from retro_minefield.screen.widgets.base import Callback, nothing

BAR = Box(0, 26, style.SCREEN.width, 22)
"""Where the menu bar lies on the screen."""

_FIRST_TITLE_X = 4
_TITLE_PADDING = 10
"""The space on each side of a title."""
_LIST_BORDER = 3
_ITEM_HEIGHT = 20
_SEPARATOR_HEIGHT = 8
_ITEM_INDENT = 20
"""The space to the left of an item's label, where its checkmark goes."""
_ITEM_RIGHT_PADDING = 8
_SHORTCUT_RIGHT_PADDING = 6
_SUBMENU_ARROW_WIDTH = 16
_UNDERLINE_Y = 13
"""How far below the top of the text an access letter is underlined."""


class PullDownMenus(MenuBar):
    """Opens, steers, closes and paints the menus.

    The inherited `path` says what is highlighted: the index of a title, then the index of an item in its list, and
    then the index of an item in a submenu. The path is empty while the menus are closed.
    """

    def __init__(self, layout: Sequence[MenuItem]) -> None:
        super().__init__(layout)
        self.autodrop = False
        """True if merely pointing at a title opens its menu."""
        self._opened_by_pointing = False
        self._bar_cache = PaintCache()

    @property
    def is_open(self) -> bool:
        return bool(self.path)

    def close(self) -> None:
        self.path = []

    def handle(self, event: Event, current_menus: Callable[[], Sequence[MenuItem]]) -> Callback | None:
        """Respond to an event, and return the command for the caller to run, or None if the event is not for the menus.

        If the menus used the event but the player chose no item, the command is `nothing`, which does nothing.
        `current_menus` returns the items with their present commands and checkmarks.
        """
        if self.is_open:
            return self._handle_while_open(event)
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp) and not BAR.holds(event.point):
            return None
        self.titles = current_menus()
        self._open_if_asked(event)
        return nothing if self.is_open else None

    def _handle_while_open(self, event: Event) -> Callback:
        match event:
            case PointerMoved(point) | ButtonDown(_, point) if self.covers(point):
                self.hover(point)
            case PointerMoved() if self._opened_by_pointing:
                self.close()
            case PointerMoved(point) if not BAR.holds(point):
                self.hover(point)  # The list stays open, with no item highlighted.
            case ButtonUp(_, point) if self.covers(point) and self.command:
                return self._choose_highlighted()
            case ButtonDown() | WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self.close()
            case KeyDown(alt=True):
                self._open_if_asked(event)
            case KeyDown("escape"):
                self._close_submenu_or_all()
            case KeyDown("return" | "space" | "insert"):
                return self._choose_highlighted()
            case KeyDown(key) if key in ARROWS:
                self.steer(key)
            case Typed() if event.shortcut:
                return self._choose_by_letter(event.shortcut)
        return nothing

    def _open_if_asked(self, event: Event) -> None:
        """Open a menu if the event is a press on its title, the pointer's arrival with `autodrop`, or its key."""
        self._opened_by_pointing = isinstance(event, PointerMoved)
        match event:
            case ButtonDown(_, point) if self.covers(point):
                self.hover(point)
            case PointerMoved(point) if self.autodrop and self.covers(point):
                self.hover(point)
            case KeyDown("f10"):
                self._open_at_first_item(0)
            case KeyDown(key, alt=True):
                letters = access_letters(self.titles)
                if key in letters:
                    self._open_at_first_item(letters.index(key))

    def _open_at_first_item(self, title_index: int) -> None:
        self.path = [title_index]
        self.steer("down")

    def _close_submenu_or_all(self) -> None:
        is_in_submenu = len(self.path) > 2
        if is_in_submenu:
            self.path = self.path[:2]
        else:
            self.close()

    def _choose_by_letter(self, letter: str) -> Callback:
        """Choose the enabled item with this access letter, if the list that has the highlight has such an item."""
        depth = max(1, len(self.path) - 1)  # Depth 0 is the bar, whose letters need Alt.
        items = self.lists()[depth].items
        for index, item_letter in enumerate(access_letters(items)):
            if item_letter == letter and items[index].enabled:
                self.path = [*self.path[:depth], index]
                return self._choose_highlighted()
        return nothing

    def _choose_highlighted(self) -> Callback:
        """Close the menus and return the highlighted item's command, or else move into the list that the item opens."""
        command = self.command
        if command:
            self.close()
            return command
        is_on_title = len(self.path) <= 1
        self.steer("down" if is_on_title else "right")
        return nothing

    def lay_out_bar(self) -> MenuList:
        """Return the row of titles."""
        title_boxes = []
        x = BAR.x + _FIRST_TITLE_X
        for title in self.titles:
            width = style.font().width(title.label) + 2 * _TITLE_PADDING
            title_boxes.append(Box(x, BAR.y + 1, width, BAR.height - 3))
            x += width
        return MenuList(self.titles, BAR, title_boxes)

    def lay_out_list(self, items: Sequence[MenuItem], parent: Box, *, submenu: bool) -> MenuList:
        """Return the list under the title at `parent`, or the submenu to the right of the item at `parent`."""
        if submenu:
            return lay_out_list_at(items, Point(parent.right, parent.y - _LIST_BORDER))
        return lay_out_list_at(items, Point(parent.x, parent.bottom))

    def paint_bar(self, canvas: Canvas) -> None:
        """Paint the bar, from a cache for as long as the same title is highlighted."""
        self._bar_cache.paint(canvas, BAR, self._highlighted_index(depth=0), self._paint_bar_afresh)

    def _paint_bar_afresh(self, canvas: Canvas) -> None:
        style.paint_raised(canvas, BAR._replace(height=BAR.height - 1))
        canvas.fill(Box(BAR.x, BAR.bottom - 1, BAR.width, 1), BLACK)
        _paint_items(canvas, self.lay_out_bar(), self._highlighted_index(depth=0), indent=_TITLE_PADDING)

    def paint_lists(self, canvas: Canvas) -> None:
        """Paint the open list and submenu, if there are any."""
        _bar, *open_lists = self.lists()
        for depth, menu in enumerate(open_lists, start=1):
            paint_list(canvas, menu, self._highlighted_index(depth))

    def _highlighted_index(self, depth: int) -> int | None:
        return self.path[depth] if depth < len(self.path) else None


def lay_out_list_at(items: Sequence[MenuItem], corner: Point) -> MenuList:
    """Lay out a pull-down list with its upper left corner at `corner`."""
    widest_text = max(style.font().width(f"{item.label}  {item.shortcut}") for item in items)
    row_width = _ITEM_INDENT + widest_text + _ITEM_RIGHT_PADDING
    row_heights = [_SEPARATOR_HEIGHT if item is SEPARATOR else _ITEM_HEIGHT for item in items]
    border = margins(_LIST_BORDER, _LIST_BORDER)
    box = Box(*corner, *border.around(Size(row_width, sum(row_heights))))
    rows = stacked(box.within(border).origin, row_width, row_heights)
    return MenuList(items, box, rows)


def paint_list(canvas: Canvas, menu: MenuList, current: int | None) -> None:
    """Paint a pull-down list, and highlight the item whose index is `current`."""
    style.paint_floating(canvas, menu.box)
    _paint_items(canvas, menu, current, _ITEM_INDENT)


def access_letters(items: Sequence[MenuItem]) -> list[str]:
    """Return a different access letter for each item, or "" for an item that has no free letter.

    An item that names its own letter keeps it. The other items first take the initial of one of their words, and only
    then do the remaining items take any letter of their labels.

    >>> access_letters([MenuItem("New Game"), MenuItem("Next"), MenuItem("Hazards", letter="z"), MenuItem("No Luck")])
    ['n', 'e', 'z', 'l']
    """
    letters = [item.letter for item in items]
    for index, item in enumerate(items):
        if not letters[index]:
            initials = [word[0] for word in item.label.lower().split()]
            letters[index] = _first_free_letter(initials, taken=letters)
    for index, item in enumerate(items):
        if not letters[index]:
            letters[index] = _first_free_letter(item.label.lower(), taken=letters)
    return letters


def _first_free_letter(candidates: Iterable[str], taken: Sequence[str]) -> str:
    for letter in candidates:
        if letter.isalpha() and letter not in taken:
            return letter
    return ""


def _paint_items(canvas: Canvas, menu: MenuList, highlighted: int | None, indent: int) -> None:
    """Paint the titles of the bar, or the items of a list, each with its label `indent` pixels into its row."""
    letters = access_letters(menu.items)
    is_bar = menu.box is BAR
    for index, (item, row) in enumerate(zip(menu.items, menu.rows, strict=True)):
        if item is SEPARATOR:
            style.paint_sunken(canvas, row.inset(2, 3))
            continue
        if index == highlighted:
            canvas.fill(row, BLUE)
            pen = WHITE
        elif item.enabled:
            pen = BLACK
        else:
            pen = DARK_GREY

        text_y = row.y + 2
        _paint_label(canvas, item.label, letters[index], Point(row.x + indent, text_y), pen)
        shortcut_x = row.right - _SHORTCUT_RIGHT_PADDING - style.font().width(item.shortcut)
        canvas.text(style.font(), item.shortcut, Point(shortcut_x, text_y), pen)
        if item.checked:
            canvas.stamp_centred(symbol("tick", pen), row._replace(width=indent))
        if item.items and not is_bar:
            arrow_box = row._replace(x=row.right - _SUBMENU_ARROW_WIDTH, width=_SUBMENU_ARROW_WIDTH)
            canvas.stamp_centred(symbol("right", pen), arrow_box)


def _paint_label(canvas: Canvas, label: str, access_letter: str, corner: Point, pen: int) -> None:
    """Paint a label and underline its access letter, at the start of a word if a word starts with that letter."""
    font = style.font()
    canvas.text(font, label, corner, pen)
    if not access_letter:
        return
    text = label.lower()
    # The added space makes the first word like the others, and shifts a match from the space onto the letter.
    position = f" {text}".find(f" {access_letter}")
    if position == -1:
        position = text.find(access_letter)
    left = corner.x + font.width(text[:position])
    canvas.fill(Box(left, corner.y + _UNDERLINE_Y, font.width(access_letter) - 1, 1), pen)
