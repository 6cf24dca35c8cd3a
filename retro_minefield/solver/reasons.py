"""Proofs in words that a beginner can follow."""

from collections.abc import Callable

from retro_minefield.solver.odds import UnmetNumberError, settle
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import Kind, Proof, Prover

Namer = Callable[[Clue, Proof], str]
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def by_highlight(clue: Clue, proof: Proof) -> str:
    """Names a number that is highlighted with the others of its proof."""
    twins = [other.at for other in proof.clues if other.number == clue.number and other.at != clue.at]
    if not twins:
        return f"the highlighted {clue.number}" if len(proof.clues) == 1 else f"the {clue.number}"
    for axis, (low, high) in enumerate((("left", "right"), ("upper", "lower"))):
        if all(clue.at[axis] < twin[axis] for twin in twins):
            return f"the {low} {clue.number}"
        if all(clue.at[axis] > twin[axis] for twin in twins):
            return f"the {high} {clue.number}"
    return f"one of the {clue.number}s"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "mine"), counted(3, "mine"), counted(1200, "mine")
    ('one mine', 'three mines', '1,200 mines')
    """
    return f"{_WORDS[count] if count < len(_WORDS) else f'{count:,}'} {noun}{'s' * (count != 1)}"


def percent(chance: float) -> str:
    """Rounding never makes a chance look like a certainty.

    >>> percent(0.125), percent(0.00001)
    ('12.5%', 'under 0.1%')
    """
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def reason(proof: Proof, prover: Prover, name: Namer = by_highlight) -> str:
    match proof.kind:
        case Kind.ROCK:
            return "No mine ever lies under a rock, so it is safe to step on."
        case Kind.ONE_NUMBER:
            return _one_number(proof, capitalised(name(proof.clues[0], proof))) + _rock_remark(proof, prover)
        case Kind.TWO_NUMBERS:
            return _two_numbers(proof, name) + _rock_remark(proof, prover)
        case Kind.CHAIN:
            return _shares_add_up(proof, name) or _chain(proof, name)
        case Kind.MINE_COUNT:
            return _mine_count(proof, prover)


def _one_number(proof: Proof, name: str) -> str:
    (clue,), count = proof.clues, len(proof.squares)
    marked = clue.number - clue.need
    if not proof.mined:
        has = "touches no mine" if not marked else f"already has its {counted(marked, 'mine')}"
        return f"{name} {has}. So its {'other ' * bool(marked)}{_covered_are(count)} safe."
    verdict = "it is a mine" if count == 1 else "both are mines" if count == 2 else "all are mines"
    if marked:
        return (
            f"{name} has {counted(marked, 'mine')} already and needs {_WORDS[count]} more."
            f" It has just {counted(count, 'covered square')} left, so {verdict}."
        )
    return f"{name} touches just {counted(count, 'covered square')}, so {verdict}."


def _covered_are(count: int) -> str:
    return "covered square is" if count == 1 else "covered squares are"


def _two_numbers(proof: Proof, name: Namer) -> str:
    clue, other = proof.clues
    this, that, count = name(clue, proof), name(other, proof), len(proof.squares)
    shared = f"the {counted(len(clue.squares & other.squares), 'square').removeprefix('one ')} that it shares with"
    if proof.mined:
        rest = f"square of {this} is a mine" if count == 1 else f"squares of {this} are mines"
        return (
            f"{capitalised(this)} needs {_needs(clue)}, but {shared} {that} can hold only {_WORDS[other.need]}."
            f" So the other {rest}."
        )
    needs = "still needs" if clue.need < clue.number else "needs"
    amount = "at least " * bool(other.squares - clue.squares) + counted(
        clue.need, "mine" if other.need == other.number else "more mine"
    )
    return (
        f"{capitalised(that)} must have {amount} in {shared} {this}."
        f" That is all that {this} {needs}, so its other {_covered_are(count)} safe."
    )


def _rock_remark(proof: Proof, prover: Prover) -> str:
    around = (square for clue in proof.clues for square in prover.position.grid.neighbours(clue.at))
    return "" if prover.position.rocks.isdisjoint(around) else " Rocks do not count, as they are never mines."


def _shares_add_up(proof: Proof, name: Namer) -> str | None:
    """The commonest chain: other numbers each settle a separate part of one number's squares."""
    for hub in (clue for clue in proof.clues if proof.squares <= clue.squares):
        parts = [(other, other.squares & hub.squares) for other in proof.clues if other is not hub]
        rest = hub.squares.difference(*(part for _, part in parts))
        if sum(len(part) for _, part in parts) + len(rest) != len(hub.squares) or not proof.squares <= rest:
            continue
        this, others = name(hub, proof), f"The other {counted(len(parts), 'number')}"
        if not proof.mined and sum(other.need - len(other.squares - part) for other, part in parts) == hub.need:
            return (
                f"{others} put {_needs(hub)} beside {this} between them. That is all it needs, so this square is safe."
            )
        most = sum(min(other.need, len(part)) for other, part in parts)
        if proof.mined and hub.need - most == len(rest):
            return (
                f"{capitalised(this)} needs {_needs(hub)}. {others} allow only {_WORDS[most]} in the squares that"
                " they share with it, so this square is a mine."
            )
    return None


def _needs(clue: Clue) -> str:
    return counted(clue.need, "mine" if clue.need == clue.number else "more mine")


def _chain(proof: Proof, name: Namer) -> str:
    supposed = [clue.knowing((), proof.squares) if proof.mined else clue.knowing(proof.squares) for clue in proof.clues]
    numbers = counted(len(proof.clues), "number")
    try:
        settle(supposed)
        outcome = f"However you then lay mines around the {numbers}, one of them comes out wrong."
    except UnmetNumberError as unmet:
        outcome = f"Follow the {numbers} from there, and {name(unmet.clue, proof)} comes out wrong."
    opposite, truth = ("safe", "a mine") if proof.mined else ("a mine", "safe")
    return f"Suppose that this square were {opposite}. {outcome} So it is {truth}."


def _mine_count(proof: Proof, prover: Prover) -> str:
    left = (prover.position.mines or 0) - len(prover.checked_marks)
    if not left:
        return "Every mine is marked already, so all the other squares are safe."
    start = f"Count the mines: {counted(left, 'mine')} {'is' if left == 1 else 'are'} left to find."
    if any(not proof.squares.isdisjoint(clue.squares) for clue in prover.odds.clues):
        opposite, truth = ("safe", "a mine") if proof.mined else ("a mine", "safe")
        return f"{start} If this square were {opposite}, the numbers could not be met with that many, so it is {truth}."
    if proof.mined:
        return f"{start} That many fit only if every square that touches no number holds one."
    return (
        f"{start} The numbers need {'it' if left == 1 else 'them all'}, so every square that touches no number is safe."
    )
