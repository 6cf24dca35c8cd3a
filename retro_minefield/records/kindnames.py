"""What a player calls a kind of game: its field, and its way of playing.

Each function returns several wordings, from the longest to the shortest. The caller takes the first that it has room
for, so that no word is ever cut off.
"""

from retro_minefield.field.luck import Grade
from retro_minefield.field.setup import CLASSIC
from retro_minefield.plurals import amount
from retro_minefield.records.totals import GameKind

_PHRASES = {
    "daily": "daily field",
    "helped": "with help",
    "no-guess": "no guessing",
    "fair": "fair luck",
    "known": "not a random field",
    "classic": "classic rules",
    "chords": "with chords",
    "no ?": "no ? marks",
    "detector": "faulty detector",
}
"""The phrase for each word that the history stores, most important first. Any other word is clear as it is."""

_TRUE_OF_EVERY_DAILY_FIELD = ("classic", "no-guess")

_EXPLANATIONS = {
    "helped": "You had help, such as the coach, the odds or Undo.",
    "fair": "A guess that you cannot avoid never loses.",
    "known": "The mines came from a seed, a file, a code or an earlier game.",
}


def field_names(kind: GameKind) -> list[str]:
    """Name a kind's field. A classic field's name begins with "Classic", to tell it from a game's own levels."""
    size = f"{kind.columns}x{kind.rows}"
    by_size = [f"{size}, {amount(kind.mines, 'mine')}", size]
    classic_name = _classic_name(kind)
    return [classic_name, *by_size] if classic_name else by_size


def way_names(kind: GameKind) -> list[str]:
    """Name a kind's way of playing. A shorter wording counts the phrases that it leaves out."""
    phrases = _phrases(kind)
    if not phrases:
        return ["Normal play"]
    names = [", ".join(phrases)]
    for kept in range(len(phrases) - 1, 0, -1):
        names.append(f"{', '.join(phrases[:kept])} and {len(phrases) - kept} more")
    names.append(f"{phrases[0]}, ...")
    return [name.capitalize() for name in names]


def descriptions(kind: GameKind) -> list[str]:
    """Describe a kind in sentences: its size, its mines, and its way of playing."""
    field = f"{kind.columns}x{kind.rows} with {amount(kind.mines, 'mine')}."
    without_explanations = [f"{field} {way.rstrip('.,')}." for way in way_names(kind)]
    explanations = [_EXPLANATIONS[word] for word in kind.way_words if word in _EXPLANATIONS]
    return [" ".join([without_explanations[0], *explanations]), *without_explanations]


def _classic_name(kind: GameKind) -> str | None:
    if "classic" in kind.way_words:
        for name, setup in CLASSIC.items():
            if (setup.columns, setup.rows, setup.mines) == (kind.columns, kind.rows, kind.mines):
                return f"Classic {name}"
    return None


def _phrases(kind: GameKind) -> list[str]:
    words = kind.way_words
    if _classic_name(kind):
        words.remove("classic")  # The field's name says that already.
    is_daily = "daily" in words
    if is_daily:
        words = [word for word in words if word not in _TRUE_OF_EVERY_DAILY_FIELD]
    phrases = dict(_PHRASES)
    for grade in Grade:
        if grade.name.lower() in words:
            words.remove(grade.name.lower())
            phrases["daily" if is_daily else "no-guess"] += f" ({grade.name.lower()})"
    return [phrases[word] for word in phrases if word in words] + [word for word in words if word not in phrases]
