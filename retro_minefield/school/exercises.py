"""What a player tries. A move is judged by what can be proved, and never by what lies hidden."""

from abc import ABC, abstractmethod
from random import Random

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.school import drills
from retro_minefield.school.course import Example
from retro_minefield.school.diagrams import Diagram, game_on
from retro_minefield.school.figures import Figure
from retro_minefield.school.steps import Page, pages_of
from retro_minefield.solver import patterns
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.endgame import Endgame
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Clue, position_of
from retro_minefield.solver.proofs import COUNTER
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import capitalised, mines_left

INVITATION = "Your turn. Mark every mine with the right button. The left button opens a safe square."
LONGEST_REPLY = (
    "No, that square is safe, as you will see after this. This 3 has two mines already and just one square left, so"
    " that square is a mine."
)
"""To a move on a figure. The tutorial's window keeps room for this much."""
_GUESS_TASKS = {
    patterns.FIFTY_FIFTY: "Find the guess that cannot be put off for ever, and take it now.",
    patterns.GUESSING: "Open the square that gives you the best chance to win.",
}
_NEAR_MISS_SHARE = 0.25


class Exercise(ABC):
    game: Game
    pages: list[Page]
    """What there is to say at the moment."""
    right: bool | None = None
    """Once it is over."""

    @abstractmethod
    def move(self, square: Square, *, as_mine: bool) -> None: ...


class Practice(Exercise):
    """A figure under the real rules, where only a move that the numbers prove is let through."""

    def __init__(self, figure: Figure) -> None:
        self.game, self.pages = figure.game(), [Page(INVITATION, {})]

    def move(self, square: Square, *, as_mine: bool) -> None:
        if self.game.over or square in self.game.field.opened:
            return
        position = position_of(self.game.grid, self.game.field.tiles, mines=None)
        prover = Prover(position, work_out_odds(position))
        if square in position.marks:
            self.pages = [Page("That mark is right, so leave it there.", {})]
        elif square not in prover.moves():
            text = "That would be a guess: no number proves anything about that square yet. Find one that is certain."
            self.pages = [Page(text, {square: Highlight.GUESS})]
        elif (square in prover.odds.mines) != as_mine:
            first, *later = pages_of(prover.lead_up(square), position)
            verdict = f"{_contradiction(as_mine=as_mine)}{', as you will see after this' * bool(later)}"
            self.pages = [Page(f"{verdict}. {first.text}", {square: Highlight.GUESS} | first.highlights)]
        else:
            self.game.apply(Entry(0, Action.FLAG if as_mine else Action.OPEN, square))
            praise = "Right, that is a mine. Go on." if as_mine else "Right, that square was safe. Go on."
            self.right = self.game.over or None
            self.pages = [Page("Solved! Every mine is marked, and that wins a game." if self.right else praise, {})]


class Drill(Exercise):
    """No new number is shown, as it would give away the rest."""

    def __init__(self, example: Example, diagram: Diagram) -> None:
        self.example, self.game, self.position = example, game_on(diagram), drills.position_for(example, diagram)
        self.prover = Prover(self.position, work_out_odds(self.position))
        self.instances = drills.instances(example.pattern, self.prover)
        self._made: Highlights = {}
        self.pages = [Page(self._question(), {})]

    @property
    def is_a_guess(self) -> bool:
        return self.example.pattern in drills.GUESSES

    def move(self, square: Square, *, as_mine: bool) -> None:
        if self.right is not None or square not in self.position.covered - self.position.marks - self._made.keys():
            return
        odds = self.prover.odds
        if self.is_a_guess and not as_mine:
            self._judge_guess(square)
        elif square not in self.prover.moves():
            self._end(False, self._defeat(square, as_mine=as_mine))
        elif (square in odds.mines) != as_mine:
            verdict = Page(f"{_contradiction(as_mine=as_mine)}. Next shows why.", {square: Highlight.GUESS})
            self._end(False, verdict, *pages_of(self.prover.lead_up(square), self.position))
        else:
            self._accept(square, as_mine=as_mine)

    def declare_nothing(self) -> None:
        """The player says that nothing is certain, or nothing more."""
        if self.right is not None:
            return
        if found := self.instances:
            proof = max(found, key=lambda proof: len(proof.squares & self._made.keys()))
            numbers = dict.fromkeys(proof.numbers, Highlight.EVIDENCE)
            verdict = Page(
                f"No, there is {'more' if self._made else 'something'} to prove here. Next shows it.", numbers
            )
            self._end(False, verdict, *pages_of([proof], self.position))
        else:
            self._end(True, Page("Right: it only looks like the pattern. Every covered square could be either.", {}))

    def _count(self) -> str:
        """A drill has no counter to look at."""
        mines, marked = self.position.mines, len(self.position.marks) + [*self._made.values()].count(Highlight.MINE)
        return "" if mines is None else f"{capitalised(mines_left(mines - marked))}.\n\n"

    def _question(self) -> str:
        count = self._count()
        if self.is_a_guess:
            return f"{count}Nothing is certain. {_GUESS_TASKS[self.example.pattern]}"
        return (
            f"{count}Look for this pattern: {self.example.pattern}. Open what it proves safe (left button), and"
            " mark the mines that it proves (right button).\n\nIf nothing is certain, press Nothing."
        )

    def _accept(self, square: Square, *, as_mine: bool) -> None:
        self._made[square] = Highlight.MINE if as_mine else Highlight.SAFE
        found = self.instances
        # A chain or the count is proved for a few squares at a time, though it is all one pattern.
        is_whole = self.example.pattern not in drills.PIECEMEAL or all(
            proof.squares <= self._made.keys() for proof in found
        )
        if done := [proof for proof in found if is_whole and proof.squares <= self._made.keys()]:
            shown = dict.fromkeys(done[0].numbers, Highlight.EVIDENCE) | self._made
            self._end(True, Page(f"Right, and that is all of it.\n\n{self.example.rule}", shown))
        elif any(square in proof.squares for proof in found):
            self.pages = [Page(f"{self._count()}Right. The pattern proves more.", dict(self._made))]
        else:
            text = f"Right, that is certain too. But there is still this pattern to find: {self.example.pattern}."
            self.pages = [Page(self._count() + text, dict(self._made))]

    def _defeat(self, square: Square, *, as_mine: bool) -> Page:
        otherwise = Clue(COUNTER, 0, int(not as_mine), frozenset([square]))
        layout = next(layouts(self.position, [*self.prover.odds.clues, otherwise]))
        shown = dict.fromkeys(layout - self.position.marks, Highlight.SUPPOSED)
        ending = "leave your square safe" if as_mine else "one of them is on your square"
        text = f"That was a guess. These mines fit every number, and {ending}."
        return Page(text, shown | {square: Highlight.SAFE if as_mine else Highlight.WRONG})

    def _judge_guess(self, square: Square) -> None:
        position, odds = self.position, self.prover.odds
        endgame = Endgame(position.grid, position.covered, list(layouts(position)), Budget(100 * WORK_LIMIT))
        best = endgame.best(sorted(position.covered - odds.mines))
        wins, most = endgame.wins(square), endgame.wins(best)
        figures = f"With the best play after it, your square wins {wins} of the {odds.layouts} layouts that fit"
        fifties = fifty_fifties(position.grid, odds)
        shown = dict.fromkeys(fifties, Highlight.PART)
        if fifties and square not in fifties:
            text = (
                "The dotted squares are a 50/50. Nothing will ever settle it, so take it first, and use what it shows."
            )
            self._end(False, Page(text, shown))
        elif wins == most or fifties:
            self._end(
                True,
                Page(
                    "Right: nothing will ever settle this 50/50."
                    if fifties
                    else f"Right. {figures}, and no other wins more.",
                    shown | {square: Highlight.GUESS},
                ),
            )
        else:
            self._end(False, Page(f"{figures}. The one with the ? wins {most}.", shown | {best: Highlight.GUESS}))

    def _end(self, right: bool, *pages: Page) -> None:
        self.right, self.pages = right, list(pages)


def drill_for(example: Example, rng: Random) -> Drill:
    diagram = drills.fresh(example, rng)
    if example.pattern not in drills.GUESSES and rng.random() < _NEAR_MISS_SHARE:
        diagram = drills.near_miss(example, diagram, rng) or diagram
    return Drill(example, diagram)


def _contradiction(*, as_mine: bool) -> str:
    return "No, that square is safe" if as_mine else "No, that is a mine"
