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

SEED = 3
TICK = 50
"""The milliseconds between two pictures."""
FIRST_SQUARE = (2, 2)
STEPS_IN_A_MOVE = 3


def record_a_careless_loss(play):
    play.click(FIRST_SQUARE)
    field = play.game.field
    mines_beside_numbers = [
        mine for mine in field.mines if any(square in field.opened for square in field.grid.neighbours(mine))
    ]
    play.click(min(mines_beside_numbers))
    return play.record


def record_a_win(play):
    """Win by what the numbers prove, always taking the proven square that is nearest to the last click."""
    square = FIRST_SQUARE
    play.click(square)
    while not play.game.over:
        field = play.game.field
        odds = work_out_odds(position_of(field.grid, field.tiles, len(field.mines)))
        unmarked_mines = odds.mines - set(field.flags)
        square = min([*odds.safe, *unmarked_mines], key=partial(math.dist, square))
        play.click(square, RIGHT if square in odds.mines else LEFT)
    return play.record


def record_both_games(home):
    """Return the records of a loss and, on the next field, a win."""
    play = MinefieldDriver(home, seed=SEED, read_only=True)
    loss = record_a_careless_loss(play)
    play.key("f3")
    return loss, record_a_win(play)


class Film:
    """Takes pictures of a game while it is played. Each frame is a picture and the milliseconds that it lasts."""

    def __init__(self, play):
        self.play = play
        self.frames = []

    def shoot(self, ticks=1):
        """Let time pass, with a picture at each tick. An unchanged picture makes the last frame longer."""
        for _ in range(ticks):
            picture = as_shown(self.play)
            duration = TICK
            if self.frames:
                last_picture, last_duration = self.frames[-1]
                if last_picture.tobytes() == picture.tobytes():
                    self.frames.pop()
                    duration += last_duration
            self.frames.append((picture, duration))
            self.play.wait(TICK)

    def click(self, target, button=LEFT):
        """Film the pointer as it travels to the target and clicks there."""
        start = self.play.point
        for step in range(1, STEPS_IN_A_MOVE + 1):
            x = start.x + (target.x - start.x) * step // STEPS_IN_A_MOVE
            y = start.y + (target.y - start.y) * step // STEPS_IN_A_MOVE
            self.play.move(Point(x, y))
            self.shoot()
        self.play.press(button=button)
        self.shoot(ticks=2)
        self.play.release(button=button)
        self.shoot()


def loss_and_win(home):
    """Return the frames of the animation, each a picture with its milliseconds."""
    play = MinefieldDriver(home, seed=SEED, read_only=True)
    film = Film(play)
    play.move(Point(420, 170))
    for record in record_both_games(home):
        film.shoot(ticks=10)
        for entry in record.entries:
            button = RIGHT if entry.action is Action.MARK else LEFT
            film.click(play.field.box_of(entry.square).centre, button)
        film.shoot(ticks=30)
        if not play.game.won:
            film.click(play.app.window.face.box.centre)
    assert play.game.won
    return film.frames
