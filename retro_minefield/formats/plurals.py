"""A number with its noun."""


def plural(count: int, noun: str) -> str:
    return noun + "s" * (count != 1)


def amount(count: int, noun: str) -> str:
    """
    >>> amount(1, "mine"), amount(1200, "mine")
    ('1 mine', '1,200 mines')
    """
    return f"{count:,} {plural(count, noun)}"
