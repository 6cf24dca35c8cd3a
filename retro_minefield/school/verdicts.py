"""The coach's verdict on a move that was not certainly safe, for What Went Wrong and for the review.

A verdict rests on what the player could see. Only after a loss are the hidden mines looked at, to point out the marks
that were wrong. A *chord* is a click on a number that opens all the unmarked squares around it.
"""

from collections.abc import Collection

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, highlighted
from retro_minefield.school.advice import Advice, hardest_proof, one_page, topic_of, where_to_learn
from retro_minefield.school.coach import Coach
from retro_minefield.school.guesses import FAIR_GUESS_IS_SAFE, chance_of_a_mine
from retro_minefield.school.page import Page
from retro_minefield.solver import patterns
from retro_minefield.solver.fair import must_hold_a_mine
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import percent

FAIR_GUESS_LOSES = "In a Fair game, a guess that you do not need always loses."


def post_mortem(coach: Coach, last: Entry) -> Advice:
    """Explain why the coach's game was lost. `last` is the entry in the game's record that ended the game."""
    fatal = coach.game.fatal
    if fatal is None:
        return one_page("You lost because the time ran out. You did not open a mine.")
    if _was_doomed_chord(coach, last):
        text = "Your marks could not all be right. So one of the squares that you opened around this number was a mine."
        highlights = highlighted(_opened_by_chord(coach, last), Highlight.CHOSEN) | {last.square: Highlight.EVIDENCE}
        verdict = Advice([Page(text, highlights)])
    else:
        verdict = judge(coach, fatal)
    return verdict._replace(pages=[*_blame_wrong_marks(coach, fatal, last), *verdict.pages])


def judge(coach: Coach, square: Square) -> Advice:
    """Say whether opening `square`, which was not certainly safe, was a mistake or a guess that had to be made."""
    proofs = Prover(coach.position, coach.odds).overlooked(square)
    if not proofs and coach.hinted:
        return Advice([_needless_guess(coach, square, coach.hinted[:1], "Your hint had shown that square.")])
    if not proofs:
        return _forced_guess(coach, square)

    hardest = hardest_proof(proofs)
    lesson = where_to_learn(hardest)
    if square in coach.odds.mines:
        verdict = Page(f"You could have known that this square was a mine. {lesson}", {square: Highlight.OPENED_MINE})
    else:
        verdict = _needless_guess(coach, square, proofs[-1].safe, lesson)
    return Advice([verdict, *coach.proof_pages(proofs)], topic_of(hardest))


def missed_move(safe: Collection[Square], marks: set[Square]) -> Page:
    """Show the safe squares that were there to open. No tick is drawn on a mark, so a mark is called wrong."""
    unmarked = [square for square in safe if square not in marks]
    if not unmarked:
        return Page("This mark was wrong: its square was certainly safe.", {min(safe): Highlight.WRONG_MARK})
    squares_were = "The square with the tick was" if len(unmarked) == 1 else "The squares with ticks were"
    return Page(f"{squares_were} certainly safe.", highlighted(unmarked, Highlight.SAFE))


def _needless_guess(coach: Coach, square: Square, safe: Collection[Square], last_words: str) -> Page:
    """Show the safe move, and then say what the guess risked. In a Fair game the odds played no part."""
    reason, highlights = missed_move(safe, coach.position.marks)
    risk = FAIR_GUESS_LOSES if coach.is_fair else f"Your guess had {chance_of_a_mine(square, coach.odds)}."
    text = f"{reason} So you did not need to guess. {risk} {last_words}"
    return Page(text, highlights | {square: Highlight.CHOSEN})


def _forced_guess(coach: Coach, square: Square) -> Advice:
    odds = coach.odds
    risk = f"Your guess had {chance_of_a_mine(square, odds)}."
    if not odds.exact:
        text = f"I see no safe square near this square. {risk}{coach.note_on_limits()}"
        return one_page(text, square, highlight=Highlight.CHOSEN)

    lowest_chance = min(odds.chances.values())
    was_fatal = square == coach.game.fatal
    if coach.is_fair and not was_fatal:
        comment = FAIR_GUESS_IS_SAFE
    elif odds.chances[square] != lowest_chance:
        comment = f"{risk} The safest square had {percent(lowest_chance)}."
    elif was_fatal:
        comment = f"{risk} No square was safer, so this was bad luck."
    else:
        comment = f"{risk} No square was safer."
    text = f"No square was certainly safe, so you had to guess. {comment}"
    return one_page(text, square, highlight=Highlight.CHOSEN, topic=patterns.GUESSING)


def _was_doomed_chord(coach: Coach, last: Entry) -> bool:
    """Return whether a chord was sure to hit a mine, although no single square shows that it was a mistake."""
    if last.action is not Action.OPEN_AROUND or coach.odds.safe or coach.game.fatal in coach.odds.mines:
        return False
    return must_hold_a_mine(_opened_by_chord(coach, last), coach.position, coach.odds)


def _opened_by_chord(coach: Coach, chord: Entry) -> list[Square]:
    unmarked = coach.position.covered - coach.position.marks - coach.doubts_in_the_way()
    return [square for square in coach.game.grid.neighbours(chord.square) if square in unmarked]


def _blame_wrong_marks(coach: Coach, fatal: Square, last: Entry) -> list[Page]:
    """Return a page on the wrong marks that made a number beside the fatal square seem to have all its mines.

    The list is empty if no marks misled the player.
    """
    neighbours = coach.game.grid.neighbours
    was_chord = last.action is Action.OPEN_AROUND
    suspects = [last.square] if was_chord else neighbours(fatal)
    for suspect in suspects:
        number = coach.position.numbers.get(suspect)
        marks = coach.position.marks.intersection(neighbours(suspect))
        wrong_marks = [mark for mark in marks if mark not in coach.game.field.mines]
        if number is not None and wrong_marks and len(marks) >= number:
            highlights = highlighted(wrong_marks, Highlight.WRONG_MARK)
            highlights |= {fatal: Highlight.OPENED_MINE, suspect: Highlight.EVIDENCE}
            return [Page(_wrong_marks_text(len(wrong_marks), number, was_chord=was_chord), highlights)]
    return []


def _wrong_marks_text(count: int, number: int, *, was_chord: bool) -> str:
    """Say that `count` wrong marks made a `number` seem to have all its mines."""
    marks_were = "This mark was" if count == 1 else "These marks were"
    move = f"You opened the squares around the {number}, and hit" if was_chord else "You opened"
    return f"{marks_were} wrong, so this {number} only seemed to have all its mines. {move} a real mine."
