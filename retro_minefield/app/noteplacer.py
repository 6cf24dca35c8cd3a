"""Choosing how wide a note is and where it stands, so that it hides as little as it can."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import dist
from typing import Generic, NamedTuple, TypeVar

from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.note import Note
from retro_minefield.field.grid import Square
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.widgets.base import Widget

W = TypeVar("W", bound=Widget)

# These are widths of a note's text, in letters.
_NARROW = 24
"""A note that must cover some of the field is no narrower than this."""
_NARROWEST = 15
"""A note is this narrow only if it then fits beside the field."""

_PLACE_STEP = 8


class Scene(NamedTuple):
    """What is on the screen around a note."""

    room: Box
    """The area that the note must stay in."""
    field: FieldView
    frame: Box
    """The field together with its frame or its window."""
    pointer: Point | None
    counters: Sequence[Box] = ()
    icons: Sequence[Box] = ()


class NoteStyle(NamedTuple):
    """How one game's notes measure up."""

    widest_text: int
    letter_width: int
    trim: int
    """How much wider a note is than its text."""
    buttons_at_bottom: bool


class _Choice(NamedTuple):
    text_width: int
    box: Box


class NotePlacer(Generic[W]):
    """Builds and places the notes of one game, one after another.

    A note that has the same buttons as the note before it is another page of that note. It keeps the width and the
    place, so that its buttons stay under the pointer. It moves only to show new highlights that it would hide.
    """

    def __init__(self) -> None:
        self._note: Note | None = None
        self._text_width = 0

    def forget(self) -> None:
        """Place the next note afresh, because the last note has left the screen."""
        self._note = None

    def place(self, note: Note, build: Callable[[int], W], style: NoteStyle, scene: Scene, old_box: Box | None) -> W:
        """Return the note's widget, in its place.

        `build` makes the widget for a width of text. `old_box` is where a note stands at present, if one does.
        """
        old_note = self._note
        self._note = note
        if old_box and old_note and note.buttons and note.buttons.keys() == old_note.buttons.keys():
            widget = build(self._text_width)
            box = _same_place(old_box, widget.size, style).kept_inside(scene.room)
            new_squares = set(note.squares) - set(old_note.squares)
            hides_something = any(map(box.overlap, _boxes_of(new_squares, scene.field) + _fatal_boxes(scene.field)))
            if widget.size.fits(scene.room.size) and not hides_something:
                widget.place(box)
                return widget

        widgets = {width: build(width) for width in _text_widths(style, scene)}
        fitting = [width for width, widget in widgets.items() if widget.size.fits(scene.room.size)]
        choices = [
            _Choice(width, box)
            for width in fitting or [style.widest_text]
            for box in _places(widgets[width].size, scene)
        ]
        self._text_width, box = _best(choices, _things_to_avoid(note, scene), scene)
        widget = widgets[self._text_width]
        widget.place(box)
        return widget


def _same_place(old: Box, size: Size, style: NoteStyle) -> Box:
    """Return the box in which a note of another height has its buttons where the old note had them."""
    top = old.bottom - size.height if style.buttons_at_bottom else old.y
    return Box(old.x, top, *size)


def _text_widths(style: NoteStyle, scene: Scene) -> list[int]:
    """Return the widths to try: the widest, a narrow width, and those that just fit beside the frame or the field."""
    room = scene.room
    beside = [max(box.x - room.x, room.right - box.right) - style.trim for box in (scene.frame, scene.field.box)]
    widths = {style.widest_text, _NARROW * style.letter_width}
    widths.update(width for width in beside if width >= _NARROWEST * style.letter_width)
    return sorted(width for width in widths if width <= style.widest_text)


def _places(size: Size, scene: Scene) -> list[Box]:
    """Return places all over the room, among them those that touch the frame."""
    room = scene.room
    frame = scene.frame
    lefts = [frame.centred(size).x, frame.x - size.width, frame.right, room.x, room.right]
    tops = [frame.y, frame.bottom, frame.y - size.height, room.bottom]
    tops += range(room.y, room.bottom - size.height, _PLACE_STEP)
    return list(dict.fromkeys(Box(x, y, *size).kept_inside(room) for x in lefts for y in tops))


def _things_to_avoid(note: Note, scene: Scene) -> list[Sequence[Box]]:
    """Return groups of boxes that the note should not cover. The most important group comes first."""
    field = scene.field
    fatal = _fatal_boxes(field)
    highlights = _boxes_of(note.squares, field)
    later_highlights = _boxes_of(note.later_squares, field)
    # A note that opened under the pointer would take a click that was meant for the field.
    pointed_at = field.cell_at(scene.pointer)
    under_pointer = [field.box_of(pointed_at)] if pointed_at else []
    surroundings = [box.inset(-box.width, -box.height).cut_to(field.box) for box in fatal + highlights]
    return [
        fatal,
        highlights,
        scene.counters,
        later_highlights,
        under_pointer,
        surroundings,
        [field.box],
        [scene.frame],
        scene.icons,
    ]


def _best(choices: list[_Choice], groups: list[Sequence[Box]], scene: Scene) -> _Choice:
    """Return the choice that covers least of each group in turn. Of equals, take the widest and then the nearest."""
    for boxes in groups:
        choices = _covering_least(choices, boxes)
    return min(choices, key=lambda choice: (-choice.text_width, dist(choice.box.centre, scene.frame.centre)))


def _covering_least(choices: list[_Choice], boxes: Sequence[Box]) -> list[_Choice]:
    if not boxes:
        return choices
    bounds = reduce(Box.union, boxes)  # Most places miss all the boxes, and this tells so at once.
    covered = [sum(map(choice.box.overlap, boxes)) if choice.box.overlap(bounds) else 0 for choice in choices]
    least = min(covered)
    return [choice for choice, area in zip(choices, covered, strict=True) if area == least]


def _fatal_boxes(field: FieldView) -> list[Box]:
    fatal = field.state.game.fatal
    return _boxes_of([fatal] if fatal else [], field)


def _boxes_of(squares: Iterable[Square], field: FieldView) -> list[Box]:
    return [field.box_of(square) for square in squares if field.shows(square)]
