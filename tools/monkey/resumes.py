"""Kills a game while it is being played and saved, and checks what the next start finds.

A child process plays, and reports through a pipe what is on its screen after each move, until a `Countdown` kills it.
Every finished game and every score that it reported must have been saved. An unfinished game must come back at most
a second behind.
"""

import multiprocessing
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
_CHANCE_OF_RESUMING = 0.5
_CHANCE_OF_BLUNDER = 0.03
_LONGEST_PAUSE = 700
"""The pause between two moves is shorter than this many milliseconds."""
_KILLS_PER_FOLDER = 10
"""A fresh folder is used after this many kills, or the score tables would soon be too good to enter."""
_MINEFIELD_TABLE_LENGTH = 3
_MINERVA_TABLE_LENGTH = 10


class TableEntry(NamedTuple):
    """A line of a score table. The time is in milliseconds for Minefield, and in seconds for Minerva."""

    time: int
    name: str


class MoveReport(NamedTuple):
    """What the player had on the screen after a move."""

    seed: int
    """The seed of the field, which identifies the game."""
    clock: int
    move_times: list[int]
    over: bool
    new_score: TableEntry | None


class KillSummary(NamedTuple):
    """The number of kills, and of the resumed games, finished games and scores that were checked after them."""

    kills: int
    resumed: int
    finished: int
    scores: int

    def __str__(self) -> str:
        return (
            f"{self.kills:,} kills during play: {self.resumed:,} games resumed at most a second behind,"
            f" and none lost of {self.finished:,} finished games and {self.scores:,} scores"
        )


def _scores(app: Minefield | Minerva) -> list[TableEntry]:
    if isinstance(app, Minefield):
        return [TableEntry(score.milliseconds, score.name) for score in app.files.saved.scores]
    return [TableEntry(entry.seconds, entry.name) for entry in app.files.scores.value.entries]


def _added_score(before: list[TableEntry], after: list[TableEntry]) -> TableEntry | None:
    """Return the score that has entered the tables, if any. It may be equal to an older score."""
    for score in after:
        if after.count(score) > before.count(score):
            return score
    return None


def _move_times(record: Record) -> list[int]:
    """Return the time of each move.

    The entry that marks a resume is left out, because it bears the time of the move before it, however new it is.
    """
    return [entry.time for entry in record.entries if entry.action in MOVES]


def _make_move(app: Minefield | Minerva, rng: Random) -> MoveReport:
    """Make a move towards a win or, now and then, open a mine."""
    referee = app.referee
    field = referee.game.field
    scores_before = _scores(app)
    unmarked_mines = list(field.mines - field.flags)
    if rng.random() < _CHANCE_OF_BLUNDER and field.opened:
        referee.click(Click.OPEN, rng.choice(unmarked_mines))
    elif referee.game.rules.won_by_marking:
        referee.click(Click.MARK, rng.choice(unmarked_mines))
    else:
        safe_squares = ~field.mines
        referee.click(Click.OPEN, rng.choice(list(safe_squares - field.opened)))
    app.tick(app.now)
    return MoveReport(
        seed=referee.record.seed,
        clock=referee.record.clock,
        move_times=_move_times(referee.record),
        over=referee.game.over,
        new_score=_added_score(scores_before, _scores(app)),
    )


def _wait(app: Minefield | Minerva, milliseconds: int) -> None:
    """Let time pass, waking the program whenever it asks."""
    end = app.now + milliseconds
    while app.now < end:
        app.tick(min(end, app.wake_at() or end))


def _play_until_killed(app_class: type[Minefield | Minerva], home: Path, seed: float, pipe: Connection) -> None:
    """Play, and send a report after each move. The seed decides the fields, the moves and the kill."""
    rng = Random(seed)
    moves_before_countdown = rng.randint(1, _MOST_MOVES)
    countdown = Countdown(rng.randrange(_MOST_EVENTS))
    app = app_class(Profile(home), Dealer(chance=Random(rng.random())))
    app.tick(1)
    if app.games.can_resume and rng.random() < _CHANCE_OF_RESUMING:
        app.resume()
    for move in count(1):
        pipe.send(_make_move(app, rng))
        if move == moves_before_countdown:
            countdown.start()
        elif move > moves_before_countdown:
            countdown.count_event()
        if app.referee.game.over:
            app.ui.dismiss_dialogs()
            app.referee.deal()
        _wait(app, rng.randrange(_LONGEST_PAUSE))


def _run_and_kill(app_class: type[Minefield | Minerva], home: Path, seed: float) -> list[MoveReport]:
    """Play in a child process until it is killed, and return its reports."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    player = context.Process(target=_play_until_killed, args=(app_class, home, seed, sender))
    player.start()
    sender.close()  # The pipe ends only when both processes have closed this end.
    reports = []
    with receiver, suppress(EOFError):
        while True:
            reports.append(receiver.recv())
    player.join()
    assert player.exitcode == KILLED, "the player ended before it was killed"
    return reports


def kill_during_play(folder: Path, times: int, seed: int) -> KillSummary:
    """Kill the two games in turn, that many times in all, and check after each kill that nothing was lost."""
    rng = Random(seed)
    summaries = []
    for turn in range(times):
        app_class = _GAMES[turn % len(_GAMES)]
        home = folder / str(turn // _KILLS_PER_FOLDER)
        summaries.append(_kill_and_check(app_class, home, rng.random()))
    return KillSummary(
        kills=times,
        resumed=sum(summary.resumed for summary in summaries),
        finished=sum(summary.finished for summary in summaries),
        scores=sum(summary.scores for summary in summaries),
    )


def _kill_and_check(app_class: type[Minefield | Minerva], home: Path, seed: float) -> KillSummary:
    """Kill a player, start the program again, and compare what it finds with what the player reported."""
    earlier_games = len(History(home).all_games())
    reports = _run_and_kill(app_class, home, seed)

    app = app_class(Profile(home), Dealer())
    history = History(home)
    seeds_in_history = [history.record(game.id).seed for game in history.all_games()[earlier_games:]]
    finished_seeds = [report.seed for report in reports if report.over]
    for finished_seed in finished_seeds:
        assert seeds_in_history.count(finished_seed) == 1, "a finished game was lost, or kept twice"

    new_scores = [report.new_score for report in reports if report.new_score]
    for score in new_scores:
        _check_score_was_kept(app, score)

    last = reports[-1]
    must_resume = last.seed not in seeds_in_history and last.clock >= SECOND
    if must_resume:
        _resume_and_check(app, last)

    assert not app.profile.notices.waiting
    assert not list(home.rglob("*.kept-*"))  # The program gives this name to a file that it cannot read.
    app.quit()
    return KillSummary(kills=1, resumed=1 if must_resume else 0, finished=len(finished_seeds), scores=len(new_scores))


def _check_score_was_kept(app: Minefield | Minerva, score: TableEntry) -> None:
    """Check that the score is in its table, unless the table is full of times that are at least as good."""
    table = _scores(app)
    table_length = _MINEFIELD_TABLE_LENGTH if isinstance(app, Minefield) else _MINERVA_TABLE_LENGTH
    at_least_as_good = [entry for entry in table if entry.time <= score.time]
    pushed_out = len(at_least_as_good) >= table_length
    assert score in table or pushed_out, "a score was lost"


def _resume_and_check(app: Minefield | Minerva, last: MoveReport) -> None:
    """Resume the unfinished game, and check that it is at most a second behind the last report."""
    app.resume()
    record = app.referee.record
    assert record.seed == last.seed, "another game came back"
    assert record.clock >= last.clock - SECOND, "its clock is more than a second behind"
    due = [time for time in last.move_times if time < last.clock - SECOND]
    assert _move_times(record)[: len(due)] == due, "a move was lost"
