"""Packs a row of choices into one large number, and takes them out again, without wasting a bit.

A choice among `n` possibilities is a digit in base `n`. Each digit has its own base, as days, hours and minutes do, and
the first choice is the lowest digit. So the reader takes the choices in the order in which they were put in, and the
base of a later choice may depend on the earlier ones.

>>> packer = Packer()
>>> packer.put(59, 60)
>>> packer.put(2, 24)
>>> packer.number, packer.limit
(179, 1440)
>>> unpacker = Unpacker(179)
>>> unpacker.take(60), unpacker.take(24)
(59, 2)

A subset of `k` things out of `n` is a single digit, in base C(n, k). Its value is the subset's place in the list of all
such subsets, in which those without the first thing come first, and so on for each later thing. For 99 mines on 480
squares that is 348 bits, where a bit for each square would be 480.
"""

import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Packer:
    """Builds the number, one choice after another."""

    def __init__(self) -> None:
        self.number = 0
        self.limit = 1
        """The product of the bases so far. The number is always below it."""

    def put(self, digit: int, base: int) -> None:
        if not 0 <= digit < base:
            raise ValueError(f"{digit} is not a digit in base {base}")
        self.number += digit * self.limit
        self.limit *= base

    def put_choice(self, chosen: T, options: Sequence[T]) -> None:
        self.put(options.index(chosen), len(options))

    def put_subset(self, members: Sequence[bool]) -> None:
        """Put a subset, given as whether each thing belongs to it. The reader must know how many things do."""
        wanted = sum(members)
        base = math.comb(len(members), wanted)
        subsets = base
        place = 0
        for things_left, is_member in zip(range(len(members), 0, -1), members, strict=True):
            subsets_without = subsets * (things_left - wanted) // things_left
            if is_member:
                place += subsets_without
                subsets -= subsets_without
                wanted -= 1
            else:
                subsets = subsets_without
        self.put(place, base)


class Unpacker:
    """Takes the choices out of a number. Each `take` must match the `put` that was made at that point."""

    def __init__(self, number: int) -> None:
        self.rest = number
        """What is left of the number. It is 0 once every choice has been taken."""

    def take(self, base: int) -> int:
        self.rest, digit = divmod(self.rest, base)
        return digit

    def take_choice(self, options: Sequence[T]) -> T:
        return options[self.take(len(options))]

    def take_subset(self, things: Sequence[T], wanted: int) -> list[T]:
        """Return the members of a subset that has `wanted` of these things."""
        subsets = math.comb(len(things), wanted)
        place = self.take(subsets)
        members = []
        for things_left, thing in zip(range(len(things), 0, -1), things, strict=True):
            subsets_without = subsets * (things_left - wanted) // things_left
            if place >= subsets_without:
                members.append(thing)
                place -= subsets_without
                subsets -= subsets_without
                wanted -= 1
            else:
                subsets = subsets_without
        return members
