"""The player's choices for Minerva, which `minerva.def` holds.

Saved files hold the field names of `Settings` and the members of these enums, so they must not change. In the game's
words, to *step* on a square is to open it, and to *mark* it is to flag it.
"""

from dataclasses import dataclass
from enum import Enum

from retro_minefield.field.grid import Grid
from retro_minefield.field.rules import Hazard

FILE_NAME = "minerva.def"


class FieldSize(Enum):
    """The size of the field. The value is its columns and rows."""

    SMALL = Grid(10, 10)
    MEDIUM = Grid(15, 15)
    LARGE = Grid(34, 23)


class MinervaLevel(Enum):
    """The difficulty. The value is the percentage of the squares that have a mine."""

    EASY = 18
    DIFFICULT = 23
    HARD = 28
    IMPOSSIBLE = 33

    def mines_on(self, grid: Grid) -> int:
        """Return the number of mines that this level puts on a grid, rounded down."""
        return grid.area * self.value // 100


class Exterior(Enum):
    """A set of pictures for the field. The value is the name of its sheet of art."""

    GRASS = "grass"
    METAL = "metal"
    SEA = "sea"


class SuperClick(Enum):
    """What a click on an open number may do to its covered neighbours. The value is the label in the Options."""

    NONE = "None"
    STEP_ONLY = "Step only"
    """The click opens the neighbours, if the number already has all its flags."""
    MARK_AND_STEP = "Mark & Step"
    """The click also flags the neighbours, if the number needs all of them to be mines."""


@dataclass(frozen=True)
class Settings:
    """All that the player chooses in the Settings and Hazards menus, except the colours."""

    size: FieldSize = FieldSize.SMALL
    level: MinervaLevel = MinervaLevel.EASY
    exterior: Exterior = Exterior.GRASS
    hazards: tuple[Hazard, ...] = ()
    two_flags: bool = False
    """True if marking a flag again turns it into a second kind of flag, which stands for a doubt."""
    left_handed: bool = False
    """True swaps the mouse's buttons and mirrors the cursor."""
    autodrop: bool = False
    """True if a menu opens as soon as the cursor touches its title, without a click."""
    superclick: SuperClick = SuperClick.MARK_AND_STEP
    values_3d: bool = True
    """True if the numbers on open squares look raised, and false if they are flat."""
    sound: bool = True


def title(choice: Enum) -> str:
    """Return the name that the player sees for a size, a level or an exterior, such as "Small"."""
    return choice.name.capitalize()


def initial(choice: Enum) -> str:
    """Return the small first letter of a size or a level, which is both its key and its command-line flag."""
    return choice.name[0].lower()
