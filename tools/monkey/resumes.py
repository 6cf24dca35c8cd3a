"""Kills a game while it is being played and saved, and checks what the next start finds."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import NamedTuple

from retro_minefield.app.profile import Profile
from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import MOVES
from retro_minefield.field.record import Record
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva
from retro_minefield.records.history import History
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.buttons import Click
from tools.monkey.dying import KILLED, Countdown

_GAMES = (Minefield, Minerva)
_MOST_MOVES = 60
"""A player makes up to this many moves before its countdown starts, which is enough to finish a game or two."""
_MOST_EVENTS = 100
"""The countdown then lasts for up to this many moves and operations on files."""
_MINUTE_IN_NANOSECONDS = 60 * 10**9


class Seen(NamedTuple):
    """What the player had on the screen."""

    seed: int
    clock: int
    move_times: list[int]
    over: bool
    score: tuple[int, str] | None


class Tally(NamedTuple):
    kills: int
    resumed: int
    finished: int
    scores: int

    def __str__(self) -> str:
        return (
            f"{self.kills:,} kills during play: {self.resumed:,} games resumed at most a second behind,"
            f" and none lost of {self.finished:,} finished games and {self.scores:,} scores"
        )


def _scores(app: Minefield | Minerva) -> list[tuple[int, str]]:
    if isinstance(app, Minefield):
        return [(score.milliseconds, score.name) for score in app.files.saved.scores]
    return [(entry.seconds, entry.name) for entry in app.files.scores.value.entries]


def _move_times(record: Record) -> list[int]:
    """Without the mark of a resume, which bears the time of the move before it, however new it is."""
    return [entry.time for entry in record.entries if entry.action in MOVES]


def _play_until_killed(kind: type[Minefield | Minerva], home: Path, seed: float, pipe: Connection) -> None:
    """Reports what is on the screen after each move. The seed decides the fields, the moves and the kill."""
    rng = Random(seed)
    safe_moves = rng.randint(1, _MOST_MOVES)
    countdown = Countdown(rng.randrange(_MOST_EVENTS))
    app = kind(Profile(home), Dealer(chance=Random(rng.random())))
    app.tick(1)
    if app.games.can_resume and rng.random() < 0.5:
        app.resume()
    for move in count(1):
        referee, before = app.referee, _scores(app)
        field, marking = referee.game.field, referee.game.rules.won_by_marking
        right_moves = list(field.mines - field.flags if marking else ~field.mines - field.opened)
        blunder = rng.random() < 0.03 and field.opened
        click = Click.MARK if marking and not blunder else Click.OPEN
        referee.click(click, rng.choice(list(field.mines - field.flags) if blunder else right_moves))
        app.tick(app.now)
        score = next((score for score in _scores(app) if _scores(app).count(score) > before.count(score)), None)
        times = _move_times(referee.record)
        pipe.send(Seen(referee.record.seed, referee.record.clock, times, referee.game.over, score))
        if move == safe_moves:
            countdown.start()
        elif move > safe_moves:
            countdown.count_event()
        if referee.game.over:
            app.ui.dismiss_dialogs()
            referee.deal()
        end = app.now + rng.randrange(700)
        while app.now < end:
            app.tick(min(end, app.wake_at() or end))


def _run_and_kill(kind: type[Minefield | Minerva], home: Path, rng: Random) -> Iterator[Seen]:
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    player = context.Process(target=_play_until_killed, args=(kind, home, rng.random(), theirs))
    player.start()
    theirs.close()
    with ours, suppress(EOFError):
        while True:
            yield ours.recv()
    player.join()
    assert player.exitcode == KILLED, "the player ended before it was killed"


def _age_files(home: Path) -> None:
    """Makes every file a minute older, because files that are written in quick succession can get the same time."""
    for path in home.rglob("*"):
        earlier = path.stat().st_mtime_ns - _MINUTE_IN_NANOSECONDS
        os.utime(path, ns=(earlier, earlier))


def kill_during_play(folder: Path, times: int, seed: int) -> Tally:
    rng, resumed, finished, scores = Random(seed), 0, 0, 0
    for turn in range(times):
        # A fresh folder now and then, or the tables would soon be too good to enter.
        kind, home = _GAMES[turn % 2], folder / str(turn // 10)
        known = len(History(home).all_games())
        _age_files(home)
        seen = list(_run_and_kill(kind, home, rng))
        app, history = kind(Profile(home), Dealer()), History(home)
        filed = [history.record(game.id).seed for game in history.all_games()[known:]]
        for ending in (step for step in seen if step.over):
            assert filed.count(ending.seed) == 1, "a finished game was lost, or kept twice"
            finished += 1
        for score in (step.score for step in seen if step.score):
            pushed_out = sum(time <= score[0] for time, _ in _scores(app)) >= (3 if kind is Minefield else 10)
            assert score in _scores(app) or pushed_out, "a score was lost"
            scores += 1
        last = seen[-1]
        if last.seed not in filed and last.clock >= SECOND:
            _resume(app, last)
            resumed += 1
        assert not app.profile.notices.waiting
        assert not list(home.rglob("*.kept-*"))
        app.quit()
    return Tally(times, resumed, finished, scores)


def _resume(app: Minefield | Minerva, last: Seen) -> None:
    app.resume()
    record = app.referee.record
    assert record.seed == last.seed, "another game came back"
    assert record.clock >= last.clock - SECOND, "its clock is more than a second behind"
    due = [time for time in last.move_times if time < last.clock - SECOND]
    assert _move_times(record)[: len(due)] == due, "a move was lost"
