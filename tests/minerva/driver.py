"""Plays Minerva without a window, for the tests of every folder."""

from retro_minefield.looks.dos.radio import RadioGroup
from retro_minefield.minerva.app import Minerva
from retro_minefield.screen.events import PointerMoved
from retro_minefield.screen.program import Beep, Warp
from tests.driver import Driver, dealer_for, start_app


class MinervaDriver(Driver):
    """Stands in for the player and for the host window. It collects the beeps, and moves the pointer when asked.

    With `pointer_obeys` false it acts like a system that does not let a program move the real pointer.
    """

    def __init__(self, home, board=None, seed=None, *, pointer_obeys=True, scored=False, **options):
        super().__init__(start_app(Minerva, home, dealer_for(board, seed, scored), **options))
        self.desktop = self.app.ui
        self.pointer_obeys = pointer_obeys
        self.beeps = []
        self.app.tick(self.now)

    def serve_requests(self):
        """Carry out the requests to beep and to move the pointer. Other requests stay in the list for a test to see."""
        requests = list(self.app.requests)
        self.app.requests[:] = [request for request in requests if not isinstance(request, Beep | Warp)]
        self.beeps += [request for request in requests if isinstance(request, Beep) and request.pitches]
        for request in requests:
            if isinstance(request, Warp) and self.pointer_obeys:
                self.point = request.point
                self.app.handle(PointerMoved(self.point), self.now)

    @property
    def field(self):
        return self.app.field

    @property
    def top(self):
        """The widget in front: the top dialog, or else the main screen."""
        return self.desktop.trees[0].root

    @property
    def cursor(self):
        """The square under the cursor, or None if the cursor is off the field."""
        return self.field.cell_at(self.desktop.cursor.point)

    @property
    def status(self):
        """The status bar, brought up to date."""
        self.frame()
        return self.app.status

    @property
    def caption(self):
        """The message in the middle of the status bar."""
        return self.status.message_pane.label

    @property
    def note(self):
        """The widget of the note beside the field, or None."""
        self.frame()
        return self.desktop.note.root if self.desktop.note else None

    def point_at_item(self, *labels):
        """Open a menu and move along these labels, from the menu's title to an item, without choosing the item."""
        self.frame()
        for depth, label in enumerate(labels):
            items, _, rows = self.desktop.menus.lists()[depth]
            index = [item.label for item in items].index(label)
            self.move(rows[index])
            if depth == 0 and not self.desktop.menus.path:
                self.click()

    def menu(self, *labels):
        """Choose a menu item with the mouse."""
        self.point_at_item(*labels)
        self.click()

    def choose(self, title, value):
        """Click the radio button for this value, in the group that has this title."""
        (group,) = (group for group in self.widgets(RadioGroup) if group.title == title)
        self.click(group.box_of(value))

    def win(self, milliseconds=5000):
        """Start the clock by flagging a mine, let this much time pass, and open every safe square."""
        self.mark(self.game.field.mines.nth(0))
        self.wait(milliseconds)
        for square in self.safe_squares():
            if square not in self.game.field.opened and not self.game.over:
                self.click(square)
        assert self.game.over

    def set_record(self, name, seconds):
        """Win a new game in this time, enter the name, and close the High Score dialog."""
        self.key("n")
        self.win(1000 * seconds)
        self.type(name)
        self.key("return", "return")
