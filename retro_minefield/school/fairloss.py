"""What the player is told after losing a Fair game, in which every loss is a mistake: the move that was there."""

from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Record
from retro_minefield.school.advice import Advice
from retro_minefield.school.coach import Coach
from retro_minefield.school.page import Page
from retro_minefield.school.verdicts import FAIR_GUESS_LOSES, missed_move, post_mortem
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover


def is_fair_loss(record: Record) -> bool:
    """Tell whether this is a Fair game that a mine has ended, and not the countdown."""
    return record.deal.luck is Luck.FAIR and record.game.fatal is not None


class FairLoss:
    """The verdict on a Fair game that was lost on a mine."""

    def __init__(self, record: Record) -> None:
        game = record.game
        assert game.fatal is not None
        self._fatal = game.fatal
        self._last = record.entries[-1]
        self._coach = Coach(game, game.fatal, Luck.FAIR)
        odds = self._coach.odds
        self._proofs: list[Proof] = Prover(self._coach.position, odds).lead_up(*odds.safe) if odds.safe else []
        self._safe = sorted(self._proofs[-1].safe if self._proofs else game.field.hinted - game.field.opened)

    def summary(self) -> Page:
        """Name the mistake in a sentence or two, and tick the squares that could have been opened instead."""
        odds = self._coach.odds
        if self._fatal in odds.mines:
            verdict = "You could have known that your square was a mine."
        elif not odds.exact:
            verdict = "Your move was too hard to judge, so luck decided."
        elif self._safe:
            verdict = FAIR_GUESS_LOSES
        else:
            verdict = "Your marks could not all be right."
        if not self._safe:
            return Page(verdict, {})
        missed = self._missed_move()
        return missed._replace(text=f"{missed.text} {verdict}")

    def reasons(self) -> Advice:
        """Return the coach's whole explanation, which always proves the squares that `summary` ticks."""
        advice = post_mortem(self._coach, self._last)
        # For a mine that could be proved, the coach proves only the mine.
        if self._proofs and self._fatal in self._coach.odds.mines:
            more = [self._missed_move(), *self._coach.proof_pages(self._proofs)]
            return advice._replace(pages=[*advice.pages, *more])
        return advice

    def _missed_move(self) -> Page:
        return missed_move(self._safe, self._coach.position.marks)
