"""Minefield as a program: it joins its rules, the Workbench and the player's file.

What the first frame does not need is imported where it is used, to start quickly.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from retro_minefield.amiga.icon import Icon
from retro_minefield.amiga.modes import DISPLAY_SIZE
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.field.record import Record
from retro_minefield.minefield.appearance import appearance
from retro_minefield.minefield.fieldview import MinefieldView
from retro_minefield.minefield.files import Files
from retro_minefield.minefield.gamewindow import GameWindow, largest_field
from retro_minefield.minefield.levels import PRESETS, Level, Setup, suicidal
from retro_minefield.minefield.menus import LEVELS, MENUS
from retro_minefield.minefield.notes import figure_remark, show_note
from retro_minefield.minefield.prefs import FILE_NAME, Prefs
from retro_minefield.minefield.requesters.about import about
from retro_minefield.minefield.requesters.custom import CustomRequester
from retro_minefield.minefield.requesters.hall import Hall
from retro_minefield.minefield.rules import RULES
from retro_minefield.minefield.tiles import Tileset, tileset
from retro_minefield.minefield.titles import screen_titles
from retro_minefield.referee.dealer import Dealer, Order
from retro_minefield.referee.referee import Dealing, Ended, News
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.events import Event, KeyDown, WindowEvent
from retro_minefield.screen.menus import Offer, Offers
from retro_minefield.screen.program import Frame, earliest
from retro_minefield.screen.sprite import art
from retro_minefield.shell.app import App
from retro_minefield.shell.note import Note


class Minefield(App):
    title, display_size, menu_layout = "Minefield", DISPLAY_SIZE, MENUS
    desk: Workbench
    field: MinefieldView

    def __init__(self, home: Path, overrides: Mapping[str, Any], dealer: Dealer, *, read_only: bool = False) -> None:
        """`overrides` are preferences for this run."""
        super().__init__()
        self.files = Files(home, overrides, self.tell, read_only=read_only)
        self._appearance = appearance(self.files, self.tell)
        self.desk = Workbench(self._appearance.look, self.prefs.mode, self.menus)
        self._hall = Hall(self.desk, self.files)
        self._set_icons()
        self.set_up(dealer, self._order(), None if read_only else home, figure_remark)
        self.hear_news()

    @property
    def prefs(self) -> Prefs:
        return self.files.prefs

    def frame(self) -> Frame:
        return self.desk.frame()

    def advance(self) -> None:
        self.files.tick(self.now)

    def wake_at(self) -> int | None:
        return earliest([super().wake_at(), self.files.writing_until])

    def act(self, event: Event) -> None:
        match event:
            case KeyDown("f1"):
                self.open_tutorial()
            case WindowEvent.SHOWN if not self.desk.game_is_hidden:
                self.referee.unpause()
            case _ if self.desk.idle and (self.extras.handle(event) or self.field.scroll(event)):
                pass
            case KeyDown("space") if self.desk.idle:
                self.field.click_at(Click.MARK, self.desk.pointer)
            case _:
                self.desk.handle(event, self.now)

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, Ended) and not news.record.game.won:
            self.desk.flash(self.now)

    def offers(self) -> Offers:
        current = Level.CUSTOM if self.referee.dealer.board else self.prefs.level
        return {
            "New Game": Offer(self.referee.deal),
            "Prefs...": Offer(self._open_prefs),
            "Hall of Fame...": Offer(self._hall.open),
            "Tutorial...": Offer(self.open_tutorial),
            "About...": Offer(self._open_about),
            "QUIT": Offer(self.quit),
            **{name: Offer(partial(self._choose, level), checked=level is current) for name, level in LEVELS.items()},
        }

    def lay_out(self) -> None:
        referee, tiles = self.referee, self._tiles(from_file=self.referee.dealer.board is not None)
        self.window = GameWindow(
            tiles, self.desk.room.size, self.extras.sight(), referee.click, referee.deal, self.quit
        )
        self.field = self.window.field
        self.desk.set_window(self.window)

    def show_note(self, note: Note | None) -> None:
        show_note(self.desk, note, self.field, self.extras.close_note)

    def show_status(self) -> None:
        desk, writing = self.desk, self.files.writing_until is not None
        desk.busy = writing or isinstance(self.referee.mode, Dealing)
        desk.traps_right_button = not self.referee.game.over
        if writing:
            desk.titles = f"Minefield is writing {FILE_NAME}...", "Writing..."
        elif desk.game_is_hidden:
            desk.titles = "Minefield tutorial   Esc returns to your game", "Tutorial"
        elif caption := self.extras.caption(self.field.cell_at(desk.pointer)):
            desk.titles = [caption]
        elif desk.note and not desk.dialogs:
            desk.titles = ["Minefield   Esc closes the note"]
        else:
            desk.titles = screen_titles(self.referee.record, menus_in_reach=not desk.dialogs)

    def enter_score(self, record: Record) -> None:
        self._hall.enter(self.prefs.level, record.game.time)

    def open_tutorial(self) -> None:
        """The field is hidden meanwhile, so the clock can stop."""
        from retro_minefield.minefield.tutorial.window import Tutorial

        if not self.desk.game_is_hidden:
            self.referee.pause()
            tiles = tileset(*self._appearance, self.prefs.mode)
            picture = partial(self.files.original.show_picture, self.desk)
            has_picture = self.prefs.original and self.files.original.has_picture
            leave = self.desk.closing(self.referee.unpause)
            self.desk.open(Tutorial(self.desk, tiles, leave, picture if has_picture else None).window)

    def switch_to_original(self) -> None:
        self._use_prefs(replace(self.prefs, original=True))
        self.files.save()

    def _order(self) -> Order:
        setup = PRESETS.get(self.prefs.level, self.prefs.custom)
        if self.prefs.level is Level.SUICIDAL:
            setup = suicidal(largest_field(self._tiles(), self.desk.room.size))
        return Order(
            replace(RULES, safe_start=self.prefs.safe_start, countdown=setup.countdown), setup.grid, setup.mines
        )

    def _tiles(self, *, from_file: bool = False) -> Tileset:
        squares = self.prefs.square_size(suicidal=self.prefs.level is Level.SUICIDAL and not from_file)
        return tileset(*self._appearance, squares)

    def _set_icons(self) -> None:
        icons = {"disk": ("Mines", self._open_about), "picture": ("Figures", self.open_tutorial)}
        self.desk.set_icons([Icon(self.desk.look, art("minefield/icons")[name], *icon) for name, icon in icons.items()])

    def _open_about(self) -> None:
        self.desk.open(about(self.desk))

    def _choose(self, level: Level) -> None:
        if level is Level.CUSTOM:
            self.desk.open(CustomRequester(self.desk, self.prefs.custom, partial(self._play, level)).window)
        else:
            self._play(level, self.prefs.custom)

    def _play(self, level: Level, custom: Setup) -> None:
        self.files.use_prefs(replace(self.prefs, level=level, custom=custom))
        self.referee.choose(self._order())

    def _open_prefs(self) -> None:
        from retro_minefield.minefield.requesters.preferences import PrefsRequester

        owns_original = self.files.original.has_font
        requester = PrefsRequester(
            self.desk, self.prefs, self._use_prefs, self._save_prefs, owns_original=owns_original
        )
        self.desk.open(requester.window)

    def _use_prefs(self, prefs: Prefs) -> None:
        self.files.use_prefs(prefs)
        self._appearance = appearance(self.files, self.tell)
        self.desk.look, self.desk.mode, self.desk.note = self._appearance.look, prefs.mode, None
        self._set_icons()
        self.referee.change_order(self._order())
        old = self.field
        self.lay_out()
        self.field.scroll_like(old)
        self.show_note(self.extras.note)

    def _save_prefs(self, prefs: Prefs) -> None:
        self._use_prefs(prefs)
        self.files.save_prefs()
