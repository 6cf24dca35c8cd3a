"""What the Extras need from the game that they run in."""

from typing import Any, ClassVar, Protocol

from retro_minefield.app.extras.dailyplay import DailyPlay
from retro_minefield.app.extras.lastgame import LastGame
from retro_minefield.app.extras.odds import OddsOverlay
from retro_minefield.app.extras.panel import PanelSlot
from retro_minefield.app.extras.school.launcher import SchoolLauncher
from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.profile import Profile
from retro_minefield.app.settings import GameMemory
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.record import Record
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.records.gamestore import GameStore
from retro_minefield.referee.dealer import GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.registry import GameId
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.menus import CommandId


class AppInterface(Protocol):
    """The part of `App` that the Extras use. `App` documents each member.

    `App` imports the Extras, so the Extras cannot import `App`. They name this protocol instead.
    """

    game_id: ClassVar[GameId]
    profile: Profile
    referee: Referee
    games: GameStore
    school: SchoolLauncher
    panels: PanelSlot
    odds: OddsOverlay
    last_game: LastGame
    daily: DailyPlay

    @property
    def ui(self) -> DialogHost[Any]: ...

    @property
    def field(self) -> FieldView: ...

    @property
    def mouse_of_1993(self) -> str: ...

    @property
    def has_plain_numbers(self) -> bool: ...

    @property
    def largest_field(self) -> Grid | None: ...

    @property
    def memory(self) -> GameMemory: ...

    @property
    def pointed_at(self) -> Square: ...

    def check_board(self, mines: SquareSet) -> None: ...

    def spec_for(self, classic: Setup | None) -> GameSpec: ...

    def run(self, command_id: CommandId) -> None: ...

    def play_field(self, classic: Setup | None) -> None: ...

    def resume(self) -> None: ...

    def switch_to(self, game_id: GameId, replay: Record | None = None) -> None: ...
