"""English plurals for messages. Only nouns whose plural adds an s are handled."""


def plural(count: int, noun: str) -> str:
    """Return the form of the noun that goes with the count, without the count itself."""
    return noun if count == 1 else f"{noun}s"


def amount(count: int, noun: str) -> str:
    """Return the count followed by the right form of the noun.

    >>> amount(1, "mine"), amount(1200, "mine")
    ('1 mine', '1,200 mines')
    """
    return f"{count:,} {plural(count, noun)}"
