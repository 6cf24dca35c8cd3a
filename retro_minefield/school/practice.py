"""The practice of a figure, which is one of the four fixed fields that begin the course."""

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.highlights import Highlights
from retro_minefield.school import replies
from retro_minefield.school.diagrams import game_on, parse_diagram
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.figures import Figure
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover


class Practice(Exercise):
    """A figure played under the real rules, except that only a move that the numbers prove is let through.

    A wrong move is explained and not made, so practice cannot be failed. It ends when every mine is marked. If the
    player's game is not `won_by_marking`, it also ends when the last safe square is opened.
    """

    def __init__(self, figure: Figure, won_by_marking: bool) -> None:
        self._diagram = parse_diagram(figure.picture)
        self._won_by_marking = won_by_marking
        self.topic = figure.name
        self._shown: Proof | None = None
        """The proof whose moves Show me has shown, and will make if it is pressed again."""
        self.try_again()

    def try_again(self) -> None:
        self.game = game_on(self._diagram, won_by_marking=self._won_by_marking)
        self.is_over = False
        self._last_square = CORNER
        self._read_field()
        self._say(f"Your turn. {self._task()}")

    def move(self, square: Square, *, as_mine: bool) -> None:
        if self.is_over:
            return
        if square in self.game.field.opened:
            self._say(f"{replies.OPEN_ALREADY}\n\n{self._task()}")
        elif square in self.game.field.flags:
            self._say(f"{replies.MARKED_ALREADY}\n\n{self._task()}")
        elif replies.is_certain(self._prover, square, as_mine=as_mine):
            self._play(square)
            self._say(self._ending() if self.is_over else f"{replies.praise(as_mine=as_mine)}\n\n{self._task()}")
        else:
            self._refuse(square, as_mine=as_mine)

    def hint(self) -> None:
        if self.is_over:
            return
        self._say(*replies.hint(self._next_proof(), self._prover.position, self._hints_given))
        self._hints_given += 1
        self.is_clean = False

    def show_me(self) -> None:
        """Show the next move. If that move is on show already, make it, and show the move after it."""
        if self.is_over:
            return
        self.is_clean = False
        if self._shown:
            for square in sorted(self._shown.squares):
                self._play(square)
        if self.is_over:
            self._say(self._ending(praise="That was the last move."))
            return
        proof = self._next_proof()
        text, highlights = replies.right_move(proof, self._prover.position)
        self._say(f"{text}\n\nMake the move, or press Show me again.", highlights)
        self._shown = proof

    def _task(self) -> str:
        if not self.game.safe_squares_left:
            return "Mark each mine with the right button."
        if self._won_by_marking:
            return "Mark every mine with the right button. Open a safe square with the left button, to see its number."
        return "Open every safe square with the left button. Mark a mine with the right button."

    def _ending(self, praise: str = "Well done!") -> str:
        if self._won_by_marking:
            return f"{praise} Every mine is marked, and that wins a game."
        if self.game.safe_squares_left:
            return f"{praise} Every mine is marked. To win a real game, you must also open every safe square."
        return f"{praise} Every safe square is open, and that wins a game."

    def _say(self, text: str, highlights: Highlights | None = None) -> None:
        self.pages = [Page(text, highlights or {})]
        self.proof = ()
        self._shown = None

    def _refuse(self, square: Square, *, as_mine: bool) -> None:
        """Explain a move that is not certain, and leave the field as it is."""
        text, highlights = replies.why_wrong(self._prover, square, as_mine=as_mine)
        self._say(f"{text}\n\nThe move was not made. Try another move.", highlights)
        self.is_clean = False
        if square in self._prover.moves():
            self.proof = pages_of(self._prover.lead_up(square), self._prover.position)

    def _play(self, square: Square) -> None:
        """Open or mark a certain square, unless an earlier move has opened it or has ended the game."""
        if not self.game.can_open(square):
            return
        field = self.game.field
        action = Action.FLAG if square in field.mines else Action.OPEN
        self.game.apply(Entry(time=0, action=action, square=square))
        self.is_over = self.game.over or field.flags == field.mines
        self._last_square = square
        self._read_field()

    def _read_field(self) -> None:
        """Begin afresh with the field as it now stands."""
        position = position_of(self.game.grid, self.game.field.tiles, mines=None)
        self._prover = Prover(position, work_out_odds(position))
        self._hints_given = 0

    def _next_proof(self) -> Proof:
        return self._prover.easiest(self._prover.moves(), self._last_square)
