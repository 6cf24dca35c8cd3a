"""What `minerva.def` holds."""

from dataclasses import dataclass
from enum import Enum

from retro_minefield.field.grid import Grid
from retro_minefield.field.rules import Hazard

FILE_NAME = "minerva.def"


class FieldSize(Enum):
    SMALL = Grid(10, 10)
    MEDIUM = Grid(15, 15)
    LARGE = Grid(34, 23)


class MinervaLevel(Enum):
    """The value is the percentage of mines."""

    EASY = 18
    DIFFICULT = 23
    HARD = 28
    IMPOSSIBLE = 33

    def mines_on(self, grid: Grid) -> int:
        return grid.area * self.value // 100


class Exterior(Enum):
    GRASS = "grass"
    METAL = "metal"
    SEA = "sea"


class SuperClick(Enum):
    NONE = "None"
    STEP_ONLY = "Step only"
    MARK_AND_STEP = "Mark & Step"


@dataclass(frozen=True)
class Settings:
    size: FieldSize = FieldSize.SMALL
    level: MinervaLevel = MinervaLevel.EASY
    exterior: Exterior = Exterior.GRASS
    hazards: tuple[Hazard, ...] = ()
    two_flags: bool = False
    left_handed: bool = False
    autodrop: bool = False
    superclick: SuperClick = SuperClick.MARK_AND_STEP
    values_3d: bool = True
    sound: bool = True


def title(choice: Enum) -> str:
    return choice.name.capitalize()


def initial(choice: Enum) -> str:
    """The key, and the command-line flag, of a size or a level."""
    return choice.name[0].lower()
