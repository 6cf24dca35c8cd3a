"""How much a game leaves to luck. Saved files hold the member names of `Luck`, so they must not change."""

from enum import Enum, IntEnum, auto


class Grade(IntEnum):
    """How hard the hardest step is, on a field that needs no guess."""

    EASY = auto()
    """One number at a time is enough."""
    MEDIUM = auto()
    """Two numbers must be compared at least once, and nothing harder is needed."""
    HARD = auto()
    """A chain of numbers is needed at least once, or the mines must really be counted."""


class Luck(Enum):
    """The player's choice of what luck may do."""

    AS_DEALT = auto()
    """The mines lie where chance put them, so a guess may be needed, and may lose."""
    NO_GUESS = auto()
    """The field can be cleared without a guess, and may be of any grade."""
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    FAIR = auto()
    """A guess that was not needed always loses, and a guess that was needed never does."""

    @classmethod
    def without_guessing(cls, grade: Grade | None) -> "Luck":
        return cls[grade.name] if grade else cls.NO_GUESS

    @property
    def no_guess(self) -> bool:
        return self not in (Luck.AS_DEALT, Luck.FAIR)

    @property
    def grade(self) -> Grade | None:
        return Grade.__members__.get(self.name)
