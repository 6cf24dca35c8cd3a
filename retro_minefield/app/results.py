"""What is said and kept of a finished game."""

from pathlib import Path

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.game import Game
from retro_minefield.field.measures import measures_of, two_places
from retro_minefield.field.record import Record
from retro_minefield.field.threebv import MAX_3BV_SQUARES
from retro_minefield.files.disk import write_file
from retro_minefield.files.errors import FormatError
from retro_minefield.records.exchange import export
from retro_minefield.storage.folder import SaveError, as_save_error, unused_name


def results(game: Game) -> str:
    measures = measures_of(game)
    first_line = f"Time: {seconds_text(measures.milliseconds)} s   Clicks: {measures.clicks:,}"
    if measures.bbbv is None:
        return f"{first_line}\n3BV is counted up to {MAX_3BV_SQUARES:,} squares."
    done = measures.bbbv if measures.solved == measures.bbbv else f"{measures.solved} of {measures.bbbv}"
    return f"{first_line}\n3BV: {done}   3BV/s: {two_places(measures.rate)}"


def save_as(record: Record, folder: Path, pattern: str) -> str:
    """Under the first free name, in the format of its suffix. Returns what to tell the player."""
    try:
        data, remark = export(record, suffix := Path(pattern).suffix)
        with as_save_error(folder / pattern.format(1)):
            write_file(path := unused_name(folder, pattern), data)
    except (FormatError, SaveError) as error:
        return f"{str(error).rstrip('.')}."
    use = "Play it with --board." if suffix in (".txt", ".mbf") else "Watch it with --replay."
    return f"Saved as {path}\n{use} {remark}".strip()
