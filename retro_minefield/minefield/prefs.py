"""What the file `minefield.prefs` holds: the preferences, and the Hall of Fame, which is the table of best times.

The fields of these classes are the keys of the JSON in that file, so renaming a field changes the file's format.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import PRESETS, Level
from retro_minefield.storage.typedjson import WRITTEN_ONLY_IF_SET

FILE_NAME = "minefield.prefs"
PLACES = 3
"""How many scores the Hall of Fame keeps for each level."""
NAME_LENGTH = 16
"""The most characters that the Hall of Fame shows of a player's name."""

_DEFAULT_CUSTOM = Setup(columns=24, rows=16, mines=60)
_IMPOSSIBLE_MILLISECONDS = 10**12


@dataclass(frozen=True)
class Prefs:
    """The player's choices of how Minefield looks and plays."""

    scheme: Scheme = Scheme.WB2
    """The release of Workbench, the Amiga's desktop, whose colours and frames are drawn."""
    mode: ScreenMode = ScreenMode.HR
    squares: ScreenMode | None = None
    """The screen mode that the squares are sized for. None means the mode of the screen."""
    system_font: str | None = None
    """The path of the font for menus and windows. None means the built-in font."""
    original: bool = False
    """True while the game uses the 1993 font and picture that `--original` has imported."""
    level: Level = Level.BEGINNER
    custom: Setup = _DEFAULT_CUSTOM
    """The field of the Custom level."""
    safe_start: bool = True
    """True if the first square that is opened is never a mine."""
    save_enable: bool = True
    """False if nothing may be written unless the player asks for it."""
    game_font: str | None = field(default=None, metadata=WRITTEN_ONLY_IF_SET)
    """The path of the font for the squares and the counters. None means the font that `original` chooses."""

    def square_size(self, *, suicidal: bool) -> ScreenMode:
        """Return the screen mode that the squares are sized for. `suicidal` is true on the Suicidal level."""
        if self.squares:
            return self.squares
        if suicidal and self.mode is ScreenMode.SHRL:
            # Hi-res squares keep their shape on Super-hi-res-laced, and give Suicidal its 500 or so mines.
            return ScreenMode.HR
        return self.mode


@dataclass(frozen=True)
class Score:
    """An entry in the Hall of Fame."""

    level: Level
    milliseconds: int
    name: str

    def __post_init__(self) -> None:
        if self.level not in PRESETS or not 0 <= self.milliseconds < _IMPOSSIBLE_MILLISECONDS:
            raise ValueError("a score needs a preset level and a possible time")


@dataclass(frozen=True)
class SavedPrefs:
    """The whole content of `minefield.prefs`."""

    prefs: Prefs = Prefs()
    scores: tuple[Score, ...] = ()
    """The scores of all levels. Of two scores with the same level and time, the older score comes first."""
    last_name: str = ""
    """The name that was entered most recently. It is offered again for the next score."""

    def fastest(self, level: Level) -> list[Score]:
        """Return a level's best scores, fastest first. Of two equal times, the older score ranks higher."""
        scores = (score for score in self.scores if score.level is level)
        return sorted(scores, key=lambda score: score.milliseconds)[:PLACES]

    def place_for(self, level: Level, milliseconds: int) -> int | None:
        """Return the place that a new time would take, counting from 1, or None if the time earns no place."""
        if level not in PRESETS:
            return None
        scores_ahead = [score for score in self.fastest(level) if score.milliseconds <= milliseconds]
        place = len(scores_ahead) + 1
        return place if place <= PLACES else None

    def with_name(self, score: Score, name: str) -> Self:
        """Return a copy in which `score` has this name. If several scores are equal, only the newest is renamed."""
        newest_first = list(reversed(self.scores))
        if score in newest_first:
            newest_first[newest_first.index(score)] = replace(score, name=name)
        return replace(self, scores=tuple(reversed(newest_first)), last_name=name)

    def with_score(self, score: Score) -> Self:
        """Return a copy with this score added, and without any score that no longer has a place."""
        untrimmed = replace(self, scores=(*self.scores, score))
        kept: list[Score] = []
        for level in PRESETS:
            kept += untrimmed.fastest(level)
        return replace(self, scores=tuple(kept))
