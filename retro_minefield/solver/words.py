"""Counts and chances in words."""

from retro_minefield.formats.plurals import plural

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def in_words(count: int) -> str:
    return _WORDS[count] if count < len(_WORDS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "mine"), counted(3, "mine"), counted(1200, "mine")
    ('one mine', 'three mines', '1,200 mines')
    """
    return f"{in_words(count)} {plural(count, noun)}"


def mines_left(count: int) -> str:
    return f"there {'is' if count == 1 else 'are'} {counted(count, 'mine')} left"


def percent(chance: float) -> str:
    """Rounding never makes a chance look like a certainty.

    >>> percent(0.125), percent(0.00001)
    ('12.5%', 'under 0.1%')
    """
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
