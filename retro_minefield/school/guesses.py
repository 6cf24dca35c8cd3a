"""Says, in a player's words, why the solver chose a guess.

A *layout* is one way to place the mines that fits everything the player sees. When few layouts are left, the solver
plays each one to its end, and so knows how many of them a guess wins. A *50/50* is a choice between two layouts that no
later number can tell apart.
"""

from retro_minefield.field.grid import Square
from retro_minefield.solver import patterns
from retro_minefield.solver.guessing import Guess, Reason
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.words import percent

FAIR_GUESS_IS_SAFE = "In a Fair game, a guess that you need is safe."


def explain_guess(guess: Guess, odds: Odds) -> str:
    """Return a few sentences on why this guess is the best. If the odds are estimates, give only the estimate."""
    risk = f"This square has {chance_of_a_mine(guess.square, odds)}."
    if not odds.exact:
        return risk

    lowest_chance = min(odds.chances.values())
    is_safest = odds.chances[guess.square] == lowest_chance
    match guess.reason:
        case Reason.FIFTY_FIFTY:
            return "No number can ever tell you if this square is a mine. Its chance is 50/50, so guess now."
        case Reason.SAFE_OR_FIFTY_FIFTY:
            return f"{risk} If it is a mine, no number can ever warn you. So guess now."
        case Reason.WINS_MOST:
            wins = f"The mines can lie in {odds.layout_count} ways, and this guess can win in {guess.wins} of them."
            if is_safest:
                return f"{risk} No square is safer. {wins}"
            return f"{risk} {wins} The safest square wins in only {guess.safest_wins}."
    if is_safest:
        return f"{risk} No square is safer."
    return f"{risk} The safest square has {percent(lowest_chance)}, but the number here will probably help you more."


def chance_of_a_mine(square: Square, odds: Odds) -> str:
    """Return words such as "a mine chance of 20.0%", which admit it if the chance is only an estimate."""
    figure = percent(odds.chances[square])
    return f"a mine chance of {figure}" if odds.exact else f"an estimated mine chance of {figure}"


def topic_of_guess(guess: Guess) -> str:
    """Return the pattern of the course that teaches this kind of guess."""
    if guess.reason in (Reason.FIFTY_FIFTY, Reason.SAFE_OR_FIFTY_FIFTY):
        return patterns.FIFTY_FIFTY
    return patterns.GUESSING
