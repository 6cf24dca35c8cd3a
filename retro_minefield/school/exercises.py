"""The exercises that a player tries in the school: practice on a figure, and drills.

A *figure* is one of the four fixed fields of the tutorial. A *drill* is a small random field in which to find one
*pattern* of numbers, such as 1-2-1. A *layout* is one way to place the mines that fits everything the player sees.

A move is judged by what can be proved, and never by what lies hidden: a lucky guess is still wrong.
"""

from abc import ABC, abstractmethod
from random import Random

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.school import drills
from retro_minefield.school.diagrams import Diagram, game_on
from retro_minefield.school.examples import Example
from retro_minefield.school.figures import Figure
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver import patterns
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.endgame import Endgame
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Clue, position_of
from retro_minefield.solver.proofs import MINE_COUNTER, Proof
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import capitalised, mines_left

INVITATION = "Your turn. Mark every mine with the right button. The left button opens a safe square."

LONGEST_REPLY = (
    "No, that square is safe, as you will see after this. This 3 has two mines already and just one square left, so"
    " that square is a mine."
)
"""The longest text that `Practice` can give in reply to a move. The tutorial's window keeps room for this much."""

_GUESS_TASKS = {
    patterns.FIFTY_FIFTY: "Find the guess that cannot be put off for ever, and take it now.",
    patterns.GUESSING: "Open the square that gives you the best chance to win.",
}
_CHANCE_OF_NEAR_MISS = 0.25
_ENDGAME_WORK_LIMIT = 100 * WORK_LIMIT
"""The limit is generous, because a guess can be judged only by playing every layout to its end."""


class Exercise(ABC):
    """A small field on which the player makes moves, and the school replies."""

    game: Game
    pages: list[Page]
    """What the school has to say at the moment: the task, or the reply to the last move."""
    right: bool | None = None
    """The outcome: True for a success, False for a miss, and None while the exercise goes on."""

    @abstractmethod
    def move(self, square: Square, *, as_mine: bool) -> None:
        """Answer the player's claim that `square` is a mine, or that it is safe, by replacing `pages`."""


class Practice(Exercise):
    """A figure played under the real rules, except that only a move that the numbers prove is let through.

    A wrong move is explained and not made, so practice cannot be failed.
    """

    def __init__(self, figure: Figure) -> None:
        self.game = figure.game()
        self.pages = [Page(INVITATION, {})]

    def move(self, square: Square, *, as_mine: bool) -> None:
        if self.game.over or square in self.game.field.opened:
            return
        position = position_of(self.game.grid, self.game.field.tiles, mines=None)
        prover = Prover(position, work_out_odds(position))
        is_mine = square in prover.odds.mines
        if square in position.marks:
            reply = Page("That mark is right, so leave it there.", {})
        elif square not in prover.moves():
            text = "That would be a guess: no number proves anything about that square yet. Find one that is certain."
            reply = Page(text, {square: Highlight.GUESS})
        elif is_mine != as_mine:
            reply = self._correct(square, prover, as_mine=as_mine)
        else:
            reply = self._play(square, as_mine=as_mine)
        self.pages = [reply]

    @staticmethod
    def _correct(square: Square, prover: Prover, *, as_mine: bool) -> Page:
        """Return a reply that contradicts the player, and gives only the first step towards the truth."""
        first_step, *later_steps = pages_of(prover.lead_up(square), prover.position)
        verdict = _contradiction(as_mine=as_mine)
        if later_steps:
            verdict += ", as you will see after this"
        return Page(f"{verdict}. {first_step.text}", {square: Highlight.GUESS} | first_step.highlights)

    def _play(self, square: Square, *, as_mine: bool) -> Page:
        """Make a move that has been proved right, and return the praise for it."""
        action = Action.FLAG if as_mine else Action.OPEN
        self.game.apply(Entry(time=0, action=action, square=square))
        if self.game.over:
            self.right = True
            return Page("Solved! Every mine is marked, and that wins a game.", {})
        if as_mine:
            return Page("Right, that is a mine. Go on.", {})
        return Page("Right, that square was safe. Go on.", {})


class Drill(Exercise):
    """A position in which the player must make every move that a pattern proves. The first mistake ends the drill.

    The moves are highlighted but not played, because a newly opened number would give away the rest.

    There are two other kinds of drill. In a *near miss* nothing is certain, and the right answer is to say so. In a
    drill on guessing, the player must open the square with the best chance to win.
    """

    def __init__(self, example: Example, diagram: Diagram) -> None:
        self.example = example
        self.game = game_on(diagram)
        self.position = drills.position_for(example, diagram)
        self.prover = Prover(self.position, work_out_odds(self.position))
        self.pattern_proofs = drills.proofs_of_pattern(example.pattern, self.prover)
        """The proofs of the pattern in this position. A near miss, or a drill on guessing, has none."""
        self._moves_made: Highlights = {}
        """The player's right moves so far, each highlighted as safe or as a mine."""
        self.pages = [Page(self._task_text(), {})]

    @property
    def asks_for_guess(self) -> bool:
        """True if the drill asks for the best guess, and not for certain moves."""
        return self.example.pattern in drills.GUESSING_PATTERNS

    @property
    def is_near_miss(self) -> bool:
        """True if the drill asks for certain moves, but there are none."""
        return not self.asks_for_guess and not self.prover.moves()

    def move(self, square: Square, *, as_mine: bool) -> None:
        playable = self.position.covered - self.position.marks - self._moves_made.keys()
        if self.right is not None or square not in playable:
            return
        is_mine = square in self.prover.odds.mines
        if self.asks_for_guess and not as_mine:
            self._judge_guess(square)
        elif square not in self.prover.moves():
            self._fail(self._counterexample(square, as_mine=as_mine))
        elif is_mine != as_mine:
            verdict = Page(f"{_contradiction(as_mine=as_mine)}. Next shows why.", {square: Highlight.GUESS})
            self._fail(verdict, *pages_of(self.prover.lead_up(square), self.position))
        else:
            self._accept(square, as_mine=as_mine)

    def declare_nothing(self) -> None:
        """Answer the player's claim that nothing is certain, or nothing more. Either way, that ends the drill."""
        if self.right is not None:
            return
        if not self.pattern_proofs:
            self._succeed(Page("Right: it only looks like the pattern. Every covered square could be either.", {}))
            return
        # Show the proof that the player has got furthest with.
        proof = max(self.pattern_proofs, key=lambda proof: len(proof.squares & self._moves_made.keys()))
        what = "more" if self._moves_made else "something"
        numbers = dict.fromkeys(proof.numbers, Highlight.EVIDENCE)
        verdict = Page(f"No, there is {what} to prove here. Next shows it.", numbers)
        self._fail(verdict, *pages_of([proof], self.position))

    def _task_text(self) -> str:
        pattern = self.example.pattern
        if self.asks_for_guess:
            task = f"Nothing is certain. {_GUESS_TASKS[pattern]}"
        else:
            task = (
                f"Look for this pattern: {pattern}. Open what it proves safe (left button), and"
                " mark the mines that it proves (right button).\n\nIf nothing is certain, press Nothing."
            )
        return self._with_mine_count(task)

    def _with_mine_count(self, text: str) -> str:
        """Put the count of mines left above a text, if the drill tells the count. A drill has no counter to look at."""
        if self.position.mines is None:
            return text
        newly_marked = list(self._moves_made.values()).count(Highlight.MINE)
        unmarked = self.position.mines - len(self.position.marks) - newly_marked
        return f"{capitalised(mines_left(unmarked))}.\n\n{text}"

    def _accept(self, square: Square, *, as_mine: bool) -> None:
        """Note a move that is certain, and end the drill if the move completes the pattern."""
        self._moves_made[square] = Highlight.MINE if as_mine else Highlight.SAFE
        if proof := self._completed_proof():
            highlights = dict.fromkeys(proof.numbers, Highlight.EVIDENCE) | self._moves_made
            self._succeed(Page(f"Right, and that is all of it.\n\n{self.example.rule}", highlights))
            return
        if any(square in proof.squares for proof in self.pattern_proofs):
            text = "Right. The pattern proves more."
        else:
            text = f"Right, that is certain too. But there is still this pattern to find: {self.example.pattern}."
        self.pages = [Page(self._with_mine_count(text), dict(self._moves_made))]

    def _completed_proof(self) -> Proof | None:
        """Return a proof of the pattern whose moves have all been made, or None while the player has more to do."""
        completed = [proof for proof in self.pattern_proofs if proof.squares <= self._moves_made.keys()]
        # A chain or the count of mines is proved a few squares at a time, though it is all one pattern.
        needs_every_proof = self.example.pattern in drills.PIECEMEAL_PATTERNS
        if not completed or (needs_every_proof and len(completed) < len(self.pattern_proofs)):
            return None
        return completed[0]

    def _counterexample(self, square: Square, *, as_mine: bool) -> Page:
        """Return a page that shows the move to be a guess, with a layout of mines in which the move is wrong."""
        # An extra clue, which stands on no square of the field, forces the square to be the opposite of the claim.
        opposite = Clue(at=MINE_COUNTER, number=0, need=0 if as_mine else 1, squares=frozenset([square]))
        layout = next(layouts(self.position, [*self.prover.odds.clues, opposite]))
        highlights = dict.fromkeys(layout - self.position.marks, Highlight.SUPPOSED)
        highlights[square] = Highlight.SAFE if as_mine else Highlight.WRONG
        ending = "leave your square safe" if as_mine else "one of them is on your square"
        return Page(f"That was a guess. These mines fit every number, and {ending}.", highlights)

    def _judge_guess(self, square: Square) -> None:
        """End a drill on guessing. A 50/50 must be taken first; otherwise the guess must win as often as any."""
        fifty_fifty_squares = fifty_fifties(self.position.grid, self.prover.odds)
        if not fifty_fifty_squares:
            self._judge_by_wins(square)
            return
        dotted = dict.fromkeys(fifty_fifty_squares, Highlight.PART)
        if square in fifty_fifty_squares:
            self._succeed(Page("Right: nothing will ever settle this 50/50.", dotted | {square: Highlight.GUESS}))
        else:
            text = (
                "The dotted squares are a 50/50. Nothing will ever settle it, so take it first, and use what it shows."
            )
            self._fail(Page(text, dotted))

    def _judge_by_wins(self, square: Square) -> None:
        """End the drill by comparing how many layouts the player's guess wins with how many the best guess wins."""
        position = self.position
        odds = self.prover.odds
        endgame = Endgame(position.grid, position.covered, list(layouts(position)), Budget(_ENDGAME_WORK_LIMIT))
        best_square = endgame.best(sorted(position.covered - odds.mines))
        wins = endgame.wins(square)
        most_wins = endgame.wins(best_square)
        score = f"With the best play after it, your square wins {wins} of the {odds.layout_count} layouts that fit"
        if wins == most_wins:
            self._succeed(Page(f"Right. {score}, and no other wins more.", {square: Highlight.GUESS}))
        else:
            self._fail(Page(f"{score}. The one with the ? wins {most_wins}.", {best_square: Highlight.GUESS}))

    def _succeed(self, page: Page) -> None:
        self.right = True
        self.pages = [page]

    def _fail(self, *pages: Page) -> None:
        self.right = False
        self.pages = list(pages)


def drill_for(example: Example, rng: Random) -> Drill:
    """Return a fresh drill on the example's pattern. Now and then it is a near miss, in which nothing is certain."""
    diagram = drills.fresh_diagram(example, rng)
    if example.pattern not in drills.GUESSING_PATTERNS and rng.random() < _CHANCE_OF_NEAR_MISS:
        diagram = drills.near_miss(example, diagram, rng) or diagram
    return Drill(example, diagram)


def _contradiction(*, as_mine: bool) -> str:
    """Return the start of the reply to a player who took a safe square for a mine, or a mine for a safe square."""
    return "No, that square is safe" if as_mine else "No, that is a mine"
