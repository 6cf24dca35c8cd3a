"""A third game, written by following "Adding a game" in `docs/architecture.md`. It borrows the DOS toolkit."""

from PIL import Image

from retro_minefield.app.app import App, start_referee
from retro_minefield.app.extras.commands import extras_menu
from retro_minefield.app.extras.display import extras_caption, headline
from retro_minefield.app.fieldview import FieldView
from retro_minefield.field.field import Tile
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.setup import Setup
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import label
from retro_minefield.looks.dos.desktop import ROOM, Desktop
from retro_minefield.looks.dos.widgets import DosWidgets
from retro_minefield.minerva.palette import DEFAULT, to_eight_bits
from retro_minefield.referee.dealer import GameSpec
from retro_minefield.registry import GameInfo
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.menus import MenuItem
from retro_minefield.screen.program import Frame
from retro_minefield.screen.widgets.tree import WidgetTree

TINY = GameInfo(id="tiny", title="Tiny Sweeper", app_class=f"{__name__}:Tiny")
OWN_FIELD = Setup(columns=6, rows=6, mines=5)
TILE = Size(16, 16)
NOTE_WIDTH = 400
LETTERS = {Tile.COVERED: "#", Tile.FLAG: "F", Tile.MINE: "*", Tile.FATAL: "!", Tile.WRONG_FLAG: "x"}


class TinyView(FieldView):
    """Draws each square as a letter."""

    space_click = Click.OPEN

    def __init__(self, state, click):
        super().__init__(state, TILE, None, click)

    def column_pixels(self, x):
        tiles = zip(self.rows, self.state.tiles(x, self.rows), strict=True)
        return [self.tile_with_sign((x, y), tile, self.odds_sign((x, y))) for y, tile in tiles]

    def tile_with_sign(self, square, tile, sign):
        canvas = Canvas(TILE, style.YELLOW if sign else style.GREY)
        canvas.text_centred(style.font(), LETTERS.get(tile, str(tile)), canvas.box, style.BLACK)
        return canvas.image.tobytes()

    def paint(self, canvas):
        self.paint_squares(canvas)
        for square, highlight in self.state.highlights.items():
            self.paint_cell(canvas, square, self.tile_with_sign(square, self.state.tile(square), highlight))


class Tiny(App):
    game_id = TINY.id
    display_size = style.SCREEN

    def __init__(self, profile, dealer):
        menus = [MenuItem("Extras", items=extras_menu(TINY.id))]
        self.profile = profile
        referee = start_referee(profile, dealer, self.game_spec())
        self.status = label("")
        super().__init__(profile, referee, Desktop(menus, self.menus), menus)

    @staticmethod
    def icon():
        return Image.new("RGBA", (32, 32))

    @staticmethod
    def check_board(mines):
        pass

    def spec_for(self, classic):
        setup = classic or OWN_FIELD
        return GameSpec(standard_rules(TINY.id), setup.grid, setup.mines)

    def own_commands(self):
        return {}

    def handle_input(self, event):
        event = self.ui.translate_event(event)
        if event and not (self.ui.idle and (self.extras_take_key(event) or self.ui.run_shortcut(event))):
            self.ui.handle(event, self.now)

    def lay_out(self, state):
        self.field = TinyView(state, self.referee.click)
        self.field.place(ROOM.centred(self.field.size))
        self.ui.show([self.field, self.status])

    def diagram(self, state, click, room=None):
        view = TinyView(state, click)
        return view, view

    def mine_counter(self, count):
        return label(str(count))

    def show_note(self, note):
        self.ui.note = None
        if note:
            text = note.wrapped_text(style.font(), NOTE_WIDTH)
            content = note.strip(DosWidgets(), NOTE_WIDTH) if note.strip else label(text)
            content.place(ROOM._replace(height=content.size.height))
            self.ui.note = WidgetTree(content)

    def show_status(self):
        self.status.text = headline(self) or extras_caption(self)

    def picture(self):
        return Frame(self.ui.picture([]), to_eight_bits(DEFAULT))
