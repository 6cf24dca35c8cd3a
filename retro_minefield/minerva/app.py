"""Minerva as a program: it joins its rules, its screen and its files."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from retro_minefield.app.app import App
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.note import Note
from retro_minefield.app.settings import split_overrides
from retro_minefield.field.clock import SECOND
from retro_minefield.field.grid import CORNER
from retro_minefield.field.record import Record
from retro_minefield.field.rules import Hazard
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
from retro_minefield.minerva.menus import MENUS
from retro_minefield.minerva.notes import note_panel
from retro_minefield.minerva.palette import DEFAULT, to_eight_bits
from retro_minefield.minerva.play import MinervaPlay
from retro_minefield.minerva.rules import order_for
from retro_minefield.minerva.scores import Category
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, Settings, title
from retro_minefield.minerva.statusbar import Status, StatusBar, Warnings, field_names
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import GameEvent, Mode
from retro_minefield.screen.events import ButtonDown, Event, KeyDown, PointerMoved, Wheel, WindowEvent
from retro_minefield.screen.menus import MenuCommand, MenuCommands
from retro_minefield.screen.program import Frame, earliest
from retro_minefield.screen.sprite import art, icon_of, sprite
from retro_minefield.screen.viewport import Zoom
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.storage.savequeue import SaveQueue
from retro_minefield.storage.typedjson import differences

_CHOICES: dict[str, type[Enum]] = {"level": MinervaLevel, "size": FieldSize, "exterior": Exterior}


class Minerva(App):
    title, display_size, menu_layout = "Minerva", SCREEN, MENUS
    largest_field = FieldSize.LARGE.value
    ui: Desktop
    field: MinervaView

    def __init__(self, home: Path, overrides: Mapping[str, Any], dealer: Dealer, *, read_only: bool = False) -> None:
        """`overrides` are settings and switches for this run, which are not saved."""
        clerk, (switches, settings) = SaveQueue(), split_overrides(overrides)
        switches |= {"minerva_classic": None} if settings.keys() & {"size", "level"} or dealer.board else {}
        super().__init__(home, clerk, switches, writes=not read_only, read_only=read_only)
        self.files = MinervaFiles(home, clerk, read_only=read_only)
        self.settings = replace(self.files.settings.value, **settings)
        self.ui = Desktop(MENUS, self.menus, self.requests)
        self._speaker = sounds.SoundQueue(self.requests, on=self.settings.sound)
        self._keyboard, self._top_tens = Keyboard(), TopTens(self.ui, self.files)
        self.set_up(dealer)
        self.play = MinervaPlay(self.referee, self._speaker)
        self.status = StatusBar(partial(self._turn, "size"), partial(self._turn, "level"), self.referee.deal)
        self.hear_news()
        self.ui.cursor.point = self.field.aim(CORNER)
        self._speaker.beep(sounds.WARM_UP)

    def order(self) -> GameSpec:
        return order_for(self.settings, self.classic)

    @staticmethod
    def icon() -> Image.Image:
        return icon_of(sprite(art("minerva/sea")["mine 26"]), to_eight_bits(DEFAULT))

    @staticmethod
    def check_board(mines: SquareSet) -> None:
        largest = FieldSize.LARGE.value
        if mines.grid.columns > largest.columns or mines.grid.rows > largest.rows:
            raise FormatError(f"a board of {mines.grid}, but Minerva shows at most {largest}; try retro-minefield")
        if not 0 < len(mines) < mines.grid.area:
            raise FormatError("a board needs at least one mine and one safe square")

    def picture(self, *, zoomed: bool = False) -> Frame:
        editing = (dialog.palette for dialog in self.ui.dialogs if isinstance(dialog, ColourEditor))
        additions = [self.warnings, self._counters] if zoomed else [self.warnings]
        return Frame(self.ui.picture(additions), to_eight_bits(next(editing, self.files.palette)))

    def zoom(self) -> Zoom | None:
        above, frame = self._counters.box, self.field.frame
        part = above._replace(height=frame.bottom - above.y)
        return Zoom(part, ROOM.y) if above.y >= ROOM.y else None

    def advance(self) -> None:
        button_down = self.ui.holding or self.ui.mouse.any_button_down
        if square := self.play.tick(self.pointed_at, attentive=self.ui.idle, button_down=button_down):
            self.ui.move_cursor(self.field.aim(square))

    def wake_at(self) -> int | None:
        return earliest([super().wake_at(), self.play.wake_at(attentive=self.ui.idle)])

    def act(self, event: Event) -> None:
        desk = self.ui
        if event is WindowEvent.MINIMISED:
            self.referee.pause()
        elif event == KeyDown("escape") and desk.idle:
            self.play.search = None
        desk.cursor.pinned = bool(self.play.search) and desk.idle and self.referee.mode is Mode.PLAYING
        if placed := desk.translate_event(event):
            if isinstance(placed, ButtonDown) and self._is_too_soon(placed):
                pass
            elif isinstance(placed, Wheel) and desk.idle:
                self.field.scroll(placed)
            elif not desk.idle:
                desk.handle(placed, self.now)
            elif not (self.extras.handle(placed) or desk.run_shortcut(placed)):
                self._use_keys_as_mouse(placed)
        if not (desk.idle and desk.holding):
            self._keyboard.locked = None

    def hear(self, news: GameEvent) -> None:
        self.play.hear(news)
        super().hear(news)

    def offers(self) -> MenuCommands:
        desk, settings, mode = self.ui, self.settings, self.referee.mode
        return {
            "Hint": MenuCommand(self.play.ask_for_hint, enabled=mode is Mode.PLAYING and not self.play.search),
            "Pause": MenuCommand(
                self.play.toggle_pause, mode in (Mode.PLAYING, Mode.PAUSED), checked=mode is Mode.PAUSED
            ),
            "Reset All Scores...": MenuCommand(self._top_tens.ask_to_reset_all),
            "Quit": MenuCommand(self.quit),
            **{
                title(choice): MenuCommand(
                    partial(self.change, **{name: choice}), checked=self._is_chosen(name, choice)
                )
                for name, choices in _CHOICES.items()
                for choice in choices
            },
            "Options...": MenuCommand(lambda: desk.open(options(desk, settings, self._use))),
            "Color Editor...": MenuCommand(self._open_colour_editor),
            **{h.value: MenuCommand(partial(self._switch, h), checked=h in settings.hazards) for h in Hazard},
            "High Score...": MenuCommand(partial(self._top_tens.open, self._category)),
            "Credits...": MenuCommand(lambda: desk.open(information.credits(desk))),
            "Icons...": MenuCommand(lambda: desk.open(information.icons(desk, settings))),
            "Keys...": MenuCommand(lambda: desk.open(information.keys(desk))),
        }

    def lay_out(self) -> None:
        self.ui.mouse.swapped, self.ui.menus.autodrop = self.settings.left_handed, self.settings.autodrop
        self.field = MinervaView(self.extras.sight(), self.settings, self.ui.cursor, self.play)
        self._field_names = field_names(self.referee.shown_record)
        self.warnings, self._counters = (
            Warnings(self.referee.shown_game.rules.hazards),
            self.status.counters_above(self.field.frame),
        )
        self.ui.show([self.field, self.status])

    def diagram(self, sight: FieldViewState, click: ClickCommand) -> tuple[FieldView, Widget]:
        return diagram(self.settings, self.ui.cursor, sight, click)

    def show_note(self, note: Note | None) -> None:
        self.ui.note = note_panel(note, self.field, self.extras.close_note) if note else None

    def show_status(self) -> None:
        referee, locked = self.referee, self._keyboard.locked
        message = (
            (locked and f"{'Step' if locked is STEP else 'Mark'} button locked")
            or self.headline
            or (self.extras.field_takes_clicks and self.play.message)
            or self.extras.caption(self.field.cell_at(self.ui.pointer))
            or f"{'No guess needed' if referee.dealer.no_guess else 'Minerva 1.0e'}   F1 lists the keys"
        )
        size, level = self._field_names
        self.status.show(Status(size, referee.shown_game.mines_left, message, referee.time_shown // SECOND, level))

    def enter_score(self, record: Record) -> None:
        self._top_tens.enter(self._category, (record.game.time + record.game.penalty) // SECOND, record.rules.hazards)

    def change(self, **changes: Any) -> None:
        """Choosing a size, a level or a hazard starts a new game, even if it is the one in use."""
        self.settings = replace(self.settings, **changes)
        self.files.change_settings(changes)
        if changes.keys() & {"size", "level"}:
            self.play_field(None)
        elif "hazards" in changes:
            self.referee.order = self.order()
            self.referee.deal()
        else:
            self.referee.change_order(self.order())
            self.lay_out()
        self._speaker.on = self.settings.sound
        self._speaker.beep(sounds.WARM_UP)

    @property
    def _category(self) -> Category:
        return self.settings.size, self.settings.level

    def _is_too_soon(self, press: ButtonDown) -> bool:
        """A step on the field also accepts a name, so that is ignored for a moment too."""
        on_field = self.field.box.holds(press.point) and (self.ui.idle or self.ui.awaits_typing)
        return on_field and self.play.has_just_ended

    def _is_chosen(self, name: str, choice: Enum) -> bool:
        return choice is getattr(self.settings, name) and (name == "exterior" or not self.classic)

    def _use(self, settings: Settings) -> None:
        self.change(**differences(self.settings, settings))

    def _switch(self, hazard: Hazard) -> None:
        self.change(hazards=tuple(other for other in Hazard if (other in self.settings.hazards) != (other is hazard)))

    def _turn(self, name: str, step: int) -> None:
        choices = list(_CHOICES[name])
        self.change(**{name: choices[(choices.index(getattr(self.settings, name)) + step) % len(choices)]})

    def _open_colour_editor(self) -> None:
        files, values_3d = self.files, self.settings.values_3d
        self.ui.open(ColourEditor(self.ui, files.palette, files.palette_at_start, values_3d, files.save_palette))

    def _use_keys_as_mouse(self, event: Event) -> None:
        desk, cursor = self.ui, self.ui.cursor
        for action in self._keyboard.translate(event, cursor.point, self.field):
            cursor.visible |= action is not event
            if action is not event and isinstance(action, PointerMoved):
                desk.move_cursor(action.point)
                action = PointerMoved(cursor.point)
                if desk.note and desk.note.root.box.holds(cursor.point) and self.field.enabled:
                    self.extras.close_note()  # Or the keys could not reach the squares behind it.
            desk.handle(action, self.now)
