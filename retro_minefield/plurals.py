"""English plurals and ordinals for messages. Only nouns whose plural adds an s are handled."""


def plural(count: int, noun: str) -> str:
    """Return the form of the noun that goes with the count, without the count itself."""
    return noun if count == 1 else f"{noun}s"


def amount(count: int, noun: str) -> str:
    """Return the count followed by the right form of the noun.

    >>> amount(1, "mine"), amount(1200, "mine")
    ('1 mine', '1,200 mines')
    """
    return f"{count:,} {plural(count, noun)}"


def ordinal(number: int) -> str:
    """Return a number as a place in a ranking.

    >>> [ordinal(number) for number in (1, 2, 3, 4, 11, 22)]
    ['1st', '2nd', '3rd', '4th', '11th', '22nd']
    """
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
