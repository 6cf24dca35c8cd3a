from retro_minefield.minefield.app import Minefield
from retro_minefield.screen.events import PointerMoved
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.program import Warp
from tests.driver import RIGHT, Driver, dealer_for, start_app

ON_BAR = Point(300, 4)


class MinefieldDriver(Driver):
    def __init__(self, home, board=None, seed=None, scored=False, **options):
        super().__init__(start_app(Minefield, home, dealer_for(board, seed, scored), **options))
        self.bench = self.app.ui
        if not options.get("no_guess"):
            self.referee.finish_dealing()
        self.frame()

    def serve_requests(self):
        for request in [request for request in self.app.requests if isinstance(request, Warp)]:
            self.app.requests.remove(request)
            self.point = request.point
            self.app.handle(PointerMoved(self.point), self.now)

    @property
    def field(self):
        return self.app.window.field

    @property
    def top(self):
        return self.bench.top_window

    @property
    def screen_title(self):
        self.frame()
        return self.bench.titles[0]

    @property
    def caption(self):
        return self.screen_title

    @property
    def note(self):
        self.frame()
        return self.bench.note

    def shortcut(self, letter):
        self.move(ON_BAR)
        self.key(f"ctrl+{letter}")

    def point_at_item(self, *labels):
        for depth, label in enumerate(labels):
            items, _, rows = self.bench.open_menu.lists()[depth]
            self.move(rows[[item.label for item in items].index(label)])

    def menu(self, *labels):
        self.press(ON_BAR, RIGHT)
        self.point_at_item(*labels)
        self.release(None, RIGHT)

    def win(self, milliseconds=5000):
        first, *others, last = self.game.field.mines
        self.mark(first)
        self.wait(milliseconds)
        for mine in (*others, last):
            self.field.centre_on(mine)
            self.mark(mine)

    def set_record(self, name, milliseconds):
        self.shortcut("n")
        self.win(milliseconds)
        self.type(name)
        self.key("return", "return")
