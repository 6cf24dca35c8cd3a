"""Work is counted in steps, not in seconds, so that a position gets the same answer on every machine.

A step is one turn of an inner loop on small integers, and takes about a third of a microsecond. Memory is only ever
filled by such steps, so they bound that too.
"""

WORK_LIMIT = 100_000
"""For what a window waits for."""
_BITS_IN_A_STEP = 400


class TooMuchWorkError(Exception):
    pass


class Budget:
    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int, bits: int = 0, other_bits: int = 0) -> None:
        """Steps cost more that multiply integers of so many bits."""
        self.left -= steps + steps * (bits + other_bits + bits * other_bits // _BITS_IN_A_STEP) // _BITS_IN_A_STEP
        if self.left < 0:
            raise TooMuchWorkError
