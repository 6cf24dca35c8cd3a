"""The Amiga's radio buttons, which it called *mutual exclusion gadgets*."""

from collections.abc import Mapping
from typing import TypeVar

from retro_minefield.looks.amiga.look import ACCENT, BACKGROUND, TEXT, Look
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.widgets.choice import ChoiceRow

T = TypeVar("T")

_BUTTON_WIDTH = 17
_LABEL_INDENT = 22
_GAP_AFTER_LABEL = 14
_SHORTEST_ROW = 11


class RadioRow(ChoiceRow[T]):
    """Round buttons side by side, each with a label to its right. The chosen button is pressed in, and lit."""

    def __init__(self, look: Look, choices: Mapping[T, str], value: T) -> None:
        height = max(_SHORTEST_ROW, look.font.height + 3)
        super().__init__(look.font, choices, value, extra_width=_LABEL_INDENT + _GAP_AFTER_LABEL, height=height)
        self._look = look

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self.enabled:
            canvas.pattern(self.box, BACKGROUND, self._look.ghost)

    def paint_choice(self, canvas: Canvas, value: T) -> None:
        look = self._look
        box = self.box_of(value)
        is_chosen = value == self.value
        if is_chosen:
            pens = {"U": look.dark, "L": look.light, "M": ACCENT if self.enabled else BACKGROUND}
        else:
            pens = {"U": look.light, "L": look.dark, "M": BACKGROUND}
        canvas.stamp_centred(sprite(art("amiga/symbols")["radio"], pens), box._replace(width=_BUTTON_WIDTH))
        text = self.choices[value]
        corner = Point(box.x + _LABEL_INDENT, box.y + (box.height - look.font.height + 1) // 2)
        canvas.text(look.font, text, corner, TEXT)
        if self.focused and is_chosen:
            canvas.fill(Box(corner.x, box.bottom - 1, look.font.width(text), 1), ACCENT)
