"""Why a guess is the best, in a player's words."""

from retro_minefield.solver import patterns
from retro_minefield.solver.guessing import Guess, Reason
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.words import percent


def why(guess: Guess, odds: Odds) -> str:
    chance, lowest = odds.chances[guess.square], min(odds.chances.values())
    if not odds.exact:
        return f"Its chance of a mine is an estimated {percent(chance)}."
    figure, wins = f"Its chance of a mine is {percent(chance)}.", f"wins {guess.wins} of {odds.layouts} layouts"
    match guess.reason:
        case Reason.FIFTY_FIFTY:
            return "This 50/50 will never be settled, so take it now."
        case Reason.SAFE_OR_FIFTY_FIFTY:
            return f"This square is either safe, or in a 50/50 that will never be settled, so take it now. {figure}"
        case Reason.WINS_MOST if chance > lowest:
            return f"Not the safest square, but it {wins}, and the safest wins {guess.safest_wins}. {figure}"
        case Reason.WINS_MOST:
            return f"No square is safer, and with the best play it {wins}. {figure}"
    if chance > lowest:
        return f"Not the safest square, but its number is likelier to help. {figure[:-1]}, against {percent(lowest)}."
    return f"No square is safer than this one. {figure}"


def topic_of_guess(guess: Guess) -> str:
    return (
        patterns.FIFTY_FIFTY if guess.reason in (Reason.FIFTY_FIFTY, Reason.SAFE_OR_FIFTY_FIFTY) else patterns.GUESSING
    )
