"""Says, in a player's words, why the solver chose a guess.

A *layout* is one way to place the mines that fits everything the player sees. When few layouts are left, the solver
plays each one to its end, and so knows how many of them a guess wins. A *50/50* is a choice between two layouts that no
later number can tell apart.
"""

from retro_minefield.solver import patterns
from retro_minefield.solver.guessing import Guess, Reason
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.words import percent


def explain_guess(guess: Guess, odds: Odds) -> str:
    """Return a sentence or two on why this guess is the best. If the odds are estimates, give only the estimate."""
    chance = odds.chances[guess.square]
    if not odds.exact:
        return f"Its chance of a mine is an estimated {percent(chance)}."

    lowest_chance = min(odds.chances.values())
    is_safest = chance == lowest_chance
    risk = f"Its chance of a mine is {percent(chance)}"
    match guess.reason:
        case Reason.FIFTY_FIFTY:
            return "This 50/50 will never be settled, so take it now."
        case Reason.SAFE_OR_FIFTY_FIFTY:
            return f"This square is either safe, or in a 50/50 that will never be settled, so take it now. {risk}."
        case Reason.WINS_MOST:
            wins = f"wins {guess.wins} of {odds.layout_count} layouts"
            if is_safest:
                return f"No square is safer, and with the best play it {wins}. {risk}."
            return f"Not the safest square, but it {wins}, and the safest wins {guess.safest_wins}. {risk}."
    if is_safest:
        return f"No square is safer than this one. {risk}."
    return f"Not the safest square, but its number is likelier to help. {risk}, against {percent(lowest_chance)}."


def topic_of_guess(guess: Guess) -> str:
    """Return the pattern of the course that teaches this kind of guess."""
    if guess.reason in (Reason.FIFTY_FIFTY, Reason.SAFE_OR_FIFTY_FIFTY):
        return patterns.FIFTY_FIFTY
    return patterns.GUESSING
