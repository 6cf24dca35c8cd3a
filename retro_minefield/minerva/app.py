"""Minerva as a program: it joins the play, the screen and the files."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from retro_minefield.extras.extras import Extras
from retro_minefield.extras.note import Note
from retro_minefield.field.clock import SECOND
from retro_minefield.field.dealer import Dealer
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.minerva import sounds
from retro_minefield.minerva.dialogs.coloureditor import ColourEditor
from retro_minefield.minerva.dialogs.highscore import HighScore, NameDialog
from retro_minefield.minerva.fieldview import FieldView
from retro_minefield.minerva.files import Files
from retro_minefield.minerva.gui.desktop import Desktop
from retro_minefield.minerva.gui.style import SCREEN
from retro_minefield.minerva.hazards import game_on
from retro_minefield.minerva.keyboard import STEP, Keyboard
from retro_minefield.minerva.menus import menus
from retro_minefield.minerva.notes import note_panel
from retro_minefield.minerva.palette import Palette, to_eight_bits
from retro_minefield.minerva.play import Play
from retro_minefield.minerva.rules import MinervaGame
from retro_minefield.minerva.scores import Board, Entry
from retro_minefield.minerva.settings import Hazard, Settings, title
from retro_minefield.minerva.statusbar import Status, StatusBar
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import Event, KeyDown, PointerMoved, Typed, WindowEvent
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.menus import shortcut_command
from retro_minefield.screen.mouse import Mouse
from retro_minefield.screen.program import Beep, Frame, Request, SwitchGame, Warp, earliest
from retro_minefield.screen.widgets.base import Widget, nothing
from retro_minefield.screen.widgets.panel import Panel
from retro_minefield.storage.records import differences

_UNPROVABLE = {
    Hazard.DETECTOR: "the detector would hide numbers that the proof needs",
    Hazard.JUMPING_MINES: "jumping mines would undo the proof",
}
_FIELD_SETTINGS = {"size", "level", "hazards"}


class Minerva:
    title = "Minerva"
    display_size = SCREEN

    def __init__(
        self,
        home: Path,
        overrides: Mapping[str, Any] | None = None,
        dealer: Dealer | None = None,
        *,
        read_only: bool = False,
    ) -> None:
        """`overrides` are settings for this run, which are not saved."""
        self.finished = False
        self.now = 0
        self.requests: list[Request] = []
        self._messages: list[str] = []
        self.files = Files(home, self._messages.append, read_only=read_only)
        self.settings = replace(self.files.settings.value, **(overrides or {}))
        self.palette = self.files.palette_at_start
        self.dealer = dealer or Dealer()
        self.desktop = Desktop(partial(menus, self))
        self.status = StatusBar(partial(self._turn, "size"), partial(self._turn, "level"), self.new_game)
        self._mouse, self._keyboard = Mouse(), Keyboard()
        self.extras = Extras[MinervaGame](self, None if read_only else home)
        self._note: Note | None = None
        self.new_game()
        self.desktop.cursor.point = self.field.aim(CORNER)
        self.beep(sounds.WARM_UP)
        self._show_messages()

    @property
    def game(self) -> MinervaGame:
        return self.play.game

    def handle(self, event: Event, now: int) -> None:
        self.tick(now)
        self._show_extras()
        desktop = self.desktop
        if event is WindowEvent.CLOSED:
            self.quit()
        elif event is WindowEvent.MINIMISED and not (self.game.over or self.extras.busy):
            self.game.pause(now)
        elif event == KeyDown("escape") and desktop.idle:
            self.play.search = None
        desktop.cursor.pinned = bool(self.play.search) and desktop.idle and not self.game.paused
        if (swapped := self._mouse.translate(event)) and (placed := desktop.cursor.translate(swapped)):
            if not desktop.idle:
                desktop.handle(placed, now)
            elif not (self.extras.handle(placed) or self._run_shortcut(placed)):
                self._act(placed)
        if not (desktop.idle and desktop.holding):
            self._keyboard.locked = None
        self._show_messages()

    def tick(self, now: int) -> None:
        self.now = now
        desktop = self.desktop
        button_down = desktop.holding or self._mouse.any_button_down
        self.play.tick(self.pointed_square(), attentive=desktop.idle, button_down=button_down)
        self.extras.tick()
        desktop.panels[0].tick(now)

    def wake_at(self, now: int) -> int | None:
        return earliest(
            [
                self.play.wake_at(now, attentive=self.desktop.idle),
                self.desktop.panels[0].repeat_at,
                self.extras.wake_at(now),
            ]
        )

    def frame(self, now: int) -> Frame:
        self.tick(now)
        self._show_messages()
        self._show_extras()
        self.status.show(self._status())
        canvas = Canvas(SCREEN)
        self.desktop.paint(canvas)
        self.desktop.cursor.paint(canvas, mirrored=self.settings.left_handed)
        editing = (dialog.palette for dialog in self.desktop.dialogs if isinstance(dialog, ColourEditor))
        return Frame(canvas.image, to_eight_bits(next(editing, self.palette)))

    def new_game(self) -> None:
        grid, hazards = self.settings.size.value, self.settings.hazards
        mine_count = self.settings.level.mines_on(grid)
        obstacle = next((cause for hazard, cause in _UNPROVABLE.items() if hazard in hazards), "")
        if not self.extras.no_guess.start(grid, mine_count, obstacle):
            game = self.game_on(self.dealer.deal(grid, mine_count, blank_corner=True))
            game.scored = self.dealer.by_chance
            self.begin(game)

    def game_on(self, mines: SquareSet) -> MinervaGame:
        return game_on(mines, self.settings.hazards, self.dealer.rng)

    def begin(self, game: MinervaGame) -> None:
        self.play = Play(game, self.dealer.rng, self)
        self.extras.forget()
        self._show_game()

    def pointed_square(self) -> Square:
        return self.field.nearest_cell(self.desktop.cursor.point)

    def tell(self, text: str) -> None:
        self._messages.append(text)

    def change(self, **changes: Any) -> None:
        """Choosing a size, a level or a hazard starts a new game, even if it is the one in use."""
        self.settings = replace(self.settings, **changes)
        self.files.change_settings(changes)
        if changes.keys() & {"size", "level"}:
            self.dealer.board = None
        if changes.keys() & _FIELD_SETTINGS:
            self.new_game()
        else:
            self._show_game()
        self.beep(sounds.WARM_UP)

    def use(self, settings: Settings) -> None:
        self.change(**differences(self.settings, settings))

    def beep(self, sound: Beep) -> None:
        if self.settings.sound:
            self.requests.append(sound)

    def put_cursor_on(self, square: Square) -> None:
        self._move_cursor(self.field.aim(square))

    def game_won(self) -> None:
        scores, seconds = self.files.scores.value, self.game.time(self.now) // SECOND
        if self.game.scored and (place := scores.place_for(self._board, seconds)):
            self.desktop.open(
                NameDialog(self.desktop, seconds, place, scores.last_name, partial(self._record, seconds))
            )

    def open_high_score(self, newest: Entry | None = None) -> None:
        def reset(board: Board) -> None:
            self.files.change_scores(lambda scores: scores.without(board))

        self.desktop.open(HighScore(self.desktop, lambda: self.files.scores.value, self._board, newest, reset))

    def ask_to_reset_scores(self) -> None:
        erase = partial(self.files.change_scores, lambda scores: replace(scores, entries=()))
        self.desktop.ask("Reset", "Erase all twelve Top 10 boards?", {"Erase": erase, "Cancel": nothing})

    def open_colour_editor(self) -> None:
        at_start, values_3d = self.files.palette_at_start, self.settings.values_3d
        self.desktop.open(ColourEditor(self.desktop, self.palette, at_start, values_3d, self._keep_palette))

    def switch_game(self) -> None:
        if self.game.clock.running:
            self.game.pause(self.now)
        self.requests.append(SwitchGame())

    def quit(self) -> None:
        """Dialogs are dismissed first, so that a record still waiting for its name is kept."""
        self.desktop.dismiss_dialogs()
        self.finished = True

    @property
    def _board(self) -> Board:
        return self.settings.size, self.settings.level

    def _run_shortcut(self, event: Event) -> bool:
        """A letter goes by the character typed, whatever the keyboard's layout."""
        match event:
            case Typed(key):
                command = shortcut_command(menus(self), key)
            case KeyDown(key) if len(key) > 1:
                command = shortcut_command(menus(self), "p" if key == "pause" else key)
            case _:
                command = None
        if command:
            command()
        return command is not None

    def _act(self, event: Event) -> None:
        cursor = self.desktop.cursor
        for action in self._keyboard.translate(event, cursor.point, self.field):
            cursor.visible |= action is not event
            if action is not event and isinstance(action, PointerMoved):
                self._move_cursor(action.point)
                action = PointerMoved(cursor.point)
                note = self.desktop.companion
                if note and note.root.box.holds(cursor.point) and not self.extras.busy:
                    self.extras.close()  # Or the keys could not reach the squares behind it.
            self.desktop.handle(action, self.now)

    def _move_cursor(self, point: Point) -> None:
        self.desktop.cursor.move_to(point)
        self.requests.append(Warp(self.desktop.cursor.point))

    def _turn(self, name: str, step: int) -> None:
        current: Enum = getattr(self.settings, name)
        choices = list(type(current))
        self.change(**{name: choices[(choices.index(current) + step) % len(choices)]})

    def _show_game(self) -> None:
        self._mouse.swapped, self.desktop.menus.autodrop = self.settings.left_handed, self.settings.autodrop
        self.field = FieldView(self.extras.shown, self.settings, self.desktop.cursor, self.play)
        self.desktop.main.let_go()
        self.desktop.main = Panel(Widget(SCREEN, [self.field, self.status]))

    def _show_messages(self) -> None:
        while self._messages:
            self.desktop.tell("Minerva", self._messages.pop())

    def _show_extras(self) -> None:
        extras = self.extras
        if extras.shown is not self.field.game:
            self._show_game()
        self.field.spots, self.field.odds, self.field.enabled = (extras.spots, extras.odds(), not extras.busy)
        if extras.note is not self._note:
            self._note = extras.note
            self.desktop.companion = note_panel(extras.note, self.field, extras.close) if extras.note else None

    def _status(self) -> Status:
        game, locked = self.extras.shown, self._keyboard.locked
        messages = (
            f"{'Step' if locked is STEP else 'Mark'} button locked" if locked else "",
            "" if self.extras.busy else self.play.message,
            self.extras.caption(self.field.cell_at(self.desktop.cursor.point)),
            f"{'No guess needed' if self.dealer.no_guess else 'Minerva 1.0e'}   F1 lists the keys",
        )
        size, level = (str(game.grid), "Board file") if self.dealer.board else map(title, self._board)
        return Status(size, game.mines_left, next(filter(None, messages)), game.time(self.extras.now) // SECOND, level)

    def _record(self, seconds: int, name: str) -> None:
        entry = Entry(*self._board, seconds, name, self.game.hazards)
        self.files.change_scores(lambda scores: scores.with_entry(entry))
        self.open_high_score(entry)

    def _keep_palette(self, palette: Palette) -> None:
        self.palette = palette
        self.files.save_palette(palette)
