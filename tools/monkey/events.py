"""Sends a game random events, without a window, and checks that it stays sound."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import Square
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva
from retro_minefield.records.history import HISTORY_FILE
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.records.unfinished import JOURNAL_FOLDER
from retro_minefield.referee.dealer import Dealer
from retro_minefield.school.course import examples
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
from retro_minefield.screen.program import SEE_THROUGH
from retro_minefield.screen.widgets.tree import WidgetTree

LEFT, RIGHT = MouseButton.LEFT, MouseButton.RIGHT
_KEYS = [
    *ARROWS,
    *[
        "return",
        "escape",
        "escape",
        "space",
        "tab",
        "insert",
        "delete",
        "backspace",
        "home",
        "end",
        "pageup",
        "pagedown",
        "pause",
    ],
]
_KEYS += [f"f{number}" for number in (*range(1, 11), 12, 12)]
_CHARACTERS = "nbiescphaqxvmldgztro0123456789+-*/ .~äÅß'\"\\日Ł\x07"
_PASTED = ("", "hello", "*...\n..*.", "4x3:0,2,u820", "###\n#21", "3x2x2\nHHH\nF21", "2x2x1\nH1\n11", "#3")
_CLOCK_JUMPS = (0, 1, 16, 16, 16, 100, 700, 9_000)
_EVENTS_FOR_A_FRAME = 20
_LARGEST_CHECKED = 3000
_FIRST_FILE_TIME = 725_846_400
"""The start of 1993, in seconds."""


A = TypeVar("A", bound=Minefield | Minerva)


class Monkey(ABC, Generic[A]):
    dialogs: frozenset[str]
    """The titles of all that it must reach."""
    app: A
    bar_point: Point
    new_game: Sequence[Event]

    def __init__(self, home: Path, seed: int) -> None:
        self.home, self.rng = home, Random(seed)
        self.now = self.sent = 0
        self.reached: set[str] = set()
        self._restart()

    @abstractmethod
    def start(self, dealer: Dealer) -> A: ...

    @property
    @abstractmethod
    def screen(self) -> Size: ...

    @abstractmethod
    def open_menus(self) -> MenuBar | None: ...

    @abstractmethod
    def winning_clicks(self) -> tuple[list[Square], MouseButton]: ...

    def landmarks(self) -> list[Box]:
        """What answers to a double click."""
        return [self.app.field.box]

    def trees(self) -> list[WidgetTree]:
        """All that exist, from the back."""
        desk = self.app.ui
        return [*reversed(desk.trees_under_dialogs()), *(dialog.tree for dialog in desk.dialogs)]

    def missed(self) -> set[str]:
        def labels(items: Sequence[MenuItem]) -> Iterator[str]:
            for item in items:
                yield from [item.label, *labels(item.items)]

        notes = {
            "Coach",
            "What went wrong",
            "Results",
            "Replay",
            "Not for a score",
            "Odds",
            "Review",
            "School",
            "Drill",
            "Share",
            "Position",
        }
        notes |= {"History", "Export", "Clear the history", "Classic fields", "Switches"}
        return (
            {*labels(self.app.menus()), *self.dialogs, *notes, *(outcome.name for outcome in Outcome)}
            - self.reached
            - {""}
        )

    def run(self, events: int) -> None:
        habits = (
            self._click,
            self._drag,
            self._use_menu,
            self._press_key,
            self._stray,
            self._take_back,
            self._double_click,
            self._play_well,
            self._study,
        )
        while self.sent < events:
            for event in self.rng.choices(habits, (30, 6, 12, 30, 12, 2, 3, 1, 1))[0]():
                self._send(event)

    def _restart(self) -> None:
        self.app = self.start(Dealer(chance=Random(self.rng.random())))

    def _send(self, event: Event) -> None:
        self.now += 10**8 if self.rng.random() < 1e-4 else self.rng.choice(_CLOCK_JUMPS)
        self.app.handle(event, self.now)
        self.app.requests.clear()
        self.sent += 1
        self._date_files()
        menus, note, outcome = self.open_menus(), self.app.panels.note, self.app.referee.game.outcome
        self.reached |= {
            *(dialog.title for dialog in self.app.ui.dialogs),
            note.title.split("  ")[0] if note else "",
            "Drill" * bool(self.app.school.lesson_run and self.app.school.lesson_run.progress.drills),
            outcome.name if outcome else "",
        }
        self.reached.add(menus.current.label if menus and menus.current else "")
        if event is WindowEvent.FOCUS_LOST:
            self._check_nothing_is_held()
        if self.sent % _EVENTS_FOR_A_FRAME == 0:
            self.app.tick(self.now)
            frame, wake = self.app.frame(), self.app.wake_at()
            pens = set(frame.pens.tobytes()[::97]) - ({SEE_THROUGH} if self.app.shows_screen_behind else set())
            assert max(pens) < len(frame.palette)
            assert wake is None or wake >= self.now
            self._check_rules()
        if self.app.finished:
            record = self.app.referee.record
            assert read_replay(write_replay(record)) == record
            self._restart()
            assert not list(self.home.rglob("*.kept-*")), "it could not read what it saved"

    def _date_files(self) -> None:
        """Dates newly written games by the count of events.

        The game resumes the newest file first. With real times, a fast machine would give two files the same time.
        """
        now = _FIRST_FILE_TIME + self.sent
        with suppress(FileNotFoundError):
            for file in (*os.scandir(self.home / JOURNAL_FOLDER), self.home / HISTORY_FILE):
                if file.stat().st_mtime > now:
                    os.utime(file, (now, now))

    def _check_nothing_is_held(self) -> None:
        for panel in self.trees():
            assert not panel.holding
            assert not any(getattr(widget, "pressed", False) for widget in panel.controls())

    def _check_rules(self) -> None:
        game = self.app.referee.game
        field = game.field
        assert len(field.mines) == len(self.app.referee.record.deal.mines)
        marked, cleared = field.flags == field.mines and not field.doubts, field.opened == ~field.mines
        assert game.outcome is Outcome.LOST or game.over == (marked if game.rules.won_by_marking else cleared)
        assert not (game.over and self.app.referee.clock.running)
        if game.grid.area <= _LARGEST_CHECKED:
            mines, opened, flags, doubts = set(field.mines), set(field.opened), set(field.flags), set(field.doubts)
            assert not opened & (mines | flags | doubts)
            assert not flags & doubts
            assert mines.isdisjoint(field.rocks)
            for square in self.rng.sample(sorted(opened), min(len(opened), 5)):
                assert square in field.unreadable or game.tile(square) == len(
                    mines.intersection(game.grid.neighbours(square))
                )

    def _within(self, box: Box) -> Point:
        return Point(box.x + self.rng.randrange(max(1, box.width)), box.y + self.rng.randrange(max(1, box.height)))

    def _somewhere(self) -> Point:
        """Mostly on a control, or it would seldom hit the small ones."""
        controls = [control for panel in self.trees()[-3:] for control in panel.controls()]
        return self._within(self.rng.choice([Box(0, 0, *self.screen), *(control.box for control in controls)]))

    def _click_at(self, point: Point, button: MouseButton = LEFT) -> Iterator[Event]:
        yield from (PointerMoved(point), ButtonDown(button, point), ButtonUp(button, point))

    def _click(self) -> Iterator[Event]:
        yield from self._click_at(self._somewhere(), self.rng.choice((LEFT, LEFT, LEFT, RIGHT, MouseButton.MIDDLE)))

    def _drag(self) -> Iterator[Event]:
        button, end = self.rng.choice((LEFT, LEFT, RIGHT)), self._somewhere()
        yield ButtonDown(button, self._somewhere(), self.rng.random() < 0.2, self.rng.random() < 0.2)
        yield PointerMoved(end)
        yield from self.rng.choice((self._stray, self._press_key))()
        yield ButtonUp(button, end)

    def _use_menu(self) -> Iterator[Event]:
        """Sometimes with the right button held, which on an Amiga chooses several items."""
        point, held = self.bar_point, self.rng.random() < 0.3
        yield KeyDown("escape")
        yield from [ButtonDown(RIGHT, point)] if held else self._click_at(point, self.rng.choice((LEFT, RIGHT)))
        for _ in range(1 + 2 * held):
            for depth in range(3):
                if (menus := self.open_menus()) and depth < len(lists := menus.lists()):
                    items, rows = lists[depth].items, lists[depth].rows
                    point = self._within(self.rng.choices(rows, [self._appeal(item) for item in items])[0])
                    yield PointerMoved(point)
            if self.open_menus():
                yield from self._click_at(point)
        yield ButtonUp(RIGHT, point)
        for dialog in self.app.ui.dialogs[-1:]:
            buttons = [control for control in dialog.tree.controls() if getattr(control, "label", "")]
            yield from self._click_at(self.rng.choice(buttons).box.centre) if buttons else ()

    def _appeal(self, item: MenuItem) -> int:
        new = item.label not in self.reached or any(self._appeal(inner) > 10 for inner in item.items)
        return 1 + item.enabled * (99 if new else 9)

    def _double_click(self) -> Iterator[Event]:
        for _ in range(2):
            point = self.rng.choice(self.landmarks()).centre
            yield from (*self._click_at(point), *self._click_at(point))

    def _study(self) -> Iterator[Event]:
        if self.app.ui.idle and not self.app.referee.is_dealing:
            self.app.school.teach(self.rng.choice(list(examples())))
            for _ in range(8):
                key = self.rng.choice("tttn")
                yield from (Typed(key), *self._click(), *self._press_key())

    def _take_back(self) -> Iterator[Event]:
        yield from self._click_at(self._within(self.app.field.box), RIGHT)
        yield KeyDown("f12")
        yield from self._use_menu()

    def _press_key(self) -> Iterator[Event]:
        shift, ctrl, alt = (self.rng.random() < 0.12 for _ in range(3))
        key = self.rng.choice(self.rng.choice((_KEYS, _CHARACTERS)))
        yield KeyDown(key, shift, ctrl, alt)
        if (len(key) == 1 or key == "space") and not ctrl and not alt:
            yield Typed(key if len(key) == 1 else " ")

    def _stray(self) -> Iterator[Event]:
        button, point = self.rng.choice(list(MouseButton)), self._somewhere()
        wheel = Wheel(self.rng.randint(-2, 2), self.rng.randint(-9, 9))
        others = (WindowEvent.FOCUS_LOST, WindowEvent.POINTER_LEFT, WindowEvent.MINIMISED, WindowEvent.SHOWN)
        strays: list[Event] = [ButtonDown(button, point), ButtonUp(button, point), PointerMoved(point), wheel, *others]
        strays += [
            Pasted(self.rng.choice(_PASTED)),
            Dropped(self.rng.choice([self.home, *sorted(self.home.glob("*/*"))])),
        ]
        yield WindowEvent.CLOSED if self.rng.random() < 0.005 else self.rng.choice(strays)

    def _play_well(self) -> Iterator[Event]:
        """By peeking, or no game would ever be won."""
        yield from (KeyDown("escape"), KeyDown("escape"), WindowEvent.FOCUS_LOST, WindowEvent.SHOWN, *self.new_game)
        game = self.app.referee.game
        if game.grid.area <= 250 and self.rng.random() < 0.3:
            for mine in list(game.field.mines)[:3]:
                yield from self._click_at(self.app.field.box_of(mine).centre)
            yield KeyDown(self.rng.choice(("f6", "f8", "f9", "f12")), shift=self.rng.random() < 0.3)
        elif game.grid.area <= 250:
            squares, button = self.winning_clicks()
            for square in squares:
                if self.app.referee.game is game and not game.over and square not in game.field.opened:
                    yield from self._click_at(self.app.field.box_of(square).centre, button)
            yield KeyDown("escape")
            for _ in range(4):
                yield from self._use_menu()
                yield from self._click()
