"""Plays a program without a window, through the events that the host would send."""

import random
from dataclasses import fields
from datetime import datetime, time

from retro_minefield.app.profile import Profile
from retro_minefield.app.settings import GameMemory, SharedSettings
from retro_minefield.field.entries import MOVES
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Origin
from retro_minefield.field.squareset import SquareSet
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, MouseButton, PointerMoved, Typed
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.choice import Choice
from retro_minefield.screen.widgets.label import Label

LEFT = MouseButton.LEFT
RIGHT = MouseButton.RIGHT

_PEN_CHARACTERS = ".123456789ABCDEF"
_CHANCE_OF_A_BREAK = 0.03


def mines_in(picture):
    """Return the mines of a picture made of rows of `*` and `.`, with spaces between the rows."""
    rows = picture.split()
    grid = Grid(len(rows[0]), len(rows))
    return SquareSet(grid, [(x, y) for x, y in grid.squares() if rows[y][x] == "*"])


class CrookedDealer(Dealer):
    """Passes its fields off as dealt by chance, so that a test can know a game that is scored."""

    def record_for(self, rules, deal):
        return super().record_for(rules, deal._replace(origin=Origin.CHANCE))


def dealer_for(board, seed, scored):
    """Return a dealer of the pictured board, if any. With `scored`, its games may enter the score tables."""
    dealer_class = CrookedDealer if scored else Dealer
    mines = mines_in(board) if board else None
    return dealer_class(seed, mines, chance=random.Random(random.random()))


def start_app(app_class, home, dealer, *, read_only=False, no_guess=False, **overrides):
    """Start a game with a profile of its own.

    Each override is a shared setting, the `classic` field or the `mouse`, or else one of the game's own settings.
    """
    memory = {name: overrides.pop(name) for name in ("classic", "mouse") if name in overrides}
    if no_guess:
        overrides["luck"] = Luck.NO_GUESS
    shared_names = {setting.name for setting in fields(SharedSettings)}
    shared = {name: value for name, value in overrides.items() if name in shared_names}
    own = {name: value for name, value in overrides.items() if name not in shared_names}
    shared.setdefault("asks_before_help", False)
    if any(memory.values()):
        shared["games"] = {app_class.game_id: GameMemory(**memory)}
    return app_class(Profile(home, shared, read_only=read_only), dealer, own)


def set_date(play, day, time_of_day=time(12)):
    """Stop the wall clock of a game's profile at this local date and time."""
    seconds = int(datetime.combine(day, time_of_day).timestamp())
    play.app.profile.wall_clock = lambda: seconds


def pen_map(image, box):
    """Return a box of the image as rows of text, with a hexadecimal digit for each pen and `.` for pen 0."""
    return [
        "".join(_PEN_CHARACTERS[image.getpixel((x, y))] for x in range(box.x, box.right))
        for y in range(box.y, box.bottom)
    ]


class Driver:
    """Stands in for the window, the clock and the player of a program. Time passes only in `wait`.

    Each game's subclass adds `field` (the view of the minefield), `top` (the widgets in front), `note` (the widgets of
    the panel beside the field) and `menu` (which chooses a menu item).
    """

    def __init__(self, app):
        self.app = app
        self.now = 1_000_000
        self.point = Point(0, 0)

    def send(self, *events):
        for event in events:
            self.app.handle(event, self.now)
            self.serve_requests()

    def serve_requests(self):
        """Do what the program has asked of its window. By default the requests are left for the test to read."""

    def wait(self, milliseconds):
        """Let time pass, waking the program whenever it asks."""
        end = self.now + milliseconds
        while self.now < end:
            wake = self.app.wake_at()
            if wake is None:
                self.now = end
            else:
                self.now = min(end, max(wake, self.now + 1))
            self.app.tick(self.now)
            self.serve_requests()

    def frame(self):
        self.app.tick(self.now)
        return self.app.frame()

    def move(self, target):
        """Move the pointer to a point, a box, a widget, a button's label, or a square."""
        if isinstance(target, str):
            target = self.button(target)
        if type(target) is tuple:  # A square is a plain tuple, while points and boxes are named tuples.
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
        """Press each key, such as "f4" or "ctrl+x", and type its character if it has one."""
        for chord in keys:
            *modifiers, name = chord.split("+")
            self.send(KeyDown(name, **dict.fromkeys(modifiers, True)))
            if chord == "space":
                self.send(Typed(" "))
            elif len(chord) == 1:
                self.send(Typed(chord))

    def type(self, text):
        for character in text:
            self.send(KeyDown("space" if character == " " else character.lower()), Typed(character))

    def fill(self, field, text):
        """Replace the contents of a text field."""
        self.click(field)
        self.key("ctrl+x")
        self.type(text)

    def widgets(self, kind):
        return [widget for widget in self.top.walk() if isinstance(widget, kind)]

    def button(self, label):
        """Return the only button in front that has this label."""
        (button,) = (button for button in self.widgets(Button) if button.label == label)
        return button

    def note_button(self, label):
        return next(widget for widget in self.note.walk() if isinstance(widget, Button) and widget.label == label)

    @property
    def words(self):
        """All the text of the labels in front."""
        text = " ".join(label.text for label in self.widgets(Label))
        return " ".join(text.split())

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
        """Return the squares that have no mine and are still covered."""
        field = self.game.field
        return [square for square in ~field.mines if square not in field.opened]

    def pick(self, *labels):
        """Click the radio buttons in front that have these labels."""
        for label in labels:
            ((group, value),) = (
                (group, value)
                for group in self.widgets(Choice)
                for value, text in group.choices.items()
                if text == label
            )
            self.click(group.box_of(value))

    @property
    def picked(self):
        """The labels of the radio buttons in front that are chosen."""
        return [group.choices[group.value] for group in self.widgets(Choice)]

    def play_as(self, *labels):
        """Give these answers in Ways to Play, and press Play."""
        self.menu("Extras", "Ways to Play...")
        self.pick(*labels)
        self.click("Play")

    def switch(self, *labels):
        """Toggle the checkboxes whose labels begin with these words, in the Display dialog."""
        self.menu("Extras", "Display...")
        for label in labels:
            self.click(next(box for box in self.widgets(Button) if box.label.startswith(label)))
        self.click("OK")

    def lose(self):
        """Open a mine. A safe square is opened first if need be, because the first click never loses."""
        if not self.game.field.opened:
            self.click(self.safe_squares()[0])
        self.click(next(mine for mine in self.game.field.mines if not self.game.field.is_marked(mine)))


def _correct_clicks(play, field):
    """Return each square and button that would open a safe square, mark a mine or change a wrong mark."""
    clicks = [(square, LEFT) for square in play.safe_squares()]
    clicks += [(mine, RIGHT) for mine in field.mines if mine not in field.flags]
    clicks += [(square, RIGHT) for square in (*field.flags, *field.doubts) if square not in field.mines]
    return clicks


def _take_a_break(play, rng):
    """Press a key that may pause the game or open the help, and come back a little later."""
    play.key(rng.choice(["f2", "p", "f1"]))
    play.wait(1500)
    was_paused = play.referee.is_paused
    play.key("escape")
    if was_paused:
        play.key("p")


def play_at_random(play, rng, after_each=lambda: None):
    """Play a game to its end. Most clicks are correct, so that games last and some are won."""
    chance_of_correct_click = rng.choice([0.8, 0.97, 1])
    field = play.game.field
    while not play.game.over:
        square = rng.choice(list(play.game.grid.squares()))
        button = rng.choice([LEFT, RIGHT])
        if rng.random() < chance_of_correct_click:
            square, button = rng.choice(_correct_clicks(play, field))
        play.click(square, button)
        if rng.random() < _CHANCE_OF_A_BREAK:
            _take_a_break(play, rng)
        play.wait(rng.randrange(2500))
        after_each()
