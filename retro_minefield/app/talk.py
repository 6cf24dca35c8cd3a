"""The coach's advice as a note whose pages can be turned."""

from collections.abc import Callable
from functools import partial

from retro_minefield.app.note import Note
from retro_minefield.school.coach import Advice
from retro_minefield.screen.widgets.base import Callback

_KEYS = {"f4": (["f4"], ["shift+f4"]), "f6": (["f6", "right"], ["left"])}
"""Onward and back. During a game the arrows move the pointer."""


def page_of(
    title: str, advice: Advice, key: str, say: Callable[[Note], None], teach: Callable[[str], None], index: int = 0
) -> Note:
    """The `key` that asked for it turns the page."""

    def turn(pages: int) -> None:
        say(page_of(title, advice, key, say, teach, max(0, min(index + pages, len(advice.pages) - 1))))

    onward, back = _KEYS[key]
    answers: dict[str, Callback] = {}
    keys: dict[str, Callback] = {}
    if len(advice.pages) > 1:
        answers = {"Back": partial(turn, -1), "More": partial(turn, 1)}
        keys = dict.fromkeys(onward, answers["More"]) | dict.fromkeys(back, answers["Back"])
    if advice.topic:
        answers["Lesson"] = keys["f1"] = partial(teach, advice.topic)
    text, highlights = advice.pages[index]
    heading = f"{title}  {index + 1}/{len(advice.pages)}" if len(advice.pages) > 1 else title
    return Note(heading, text, answers, highlights, keys=keys, pages=advice.pages, topic=advice.topic)
