"""What the player reads about a game from a code: the time to beat, and who was faster.

The words for the bar have at most 39 letters, which is the room in Minerva's bar.
"""

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.record import Origin, Record, Win


def time_to_beat(to_beat: Win) -> str:
    return f"Time to beat: {seconds_text(to_beat.milliseconds)} s"


def race_label(record: Record, to_beat: Win) -> str:
    """Return the words for the bar: the time to beat during the game, and the result after it."""
    game = record.game
    if game.won:
        return _short_verdict(record, to_beat)
    if game.over:
        return f"You lost. The sender took {seconds_text(to_beat.milliseconds)} s"
    if game.rules.won_by_marking and not game.safe_squares_left:
        return f"Now mark every mine. Beat {seconds_text(to_beat.milliseconds)} s"
    return time_to_beat(to_beat) + (", with help" if to_beat.helped else "")


def race_result(record: Record, to_beat: Win) -> str:
    """Return the sentences that compare a finished game with the sender's game."""
    sender_help = ", with help" if to_beat.helped else ""
    sentences = [f"The sender won in {seconds_text(to_beat.milliseconds)} s{sender_help}."]
    if record.game.won:
        sentences.append(f"{_verdict_with_margin(_lead(record, to_beat))}.")
        if record.game.helped:
            sentences.append("You had help.")
        if record.deal.origin is Origin.PLAYED_BEFORE:
            sentences.append("This was not your first try.")
    return " ".join(sentences)


def _short_verdict(record: Record, to_beat: Win) -> str:
    """The margin gives way to whatever made the race uneven."""
    lead = _lead(record, to_beat)
    verdict = _verdict(lead)
    if record.deal.origin is Origin.PLAYED_BEFORE:
        return f"{verdict}; not your 1st try"
    if record.game.helped and to_beat.helped:
        return f"{verdict}; both had help"
    if record.game.helped:
        return f"{verdict}, but had help" if lead > 0 else f"{verdict}; you had help"
    if to_beat.helped:
        return f"{verdict}, but had help" if lead < 0 else f"{verdict}; the sender had help"
    return _verdict_with_margin(lead)


def _lead(record: Record, to_beat: Win) -> int:
    """Return by how many milliseconds the player was faster. It is negative if the sender was faster."""
    return to_beat.milliseconds - (record.game.time + record.game.penalty)


def _verdict(lead: int) -> str:
    if lead == 0:
        return "It is a tie"
    return "You were faster" if lead > 0 else "The sender was faster"


def _verdict_with_margin(lead: int) -> str:
    return f"{_verdict(lead)} by {seconds_text(abs(lead))} s" if lead else _verdict(lead)
