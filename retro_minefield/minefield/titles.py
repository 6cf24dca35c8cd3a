"""What the screen bar says about the game: the same thing in ever fewer words, for wide system fonts."""

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.record import Record
from retro_minefield.plurals import amount


def screen_titles(record: Record, *, menus_in_reach: bool) -> list[str]:
    game = record.game
    if game.over:
        if game.won:
            news = f"All mines found in {seconds_text(game.time)} seconds" + " (not scored)" * (not record.scorable)
        else:
            news = "That was a mine. F6 says why" if game.fatal else "Time is up"
        return [f"{news}. Press the face to play"] * menus_in_reach + [news]
    if not menus_in_reach:
        return ["Minefield V1.0"]
    if game.rules.countdown and not game.moves:
        return [f"Countdown: {(allowed := amount(game.rules.countdown, 'second'))} from your first move", allowed]
    if game.rules.countdown and game.safe_squares_left:
        return ["Countdown: the mines go off when the fuse has burnt down", "Countdown"]
    if not game.safe_squares_left:
        return ["Only mines are left. Mark each one X to win", "Now mark every mine"]
    return [
        "Minefield   Menus: hold the right mouse button up here   Help: F1",
        "Minefield   Menus: right button up here",
        "Menus: click here",
    ]
