"""Advice, which is what the coach says about a move to come or a move that was made, and the parts that both share.

A *proof* shows that some squares are safe or are mines. Most proofs follow a named *pattern*, such as 1-2-1, that the
course teaches. A *topic* is what F1 opens in the course: a pattern, or one of the four figures of the first lesson.
"""

from typing import NamedTuple

from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.school.examples import examples
from retro_minefield.school.figures import figure_like
from retro_minefield.school.page import Page
from retro_minefield.school.signs import explanations
from retro_minefield.solver.proofs import Proof, ProofKind


class Advice(NamedTuple):
    """What the coach says, as pages that the player turns one at a time."""

    pages: list[Page]
    topic: str = ""
    """The pattern or the figure that teaches the point, or "" if no lesson does."""

    def with_signs_explained(self) -> "Advice":
        """Return the advice with a line on each sign, under the text of the first page that draws that sign."""
        # "Look at this number" needs no second sentence to explain its highlight.
        explained = set(explanations({CORNER: Highlight.EVIDENCE}))
        pages = []
        for text, highlights in self.pages:
            new_lines = [line for line in explanations(highlights) if line not in explained]
            explained.update(new_lines)
            legend = "\n".join(new_lines)
            pages.append(Page(f"{text}\n\n{legend}".rstrip(), highlights))
        return self._replace(pages=pages)


def one_page(text: str, *squares: Square, highlight: Highlight = Highlight.GUESS, topic: str = "") -> Advice:
    """Return advice of a single page, on which all the `squares` have the same highlight."""
    return Advice([Page(text, dict.fromkeys(squares, highlight))], topic)


def hardest_proof(proofs: list[Proof]) -> Proof:
    """Return the proof of the hardest kind. If several are equally hard, return the last of them."""
    return max(reversed(proofs), key=lambda proof: proof.kind)


def topic_of(proof: Proof) -> str:
    """Return the figure or the pattern that teaches a proof. No lesson is needed to see that a rock is safe."""
    if proof.kind is ProofKind.ROCK:
        return ""
    if proof.kind is ProofKind.ONE_NUMBER:
        return figure_like(proof.clues[0]).name
    return proof.pattern


def where_to_learn(proof: Proof) -> str:
    """Return a sentence that names the pattern of a proof, and the key that teaches it."""
    if proof.kind is ProofKind.ROCK:
        return "A rock never hides a mine."
    title = examples()[proof.pattern].title
    if proof.kind is ProofKind.ONE_NUMBER:
        return f'This pattern is called "{title}". F1 shows the same idea in {topic_of(proof)}.'
    return f'F1 teaches the pattern "{title}".'
