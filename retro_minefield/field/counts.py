"""How many mines some squares hold: exactly, at least or at most so many."""

from enum import Enum
from typing import NamedTuple


class Bound(Enum):
    """How a number of mines is to be read. The value is the words that go before the number."""

    EXACTLY = ""
    AT_LEAST = "at least"
    AT_MOST = "at most"


class Count(NamedTuple):
    """A number of mines, such as `Count(1)` or `Count(1, Bound.AT_MOST)`."""

    mines: int
    bound: Bound = Bound.EXACTLY
