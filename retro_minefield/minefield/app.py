"""Minefield as a program: it joins its rules, the Workbench and the player's file."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any

from PIL import Image

from retro_minefield.app.app import App
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.note import Note
from retro_minefield.app.settings import split_overrides
from retro_minefield.field.record import Record
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.looks.amiga.modes import DISPLAY_SIZE
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.looks.amiga.workbench2 import Workbench2
from retro_minefield.minefield.appearance import appearance
from retro_minefield.minefield.disk import Disk
from retro_minefield.minefield.fieldview import MinefieldView, framed
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minefield.gamewindow import GameWindow, largest_field, last_seconds
from retro_minefield.minefield.levels import PRESETS, Level, suicidal
from retro_minefield.minefield.menus import LEVELS, MENUS
from retro_minefield.minefield.notes import show_note
from retro_minefield.minefield.prefs import FILE_NAME, Prefs
from retro_minefield.minefield.requesters.about import about
from retro_minefield.minefield.requesters.custom import CustomRequester
from retro_minefield.minefield.requesters.hall import Hall
from retro_minefield.minefield.requesters.preferences import PrefsRequester
from retro_minefield.minefield.rules import order_for
from retro_minefield.minefield.tiles import MinefieldTiles, tileset
from retro_minefield.minefield.titles import screen_titles
from retro_minefield.minefield.tutorial.window import Tutorial
from retro_minefield.plurals import amount
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import CalledOff, Dealing, Ended, GameEvent
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.events import ARROWS, Event, KeyDown, WindowEvent
from retro_minefield.screen.menus import MenuCommand, MenuCommands
from retro_minefield.screen.program import Frame, earliest
from retro_minefield.screen.sprite import art, icon_of, sprite
from retro_minefield.screen.viewport import Zoom
from retro_minefield.screen.widgets.base import Widget, chain_callbacks
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.solver.words import counted
from retro_minefield.storage.savequeue import SaveQueue


class Minefield(App):
    title, display_size, menu_layout = "Minefield", DISPLAY_SIZE, MENUS
    own_switches = MappingProxyType({"chords": "Chords *", "skips_doubts": "Leave ? out of the marks *"})
    ui: Workbench
    field: MinefieldView

    def __init__(self, home: Path, overrides: Mapping[str, Any], dealer: Dealer, *, read_only: bool = False) -> None:
        """`overrides` are preferences and switches for this run."""
        clerk, (switches, prefs) = SaveQueue(), split_overrides(overrides)
        self.files = MinefieldFiles(home, prefs, clerk, read_only=read_only)
        switches |= {"minefield_classic": None} if "level" in prefs or dealer.board else {}
        super().__init__(home, clerk, switches, writes=self.prefs.save_enable and not read_only, read_only=read_only)
        if "level" not in prefs:
            self.files.recall(self.switches.value.minefield_level, self.switches.value.minefield_custom)
        self._appearance = appearance(self.files, clerk.tell)
        self.ui = Workbench(self._appearance.look, self.prefs.mode, self.menus, self.requests, self.switch_game)
        self._hall = Hall(self.ui, self.files)
        self._disk = Disk(self.ui, self.open_tutorial, self.switch_game)
        self.set_up(dealer)
        self.hear_news()

    @property
    def prefs(self) -> Prefs:
        return self.files.prefs

    @property
    def shows_screen_behind(self) -> bool:
        return self.ui.screen_offset > 0

    @staticmethod
    def icon() -> Image.Image:
        face = sprite(art("minefield/faces")["sunglasses hrl"])
        return icon_of(face, Workbench2.palette)

    @staticmethod
    def check_board(mines: SquareSet) -> None:
        try:
            Setup(*mines.grid, mines=len(mines))
        except ValueError as error:
            raise FormatError(f"a board of {mines.grid} with {counted(len(mines), 'mine')}. {error}") from None

    def picture(self, *, zoomed: bool = False) -> Frame:
        return self.ui.frame()

    def zoom(self) -> Zoom | None:
        desk = self.ui
        return None if desk.screen_offset or desk.drawer else Zoom(self.window.box, desk.look.bar_height)

    def advance(self) -> None:
        self.files.tick(self.now)

    def wake_at(self) -> int | None:
        return earliest([super().wake_at(), self.files.writing_until])

    def act(self, event: Event) -> None:
        desk, field = self.ui, self.field
        if event is WindowEvent.MINIMISED and self.referee.clock.running:
            self.referee.pause()
        match event:
            case KeyDown("f1"):
                self._teach(self.extras.note.topic if self.extras.note and desk.idle else "")
            case WindowEvent.SHOWN if not desk.game_is_hidden:
                self.referee.unpause()
            case _ if desk.idle and (self.extras.handle(event) or field.scroll(event)):
                pass
            case KeyDown(key) if desk.idle and key in ARROWS:
                desk.move_cursor(field.aim_beside(desk.pointer or field.box.centre, ARROWS[key]))
            case KeyDown("space") if desk.idle:
                field.click_at(Click.MARK, desk.pointer_on_window)
            case KeyDown("return") if desk.idle:
                chords = field.mouse_buttons.chords and self.pointed_at in self.referee.game.field.opened
                field.click_at(Click.CHORD if chords else Click.OPEN, desk.pointer_on_window)
            case _:
                desk.handle(event, self.now)

    def hear(self, news: GameEvent) -> None:
        super().hear(news)
        if isinstance(news, Ended) and not news.record.game.won:
            self.ui.flash(self.now)
        elif isinstance(news, CalledOff):
            self._choose(Level.BEGINNER)

    def offers(self) -> MenuCommands:
        current = Level.CUSTOM if self.referee.dealer.board else None if self.classic else self.prefs.level
        return {
            "Prefs...": MenuCommand(self._open_prefs),
            "Hall of Fame...": MenuCommand(self._hall.open),
            "Tutorial...": MenuCommand(self.open_tutorial),
            "About...": MenuCommand(self._open_about),
            "QUIT": MenuCommand(self.quit),
            **{
                name: MenuCommand(partial(self._choose, level), checked=level is current)
                for name, level in LEVELS.items()
            },
        }

    def lay_out(self) -> None:
        referee = self.referee
        tiles = self._tiles(
            suicidal=self.prefs.level is Level.SUICIDAL
            and not self.classic
            and referee.shown_game.grid == referee.order.grid
        )
        self.window = GameWindow(tiles, self.ui.room.size, self.extras.sight(), referee.click, referee.deal, self.quit)
        self.field = self.window.field
        self.ui.set_window(self.window)

    def diagram(self, sight: FieldViewState, click: ClickCommand) -> tuple[FieldView, Widget]:
        view = MinefieldView(tileset(*self._appearance, self.prefs.mode).magnified(2), sight, click=click)
        return view, framed(view)

    def show_note(self, note: Note | None) -> None:
        show_note(self.ui, note, self.window, self.extras.close_note)

    def show_status(self) -> None:
        desk, writing = self.ui, self.files.writing_until is not None
        desk.busy = writing or isinstance(self.referee.mode, Dealing)
        desk.traps_right_button = not self.referee.game.over
        if writing:
            desk.titles = f"Minefield is writing {FILE_NAME}...", "Writing..."
        elif desk.game_is_hidden:
            desk.titles = (
                f"{next(window.title for window in desk.dialogs if window.hides_others)}   Esc returns to your game",
                "Esc returns",
            )
        elif (seconds := last_seconds(self.field.state)) and not self.referee.replay:
            desk.titles = [f"The mines go off in {amount(seconds, 'second')}!", f"{seconds}!"]
        elif caption := self.headline or self.extras.caption(self.field.cell_at(desk.pointer)):
            desk.titles = [caption]
        elif desk.note and not desk.dialogs:
            desk.titles = ["Minefield   Esc closes the note"]
        else:
            desk.titles = screen_titles(self.referee.record, menus_in_reach=not desk.dialogs)

    def enter_score(self, record: Record) -> None:
        self._hall.enter(self.prefs.level, record.game.time)

    def open_tutorial(self, figure: str = "") -> None:
        """The field is hidden meanwhile, so the clock can stop."""
        if not self.ui.game_is_hidden:
            self.referee.pause()
            tiles = tileset(*self._appearance, self.prefs.mode)
            picture = partial(self.files.original.show_picture, self.ui)
            has_picture = self.prefs.original and self.files.original.has_picture
            leave = self.ui.closing(self.referee.unpause)
            to_school = chain_callbacks(leave, self.school.open)
            self.ui.open(Tutorial(self.ui, tiles, leave, to_school, picture if has_picture else None, figure).window)

    def switch_to_original(self) -> None:
        self._use_prefs(replace(self.prefs, original=True))
        self.files.save()

    def order(self) -> GameSpec:
        prefs = self.prefs
        setup = self.classic or PRESETS.get(prefs.level, prefs.custom)
        if prefs.level is Level.SUICIDAL and not self.classic:
            setup = suicidal(largest_field(self._tiles(suicidal=True), self.ui.room.size))
        kind = {"classic": bool(self.classic), "has_table": prefs.level in PRESETS, "safe_start": prefs.safe_start}
        return order_for(setup, self.switches.value, **kind)

    def _teach(self, topic: str) -> None:
        (self.school.teach if topic and not topic.startswith("Fig.") else self.open_tutorial)(topic)

    def _tiles(self, *, suicidal: bool) -> MinefieldTiles:
        return tileset(*self._appearance, self.prefs.square_size(suicidal=suicidal))

    def _open_about(self) -> None:
        self.ui.open(about(self.ui))

    def _choose(self, level: Level) -> None:
        custom, seconds = self.prefs.custom, self.switches.value.countdown_seconds
        if level is Level.CUSTOM:
            self.ui.open(CustomRequester(self.ui, custom, seconds, partial(self._play_level, level)).window)
        else:
            self._play_level(level, custom, seconds)

    def _play_level(self, level: Level, custom: Setup, seconds: int | None) -> None:
        self.files.use_prefs(replace(self.prefs, level=level, custom=custom))
        asked_for = {"minefield_custom": custom, "countdown_seconds": seconds} if level is Level.CUSTOM else {}
        self.switches.change(minefield_level=level.name.lower(), **asked_for)
        self.play_field(None)

    def _open_prefs(self) -> None:
        owns_original = self.files.original.has_font
        requester = PrefsRequester(self.ui, self.prefs, self._use_prefs, self._save_prefs, owns_original=owns_original)
        self.ui.open(requester.window)

    def _use_prefs(self, prefs: Prefs) -> None:
        self.files.use_prefs(prefs)
        self._appearance = appearance(self.files, self.clerk.tell)
        self.ui.change_look(self._appearance.look, prefs.mode)
        self.allow_writing(prefs.save_enable)
        self._disk.lay_out()
        self.referee.change_order(self.order())
        old = self.field
        self.lay_out()
        self.field.scroll_like(old)
        self.show_note(self.extras.note)

    def _save_prefs(self, prefs: Prefs) -> None:
        self._use_prefs(prefs)
        self.files.save_prefs()
        if self.switches.value.minefield_level:
            self.switches.change(minefield_level=prefs.level.name.lower(), minefield_custom=prefs.custom)
