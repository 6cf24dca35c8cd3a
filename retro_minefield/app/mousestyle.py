"""The player's choice of what the mouse's buttons do. Saved files hold the member names, so they must not change."""

from dataclasses import replace
from enum import Enum, auto

from retro_minefield.field.rules import Chord, Rules


class MouseStyle(Enum):
    """How the buttons act on a field. A *chord* is a click on an open number that opens all its neighbours."""

    AS_IN_1993 = auto()
    """The game's own rules and options apply."""
    MODERN = auto()
    """Any click on a number is a chord, and there is no `?` mark."""

    # Ways to Play offers these three only while one is in use. They come from `--chords`, and from older settings.
    CHORDS = auto()
    """The middle button, or both buttons together, make a chord."""
    NO_DOUBTS = auto()
    """There is no `?` mark."""
    CHORDS_AND_NO_DOUBTS = auto()

    def with_chords(self) -> "MouseStyle":
        """Return the nearest style that has chords."""
        if self is MouseStyle.AS_IN_1993:
            return MouseStyle.CHORDS
        if self is MouseStyle.NO_DOUBTS:
            return MouseStyle.CHORDS_AND_NO_DOUBTS
        return self

    def applied_to(self, rules: Rules) -> Rules:
        """Return the rules with this style's changes. Only the mouse of 1993 can enter a score table."""
        match self:
            case MouseStyle.MODERN:
                return replace(
                    rules, ranked=False, chords=Chord.OPEN, click_chords=True, mark_chords=True, doubts=False
                )
            case MouseStyle.CHORDS:
                return replace(rules, ranked=False, chords=Chord.OPEN)
            case MouseStyle.NO_DOUBTS:
                return replace(rules, ranked=False, doubts=False)
            case MouseStyle.CHORDS_AND_NO_DOUBTS:
                return replace(rules, ranked=False, chords=Chord.OPEN, doubts=False)
        return rules
