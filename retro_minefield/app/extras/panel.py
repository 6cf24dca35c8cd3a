"""Panels: the features that speak beside the field, such as the coach or a replay. Only one is open at a time."""

from collections.abc import Callable, Mapping

from retro_minefield.app.note import Note
from retro_minefield.field.highlights import Highlights
from retro_minefield.referee.modes import LookingAtLoss, Replaying
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.events import KeyDown
from retro_minefield.screen.menus import key_name
from retro_minefield.screen.widgets.base import Callback


class Panel:
    """One feature's note, keys and timed work. Each subclass is in a file of its own, in `panels/`.

    By default a panel is about the field as it stood when the panel opened, so the next move closes the panel.
    """

    note: Note
    """What the panel shows. A panel replaces its note when it has something else to show."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self._record = referee.shown_record
        self._revision = referee.shown_game.revision

    @property
    def still_applies(self) -> bool:
        """False once the screen has moved on to something that the panel is not about."""
        referee = self.referee
        is_same_field = referee.shown_record is self._record and referee.shown_game.revision == self._revision
        return is_same_field and referee.replay is None

    @property
    def highlights(self) -> Highlights:
        """The squares to point out on the field."""
        return self.note.highlights

    @property
    def pointer(self) -> tuple[int, int] | None:
        """A second pointer to draw on the field, in sixteenths of a square."""
        return None

    @property
    def is_busy(self) -> bool:
        """True while the panel has long work to do, for which it needs one tick after another."""
        return False

    @property
    def guards_field(self) -> bool:
        """True if a click on the field of a finished game must do nothing, and so cannot start a new game."""
        return True

    def keys(self) -> Mapping[str, Callback]:
        """Return the panel's keys by their names. Escape closes every panel, and need not be listed."""
        return {}

    def tick(self) -> None:
        """Do a slice of the long work."""

    def follow_referee(self) -> None:
        """Update the panel's widgets, after an event or a tick."""

    def on_close(self) -> None:
        """End what the panel began, such as a deal or a replay, because the player has closed it.

        This is not called when another panel takes this one's place, or when it no longer applies.
        """


class PanelSlot:
    """Holds the open panel of one game.

    Two of the referee's modes always have a panel: dealing a no-guess field, and replaying. In a third, studying, the
    field shows a pasted position.
    """

    def __init__(self, referee: Referee, panel_for_mode: Callable[[Referee, Callback], Panel | None]) -> None:
        """`panel_for_mode` makes the panel that a mode always has. Its second argument closes that panel."""
        self._referee = referee
        self._panel_for_mode = panel_for_mode
        self._panel: Panel | None = None
        self._reopen: Callback | None = None

    @property
    def visible(self) -> Panel | None:
        """The panel on the screen. A pause hides the panel, which comes back when play goes on."""
        if self._panel and self._panel.still_applies and not self._referee.is_paused:
            return self._panel
        return None

    @property
    def note(self) -> Note | None:
        return self.visible.note if self.visible else None

    @property
    def field_takes_clicks(self) -> bool:
        """False while a panel is about a finished game, a replay or a deal, which a stray click must not end."""
        referee = self._referee
        is_guarded = self.visible is not None and self.visible.guards_field
        return referee.is_playing or referee.is_studying or not is_guarded

    def open(self, panel: Panel) -> None:
        """Show this panel in place of any other."""
        self._panel = panel

    def close(self) -> None:
        panel = self.visible
        reopen = self._reopen
        self._panel = None
        self._reopen = None
        if panel:
            panel.on_close()
        if reopen:
            reopen()

    def come_back_to(self, reopen: Callback) -> None:
        """Call `reopen` when the player closes the replay, the review or the view of a loss that has just begun.

        If the player leaves it in another way, such as by taking over or by a new game, nothing is called.
        """
        self._reopen = reopen

    def follow_referee(self) -> None:
        """Drop a panel that no longer applies, and open the panel that belongs to the referee's mode."""
        if not isinstance(self._referee.mode, Replaying | LookingAtLoss):
            self._reopen = None
        if not (self._panel and self._panel.still_applies):
            self._panel = self._panel_for_mode(self._referee, self.close)
        if self._panel:
            self._panel.follow_referee()

    def handle_key(self, event: KeyDown, menu_keys: set[str]) -> bool:
        """Run what the key means to the panel, and return whether it meant anything.

        `menu_keys` are the menus' shortcuts. With them a panel's F6 does not swallow the menu's Shift+F6.
        """
        keys: dict[str, Callback] = {}
        if self.visible:
            keys = {"escape": self.close, **self.visible.keys()}
        elif self._referee.is_studying:
            keys = {"escape": self._referee.return_to_game}
        command = keys.get(key_name(event, menu_keys | keys.keys()))
        if command:
            command()
        return command is not None

    def tick(self) -> None:
        if self.visible:
            self.visible.tick()

    def wake_at(self) -> int | None:
        return self._referee.now if self.visible and self.visible.is_busy else None
