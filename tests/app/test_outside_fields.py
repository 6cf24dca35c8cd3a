"""Fields and files from outside: they fit the screen, and exported files open again from the History."""

import os

import pytest

from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.levels import Level
from retro_minefield.records.challenge import RuleSet
from retro_minefield.screen.events import Dropped
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.listbox import ListBox
from tests.app.test_codes import code_of, paste
from tests.layout import assert_tidy

LARGEST_IN_MINEFIELD = {
    ScreenMode.HR: Grid(31, 18),
    ScreenMode.HRL: Grid(31, 41),
    ScreenMode.SHR: Grid(63, 18),
    ScreenMode.SHRL: Grid(63, 41),
}


def as_board(grid):
    return "\n".join(["*".ljust(grid.columns, ".")] * grid.rows)


def as_position(grid):
    return "\n".join([f"{grid}x1", *["H" * grid.columns] * grid.rows])


def as_code(grid):
    return code_of(SquareSet.first(grid, 9), rule_set=RuleSet.MARKING)


def shown(play):
    return Grid(len(play.field.columns), len(play.field.rows))


def open_file_list(play):
    play.menu("Extras", "History...")
    play.click("Open file...")


@pytest.mark.parametrize("written", [as_board, as_position, as_code])
@pytest.mark.parametrize("mode", ScreenMode)
def test_a_pasted_field_that_can_fit_minefields_screen_does(minefield, mode, written):
    play = minefield(mode=mode)
    for grid in (Grid(30, 16), LARGEST_IN_MINEFIELD[mode]):
        assert shown(paste(play, written(grid))) == grid


@pytest.mark.parametrize("written", [as_board, as_position, as_code])
def test_the_largest_field_fits_minervas_screen(minerva, written):
    assert shown(paste(minerva(), written(Grid(34, 23)))) == (34, 23)


def test_squares_shrink_only_if_that_makes_the_field_fit(minefield):
    play = minefield(mode=ScreenMode.SHRL)
    for grid, size in {Grid(28, 20): (44, 22), Grid(30, 16): (40, 22), Grid(64, 20): (44, 22)}.items():
        assert paste(play, as_board(grid)).field.tiles.size == size


def test_a_board_still_fits_when_it_is_tried_again(minefield):
    play = paste(minefield(), as_board(Grid(30, 16)))
    play.referee.deal_again(play.record)
    play.frame()
    assert shown(play) == (30, 16)


def test_a_custom_level_scrolls_as_in_1993(minefield):
    assert shown(minefield(level=Level.CUSTOM, custom=Setup(30, 16, 99))).columns < 30


@pytest.mark.parametrize(("name", "is_replay"), [("Replay", True), ("EVF", True), ("Board", False), ("MBF", False)])
def test_an_exported_file_opens_again_from_the_history(either, name, is_replay):
    play = either(seed=1)
    play.lose()
    mines = play.game.field.mines
    play.key("f3")
    play.menu("Extras", "History...")
    play.click("Export...")
    play.click(name)
    assert "choose Open file in the History" in play.words
    play.key("return")
    play.click("Open file...")
    assert_tidy(getattr(play.top, "content", play.top), Size(*play.frame().pens.size))
    play.key("return")
    assert not play.app.ui.dialogs
    assert play.referee.shown_record.deal_to_play_again().mines == mines
    assert (play.referee.replay is not None) is is_replay


def test_the_list_has_exports_and_saved_boards_with_the_newest_first(either, home):
    for age, name in enumerate(["exports/a.evf", "boards/board-1.txt", "exports/z.replay", "exports/notes.pdf"]):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("*.")
        os.utime(home / name, (10**9 - age, 10**9 - age))
    play = either()
    open_file_list(play)
    rows = [line.cells[:2] for line in play.widgets(ListBox)[0].lines.values()]
    assert rows == [["a.evf", "replay"], ["board-1.txt", "board"], ["z.replay", "replay"]]
    play.key("down", "return")
    assert play.game.grid == (2, 1)


def test_a_list_without_files_says_what_will_be_there(either):
    play = either()
    open_file_list(play)
    assert "that you export will be listed here" in play.words


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"*rmv\0\1", "cut short"), (b"\x11\x4d\0\0", "an MVF replay"), (b"RawVF_Version: Rev5\n", "a RAWVF replay")],
)
def test_a_renamed_replay_is_told_by_its_content(either, tmp_path, content, cause):
    (tmp_path / "game.txt").write_bytes(content)
    play = either()
    play.send(Dropped(tmp_path / "game.txt"))
    assert cause in play.words
