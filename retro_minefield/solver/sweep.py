"""A quick solver for making fields: it opens what one number or two prove, and nothing harder.

It is told the mines only so that it can show itself the number of a square that it has opened.

Squares are indices into a grid with a margin, so no edge needs checking. The undecided neighbours of a number
are bits in an 8x8 frame centred on it, so that a shift lines up two numbers' bits.
"""

from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet

_MARGIN = 2
_CENTRE = 3 * 8 + 3


class Layout:
    """The mines, a byte for each square."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.stride = grid.columns + _MARGIN
        self.mined = bytearray(self.stride * (grid.rows + 2 * _MARGIN) + _MARGIN)
        self.indices = [self.index(square) for square in grid.squares()]
        nearby = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x or y]
        self.overlapping = [(y * self.stride + x, y * 8 + x) for x, y in nearby]
        """The step to each number that can share a square, and the shift of its frame."""
        self.around = [
            (y * self.stride + x, 1 << _CENTRE + y * 8 + x, 1 << _CENTRE - y * 8 - x)
            for x, y in nearby
            if max(abs(x), abs(y)) == 1
        ]
        """The step to each neighbour, its bit in our frame, and our bit in its frame."""

    def index(self, square: Square) -> int:
        return (square[1] + _MARGIN) * self.stride + square[0] + _MARGIN

    def lay(self, mines: SquareSet) -> None:
        self.mined[:] = bytes(len(self.mined))
        for mine in mines:
            self.mined[self.index(mine)] = 1

    def mines(self) -> SquareSet:
        return SquareSet(self.grid, (square for square in self.grid.squares() if self.mined[self.index(square)]))


class Sweep:
    def __init__(self, layout: Layout, start: Square) -> None:
        self._layout = layout
        self.undecided = dict.fromkeys(layout.indices)
        self.mines_left = sum(layout.mined)
        self.frontier: dict[int, int] = {}
        """The bits of each open number that still has undecided neighbours."""
        self.need: dict[int, int] = {}
        self._changed: list[int] = []
        self._unpaired: dict[int, None] = {}
        self._decide(layout.index(start))

    @property
    def solved(self) -> bool:
        """The count of mines settles the last squares if it makes them all alike."""
        return self.mines_left in (0, len(self.undecided))

    def squares_of(self, number: int) -> list[int]:
        bits = self.frontier[number]
        return [number + step for step, bit, _ in self._layout.around if bits & bit]

    def open(self, square: Square) -> None:
        """One that is known to be safe for some other reason."""
        if (index := self._layout.index(square)) in self.undecided:
            self._decide(index)

    def advance(self, most: int) -> bool:
        """Look at up to this many numbers. False once it is stuck or done."""
        frontier, need, changed = self.frontier, self.need, self._changed
        for _ in range(most):
            if changed:
                number = changed.pop()
                if (bits := frontier.get(number)) and need[number] in (0, bits.bit_count()):
                    self._decide_all(self.squares_of(number))
                elif bits:
                    self._unpaired[number] = None
            elif self._unpaired:
                self._compare(self._unpaired.popitem()[0])
            else:
                return False
        return True

    def toggle(self, index: int) -> None:
        """Lay or lift a mine under an undecided square, and carry on with the numbers that this changes."""
        self._layout.mined[index] ^= 1
        change = 1 if self._layout.mined[index] else -1
        self.mines_left += change
        for step, _, _ in self._layout.around:
            if index + step in self.frontier:
                self.need[index + step] += change
                self._changed.append(index + step)

    def breach(self, index: int) -> None:
        """Lift a mine that was found already, and open its square."""
        self._layout.mined[index] = 0
        self.undecided[index] = None
        self._decide(index)

    def _compare(self, number: int) -> None:
        """If one number needs so many more than another that its own squares must be mines, the other's are safe."""
        frontier, need = self.frontier, self.need
        if not (ours := frontier.get(number)):
            return
        for step, shift in self._layout.overlapping:
            if theirs := frontier.get(other := number + step):
                theirs = theirs << shift if shift > 0 else theirs >> -shift
                only_ours, only_theirs, surplus = ours & ~theirs, theirs & ~ours, need[number] - need[other]
                if ours != theirs and (surplus == only_ours.bit_count() or -surplus == only_theirs.bit_count()):
                    self._decide_all({*self.squares_of(number)} ^ {*self.squares_of(other)})
                    self._changed.append(number)
                    return

    def _decide_all(self, indices: list[int] | set[int]) -> None:
        for index in sorted(indices):
            self._decide(index)

    def _decide(self, index: int) -> None:
        mined, undecided, frontier, need = self._layout.mined, self.undecided, self.frontier, self.need
        is_mine = mined[index]
        del undecided[index]
        self.mines_left -= is_mine
        bits = count = 0
        for step, their_bit, our_bit in self._layout.around:
            neighbour = index + step
            if neighbour in undecided:
                bits |= their_bit
                count += mined[neighbour]
            elif neighbour in frontier:
                need[neighbour] -= is_mine
                if frontier[neighbour] == our_bit:
                    del frontier[neighbour]
                else:
                    frontier[neighbour] ^= our_bit
                    self._changed.append(neighbour)
        if bits and not is_mine:
            frontier[index], need[index] = bits, count
            self._changed.append(index)
