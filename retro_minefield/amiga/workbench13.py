"""Workbench 1.3: blue and flat, with white bars and striped titles."""

from retro_minefield.amiga.look import (
    ACCENT,
    BACKGROUND,
    COMPLEMENT,
    GHOST,
    Chrome,
    Gadget,
    Look,
    ScrollerBoxes,
    Scrollers,
    colours,
)
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.sprite import sprite
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Column, Padded

_WHITE, _BLACK = 1, 2
_SCROLLER = Size(16, 9)
_ARROW = Size(15, 7)


class Workbench13(Look):
    sheet = "amiga/workbench13"
    palette = colours(0x05A, 0xFFF, 0x002, 0xF80, 0xD22, 0x000, 0xFCA)
    light, dark, heading = _WHITE, _BLACK, ACCENT
    hot_spot = Point(2, 1)
    screen_gadget_width = window_gadget_width = 53
    menu_text_indent = 0
    requester_text = BACKGROUND
    icon_frame = Margins(0, 0, 0, 0)

    def paint_screen_bar(self, canvas: Canvas, title: str) -> None:
        self._paint_bar(canvas, canvas.box)
        canvas.text(self.font, title, Point(5, 1), BACKGROUND)

    def borders(self, scrollers: Scrollers) -> Margins:
        right = _SCROLLER.width if scrollers.vertical else 2
        return Margins(4, self.bar_height, right + 2, 1 + (_SCROLLER.height if scrollers.horizontal else 1))

    def paint_frame(self, canvas: Canvas, chrome: Chrome) -> None:
        box = chrome.box
        canvas.fill(box, _WHITE)
        canvas.fill(box.within(self.borders(chrome.scrollers)).inset(-2, -1), BACKGROUND)
        self._paint_bar(canvas, box)
        left = box.x + self.title_indent(chrome.closable)
        right = box.right - self.window_gadget_width - 3
        canvas.text(self.font, chrome.title, Point(left, box.y + 1), BACKGROUND)
        stripes = left + self.font.width(chrome.title) + 3
        for row in (2, 6):
            canvas.fill(Box(stripes, box.y + row, right - stripes, 2), BACKGROUND)
        if not chrome.active:
            canvas.pattern(Box(left, box.y, right - left, self.bar_height - 1), _WHITE, GHOST, box.origin)
        if chrome.closable:
            canvas.stamp(sprite(self.part("close")), Point(box.x + 4, box.y))

    def gadget_boxes(self, window: Box) -> dict[Gadget, Box]:
        return {
            Gadget.CLOSE: Box(window.x + 4, window.y, 24, 10),
            Gadget.BACK: Box(window.right - 53, window.y, 25, 10),
            Gadget.FRONT: Box(window.right - 28, window.y, 25, 10),
        }

    def paint_pressed(self, canvas: Canvas, gadget: Box) -> None:
        canvas.remap(gadget, COMPLEMENT)

    def scroller_boxes(self, chrome: Chrome, *, vertical: bool) -> ScrollerBoxes:
        box = chrome.box
        if vertical:
            less = Box(box.right - _SCROLLER.width, box.y + self.bar_height - 1, _SCROLLER.width, _ARROW.height)
            end = box.bottom - (_SCROLLER.height if chrome.scrollers.horizontal else 1)
            more = less._replace(y=end - _ARROW.height)
            return ScrollerBoxes(less, Box(less.x + 4, less.bottom + 1, 8, more.y - less.bottom - 2), more)
        less = Box(box.x, box.bottom - _SCROLLER.height, _ARROW.width, _SCROLLER.height)
        more = less._replace(x=box.right - _SCROLLER.width * chrome.scrollers.vertical - _ARROW.width)
        return ScrollerBoxes(less, Box(less.right + 2, less.y + 2, more.x - less.right - 4, 5), more)

    def paint_scroller(self, canvas: Canvas, chrome: Chrome, knob: Box, *, vertical: bool) -> None:
        less, track, more = self.scroller_boxes(chrome, vertical=vertical)
        canvas.fill(track.inset(-2, -1), BACKGROUND)
        canvas.fill(knob, _WHITE)
        arrow = self.part("up" if vertical else "left")
        canvas.stamp(sprite(arrow), less.origin)
        canvas.stamp(sprite([row[::-1] for row in reversed(arrow)]), more.origin)

    def requester_body(self, text: Widget, buttons: Widget) -> Widget:
        column = Column(Padded(text, Margins(12, 0, 12, 0)), buttons, gap=8)
        return Padded(column, Margins(6, 7, 6, 3), lambda canvas, box: canvas.fill(box, _WHITE))

    def requester_button_size(self, label: str) -> Size:
        return Size(self.font.width(label) + 24, self.font.height + 10)

    def paint_requester_button(self, canvas: Canvas, box: Box, label: str, *, pressed: bool) -> None:
        canvas.outline(box, ACCENT, side=2)
        canvas.outline(box.inset(4, 2), BACKGROUND, side=2)
        canvas.text_centred(self.font, label, box, BACKGROUND)
        if pressed:
            canvas.remap(box, COMPLEMENT)

    def _paint_bar(self, canvas: Canvas, owner: Box) -> None:
        canvas.fill(owner._replace(height=self.bar_height - 1), _WHITE)
        canvas.stamp(sprite(self.part("back and front")), Point(owner.right - self.window_gadget_width, owner.y))
