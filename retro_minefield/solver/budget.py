"""Limits how much work the solver may do.

Work is counted in steps, not in seconds, so that a position gets the same answer on every machine. A step is one turn
of an inner loop on small integers, and takes about a third of a microsecond. Memory is only ever filled by such steps,
so a limit on steps is also a limit on memory.
"""

WORK_LIMIT = 100_000
"""The number of steps allowed for an answer that the game's window is waiting for."""

_BITS_PER_STEP = 400
"""Arithmetic on this many bits of a large integer takes about as long as one step."""


class TooMuchWorkError(Exception):
    """A calculation has used up its budget."""


class Budget:
    """The number of steps that a calculation may still take."""

    def __init__(self, steps: int) -> None:
        self.steps_left = steps

    def spend(self, steps: int, bits: int = 0, other_bits: int = 0) -> None:
        """Take `steps` from the budget, and raise `TooMuchWorkError` if the budget is overdrawn.

        A step costs more if it multiplies large integers. `bits` and `other_bits` are the sizes of the two factors.
        """
        bits_handled = bits + other_bits + bits * other_bits // _BITS_PER_STEP
        self.steps_left -= steps + steps * bits_handled // _BITS_PER_STEP
        if self.steps_left < 0:
            raise TooMuchWorkError
