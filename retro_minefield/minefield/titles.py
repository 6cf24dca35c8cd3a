"""What the title bar at the top of the screen says about the game.

The player may choose a wide font, so a title comes as a list of wordings, from the longest to the shortest. The bar
shows the first wording that fits.
"""

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.record import Record
from retro_minefield.plurals import amount


def screen_titles(record: Record, unscored_reason: str, *, menus_in_reach: bool) -> list[str]:
    """Return the wordings of the title for the game in this record.

    `unscored_reason` says why a win entered no table, if it did not.
    `menus_in_reach` is false while a dialog blocks the menus and the game. The title then gives no advice.
    """
    game = record.game
    if game.over:
        result = _describe_result(record)
        if unscored_reason:
            result += f" (not scored: {unscored_reason})"
        wordings = [f"{result}. Press the face to play", result] if menus_in_reach else [result]
        return [*wordings, f"Not scored: {unscored_reason}"] if unscored_reason else wordings
    if not menus_in_reach:
        return ["Minefield V1.0"]
    if game.rules.countdown and not game.moves:
        time_allowed = amount(game.rules.countdown, "second")
        return [f"Countdown: {time_allowed} from your first move", time_allowed]
    if game.rules.countdown and game.safe_squares_left:
        return ["Countdown: the mines go off when the fuse has burnt down", "Countdown"]
    if not game.safe_squares_left:
        return ["Only mines are left. Mark each one X to win", "Now mark every mine"]
    return [
        "Minefield   Menus: hold the right mouse button up here   Help: F1",
        "Minefield   Menus: right button up here",
        "Menus: click here",
    ]


def with_way_to_the_menus(caption: str) -> list[str]:
    """Return the wordings of a caption that names a menu item. A newcomer cannot see that the bar hides menus."""
    return [f"{caption}   Menus: right button up here", caption]


def dead_shortcut_titles(letter: str) -> list[str]:
    """Return the wordings that say how to use a shortcut which was pressed with the pointer off the bar."""
    shortcut = f"Ctrl+{letter.upper()}"
    return [
        f"During a game, put the pointer on this bar and then press {shortcut}",
        f"Put the pointer here for {shortcut}",
        f"Point here: {shortcut}",
    ]


def _describe_result(record: Record) -> str:
    """Return a sentence that says how a finished game ended."""
    game = record.game
    if game.won:
        return f"All mines found in {seconds_text(game.time)} seconds"
    if game.fatal:
        return "That was a mine. F6 says why"
    return "Time is up: the mines went off"
