"""The look of release 2.0 of Workbench, the Amiga's desktop: grey and bevelled, with a black screen bar.

A *pen* is a palette index, a *gadget* is a widget, a *scroller* is a scroll bar, and a *requester* is a dialog. The
numbers are in pixels, and the frames follow the measurements of that release.
"""

from retro_minefield.looks.amiga.look import (
    ACCENT,
    BACKGROUND,
    TEXT,
    Chrome,
    Look,
    ScrollerBoxes,
    Scrollers,
    TitleGadget,
    colours,
)
from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size, margins
from retro_minefield.screen.sprite import Sprite, sprite
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Column, Padded

# The two pens besides BACKGROUND, which is grey, and ACCENT, which is blue.
_BLACK = 1
_WHITE = 2

_SIDE_BORDER = 4
_BOTTOM_BORDER = 2
_VERTICAL_SCROLLER_WIDTH = 18
_HORIZONTAL_SCROLLER_HEIGHT = 10
_VERTICAL_ARROW_SIZE = Size(_VERTICAL_SCROLLER_WIDTH, 11)
_HORIZONTAL_ARROW_SIZE = Size(16, _HORIZONTAL_SCROLLER_HEIGHT)
_CLOSE_GADGET_WIDTH = 19
_DEPTH_GADGET_WIDTH = 23
_REPEATABLE_ROWS = (5, 9, 1)
"""The rows of a title bar gadget's picture that are repeated, in turn, to fill a bar that a large font makes taller."""


class Workbench2(Look):
    """Measures and paints the screen bar, window frames and system requesters as Workbench 2.0 does.

    The active window has a blue frame, and the other windows have grey frames.
    """

    sheet = "amiga/workbench2"
    # Grey, black, white and blue; then the pointer's red, black and cream.
    palette = colours(0xAAA, 0x000, 0xFFF, 0x68B, 0xE44, 0x000, 0xEEC)
    further_colours = colours(0x02E, 0x085, 0xD00, 0x928)
    light = _WHITE
    dark = _BLACK
    heading = _WHITE
    hot_spot = Point(0, 0)
    screen_gadget_width = 23
    window_gadget_width = 24
    zoom_gadget_width = 23
    sizing_gadget_size = Size(_VERTICAL_SCROLLER_WIDTH, _HORIZONTAL_SCROLLER_HEIGHT)
    menu_text_indent = 2
    requester_text = TEXT
    icon_frame = margins(4, 3)

    def paint_screen_bar(self, canvas: Canvas, title: str) -> None:
        canvas.fill(Box(0, 0, canvas.box.width, self.bar_height), _BLACK)
        canvas.text(self.font, title, Point(5, 1), BACKGROUND)
        depth_gadget = self._bar_gadget("screen depth", active=True)
        canvas.stamp(depth_gadget, Point(canvas.box.width - self.screen_gadget_width, 0))

    def borders(self, scrollers: Scrollers) -> Margins:
        return Margins(
            left=_SIDE_BORDER,
            top=self.bar_height,
            right=_VERTICAL_SCROLLER_WIDTH if scrollers.vertical else _SIDE_BORDER,
            bottom=_HORIZONTAL_SCROLLER_HEIGHT if scrollers.horizontal else _BOTTOM_BORDER,
        )

    def paint_frame(self, canvas: Canvas, chrome: Chrome) -> None:
        window = chrome.box
        content = window.within(self.borders(chrome.scrollers))
        canvas.fill(window, ACCENT if chrome.active else BACKGROUND)
        canvas.fill(content, BACKGROUND)
        self.raise_box(canvas, window, side=1)
        self.recess_box(canvas, content.inset(-1, -1), side=1)

        title_corner = Point(window.x + self.title_indent(chrome.closable), window.y + 1)
        canvas.text(self.font, chrome.title, title_corner, TEXT)
        if chrome.closable:
            canvas.stamp(self._bar_gadget("close", active=chrome.active), window.origin)
        depth_gadget = self._bar_gadget("depth", active=chrome.active)
        canvas.stamp(depth_gadget, Point(window.right - self.window_gadget_width, window.y))
        if chrome.sizable:
            canvas.stamp(self._bar_gadget("zoom", active=chrome.active), self.zoom_gadget_box(window).origin)
            sizing_gadget = _border_sprite(self.art_rows("size"), active=chrome.active)
            canvas.stamp(sizing_gadget, self.sizing_gadget_box(window).origin)

    def _bar_gadget(self, name: str, *, active: bool) -> Sprite:
        """Return the picture of a title bar gadget, stretched to the height of the bar."""
        rows = self.art_rows(name)
        row_numbers = list(range(len(rows)))
        for extra in range(self.bar_height - len(rows)):
            row_numbers.append(_REPEATABLE_ROWS[extra % len(_REPEATABLE_ROWS)])
        stretched_rows = [rows[number] for number in sorted(row_numbers)]
        return _border_sprite(stretched_rows, active=active)

    def gadget_boxes(self, window: Box) -> dict[TitleGadget, Box]:
        return {
            TitleGadget.CLOSE: Box(window.x, window.y, _CLOSE_GADGET_WIDTH, self.bar_height),
            TitleGadget.DEPTH: Box(window.right - _DEPTH_GADGET_WIDTH, window.y, _DEPTH_GADGET_WIDTH, self.bar_height),
        }

    def paint_pressed(self, canvas: Canvas, gadget: Box) -> None:
        self.recess_box(canvas, gadget, side=1)

    def scroller_boxes(self, chrome: Chrome, *, vertical: bool) -> ScrollerBoxes:
        """Return the parts of a scroller, which has both arrows together at its bottom or right end."""
        if vertical:
            return self._vertical_scroller_boxes(chrome)
        return self._horizontal_scroller_boxes(chrome)

    def _vertical_scroller_boxes(self, chrome: Chrome) -> ScrollerBoxes:
        window = chrome.box
        arrow = _VERTICAL_ARROW_SIZE
        corner_height = _HORIZONTAL_SCROLLER_HEIGHT if chrome.scrollers.horizontal else 0
        down_arrow = Box(window.right - arrow.width, window.bottom - corner_height - arrow.height, *arrow)
        up_arrow = down_arrow.moved(0, -arrow.height)
        top = window.y + self.bar_height
        above_arrows = up_arrow._replace(y=top, height=up_arrow.y - top)
        return ScrollerBoxes(less=up_arrow, track=above_arrows.inset(4, 1), more=down_arrow)

    def _horizontal_scroller_boxes(self, chrome: Chrome) -> ScrollerBoxes:
        window = chrome.box
        arrow = _HORIZONTAL_ARROW_SIZE
        corner_width = _VERTICAL_SCROLLER_WIDTH if chrome.scrollers.vertical else 0
        right_arrow = Box(window.right - corner_width - arrow.width, window.bottom - arrow.height, *arrow)
        left_arrow = right_arrow.moved(-arrow.width, 0)
        beside_arrows = left_arrow._replace(x=window.x, width=left_arrow.x - window.x)
        track = beside_arrows.within(Margins(left=3, top=2, right=2, bottom=2))
        return ScrollerBoxes(less=left_arrow, track=track, more=right_arrow)

    def paint_scroller(self, canvas: Canvas, chrome: Chrome, knob: Box, *, vertical: bool) -> None:
        if vertical:
            knob_face = knob.inset(1, 2)
            less_arrow = self.art_rows("up")
            more_arrow = self.art_rows("down")
        else:
            knob_face = knob.inset(2, 1)
            less_arrow = self.art_rows("left")
            more_arrow = self.art_rows("right")
        boxes = self.scroller_boxes(chrome, vertical=vertical)
        canvas.fill(boxes.track, _BLACK)
        canvas.fill(knob_face, _WHITE if chrome.active else BACKGROUND)
        canvas.stamp(_border_sprite(less_arrow, active=chrome.active), boxes.less.origin)
        canvas.stamp(_border_sprite(more_arrow, active=chrome.active), boxes.more.origin)

    def requester_body(self, text: Widget, buttons: Widget) -> Widget:
        """Return the text in a recessed box above the buttons, all on a white and grey checkerboard."""

        def paint_checkerboard(canvas: Canvas, box: Box) -> None:
            window_corner = Point(box.x - _SIDE_BORDER, box.y - self.bar_height)
            canvas.pattern(box, _WHITE, CHECKERBOARD, origin=window_corner)

        def paint_recess(canvas: Canvas, box: Box) -> None:
            canvas.fill(box, BACKGROUND)
            self.recess_box(canvas, box, side=1)

        recessed_text = Padded(text, margins(25, 8), paint_recess)
        return Padded(Column(recessed_text, buttons, gap=1), margins(4, 2), paint_checkerboard)

    def requester_button_size(self, label: str) -> Size:
        return Size(self.font.width(label) + 24, self.font.height + 6)

    def paint_requester_button(self, canvas: Canvas, box: Box, label: str, *, pressed: bool) -> None:
        if pressed:
            canvas.fill(box, ACCENT)
            self.recess_box(canvas, box, side=1)
        else:
            canvas.fill(box, BACKGROUND)
            self.raise_box(canvas, box, side=1)
        canvas.text_centred(self.font, label, box, TEXT)


def _border_sprite(rows: list[str], *, active: bool) -> Sprite:
    """Return a sprite of a gadget in a window's border. In an inactive window, the art's "W" and "3" turn grey.

    In an active window "W" is white, and "3" is the blue of the frame.
    """
    if active:
        return sprite(rows, {"W": _WHITE})
    return sprite(rows, {"W": BACKGROUND, "3": BACKGROUND})
