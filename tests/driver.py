"""Plays a program without a window, through the events that the host would send."""

import random
from dataclasses import fields

from retro_minefield.app.profile import Profile
from retro_minefield.app.settings import GameMemory, SharedSettings
from retro_minefield.field.entries import MOVES
from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Origin
from retro_minefield.field.squareset import SquareSet
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, MouseButton, PointerMoved, Typed
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.label import Label

LEFT, RIGHT = MouseButton.LEFT, MouseButton.RIGHT


def mines_in(picture):
    """From rows of `*` and `.`, with spaces between the rows."""
    rows = picture.split()
    grid = Grid(len(rows[0]), len(rows))
    return SquareSet(grid, [(x, y) for x, y in grid.squares() if rows[y][x] == "*"])


class CrookedDealer(Dealer):
    """Passes its fields off as dealt by chance, so that a test can know a game that is scored."""

    def record_for(self, rules, deal):
        return super().record_for(rules, deal._replace(origin=Origin.CHANCE))


def dealer_for(board, seed, scored):
    kind = CrookedDealer if scored else Dealer
    return kind(seed, board and mines_in(board), chance=random.Random(random.random()))


def start_app(app_class, home, dealer, *, read_only=False, classic=None, **overrides):
    """Start a game with a profile of its own. Each override is a shared setting, or else one of the game's own."""
    shared_names = {setting.name for setting in fields(SharedSettings)}
    shared = {name: value for name, value in overrides.items() if name in shared_names}
    own = {name: value for name, value in overrides.items() if name not in shared_names}
    shared.setdefault("asks_before_help", False)
    if classic:
        shared["games"] = {app_class.game_id: GameMemory(classic=classic)}
    return app_class(Profile(home, shared, read_only=read_only), dealer, own)


def pen_map(image, box):
    """Pens as the measured maps write them."""
    return [
        "".join(".123456789ABCDEF"[image.getpixel((x, y))] for x in range(box.x, box.right))
        for y in range(box.y, box.bottom)
    ]


class Driver:
    def __init__(self, app):
        self.app = app
        self.now = 1_000_000
        self.point = Point(0, 0)

    def send(self, *events):
        for event in events:
            self.app.handle(event, self.now)
            self.serve_requests()

    def serve_requests(self):
        pass

    def wait(self, milliseconds):
        """Let time pass, waking the program whenever it asks."""
        end = self.now + milliseconds
        while self.now < end:
            wake = self.app.wake_at()
            self.now = end if wake is None else min(end, max(wake, self.now + 1))
            self.app.tick(self.now)
            self.serve_requests()

    def frame(self):
        self.app.tick(self.now)
        return self.app.frame()

    def move(self, target):
        """To a point, a box, a widget, a button's label, or a square."""
        if isinstance(target, str):
            target = self.button(target)
        if type(target) is tuple:
            target = self.field.box_of(target)
        target = getattr(target, "box", target)
        self.point = getattr(target, "centre", target)
        self.send(PointerMoved(self.point))

    def press(self, target=None, button=LEFT, **modifiers):
        if target is not None:
            self.move(target)
        self.send(ButtonDown(button, self.point, **modifiers))

    def release(self, target=None, button=LEFT):
        if target is not None:
            self.move(target)
        self.send(ButtonUp(button, self.point))

    def click(self, target=None, button=LEFT, **modifiers):
        self.press(target, button, **modifiers)
        self.release(None, button)

    def mark(self, square):
        self.click(square, RIGHT)

    def key(self, *keys):
        for chord in keys:
            *modifiers, name = chord.split("+")
            self.send(KeyDown(name, **dict.fromkeys(modifiers, True)))
            if chord == "space" or len(chord) == 1:
                self.send(Typed(" " if chord == "space" else chord))

    def type(self, text):
        for character in text:
            self.send(KeyDown("space" if character == " " else character.lower()), Typed(character))

    def fill(self, field, text):
        self.click(field)
        self.key("ctrl+x")
        self.type(text)

    def widgets(self, kind):
        return [widget for widget in self.top.walk() if isinstance(widget, kind)]

    def button(self, label):
        (button,) = (button for button in self.widgets(Button) if button.label == label)
        return button

    def note_button(self, label):
        return next(widget for widget in self.note.walk() if isinstance(widget, Button) and widget.label == label)

    @property
    def words(self):
        """All the text of the labels in front."""
        return " ".join(" ".join(label.text for label in self.widgets(Label)).split())

    @property
    def referee(self):
        return self.app.referee

    @property
    def record(self):
        return self.referee.record

    @property
    def game(self):
        return self.referee.game

    @property
    def moves(self):
        return [entry for entry in self.record.entries if entry.action in MOVES]

    def safe_squares(self):
        field = self.game.field
        return [square for square in ~field.mines if square not in field.opened]

    def switch(self, *labels):
        self.menu("Extras", "Switches...")
        for label in labels:
            self.click(next(box for box in self.widgets(Button) if box.label.startswith(label)))
        self.click("OK")

    def lose(self):
        if not self.game.field.opened:
            self.click(self.safe_squares()[0])
        self.click(next(mine for mine in self.game.field.mines if not self.game.field.is_marked(mine)))


def play_at_random(play, rng, after_each=lambda: None):
    """Mostly well, so that games last and some are won."""
    care, field = rng.choice([0.8, 0.97, 1]), play.game.field
    while not play.game.over:
        right_moves = [(square, LEFT) for square in play.safe_squares()]
        right_moves += [(mine, RIGHT) for mine in field.mines if mine not in field.flags]
        right_moves += [(square, RIGHT) for square in (*field.flags, *field.doubts) if square not in field.mines]
        anything = (rng.choice(list(play.game.grid.squares())), rng.choice([LEFT, RIGHT]))
        play.click(*(rng.choice(right_moves) if rng.random() < care else anything))
        if rng.random() < 0.03:
            play.key(*rng.choice([["f2"], ["p"], ["f1"]]))
            play.wait(1500)
            play.key("escape", *["p"] * play.referee.is_paused)
        play.wait(rng.randrange(2500))
        after_each()
