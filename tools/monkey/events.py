"""The monkey: it sends a game random events, without a window, and checks that the game stays sound.

`habits.py` makes up the events and `checks.py` holds the checks. The monkey also notes which menu items, dialogs and
notes (the panels of text beside the field) it has reached, so that a run can show that it went everywhere.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from retro_minefield.field.game import Outcome
from retro_minefield.field.luck import Luck
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import Event, WindowEvent
from retro_minefield.screen.menus import MenuItem
from tools.monkey.checks import check_frame, check_luck, check_nothing_is_held, check_rules
from tools.monkey.habits import AppT, RandomPlayer

_PAUSES = (0, 1, 16, 16, 16, 100, 700, 9_000)
"""The milliseconds that may pass between two events."""
_HUGE_PAUSE = 10**8
"""More than a day, in milliseconds."""
_CHANCE_OF_HUGE_PAUSE = 1e-4
_EVENTS_PER_FRAME = 20

_SHARED_TITLES = {
    "Calendar",
    "Clear the history",
    "Coach",
    "Code",
    "Copied",
    "Display",
    "Drill",
    "Export",
    "History",
    "Last Game",
    "Not for a score",
    "Odds",
    "Open File",
    "Position",
    "Replay",
    "Review",
    "School",
    "Share",
    "Ways to Play",
    "What went wrong",
}
"""The notes and dialogs that the monkey must reach in both games."""
_FAIR_GUESS = "a guess that laid the mines again"
_FIRST_CLICK = "a first click that laid the mines"


class Monkey(RandomPlayer[AppT]):
    """Plays a game at random in the folder `home`, and starts the program again whenever it quits."""

    dialogs: frozenset[str]
    """The titles of the dialogs that only this game has. The monkey must reach them all."""

    def __init__(self, home: Path, seed: int) -> None:
        super().__init__(home, seed)
        self.now = 0
        self.events_sent = 0
        self._restart()

    @abstractmethod
    def start(self, dealer: Dealer) -> AppT:
        """Start the program with its files in `home`."""

    def run(self, events: int) -> None:
        """Play until at least that many events have been sent, counting those of earlier calls."""
        while self.events_sent < events:
            for event in self.next_habit():
                self._send(event)

    def missed(self) -> set[str]:
        """Return the menu items, dialogs, notes and outcomes of a game that have not been reached yet."""
        outcomes = {outcome.name for outcome in Outcome}
        wanted = {*_all_labels(self.app.menus()), *self.dialogs, *_SHARED_TITLES, *outcomes, _FAIR_GUESS, _FIRST_CLICK}
        return wanted - self.reached

    def _restart(self) -> None:
        dealer = Dealer(chance=Random(self.rng.random()))
        self.app = self.start(dealer)

    def _send(self, event: Event) -> None:
        """Let some time pass, hand the event to the game, and make the checks that are due."""
        if self._happens(_CHANCE_OF_HUGE_PAUSE):
            self.now += _HUGE_PAUSE
        else:
            self.now += self.rng.choice(_PAUSES)
        record = self.app.referee.record
        was_over = record.game.over
        self.app.handle(event, self.now)
        self.app.requests.clear()  # These are for the window, and there is none.
        self.events_sent += 1
        self.reached.update(self._names_on_screen())
        if record.game.over and not was_over and record.deal.luck is not Luck.AS_DEALT:
            check_luck(record)
        if event is WindowEvent.FOCUS_LOST:
            check_nothing_is_held(self.trees())
        if self.events_sent % _EVENTS_PER_FRAME == 0:
            self.app.tick(self.now)
            check_frame(self.app, self.now)
            check_rules(self.app.referee, self.rng)
        if self.app.finished:
            self._restart_and_check_files()

    def _names_on_screen(self) -> Iterator[str]:
        """Yield the name of everything that is showing, in the form that `missed` uses."""
        for dialog in self.app.ui.dialogs:
            yield dialog.title
        note = self.app.panels.note
        if note:
            yield note.title.split("  ")[0]  # Details may follow the name, after two spaces.
        if self.app.school.visits.planner.learner.skills:
            yield "Drill"
        outcome = self.app.referee.game.outcome
        if outcome:
            yield outcome.name
        record = self.app.referee.record
        if record.entries and record.entries[-1].mines:
            yield _FAIR_GUESS if record.deal.luck is Luck.FAIR else _FIRST_CLICK
        menus = self.open_menus()
        if menus and menus.current:
            yield menus.current.label

    def _restart_and_check_files(self) -> None:
        """Check that the last game survives as a replay, and that a new start can read every saved file."""
        record = self.app.referee.record
        assert read_replay(write_replay(record)) == record
        self._restart()
        # The program renames a file that it cannot read to "*.kept-*".
        assert not list(self.home.rglob("*.kept-*")), "it could not read what it saved"


def _all_labels(items: Sequence[MenuItem]) -> Iterator[str]:
    """Yield the labels of the items and of everything in their submenus."""
    for item in items:
        yield item.label
        yield from _all_labels(item.items)
