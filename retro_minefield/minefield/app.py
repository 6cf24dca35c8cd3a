"""Minefield as a program: it joins the rules, the Workbench and the player's file.

What the first frame does not need is imported where it is used, to start quickly.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retro_minefield.amiga.icon import Icon
from retro_minefield.amiga.modes import DISPLAY_SIZE
from retro_minefield.amiga.requesters import tell
from retro_minefield.amiga.viewer import picture_screen
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.extras.extras import Extras
from retro_minefield.field.dealer import Dealer
from retro_minefield.field.field import Field
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.formats.files import FormatError
from retro_minefield.minefield.files import Files
from retro_minefield.minefield.gamewindow import GameWindow, largest_field
from retro_minefield.minefield.levels import PRESETS, Level, Setup, suicidal
from retro_minefield.minefield.menus import menus
from retro_minefield.minefield.notes import ExtrasView, figure_remark
from retro_minefield.minefield.prefs import FILE_NAME, Prefs, Score
from retro_minefield.minefield.requesters.about import about
from retro_minefield.minefield.requesters.custom import CustomRequester
from retro_minefield.minefield.requesters.hall import NameRequester, hall_of_fame
from retro_minefield.minefield.rules import MinefieldGame
from retro_minefield.minefield.tiles import GAME_FONT, SYSTEM_FONT, Tileset, tileset
from retro_minefield.minefield.titles import screen_titles
from retro_minefield.screen.events import ARROWS, Event, KeyDown, Wheel, WindowEvent
from retro_minefield.screen.program import Frame, Request, SwitchGame, earliest
from retro_minefield.screen.sprite import art
from retro_minefield.screen.text import bundled_font

if TYPE_CHECKING:
    from retro_minefield.minefield.original import Original

_WHEEL_STEP = 3


class Minefield:
    title = "Minefield"
    display_size = DISPLAY_SIZE
    game: MinefieldGame
    window: GameWindow

    def __init__(
        self,
        home: Path,
        overrides: Mapping[str, Any] | None = None,
        dealer: Dealer | None = None,
        *,
        read_only: bool = False,
    ) -> None:
        self.finished = False
        self.now = 0
        self.requests: list[Request] = []
        self._messages: list[str] = []
        self.files = Files(home, overrides or {}, self.tell, read_only=read_only)
        self._home = home
        self._in_tutorial = False
        self.dealer = dealer or Dealer()
        self._in_other_game = False
        look = self.prefs.scheme.look(bundled_font(SYSTEM_FONT))
        self.bench = Workbench(look, self.prefs.mode, partial(menus, self), lambda: not self.game.over)
        self.extras = Extras[MinefieldGame](self, None if read_only else home, figure_remark)
        self._notes = ExtrasView(self.bench, self.extras)
        self.game = MinefieldGame(Field(SquareSet(Grid(1, 1))))  # The font check lays out menus, which need one.
        self._dress_screen()
        self.new_game()

    @property
    def prefs(self) -> Prefs:
        return self.files.prefs

    @property
    def original(self) -> "Original":
        from retro_minefield.minefield.original import Original

        return Original(self._home)

    def handle(self, event: Event, now: int) -> None:
        self.tick(now)
        self._show_messages()
        self._show_extras()
        if event is WindowEvent.CLOSED:
            self.quit()
        elif isinstance(event, KeyDown) and event.key == "f1":
            self.open_tutorial()
        elif not (self.bench.idle and (self.extras.handle(event) or self._play(event))):
            self.bench.handle(event, now)
        self._show_messages()

    def tick(self, now: int) -> None:
        self.now = now
        self.files.tick(now)
        if self._in_other_game:
            self._in_other_game = False
            self.game.resume(now)
        if not self.game.over:
            self.game.tick(now)
            self._react_to_ending()
        self.extras.tick()
        self.bench.tick(now)

    def wake_at(self, now: int) -> int | None:
        return earliest(
            [self.game.clock.next_second(now), self.files.writing_until, self.bench.wake_at(), self.extras.wake_at(now)]
        )

    def frame(self, now: int) -> Frame:
        self.tick(now)
        self._show_messages()
        self._show_extras()
        self.bench.busy = self.files.writing_until is not None or self.extras.dealing
        self.bench.titles = self._screen_titles()
        return self.bench.frame()

    def new_game(self) -> None:
        setup = self._setup()
        if not self.extras.no_guess.start(setup.grid, setup.mines):
            countdown = None if self.dealer.board else setup.countdown
            game = MinefieldGame(Field(self.dealer.deal(setup.grid, setup.mines)), countdown)
            game.scored = self.dealer.by_chance
            self.begin(game, by_dealer=self.dealer.board is None)

    def game_on(self, mines: SquareSet) -> MinefieldGame:
        field = Field(mines)
        if CORNER not in mines:
            field.open(CORNER)
        return MinefieldGame(field, self._setup().countdown)

    def begin(self, game: MinefieldGame, *, by_dealer: bool = False) -> None:
        """Only a field that the dealer has just made up may have a mine moved for a safe start."""
        self.game, self._by_dealer = game, by_dealer
        self.extras.forget()
        self._show_game()

    def reveal(self, square: Square) -> None:
        self._click(self.game.reveal, square)

    def mark(self, square: Square) -> None:
        self._click(self.game.mark, square)

    def pointed_square(self) -> Square:
        field, point = self.window.field, self.bench.mouse.point
        return field.nearest_cell(point or field.box.centre)

    def tell(self, text: str) -> None:
        self._messages.append(text)

    def choose_level(self, level: Level) -> None:
        if level is Level.CUSTOM:
            self.bench.open(CustomRequester(self.bench, self.prefs.custom, self._play_custom).window)
        else:
            self._start(replace(self.prefs, level=level))

    def open_prefs(self) -> None:
        from retro_minefield.minefield.requesters.preferences import PrefsRequester

        self.bench.open(
            PrefsRequester(
                self.bench, self.prefs, self._use_prefs, self._save_prefs, owns_original=self.original.has_font
            ).window
        )

    def open_hall(self, newest: Score | None = None) -> None:
        self.bench.open(
            hall_of_fame(self.bench, self.files.profile, newest, lambda: self.files.save(self.now), self._reset_hall)
        )

    def open_about(self) -> None:
        self.bench.open(about(self.bench))

    def open_tutorial(self) -> None:
        """The field is hidden meanwhile, so the clock can stop."""
        from retro_minefield.minefield.tutorial.window import Tutorial

        if self._in_tutorial:
            return
        self.game.pause(self.now)
        picture = self._show_original_picture if self.prefs.original and self.original.has_picture else None
        tiles = tileset(self.bench.look, self._game_font, self.prefs.mode)
        self._in_tutorial = True
        self.bench.open(Tutorial(self.bench, tiles, self._leave_tutorial, picture).window)

    def switch_to_original(self) -> None:
        self._use_prefs(replace(self.prefs, original=True))
        self.files.save(self.now)

    def switch_game(self) -> None:
        self.game.pause(self.now)
        self._in_other_game = True
        self.requests.append(SwitchGame())

    def quit(self) -> None:
        """Requesters are dismissed first, so that a record still waiting for its name is kept."""
        self.bench.dismiss_requesters()
        self.finished = True

    def _leave_tutorial(self) -> None:
        self.bench.close()
        self._in_tutorial = False
        self.game.resume(self.now)

    def _show_original_picture(self) -> None:
        try:
            self.bench.front_screen = picture_screen(self.original.picture())
        except FormatError as error:
            self.tell(f"Cannot show {error}.")

    def _click(self, move: Callable[[Square, int], None], square: Square) -> None:
        if not self.game.over:
            self.game.clicks += 1
            move(square, self.now)
            self._react_to_ending()

    def _play(self, event: Event) -> bool:
        """Whether the event was one that marks or scrolls."""
        field = self.window.field
        match event:
            case KeyDown("space"):
                field.mark_at(self.bench.mouse.point)
            case KeyDown(key, shift) if key in ARROWS:
                for span, step in zip((field.across, field.down), ARROWS[key], strict=True):
                    span.move_by(step * span.page if shift else step)
            case Wheel(x, y):
                field.across.move_by(_WHEEL_STEP * (x if field.down.maximum else x + y))
                field.down.move_by(_WHEEL_STEP * y)
            case _:
                return False
        return True

    def _setup(self) -> Setup:
        if self.prefs.level is Level.SUICIDAL:
            return suicidal(largest_field(self._tiles(), self.bench.room.size))
        return PRESETS.get(self.prefs.level, self.prefs.custom)

    def _tiles(self) -> Tileset:
        squares = self.prefs.square_size(suicidal=self.prefs.level is Level.SUICIDAL and not self.dealer.board)
        return tileset(self.bench.look, self._game_font, squares)

    def _dress_screen(self) -> None:
        look = self.prefs.scheme.look(bundled_font(SYSTEM_FONT))
        if self.prefs.system_font is not None:
            from retro_minefield.minefield.systemfont import checked_look

            look = checked_look(Path(self.prefs.system_font), self.prefs, menus(self), self.tell) or look
        self.bench.look, self.bench.mode = look, self.prefs.mode
        icons = {"disk": ("Mines", self.open_about), "picture": ("Figures", self.open_tutorial)}
        self.bench.set_icons([Icon(look, art("minefield/icons")[name], *icon) for name, icon in icons.items()])
        self._game_font = bundled_font(GAME_FONT)
        if self.prefs.original:
            try:
                self._game_font = self.original.font()
            except FormatError as error:
                self.tell(f"Cannot use the font {error}.\nRun with --original again to restore it.")
                self.files.use_prefs(replace(self.prefs, original=False))

    def _show_game(self, *, keep_scroll: bool = False) -> None:
        self.game.safe_start = self.dealer.rng if self.prefs.safe_start and self._by_dealer else None
        window = GameWindow(self._tiles(), self.bench.room.size, self.extras.shown, self, lambda: self.extras.now)
        if keep_scroll:
            window.field.across.move_to(self.window.field.across.value)
            window.field.down.move_to(self.window.field.down.value)
        self.window = window
        self.bench.set_main_window(window)

    def _show_extras(self) -> None:
        if self.extras.shown is not self.window.field.game:
            self._show_game(keep_scroll=True)
        self._notes.show(self.window.field)

    def _show_messages(self) -> None:
        while self._messages:
            tell(self.bench, "Minefield", self._messages.pop())

    def _screen_titles(self) -> Sequence[str]:
        if self.files.writing_until is not None:
            return f"Minefield is writing {FILE_NAME}...", "Writing..."
        if self._in_tutorial:
            return "Minefield tutorial   Esc returns to your game", "Tutorial"
        if caption := self.extras.caption(self.window.field.cell_at(self.bench.mouse.point)):
            return [caption]
        if self.extras.note and self.bench.idle:
            return ["Minefield   Esc closes the note"]
        return screen_titles(self.game, self.now, menus_in_reach=len(self.bench.windows) == 1)

    def _react_to_ending(self) -> None:
        if self.game.outcome is Outcome.LOST:
            self.bench.flash(self.now)
        elif self.game.outcome is Outcome.WON and self.game.scored:
            level, time, profile = self.prefs.level, self.game.clock.elapsed(self.now), self.files.profile
            if place := profile.place_for(level, time):
                self.bench.open(NameRequester(self.bench, level, time, place, profile.last_name, self._record).window)

    def _record(self, score: Score) -> None:
        self.files.change_scores(lambda profile: profile.with_score(score), self.now)
        self.open_hall(score)

    def _reset_hall(self) -> None:
        self.files.change_scores(lambda profile: replace(profile, scores=()), self.now)
        self.open_hall()

    def _play_custom(self, setup: Setup) -> None:
        self._start(replace(self.prefs, level=Level.CUSTOM, custom=setup))

    def _start(self, prefs: Prefs) -> None:
        self.files.use_prefs(prefs)
        self.dealer.board = None
        self.new_game()

    def _use_prefs(self, prefs: Prefs) -> None:
        self.files.use_prefs(prefs)
        self._dress_screen()
        self._show_game(keep_scroll=True)
        self._notes.lay_out_again()

    def _save_prefs(self, prefs: Prefs) -> None:
        self._use_prefs(prefs)
        self.files.save_prefs(self.now)
