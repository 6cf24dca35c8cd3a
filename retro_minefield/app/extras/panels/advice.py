"""The base class of the panels that show the coach's advice, a page at a time."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.note import Note
from retro_minefield.school.advice import Advice
from retro_minefield.screen.geometry import clamp
from retro_minefield.screen.widgets.base import Callback


class AdvicePanel(Panel):
    """Shows one page of some advice, with buttons to turn the pages and to open the lesson that teaches it.

    A subclass's constructor must call `show` or set `note`.
    """

    title: ClassVar[str]
    next_keys: ClassVar[Sequence[str]]
    back_keys: ClassVar[Sequence[str]]

    def __init__(self, app: AppInterface) -> None:
        super().__init__(app.referee)
        self._school = app.school
        self._advice = Advice([])
        self._page = 0

    @property
    def has_several_pages(self) -> bool:
        return len(self._advice.pages) > 1

    def keys(self) -> Mapping[str, Callback]:
        keys: dict[str, Callback] = {}
        if self.has_several_pages:
            keys |= dict.fromkeys(self.next_keys, self.next_page)
            keys |= dict.fromkeys(self.back_keys, self.previous_page)
        if self._advice.topic:
            keys["f1"] = self._open_lesson
        return keys

    def show(self, advice: Advice) -> None:
        """Show the first page of this advice."""
        self._advice = advice.with_signs_explained()
        self._turn_to(0)

    def next_page(self) -> None:
        self._turn_to(self._page + 1)

    def previous_page(self) -> None:
        self._turn_to(self._page - 1)

    def _open_lesson(self) -> None:
        self._school.teach(self._advice.topic)

    def _turn_to(self, page: int) -> None:
        pages = self._advice.pages
        self._page = clamp(page, 0, len(pages) - 1)
        title = self.title
        buttons: dict[str, Callback | None] = {}
        if self.has_several_pages:
            title += f"  {self._page + 1}/{len(pages)}"
            buttons["Back"] = self.previous_page if self._page > 0 else None
            buttons["More"] = self.next_page if self._page < len(pages) - 1 else None
        if self._advice.topic:
            buttons["Lesson"] = self._open_lesson
        text, highlights = pages[self._page]
        self.note = Note(title, text, buttons, highlights, pages=pages, topic=self._advice.topic)
