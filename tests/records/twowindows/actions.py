"""What a player does in two windows on one folder. Each action is done to the program and to the model alike.

The player keeps clear of what no program could get right, because nothing can be written to tell the other window:

- On a full disk, the player stays in one window and does not close it.
- Save enable is turned off only between games, and a game on the disk is not resumed while it is off.
- A window that cannot write is given no position while the other window may have a game that was never written.
"""

import os
import sqlite3
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from retro_minefield.app.switcher import GameSwitcher, app_class_of
from retro_minefield.field.entries import Action
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minerva.files import MinervaFiles
from retro_minefield.records.history import HISTORY_FILE, History
from retro_minefield.records.unfinished import left_journals
from retro_minefield.referee.dealer import Dealer
from retro_minefield.registry import GAMES
from retro_minefield.screen.events import Pasted, WindowEvent
from retro_minefield.screen.widgets.label import Label
from retro_minefield.storage.notices import Notices
from retro_minefield.storage.playerfolder import PlayerFolder
from tests.app.switching import MinefieldInFront, MinervaInFront, switch
from tests.driver import LEFT, RIGHT, start_app
from tests.records.twowindows import model
from tests.records.twowindows.model import MINEFIELD, MINERVA, MOST_UNFINISHED, Step
from tests.storage.full_disk import no_room_beyond

_DRIVERS = {MINEFIELD: MinefieldInFront, MINERVA: MinervaInFront}
_STEPS = {
    Action.OPEN: Step.OPEN,
    Action.SAFE_START: Step.OPEN,
    Action.MARK: Step.MARK,
    Action.FLAG: Step.MARK,
    Action.RESUME: Step.RESUME,
}
_POSITION = "3x2x2\nHHH\nF21"
_MINEFIELD_PLACES = ("the fastest", "the second fastest", "the third fastest")
_LONGEST_RETRY = 60_000
_NEWEST_ALWAYS_KEPT = 3
_RUNS_FOR_EACH_SEED = 8
_DAY = 24 * 60 * 60

programs = st.sampled_from([MINEFIELD, MINERVA])
few_moves = st.lists(st.sampled_from([Step.OPEN, Step.MARK]), min_size=1, max_size=3)
playing_times = st.sampled_from([2000, 1000, 3000, 5000])


class Window:
    """A window of the real program, together with the model of it. Every move is checked as it is made."""

    def __init__(self, home, folder, program, dealer):
        self.model = model.Window(folder, program)
        self.has_always_saved = True
        self._home = home
        self._switcher = GameSwitcher(start_app(app_class_of(GAMES[program]), home, dealer))
        self._names = set()
        self.play = _DRIVERS[program](self._switcher, now=1_000_000)
        self._name_the_game()

    @property
    def seat(self):
        return self.model.front

    @property
    def game(self):
        return self.seat.game

    @contextmanager
    def in_use(self):
        """Let the player act, on the disk as it is. With Save enable off, check that nothing is written."""
        files_before = None if self.model.saves else _files_in(self._home)
        with no_room_beyond(0) if self.model.folder.is_full else nullcontext():
            yield self
        if files_before is not None and not self.model.saves:
            assert _files_in(self._home) == files_before, "a file was written with Save enable off"

    def wait(self, milliseconds):
        self.play.wait(milliseconds)

    def wait_for_retries(self):
        self.play.now += _LONGEST_RETRY
        self.wait(1)

    def come_to_the_front(self):
        self.play.send(WindowEvent.SHOWN)

    def deal(self):
        self.play.key("f3")
        self.seat.deal()
        self._name_the_game()

    def deal_if_over(self):
        if self.game.outcome:
            self.deal()

    def make_moves(self, steps):
        """Open safe squares and mark mines, for as long as the game lasts."""
        for step in steps:
            squares = self.play.safe_squares() if step is Step.OPEN else self._unmarked_mines()
            if squares and not self.game.outcome:
                self._move(step, squares[0])

    def win(self):
        while not self.game.outcome:
            self.make_moves([Step.MARK if self.model.program == MINEFIELD else Step.OPEN])

    def lose(self):
        """Open mines until the game is lost. The first square of a game is always made safe."""
        while not self.game.outcome:
            self._move(Step.OPEN, self._unmarked_mines()[0])

    def undo(self):
        self.play.key("f12")
        self.seat.undo()
        self._name_the_game()

    def take_over(self):
        """Watch the finished game to its end, and play on from before its last move."""
        self.play.key("f9", "end", "insert")
        self.seat.take_over()
        self._name_the_game()

    def resume(self):
        self.play.menu("Extras", "Resume")
        self.seat.resume()
        self._names.add(self.game.name)
        steps = [_STEPS[entry.action] for entry in self.play.record.entries if entry.action in _STEPS]
        assert self.game.name in self.play.app.games.held_identities, "another game was resumed"
        assert self.play.record.seed == self.game.seed, "another game was resumed"
        assert steps == self.game.steps, "another game was resumed"

    def glance_at_the_odds(self):
        self.play.key("f5", "f5")
        self.seat.see_odds()

    def paste_a_position(self):
        """Return whether the window has shown the position. It may refuse only if it cannot tell the other window."""
        self.play.send(Pasted(_POSITION))
        is_shown = self.play.referee.is_studying
        assert is_shown or not self.model.can_write, "a position was refused"
        self.play.app.ui.dismiss_dialogs()
        self.play.key("escape", "escape")
        return is_shown

    def switch_to(self, program):
        if program == self.model.program:
            return
        switch(self._switcher, self.play, GAMES[program])
        self.play = _DRIVERS[program](self._switcher, self.play.now)
        self.model.program = program
        self._name_the_game()
        if self.play.referee.is_paused:
            self.play.key("p")

    def toggle_save_enable(self):
        self.switch_to(MINEFIELD)
        self.play.shortcut("p")
        self.play.click("Save enable")
        self.play.click("Use")
        self.model.saves = not self.model.saves
        self.has_always_saved = False

    def close(self):
        self._switcher.handle(WindowEvent.CLOSED, self.play.now)
        for seat in self.model.seats.values():
            seat.close()

    def _move(self, step, square):
        self.play.click(square, LEFT if step is Step.OPEN else RIGHT)
        self.seat.move(step)
        game = self.play.game
        assert game.helped == self.game.is_helped, "help was misjudged"
        if game.won:
            time = game.time if self.model.program == MINEFIELD else game.time // 1000
            self._check_promise(self.seat.win(time))
        elif game.over:
            self.seat.lose()
        self.play.app.ui.dismiss_dialogs()

    def _check_promise(self, place):
        """Check that the winner is congratulated on exactly this place, or on none."""
        dialogs = [dialog for dialog in self.play.app.ui.dialogs if dialog.title == "Congratulations"]
        assert bool(dialogs) == bool(place), "the wrong place was promised"
        if place:
            labels = [widget.text for widget in dialogs[0].tree.root.walk() if isinstance(widget, Label)]
            words = " ".join(" ".join(labels).split())
            promise = _MINEFIELD_PLACES[place - 1] if self.model.program == MINEFIELD else f"number {place}"
            assert promise in words, "the wrong place was promised"

    def _unmarked_mines(self):
        field = self.play.game.field
        return [mine for mine in field.mines if not field.is_marked(mine)]

    def _name_the_game(self):
        """Learn what the program calls a game that has just begun."""
        if not self.game.name:
            (self.game.name,) = self.play.app.games.held_identities - self._names
            self.game.seed = self.play.record.seed
        self._names.add(self.game.name)


class TwoWindows(RuleBasedStateMachine):
    """The player's actions are the rules, and the comparisons with the model are the invariants."""

    def __init__(self):
        super().__init__()
        self.folder = model.Folder()
        self.windows = []
        """The window that the player is using comes first."""
        self.lock = None
        self.turns_until_room = 0
        self.notices = []
        """The notices are collected and not shown, because a dialog that opens in mid-click would swallow the click."""
        self.chance = Random(1993)
        self.cleanup = ExitStack()
        self.home = Path(self.cleanup.enter_context(TemporaryDirectory()))
        self.cleanup.enter_context(patch.object(Notices, "add", self.notices.append))
        self.cleanup.enter_context(patch("time.time", lambda: self.folder.date))
        self.cleanup.enter_context(patch("retro_minefield.app.switcher.Dealer", lambda _: self.new_dealer()))

    @initialize(first=programs, second=programs)
    def open_windows(self, first, second):
        self.windows = [self.new_window(first), self.new_window(second)]

    def teardown(self):
        with self.cleanup:
            if self.lock:
                self.lock.close()
            for window in self.windows:
                window.close()

    @property
    def window(self):
        return self.windows[0]

    @property
    def has_trouble(self):
        return bool(self.lock) or self.folder.is_full

    def new_dealer(self):
        return Dealer(chance=Random(self.chance.random()))

    def new_window(self, program):
        return Window(self.home, self.folder, program, self.new_dealer())

    @contextmanager
    def turn(self):
        """Give the player a turn in the first window. It takes a second, so that no two turns have the same date."""
        self.folder.date += 1
        with self.window.in_use() as window:
            yield window
            window.wait(1000)
        if self.folder.is_full:
            self.turns_until_room -= 1
            if not self.turns_until_room:
                self.make_room()

    # Playing

    @rule(steps=few_moves)
    def play_a_little(self, steps):
        with self.turn() as window:
            window.deal_if_over()
            window.make_moves(steps)

    @rule(milliseconds=playing_times)
    def win(self, milliseconds):
        with self.turn() as window:
            window.deal_if_over()
            window.make_moves([Step.MARK])
            window.wait(milliseconds)
            window.win()

    @rule()
    def lose(self):
        with self.turn() as window:
            window.deal_if_over()
            window.lose()

    @rule()
    def deal(self):
        with self.turn() as window:
            window.deal()

    @precondition(lambda self: not self.folder.is_full)
    @rule(steps=few_moves, count=st.sampled_from([1, 2, 6]))
    def leave_several_games(self, steps, count):
        for _ in range(count):
            self.play_a_little(steps)
            self.deal()
            self.check_the_unfinished_games()

    def can_resume(self):
        game = self.window.seat.game_to_resume()
        return game and (self.window.model.saves or game in self.window.seat.unwritten_games)

    @precondition(can_resume)
    @rule()
    def resume(self):
        with self.turn() as window:
            window.resume()

    # Help

    @precondition(lambda self: self.window.game.moves and self.window.game.outcome != "won")
    @rule()
    def undo(self):
        with self.turn() as window:
            window.undo()

    @precondition(lambda self: self.window.game.outcome)
    @rule(endings=st.lists(st.sampled_from([Window.lose, Window.win]), max_size=2))
    def take_over(self, endings):
        """Take over the replay of the last game. With `endings`, try each of them from that point."""
        with self.turn() as window:
            window.take_over()
            for ending in endings:
                if window.game.outcome:
                    window.take_over()
                ending(window)

    @rule()
    def glance_at_the_odds(self):
        with self.turn() as window:
            window.deal_if_over()
            window.glance_at_the_odds()

    @precondition(lambda self: self.window.model.can_write or self.windows[1].has_always_saved)
    @rule()
    def paste_a_position(self):
        with self.turn() as window:
            if window.paste_a_position():
                model.show_a_position(each.model for each in self.windows)

    @precondition(lambda self: self.windows[1].model.can_write)
    @rule()
    def paste_in_the_other_window(self):
        self.go_to_the_other_window()
        self.paste_a_position()
        self.go_to_the_other_window()

    # Windows

    @rule()
    def switch_games(self):
        with self.turn() as window:
            window.switch_to(MINERVA if window.model.program == MINEFIELD else MINEFIELD)

    @precondition(lambda self: not self.folder.is_full)
    @rule()
    def go_to_the_other_window(self):
        self.windows.reverse()
        with self.turn() as window:
            window.come_to_the_front()

    @precondition(lambda self: not self.folder.is_full)
    @rule(program=programs, first_time=playing_times, second_time=playing_times)
    def compete_for_one_table(self, program, first_time, second_time):
        for milliseconds in (first_time, second_time):
            self.go_to_the_other_window()
            with self.turn() as window:
                window.switch_to(program)
            self.win(milliseconds)

    @precondition(lambda self: not self.folder.is_full)
    @rule(program=programs)
    def restart(self, program):
        with self.window.in_use() as window:
            window.close()
        self.windows[0] = self.new_window(program)

    @precondition(lambda self: not self.has_trouble)
    @precondition(lambda self: not (self.window.model.saves and self.window.model.games_under_way))
    @rule()
    def toggle_save_enable(self):
        with self.turn() as window:
            window.toggle_save_enable()

    # Trouble

    @rule()
    def take_or_release_the_lock(self):
        if self.lock:
            self.lock.close()
            self.lock = None
            self.wait_for_retries()
        else:
            self.lock = sqlite3.connect(self.home / HISTORY_FILE, isolation_level=None)
            self.lock.execute("BEGIN EXCLUSIVE")

    @precondition(lambda self: not self.folder.is_full)
    @rule(turns=st.integers(2, 8))
    def fill_the_disk(self, turns):
        self.folder.is_full = True
        self.turns_until_room = turns

    @rule(days=st.sampled_from([-1, -100, 1]))
    def set_the_clock(self, days):
        """The files' times move the other way, which is how they look from the new date."""
        self.folder.date += days * _DAY
        for path in self.home.rglob("*"):
            file_time = path.stat().st_mtime_ns - days * _DAY * 10**9
            os.utime(path, ns=(file_time, file_time))

    def make_room(self):
        self.folder.is_full = False
        self.wait_for_retries()
        for seat in self.window.model.seats.values():
            seat.catch_up()

    def wait_for_retries(self):
        self.folder.date += _LONGEST_RETRY // 1000
        for window in self.windows:
            with window.in_use():
                window.wait_for_retries()

    # What must hold

    @invariant()
    def check(self):
        """The history may lag behind while it cannot be written, and must have caught up afterwards."""
        if not self.has_trouble:
            self.check_the_history()
        self.check_the_tables()
        self.check_the_unfinished_games()
        self.check_the_notices()

    def check_the_history(self):
        history = History(self.home)
        kinds = history.kinds()
        names = {kind.id: (kind.game, "helped" in kind.way) for kind in kinds}
        results = [model.Result(*names[game.kind], game.outcome_text, game.finished) for game in history.all_games()]
        assert results == list(self.folder.history.values()), "the history is wrong"
        totals = {names[kind.id]: (kind.games, kind.wins, kind.streak, kind.longest_streak) for kind in kinds}
        assert totals == self.folder.totals(), "the totals are wrong"

    def check_the_tables(self):
        on_the_disk = PlayerFolder(self.home, read_only=True)
        tables = {
            MINEFIELD: [score.milliseconds for score in MinefieldFiles(on_the_disk, {}).saved.scores],
            MINERVA: [entry.seconds for entry in MinervaFiles(on_the_disk).scores.value.entries],
        }
        assert tables == self.folder.tables, "a score table is wrong"

    def check_the_unfinished_games(self):
        """The program may choose which of the older games to delete when there are too many. The model follows it."""
        for program, games in self.folder.unfinished.items():
            names = {left.identity for left in left_journals(self.home, program)}
            if self.folder.is_full:
                self.window.model.seats[program].count_as_written(names)
            kept = [game for game in games if game.name in names]
            assert len(names) == len(kept) == min(len(games), MOST_UNFINISHED), "the unfinished games are wrong"
            assert kept[-_NEWEST_ALWAYS_KEPT:] == games[-_NEWEST_ALWAYS_KEPT:], "the unfinished games are wrong"
            games[:] = kept

    def check_the_notices(self):
        """A save may have to wait, but no file is ever found damaged, and no game is ever refused."""
        while self.notices:
            assert self.notices.pop().endswith("Saving is tried again until you quit.")


def search_for_faults(machine_class, seeds, steps, *, shorten=False):
    """Make a few runs from each seed, and raise at the first failure. With `shorten`, it is first cut to its core.

    Many short searches mix the actions better than one long search, in which Hypothesis mostly varies earlier runs.
    """
    options = settings(
        max_examples=_RUNS_FOR_EACH_SEED,
        stateful_step_count=steps,
        phases=[Phase.generate, Phase.shrink] if shorten else [Phase.generate],
        report_multiple_bugs=False,
    )
    for number in range(seeds):
        run_state_machine_as_test(seed(number)(lambda: machine_class()), settings=options)


def _files_in(home):
    """Return the size and the time of everything in the folder."""
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in home.rglob("*")}
