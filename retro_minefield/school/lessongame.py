"""The real game that ends a lesson: a small field that needs what the lesson taught, and no guess.

Squares open and flood as in any game. But a move that is not certain is not made, so the game cannot be lost. Any move
that can be proved is let through, by whatever argument. The school's own advice uses only the patterns that have been
taught.
"""

from collections.abc import Collection, Sequence
from random import Random

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.field.highlights import Highlight, highlighted
from retro_minefield.field.rules import Chord, Rules
from retro_minefield.registry import DEFAULT_GAME
from retro_minefield.school import replies
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.lessonfield import lesson_field
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver import patterns
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position, position_of
from retro_minefield.solver.proofs import Proof, ProofKind
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.repertoire import KIND_OF_PATTERN, Repertoire

_TASK = (
    "Now play a real game. {goal} You never need to guess.\n\n"
    "The left button opens a square. The right button marks a mine."
)
_WIN_BY_MARKING = "You win when every mine is marked."
_WIN_BY_OPENING = "You win when every safe square is open."
_GENERAL_NAMES = {ProofKind.TWO_NUMBERS: patterns.ANY_PAIR, ProofKind.CHAIN: patterns.ANY_CHAIN}
_MOST_PROOFS_FOR_A_MISTAKE = 3
"""If it takes more proofs than this to show that a move is wrong, the reply shows an easier move instead."""


class LessonGame(Exercise):
    """A game on a fresh field that the `taught` patterns clear, and that needs one of the patterns in `needs`."""

    def __init__(self, needs: Sequence[str], taught: Collection[str], rng: Random, *, won_by_marking: bool) -> None:
        self._repertoire = Repertoire({*taught, *needs})
        self._rules = Rules(DEFAULT_GAME.id, won_by_marking=won_by_marking)
        self._goal = _WIN_BY_MARKING if won_by_marking else _WIN_BY_OPENING
        self._first_field = lesson_field(needs, taught, rng)
        self.try_again()

    @property
    def mine_counter(self) -> int:
        return self.game.mines_left

    def try_again(self) -> None:
        self.game = Game(self._rules, self._first_field.copy())
        self.is_over = False
        self._last_square = self._first_field.opened.nth(0)
        """Advice is about the moves nearest to this square."""
        self._hints_given = 0
        self._shown: Proof | None = None
        """The proof whose move is on show, which Show me makes when it is pressed again."""
        self._say(Page(_TASK.format(goal=self._goal), {}))

    def move(self, square: Square, *, as_mine: bool) -> None:
        if self.is_over:
            return
        field = self.game.field
        if square in field.opened:
            if not as_mine:
                self._open_around(square)
        elif square not in field.flags:
            self._judge(square, as_mine=as_mine)
        elif as_mine:
            self._play([(Action.FLAG, square)], "The mark is removed.")
        else:
            self._say(Page("A marked square does not open. The right button removes a mark.", {}))

    def hint(self) -> None:
        if self.is_over:
            return
        self.is_clean = False
        proof = self._next_proof()
        self._say(replies.hint(proof, self._position(), self._hints_given), about=proof)
        self._hints_given += 1

    def show_me(self) -> None:
        if self.is_over:
            return
        self.is_clean = False
        if self._shown is None:
            proof = self._next_proof()
            text, highlights = replies.right_move(proof, self._position())
            page = Page(f"{text}\n\nMake the move, or press Show me again.", highlights)
            self._say(page, about=proof, reasons=[proof])
            self._shown = proof
            return
        marks = [(Action.FLAG, square) for square in sorted(self._shown.mines)]
        openings = [(Action.OPEN, square) for square in sorted(self._shown.safe)]
        self._play(marks + openings, "The move is made. Now it is your turn.")

    # Moves

    def _judge(self, square: Square, *, as_mine: bool) -> None:
        """Make a move on a covered square if the move is certain. Otherwise say what is wrong with it."""
        position = self._position()
        prover = Prover(position, work_out_odds(position))
        if replies.is_certain(prover, square, as_mine=as_mine):
            self._play([(Action.FLAG if as_mine else Action.OPEN, square)], replies.praise(as_mine=as_mine))
        elif square in prover.moves():
            self._refuse_mistake(square, prover, as_mine=as_mine)
        else:
            doubt = "be safe" if as_mine else "be a mine"
            self._refuse(square, f"That was a guess: your square could {doubt}.")

    def _open_around(self, square: Square) -> None:
        """Answer a left click on an open square. Every mark has been proved, so this never opens a mine."""
        if self.game.chord_action(square, Chord.OPEN):
            self._play([(Action.OPEN_AROUND, square)], "That number had all its marks, so its other squares were safe.")
        elif self.game.chord_targets(square):
            text = "This number needs more marks. When it has all its marks, a click on it opens its other squares."
            self._say(Page(text, {square: Highlight.EVIDENCE}))

    def _play(self, moves: Sequence[tuple[Action, Square]], reply: str) -> None:
        """Make moves that are certain, and give the reply unless they win the game."""
        for action, square in moves:
            is_open_already = action is Action.OPEN and not self.game.can_open(square)
            if not self.game.over and not is_open_already:
                self.game.apply(Entry(time=0, action=action, square=square))
            self._last_square = square
        self._hints_given = 0
        self.is_over = self.game.over
        if self.is_over:
            done = "Every mine is marked" if self._rules.won_by_marking else "Every safe square is open"
            reply = f"{done}. You have won!"
        self._say(Page(reply, {}))

    def _refuse_mistake(self, square: Square, prover: Prover, *, as_mine: bool) -> None:
        """Answer a move that goes against a proof. Give that proof if it is short and has been taught."""
        proofs = prover.lead_up(square)
        if len(proofs) > _MOST_PROOFS_FOR_A_MISTAKE or not all(map(self._repertoire.name_for, proofs)):
            truth = "is safe" if as_mine else "is a mine"
            self._refuse(square, f"That was a mistake: your square {truth}.")
            return
        self.is_clean = False
        text, highlights = replies.why_wrong(prover, square, as_mine=as_mine)
        self._say(
            Page(f"{text}\n\nThat was a mistake, so the move was not made.", highlights),
            about=proofs[-1],
            reasons=proofs,
        )

    def _refuse(self, square: Square, verdict: str) -> None:
        """Give the verdict on a move that is not made, and show a certain move near it."""
        self.is_clean = False
        self._last_square = square
        self._hints_given = 0
        proof = self._next_proof()
        text = f"{verdict} The move was not made.\n\n{_move_in_words(proof)} Press Why? to see the reason."
        highlights = highlighted([square], Highlight.CHOSEN) | highlighted(proof.numbers, Highlight.EVIDENCE)
        self._say(Page(text, highlights | replies.conclusions(proof)), about=proof, reasons=[proof])

    # Advice

    def _position(self) -> Position:
        field = self.game.field
        return position_of(field.grid, field.tiles, len(field.mines))

    def _next_proof(self) -> Proof:
        """Return the easiest proof that the player has been taught, as near as possible to the last move."""
        position = self._position()
        # In the player's order of play, the numbers of a taught pattern may form a case of the same rule that has
        # another name. The rule still proves the move.
        proofs = self._repertoire.easiest_proofs(position) or next(self._repertoire.proofs_by_method(position), [])
        if not proofs:
            prover = Prover(position, work_out_odds(position))
            proofs = prover.simplest(prover.moves(), self._last_square)

        def distance(proof: Proof) -> int:
            return min(squared_distance(square, self._last_square) for square in proof.squares)

        proof = min(proofs, key=distance)
        general_name = _GENERAL_NAMES.get(proof.kind, proof.pattern)
        return proof._replace(pattern=self._repertoire.name_for(proof) or general_name)

    def _topic_of(self, proof: Proof) -> str:
        """Return the taught pattern that explains a proof. The first pattern of each kind teaches the kind's rule."""
        taught = self._repertoire.patterns
        of_same_kind = (pattern for pattern in taught if KIND_OF_PATTERN[pattern] is proof.kind)
        return self._repertoire.name_for(proof) or next(of_same_kind, taught[-1])

    def _say(self, page: Page, *, about: Proof | None = None, reasons: Sequence[Proof] = ()) -> None:
        """Show a page. F1 explains the pattern of `about`, and Why? gives the steps of `reasons`."""
        self.pages = [page]
        self.topic = self._topic_of(about) if about else ""
        self.proof = pages_of(reasons, self._position()) if reasons else []
        self._shown = None


def _move_in_words(proof: Proof) -> str:
    """Return two sentences: where to look, and what to do."""
    places = ["the counter"] if proof.kind is ProofKind.MINE_COUNT else []
    if proof.numbers:
        places.append("the highlighted number" if len(proof.numbers) == 1 else "the highlighted numbers")
    moves = []
    if proof.mines:
        moves.append("mark the mine that is shown" if len(proof.mines) == 1 else "mark the mines that are shown")
    if proof.safe:
        moves.append("open the square with a tick" if len(proof.safe) == 1 else "open each square with a tick")
    return f"For a certain move, look at {' and '.join(places)}. You can {', and '.join(moves)}."
