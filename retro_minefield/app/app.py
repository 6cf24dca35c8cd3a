"""`App`, the base class of every game. It is wiring: it joins a game's own parts to those that all games share.

Input goes down to the referee. The referee reports events, and `App` passes them on and brings the screen up to date.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from PIL import Image

from retro_minefield.app.extras.actions import extras_commands
from retro_minefield.app.extras.commands import UNLISTED_KEYS, unlisted_command
from retro_minefield.app.extras.dailyplay import DailyPlay
from retro_minefield.app.extras.display import field_view_state
from retro_minefield.app.extras.lastgame import LastGame
from retro_minefield.app.extras.odds import OddsOverlay
from retro_minefield.app.extras.panel import PanelSlot
from retro_minefield.app.extras.panels.automatic import panel_for_mode
from retro_minefield.app.extras.panels.lastgame import offer_last_game
from retro_minefield.app.extras.pasting import handle_paste
from retro_minefield.app.extras.school.launcher import SchoolLauncher
from retro_minefield.app.fairplay import why_not_scored
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.note import Note
from retro_minefield.app.profile import Profile
from retro_minefield.app.settings import GameMemory, WindowSize
from retro_minefield.field.entries import Action
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import STEPS_IN_A_SQUARE, Deal, Record
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.records.gamestore import GameStore
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.events import GameEnded, GameEvent, LuckGivenUp, MoveLeftToLuck
from retro_minefield.referee.referee import Referee
from retro_minefield.registry import GAMES, GameId
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.events import (
    ButtonDown,
    ButtonUp,
    Dropped,
    Event,
    KeyDown,
    Pasted,
    Typed,
    WindowEvent,
    WindowShape,
)
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.menus import CommandId, MenuCommands, MenuItem, shortcut_keys, with_commands
from retro_minefield.screen.program import Frame, Request, earliest
from retro_minefield.screen.viewport import Zoom
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand

_PASTE_KEY = KeyDown("v", ctrl=True)
_NO_GUESS_IS_OFF = "No-guess fields are now off, and this field may need a guess."
_FAIR_IS_OFF = "Fair is now off, and the mines stay where chance puts them."
_LEFT_TO_LUCK = "That move was too hard for the coach to judge, so it was not Fair: the mines stayed where they were."


class GameSwitch(NamedTuple):
    """A request to give the window to another game, perhaps to show one of that game's replays."""

    game_id: GameId
    replay: Record | None = None


class App(ABC):
    """A game as a `Program`: events and the time go in, and a picture comes out.

    A subclass builds its referee, its user interface and its own parts, and then calls this constructor. The abstract
    methods are all that is left to write. The coach, undo, resume, the history and replays come with this class.
    """

    game_id: ClassVar[GameId]
    display_size: ClassVar[Size]
    mouse_of_1993: ClassVar[str] = "The left button opens a square, and the right button marks it."
    """The sentence with which Ways to Play explains the game's own use of the mouse."""
    has_plain_numbers: ClassVar[bool] = False
    """True if the game's numbers all had one colour in 1993, so that Display offers coloured numbers."""
    help_texts: ClassVar[Sequence[str]] = ()
    """The game's own pages of help, which the school offers after the rules."""
    largest_field: ClassVar[Grid | None] = None
    """The largest classic field that the game can play, if it has a limit."""
    field: FieldView
    """The widget that shows the squares. `lay_out` makes it."""

    def __init__(self, profile: Profile, referee: Referee, ui: DialogHost[Any], menus: Sequence[MenuItem]) -> None:
        self.profile = profile
        self.referee = referee
        self.ui = ui
        self.finished = False
        self.switch_request: GameSwitch | None = None
        """`GameSwitcher` carries this out, and clears it."""
        self.games = GameStore(profile, profile.filing, self.game_id, profile.wall_clock)
        profile.fair_play.watch_over(referee, self.games)
        self.school = SchoolLauncher(self)
        self.panels = PanelSlot(referee, panel_for_mode)
        self.odds = OddsOverlay(referee, profile.settings)
        self.last_game = LastGame(referee, profile)
        self.daily = DailyPlay(referee, self.games, profile, ui)
        self._menu_layout = menus
        self._settings_in_use = profile.settings.value
        self._deal_on_screen: Deal | None = None
        self._note_on_screen: Note | None = None
        self._follow_referee()

    # What each game supplies

    @staticmethod
    @abstractmethod
    def icon() -> Image.Image:
        """Return the picture for the task bar and the launcher."""

    @staticmethod
    @abstractmethod
    def check_board(mines: SquareSet) -> None:
        """Raise `FormatError` if this game cannot play a board with these mines."""

    @abstractmethod
    def spec_for(self, classic: Setup | None) -> GameSpec:
        """Return the kind of game that the settings ask for, on a classic field, or with None on the game's own level.

        The rules are those for the mouse of 1993. `game_spec` applies the player's choice of mouse to them.
        """

    @abstractmethod
    def own_commands(self) -> MenuCommands:
        """Return the commands of the game's own menu items, by their ids."""

    @abstractmethod
    def handle_input(self, event: Event) -> None:
        """Act on a key, the mouse or a window event. Offer keys to `extras_take_key` while no dialog is open."""

    @abstractmethod
    def lay_out(self, state: FieldViewState) -> None:
        """Make `field`, and what stands around it, for another deal."""

    @abstractmethod
    def diagram(
        self, state: FieldViewState, click: ClickCommand | None, room: Size | None = None
    ) -> tuple[FieldView, Widget]:
        """Return a field for a lesson, and the widget that holds the field with its frame.

        It has large squares. Given a `room`, it has small squares, and shows only as many of them as fit in that room.
        """

    @abstractmethod
    def mine_counter(self, count: int) -> Widget:
        """Return the game's own counter of the mines that are left, showing a fixed count, for a lesson."""

    @abstractmethod
    def show_note(self, note: Note | None) -> None:
        """Show the open panel's note beside the field, or take the note away."""

    @abstractmethod
    def show_status(self) -> None:
        """Bring the game's bar and counters up to date. This is called after every event and tick."""

    @abstractmethod
    def picture(self) -> Frame:
        """Draw the screen."""

    def zoom(self) -> Zoom | None:
        """Return the part of the screen to zoom to, or None if the whole screen must be seen."""
        return None

    def advance(self) -> None:  # noqa: B027 (a game need not have anything that moves)
        """Let the game's own timed things happen. This is called at every tick."""

    def on_settings_changed(self) -> None:  # noqa: B027 (a game need not draw anything that a setting changes)
        """Redraw what depends on the shared settings, because one of them has changed."""

    def enter_score(self, record: Record) -> bool:
        """Enter a fair win in the game's score tables, and return whether it was good enough for a place."""
        return False

    @property
    def show_own_picture(self) -> Callback | None:
        """A command that shows the game's picture of 1993, if the player owns it. The sheet of figures offers it."""
        return None

    @property
    def shows_screen_behind(self) -> bool:
        """True while a part of another game's screen can be seen behind this one."""
        return False

    # The program

    @property
    def title(self) -> str:
        return GAMES[self.game_id].title

    @property
    def requests(self) -> list[Request]:
        return self.ui.requests

    @property
    def window_shape(self) -> WindowShape:
        size = self.memory.window
        return WindowShape(Size(size.width, size.height) if size else None, self.profile.settings.value.fullscreen)

    def handle(self, event: Event, now: int) -> None:
        self.tick(now)
        if event is WindowEvent.CLOSED:
            self.quit()
            return
        if isinstance(event, ButtonDown | ButtonUp | KeyDown | Typed):
            self.profile.fair_play.follow_other_windows()
        self._handle_window_event(event)
        if isinstance(event, Pasted | Dropped) or (event == _PASTE_KEY and not self.ui.dialogs):
            handle_paste(self, event)
        else:
            self.handle_input(event)
        if point := self.ui.pointer:
            self.referee.follow_pointer(*self.field.to_grid_position(point, STEPS_IN_A_SQUARE))
        self._update()

    def tick(self, now: int) -> None:
        self.profile.saves.tick(now)
        self.referee.tick(now)
        self.ui.tick(now)
        self.panels.tick()
        self.advance()
        self._update()

    def wake_at(self) -> int | None:
        times = [self.referee.wake_at(), self.ui.wake_at(), self.panels.wake_at()]
        return earliest([*times, self.profile.saves.retry_at, self.games.save_at])

    def frame(self) -> Frame:
        settings = self.profile.settings.value
        zoom = self.zoom() if settings.zoom and self.ui.idle and not self._note_on_screen else None
        return self.picture()._replace(monitor=settings.monitor, zoom=zoom)

    # What the games and the Extras share

    @property
    def now(self) -> int:
        return self.referee.now

    @property
    def memory(self) -> GameMemory:
        """What the shared settings remember for this game."""
        return self.profile.settings.value.of_game(self.game_id)

    @property
    def pointed_at(self) -> Square:
        """The square nearest to the pointer."""
        return self.field.nearest_cell(self.ui.pointer or self.field.box.centre)

    def commands(self) -> MenuCommands:
        """Return every command as it stands at this moment, by its id."""
        return {**self.own_commands(), **extras_commands(self)}

    def menus(self) -> list[MenuItem]:
        return with_commands(self._menu_layout, self.commands())

    def run(self, command_id: CommandId) -> None:
        """Run a command as its menu item would. Buttons use this."""
        command = self.commands()[command_id]
        if command.enabled:
            command.run()

    def extras_take_key(self, event: Event) -> bool:
        """Offer a key to the open panel, and then to the commands that no menu lists. Return whether it was used."""
        if not isinstance(event, KeyDown):
            return False
        if self.panels.handle_key(event, shortcut_keys(self._menu_layout) | UNLISTED_KEYS.keys()):
            return True
        command_id = unlisted_command(event)
        if command_id:
            self.run(command_id)
        return command_id is not None

    def on_event(self, event: GameEvent) -> None:
        """Pass on one of the referee's events. A game extends this to flash or to beep."""
        self.odds.on_event(event)
        self.games.on_event(event)
        self.daily.on_event(event)
        match event:
            case GameEnded(record):
                is_scored = record.game.won and record.scorable and self.enter_score(record)
                self.last_game.remember(record, why_not_scored(record) if record.game.won and not is_scored else "")
                offer_last_game(self)
            case LuckGivenUp(luck, reason):
                self.profile.settings.change(luck=Luck.AS_DEALT)
                if reason:
                    self.profile.notices.add(f"{reason}\n{_NO_GUESS_IS_OFF if luck.no_guess else _FAIR_IS_OFF}")
            case MoveLeftToLuck():
                self.profile.notices.add(_LEFT_TO_LUCK)

    def game_spec(self) -> GameSpec:
        """Return the kind of game that the settings ask for."""
        spec = self.spec_for(self.memory.classic)
        return spec._replace(rules=self.memory.mouse.applied_to(spec.rules))

    def play_field(self, classic: Setup | None) -> None:
        """Start a new game on a classic field, or with None on the game's own level."""
        self.profile.settings.change_game(self.game_id, classic=classic)
        self.referee.dealer.luck = self.profile.settings.value.luck  # Otherwise a change of luck would deal again.
        self.referee.choose(self.game_spec())

    def resume(self) -> None:
        if record := self.games.load_unfinished():
            self.referee.begin(record, Action.RESUME)
        else:
            self.profile.notices.add("There is no unfinished game to resume.")

    def switch_to(self, game_id: GameId, replay: Record | None = None) -> None:
        """Ask for another game to get the window. This game is paused and saved."""
        self.referee.return_to_game()
        if self.referee.clock.running:
            self.referee.pause()
        self.games.save()
        self.switch_request = GameSwitch(game_id, replay)

    def quit(self) -> None:
        for step in self._closing_steps():
            step()
        self.finished = True

    def rescue(self) -> None:
        """Save what can be saved after an unexpected exception. Any step may fail, and the others are still tried."""
        for step in self._closing_steps():
            with suppress(Exception):
                step()

    def _closing_steps(self) -> list[Callback]:
        return [
            self.ui.dismiss_dialogs,
            self._pass_on_events,
            self.games.save_all,
            self.profile.saves.finish,
            self.games.close,
        ]

    def _handle_window_event(self, event: Event) -> None:
        settings = self.profile.settings
        match event:
            case WindowShape(size, fullscreen):
                settings.change(fullscreen=fullscreen)
                if size:
                    settings.change_game(self.game_id, window=WindowSize(size.width, size.height))
            case WindowEvent.MONITOR_FAILED:
                settings.change(monitor=False)
                message = "This display cannot draw the monitor, so that is now off, and the picture is sharp."
                self.profile.notices.add(message)
            case WindowEvent.SHOWN:
                self.games.look_for_games()
                settings.read_again()
                self.odds.follow_setting()

    # Keeping the screen up to date

    def _update(self) -> None:
        """Bring the widgets into line with the referee, so that drawing them has nothing left to change."""
        self._pass_on_events()  # An event can change a setting, and a setting can start a new game.
        self._follow_settings()
        self._follow_referee()
        self.games.tick(self.now)
        self.last_game.follow_referee()
        self.daily.follow_referee()
        self.panels.follow_referee()
        self.odds.near = self.pointed_at
        self.field.show(field_view_state(self.referee, self.panels, self.odds))
        self.field.enabled = self.panels.field_takes_clicks
        if self.panels.note is not self._note_on_screen:
            self._note_on_screen = self.panels.note
            self.show_note(self._note_on_screen)
        notices = self.profile.notices.waiting
        while notices and not self.ui.awaits_typing:
            self.ui.tell(self.title, notices.pop())  # The oldest notice is opened last, and so lies on top.
        self.show_status()

    def _follow_settings(self) -> None:
        """Apply the shared settings that have changed: in a dialog, in another game, or in another window."""
        before = self._settings_in_use
        settings = self._settings_in_use = self.profile.settings.value
        if settings is before:
            return
        self.on_settings_changed()
        self.referee.change_spec(self.game_spec())
        if settings.luck is not self.referee.dealer.luck:
            self.referee.change_luck(settings.luck)

    def _follow_referee(self) -> None:
        self._pass_on_events()
        if self.referee.shown_record.deal is not self._deal_on_screen:
            self._deal_on_screen = self.referee.shown_record.deal
            self.lay_out(FieldViewState(self.referee.shown_game))

    def _pass_on_events(self) -> None:
        while self.referee.events:
            self.on_event(self.referee.events.popleft())


def start_referee(profile: Profile, dealer: Dealer, spec: GameSpec) -> Referee:
    """Return a referee that has dealt a game's first field, with the luck that the shared settings ask for."""
    dealer.luck = profile.settings.value.luck
    return Referee(dealer, spec, profile.wall_clock)
