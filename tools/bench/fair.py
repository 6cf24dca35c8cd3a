"""The benchmarks of mines that are laid during play: a click in a Fair game, and the first click on a no-guess field.

A guess is forced if no square is provably safe, and needless otherwise. In a Fair game either may lay the mines again.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from retro_minefield.app.profile import Profile
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.setup import CLASSIC
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import ButtonDown, ButtonUp, MouseButton, PointerMoved
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tools.bench.engine import answer
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import percentile, time_call

_CLICKS = 6000
_CHANCE_OF_A_NEEDLESS_GUESS = 0.005
_LONGEST_ANSWER = 0.016
_FIRST_CLICKS = 60


class _TimedClick(NamedTuple):
    seconds: float
    laid_mines: bool


def measure_fair(folder: Path) -> Iterator[Measurement]:
    """Time clicks on 30x16 with 99 mines, from the release of the button to the finished picture."""
    for app_class in (Minefield, Minerva):
        yield from _measure_clicks(app_class, folder)
    for luck in (Luck.NO_GUESS, Luck.HARD):
        yield _measure_first_click(luck, folder)


def _start(app_class: type[Minefield | Minerva], luck: Luck, folder: Path) -> Minefield | Minerva:
    app = app_class(Profile(folder, {"luck": luck}), Dealer(chance=Random(1)))
    app.play_field(CLASSIC["Expert"])
    app.tick(1)
    return app


def _measure_clicks(app_class: type[Minefield | Minerva], folder: Path) -> Iterator[Measurement]:
    """A Fair game and an ordinary game take turns, so that a busy spell of the machine slows both equally."""
    rng = Random(1)
    fair_app = _start(app_class, Luck.FAIR, folder / "fair")
    plain_app = _start(app_class, Luck.AS_DEALT, folder / "plain")
    fair_clicks = []
    plain_clicks = []
    for _ in range(_CLICKS):
        fair_clicks.append(_play_a_click(fair_app, rng))
        plain_clicks.append(_play_a_click(plain_app, rng))

    slow_time = percentile([click.seconds for click in fair_clicks], 0.99)
    plain_time = percentile([click.seconds for click in plain_clicks], 0.99)
    yield Measurement(
        work=f"A click in a Fair game of {fair_app.title}, {_CLICKS:,} times: 99th percentile",
        ours=format_ms(slow_time),
        baseline=f"an ordinary game {format_ms(plain_time)}",
        target=format_ms(_LONGEST_ANSWER),
        met=slow_time <= _LONGEST_ANSWER,
    )
    laying_times = [click.seconds for click in fair_clicks if click.laid_mines]
    yield Measurement(
        work=f"The {len(laying_times)} of those clicks that moved the mines: median and slowest",
        ours=f"{format_ms(median(laying_times))} and {format_ms(max(laying_times))}",
        baseline=f"the slowest in an ordinary game {format_ms(max(click.seconds for click in plain_clicks))}",
    )


def _play_a_click(app: Minefield | Minerva, rng: Random) -> _TimedClick:
    if app.referee.game.over:
        app.referee.deal()
        _wait_a_second(app)
    record = app.referee.record
    moves_before = record.game.moves
    seconds = _click(app, _choose_square(record.game, rng))
    assert record.game.moves == moves_before + 1, "the click did not reach the field"
    return _TimedClick(seconds, laid_mines=record.entries[-1].mines is not None)


def _choose_square(game: Game, rng: Random) -> Square:
    """Return a safe square if there is one, but now and then a needless guess. A guess is any uncertain square."""
    position = position_of(game.grid, game.field.tiles, len(game.field.mines))
    odds = work_out_odds(position)
    uncertain = position.covered - odds.safe - odds.mines
    guesses = not odds.safe or (uncertain and rng.random() < _CHANCE_OF_A_NEEDLESS_GUESS)
    return rng.choice(sorted(uncertain if guesses else odds.safe))


def _click(app: Minefield | Minerva, square: Square) -> float:
    """Click a square, and return how long the release of the button took to answer."""
    point = app.field.box_of(square).centre
    answer(app, PointerMoved(point))
    answer(app, ButtonDown(MouseButton.LEFT, point))
    return time_call(partial(answer, app, ButtonUp(MouseButton.LEFT, point)))


def _wait_a_second(app: Minefield | Minerva) -> None:
    app.tick(app.now + 1000)
    app.frame()


def _measure_first_click(luck: Luck, folder: Path) -> Measurement:
    rng = Random(1)
    app = _start(Minerva, luck, folder / luck.name)
    times = []
    for _ in range(_FIRST_CLICKS):
        app.referee.deal()
        _wait_a_second(app)
        square = rng.choice(list(app.referee.game.grid.squares()))
        times.append(_click(app, square) + time_call(partial(_draw_until_open, app)))
    kind = "hard no-guess" if luck is Luck.HARD else "no-guess"
    return Measurement(
        work=f"From the first click on a {kind} field to its open area: median and slowest of {_FIRST_CLICKS}",
        ours=f"{format_ms(median(times))} and {format_ms(max(times))}",
    )


def _draw_until_open(app: Minefield | Minerva) -> None:
    while app.referee.record.awaits_mines:
        app.tick(app.now + 1)
        app.frame()
