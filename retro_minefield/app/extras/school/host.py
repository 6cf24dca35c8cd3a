"""What the school needs from the game that it runs in."""

from collections.abc import Sequence
from typing import Any, Protocol

from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.profile import Profile
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand


class SchoolHost(Protocol):
    """The part of `App` that the school uses. `App` documents each member."""

    profile: Profile
    referee: Referee

    @property
    def ui(self) -> DialogHost[Any]: ...

    @property
    def help_texts(self) -> Sequence[str]: ...

    @property
    def show_own_picture(self) -> Callback | None: ...

    def diagram(
        self, state: FieldViewState, click: ClickCommand | None, room: Size | None = None
    ) -> tuple[FieldView, Widget]: ...

    def mine_counter(self, count: int) -> Widget: ...
