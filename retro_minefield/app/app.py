"""A game as a program: input goes down to the referee, and what the referee says comes back to the screen."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from retro_minefield.app import captions
from retro_minefield.app.dialogs.classic import ClassicDialog
from retro_minefield.app.dialogs.history import HistoryWindow
from retro_minefield.app.dialogs.switches import SHARED, switches_dialog
from retro_minefield.app.extras import Extras
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.note import Note
from retro_minefield.app.school import School
from retro_minefield.app.settings import SharedSettingsFile, WindowSize
from retro_minefield.app.sharing import Sharing
from retro_minefield.field.entries import Action
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.record import STEPS_IN_A_SQUARE, Deal, Record
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.records.gamestore import GameStore
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Ended, GameEvent, GaveUpSearch, Mode, Referee
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.events import Dropped, Event, KeyDown, Pasted, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.menus import MenuCommand, MenuCommands, MenuItem, with_offers
from retro_minefield.screen.program import AskForPaste, Frame, Request, SwitchGame, earliest
from retro_minefield.screen.viewport import Zoom
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.storage.savequeue import SaveQueue


class App(ABC):
    title: str
    display_size: Size
    menu_layout: Sequence[MenuItem]
    own_switches: Mapping[str, str] = {}
    """The labels of those that only this game has."""
    largest_field: Grid | None = None
    ui: DialogHost[Any]
    field: FieldView

    def __init__(
        self, home: Path, clerk: SaveQueue, switches: Mapping[str, Any], *, writes: bool, read_only: bool
    ) -> None:
        """Unless it `writes`, it saves only when asked to; and if `read_only`, not even then."""
        self.finished = False
        self.requests: list[Request] = []
        self.for_the_other_game: Record | None = None
        self.clerk, self._folder, self._home = clerk, home, None if read_only else home
        self.switches = SharedSettingsFile(home, switches, clerk, writes=writes)
        self.games = GameStore(home, self.title.lower(), clerk, writes=writes)
        self._note: Note | None = None
        self._laid_out: Deal | None = None

    def set_up(self, dealer: Dealer) -> None:
        """Once there is a `ui`, and `order` can be called."""
        dealer.no_guess |= self.switches.value.no_guess
        self.referee = Referee(dealer, self.order())
        self.school = School(self.ui, self.referee, self.games, self._folder, self.clerk, self.diagram)
        self.extras = Extras(self.referee, self.ui, self.switches, self._home, self.school)

    @abstractmethod
    def order(self) -> GameSpec:
        """The kind of game that the settings and the switches ask for."""

    @staticmethod
    @abstractmethod
    def icon() -> Image.Image: ...

    @staticmethod
    @abstractmethod
    def check_board(mines: SquareSet) -> None:
        """Raises `FormatError` if this game cannot play it."""

    @abstractmethod
    def picture(self, *, zoomed: bool = False) -> Frame: ...

    @abstractmethod
    def zoom(self) -> Zoom | None:
        """The field with its counters, unless something else needs to be seen."""

    @abstractmethod
    def act(self, event: Event) -> None: ...

    @abstractmethod
    def advance(self) -> None:
        """Let whatever of the game's own is due by now happen."""

    @abstractmethod
    def offers(self) -> MenuCommands:
        """The commands of the game's own menu items."""

    @abstractmethod
    def lay_out(self) -> None:
        """Make `field`, and what stands around it, for the game that is shown."""

    @abstractmethod
    def diagram(self, sight: FieldViewState, click: ClickCommand) -> tuple[FieldView, Widget]: ...

    @abstractmethod
    def show_note(self, note: Note | None) -> None: ...

    @abstractmethod
    def show_status(self) -> None: ...

    @abstractmethod
    def enter_score(self, record: Record) -> None:
        """A game has been won that may enter a table."""

    @property
    def now(self) -> int:
        return self.referee.now

    @property
    def pointed_at(self) -> Square:
        """The square nearest to the pointer."""
        return self.field.nearest_cell(self.ui.pointer or self.field.box.centre)

    @property
    def classic(self) -> Setup | None:
        """The classic field, while one is chosen instead of a level."""
        setup: Setup | None = getattr(self.switches.value, f"{self.title.lower()}_classic")
        return setup

    @property
    def headline(self) -> str:
        """Words for the bar that come before any other."""
        referee, (record, before) = self.referee, self.games.last_filed
        if referee.mode is Mode.OVER and record is referee.record and before:
            return captions.personal_best(record.game, before.best_time, before.best_rate)
        if referee.clock.running and self.ui.idle and not self._note and not self.switches.value.odds:
            return captions.for_the_stuck(referee.record)
        if referee.mode is not Mode.PLAYING or referee.clock.running:
            return ""
        last = referee.record.entries[-1].action if referee.record.entries else None
        return captions.OF_HELP.get(last) or captions.RESUME * self.games.should_offer_resume

    @property
    def window_shape(self) -> WindowShape:
        size: WindowSize | None = getattr(self.switches.value, f"{self.title.lower()}_window")
        return WindowShape(Size(size.width, size.height) if size else None, self.switches.value.fullscreen)

    @property
    def shows_screen_behind(self) -> bool:
        return False

    def frame(self) -> Frame:
        zoom = self.zoom() if self.switches.value.zoom and self.ui.idle and not self._note else None
        return self.picture(zoomed=zoom is not None)._replace(monitor=self.switches.value.monitor, zoom=zoom)

    def handle(self, event: Event, now: int) -> None:
        self.tick(now)
        if event is WindowEvent.CLOSED:
            self.quit()
            return
        if isinstance(event, WindowShape):
            size = {f"{self.title.lower()}_window": WindowSize(*event.size)} if event.size else {}
            self.switches.change(fullscreen=event.fullscreen, **size)
        elif event is WindowEvent.MONITOR_FAILED:
            self.switches.change(monitor=False)
            self.clerk.tell("This display cannot draw the monitor, so that is now off, and the picture is sharp.")
        elif event is WindowEvent.SHOWN:
            self.games.look_for_games()
            record = self.referee.record
            self._use_switches(self.switches.read_again(game_at_stake=record.scorable and bool(record.started)))
        if isinstance(event, Pasted | Dropped) or (event == KeyDown("v", ctrl=True) and not self.ui.dialogs):
            self._take_in(event)
        else:
            self.act(event)
        if point := self.ui.pointer:
            self.referee.follow_pointer(*self.field.to_grid_position(point, STEPS_IN_A_SQUARE))
        self._catch_up()

    def tick(self, now: int) -> None:
        self.clerk.tick(now)
        self.referee.tick(now)
        self.ui.tick(now)
        self.extras.work()
        self.advance()
        self._catch_up()

    def wake_at(self) -> int | None:
        return earliest(
            [
                self.referee.wake_at(),
                self.ui.wake_at(),
                self.extras.wake_at(),
                self.clerk.retry_at,
                self.games.save_at,
            ]
        )

    def hear_news(self) -> None:
        while self.referee.news:
            self.hear(self.referee.news.pop(0))
        if self.referee.shown_record.deal is not self._laid_out:
            self._laid_out = self.referee.shown_record.deal
            self.lay_out()

    def hear(self, news: GameEvent) -> None:
        if isinstance(news, Ended) and news.record.game.won and news.record.scorable:
            self.enter_score(news.record)
        elif isinstance(news, GaveUpSearch):
            self.switches.change(no_guess=False)
            if news.why:
                self.clerk.tell(f"{news.why}.\nNo-guess fields are now off, and this field may need a guess.")
        self.games.hear(news)

    def menus(self) -> list[MenuItem]:
        dealing = self.referee.is_dealing
        shared = {
            "Resume": MenuCommand(self.resume, enabled=self.games.can_resume),
            "History...": MenuCommand(self._open_history, enabled=not dealing),
            "Share...": MenuCommand(lambda: self.ui.build_and_open(self._sharing.dialog), enabled=not dealing),
            "School...": MenuCommand(self.school.open, enabled=not dealing),
            "Classic Fields...": MenuCommand(self._open_classic, checked=self.classic is not None),
            "Switches...": MenuCommand(self._open_switches),
            **dict.fromkeys(("Play Minefield", "Play Minerva"), MenuCommand(self.switch_game)),
        }
        return with_offers(self.menu_layout, {**self.offers(), **self.extras.offers(), **shared})

    def allow_writing(self, allowed: bool) -> None:
        self.games.writes = allowed and self._home is not None
        self.switches.document.read_only = not self.games.writes

    def resume(self) -> None:
        if record := self.games.load_unfinished():
            self.referee.begin(record, Action.RESUME)
        else:
            self.clerk.tell("There is no unfinished game to resume.")

    def play_field(self, classic: Setup | None) -> None:
        """A new game on a classic field, or else on the game's own level."""
        self.switches.change(**{f"{self.title.lower()}_classic": classic})
        self.referee.choose(self.order())

    def quit(self) -> None:
        self.ui.dismiss_dialogs()
        self.hear_news()
        self.games.close()
        self.clerk.finish()
        self.finished = True

    def rescue(self) -> None:
        """Save what can be saved after an unexpected exception. Any step may fail, and the others are still tried."""
        for step in (self.ui.dismiss_dialogs, self.hear_news, self.games.close, self.clerk.finish):
            with suppress(Exception):
                step()

    def switch_game(self) -> None:
        self.referee.stop_looking_back()
        if self.referee.clock.running:
            self.referee.pause()
        self.games.save()
        self.requests.append(SwitchGame())

    def watch(self, record: Record) -> None:
        """In the game that it was played in."""
        if record.rules.game == self.title.lower():
            self.referee.look_back(record)
        else:
            self.for_the_other_game = record
            self.switch_game()

    @property
    def _sharing(self) -> "Sharing":
        return Sharing(self.ui, self.referee, self.extras, self.requests, self.check_board, self.watch)

    def _take_in(self, event: Event) -> None:
        """Not behind a dialog, which may be about the game in progress."""
        if self.ui.dialogs or self.referee.is_dealing:
            return
        self.ui.close_menu()
        match event:
            case Pasted(text):
                self._sharing.paste(text)
            case Dropped(path):
                self._sharing.drop(path)
            case _:
                self.requests.append(AskForPaste())

    def _open_history(self) -> None:
        parts = (
            self.ui,
            self.games.history,
            self.referee,
            self.extras.review,
            self._home and self._home / "exports",
            self.clerk.tell,
        )
        self.ui.build_and_open(lambda kit: HistoryWindow(kit, *parts).dialog)

    def _open_classic(self) -> None:
        self.ui.build_and_open(
            lambda kit: ClassicDialog(kit, self.ui, self.classic, self.largest_field, self.play_field).dialog
        )

    def _open_switches(self) -> None:
        def change(changes: dict[str, bool]) -> None:
            self.switches.change(**changes)
            self._use_switches(changes)

        labels, now = (
            {**self.own_switches, **SHARED},
            replace(self.switches.value, no_guess=self.referee.dealer.no_guess),
        )
        self.ui.build_and_open(lambda kit: switches_dialog(kit, self.ui, labels, now, change))

    def _use_switches(self, changes: Mapping[str, Any]) -> None:
        if changes:
            self.referee.change_order(self.order())
        if "no_guess" in changes:
            self.referee.want_no_guess(changes["no_guess"])

    def _catch_up(self) -> None:
        """Brings the screen's widgets into line with the referee, so that drawing them has nothing to change."""
        self.hear_news()
        self.games.tick(self.now)
        self.extras.follow(self.field, self.pointed_at)
        self.field.show(self.extras.sight())
        self.field.enabled = self.extras.field_takes_clicks
        if (note := self.extras.note) is not self._note:
            self._note = note
            self.show_note(note)
        while self.clerk.messages and not self.ui.awaits_typing:
            self.ui.tell(self.title, self.clerk.messages.pop())
        self.show_status()
