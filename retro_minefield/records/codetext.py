"""Writes a number as a word that survives chat and mail, and finds such a word in any text.

The word is `RMF`, a digit for the version, six characters of checksum, the masked number, and `U`. The characters are
those of Crockford's Base 32, which has no `I`, `L`, `O` or `U`. So the first three can be read as the digits that they
look like, and `U` can end the word even if a sentence goes on without a space.

Every version must keep this frame. That is how a release tells a newer code from a damaged one.
"""

import hashlib
import itertools
import math
import re
import unicodedata
from typing import NamedTuple

from retro_minefield.files.errors import FormatError

_PREFIX = "RMF"
_END = "U"
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_BITS_PER_CHARACTER = 5
_CHECKSUM_LENGTH = 6

_LOOK_ALIKES = str.maketrans("ILO", "110")
_TO_PYTHONS_DIGITS = str.maketrans(_ALPHABET, "0123456789abcdefghijklmnopqrstuv")
_NEITHER_LETTER_NOR_DIGIT = re.compile("[^0-9A-Z]+")

# These two limits keep a text that is full of prefixes from taking long.
_LONGEST_NUMBER = 4000
_MOST_CANDIDATES = 1000

_CANDIDATE = re.compile(
    f"{_PREFIX}(?=(?P<version>[1-9])"
    f"(?P<checksum>[{_ALPHABET}]{{{_CHECKSUM_LENGTH}}})"
    f"(?P<masked>[{_ALPHABET}]{{1,{_LONGEST_NUMBER}}}+)(?P<end>{_END}?))"
)
"""The pattern consumes only the prefix, because ordinary words just before a code may look like the start of one."""
_PLAIN_START = re.compile(f"{_PREFIX}[0-9]")
"""Words such as "farm field" are candidates once their spaces are gone. Only this shows that a code was meant."""


class Content(NamedTuple):
    """What a code says, once its checksum has been found right."""

    version: int
    number: int


def write_word(content: Content, limit: int) -> str:
    """Return the code, with as many characters as any number below `limit` needs."""
    length = max(1, math.ceil((limit - 1).bit_length() / _BITS_PER_CHARACTER))
    checksum = _checksum(content, length)
    masked = content.number ^ _hash(checksum, length)
    return f"{_PREFIX}{content.version}{checksum}{_characters(masked, length)}{_END}"


def find_word(text: str) -> Content | None:
    """Return what the code in a text says, or None if there is no code.

    Raise `FormatError` if the only codes are damaged, or if there are several that differ.
    """
    capitals = unicodedata.normalize("NFKC", text).upper()
    characters = _NEITHER_LETTER_NOR_DIGIT.sub("", capitals).translate(_LOOK_ALIKES)
    candidates = list(itertools.islice(_CANDIDATE.finditer(characters), _MOST_CANDIDATES))
    ended = [candidate for candidate in candidates if candidate["end"]]
    found = {content for candidate in ended if (content := _checked_content(candidate))}
    if len(found) > 1:
        raise FormatError(f"it holds {len(found)} different codes; copy only one of them")
    if found:
        return found.pop()
    if not _PLAIN_START.search(capitals):
        return None
    cause = "has a wrong or a missing character" if ended else "is cut short"
    raise FormatError(f"the code {cause}; copy all of it again, from {_PREFIX} to {_END}")


def _checked_content(candidate: re.Match[str]) -> Content | None:
    """Return what a candidate says, or None if its checksum is wrong."""
    length = len(candidate["masked"])
    masked = int(candidate["masked"].translate(_TO_PYTHONS_DIGITS), len(_ALPHABET))
    content = Content(int(candidate["version"]), masked ^ _hash(candidate["checksum"], length))
    return content if _checksum(content, length) == candidate["checksum"] else None


def _checksum(content: Content, length: int) -> str:
    checked = f"{content.version} {length} {content.number:x}"
    return _characters(_hash(checked, _CHECKSUM_LENGTH), _CHECKSUM_LENGTH)


def _hash(text: str, length: int) -> int:
    """Return a number that looks random, follows from the text, and fills `length` characters."""
    digest = hashlib.shake_128(text.encode()).digest(length)
    return int.from_bytes(digest) % (1 << (_BITS_PER_CHARACTER * length))


def _characters(number: int, length: int) -> str:
    """Return a number in base 32, with the highest digit first."""
    shifts = reversed(range(0, length * _BITS_PER_CHARACTER, _BITS_PER_CHARACTER))
    return "".join([_ALPHABET[(number >> shift) % len(_ALPHABET)] for shift in shifts])
