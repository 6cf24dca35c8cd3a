"""The look of release 1.3 of Workbench, the Amiga's desktop: blue and flat, with white bars and striped titles.

A *pen* is a palette index, a *gadget* is a widget, a *scroller* is a scroll bar, and a *requester* is a dialog. The
numbers are in pixels, and the frames follow the measurements of that release.
"""

from retro_minefield.looks.amiga.look import (
    ACCENT,
    BACKGROUND,
    COMPLEMENT,
    Chrome,
    Look,
    ScrollerBoxes,
    Scrollers,
    TitleGadget,
    colours,
)
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.sprite import sprite
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Column, Padded

# The two pens besides BACKGROUND, which is blue, and ACCENT, which is orange.
_WHITE = 1
_BLACK = 2

_SIDE_BORDER = 2
_BOTTOM_BORDER = 1
_INNER_GAP = Size(2, 1)
"""The blue space between a window's white border and its content, and around a scroller's knob."""
_VERTICAL_SCROLLER_WIDTH = 16
_HORIZONTAL_SCROLLER_HEIGHT = 9
_HORIZONTAL_ARROW_WIDTH = 15
_VERTICAL_ARROW_HEIGHT = 7
_CLOSE_GADGET_X = 4
_CLOSE_GADGET_SIZE = Size(24, 10)
_DEPTH_GADGET_SIZE = Size(25, 10)
_STRIPE_TOPS = (2, 6)
_STRIPE_HEIGHT = 2
_STRIPE_GAP = 3
"""The space at each end of the stripes in a title bar."""


class Workbench13(Look):
    """Measures and paints the screen bar, window frames and system requesters as Workbench 1.3 does.

    Frames have no bevels, and a pressed gadget is shown by inverting its pens.
    """

    sheet = "amiga/workbench13"
    # Blue, white, black and orange; then the pointer's red, black and cream.
    palette = colours(0x05A, 0xFFF, 0x002, 0xF80, 0xD22, 0x000, 0xFCA)
    further_colours = colours(0x59F, 0x5F3, 0xF44, 0xF8C)
    light = _WHITE
    dark = _BLACK
    heading = ACCENT
    hot_spot = Point(2, 1)
    screen_gadget_width = 53
    window_gadget_width = 53
    zoom_gadget_width = 0
    sizing_gadget_size = Size(_VERTICAL_SCROLLER_WIDTH, _HORIZONTAL_SCROLLER_HEIGHT)
    menu_text_indent = 0
    requester_text = BACKGROUND
    icon_frame = Margins(0, 0, 0, 0)

    def paint_screen_bar(self, canvas: Canvas, title: str) -> None:
        self._paint_empty_bar(canvas, canvas.box)
        canvas.text(self.font, title, Point(5, 1), BACKGROUND)

    def borders(self, scrollers: Scrollers) -> Margins:
        right = _VERTICAL_SCROLLER_WIDTH if scrollers.vertical else _SIDE_BORDER
        bottom = _HORIZONTAL_SCROLLER_HEIGHT if scrollers.horizontal else _BOTTOM_BORDER
        return Margins(
            left=_SIDE_BORDER + _INNER_GAP.width,
            top=self.bar_height,
            right=right + _INNER_GAP.width,
            bottom=bottom + _INNER_GAP.height,
        )

    def paint_frame(self, canvas: Canvas, chrome: Chrome) -> None:
        window = chrome.box
        content = window.within(self.borders(chrome.scrollers))
        canvas.fill(window, _WHITE)
        canvas.fill(_with_inner_gap(content), BACKGROUND)
        self._paint_empty_bar(canvas, window)
        self._paint_title(canvas, chrome)
        if chrome.closable:
            canvas.stamp(sprite(self.art_rows("close")), Point(window.x + _CLOSE_GADGET_X, window.y))
        if chrome.sizable:
            canvas.stamp(sprite(self.art_rows("size")), self.sizing_gadget_box(window).origin)

    def _paint_empty_bar(self, canvas: Canvas, owner: Box) -> None:
        """Paint a white bar, with the back and front gadgets, along the top of a window or of the screen."""
        canvas.fill(owner._replace(height=self.bar_height - 1), _WHITE)
        gadgets = sprite(self.art_rows("back and front"))
        canvas.stamp(gadgets, Point(owner.right - self.window_gadget_width, owner.y))

    def _paint_title(self, canvas: Canvas, chrome: Chrome) -> None:
        """Paint a window's title and the two stripes after it, all dimmed with dots if the window is inactive."""
        window = chrome.box
        left = window.x + self.title_indent(chrome.closable)
        right = window.right - self.window_gadget_width - _STRIPE_GAP
        canvas.text(self.font, chrome.title, Point(left, window.y + 1), BACKGROUND)
        stripe_left = left + self.font.width(chrome.title) + _STRIPE_GAP
        for stripe_top in _STRIPE_TOPS:
            canvas.fill(Box(stripe_left, window.y + stripe_top, right - stripe_left, _STRIPE_HEIGHT), BACKGROUND)
        if not chrome.active:
            title_and_stripes = Box(left, window.y, right - left, self.bar_height - 1)
            canvas.pattern(title_and_stripes, _WHITE, self.ghost, origin=window.origin)

    def gadget_boxes(self, window: Box) -> dict[TitleGadget, Box]:
        back = Box(window.right - self.window_gadget_width, window.y, *_DEPTH_GADGET_SIZE)
        return {
            TitleGadget.CLOSE: Box(window.x + _CLOSE_GADGET_X, window.y, *_CLOSE_GADGET_SIZE),
            TitleGadget.BACK: back,
            TitleGadget.FRONT: back.moved(back.width, 0),
        }

    def paint_pressed(self, canvas: Canvas, gadget: Box) -> None:
        canvas.remap(gadget, COMPLEMENT)

    def scroller_boxes(self, chrome: Chrome, *, vertical: bool) -> ScrollerBoxes:
        """Return the parts of a scroller, which has an arrow at each end of its track."""
        if vertical:
            return self._vertical_scroller_boxes(chrome)
        return self._horizontal_scroller_boxes(chrome)

    def _vertical_scroller_boxes(self, chrome: Chrome) -> ScrollerBoxes:
        window = chrome.box
        left = window.right - _VERTICAL_SCROLLER_WIDTH
        bottom_border = _HORIZONTAL_SCROLLER_HEIGHT if chrome.scrollers.horizontal else _BOTTOM_BORDER
        up_arrow = Box(left, window.y + self.bar_height - 1, _VERTICAL_SCROLLER_WIDTH, _VERTICAL_ARROW_HEIGHT)
        down_arrow = up_arrow._replace(y=window.bottom - bottom_border - _VERTICAL_ARROW_HEIGHT)
        between_arrows = up_arrow._replace(y=up_arrow.bottom, height=down_arrow.y - up_arrow.bottom)
        return ScrollerBoxes(less=up_arrow, track=between_arrows.inset(4, 1), more=down_arrow)

    def _horizontal_scroller_boxes(self, chrome: Chrome) -> ScrollerBoxes:
        window = chrome.box
        top = window.bottom - _HORIZONTAL_SCROLLER_HEIGHT
        corner_width = _VERTICAL_SCROLLER_WIDTH if chrome.scrollers.vertical else 0
        left_arrow = Box(window.x, top, _HORIZONTAL_ARROW_WIDTH, _HORIZONTAL_SCROLLER_HEIGHT)
        right_arrow = left_arrow._replace(x=window.right - corner_width - _HORIZONTAL_ARROW_WIDTH)
        between_arrows = left_arrow._replace(x=left_arrow.right, width=right_arrow.x - left_arrow.right)
        return ScrollerBoxes(less=left_arrow, track=between_arrows.inset(2, 2), more=right_arrow)

    def paint_scroller(self, canvas: Canvas, chrome: Chrome, knob: Box, *, vertical: bool) -> None:
        boxes = self.scroller_boxes(chrome, vertical=vertical)
        canvas.fill(_with_inner_gap(boxes.track), BACKGROUND)
        canvas.fill(knob, _WHITE)
        arrow = self.art_rows("up" if vertical else "left")
        opposite_arrow = [row[::-1] for row in reversed(arrow)]  # The same picture, turned by 180 degrees.
        canvas.stamp(sprite(arrow), boxes.less.origin)
        canvas.stamp(sprite(opposite_arrow), boxes.more.origin)

    def requester_body(self, text: Widget, buttons: Widget) -> Widget:
        """Return the text above the buttons, on plain white."""

        def paint_white(canvas: Canvas, box: Box) -> None:
            canvas.fill(box, _WHITE)

        indented_text = Padded(text, Margins(left=12, top=0, right=12, bottom=0))
        column = Column(indented_text, buttons, gap=8)
        return Padded(column, Margins(left=6, top=7, right=6, bottom=3), paint_white)

    def requester_button_size(self, label: str) -> Size:
        return Size(self.font.width(label) + 24, self.font.height + 10)

    def paint_requester_button(self, canvas: Canvas, box: Box, label: str, *, pressed: bool) -> None:
        """Paint the label inside two outlines, the outer orange and the inner blue."""
        canvas.outline(box, ACCENT, side=2)
        canvas.outline(box.inset(4, 2), BACKGROUND, side=2)
        canvas.text_centred(self.font, label, box, BACKGROUND)
        if pressed:
            canvas.remap(box, COMPLEMENT)


def _with_inner_gap(box: Box) -> Box:
    """Return the box grown on every side by the blue gap that surrounds it."""
    return box.inset(-_INNER_GAP.width, -_INNER_GAP.height)
