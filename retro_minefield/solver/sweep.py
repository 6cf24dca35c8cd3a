"""A fast solver for making fields. It decides only what one number or a pair of numbers proves.

A square is *decided* once it has been opened or found to be a mine. The *frontier* is the open numbers that still have
undecided neighbours. The solver is given the mines, but never uses them to choose a square. It looks at a square only
after proving it, to read off the result and the number.

For speed, a square is an *index* into a flat array, which has a margin around the field so that no edge needs checking.
The undecided neighbours of a number are bits in a *frame* of 8x8 squares centred on that number. A shift lines up the
frames of two numbers, and bit operations then compare their squares.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable

from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.position import Position
from retro_minefield.solver.proofs import ProofKind

_MARGIN = 2
"""Two numbers can share a square when they are up to this far apart, so the solver looks this far past an edge."""
_FRAME_WIDTH = 8
_FRAME_CENTRE = 3 * _FRAME_WIDTH + 3


class MineArray:
    """The mines of a field, as a flat array. `mined[index]` is 1 for a mine and 0 for a safe square or the margin."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # The margin between two rows serves both as the right margin of one row and as the left margin of the next.
        self._stride = grid.columns + _MARGIN
        self.mined = bytearray(self._stride * (grid.rows + 2 * _MARGIN) + _MARGIN)
        self.indices = [self.index(square) for square in grid.squares()]
        """The index of every square of the field, in reading order."""

        # These two tables hold plain tuples, which the solver's inner loops unpack faster than named tuples.
        self.overlap_steps: list[tuple[int, int]] = []
        """The step in the array and the shift of the frame, to each place where an overlapping number can be."""
        self.neighbour_steps: list[tuple[int, int, int]] = []
        """The step to each neighbour, the neighbour's bit in our frame, and our bit in the neighbour's frame."""
        for dy in range(-_MARGIN, _MARGIN + 1):
            for dx in range(-_MARGIN, _MARGIN + 1):
                if dx == 0 and dy == 0:
                    continue
                step = dy * self._stride + dx
                shift = dy * _FRAME_WIDTH + dx
                self.overlap_steps.append((step, shift))
                if abs(dx) <= 1 and abs(dy) <= 1:
                    self.neighbour_steps.append((step, 1 << (_FRAME_CENTRE + shift), 1 << (_FRAME_CENTRE - shift)))

    def index(self, square: Square) -> int:
        x, y = square
        return (y + _MARGIN) * self._stride + x + _MARGIN

    def square(self, index: int) -> Square:
        row, column = divmod(index - _MARGIN, self._stride)
        return column, row - _MARGIN

    def lay(self, mines: SquareSet) -> None:
        """Replace all the mines."""
        self.mined[:] = bytes(len(self.mined))
        for mine in mines:
            self.mined[self.index(mine)] = 1

    def mines(self) -> SquareSet:
        return SquareSet(self.grid, (square for square in self.grid.squares() if self.mined[self.index(square)]))


class Sweep:
    """An attempt to solve a layout, starting from a safe square.

    `advance` does the solving. It compares two numbers only if `may_compare` is set, and only when no number proves
    anything alone. When it is stuck, the caller may move mines with `toggle_mine` and `open_mine`, or prove squares in
    a harder way, and then call `advance` again.
    """

    def __init__(self, layout: MineArray, start: Square, *, may_compare: bool = True) -> None:
        self._layout = layout
        self._may_compare = may_compare
        self.kinds_used = {ProofKind.ONE_NUMBER}
        """The kinds of proof that have been used so far."""
        self.undecided = set(layout.indices)
        self.undecided_mines = [index for index in layout.indices if layout.mined[index]]
        """The undecided mines in reading order, so that a seeded repair can pick a mine without a search."""
        self.undecided_safe = [index for index in layout.indices if not layout.mined[index]]
        """The undecided safe squares, also in reading order."""
        self._beside_found_mines: set[int] = set()
        """The undecided squares that touch a found mine. Squares are not taken out at once when that changes."""
        self.frontier: dict[int, int] = {}
        """The frame of each open number that has undecided neighbours."""
        self._need: dict[int, int] = {}
        """The count of mines that each number of the frontier still needs."""
        self._to_check: list[int] = []
        """The numbers that have changed, and have yet to be looked at alone."""
        self._to_compare: dict[int, None] = {}
        """The numbers that prove nothing alone, and have yet to be compared with the numbers near them."""
        self._decide(layout.index(start))

    @property
    def mines_left(self) -> int:
        """The number of mines among the undecided squares."""
        return len(self.undecided_mines)

    @property
    def solved(self) -> bool:
        """True if the undecided squares are all safe or all mines, so that the count of mines settles them."""
        return not self.undecided_mines or not self.undecided_safe

    def undecided_around(self, number: int) -> list[int]:
        """Return the undecided neighbours of the frontier number at this index."""
        frame = self.frontier[number]
        return [number + step for step, bit, _ in self._layout.neighbour_steps if frame & bit]

    def wall(self) -> list[int]:
        """Return the found mines that touch undecided squares. A mine is listed once for each such square."""
        mined = self._layout.mined
        self._beside_found_mines &= self.undecided
        wall = []
        for index in sorted(self._beside_found_mines):
            for step, _, _ in self._layout.neighbour_steps:
                neighbour = index + step
                if mined[neighbour] and neighbour not in self.undecided:
                    wall.append(neighbour)
        return wall

    def position(self) -> Position:
        """Return what is left to solve. The found mines are taken off the numbers and off the count of mines."""
        square_at = self._layout.square
        numbers = {square_at(number): self._need[number] for number in self.frontier}
        covered = {square_at(index) for index in self.undecided}
        return Position(self._layout.grid, numbers, covered, marks=set(), rocks=set(), mines=self.mines_left)

    def accept_proof(self, kind: ProofKind, proved: Iterable[Square]) -> None:
        """Decide squares, safe or not, that the caller has proved from the `position` of a stuck sweep."""
        self.kinds_used.add(kind)
        self._decide_all(self._layout.index(square) for square in proved)

    def open(self, square: Square) -> None:
        """Open a square that the caller knows to be safe, unless it is open already."""
        index = self._layout.index(square)
        if index in self.undecided:
            self._decide(index)

    def advance(self, most: int) -> bool:
        """Look at up to `most` numbers. Return False once the sweep is stuck or done, and True if it has more to do."""
        frontier = self.frontier
        need = self._need
        to_check = self._to_check
        for _ in range(most):
            if to_check:
                number = to_check.pop()
                frame = frontier.get(number)
                if not frame:
                    continue
                if need[number] in (0, frame.bit_count()):
                    self._decide_all(self.undecided_around(number))
                elif self._may_compare:
                    self._to_compare[number] = None
            elif self._to_compare:
                number, _ = self._to_compare.popitem()
                self._compare(number)
            else:
                return False
        return True

    def toggle_mine(self, index: int) -> None:
        """Lay or lift a mine under an undecided square, and queue the numbers that this changes."""
        if self._layout.mined[index]:
            change = -1
            _remove_sorted(self.undecided_mines, index)
            insort(self.undecided_safe, index)
        else:
            change = 1
            _remove_sorted(self.undecided_safe, index)
            insort(self.undecided_mines, index)
        self._layout.mined[index] += change
        for step, _, _ in self._layout.neighbour_steps:
            neighbour = index + step
            if neighbour in self.frontier:
                self._need[neighbour] += change
                self._to_check.append(neighbour)

    def open_mine(self, index: int) -> None:
        """Lift a mine that has already been found, and open its square."""
        self._layout.mined[index] = 0
        self.undecided.add(index)
        insort(self.undecided_safe, index)
        self._decide(index)

    def _compare(self, number: int) -> None:
        """Compare a number with the numbers near it, and stop at the first pair that proves something.

        If one number needs so many more mines than the other that all its unshared squares must be mines, the other
        number's unshared squares are safe. So all the unshared squares of both numbers are decided.
        """
        frontier = self.frontier
        need = self._need
        our_frame = frontier.get(number)
        if not our_frame:
            return
        for step, shift in self._layout.overlap_steps:
            partner = number + step
            their_frame = frontier.get(partner)
            if not their_frame:
                continue
            their_frame = their_frame << shift if shift > 0 else their_frame >> -shift
            if our_frame == their_frame:
                continue
            only_ours = our_frame & ~their_frame
            only_theirs = their_frame & ~our_frame
            surplus = need[number] - need[partner]
            if surplus == only_ours.bit_count() or -surplus == only_theirs.bit_count():
                unshared = set(self.undecided_around(number)) ^ set(self.undecided_around(partner))
                self._decide_all(unshared)
                self.kinds_used.add(ProofKind.TWO_NUMBERS)
                self._to_check.append(number)  # It may prove more with another partner.
                return

    def _decide_all(self, indices: Iterable[int]) -> None:
        for index in sorted(indices):
            self._decide(index)

    def _decide(self, index: int) -> None:
        """Take a proved square out of the frames of its neighbours. If it is safe, add its number to the frontier."""
        mined = self._layout.mined
        undecided = self.undecided
        frontier = self.frontier
        need = self._need

        mines_here = mined[index]
        undecided.remove(index)
        _remove_sorted(self.undecided_mines if mines_here else self.undecided_safe, index)
        frame = 0
        mines_around = 0
        for step, their_bit, our_bit in self._layout.neighbour_steps:
            neighbour = index + step
            if neighbour in undecided:
                frame |= their_bit
                mines_around += mined[neighbour]
                if mines_here:
                    self._beside_found_mines.add(neighbour)
            elif neighbour in frontier:
                need[neighbour] -= mines_here
                if frontier[neighbour] == our_bit:  # This square was the number's last undecided neighbour.
                    del frontier[neighbour]
                else:
                    frontier[neighbour] ^= our_bit
                    self._to_check.append(neighbour)
        if frame and not mines_here:
            frontier[index] = frame
            need[index] = mines_around
            self._to_check.append(index)


def _remove_sorted(indices: list[int], index: int) -> None:
    """Remove an index from a sorted list that is known to hold it."""
    del indices[bisect_left(indices, index)]
