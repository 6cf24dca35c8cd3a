"""What `minefield.prefs` holds: the preferences and the Hall of Fame."""

from dataclasses import dataclass, replace
from typing import Self

from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import PRESETS, Level

FILE_NAME = "minefield.prefs"
PLACES = 3
NAME_LENGTH = 16
_FIRST_CUSTOM = Setup(24, 16, 60)


@dataclass(frozen=True)
class Prefs:
    scheme: Scheme = Scheme.WB2
    mode: ScreenMode = ScreenMode.HR
    squares: ScreenMode | None = None
    """The mode that the squares are sized for; None follows the screen."""
    system_font: str | None = None
    original: bool = False
    """Whether the font and picture adopted with `--original` are in use."""
    level: Level = Level.BEGINNER
    custom: Setup = _FIRST_CUSTOM
    safe_start: bool = True
    save_enable: bool = True

    def square_size(self, *, suicidal: bool) -> ScreenMode:
        """Hi-res squares keep their shape on Super-hi-res-laced, and give Suicidal its 500 or so mines."""
        return self.squares or (ScreenMode.HR if suicidal and self.mode is ScreenMode.SHRL else self.mode)


@dataclass(frozen=True)
class Score:
    level: Level
    milliseconds: int
    name: str

    def __post_init__(self) -> None:
        if self.level not in PRESETS or not 0 <= self.milliseconds < 10**12:
            raise ValueError("a score needs a preset level and a possible time")


@dataclass(frozen=True)
class SavedPrefs:
    prefs: Prefs = Prefs()
    scores: tuple[Score, ...] = ()
    last_name: str = ""

    def fastest(self, level: Level) -> list[Score]:
        """Of equal times, the older stands higher."""
        scores = (score for score in self.scores if score.level is level)
        return sorted(scores, key=lambda score: score.milliseconds)[:PLACES]

    def place_for(self, level: Level, milliseconds: int) -> int | None:
        place = 1 + sum(score.milliseconds <= milliseconds for score in self.fastest(level))
        return place if level in PRESETS and place <= PLACES else None

    def with_name(self, score: Score, name: str) -> Self:
        """For the newest score that is like this one."""
        scores = list(reversed(self.scores))
        if score in scores:
            scores[scores.index(score)] = replace(score, name=name)
        return replace(self, scores=tuple(reversed(scores)), last_name=name)

    def with_score(self, score: Score) -> Self:
        longer = replace(self, scores=(*self.scores, score))
        scores = tuple(kept for level in PRESETS for kept in longer.fastest(level))
        return replace(self, scores=scores)
