"""Workbench 2.0: grey, bevelled, with a black screen bar."""

from retro_minefield.amiga.look import ACCENT, BACKGROUND, TEXT, Chrome, Gadget, Look, ScrollerBoxes, Scrollers, colours
from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.sprite import Sprite, sprite
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Column, Padded

_BLACK, _WHITE = 1, 2
_SCROLLER = Size(18, 10)
_ARROW = Size(16, 11)
_STRETCHY_ROWS = (5, 9, 1)


class Workbench2(Look):
    sheet = "amiga/workbench2"
    palette = colours(0xAAA, 0x000, 0xFFF, 0x68B, 0xE44, 0x000, 0xEEC)
    light, dark, heading = _WHITE, _BLACK, _WHITE
    hot_spot = Point(0, 0)
    screen_gadget_width, window_gadget_width = 23, 24
    menu_text_indent = 2
    requester_text = TEXT
    icon_frame = Margins(4, 3, 4, 3)

    def paint_screen_bar(self, canvas: Canvas, title: str) -> None:
        canvas.fill(Box(0, 0, canvas.box.width, self.bar_height), _BLACK)
        canvas.text(self.font, title, Point(5, 1), BACKGROUND)
        canvas.stamp(self._bar_gadget("screen depth", True), Point(canvas.box.width - self.screen_gadget_width, 0))

    def borders(self, scrollers: Scrollers) -> Margins:
        right = _SCROLLER.width if scrollers.vertical else 4
        return Margins(4, self.bar_height, right, _SCROLLER.height if scrollers.horizontal else 2)

    def paint_frame(self, canvas: Canvas, chrome: Chrome) -> None:
        box, inside = chrome.box, chrome.box.within(self.borders(chrome.scrollers))
        canvas.fill(box, ACCENT if chrome.active else BACKGROUND)
        canvas.fill(inside, BACKGROUND)
        self.raise_box(canvas, box, side=1)
        self.recess_box(canvas, inside.inset(-1, -1), side=1)
        canvas.text(self.font, chrome.title, Point(box.x + self.title_indent(chrome.closable), box.y + 1), TEXT)
        if chrome.closable:
            canvas.stamp(self._bar_gadget("close", chrome.active), box.origin)
        canvas.stamp(self._bar_gadget("depth", chrome.active), Point(box.right - self.window_gadget_width, box.y))

    def gadget_boxes(self, window: Box) -> dict[Gadget, Box]:
        return {
            Gadget.CLOSE: Box(window.x, window.y, 19, self.bar_height),
            Gadget.DEPTH: Box(window.right - 23, window.y, 23, self.bar_height),
        }

    def paint_pressed(self, canvas: Canvas, gadget: Box) -> None:
        self.recess_box(canvas, gadget, side=1)

    def scroller_boxes(self, chrome: Chrome, *, vertical: bool) -> ScrollerBoxes:
        box = chrome.box
        if vertical:
            end = box.bottom - _SCROLLER.height * chrome.scrollers.horizontal
            more = Box(box.right - _SCROLLER.width, end - _ARROW.height, _SCROLLER.width, _ARROW.height)
            less, top = more.moved(0, -_ARROW.height), box.y + self.bar_height + 1
            return ScrollerBoxes(less, Box(more.x + 4, top, 10, less.y - 1 - top), more)
        end = box.right - _SCROLLER.width * chrome.scrollers.vertical
        more = Box(end - _ARROW.width, box.bottom - _SCROLLER.height, _ARROW.width, _SCROLLER.height)
        less = more.moved(-_ARROW.width, 0)
        return ScrollerBoxes(less, Box(box.x + 3, more.y + 2, less.x - box.x - 5, 6), more)

    def paint_scroller(self, canvas: Canvas, chrome: Chrome, knob: Box, *, vertical: bool) -> None:
        less, track, more = self.scroller_boxes(chrome, vertical=vertical)
        ends = (1, 2) if vertical else (2, 1)
        canvas.fill(track, _BLACK)
        canvas.fill(knob.inset(*ends), _WHITE if chrome.active else BACKGROUND)
        for name, box in zip(("up", "down") if vertical else ("left", "right"), (less, more), strict=True):
            canvas.stamp(_in_border(self.part(name), chrome.active), box.origin)

    def requester_body(self, text: Widget, buttons: Widget) -> Widget:
        def checkerboard(canvas: Canvas, box: Box) -> None:
            window = Point(box.x - 4, box.y - self.bar_height)
            canvas.pattern(box, _WHITE, CHECKERBOARD, window)

        def panel(canvas: Canvas, box: Box) -> None:
            canvas.fill(box, BACKGROUND)
            self.recess_box(canvas, box, side=1)

        column = Column(Padded(text, Margins(25, 8, 25, 8), panel), buttons, gap=1)
        return Padded(column, Margins(4, 2, 4, 2), checkerboard)

    def requester_button_size(self, label: str) -> Size:
        return Size(self.font.width(label) + 24, self.font.height + 6)

    def paint_requester_button(self, canvas: Canvas, box: Box, label: str, *, pressed: bool) -> None:
        canvas.fill(box, ACCENT if pressed else BACKGROUND)
        (self.recess_box if pressed else self.raise_box)(canvas, box, side=1)
        canvas.text_centred(self.font, label, box, TEXT)

    def _bar_gadget(self, name: str, active: bool) -> Sprite:
        rows = self.part(name)
        extra = [_STRETCHY_ROWS[n % len(_STRETCHY_ROWS)] for n in range(self.bar_height - len(rows))]
        return _in_border([rows[y] for y in sorted([*range(len(rows)), *extra])], active)


def _in_border(rows: list[str], active: bool) -> Sprite:
    return sprite(rows, {"W": _WHITE} if active else {"W": BACKGROUND, "3": BACKGROUND})
