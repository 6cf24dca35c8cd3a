"""Plays a program without a window, through the events that the host would send."""

from retro_minefield.field.grid import Grid
from retro_minefield.field.squareset import SquareSet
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
            wake = self.app.wake_at(self.now)
            self.now = end if wake is None else min(end, max(wake, self.now + 1))
            self.app.tick(self.now)
            self.serve_requests()

    def frame(self):
        return self.app.frame(self.now)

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
    def game(self):
        return self.app.game

    def safe_squares(self):
        field = self.game.field
        return [square for square in ~field.mines if square not in field.opened]

    def lose(self):
        if not self.game.field.opened:
            self.click(self.safe_squares()[0])
        self.click(next(mine for mine in self.game.field.mines if not self.game.field.is_marked(mine)))
