"""Minerva as a program: it joins the game's rules, its DOS screen and its files."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from functools import partial
from types import MappingProxyType
from typing import Any, TypeVar

from PIL import Image

from retro_minefield.app.app import App, start_referee
from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.extras.display import extras_caption, headline
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.app.note import Note
from retro_minefield.app.profile import Profile
from retro_minefield.field.clock import SECOND
from retro_minefield.field.grid import CORNER
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Record
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.looks.dos.desktop import ROOM, Desktop
from retro_minefield.looks.dos.style import SCREEN
from retro_minefield.minerva import sounds
from retro_minefield.minerva.dialogs import information
from retro_minefield.minerva.dialogs.coloureditor import ColourEditor
from retro_minefield.minerva.dialogs.highscore import TopTens
from retro_minefield.minerva.dialogs.options import options
from retro_minefield.minerva.fieldview import MinervaView, diagram
from retro_minefield.minerva.files import MinervaFiles
from retro_minefield.minerva.keyboard import STEP, Keyboard
from retro_minefield.minerva.menus import MinervaCommand, menu_layout
from retro_minefield.minerva.notes import NoteBoxes
from retro_minefield.minerva.palette import DEFAULT, to_eight_bits
from retro_minefield.minerva.play import MinervaPlay
from retro_minefield.minerva.rules import spec_for
from retro_minefield.minerva.scores import Category
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, Settings
from retro_minefield.minerva.statusbar import HazardLamps, Status, StatusBar, mine_gauge, size_and_level_labels
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.events import GameEvent
from retro_minefield.registry import MINERVA
from retro_minefield.screen.events import ButtonDown, Event, KeyDown, PointerMoved, Wheel, WindowEvent
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.menus import CommandId, MenuCommand, MenuCommands
from retro_minefield.screen.program import Frame, earliest
from retro_minefield.screen.sprite import art, icon_of, sprite
from retro_minefield.screen.viewport import Zoom
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.storage.typedjson import differences

E = TypeVar("E", bound=Enum)


class Minerva(App):
    """The DOS game. It fills the screen, starts with an open corner, and is won by opening every safe square.

    Its manual calls opening a square *stepping* on it.
    """

    game_id = MINERVA.id
    display_size = SCREEN
    mouse_of_1993 = "The left button steps, and the right button marks. Settings > Options has SuperClick."
    largest_field = FieldSize.LARGE.value
    ui: Desktop
    field: MinervaView

    def __init__(self, profile: Profile, dealer: Dealer, overrides: Mapping[str, Any] = MappingProxyType({})) -> None:
        """`overrides` are fields of `Settings` for this run, which are not saved."""
        self.profile = profile
        if "size" in overrides or "level" in overrides or dealer.board:
            profile.settings.override_game(self.game_id, classic=None)
        self.files = MinervaFiles(profile)
        self.settings = replace(self.files.settings.value, **overrides)
        referee = start_referee(profile, dealer, self.game_spec())
        desktop = Desktop(menu_layout(), self.menus)
        self._sounds = sounds.SoundQueue(desktop.requests, on=self.settings.sound)
        self._keyboard = Keyboard()
        self._notes = NoteBoxes(desktop)
        self._top_tens = TopTens(desktop, self.files)
        self.play = MinervaPlay(referee, self._sounds)
        self.status = StatusBar(self._turn_size, self._turn_level, partial(self.run, ExtrasCommand.NEW_GAME))
        super().__init__(profile, referee, desktop, menu_layout())
        desktop.cursor.point = self.field.aim(CORNER)
        self._sounds.beep(sounds.WARM_UP)

    @staticmethod
    def icon() -> Image.Image:
        return icon_of(sprite(art("minerva/sea")["mine 26"]), to_eight_bits(DEFAULT))

    @staticmethod
    def check_board(mines: SquareSet) -> None:
        largest = FieldSize.LARGE.value
        if mines.grid.columns > largest.columns or mines.grid.rows > largest.rows:
            raise FormatError(f"a board of {mines.grid}, but Minerva shows at most {largest}; Minefield can play it")
        if not 0 < len(mines) < mines.grid.area:
            raise FormatError("a board needs at least one mine and one safe square")

    # Playing

    def spec_for(self, classic: Setup | None) -> GameSpec:
        return spec_for(self.settings, classic)

    def own_commands(self) -> MenuCommands:
        ui = self.ui
        referee = self.referee
        settings = self.settings
        commands: dict[CommandId, MenuCommand] = {
            MinervaCommand.HINT: MenuCommand(self.play.ask_for_hint, enabled=self.play.can_hint),
            MinervaCommand.PAUSE: MenuCommand(
                self.play.toggle_pause, enabled=referee.is_playing or referee.is_paused, checked=referee.is_paused
            ),
            MinervaCommand.RESET_SCORES: MenuCommand(self._top_tens.ask_to_reset_all),
            MinervaCommand.QUIT: MenuCommand(self.quit),
            MinervaCommand.OPTIONS: MenuCommand(lambda: ui.open(options(ui, settings, self._use_options))),
            MinervaCommand.COLOUR_EDITOR: MenuCommand(self._open_colour_editor),
            MinervaCommand.HIGH_SCORE: MenuCommand(partial(self._top_tens.open, self._category)),
            MinervaCommand.STORY: MenuCommand(lambda: ui.open(information.story(ui))),
            MinervaCommand.CREDITS: MenuCommand(lambda: ui.open(information.credits(ui))),
            MinervaCommand.ICONS: MenuCommand(lambda: ui.open(information.icons(ui, settings))),
            MinervaCommand.KEYS: MenuCommand(lambda: ui.open(information.keys(ui))),
        }
        is_own_field = not self.memory.classic
        for level in MinervaLevel:
            is_chosen = is_own_field and level is settings.level
            commands[level] = MenuCommand(partial(self.change, level=level), checked=is_chosen)
        for size in FieldSize:
            is_chosen = is_own_field and size is settings.size
            commands[size] = MenuCommand(partial(self.change, size=size), checked=is_chosen)
        for exterior in Exterior:
            is_chosen = exterior is settings.exterior
            commands[exterior] = MenuCommand(partial(self.change, exterior=exterior), checked=is_chosen)
        for hazard in Hazard:
            commands[hazard] = MenuCommand(partial(self._toggle_hazard, hazard), checked=hazard in settings.hazards)
        return commands

    def handle_input(self, event: Event) -> None:
        ui = self.ui
        if event is WindowEvent.MINIMISED:
            self.referee.pause()
        elif event == KeyDown("escape") and ui.idle:
            self.play.search = None
        # While the hint searches, it moves the cursor and the mouse does not.
        ui.cursor.pinned = self.play.search is not None and ui.idle and self.referee.is_playing
        if translated := ui.translate_event(event):
            self._deliver(translated)
        if not (ui.idle and ui.holding):
            self._keyboard.locked = None

    def on_event(self, event: GameEvent) -> None:
        self.play.on_event(event)
        super().on_event(event)

    def enter_score(self, record: Record) -> bool:
        seconds = (record.game.time + record.game.penalty) // SECOND
        return self._top_tens.enter(self._category, seconds, record.rules.hazards)

    def advance(self) -> None:
        button_down = self.ui.holding or self.ui.mouse.any_button_down
        if square := self.play.tick(self.pointed_at, attentive=self.ui.idle, button_down=button_down):
            self.ui.move_cursor(self.field.aim(square))

    def wake_at(self) -> int | None:
        return earliest([super().wake_at(), self.play.wake_at(attentive=self.ui.idle)])

    def _deliver(self, event: Event) -> None:
        ui = self.ui
        if isinstance(event, ButtonDown) and self._is_too_soon(event):
            return
        if not ui.idle:
            ui.handle(event, self.now)
        elif isinstance(event, Wheel):
            self.field.scroll(event)
        elif not (self.extras_take_key(event) or ui.run_shortcut(event)):
            self._use_keys_as_mouse(event)

    def _is_too_soon(self, press: ButtonDown) -> bool:
        """Tell whether a press on the field comes so soon after the end that it was meant for the game.

        Such a press would start a new game, or accept the name for a score, before the player has seen the end.
        """
        reaches_field = self.field.box.holds(press.point) and (self.ui.idle or self.ui.awaits_typing)
        return reaches_field and self.play.has_just_ended

    def _use_keys_as_mouse(self, event: Event) -> None:
        """Deliver the mouse events that a key stands for. Any other event is delivered as it is."""
        ui = self.ui
        for action in self._keyboard.translate(event, ui.cursor.point, self.field):
            if action is not event:
                ui.cursor.visible = True
                if isinstance(action, PointerMoved):
                    action = self._move_cursor_by_key(action.point)
            ui.handle(action, self.now)

    def _move_cursor_by_key(self, point: Point) -> PointerMoved:
        ui = self.ui
        ui.move_cursor(point)
        if ui.note and ui.note.root.box.holds(ui.cursor.point) and self.field.enabled:
            self.panels.close()  # Otherwise the keys could not reach the squares behind the note.
        return PointerMoved(ui.cursor.point)

    # Settings

    def change(self, **changes: Any) -> None:
        """Change and save settings. Choosing a size, a level or a hazard starts a new game, even if it is no change."""
        self.settings = replace(self.settings, **changes)
        self.files.change_settings(changes)
        if "size" in changes or "level" in changes:
            self.play_field(classic=None)
        elif "hazards" in changes:
            self.referee.spec = self.game_spec()
            self.referee.deal()
        else:
            self.referee.change_spec(self.game_spec())
            self.lay_out(self.field.state)
        self._sounds.on = self.settings.sound
        self._sounds.beep(sounds.WARM_UP)

    @property
    def _category(self) -> Category:
        """The size and the level, which together name one of the twelve score tables."""
        return self.settings.size, self.settings.level

    def _use_options(self, settings: Settings) -> None:
        changes = differences(self.settings, settings)
        if "superclick" in changes or "two_flags" in changes:
            # The modern mouse overrules these two options, so the player's change would not show.
            self.profile.settings.change_game(self.game_id, mouse=MouseStyle.AS_IN_1993)
        self.change(**changes)

    def _toggle_hazard(self, hazard: Hazard) -> None:
        chosen = set(self.settings.hazards) ^ {hazard}
        self.change(hazards=tuple(each for each in Hazard if each in chosen))

    def _turn_size(self, step: int) -> None:
        self.change(size=_next_member(self.settings.size, step))

    def _turn_level(self, step: int) -> None:
        self.change(level=_next_member(self.settings.level, step))

    def _open_colour_editor(self) -> None:
        files = self.files
        editor = ColourEditor(
            self.ui, files.palette, files.palette_at_start, self.settings.values_3d, files.save_palette
        )
        self.ui.open(editor)

    # The screen

    def picture(self) -> Frame:
        palette = self.files.palette
        for dialog in self.ui.dialogs:
            if isinstance(dialog, ColourEditor):
                palette = dialog.palette
        return Frame(self.ui.picture([self.hazard_lamps]), to_eight_bits(palette))

    def zoom(self) -> Zoom | None:
        return Zoom(self.field.frame, ROOM.y)

    def lay_out(self, state: FieldViewState) -> None:
        self.ui.mouse.swapped = self.settings.left_handed
        self.ui.menus.autodrop = self.settings.autodrop
        self.field = MinervaView(state, self.settings, self.ui.cursor, self.play)
        self.hazard_lamps = HazardLamps(state.game.rules.hazards)
        self._size_and_level = size_and_level_labels(self.referee.shown_record)
        self.ui.show([self.field, self.status])

    def diagram(
        self, state: FieldViewState, click: ClickCommand | None, room: Size | None = None
    ) -> tuple[FieldView, Widget]:
        return diagram(self.settings, self.ui.cursor, state, click, room)

    def mine_counter(self, count: int) -> Widget:
        return mine_gauge(count)

    def show_note(self, note: Note | None) -> None:
        self._notes.show(note, self.field, self.panels.close)

    def show_status(self) -> None:
        referee = self.referee
        size, level = self._size_and_level
        seconds = referee.time_shown // SECOND
        self.status.show(Status(size, referee.shown_game.mines_left, self._message(), seconds, level))

    def _message(self) -> str:
        """Return the words for the middle of the status bar."""
        if locked := self._keyboard.locked:
            return "Step button locked" if locked is STEP else "Mark button locked"
        # The game's own words invite a step on the field, which a panel can forbid.
        own_message = self.play.message(self.last_game.unscored_reason) if self.panels.field_takes_clicks else ""
        greeting = _greeting(self.referee.record.deal.luck)
        return headline(self) or own_message or extras_caption(self) or f"{greeting}   F1 lists the keys"


def _greeting(luck: Luck) -> str:
    if luck is Luck.FAIR:
        return "A Fair game"
    return "No guess needed" if luck.no_guess else "Minerva 1.0e"


def _next_member(member: E, step: int) -> E:
    """Return the member of the same enum that lies this many places further on, going round at the ends."""
    members = list(type(member))
    return members[(members.index(member) + step) % len(members)]
