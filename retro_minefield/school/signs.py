"""What each sign on the field means, in a sentence that is short enough for one line and true in both games."""

from retro_minefield.field.counts import Bound
from retro_minefield.field.highlights import AnyHighlight, Counted, Highlight, Highlights, Reduced, kind_of

_MEANINGS = {
    Highlight.EVIDENCE: "Highlighted number: look at it.",
    Highlight.POINTED: "Bold corners: look at this square.",
    Highlight.PART: "Dots: a group of squares.",
    Highlight.REST: "Stripes: a second group.",
    Highlight.SAFE: "Tick: this square is safe.",
    Highlight.MINE: "Framed mine or mark: a sure mine.",
    Highlight.SUPPOSED: "Mine in dashes: only imagined.",
    Highlight.SUPPOSED_SAFE: "Tick in dashes: only imagined.",
    Highlight.GUESS: "Dice: a square to guess.",
    Highlight.CHOSEN: "Arrow: the square that you chose.",
    Highlight.WRONG_MARK: "Crossed out: a wrong mark.",
    Highlight.OPENED_MINE: "Cross or fire: an opened mine.",
}
_COUNT_MEANINGS = {
    Bound.EXACTLY: "Label: mines in the whole group.",
    Bound.AT_MOST: "MAX: this many mines, or fewer.",
    Bound.AT_LEAST: "MIN: this many mines, or more.",
}
_REDUCED_MEANING = "Second digit: mines still needed."


def explanations(highlights: Highlights) -> list[str]:
    """Return one fixed sentence for each sign that these highlights use."""
    sentences = [sentence for highlight in highlights.values() for sentence in _meanings_of(highlight)]
    return list(dict.fromkeys(sentences))


def _meanings_of(highlight: AnyHighlight) -> list[str]:
    if isinstance(highlight, Reduced):
        return [_REDUCED_MEANING]
    meanings = [_MEANINGS[kind_of(highlight)]]
    if isinstance(highlight, Counted):
        meanings.append(_COUNT_MEANINGS[highlight.count.bound])
    return meanings
