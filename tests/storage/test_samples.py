"""Files saved by each release still open whole. Never change a sample: add a folder for a new version."""

import gzip
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.app.settings import GameMemory, SharedSettings, WindowSize
from retro_minefield.commands.main import main
from retro_minefield.commands.playing import board_mines
from retro_minefield.field.luck import Luck
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.original import OriginalFiles
from retro_minefield.minefield.prefs import Prefs, SavedPrefs, Score
from retro_minefield.minerva import settings
from retro_minefield.minerva.scores import Scores, TopTenEntry
from retro_minefield.minerva.settings import Exterior, FieldSize, Hazard, Settings, SuperClick
from retro_minefield.records.challenge import challenge_of
from retro_minefield.records.codes import write_code
from retro_minefield.records.exchange import load_replay
from retro_minefield.records.history import History
from retro_minefield.records.replayfile import read_replay
from retro_minefield.school.progress import Place, Skill
from retro_minefield.school.puzzle import puzzle_drill
from retro_minefield.screen.events import WindowEvent
from retro_minefield.storage.document import Document
from tests.driver import mines_in
from tests.fonts.builders import rows_of

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(autouse=True)
def version_1(home):
    """Start every test with the player's folder as the first release left it."""
    shutil.copytree(SAMPLES / "1", home)


def test_minefield_prefs_gain_no_key_that_the_first_release_would_refuse_until_a_game_font_is_chosen(minefield, home):
    path = home / "minefield.prefs"
    as_released = json.loads(path.read_text())
    document = Document(path, SavedPrefs(), tell=pytest.fail)
    document.save()
    assert json.loads(path.read_text()) == as_released
    document.edit(lambda saved: replace(saved, prefs=replace(saved.prefs, game_font="/fonts/ruby/8")))
    document.save()
    assert minefield(read_only=True).app.files.saved.prefs.game_font == "/fonts/ruby/8"


def test_minefield_prefs_are_read(minefield):
    assert minefield().app.files.saved == SavedPrefs(
        Prefs(
            scheme=Scheme.WB13,
            mode=ScreenMode.HRL,
            squares=ScreenMode.SHR,
            system_font="/fonts/topaz/9",
            original=True,
            level=Level.CUSTOM,
            custom=Setup(300, 40, 999, 600),
            safe_start=False,
            save_enable=False,
        ),
        (Score(Level.BEGINNER, 12_345, 'Zoë "Z"'), Score(Level.EXPERT, 234_567, "Paula")),
        "Paula",
    )


def test_minervas_settings_scores_and_palette_are_read(minerva):
    app = minerva().app
    assert app.settings == Settings(
        size=FieldSize.LARGE,
        level=settings.MinervaLevel.HARD,
        exterior=Exterior.SEA,
        hazards=(Hazard.ROCKS, Hazard.JUMPING_MINES),
        two_flags=True,
        left_handed=True,
        autodrop=True,
        superclick=SuperClick.STEP_ONLY,
        values_3d=False,
        sound=False,
    )
    entry = TopTenEntry(
        FieldSize.MEDIUM, settings.MinervaLevel.IMPOSSIBLE, 321, "Väinö", (Hazard.DETECTOR, Hazard.TELEPORT)
    )
    assert app.files.scores.value == Scores((entry,), "Väinö")
    assert app.files.palette == tuple((pen, 2 * pen, 63 - pen) for pen in range(16))


def test_the_places_of_the_icons_and_the_drawer_are_read(minefield, home):
    shutil.copytree(SAMPLES / "workbench-1", home, dirs_exist_ok=True)
    play = minefield(mode=ScreenMode.HR, scheme=Scheme.WB2, level=Level.BEGINNER)
    play.app.ui.dismiss_dialogs()
    assert play.icon("Mines").box.origin == (20, 161)
    play.open_icon("Mines")
    assert play.workbench.drawer.box == (100, 30, 360, 180)
    assert play.icon("Manual").box.origin == (114, 111)


def test_a_saved_board_is_read(home):
    assert board_mines(home / "boards" / "board-1.txt", Minefield, pytest.fail) == mines_in("..*. .... *... ....")


def test_a_converted_font_and_its_picture_are_read(home):
    assert rows_of(OriginalFiles(home).font().render("13"))[7:9] == ["#.##", "#..#"]
    assert OriginalFiles(home).picture().size == (640, 200)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("edit", [str.upper, lambda text: "\n" + text.replace("\n", " \r\n\r\n") + "\x1a"])
def test_settings_read_the_same_after_an_editor_has_saved_them(minerva, home, encoding, edit):
    before = minerva().app.settings
    text = edit((home / "minerva.def").read_text())
    text = text.replace("TRUE", "true").replace("FALSE", "false")
    (home / "minerva.def").write_bytes(text.encode(encoding))
    assert minerva().app.settings == before


def test_the_extras_a_history_and_an_unfinished_game_are_read(minerva, home):
    shutil.copytree(SAMPLES / "2", home, dirs_exist_ok=True)
    app = minerva(asks_before_help=True).app
    assert app.profile.settings.value == SharedSettings(
        live_rate=True,
        monitor=True,
        games={
            "minefield": GameMemory(mouse=MouseStyle.CHORDS, level="expert", countdown_seconds=45),
            "minerva": GameMemory(classic=Setup(9, 9, 10), window=WindowSize(800, 600)),
        },
    )
    assert [(game.won, game.milliseconds) for game in History(home).all_games()] == [(True, 5000), (False, 0)]
    assert History(home).record(1) == load_replay(home / "exports" / "minerva-1.replay", "minerva")
    app.resume()
    assert app.referee.time_shown == 30_000
    assert app.referee.game.moves == 6
    assert app.referee.game.rules.hazards == tuple(Hazard)


def test_progress_in_the_school_is_read(minerva, home):
    shutil.copytree(SAMPLES / "2", home, dirs_exist_ok=True)
    progress = minerva().app.school.visits.planner.learner.progress
    assert progress.skills == (Skill("1-2C", right=3, missed=1), Skill("H1", right=0, missed=1))


def test_progress_of_version_2_is_read_with_its_place_its_dates_and_its_puzzle(minerva, home):
    shutil.copytree(SAMPLES / "3", home, dirs_exist_ok=True)
    progress = minerva().app.school.visits.planner.learner.progress
    assert progress.skills == (Skill("B1", right=4, missed=0, found_unnamed=1, due="2027-01-19"),)
    assert progress.done == ("all-mines",)
    assert progress.place == Place("all-safe", 0)
    assert [puzzle_drill(kept.puzzle).game.grid for kept in progress.puzzles] == [(9, 9)]


def test_playing_and_saving_in_a_folder_of_the_first_release_keeps_every_score_and_setting(minefield, minerva, home):
    untouched = {path: path.read_bytes() for path in (home / "minerva.pal", *home.glob("*/*"))}
    saved_before = minefield().app.files.saved
    files_before = minerva().app.files
    amiga = minefield(level=Level.BEGINNER, save_enable=True)
    dos = minerva(hazards=(), left_handed=False)
    amiga.app.ui.dismiss_dialogs()
    amiga.set_record("Fred", 20_000)
    dos.key("s")
    dos.set_record("Aino", 5)
    for play in (amiga, dos):
        play.send(WindowEvent.CLOSED)

    saved_after = minefield().app.files.saved
    files_after = minerva().app.files
    assert saved_after.prefs == saved_before.prefs
    assert {*saved_before.scores} < {*saved_after.scores}
    assert saved_after.last_name == "Fred"
    assert files_after.settings.value == replace(files_before.settings.value, size=FieldSize.SMALL)
    assert {*files_before.scores.value.entries} < {*files_after.scores.value.entries}
    assert {path: path.read_bytes() for path in untouched} == untouched
    assert not list(home.glob("*.kept-*"))


def unfinished_times(play):
    """Resume each unfinished game in turn, and return the times on their clocks."""
    times = []
    for _ in range(2):
        play.menu("Extras", "Resume")
        times.append(play.referee.time_shown)
    return times


def test_a_history_of_version_1_is_upgraded_whole_and_takes_the_game_that_it_had_missed(minerva, home, capsys):
    shutil.copytree(SAMPLES / "2-interrupted", home, dirs_exist_ok=True)
    as_the_release_printed = json.loads((home / "history-as-printed.json").read_text())["games"]
    replays_before = [History(home).record(game["id"]) for game in as_the_release_printed]
    for _ in range(2):
        minerva().send(WindowEvent.CLOSED)

    assert main(["history", "--json"]) == 0
    *earlier_games, missed_game = json.loads(capsys.readouterr().out)["games"]
    codes = [game.pop("code") for game in earlier_games]
    assert earlier_games == as_the_release_printed
    assert codes == [write_code(challenge_of(record)) for record in replays_before]
    assert missed_game["milliseconds"] == 7000
    assert [History(home).record(game["id"]) for game in earlier_games] == replays_before
    totals = {(kind.game, kind.games, kind.wins, kind.streak) for kind in History(home).kinds()}
    assert totals == {("minefield", 4, 3, 2), ("minerva", 4, 4, 4)}


def test_unfinished_games_of_the_second_release_keep_their_order_and_are_filed_once(minefield, home):
    shutil.copytree(SAMPLES / "2-interrupted", home, dirs_exist_ok=True)
    os.utime(home / "unfinished" / "minefield-63738e466666.replay", (1000, 1000))
    play = minefield(save_enable=True)
    play.app.ui.dismiss_dialogs()
    games_before = len(History(home).all_games())
    assert unfinished_times(play) == [6000, 5000]
    play.win()
    assert [game.won for game in History(home).all_games()[games_before:]] == [True]


@pytest.mark.parametrize(
    ("name", "luck", "start", "last_mines"),
    [
        ("fair", Luck.FAIR, (0, 0), "..*.*. ...... .*.**. .....*"),
        ("first-click", Luck.MEDIUM, (4, 3), "**.*.. .*..*. ...... ...... ......"),
    ],
)
def test_replays_of_version_2_are_read_with_the_mines_that_were_laid_during_play(name, luck, start, last_mines):
    record = load_replay(SAMPLES / "replay-2" / f"{name}.replay", "minerva")
    assert record.game.won
    assert record.deal.luck is luck
    assert record.deal_to_play_again().start == start
    assert record.game.field.mines == mines_in(last_mines)


def test_a_replay_of_version_1_keeps_its_open_corner_and_its_promise_of_no_guess():
    text = gzip.decompress((SAMPLES / "2" / "exports" / "minerva-1.replay").read_bytes())
    assert read_replay(text).deal.luck is Luck.AS_DEALT
    deal = read_replay(text.replace(b'"no_guess": false', b'"no_guess": true')).deal
    assert (deal.luck, deal.start) == (Luck.NO_GUESS, (0, 0))


def test_given_up_games_waiting_games_and_the_extras_of_version_2_are_read(minefield, home):
    shutil.copytree(SAMPLES / "3", home, dirs_exist_ok=True)
    play = minefield(save_enable=True, asks_before_help=True)
    play.app.ui.dismiss_dialogs()
    assert play.app.memory.mouse is MouseStyle.CHORDS
    assert play.app.profile.settings.value.live_rate
    assert unfinished_times(play) == [6000, 5000]
    outcomes = [game.outcome_text for game in History(home).all_games()]
    assert outcomes == ["won", "lost", "won", "won"] * 2 + ["quit", "won"]


def test_the_first_try_at_a_daily_field_is_read(minefield, home):
    shutil.copytree(SAMPLES / "3", home, dirs_exist_ok=True)
    (first,) = minefield().app.profile.days.value.tries
    assert (str(first.day), first.adds_to_run, first.milliseconds) == ("2026-12-31", True, 15_883)
