"""Puts counts and chances into English, for the sentences that a player reads."""

from retro_minefield.plurals import plural

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def in_words(count: int) -> str:
    """Return a count up to eight as a word, with "no" for zero, and a larger count in digits."""
    if count < len(_NUMBER_WORDS):
        return _NUMBER_WORDS[count]
    return f"{count:,}"


def counted(count: int, noun: str) -> str:
    """Return the count followed by the noun, in the singular or the plural.

    >>> counted(1, "mine"), counted(3, "mine"), counted(1200, "mine")
    ('one mine', 'three mines', '1,200 mines')
    """
    return f"{in_words(count)} {plural(count, noun)}"


def mines_left(count: int) -> str:
    """Return a clause such as "there are two mines left"."""
    verb = "is" if count == 1 else "are"
    return f"there {verb} {counted(count, 'mine')} left"


def percent(chance: float) -> str:
    """Return a chance as a percentage. Rounding never makes the chance look like a certainty.

    >>> percent(0.125), percent(0.00001)
    ('12.5%', 'under 0.1%')
    """
    if chance < 0.001:
        return "under 0.1%"
    if chance > 0.999:
        return "over 99.9%"
    return f"{chance:.1%}"


def capitalised(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]
