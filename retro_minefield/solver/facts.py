"""The steps of which an explanation is made.

A *fact* says that some covered squares hold exactly, at least or at most so many mines. Each fact follows by one simple
*rule* from earlier facts, which are its *premises*.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from retro_minefield.field.counts import Bound
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import Squares

STEPS_PER_FACT = 20
"""What it costs from the solver's budget of work to make one fact."""


class Rule(Enum):
    """The way in which a fact follows from its premises."""

    NUMBER = auto()
    """An open number needs so many mines, once the squares that the premises settle are taken off."""
    SHARE = auto()
    """The premise about a set of squares limits the mines in a part of that set."""
    SUM = auto()
    """The premises are about separate sets of squares, so their mines add up."""
    REST = auto()
    """The first premise is about a set and the second about a part of that set. The fact is about the other part."""
    SUPPOSE = auto()
    """A square is supposed to be a mine, or to be safe, to see what follows."""
    REFUTE = auto()
    """The first premise is a supposition and the second is an absurd result of it, so the opposite is true."""
    EVERY_LAYOUT = auto()
    """No short explanation was found, but the fact holds in every possible layout of the mines."""


@dataclass(frozen=True, eq=False)
class Fact:
    """The statement that `squares` hold exactly, at least or at most `mines` mines. Facts are compared by identity."""

    rule: Rule
    squares: Squares
    bound: Bound
    mines: int
    premises: tuple["Fact", ...] = ()
    clues: tuple[Clue, ...] = ()
    """The open numbers that this fact reads directly off the field."""

    @cached_property
    def least(self) -> int:
        """The fewest mines that the squares can hold."""
        return 0 if self.bound is Bound.AT_MOST else self.mines

    @cached_property
    def most(self) -> int:
        """The most mines that the squares can hold."""
        return len(self.squares) if self.bound is Bound.AT_LEAST else self.mines

    @property
    def settles(self) -> bool:
        """True if the squares must be all safe or all mines. This is also true of an absurd fact."""
        return self.most <= 0 or self.least >= len(self.squares)

    @property
    def is_absurd(self) -> bool:
        """True if the fact asks for fewer mines than none, or for more mines than it has squares."""
        return self.most < 0 or self.least > len(self.squares)

    @cached_property
    def is_supposed(self) -> bool:
        """True if the fact holds only under a supposition. A refutation ends its supposition, and holds outright."""
        if self.rule is Rule.SUPPOSE:
            return True
        if self.rule is Rule.REFUTE:
            return False
        return any(premise.is_supposed for premise in self.premises)

    @cached_property
    def length(self) -> int:
        """The number of steps that lead to this fact. Reading a number is one step, whatever was settled before."""
        if self.rule is Rule.NUMBER:
            return 1
        return 1 + sum(premise.length for premise in self.premises)
