"""The README's animation: two recorded games, entered again at the pace of a hand."""

import math
from functools import partial

from retro_minefield.field.entries import Action
from retro_minefield.screen.buttons import LEFT, RIGHT
from retro_minefield.screen.geometry import Point
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tests.desktop import as_shown
from tests.minefield.driver import MinefieldDriver

SEED, TICK = 3, 50


def recorded(home):
    """A careless loss, and on the next field a win by what the numbers prove."""
    play = MinefieldDriver(home, seed=SEED, read_only=True)
    play.click((2, 2))
    play.click(min(mine for mine in play.game.field.mines if any(map(is_open(play), play.game.grid.neighbours(mine)))))
    loss = play.record
    play.key("f3")
    last = (2, 2)
    play.click(last)
    while not play.game.over:
        field = play.game.field
        odds = work_out_odds(position_of(field.grid, field.tiles, len(field.mines)))
        last = min((*odds.safe, *(odds.mines - {*field.flags})), key=partial(math.dist, last))
        play.click(last, RIGHT if last in odds.mines else LEFT)
    return loss, play.record


def is_open(play):
    return play.game.field.opened.__contains__


def loss_and_win(home):
    """Each picture with its milliseconds."""
    play, frames = MinefieldDriver(home, seed=SEED, read_only=True), []

    def film(ticks=1):
        for _ in range(ticks):
            picture = as_shown(play)
            same = frames and frames[-1][0].tobytes() == picture.tobytes()
            frames.append((picture, TICK + (frames.pop()[1] if same else 0)))
            play.wait(TICK)

    def click(target, button=LEFT):
        start = play.point
        for step in (1, 2, 3):
            play.move(Point(*(a + (b - a) * step // 3 for a, b in zip(start, target, strict=True))))
            film()
        play.press(button=button)
        film(2)
        play.release(button=button)
        film()

    play.move(Point(420, 170))
    for record in recorded(home):
        film(10)
        for entry in record.entries:
            click(play.field.box_of(entry.square).centre, RIGHT if entry.action is Action.MARK else LEFT)
        film(30)
        if not play.game.won:
            click(play.app.window.face.box.centre)
    assert play.game.won
    return frames
