"""Makes up the input of a player who acts at random.

A habit is a short run of events, such as a click or a trip through the menus. Each habit is a generator, and the game
handles each event before the next is made, so a habit can look at what its earlier events have opened.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Win
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva
from retro_minefield.records.challenge import Challenge, RuleSet
from retro_minefield.records.codes import write_code
from retro_minefield.school.examples import examples
from retro_minefield.screen.events import (
    ARROWS,
    ButtonDown,
    ButtonUp,
    Dropped,
    Event,
    KeyDown,
    MouseButton,
    Pasted,
    PointerMoved,
    Typed,
    Wheel,
    WindowEvent,
)
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.menus import MenuBar, MenuItem
from retro_minefield.screen.widgets.tree import WidgetTree

LEFT = MouseButton.LEFT
RIGHT = MouseButton.RIGHT

# Wherever this module chooses from a list, an entry is repeated to make it more likely.
_CONTROL_KEYS = ("return", "escape", "escape", "space", "tab", "insert", "delete", "backspace")
_PAGING_KEYS = ("home", "end", "pageup", "pagedown")
_FUNCTION_KEYS = [f"f{number}" for number in (*range(1, 11), 12, 12)]
_NAMED_KEYS = (*ARROWS, *_CONTROL_KEYS, *_PAGING_KEYS, "pause", *_FUNCTION_KEYS)
_CHARACTERS = "nbiescphaqxvmldgztro0123456789+-*/ .~äÅß'\"\\日Ł\x07"
_LESSON_KEYS = "tttn"
_KEYS_AFTER_A_GAME = ("f6", "f8", "f9", "f12")
_PASTED_TEXTS = ("", "hello", "*...\n..*.", "4x3:0,2,u820", "###\n#21", "3x2x2\nHHH\nF21", "2x2x1\nH1\n11", "#3")
"""Nonsense, and boards and positions in the notations that the games read."""
_CHANCE_OF_A_TIME_TO_BEAT = 0.7
_CHANCE_OF_A_DAMAGED_CODE = 0.1

_CHANCE_OF_DRAG_MODIFIER = 0.2
_CHANCE_OF_KEY_MODIFIER = 0.12
_CHANCE_OF_HELD_MENU = 0.3
_CHANCE_OF_CLOSING = 0.005
_CHANCE_OF_LOSING = 0.3
_CHANCE_OF_SHIFT_AFTER_A_GAME = 0.3

_DISABLED_ITEM_WEIGHT = 1
_REACHED_ITEM_WEIGHT = 10
_NEW_ITEM_WEIGHT = 100

_MENU_DEPTH = 3
_CHOICES_IN_A_HELD_MENU = 3
_FRONT_TREES = 3
_STEPS_IN_A_LESSON = 8
_MINES_TO_CLICK = 3
_MENU_TRIPS_AFTER_A_WIN = 4
_LARGEST_FINISHED_AREA = 250

_LUCKS = (Luck.FAIR, Luck.FAIR, Luck.FAIR, Luck.NO_GUESS, Luck.HARD, Luck.AS_DEALT)
_LUCKY_FIELDS = (Setup(9, 9, 10), Setup(9, 9, 25), Setup(5, 4, 6))
_MOVES_WITH_LUCK = 8
_KEYS_BETWEEN_MOVES = (KeyDown("f12"), KeyDown("f12", shift=True), KeyDown("f2"))
"""Undo, redo, and Minerva's hint."""
_CHANCE_OF_KEY_BETWEEN_MOVES = 0.3

AppT = TypeVar("AppT", bound=Minefield | Minerva)


class RandomPlayer(ABC, Generic[AppT]):
    """Chooses the events for a game, but does not send them. A subclass for each game says where things are."""

    app: AppT
    bar_point: Point
    """A point on the menu bar."""
    new_game: Sequence[Event]
    """The events that start a new game."""

    def __init__(self, home: Path, seed: int) -> None:
        self.home = home
        self.rng = Random(seed)
        # The menu labels and the titles that have been seen. An item with no label is not worth looking for.
        self.reached = {""}

    @property
    @abstractmethod
    def screen(self) -> Size:
        """The size of the area in which the pointer moves."""

    @abstractmethod
    def open_menus(self) -> MenuBar | None:
        """Return the menu bar if a menu is open."""

    @abstractmethod
    def winning_clicks(self) -> tuple[list[Square], MouseButton]:
        """Return the squares to click in order to win, and the button to use."""

    def double_click_targets(self) -> list[Box]:
        """Return the boxes of the things that answer to a double click."""
        return [self.app.field.box]

    def trees(self) -> list[WidgetTree]:
        """Return the widget tree of every window and dialog, from the back to the front."""
        ui = self.app.ui
        dialog_trees = [dialog.tree for dialog in ui.dialogs]
        return [*reversed(ui.trees_under_dialogs()), *dialog_trees]

    def next_habit(self) -> Iterator[Event]:
        """Choose a habit at random, and return its events."""
        weights = {
            self._click: 30,
            self._drag: 6,
            self._use_menu: 12,
            self._press_key: 30,
            self._stray_event: 12,
            self._mark_and_undo: 2,
            self._double_click: 3,
            self._finish_a_game: 1,
            self._take_a_lesson: 1,
            self._try_ones_luck: 1,
            self._take_a_challenge: 1,
        }
        (habit,) = self.rng.choices(list(weights), list(weights.values()))
        return habit()

    def _happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def _point_in(self, box: Box) -> Point:
        x = box.x + self.rng.randrange(max(1, box.width))
        y = box.y + self.rng.randrange(max(1, box.height))
        return Point(x, y)

    def _any_point(self) -> Point:
        """Return a random point. It is usually on a control, because small controls would otherwise seldom be hit."""
        boxes = [Box(0, 0, *self.screen)]
        for tree in self.trees()[-_FRONT_TREES:]:
            boxes.extend(control.box for control in tree.controls())
        return self._point_in(self.rng.choice(boxes))

    def _click_at(self, point: Point, button: MouseButton = LEFT) -> Iterator[Event]:
        yield PointerMoved(point)
        yield ButtonDown(button, point)
        yield ButtonUp(button, point)

    def _click(self) -> Iterator[Event]:
        point = self._any_point()
        button = self.rng.choice((LEFT, LEFT, LEFT, RIGHT, MouseButton.MIDDLE))
        yield from self._click_at(point, button)

    def _double_click(self) -> Iterator[Event]:
        """Double-click twice, because the first double click may open a drawer of icons."""
        for _ in range(2):
            point = self.rng.choice(self.double_click_targets()).centre
            yield from self._click_at(point)
            yield from self._click_at(point)

    def _drag(self) -> Iterator[Event]:
        """Drag the pointer, and do something unrelated while the button is still down."""
        button = self.rng.choice((LEFT, LEFT, RIGHT))
        end = self._any_point()
        start = self._any_point()
        shift = self._happens(_CHANCE_OF_DRAG_MODIFIER)
        ctrl = self._happens(_CHANCE_OF_DRAG_MODIFIER)
        yield ButtonDown(button, start, shift=shift, ctrl=ctrl)
        yield PointerMoved(end)
        interruption = self.rng.choice((self._stray_event, self._press_key))
        yield from interruption()
        yield ButtonUp(button, end)

    def _use_menu(self) -> Iterator[Event]:
        """Choose a menu item, and click a button in the dialog that is then in front, if any.

        Sometimes the right button stays down throughout, which on an Amiga lets the player choose several items.
        """
        point = self.bar_point
        holds_right_button = self._happens(_CHANCE_OF_HELD_MENU)
        yield KeyDown("escape")
        if holds_right_button:
            yield ButtonDown(RIGHT, point)
        else:
            yield from self._click_at(point, self.rng.choice((LEFT, RIGHT)))
        choices = _CHOICES_IN_A_HELD_MENU if holds_right_button else 1
        for _ in range(choices):
            for depth in range(_MENU_DEPTH):
                item_point = self._point_on_a_menu_item(depth)
                if item_point is not None:
                    point = item_point
                    yield PointerMoved(point)
            if self.open_menus():
                yield from self._click_at(point)
        yield ButtonUp(RIGHT, point)
        yield from self._answer_dialog()

    def _point_on_a_menu_item(self, depth: int) -> Point | None:
        """Return a point on a random item of the open list at that depth, or None if no list is open there."""
        menus = self.open_menus()
        if not menus or depth >= len(menus.lists()):
            return None
        menu = menus.lists()[depth]
        weights = [self._weight_of(item) for item in menu.items]
        (row,) = self.rng.choices(menu.rows, weights)
        return self._point_in(row)

    def _weight_of(self, item: MenuItem) -> int:
        """Return how likely the item is to be chosen. Items that lead to something not yet reached are favoured."""
        if not item.enabled:
            return _DISABLED_ITEM_WEIGHT
        has_new_child = any(self._weight_of(child) == _NEW_ITEM_WEIGHT for child in item.items)
        if has_new_child or item.label not in self.reached:
            return _NEW_ITEM_WEIGHT
        return _REACHED_ITEM_WEIGHT

    def _answer_dialog(self) -> Iterator[Event]:
        if not self.app.ui.dialogs:
            return
        controls = self.app.ui.dialogs[-1].tree.controls()
        buttons = [control for control in controls if getattr(control, "label", "")]
        if buttons:
            yield from self._click_at(self.rng.choice(buttons).box.centre)

    def _take_a_lesson(self) -> Iterator[Event]:
        """Open a random example in the school, which teaches the patterns of the game, and click and type in it."""
        if not self.app.ui.idle or self.app.referee.is_dealing:
            return
        self.app.school.teach(self.rng.choice(list(examples())))
        for _ in range(_STEPS_IN_A_LESSON):
            # The events of a step are all chosen before the first is sent.
            typed = Typed(self.rng.choice(_LESSON_KEYS))
            step = [typed, *self._click(), *self._press_key()]
            yield from step

    def _try_ones_luck(self) -> Iterator[Event]:
        """Play a few moves on a small classic field whose mines may be laid during play, with undo and redo between."""
        if not self.app.ui.idle:
            return
        self.app.profile.settings.change(luck=self.rng.choice(_LUCKS))
        self.app.play_field(self.rng.choice(_LUCKY_FIELDS))
        yield WindowEvent.FOCUS_LOST  # This lets go of any mouse button that is held.
        for _ in range(_MOVES_WITH_LUCK):
            button = self.rng.choice((LEFT, LEFT, LEFT, RIGHT, MouseButton.MIDDLE))
            yield from self._click_at(self._point_in(self.app.field.box), button)
            while self._happens(_CHANCE_OF_KEY_BETWEEN_MOVES):
                yield self.rng.choice(_KEYS_BETWEEN_MOVES)

    def _take_a_challenge(self) -> Iterator[Event]:
        """Paste the code of a small field with random rules, and play the game to its end."""
        grid = Grid(self.rng.randint(3, 9), self.rng.randint(3, 9))
        mines = scatter(grid, self.rng.randint(1, grid.area // 3), self.rng)
        win = Win(self.rng.randrange(20_000), helped=self.rng.choice((False, True)))
        challenge = Challenge(
            rule_set=self.rng.choice(list(RuleSet)),
            hazards=frozenset(self.rng.choice(((), (Hazard.TELEPORT,)))),
            countdown=self.rng.choice((None, 30)),
            luck=self.rng.choice((Luck.AS_DEALT, Luck.FAIR)),
            mines=mines,
            rocks=SquareSet(grid),
            unreadable=SquareSet(grid),
            start=self.rng.choice([None, *~mines]),
            win=win if self._happens(_CHANCE_OF_A_TIME_TO_BEAT) else None,
        )
        code = write_code(challenge)
        yield KeyDown("escape")
        yield WindowEvent.FOCUS_LOST  # This lets go of any mouse button that is held.
        yield Pasted(code[:-2] if self._happens(_CHANCE_OF_A_DAMAGED_CODE) else f"Try {code.lower()} today")
        yield KeyDown("escape")
        if self.app.referee.game.grid == grid:
            yield from self._lose() if self._happens(_CHANCE_OF_LOSING) else self._win()

    def _mark_and_undo(self) -> Iterator[Event]:
        """Mark a square, undo the mark, and go to the menus while there is a move to redo."""
        yield from self._click_at(self._point_in(self.app.field.box), RIGHT)
        yield KeyDown("f12")
        yield from self._use_menu()

    def _press_key(self) -> Iterator[Event]:
        """Press a key, and send the character that a real keyboard would type with it."""
        shift = self._happens(_CHANCE_OF_KEY_MODIFIER)
        ctrl = self._happens(_CHANCE_OF_KEY_MODIFIER)
        alt = self._happens(_CHANCE_OF_KEY_MODIFIER)
        keys = self.rng.choice((_NAMED_KEYS, _CHARACTERS))
        key = self.rng.choice(keys)
        yield KeyDown(key, shift, ctrl, alt)
        if ctrl or alt:
            return
        if key == "space":
            yield Typed(" ")
        elif len(key) == 1:
            yield Typed(key)

    def _stray_event(self) -> Iterator[Event]:
        """Send a single event out of context, such as a release with no press, or a dropped file."""
        button = self.rng.choice(list(MouseButton))
        point = self._any_point()
        droppable_paths = [self.home, *sorted(self.home.glob("*/*"))]
        events: list[Event] = [
            ButtonDown(button, point),
            ButtonUp(button, point),
            PointerMoved(point),
            Wheel(self.rng.randint(-2, 2), self.rng.randint(-9, 9)),
            WindowEvent.FOCUS_LOST,
            WindowEvent.POINTER_LEFT,
            WindowEvent.MINIMISED,
            WindowEvent.SHOWN,
            Pasted(self.rng.choice(_PASTED_TEXTS)),
            Dropped(self.rng.choice(droppable_paths)),
        ]
        if self._happens(_CHANCE_OF_CLOSING):
            yield WindowEvent.CLOSED
        else:
            yield self.rng.choice(events)

    def _finish_a_game(self) -> Iterator[Event]:
        """Start a game and win or lose it by looking at the mines, because random clicks would never win."""
        yield KeyDown("escape")
        yield KeyDown("escape")
        yield WindowEvent.FOCUS_LOST  # This lets go of any mouse button that is held.
        yield WindowEvent.SHOWN
        yield from self.new_game
        if self.app.referee.game.grid.area > _LARGEST_FINISHED_AREA:
            return
        if self._happens(_CHANCE_OF_LOSING):
            yield from self._lose()
        else:
            yield from self._win()

    def _lose(self) -> Iterator[Event]:
        """Click several mines, because the first click is safe, and then press a key that looks back at the game."""
        mines = list(self.app.referee.game.field.mines)
        for mine in mines[:_MINES_TO_CLICK]:
            yield from self._click_at(self.app.field.box_of(mine).centre)
        key = self.rng.choice(_KEYS_AFTER_A_GAME)
        yield KeyDown(key, shift=self._happens(_CHANCE_OF_SHIFT_AFTER_A_GAME))

    def _win(self) -> Iterator[Event]:
        """Win the game, and then use the menus, where some items are enabled only after a game."""
        game = self.app.referee.game
        squares, button = self.winning_clicks()
        for square in squares:
            still_playing = self.app.referee.game is game and not game.over
            if still_playing and square not in game.field.opened:
                yield from self._click_at(self.app.field.box_of(square).centre, button)
        yield KeyDown("escape")
        for _ in range(_MENU_TRIPS_AFTER_A_WIN):
            yield from self._use_menu()
            yield from self._click()
