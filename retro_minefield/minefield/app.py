"""Minefield as a program: it joins the game's rules, the Workbench screen and the player's file."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from PIL import Image

from retro_minefield.app.app import App, start_referee
from retro_minefield.app.extras.commands import ExtrasCommand, SwitchTo
from retro_minefield.app.extras.display import RESUME_CAPTION, extras_caption, headline
from retro_minefield.app.fieldview import FieldView, FieldViewState, squares_that_fit
from retro_minefield.app.note import Note
from retro_minefield.app.profile import Profile
from retro_minefield.field.record import Record
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.looks.amiga.modes import DISPLAY_SIZE, ScreenMode
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.looks.amiga.workbench2 import Workbench2
from retro_minefield.minefield.appearance import load_appearance
from retro_minefield.minefield.desktopicons import DesktopIcons
from retro_minefield.minefield.fieldview import MinefieldView, framed
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minefield.fitting import is_from_outside, tiles_that_fit
from retro_minefield.minefield.gamewindow import (
    FEWEST_COUNTER_DIGITS,
    Counter,
    GameWindow,
    alarm_seconds_left,
    largest_field,
)
from retro_minefield.minefield.help import HELP_TEXTS
from retro_minefield.minefield.levels import PRESETS, Level, suicidal
from retro_minefield.minefield.menus import MinefieldCommand, menu_layout
from retro_minefield.minefield.notes import NoteWindows
from retro_minefield.minefield.pause import Pause
from retro_minefield.minefield.prefs import FILE_NAME, Prefs
from retro_minefield.minefield.requesters.about import about
from retro_minefield.minefield.requesters.custom import CustomRequester
from retro_minefield.minefield.requesters.hall import Hall
from retro_minefield.minefield.requesters.preferences import PrefsRequester
from retro_minefield.minefield.rules import spec_for
from retro_minefield.minefield.selfdestruction import SelfDestruction, ran_out_of_time
from retro_minefield.minefield.snapshot import SnapshotFile
from retro_minefield.minefield.tiles import MinefieldTiles, tileset
from retro_minefield.minefield.titles import dead_shortcut_titles, screen_titles, with_way_to_the_menus
from retro_minefield.plurals import amount
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.events import DealCancelled, GameBegan, GameEnded, GameEvent, PlayContinued
from retro_minefield.registry import MINEFIELD, MINERVA, other_games
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.events import ARROWS, Event, KeyDown, Typed, WindowEvent
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.menus import CommandId, MenuCommand, MenuCommands
from retro_minefield.screen.program import Frame, earliest
from retro_minefield.screen.sprite import art, icon_of, sprite
from retro_minefield.screen.viewport import Zoom
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.solver.words import counted

_DIAGRAM_MAGNIFICATION = 2


class Minefield(App):
    """The Amiga game. Its window stands on a Workbench screen, and it is won by marking every mine."""

    game_id = MINEFIELD.id
    display_size = DISPLAY_SIZE
    mouse_of_1993 = "The left button opens a square. The right button marks it with X, then with ?, then clears it."
    has_plain_numbers = True
    help_texts = HELP_TEXTS
    ui: Workbench
    field: MinefieldView

    def __init__(self, profile: Profile, dealer: Dealer, overrides: Mapping[str, Any] = MappingProxyType({})) -> None:
        """`overrides` are fields of `Prefs` for this run."""
        self.profile = profile
        self.files = MinefieldFiles(profile, overrides)
        if "level" in overrides or dealer.board:
            profile.settings.override_game(self.game_id, classic=None)
        if "level" not in overrides:
            self.files.recall_level(self.memory.level, self.memory.custom)
        self._appearance = load_appearance(self.files, profile.notices.add)
        self.ui = Workbench(self._appearance.look, self.prefs.mode, self.menus, to_back=self._show_screen_behind)
        self._notes = NoteWindows(self.ui)
        self._hall = Hall(self.ui, self.files)
        open_minerva = partial(self.run, SwitchTo(MINERVA.id))
        self._icons = DesktopIcons(self.ui, SnapshotFile(profile), self.open_tutorial, open_minerva)
        referee = start_referee(profile, dealer, self.game_spec())
        self._pause = Pause(referee)
        self._self_destruction = SelfDestruction()
        super().__init__(profile, referee, self.ui, menu_layout())
        self._icons.bring_into_view()

    @property
    def prefs(self) -> Prefs:
        return self.files.prefs

    @staticmethod
    def icon() -> Image.Image:
        face = sprite(art("minefield/faces")["sunglasses hrl"])
        return icon_of(face, Workbench2.palette)

    @staticmethod
    def check_board(mines: SquareSet) -> None:
        try:
            Setup(mines.grid.columns, mines.grid.rows, len(mines))
        except ValueError as error:
            raise FormatError(f"a board of {mines.grid} with {counted(len(mines), 'mine')}. {error}") from None

    # Playing

    def spec_for(self, classic: Setup | None) -> GameSpec:
        if classic:
            return spec_for(classic, self.prefs, is_classic=True)
        if self.prefs.level is Level.SUICIDAL:
            setup = suicidal(largest_field(self._tiles(is_suicidal=True), self.ui.room.size))
        else:
            setup = PRESETS.get(self.prefs.level, self.prefs.custom)
        return spec_for(setup, self.prefs, is_classic=False)

    def own_commands(self) -> MenuCommands:
        commands: dict[CommandId, MenuCommand] = {
            MinefieldCommand.PREFS: MenuCommand(self._open_prefs),
            MinefieldCommand.HALL_OF_FAME: MenuCommand(self._hall.open),
            MinefieldCommand.TUTORIAL: MenuCommand(self.open_tutorial),
            MinefieldCommand.ABOUT: MenuCommand(lambda: self.ui.open(about(self.ui))),
            MinefieldCommand.QUIT: MenuCommand(self.quit),
        }
        for level in Level:
            commands[level] = MenuCommand(partial(self._choose_level, level), checked=level is self._level_in_use)
        return commands

    def handle_input(self, event: Event) -> None:
        self._self_destruction.skip_if_asked(event, self.now)
        if event is WindowEvent.MINIMISED and self.referee.clock.running:
            self.referee.pause()
        if isinstance(event, KeyDown) and event.key == "f1" and not self.ui.game_is_hidden:
            self._open_help()
        elif event is WindowEvent.SHOWN and not self.ui.game_is_hidden:
            self._pause.show_game()
        elif not (self.ui.idle and self._field_takes(event)):
            self.ui.handle(event, self.now)

    def on_event(self, event: GameEvent) -> None:
        super().on_event(event)
        if isinstance(event, GameEnded) and not event.record.game.won:
            self.ui.flash(self.now)
            if ran_out_of_time(event.record.game):
                self._self_destruction.start(self.now)
        elif isinstance(event, DealCancelled):
            self._choose_level(Level.BEGINNER)
        elif isinstance(event, GameBegan | PlayContinued):
            self._pause.on_play()
            self._self_destruction.stop()

    def enter_score(self, record: Record) -> bool:
        return self._hall.enter(self.prefs.level, record.game.time)

    def advance(self) -> None:
        self.files.tick(self.now)
        self._self_destruction.tick(self.now)

    def wake_at(self) -> int | None:
        return earliest([super().wake_at(), self.files.writing_until, self._self_destruction.wake_at()])

    def _field_takes(self, event: Event) -> bool:
        """Act on a key or the wheel that is meant for the panel or the field, and return whether it was."""
        ui = self.ui
        field = self.field
        if self.extras_take_key(event) or field.scroll(event):
            return True
        match event:
            case KeyDown(key) if key in ARROWS:
                ui.move_cursor(field.aim_beside(ui.pointer or field.box.centre, ARROWS[key]))
            case KeyDown("pause") | Typed(shortcut="p"):
                self._pause.toggle()
            case KeyDown("space" | "delete"):
                field.click_at(Click.MARK, ui.pointer_on_window)
            case KeyDown("return"):
                is_on_a_number = self.referee.is_playing and self.pointed_at in self.referee.game.field.opened
                is_chord = field.mouse_buttons.chords and is_on_a_number
                field.click_at(Click.CHORD if is_chord else Click.OPEN, ui.pointer_on_window)
            case _:
                return False
        return True

    # Levels

    @property
    def _level_in_use(self) -> Level | None:
        """The level that has the checkmark. A board file counts as Custom, and a classic field is no level."""
        if self.referee.dealer.board:
            return Level.CUSTOM
        return None if self.memory.classic else self.prefs.level

    def _choose_level(self, level: Level) -> None:
        if level is Level.CUSTOM:
            requester = CustomRequester(self.ui, self.prefs.custom, self.memory.countdown_seconds, self._play_custom)
            self.ui.open(requester.window)
            return
        self.files.use_prefs(replace(self.prefs, level=level))
        self.profile.settings.change_game(self.game_id, level=level.name.lower())
        self.play_field(classic=None)

    def _play_custom(self, custom: Setup, countdown_seconds: int) -> None:
        self.files.use_prefs(replace(self.prefs, level=Level.CUSTOM, custom=custom))
        self.profile.settings.change_game(
            self.game_id, level=Level.CUSTOM.name.lower(), custom=custom, countdown_seconds=countdown_seconds
        )
        self.play_field(classic=None)

    # The screen

    @property
    def shows_screen_behind(self) -> bool:
        return self.ui.screen_offset > 0

    def picture(self) -> Frame:
        return self.ui.frame()

    def zoom(self) -> Zoom | None:
        if self.shows_screen_behind or self.ui.drawer:
            return None
        return Zoom(self.window.box, self.ui.look.bar_height)

    def lay_out(self, state: FieldViewState) -> None:
        is_suicidal = (
            self.prefs.level is Level.SUICIDAL and not self.memory.classic and state.game.grid == self.referee.spec.grid
        )
        new_game = partial(self.run, ExtrasCommand.NEW_GAME)
        close = partial(self.run, MinefieldCommand.QUIT)
        tiles = self._tiles(is_suicidal=is_suicidal)
        if is_from_outside(self.referee.shown_record.deal, self.referee.spec.grid):
            tiles = tiles_that_fit(tiles, self.ui.room.size, state.game.grid)
        self.window = GameWindow(tiles, self.ui.room.size, state, self._pause.click, new_game, close)
        self.field = self.window.field
        self.ui.set_window(self.window, spares_icons=state.game.rules.classic)

    def on_settings_changed(self) -> None:
        if self.field.tiles.coloured != self.profile.settings.value.coloured_numbers:
            self._lay_out_again()

    def _lay_out_again(self) -> None:
        """Make the window and the note anew for the same game. The field stays scrolled as it was."""
        old_field = self.field
        self.lay_out(old_field.state)
        self.field.scroll_like(old_field)
        self.show_note(self.panels.note)

    def diagram(
        self, state: FieldViewState, click: ClickCommand | None, room: Size | None = None
    ) -> tuple[FieldView, Widget]:
        tiles = self._lesson_tiles()
        if room:
            shown = squares_that_fit(state.game.grid, tiles.size, Box(0, 0, *room).inset(*tiles.edge).size)
            view = MinefieldView(tiles, state, shown, click)
        else:
            view = MinefieldView(tiles.magnified(_DIAGRAM_MAGNIFICATION), state, click=click)
        return view, framed(view)

    def mine_counter(self, count: int) -> Widget:
        return Counter(self._lesson_tiles(), FEWEST_COUNTER_DIGITS, value=lambda: count)

    def show_note(self, note: Note | None) -> None:
        self._notes.show(note, self.window, self.panels.close)

    def show_status(self) -> None:
        self.ui.busy = self.files.is_writing or self.referee.is_dealing
        self.ui.hides_icons = self.profile.settings.value.zoom  # The edge of the zoom would cut them.
        self.ui.traps_right_button = not self.referee.game.over
        self.ui.titles = self._screen_titles()
        self.field.blast_step = self._self_destruction.step
        keys_are_in_use = self.ui.cursor.steered and self.ui.idle
        self.field.keyboard_square = self.field.cell_at(self.ui.pointer_on_window) if keys_are_in_use else None

    def _screen_titles(self) -> list[str]:
        """Return the words for the screen's bar, followed by shorter forms for a system font that is too wide."""
        ui = self.ui
        if self.files.is_writing:
            return [f"Minefield is writing {FILE_NAME}...", "Writing..."]
        for window in ui.dialogs:
            if window.hides_others:
                return [f"{window.title}   Esc returns to your game", "Esc returns"]
        if ui.dead_shortcut and ui.traps_right_button and not ui.dialogs:
            return dead_shortcut_titles(ui.dead_shortcut)
        if self.referee.is_paused and not ui.dialogs:
            return ["Paused. Press P or click the field to go on", "Paused"]
        seconds = alarm_seconds_left(self.field.state)
        if seconds and not self.referee.replay:
            return [f"The mines go off in {amount(seconds, 'second')}!", f"{seconds}!"]
        caption = headline(self) or extras_caption(self)
        if caption == RESUME_CAPTION:
            return with_way_to_the_menus(caption)
        if caption:
            return [caption]
        note_came_unasked = self.referee.game.over and self.panels.field_takes_clicks
        if ui.note and not ui.dialogs and not note_came_unasked:
            return ["Minefield   Esc closes the note"]
        return screen_titles(self.referee.record, self.last_game.unscored_reason, menus_in_reach=not ui.dialogs)

    def _tiles(self, *, is_suicidal: bool) -> MinefieldTiles:
        return self._tiles_sized_for(self.prefs.square_size(suicidal=is_suicidal))

    def _lesson_tiles(self) -> MinefieldTiles:
        return self._tiles_sized_for(self.prefs.mode)

    def _tiles_sized_for(self, mode: ScreenMode) -> MinefieldTiles:
        look, font = self._appearance
        return tileset(look, font, mode, coloured=self.profile.settings.value.coloured_numbers)

    def _show_screen_behind(self) -> None:
        self.switch_to(other_games(self.game_id)[0].id)

    # The tutorial

    def open_tutorial(self) -> None:
        """Open the sheet of the four figures, unless the school is open already."""
        if not self.ui.game_is_hidden:
            self.school.open_tutorial()

    @property
    def show_own_picture(self) -> Callback | None:
        if self.prefs.original and self.files.original.has_picture:
            return partial(self.files.original.show_picture, self.ui)
        return None

    def _open_help(self) -> None:
        """Open what teaches the topic of the note on the screen, or else the tutorial."""
        note = self.panels.note
        if note and note.topic and self.ui.idle:
            self.school.teach(note.topic)
        else:
            self.open_tutorial()

    # Preferences

    def switch_to_original(self) -> None:
        """Use the font and the picture that `--original` has converted, and save that choice."""
        self._use_prefs(replace(self.prefs, original=True))
        self.files.save()

    def _open_prefs(self) -> None:
        owns_original = self.files.original.has_font
        requester = PrefsRequester(self.ui, self.prefs, self._use_prefs, self._save_prefs, owns_original=owns_original)
        self.ui.open(requester.window)

    def _use_prefs(self, prefs: Prefs) -> None:
        """Redraw everything in the new look. The game goes on."""
        self.files.use_prefs(prefs)
        self._appearance = load_appearance(self.files, self.profile.notices.add)
        self.ui.change_look(self._appearance.look, prefs.mode)
        self._icons.lay_out()
        self.referee.change_spec(self.game_spec())
        self._lay_out_again()
        self._icons.bring_into_view()

    def _save_prefs(self, prefs: Prefs) -> None:
        self._use_prefs(prefs)
        self.files.save_prefs()
        if self.memory.level:
            # At the next start the remembered level would otherwise win over the level that has just been saved.
            self.profile.settings.change_game(self.game_id, level=prefs.level.name.lower(), custom=prefs.custom)
