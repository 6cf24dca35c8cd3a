"""Names out of other people's files, made fit to name our own."""

from collections import Counter

_LONGEST_BYTES = 120
_FORBIDDEN = '"*/:<>?\\|'


def safe_name(name: str, most_bytes: int | None = _LONGEST_BYTES) -> str:
    """It can stand in a file's name on any system, and between quotes in a line of text.

    >>> safe_name('../a"b\\n')
    '_._a_b_'
    """
    plain = "".join(letter if letter.isprintable() and letter not in _FORBIDDEN else "_" for letter in name)
    return ("_" + plain[1:] if plain.startswith(".") else plain).encode()[:most_bytes].decode(errors="ignore")


class FreeNames:
    """Letter case does not set two names apart, because on many disks it would not."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def take(self, wanted: str) -> str:
        name = wanted
        while self._taken[name.casefold()]:
            self._taken[wanted.casefold()] += 1
            name = f"{wanted}-{self._taken[wanted.casefold()]}"
        self._taken[name.casefold()] += 1
        return name
