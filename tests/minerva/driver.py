from retro_minefield.looks.dos.controls import RadioGroup
from retro_minefield.minerva.app import Minerva
from retro_minefield.screen.events import PointerMoved
from retro_minefield.screen.program import Beep, Warp
from tests.driver import Driver, dealer_for, start_app


class MinervaDriver(Driver):
    def __init__(self, home, board=None, seed=None, *, pointer_obeys=True, scored=False, **options):
        super().__init__(start_app(Minerva, home, dealer_for(board, seed, scored), **options))
        self.desktop = self.app.ui
        self.pointer_obeys = pointer_obeys
        self.beeps = []
        self.app.tick(self.now)

    def serve_requests(self):
        requests, self.app.requests[:] = (
            self.app.requests[:],
            [one for one in self.app.requests if not isinstance(one, Beep | Warp)],
        )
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
        return self.desktop.trees[0].root

    @property
    def cursor(self):
        """The square under it."""
        return self.field.cell_at(self.desktop.cursor.point)

    @property
    def status(self):
        self.frame()
        return self.app.status

    @property
    def caption(self):
        return self.status.middle.label

    @property
    def note(self):
        self.frame()
        return self.desktop.note and self.desktop.note.root

    def point_at_item(self, *labels):
        self.frame()
        for depth, label in enumerate(labels):
            items, _, rows = self.desktop.menus.lists()[depth]
            self.move(rows[[item.label for item in items].index(label)])
            if not depth and not self.desktop.menus.path:
                self.click()

    def menu(self, *labels):
        self.point_at_item(*labels)
        self.click()

    def choose(self, title, value):
        (group,) = (group for group in self.widgets(RadioGroup) if group.title == title)
        self.click(group.line_of(value))

    def win(self, milliseconds=5000):
        self.mark(self.game.field.mines.nth(0))
        self.wait(milliseconds)
        while not self.game.over:
            self.click(self.safe_squares()[0])

    def set_record(self, name, seconds):
        self.key("n")
        self.win(1000 * seconds)
        self.type(name)
        self.key("return", "return")
