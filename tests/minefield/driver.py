"""A simulated player for tests of Minefield."""

from retro_minefield.minefield.app import Minefield
from retro_minefield.screen.events import PointerMoved
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.program import Warp
from retro_minefield.screen.widgets.button import Button
from tests.driver import RIGHT, Driver, dealer_for, start_app

ON_BAR = Point(300, 4)
"""A point on the title bar at the top of the screen, where the menus are."""


class MinefieldDriver(Driver):
    """Starts Minefield without a real window, and plays it with mouse and keyboard events.

    `home` is the player's folder. `board` is a picture of the mines, and `options` are preferences and settings.
    """

    def __init__(self, home, board=None, seed=None, scored=False, **options):
        super().__init__(start_app(Minefield, home, dealer_for(board, seed, scored), **options))
        self.workbench = self.app.ui
        if not options.get("no_guess"):
            self.referee.finish_dealing()
        self.frame()

    def serve_requests(self):
        """Move the pointer wherever the game has asked for it, as the real window would."""
        warps = [request for request in self.app.requests if isinstance(request, Warp)]
        for request in warps:
            self.app.requests.remove(request)
            self.point = request.point
            self.app.handle(PointerMoved(self.point), self.now)

    @property
    def field(self):
        return self.app.window.field

    @property
    def top(self):
        """The window in front."""
        return self.workbench.top_window

    @property
    def screen_title(self):
        """The longest wording of the screen's title, after the screen has been brought up to date."""
        self.frame()
        return self.workbench.titles[0]

    @property
    def caption(self):
        return self.screen_title

    @property
    def note(self):
        """The window of the note beside the field, or None."""
        self.frame()
        return self.workbench.note

    def pick_font(self, which):
        """In Prefs, press the Pick button of the "system" font or of the "game" font."""
        system, game = (button for button in self.widgets(Button) if button.label == "Pick...")
        self.click({"system": system, "game": game}[which].box)

    def icon(self, name):
        """Return the last icon of this name, which is the icon in the drawer if the desktop has the name too."""
        return next(icon for icon in reversed(self.workbench.icons) if icon.name == name)

    def open_icon(self, name):
        self.click(self.icon(name))
        self.click()

    def drag(self, start, end):
        self.press(start)
        self.release(end)

    def shortcut(self, letter):
        """Press a menu shortcut with the pointer on the bar, where shortcuts work even during a game."""
        self.move(ON_BAR)
        self.key(f"ctrl+{letter}")

    def point_at_item(self, *labels):
        """Move the pointer through the open menus: to a title, and then to each item in turn."""
        for depth, label in enumerate(labels):
            items, _, rows = self.workbench.open_menu.lists()[depth]
            index = [item.label for item in items].index(label)
            self.move(rows[index])

    def menu(self, *labels):
        """Choose a menu item with the right button."""
        self.press(ON_BAR, RIGHT)
        self.point_at_item(*labels)
        self.release(None, RIGHT)

    def win(self, milliseconds=5000):
        """Mark every mine, so that the game is won in this time."""
        first, *others, last = self.game.field.mines
        self.mark(first)
        self.wait(milliseconds)
        for mine in (*others, last):
            self.field.centre_on(mine)
            self.mark(mine)

    def set_record(self, name, milliseconds):
        """Win a new game, enter the name, and close the Hall of Fame."""
        self.shortcut("n")
        self.win(milliseconds)
        self.type(name)
        self.key("return", "return")
