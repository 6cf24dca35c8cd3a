"""The codes of the games in the history. They are worked out from the replays, without playing the games again."""

from collections.abc import Sequence

from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Win
from retro_minefield.files.errors import FormatError
from retro_minefield.records.challenge import challenge_from
from retro_minefield.records.codes import is_small_enough, write_code
from retro_minefield.records.history import FiledGame, History
from retro_minefield.records.replayfile import read_outline
from retro_minefield.records.totals import GameKind


def codes_of(history: History, games: Sequence[tuple[FiledGame, GameKind]]) -> dict[int, str]:
    """Return the code of each game, by the game's id. A game that cannot have a code is left out."""
    wins = {game.id: _win_of(game, kind) for game, kind in games if is_small_enough(Grid(kind.columns, kind.rows))}
    codes = {}
    for game_id, replay in history.replays(list(wins)):
        try:
            outline = read_outline(replay)
            codes[game_id] = write_code(challenge_from(outline.rules, outline.deal, outline.entries, wins[game_id]))
        except FormatError:
            continue  # Its mines were never laid, or its replay is damaged.
    return codes


def _win_of(game: FiledGame, kind: GameKind) -> Win | None:
    return Win(game.milliseconds, helped="helped" in kind.way_words) if game.won else None
