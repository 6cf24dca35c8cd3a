"""A game as a program: input goes down to the referee, and what the referee says comes back to the screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from retro_minefield.field.grid import Square
from retro_minefield.field.record import STEPS_IN_A_SQUARE, Record
from retro_minefield.referee.dealer import Dealer, Order
from retro_minefield.referee.referee import Began, Complaint, Ended, News, Referee
from retro_minefield.school.coach import Remark, no_remark
from retro_minefield.screen.desk import Desk
from retro_minefield.screen.events import Event, WindowEvent
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.menus import Item, Offer, Offers, with_offers
from retro_minefield.screen.program import Frame, Request, SwitchGame, earliest
from retro_minefield.shell.extras import Extras
from retro_minefield.shell.fieldview import FieldView
from retro_minefield.shell.note import Note

_HIGHLIGHTS_KEPT_IN_VIEW = 9


class App(ABC):
    title: str
    display_size: Size
    menu_layout: Sequence[Item]
    desk: Desk[Any]
    field: FieldView

    def __init__(self) -> None:
        self.finished = False
        self.requests: list[Request] = []
        self._messages: list[str] = []
        self._note: Note | None = None

    def set_up(self, dealer: Dealer, order: Order, home: Path | None, remark: Remark = no_remark) -> Referee:
        """Without a `home` the Extras save nothing."""
        self.referee = Referee(dealer, order)
        self.extras = Extras(self.referee, home, self.tell, remark)
        return self.referee

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def act(self, event: Event) -> None: ...

    @abstractmethod
    def advance(self) -> None:
        """Let whatever of the game's own is due by now happen."""

    @abstractmethod
    def offers(self) -> Offers:
        """The commands of the game's own menu items."""

    @abstractmethod
    def lay_out(self) -> None:
        """Make `field`, and what stands around it, for the game that is shown."""

    @abstractmethod
    def show_note(self, note: Note | None) -> None: ...

    @abstractmethod
    def show_status(self) -> None: ...

    @abstractmethod
    def enter_score(self, record: Record) -> None:
        """A game has been won that may enter a table."""

    def hear_news(self) -> None:
        while self.referee.news:
            self.hear(self.referee.news.pop(0))

    def hear(self, news: News) -> None:
        match news:
            case Began():
                self.lay_out()
            case Ended(record) if record.game.won and record.scorable:
                self.enter_score(record)
            case Complaint(text):
                self.tell(text)

    @property
    def now(self) -> int:
        return self.referee.now

    @property
    def pointed_at(self) -> Square:
        """The square nearest to the pointer."""
        return self.field.nearest_cell(self.desk.pointer or self.field.box.centre)

    def handle(self, event: Event, now: int) -> None:
        self.tick(now)
        if event is WindowEvent.CLOSED:
            self.quit()
        else:
            self.act(event)
        if point := self.desk.pointer:
            self.referee.follow_pointer(*self.field.place_of(point, STEPS_IN_A_SQUARE))
        self._catch_up()

    def tick(self, now: int) -> None:
        self.referee.tick(now)
        self.desk.tick(now)
        self.advance()
        self._catch_up()

    def wake_at(self) -> int | None:
        return earliest([self.referee.wake_at(), self.desk.wake_at()])

    def menus(self) -> list[Item]:
        switch = dict.fromkeys(("Play Minefield", "Play Minerva"), Offer(self._switch_game))
        return with_offers(self.menu_layout, {**self.offers(), **self.extras.offers(), **switch})

    def tell(self, text: str) -> None:
        """In a dialog, as soon as there is a screen to show it on."""
        self._messages.append(text)

    def quit(self) -> None:
        """Dialogs are dismissed first, so that a score still waiting for its name is kept."""
        self.desk.dismiss_dialogs()
        self.finished = True

    def _switch_game(self) -> None:
        if self.referee.clock.running:
            self.referee.pause()
        self.requests.append(SwitchGame())

    def _catch_up(self) -> None:
        """Brings the screen's widgets into line with the referee, so that drawing them has nothing to change."""
        self.hear_news()
        self.extras.follow(self.pointed_at)
        field, sight = self.field, self.extras.sight()
        first = list(sight.highlights)[:_HIGHLIGHTS_KEPT_IN_VIEW]
        if sight.highlights != field.sight.highlights and not all(map(field.shows, first)):
            field.centre_on(first[0])
        field.sight, field.enabled = sight, self.extras.field_takes_clicks
        if (note := self.extras.note) != self._note:
            self._note = note
            self.show_note(note)
        while self._messages:
            self.desk.tell(self.title, self._messages.pop())
        self.show_status()
