"""The games that the program knows. Nothing else lists them.

Each game has an id. The id is the key under which its settings, its history and its replays are saved, so it never
changes. A game's title is only for showing.
"""

from dataclasses import dataclass

GameId = str
"""A game's id is one word in lower case, such as `minefield`."""


@dataclass(frozen=True, kw_only=True)
class GameInfo:
    """What the rest of the program needs to know about a game before it imports the game."""

    id: GameId
    title: str
    app_class: str
    """The game's subclass of `App`, as `module:Class`. It is imported only when the game is opened."""
    description: str = ""
    """A few words for the desktop's menu of applications."""
    main_module: str | None = None
    """The module that `python -m` runs to start the game. A game without one gets no launcher."""
    has_hazards: bool = False
    """True if the game can draw rocks and the other hazards. Otherwise a replay that has them is refused."""
    has_countdown: bool = False
    """True if the game can show a countdown. Otherwise it plays a challenge without one."""
    most_replay_columns: int | None = None
    """The widest replay that the game can show, if that is less than the general limit."""


MINEFIELD = GameInfo(
    id="minefield",
    title="Minefield",
    app_class="retro_minefield.minefield.app:Minefield",
    description="The Amiga minesweeper of 1993",
    main_module="retro_minefield",
    has_countdown=True,
)
MINERVA = GameInfo(
    id="minerva",
    title="Minerva",
    app_class="retro_minefield.minerva.app:Minerva",
    description="The DOS minesweeper of 1993",
    main_module="retro_minefield.commands.minerva",
    has_hazards=True,
    most_replay_columns=256,
)

GAMES: dict[GameId, GameInfo] = {game.id: game for game in (MINEFIELD, MINERVA)}
DEFAULT_GAME = MINEFIELD
"""Another program's replay counts as a game of this one, when no game is running."""


def register(game: GameInfo) -> None:
    """Add a game that lives outside this package."""
    if game.id in GAMES:
        raise ValueError(f"there is already a game with the id {game.id!r}")
    GAMES[game.id] = game


def other_games(game_id: GameId) -> list[GameInfo]:
    """Return every game except this one, in the order of the registry."""
    return [game for game in GAMES.values() if game.id != game_id]
